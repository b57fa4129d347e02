-- Adds to an account's usage, and returns the bytes that it has used today and yesterday.
-- KEYS: today's hash and yesterday's.
-- ARGV: an account, or 'game:...' for the account that pays for a game; the bytes to add;
--       a game that the account pays for from now on, or ''; how long to keep the hash, in ms.
local today, yesterday, account = KEYS[1], KEYS[2], ARGV[1]

if account:sub(1, 5) == 'game:' then
  account = redis.call('HGET', today, account) or redis.call('HGET', yesterday, account)
  if not account then return 0 end
end
if ARGV[2] ~= '0' then
  redis.call('HINCRBY', today, account, ARGV[2])
  if ARGV[3] ~= '' then redis.call('HSET', today, ARGV[3], account) end
  redis.call('PEXPIRE', today, ARGV[4])
end
return tonumber(redis.call('HGET', today, account) or 0) + tonumber(redis.call('HGET', yesterday, account) or 0)
