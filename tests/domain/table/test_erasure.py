import pytest

from domain.log.verifying import verify
from domain.table.erasure import Erasure, erasure_between
from tablee.gamelogs.files import read_log
from tests.support.golden import GOLDEN


def joined(seat, name):
    return {"type": "seat_joined", "seat": seat, "name": name}


def said(seat, text):
    return {"type": "said", "seat": seat, "text": text}


CREATED = {"type": "table_created", "title": "CE2"}
EVENTS = [CREATED, joined(0, "Léa"), joined(1, "Omar"), said(0, "Hi"), said(1, "Hi Léa"), joined(0, "Zoé")]


def test_all_who_sat_there_lose_their_words_and_others_keep_theirs():
    assert Erasure(frozenset({0})).apply(EVENTS) == [
        *(CREATED, joined(0, "#1"), joined(1, "Omar"), said(0, "…"), said(1, "Hi Léa"), joined(0, "#1"))
    ]


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("format-*/*/*.jsonl")), ids=lambda path: path.stem)
def test_an_erased_log_still_passes(path):
    log = read_log(path)
    table = verify(log._replace(events=Erasure(frozenset(range(12)), title=True).apply(log.events)))
    assert all(seat.name is None or seat.name.startswith(("#", "Bot ")) for seat in table.seats)


@pytest.mark.parametrize(
    "erasure", [Erasure(frozenset({1})), Erasure(frozenset({0, 1}), True), Erasure(frozenset())]
)
def test_an_erasure_is_recognised_between_two_copies(erasure):
    later = [*erasure.apply(EVENTS), said(1, "Back again")]
    assert erasure_between(EVENTS[:3], later) == erasure
    assert erasure_between(later, EVENTS) == Erasure(frozenset())


def test_typing_what_an_erasure_leaves_is_no_erasure():
    nameless = [CREATED, joined(0, "#1"), joined(1, "Omar"), said(0, "Hi")]
    assert erasure_between([*nameless, said(1, "Hm")], [*nameless, said(1, "…")]) == Erasure(frozenset())
