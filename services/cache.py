"""The ledgers that a process has used lately, within a memory budget."""

from collections import OrderedDict

from services.ledger import Ledger


class LedgerCache:
    def __init__(self, budget_bytes: int) -> None:
        self._budget = budget_bytes
        self._weight = 0
        # Least recently used first, each with its weight when it was last put here.
        self._ledgers: OrderedDict[str, tuple[Ledger, int]] = OrderedDict()

    def get(self, game_id: str) -> Ledger | None:
        found = self._ledgers.get(game_id)
        return None if found is None else found[0]

    def put(self, ledger: Ledger) -> None:
        _, old_weight = self._ledgers.pop(ledger.id, (None, 0))
        self._ledgers[ledger.id] = (ledger, ledger.weight)
        self._weight += ledger.weight - old_weight
        while self._weight > self._budget:
            self.drop(next(iter(self._ledgers)))

    def drop(self, game_id: str) -> None:
        if (found := self._ledgers.pop(game_id, None)) is not None:
            self._weight -= found[1]
