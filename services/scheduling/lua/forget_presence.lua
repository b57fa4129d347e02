-- Stops watching a client, unless it has been seen again since the caller looked.
-- KEYS: when it was last seen, its due set, the attempts hash.
-- ARGV: its member of that set, and the time that the caller read ('0' for none).
if (redis.call('GET', KEYS[1]) or '0') ~= ARGV[2] then return 0 end
redis.call('DEL', KEYS[1])
redis.call('ZREM', KEYS[2], ARGV[1])
redis.call('HDEL', KEYS[3], ARGV[1])
return 1
