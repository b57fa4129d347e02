-- Leases due streams from the first sorted set that has any, by moving their scores to the lease's end.
-- KEYS: the attempts hash, then due sets, most urgent first.
-- ARGV: now, lease and longest lease in ms, then a batch size for each due set.
-- Returns {set number, attempts, stream ids}, or {0, when the next stream is due or -1}.
local now, lease, longest = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local next_due = -1

for i = 2, #KEYS do
  local first = redis.call('ZRANGE', KEYS[i], 0, 0, 'WITHSCORES')
  local at = first[2] and tonumber(first[2])
  if at and at <= now then
    local attempts = tonumber(redis.call('HGET', KEYS[1], first[1]) or 0) + 1
    local ids = {first[1]}
    -- A stream whose last lease ran out may be what failed, so it goes alone, and waits longer each time.
    if attempts == 1 then
      for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[i], '-inf', ARGV[1], 'LIMIT', 1, ARGV[i + 2] - 1)) do
        if redis.call('HEXISTS', KEYS[1], id) == 0 then ids[#ids + 1] = id end
      end
    end
    local ends = string.format('%.0f', now + math.min(lease * 2 ^ math.max(attempts - 2, 0), longest))
    for _, id in ipairs(ids) do
      redis.call('ZADD', KEYS[i], ends, id)
      redis.call('HINCRBY', KEYS[1], id, 1)
    end
    return {i - 1, attempts, ids}
  end
  if at and (next_due < 0 or at < next_due) then next_due = at end
end
return {0, next_due}
