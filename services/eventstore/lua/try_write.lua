-- KEYS: a key for the probe.
probe(KEYS[1])
