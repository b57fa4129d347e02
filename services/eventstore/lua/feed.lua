-- Each record names the one before it, so that a reader can tell whether it has missed any.
local function add_to_feed(feed, most, record)
  local last = redis.call('XREVRANGE', feed, '+', '-', 'COUNT', 1)[1]
  redis.call('XADD', feed, 'MAXLEN', most, '*', 'follows', last and last[1] or '0-0', 'record', record)
end

