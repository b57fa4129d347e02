"""A guessed market played to its end, quickly, by seats that each know only what they have seen."""

from math import exp, inf
from operator import mul

from domain.mazad.bots.guesses import Market
from domain.mazad.bots.outlook import UNSEEN_DISCOUNT, UNSEEN_STAKE
from domain.mazad.bots.tells import swap
from domain.mazad.cards import PRICE_EVENTS, ROUNDS, SPICES
from domain.ruleset import Json

# Tricks and events to come are not played out. They blur a score by about this much, and more each round.
_BLUR = 1.5
_BLUR_A_ROUND = 1.2


class Rollout:
    """Play one action, then ask for the chance of winning."""

    def __init__(self, view: Json, market: Market) -> None:
        self._state = state = view["state"]
        self._me: int = view["you"]
        self._board = list(market.board)
        self._modifiers: dict[str, int] = dict(state["modifiers"])
        self._bets = {
            bet["id"]: (bet["seat"], bet["spice"], market.values[bet["id"]]) for bet in state["bets"]
        }
        self._tokens = [list(tokens) for tokens in market.tokens]
        self._known, self._hunches = market.known, market.hunches
        self._seats = [seat for seat in range(len(market.tokens)) if seat not in state["eliminated"]]
        # The seat of each bet still to come, by round.
        self._turns = {state["round"]: self._rest_of_round()}
        for ahead in range(1, ROUNDS - state["round"] + 1):
            self._turns[state["round"] + ahead] = self._order(state["first"] + ahead)

    def play(self, action: Json) -> None:
        match action.get("card", action["type"]):
            case "bet":
                self._tokens[self._me].remove(action["token"])
                self._bets[-1] = (self._me, action["spice"], action["token"])
                self._turns[self._state["round"]].remove(self._me)
            case "move" | "move_own" | "move_rival":
                seat, _, token = self._bets[action["bet"]]
                self._bets[action["bet"]] = (seat, action["spice"], token)
            case "take_back":
                self._tokens[self._me].append(self._bets.pop(action["bet"])[2])
                self._tokens[self._me].sort(reverse=True)
            case "bribe":
                self._modifiers[action["spice"]] += 1
            case "swap_slots":
                swap(self._board, action["slot"])
            case "extra_bet":
                self._turns[self._state["round"]].insert(0, self._me)
            case "vote":
                self._resolve(self._state["vote"]["offered"][action["choice"]])

    def chance_of_winning(self) -> float:
        stalls = _Stalls(len(self._tokens))
        for bet in self._bets.values():
            stalls.place(*bet)
        to_come = [seat for seats in self._turns.values() for seat in seats]
        for number, seats in self._turns.items():
            for seat in seats:
                if self._tokens[seat]:
                    self._bet(seat, number, to_come.count(seat), stalls)
                to_come.remove(seat)
        scores = stalls.scores(
            {spice: slot + self._modifiers[spice] for slot, spice in enumerate(self._board, 1)}
        )
        blur = _BLUR + _BLUR_A_ROUND * (ROUNDS - self._state["round"])
        best = max([scores[seat] for seat in self._seats])
        odds = {seat: exp((scores[seat] - best) / blur) for seat in self._seats}
        return odds[self._me] / sum(odds.values())

    def _order(self, first: int, direction: int = 1) -> list[int]:
        count = len(self._tokens)
        return [seat for step in range(count) if (seat := (first + direction * step) % count) in self._seats]

    def _rest_of_round(self) -> list[int]:
        state = self._state
        if state["phase"] != "turn":
            return []
        order = self._order(state["first"], -1 if state["effect"] == "reverse" else 1)
        later = order[order.index(self._me) + 1 :]
        return [self._me] * int(state["bets_due"]) + later * (2 if state["effect"] == "double_bets" else 1)

    def _resolve(self, card: str) -> None:
        following = self._state["round"] + 1
        if card in PRICE_EVENTS:
            spice, change = PRICE_EVENTS[card]
            self._modifiers[spice] += change
        elif card == "double_bets":
            self._turns[following] *= 2
        elif card == "move_token":
            for seat in self._seats:
                prices = self._prices(seat, following)
                best = max(SPICES, key=prices.__getitem__)
                gains = [
                    (token * (prices[best] - prices[spice]), bet, token)
                    for bet, (owner, spice, token) in self._bets.items()
                    if owner == seat and token > 0
                ]
                if gains:
                    _, bet, token = max(gains)
                    self._bets[bet] = (seat, best, token)

    def _bet(self, seat: int, number: int, bets_left: int, stalls: "_Stalls") -> None:
        """The smallest token worth playing goes on the dearest spice, unless a negative one does more."""
        tokens, prices = self._tokens[seat], self._prices(seat, number)
        if number == self._state["round"]:
            prices.pop(self._state["closed"], None)
        counts, own, stakes = stalls.counts, stalls.own_counts[seat], stalls.stakes[seat]
        each_token = UNSEEN_STAKE / (len(self._seats) - 1)
        price = exposure = -inf
        for spice, base in prices.items():
            others = counts[spice] - own[spice]
            if (seeming := base + UNSEEN_DISCOUNT * others) > price:
                price, dearest = seeming, spice
            if (behind := each_token * others - stakes[spice]) > exposure:
                exposure, target = behind, spice
        token = tokens[min(bets_left, len(tokens)) - 1]
        if token < 0 or (tokens[-1] < 0 and -tokens[-1] * exposure > token * price):
            token, dearest = tokens[-1], target
        tokens.remove(token)
        stalls.place(seat, dearest, token)

    def _prices(self, seat: int, number: int) -> dict[str, float]:
        """What each spice is worth to a seat in this round, tokens aside."""
        known, now, modifiers = self._known[seat], self._state["round"], self._modifiers
        prices: dict[str, float] = {}
        hidden, total = [], 0
        for slot, spice in enumerate(self._board, 1):
            if spice in known or now <= slot < number:
                prices[spice] = slot + modifiers[spice]
            else:
                hidden.append(spice)
                total += slot
        # Ties go to the first listed, so this order must not be the board's.
        for spice in self._hunches[seat]:
            if spice in hidden:
                prices[spice] = total / len(hidden) + modifiers[spice]
        return prices


class _Stalls:
    """The tokens on each spice, added up."""

    def __init__(self, seats: int) -> None:
        self.counts = dict.fromkeys(SPICES, 0)
        self.discounts = self.counts.copy()
        self.own_counts = [self.counts.copy() for _ in range(seats)]
        self.stakes = [self.counts.copy() for _ in range(seats)]

    def place(self, seat: int, spice: str, token: int) -> None:
        self.counts[spice] += 1
        self.own_counts[seat][spice] += 1
        (self.stakes[seat] if token > 0 else self.discounts)[spice] += token

    def scores(self, prices: dict[str, int]) -> list[int]:
        values = [prices[spice] + discount for spice, discount in self.discounts.items()]
        return [sum(map(mul, values, stakes.values())) for stakes in self.stakes]
