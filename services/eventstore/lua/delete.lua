-- Removes a stream and every entry that points to it.
-- KEYS: the stream, its summary, the attempts hash, the create's claim (or the stream again), then sorted sets.
-- ARGV: stream id, channel, notice, then the stream's member of each sorted set.
-- Returns 1 if there was a stream, else 0.
local stream, summary, attempts, claim = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id = ARGV[1]

-- A claim that has run out may since have gone to another stream.
if claim ~= stream and redis.call('GET', claim) == id then redis.call('DEL', claim) end
for i = 5, #KEYS do redis.call('ZREM', KEYS[i], ARGV[i - 1]) end
redis.call('HDEL', attempts, id)
redis.call('DEL', summary)
local existed = redis.call('DEL', stream)
if existed == 1 then redis.pcall('PUBLISH', ARGV[2], ARGV[3]) end
return existed
