-- The only script that adds to a stream: it writes steps with all that follows from them, or nothing.
-- With no steps, it sets the due entries again, which ends a lease.
-- KEYS: the stream, its summary, the attempts hash, a create's claim (or the stream again), then sorted sets.
-- ARGV: stream id, expected stamp ('' for no stream), claim lifetime in ms (0 for none), channel, notice, summary;
--       then a member and a score ('' removes it) for each sorted set;
--       then an entry id, a stamp, events and private fields for each step.
-- Returns 1 when written, 0 when the stream has moved on, or the id of the stream that holds the claim.
local stream, summary, attempts, claim = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id, expected, claim_ms = ARGV[1], ARGV[2], ARGV[3]
local first_step = 7 + 2 * (#KEYS - 4)

-- Every check comes before the first write: Redis does not roll a script back.
if claim_ms ~= '0' then
  local holder = redis.call('GET', claim)
  if holder and holder ~= id then return holder end
end
-- A stamp is random, so it names one version of one history. The caller looked for its idempotency
-- key in that history: if the stamp still stands, so does that check.
local head = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
if (head and head[2][2] or '') ~= expected then return 0 end

-- A full Redis refuses only a script's first write, so the stream goes first.
for i = first_step, #ARGV, 4 do
  redis.call('XADD', stream, ARGV[i], 'stamp', ARGV[i + 1], 'events', ARGV[i + 2], 'private', ARGV[i + 3])
end
for i = 5, #KEYS do
  local member, score = ARGV[2 * i - 3], ARGV[2 * i - 2]
  if score == '' then redis.call('ZREM', KEYS[i], member) else redis.call('ZADD', KEYS[i], score, member) end
end
redis.call('HDEL', attempts, id)
if claim_ms ~= '0' then redis.call('SET', claim, id, 'PX', claim_ms) end
if first_step <= #ARGV then
  redis.call('SET', summary, ARGV[#ARGV - 2] .. ' ' .. ARGV[6])
  redis.call('PUBLISH', ARGV[4], ARGV[5])
end
return 1
