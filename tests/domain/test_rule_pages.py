"""The pages on the games and their events keep up with the code."""

import json
import re
from pathlib import Path

import pytest

from domain.mazad.cards import EVENTS, TRICKS
from domain.registry import RULESETS
from domain.table.events import ShownTableFact, TableFact
from domain.table.forms import read_action
from domain.wire import members

ROOT = Path(__file__).parents[2]
UNIONS = {"The table": (TableFact, ShownTableFact)} | {
    game.title: (game.shapes.fact, game.shapes.shown_fact) for game in RULESETS.values()
}
EACH_GAME = pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def rows(name, heading):
    """The other cells of each row under a heading, by the names in its first cell."""
    section = page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    lines = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| `")]
    return {key: cells for first, *cells in lines for key in names(first)}


def names(text):
    return set(re.findall(r"`(\w+)`", text))


def fields(shape):
    return set(shape.__annotations__) - {"type"}


@pytest.mark.parametrize("heading", UNIONS)
def test_every_event_is_listed_with_the_fields_that_viewers_get_and_that_the_log_holds(heading):
    logged, shown = map(members, UNIONS[heading])
    listed = rows("events", heading)
    assert set(listed) | {"game_finished"} == set(logged) == set(shown)
    assert ("game_finished" in listed) == (heading == "The table")
    for kind, (_, everyone, private, log_only) in listed.items():
        assert names(everyone + private) == fields(shown[kind])
        assert names(re.sub(r"`\w+`†", "", everyone + private + log_only)) == fields(logged[kind])


@EACH_GAME
def test_every_option_and_field_of_the_state_is_listed(game):
    assert set(rows(game.name, "Options")) == set(game.shapes.options.model_fields)
    assert set(rows(game.name, "The view's `state`")) == fields(game.shapes.state)


@EACH_GAME
def test_every_action_has_a_valid_example(game):
    examples = [json.loads(text) for text in re.findall(r'`(\{"type".*?\})`', page(game.name))]
    assert {read_action(game, example)["type"] for example in examples} == set(members(game.shapes.action))


# The drill refuses by Nambarz's rules.
@pytest.mark.parametrize("name", ["nambarz", "mazad"])
def test_every_rule_of_a_refusal_is_listed(name):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "domain" / name).glob("*.py"))
    assert set(rows(name, "Refusals")) - {"rule"} == set(re.findall(r'illegal\(\s*"(\w+)"', source))


@pytest.mark.parametrize(("heading", "deck"), [("Tricks", TRICKS), ("Event cards", EVENTS)])
def test_every_mazad_card_is_listed_with_its_copies(heading, deck):
    assert {card: int(cells[1].split()[0]) for card, cells in rows("mazad", heading).items()} == deck
