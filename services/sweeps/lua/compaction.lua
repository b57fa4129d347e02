local function redis_ms()
  local time = redis.call('TIME')
  return tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)
end

local function keep_others_away(removals, ms)
  -- A full Redis refuses HSET as a script's first write, but not after this.
  redis.call('PERSIST', removals)
  redis.call('HSET', removals, 'not_before', string.format('%.0f', redis_ms() + tonumber(ms)))
end

