-- Gives a claim to another stream, or to none, unless someone else has changed it first.
-- KEYS: the claim.
-- ARGV: the stream that should hold it now, the one that is to, and its lifetime in ms. '' stands for none.
-- Returns the holder afterwards.
local holder = redis.call('GET', KEYS[1]) or ''
if holder ~= ARGV[1] then return holder end
if ARGV[2] == '' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3]) end
return ARGV[2]
