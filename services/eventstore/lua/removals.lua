-- Redis's files still hold what was removed, until they are rewritten.
local function note_removal(removals)
  local time = redis.call('TIME')
  redis.call('HSETNX', removals, 'since', time[1] .. '000')
  redis.call('HINCRBY', removals, 'count', 1)
end

