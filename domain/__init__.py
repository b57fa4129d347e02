"""The rules: pure functions, with no I/O, clock or global randomness. Internal."""
