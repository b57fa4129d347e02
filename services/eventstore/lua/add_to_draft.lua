-- KEYS: a draft. ARGV: its last stamp, its lifetime in ms, then steps. Returns 0 if it has run out.
if last_stamp(KEYS[1]) ~= ARGV[1] then return 0 end
add_steps(KEYS[1], 3)
redis.call('PEXPIRE', KEYS[1], ARGV[2])
return 1
