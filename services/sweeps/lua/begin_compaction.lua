-- Gives one process the work of rewriting Redis's files, once the oldest removal has waited long enough.
-- KEYS: the hash of removals. ARGV: that wait, and how long others must keep away, in ms.
-- Returns `since`, `count` and the time, or nothing.
local mark = redis.call('HMGET', KEYS[1], 'since', 'count', 'not_before')
local now = redis_ms()
if not mark[1] or now < math.max(tonumber(mark[1]) + tonumber(ARGV[1]), tonumber(mark[3]) or 0) then return false end
keep_others_away(KEYS[1], ARGV[2])
return {mark[1], tonumber(mark[2]), now}
