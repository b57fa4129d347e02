-- clock.py says what these times mean.
local OUTAGE_MS = 2000

local function whole(number) return string.format('%.0f', number) end

local function read_clock(heartbeat)
  local beat, time = redis.call('HMGET', heartbeat, 'at', 'resumed', 'lead', 'outages'), redis.call('TIME')
  local last = tonumber(beat[1])
  local clock = {last = last, resumed = tonumber(beat[2]) or 0, lead = tonumber(beat[3]) or 0, outages = beat[4] or ''}
  clock.redis = tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)
  clock.now = math.max(clock.redis + clock.lead, last or 0)
  clock.is_outage = last ~= nil and clock.now - last > OUTAGE_MS
  return clock
end

local function as_reply(clock)
  return {clock.now, clock.last or -1, clock.resumed, clock.is_outage and 1 or 0, clock.lead, clock.outages}
end

