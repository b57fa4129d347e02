"""The operator's keys. Wrong guesses are limited for each address, in each process."""

import hmac
from hashlib import sha256

from pydantic import SecretStr

from services.limits.rates import RateLimit

GUESSES_PER_MINUTE = 30


class SecretKey:
    def __init__(self, name: str, secret: SecretStr | None) -> None:
        self._digest = None if secret is None else _digest(secret.get_secret_value())
        self._guesses = RateLimit(f"wrong {name}s", GUESSES_PER_MINUTE)

    @property
    def is_set(self) -> bool:
        return self._digest is not None

    def matches(self, guess: str | None, address: str) -> bool:
        """Past the limit it refuses the right key too, or guessing could go on."""
        if self._digest is None or not guess:
            return False
        self._guesses.require_below_limit(address)
        if hmac.compare_digest(_digest(guess), self._digest):
            return True
        self._guesses.count(address)
        return False


def _digest(text: str) -> bytes:
    """Digests are all as long, so the time of a comparison does not tell the key's length either."""
    return sha256(text.encode()).digest()
