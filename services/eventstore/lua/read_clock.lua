-- KEYS: the heartbeat.
return as_reply(read_clock(KEYS[1]))
