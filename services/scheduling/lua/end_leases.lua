-- Ends a job's leases, except where an append or another job has set the score since.
-- KEYS: the attempts hash and the due set. ARGV: an id, its lease, and when it is next due or '', for each id.
local attempts, due_set = KEYS[1], KEYS[2]
for i = 1, #ARGV, 3 do
  local id, lease, due = unpack(ARGV, i, i + 2)
  if tonumber(redis.call('ZSCORE', due_set, id) or '') == tonumber(lease) then
    if due == '' then redis.call('ZREM', due_set, id) else redis.call('ZADD', due_set, due, id) end
  end
  redis.call('HDEL', attempts, id)
end
