-- Keeps every process from beginning a compaction for a while.
-- KEYS: the hash of removals. ARGV: its `since`, the while in ms, and perhaps why the last one failed.
if redis.call('HGET', KEYS[1], 'since') ~= ARGV[1] then return end
keep_others_away(KEYS[1], ARGV[2])
if ARGV[3] then redis.call('HSET', KEYS[1], 'failure', ARGV[3]) end
