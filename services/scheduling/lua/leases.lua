-- A lease moves an id's score to the lease's end. That score has a fraction, which no due time has,
-- so whoever holds a lease can tell whether an append has ended it.
local function lease_until(due_set, id, time)
  local score = string.format('%.0f.5', time)
  redis.call('ZADD', due_set, score, id)
  return score
end

