from domain.calculations import named
from domain.table.calculations import GameCounter
from tests.domain.table.test_forking import forked
from tests.support.driver import Driver


def missed(events):
    counter = GameCounter(events[0])
    counter.take(events[1:])
    return [named(flat)["missed"] for flat in counter.seats]


def test_a_fork_counts_only_its_own_moves_even_within_a_turn():
    game = Driver("nambarz", ["human", "human"], seed="3").fill()
    while not any(move["type"] == "calculate" for move in game.legal(0) if game.state(0)["drawn"]):
        game.play(game.legal(game.waiting_for[0])[-1])
    assert missed(game.events)[0] > 0

    fork = forked(game.events, len(game.events))
    assert missed(fork.events) == [0, 0]
    fork.act(0, {"type": "pass"})
    assert missed(fork.events) == [1, 0]
