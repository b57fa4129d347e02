-- Makes each kind of write that an append makes, and leaves nothing behind. It fails where an append would.
local function probe(key)
  redis.call('SET', key, '')
  redis.call('DEL', key)
  redis.call('XADD', key, '1-0', 'stamp', '')
  redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1)
  redis.call('DEL', key)
  redis.call('ZADD', key, 0, '')
  redis.call('ZREM', key, '')
  redis.call('HDEL', key, '')
end

