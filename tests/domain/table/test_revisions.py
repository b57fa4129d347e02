"""The table's rules can change without changing how an old log is judged."""

from dataclasses import replace
from typing import Annotated

import pytest
from pydantic import Field

from domain.errors import Unreadable
from domain.log.model import Log
from domain.log.verifying import verify
from domain.table import revisions as rules
from domain.table.commands import Create
from domain.table.forms import FirstTableForm, JoinForm, TableForm
from domain.table.in_memory import InMemoryTable
from tests.support.driver import NOON, SECRET, Driver, types

TWO = {"game": "nambarz", "seats": ["human", "human"]}


class ShortNameForm(JoinForm):
    name: Annotated[str, Field(max_length=2)]


def checked(game):
    return verify(Log("game", game.events, version=len(game.events)))


def after_a_miss():
    game = Driver(**TWO).fill()
    game.work("timers")
    return game


def test_the_first_revision_is_as_it_was_released():
    first = rules.FIRST
    assert (first.misses_until_away, first.max_messages, first.max_events_before_start) == (2, 200, 3000)
    assert (first.waiting_ms, first.idle_ms) == (86_400_000, 30 * 86_400_000)
    assert [*first.table_form.model_fields, *first.join_form.model_fields] == [
        *("game", "seats", "options", "turn_seconds", "bot_delay_ms", "seed", "listed"),
        *("name", "entropy", "bot"),
    ]


def test_an_old_log_keeps_its_rules_and_its_input_checks(monkeypatch):
    old = after_a_miss()
    stricter = replace(rules.SECOND, misses_until_away=1, join_form=ShortNameForm)
    monkeypatch.setattr(rules, "REVISIONS", [replace(rules.FIRST, is_offered=False), stricter])
    new = after_a_miss()

    assert ["seat_away" in types(each.events) for each in (old, new)] == [False, True]
    assert checked(old).rules.revision == 1
    with pytest.raises(Unreadable, match=r"event 2: .*at most 2 characters"):
        checked(new)


@pytest.mark.parametrize(("title", "revision"), [(None, 1), ("CE2", 2)])
def test_only_a_table_that_uses_a_new_field_gets_the_new_revision(title, revision):
    game = InMemoryTable(Create(NOON, TableForm(**TWO, title=title), SECRET))

    assert (checked(game).rules.revision, game.events[0].get("title")) == (revision, title)


def test_a_revision_that_this_release_lacks_is_named():
    game = Driver(**TWO)
    game.events[0] |= {"table_rules": 99, "title": "CE2"}
    with pytest.raises(Unreadable, match="revision 99: a later release"):
        checked(game)


def test_a_new_field_counts_in_a_retrys_hash_only_once_it_is_used():
    released = FirstTableForm(**TWO).model_dump()
    assert rules.as_hashed(TableForm(**TWO)) == released
    assert rules.as_hashed(TableForm(**TWO, title="CE2")) == released | {"title": "CE2"}
