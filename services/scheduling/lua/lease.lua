-- Leases due streams from the first sorted set that has any, by moving their scores to the lease's end.
-- KEYS: the heartbeat, the attempts hash, then due sets, most urgent first.
-- ARGV: now, lease and longest lease in ms, the key of the set of deadlines, then a batch size for each set.
-- Returns {clock, set number, attempts, stream ids}, or {clock, 0, when to look again or -1}.
local clock, attempts_key = read_clock(KEYS[1]), KEYS[2]
local now, lease, longest = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local next_due = -1

for i = 3, #KEYS do
  local first = redis.call('ZRANGE', KEYS[i], 0, 0, 'WITHSCORES')
  local at, horizon = first[2] and tonumber(first[2]), now
  if KEYS[i] == ARGV[4] and clock.last then
    -- A deadline falls only once an API process is known to have lived to see it.
    horizon = math.min(now, clock.last)
    if clock.is_outage then at = nil end
  end
  if at and at <= horizon then
    local attempts = tonumber(redis.call('HGET', attempts_key, first[1]) or 0) + 1
    local ids = {first[1]}
    -- A stream whose last lease ran out may be what failed, so it goes alone, and waits longer each time.
    if attempts == 1 then
      local more = redis.call('ZRANGEBYSCORE', KEYS[i], '-inf', whole(horizon), 'LIMIT', 1, ARGV[i + 2] - 1)
      for _, id in ipairs(more) do
        if redis.call('HEXISTS', attempts_key, id) == 0 then ids[#ids + 1] = id end
      end
    end
    local ends = whole(now + math.min(lease * 2 ^ math.max(attempts - 2, 0), longest))
    for _, id in ipairs(ids) do
      redis.call('ZADD', KEYS[i], ends, id)
      redis.call('HINCRBY', attempts_key, id, 1)
    end
    return {as_reply(clock), i - 2, attempts, ids}
  end
  if at and (next_due < 0 or at < next_due) then next_due = at end
end
return {as_reply(clock), 0, next_due}
