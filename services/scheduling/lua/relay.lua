-- Leases what is due, in batches that the caller then enqueues.
-- KEYS: the attempts hash; then for each kind of work its due set, its hash of queued ids and its RQ queue.
-- ARGV: now, the lease in ms, and the start of new jobs' ids; then for each kind of work the time up to
--       which it is due, its batch size, and whether a batch that is not full may go.
-- Returns when an id is next due or -1, and for each batch its kind's number, its job's id and its ids.
local attempts, now, lease = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local MOST_IDS, MS_A_JOB, DAY_MS = 500, 25, 86400000
local next_due, batches = -1, {}

for kind = 1, (#KEYS - 1) / 3 do
  local due_set, queued, queue = unpack(KEYS, 3 * kind - 1, 3 * kind + 1)
  local horizon, size, may_be_short = ARGV[3 * kind + 1], tonumber(ARGV[3 * kind + 2]), ARGV[3 * kind + 3] ~= ''
  local first = redis.call('ZRANGE', due_set, 0, 0, 'WITHSCORES')[2]

  local function note_queued(id, job, due, ends)
    redis.call('HSET', queued, id, job .. ' ' .. due .. ' ' .. lease_until(due_set, id, ends))
  end

  local function add_batch(members)
    local job, ids = ARGV[3] .. '-' .. #batches, {}
    for i, member in ipairs(members) do
      ids[i] = member.id
      note_queued(member.id, job, member.due, now + lease)
    end
    batches[#batches + 1] = {kind, job, ids}
  end

  if first and tonumber(first) <= tonumber(horizon) then
    local found = redis.call('ZRANGEBYSCORE', due_set, '-inf', horizon, 'WITHSCORES', 'LIMIT', 0, MOST_IDS)
    local members, is_waiting = {}, {}
    for i = 1, #found, 2 do
      local member = {id = found[i], due = found[i + 1]}
      local job, due, ends = string.match(redis.call('HGET', queued, member.id) or '', '(%S+) (%S+) (%S+)')
      if job and tonumber(ends) == tonumber(member.due) then member.due = due end
      if job and is_waiting[job] == nil then is_waiting[job] = redis.call('LPOS', queue, job) ~= false end
      if job and now < tonumber(ends) then
        -- An append has ended its lease early, and its job may be on its way into the queue or out of it.
        note_queued(member.id, job, member.due, math.floor(tonumber(ends)))
      elseif job and is_waiting[job] then
        note_queued(member.id, job, member.due, now + lease)
      elseif redis.call('HEXISTS', attempts, member.id) == 1 then
        -- Its last job came to nothing, and it may be what failed, so it goes alone.
        add_batch({member})
      else
        members[#members + 1] = member
        if #members == size then
          add_batch(members)
          members = {}
        end
      end
    end
    -- Behind other jobs, a batch loses nothing by waiting for more ids.
    local patience = math.min(MS_A_JOB * redis.call('LLEN', queue), lease)
    if members[1] and may_be_short and now - tonumber(members[1].due) >= patience then add_batch(members) end
    redis.call('PEXPIRE', queued, DAY_MS)
    first = redis.call('ZRANGE', due_set, 0, 0, 'WITHSCORES')[2]
  end
  if first and (next_due < 0 or tonumber(first) < next_due) then next_due = math.ceil(tonumber(first)) end
end
return {next_due, batches}
