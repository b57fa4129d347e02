-- Counts a new table against its client's allowance: a sorted set of the tables of the last while.
-- KEYS: the allowance, then the key that exists if this request has made its table already.
-- ARGV: now and the window in ms, the limit, and a ticket that a retry shares with its first try.
-- Returns 0 when the table may be made, else the ms until one may.
local allowance, made = KEYS[1], KEYS[2]
local now, window, limit, ticket = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

if redis.call('EXISTS', made) == 1 then return 0 end
redis.call('ZREMRANGEBYSCORE', allowance, '-inf', string.format('%.0f', now - window))
if redis.call('ZSCORE', allowance, ticket) then return 0 end
local in_the_way = redis.call('ZREVRANGE', allowance, limit - 1, limit - 1, 'WITHSCORES')
if in_the_way[2] then return tonumber(in_the_way[2]) + window - now end
redis.call('ZADD', allowance, ARGV[1], ticket)
redis.call('PEXPIRE', allowance, ARGV[2])
return 0
