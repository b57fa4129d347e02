-- Records that an API process can write, if that is news, and notes the end of an outage.
-- KEYS: the heartbeat, a key for the probe, the due sets of deadlines and of rounds, then the other due sets.
-- ARGV: the longest time between two writes, and how soon a clock must run out for any outage to matter, in ms;
--       then 1 if this process has just started.
-- Returns the clock, and when the next deadline falls or -1.
local heartbeat, deadlines = KEYS[1], KEYS[3]
local clock = read_clock(heartbeat)
local last = clock.last or clock.now
-- Nobody has served the games of a store that has no heartbeat, for nobody knows how long.
if not clock.last and ARGV[3] == '1' and redis.call('EXISTS', deadlines, KEYS[4]) > 0 then
  last, clock.is_outage = 0, true
end
local went_back = clock.redis + clock.lead < last

if not clock.last or went_back or clock.now - last >= tonumber(ARGV[1])
    or redis.call('ZCOUNT', deadlines, '(' .. whole(last), whole(clock.now)) > 0 then
  probe(KEYS[2])
  local lead = clock.now - clock.redis
  if lead > 0 and redis.call('EXISTS', deadlines, unpack(KEYS, 5)) == 0 then
    -- No game is under way, so none would notice the step back.
    lead, clock.outages = 0, ''
  elseif not clock.is_outage then
    -- Running 5% slow gives the lead up.
    lead = math.max(0, lead - math.floor((clock.now - last) / 20))
  end
  clock.now, clock.lead = clock.redis + lead, lead
  if clock.is_outage then
    clock.resumed = clock.now
    -- A worker gives time back within moments, so only the last 20 or so are kept.
    clock.outages = string.match((clock.outages .. ' ' .. whole(last) .. '-' .. whole(clock.now)):sub(-580), ' .*')
    -- These may have lost a tenth of their clocks, and their players should see the time back at once.
    local soon = whole(clock.now + math.max(tonumber(ARGV[2]), 10 * (clock.now - last)))
    for i = 3, 4 do
      for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[i], whole(clock.now), soon)) do
        redis.call('ZADD', KEYS[i], whole(clock.now), id)
      end
    end
  end
  clock.last, clock.resumed, clock.is_outage = clock.now, math.min(clock.resumed, clock.now), false
  redis.call('HSET', heartbeat, 'at', whole(clock.now), 'resumed', whole(clock.resumed), 'lead', whole(lead),
    'outages', clock.outages)
end

local next_one = redis.call('ZRANGEBYSCORE', deadlines, '(' .. whole(clock.now), '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
return {as_reply(clock), next_one[2] and tonumber(next_one[2]) or -1}
