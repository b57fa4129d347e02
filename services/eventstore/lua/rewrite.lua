-- Adds steps to a stream's draft. After the last of them, the draft takes the stream's place.
-- KEYS: the six named below. ARGV: the nine named below, where '' stands for none;
--       then an entry id, a stamp, events and private fields for each step.
-- Returns 1 once the stream is replaced, 2 if the draft needs more steps, or 0 if it must be begun again.
local stream, draft, summary, feed, receipts, removals = unpack(KEYS, 1, 6)
local head_id, head_stamp, draft_stamp, draft_ms, is_last = unpack(ARGV, 1, 5)
local channel, notice, record, feed_records = unpack(ARGV, 6, 9)

-- A stream has one draft, so no rewrite can end while another still holds what it has removed.
if last_stamp(draft) ~= draft_stamp then return 0 end
local is_at_head = last_stamp(stream) == head_stamp
if not is_at_head then
  local head = redis.pcall('XRANGE', stream, head_id, head_id)[1]
  if not head or stamp_of(head) ~= head_stamp then
    redis.call('DEL', draft)
    return 0
  end
end

-- A full Redis refuses XADD as a script's first write, but not after this.
redis.call('PERSIST', draft)
for i = 10, #ARGV, 4 do
  -- The generation stays inside the stamp, so that the caches of release 0.1.0 notice too.
  redis.call('XADD', draft, ARGV[i], 'stamp', ARGV[i + 1], 'events', ARGV[i + 2], 'private', ARGV[i + 3])
end
if is_last == '' or not is_at_head then
  redis.call('PEXPIRE', draft, draft_ms)
  return 2
end
redis.call('RENAME', draft, stream)
redis.call('DEL', summary)
if record ~= '' then add_to_feed(feed, feed_records, record) end
-- The hash of a request would confirm a guess at its words.
local spent = redis.call('HGETALL', receipts)
for i = 1, #spent, 2 do redis.call('HSET', receipts, spent[i], string.match(spent[i + 1], '%d+')) end
note_removal(removals)
redis.pcall('PUBLISH', channel, notice)
return 1
