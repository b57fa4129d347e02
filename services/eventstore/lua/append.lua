-- The only script that adds to a stream: it writes steps with all that follows from them, or nothing.
-- A long new history is built beforehand, in a draft, which is then the guard and takes the stream's place.
-- With no steps, it sets the due entries again, which ends a lease.
-- KEYS: the stream, its summary, the attempts hash, a create's claim (or the stream again), the heartbeat,
--       the feed, a guard's stream (or the stream again), the receipts, then sorted sets.
-- ARGV: the thirteen named below, where '' stands for none;
--       then a member and a score ('' removes it) for each sorted set;
--       then an entry id, a stamp, events and private fields for each step.
-- Returns 1 when written, 0 when the stream has moved on, -1 when the step's time no longer holds,
-- -2 when the key holds something else, -3 when the guard's stream has moved on, -4 when the key has a receipt,
-- or the id of the stream that holds the claim.
local stream, summary_key, attempts, claim, heartbeat, feed, guard, receipts = unpack(KEYS, 1, 8)
local id, expected, claim_ms, channel, notice, summary, mode, decided_at, resumed = unpack(ARGV, 1, 9)
local record, feed_records, guard_stamp, retry_key = unpack(ARGV, 10, 13)
local first_step = 14 + 2 * (#KEYS - 8)

-- Every check comes before the first write: Redis does not roll a script back.
if claim_ms ~= '' then
  local holder = redis.call('GET', claim)
  if holder and holder ~= id then return holder end
end
-- A stamp is random, so it names one version of one history. The caller looked for its idempotency
-- key in that history: if the stamp still stands, so does that check.
local found = last_stamp(stream)
if found ~= expected then return found and 0 or -2 end
if retry_key ~= '' and redis.call('HEXISTS', receipts, retry_key) == 1 then return -4 end
if guard ~= stream and last_stamp(guard) ~= guard_stamp then return -3 end
if decided_at ~= '' then
  local clock, at = read_clock(heartbeat), tonumber(decided_at)
  -- A step with an old time would shorten the next turn, unless an outage is about to make up for that.
  local is_made_up_for = clock.is_outage or clock.resumed > at
  if at - clock.now > OUTAGE_MS or (clock.now - at > OUTAGE_MS and not is_made_up_for) then return -1 end
  if resumed ~= '' and (clock.is_outage or clock.resumed ~= tonumber(resumed)) then return -1 end
end

-- A full Redis refuses only a script's first write, and only if that could add to it.
if mode == 'from the draft' then
  redis.call('RENAME', guard, stream)
  redis.call('PERSIST', stream)
elseif mode == 'replacing' then
  redis.call('DEL', stream)
elseif mode == 'even if full' then
  redis.call('PERSIST', stream)
end
add_steps(stream, first_step)
for i = 9, #KEYS do
  local member, score = ARGV[2 * i - 4], ARGV[2 * i - 3]
  if score == '' then redis.call('ZREM', KEYS[i], member) else redis.call('ZADD', KEYS[i], score, member) end
end
redis.call('HDEL', attempts, id)
if record ~= '' then add_to_feed(feed, feed_records, record) end
if claim_ms ~= '' then redis.call('SET', claim, id, 'PX', claim_ms) end
if first_step <= #ARGV then
  local new_stamp = ARGV[#ARGV - 2]
  redis.call('SET', summary_key, new_stamp .. ' ' .. summary)
  -- The step is stored, and a notice that an access list forbids must not make it look failed.
  redis.pcall('PUBLISH', channel, notice)
end
return 1
