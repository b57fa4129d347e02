-- Counts new tables against their client's allowance: a sorted set of the tables of the last while.
-- KEYS: the allowance, then the key that exists if this request has made its table already.
-- ARGV: now and the window in ms, the limit, a ticket that a retry shares with its first try, and the count.
-- Returns 0 when the tables may be made, else the ms until they may.
local allowance, made = KEYS[1], KEYS[2]
local now, window, limit, ticket = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
-- More at once than the limit take all of it.
local count = math.min(tonumber(ARGV[5]), limit)

if redis.call('EXISTS', made) == 1 then return 0 end
redis.call('ZREMRANGEBYSCORE', allowance, '-inf', string.format('%.0f', now - window))
if redis.call('ZSCORE', allowance, ticket) then return 0 end
local in_the_way = redis.call('ZREVRANGE', allowance, limit - count, limit - count, 'WITHSCORES')
if in_the_way[2] then return tonumber(in_the_way[2]) + window - now end
redis.call('ZADD', allowance, ARGV[1], ticket)
for n = 2, count do redis.call('ZADD', allowance, ARGV[1], ticket .. n) end
redis.call('PEXPIRE', allowance, ARGV[2])
return 0
