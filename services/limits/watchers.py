"""The streams and long polls that are open in this process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

from domain.errors import Refusal

Kind = Literal["stream", "long_poll"]


class Watchers:
    def __init__(self, per_address: int) -> None:
        self._limit = per_address
        self._by_address: Counter[str] = Counter()
        self.open: dict[Kind, int] = dict.fromkeys(get_args(Kind), 0)

    @contextmanager
    def place(self, address: str, kind: Kind) -> Iterator[None]:
        if self._limit and self._by_address[address] >= self._limit:
            raise Refusal(
                "rate_limited",
                f"Your address has {self._limit} streams and long polls open, which is the limit. Close one.",
                retry_after=5,
            )
        self._by_address[address] += 1
        self.open[kind] += 1
        try:
            yield
        finally:
            self.open[kind] -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
