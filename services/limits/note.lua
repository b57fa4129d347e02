-- Sets a field of today's ledger. ARGV: the field, its value, and how long the ledger is kept, in ms.
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
