-- Returns 1 if a charge would be admitted, and records nothing. KEYS: the ledger. ARGV: the terms.
return admit(KEYS[1], KEYS[2], ARGV[1]) and 1 or 0
