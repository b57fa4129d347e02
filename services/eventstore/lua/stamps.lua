-- The stamp of a stream's last step, or '' if there is no stream. entries.py says what a generation is.
local function last_stamp(stream)
  local head = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
  if not head then return '' end
  local fields = head[2]
  return fields[8] and fields[2] .. '.' .. fields[8] or fields[2]
end

