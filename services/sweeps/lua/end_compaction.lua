-- Forgets the removals that a compaction has covered. Those made since it began wait for the next.
-- KEYS: the hash of removals. ARGV: what begin_compaction.lua returned.
local mark = redis.call('HMGET', KEYS[1], 'since', 'count')
if mark[1] ~= ARGV[1] then return end
redis.call('DEL', KEYS[1])
local left = tonumber(mark[2]) - tonumber(ARGV[2])
if left > 0 then redis.call('HSET', KEYS[1], 'since', ARGV[3], 'count', left) end
