-- A job starts: it leases its ids afresh, except those that an append has made due later or not at all.
-- KEYS: the four named below. ARGV: the job's id, the lease and the longest lease in ms, then the ids.
-- Returns the clock, and for each id that it took: the id, its lease and its count of attempts.
local heartbeat, attempts, due_set, queued = unpack(KEYS)
local job, lease, longest = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local clock, taken = read_clock(heartbeat), {}

for i = 4, #ARGV do
  local id = ARGV[i]
  if string.match(redis.call('HGET', queued, id) or '', '%S+') == job then redis.call('HDEL', queued, id) end
  local score = tonumber(redis.call('ZSCORE', due_set, id) or '')
  if score and (score <= clock.now or score % 1 ~= 0) then
    local count = redis.call('HINCRBY', attempts, id, 1)
    -- An id whose jobs keep coming to nothing waits longer each time.
    local ends = clock.now + math.min(lease * 2 ^ math.max(count - 2, 0), longest)
    taken[#taken + 1] = {id, lease_until(due_set, id, ends), count}
  end
end
return {as_reply(clock), taken}
