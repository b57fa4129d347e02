-- KEYS: a stream and its summary, for each stream.
-- Returns each summary that was made at its stream's last step, and '' for the others.
local found = {}
for i = 1, #KEYS, 2 do
  local stamp, summary = string.match(redis.call('GET', KEYS[i + 1]) or '', '^([^ ]*) (.*)$')
  found[#found + 1] = last_stamp(KEYS[i]) == stamp and summary or ''
end
return found
