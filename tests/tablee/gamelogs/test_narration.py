import pytest

from domain.log.model import Log
from domain.registry import RULESETS
from domain.table.events import TableFact
from domain.table.views import events_for
from domain.wire import members
from tablee.gamelogs.narration import narrate
from tablee.gamelogs.narrators import NARRATORS
from tablee.gamelogs.narrators.words import columns
from tests.support.driver import Driver
from tests.support.recorded import TABLES, first, recorded


def told(events):
    return "\n".join(narrate(Log("game", events)))


def nambarz(top, hand, **options):
    """Ada is to play. The deal's record is changed to fit, since a narrator knows only events."""
    driver = Driver("nambarz", ["human", "human"], options=options)
    driver.join("Ada")
    driver.join("Bo")
    dealt = first(driver, "round_dealt")
    dealt["top"], dealt["hands"][0] = top, hand.split()
    return driver.given(turn=0, pile=(top,), hands=tuple(map(tuple, dealt["hands"])))


def calculate(cards, ops):
    return {"type": "calculate", "cards": cards.split(), "ops": list(ops)}


@pytest.mark.parametrize("name", RULESETS)
def test_every_event_type_has_its_words(name):
    kinds = members(TableFact | RULESETS[name].shapes.fact)
    assert [kind for kind in kinds if not hasattr(NARRATORS[name], f"on_{kind}")] == []


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"type": "match", "card": "8-bee"}, "Ada plays 8-bee on 3-bee: the same animal. 11 cards left."),
        (calculate("10-symbol 4-symbol 2-symbol", "-/"), "on 3-bee: 10 - 4 = 6, 6 ÷ 2 = 3. 9 cards left."),
        (calculate("10-zebra 1-owl 1-lion 9-frog", "++-"), "12 - 9 = 3. A master stroke: +7."),
        (
            calculate("10-symbol 4-symbol", "/"),
            "Fault: the result is 5/2, not 3 (wrong_result). It costs 3 cards.",
        ),
        (calculate("4-symbol 1-owl", "-"), "symbol and picture cards are mixed, by 1-owl"),
        (
            calculate("10-zebra 1-owl 8-bee", "+-"),
            "8-bee matches 3-bee by itself (matching_card). It costs 3 cards, and 8-bee must be laid.",
        ),
        (calculate("6-symbol 5-symbol 2-symbol 10-symbol", "++-"), "fewer cards give 3, as "),
        (
            {"type": "change", "joker": "change-number", "card": "9-frog"},
            "change-number cannot put a picture card on a picture card (joker_misuse)",
        ),
    ],
)
def test_a_move_is_told_with_its_arithmetic_and_a_fault_with_its_reason(action, words):
    symbols = "10-symbol 4-symbol 2-symbol 6-symbol 5-symbol"
    driver = nambarz("3-bee", f"8-bee {symbols} 10-zebra 1-owl 1-lion 9-frog change-number replay")
    driver.act(0, action)
    assert words in told(driver.events)


def test_a_game_that_goes_on_ends_with_where_it_stands():
    driver = nambarz("3-bee", "8-bee 2-fox")
    driver.act(0, {"type": "match", "card": "8-bee"})
    *_, top, ada, _, turn = (line.strip() for line in told(driver.events).splitlines())
    assert (top, ada, turn) == ("The top card is 8-bee.", "Ada holds 2-fox.", "It is Bo's turn.")


def test_mazad_tells_each_vote_and_the_score_sheet():
    log = recorded("mazad")
    text, result = told(log.events), log.events[-1]["result"]
    assert text.count("A vote opens on") == text.count("Ballots: ") == 5
    for row in result["sheet"]:
        for stake, points in zip(row["stakes"], row["points"], strict=True):
            assert not points or f"{row['value']} × {stake} = {points}" in text
    assert text.splitlines()[-2].split() == ["score", *map(str, result["scores"])]


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("viewer", [None, 0, 1])
def test_any_viewers_events_can_be_told(name, viewer):
    log = recorded(name)
    shown = events_for(RULESETS[TABLES[name][0]], log.events, viewer)
    assert list(narrate(Log("game", shown), viewer))[-1] == told(log.events).splitlines()[-1]


def test_players_of_the_same_name_are_told_apart():
    assert "Ada (seat 1) holds" in told(Driver("nambarz", ["human", "human"]).fill().events)


def test_columns_allow_for_wide_letters():
    assert list(columns([("李明", 5), ("Ada", 30)])) == ["李明    5", "Ada    30"]
