-- Adds steps to a stream's draft. KEYS: the two named below. ARGV: the five named below, then the steps.
-- Returns 0 if the draft is another's or has run out, or if the stream has lost the step that it replaces.
local draft, stream = KEYS[1], KEYS[2]
local draft_stamp, lifetime_ms, even_if_full, old_id, old_stamp = unpack(ARGV, 1, 5)

if last_stamp(draft) ~= draft_stamp then return 0 end
if old_stamp ~= '' and last_stamp(stream) ~= old_stamp then
  local old = redis.pcall('XRANGE', stream, old_id, old_id)[1]
  if not old or stamp_of(old) ~= old_stamp then return 0 end
end
if even_if_full ~= '' then write_even_if_full(draft) end
add_steps(draft, 6)
redis.call('PEXPIRE', draft, lifetime_ms)
return 1
