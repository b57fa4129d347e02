-- KEYS: a stream. Returns its last stamp, or '' if it is packed or missing.
return redis.call('TYPE', KEYS[1]).ok == 'stream' and last_stamp(KEYS[1]) or ''
