-- For a request that adds no step: spends its idempotency key, and makes a write for a replica to confirm.
-- KEYS: the stream, its receipts, a key for the probe, the ledger. ARGV: the seven named below, where '' stands for none.
-- Returns the key's receipt, or '' with no key; 0 if the stream has moved on; -1 if no more receipts fit;
-- -6 if its charge is refused.
local stream, receipts = KEYS[1], KEYS[2]
local expected, key, receipt, most, lifetime_ms, even_if_full, terms = unpack(ARGV, 1, 7)

if last_stamp(stream) ~= expected then return 0 end
local found = key ~= '' and redis.call('HGET', receipts, key)
-- A full Redis refuses only a script's first write, and only if that could add to it.
if key == '' or found or even_if_full ~= '' then redis.call('DEL', KEYS[3]) end
probe(KEYS[3])
if key == '' or found then return found or '' end
if redis.call('HLEN', receipts) >= tonumber(most) then return -1 end
local charge = admit(KEYS[4], KEYS[5], terms)
if not charge then return -6 end
charge()
redis.call('HSET', receipts, key, receipt)
redis.call('PEXPIRE', receipts, lifetime_ms)
return receipt
