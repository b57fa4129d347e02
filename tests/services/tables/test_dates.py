import pytest

from domain.instants import to_instant
from services.tables.listing.dates import first_ms, last_ms

DAYS = [
    *("2026-03-25", " 2026-3-25 ", "2026/03/25", "20260325", "25/03/2026", "3/25/2026", "25.3.2026"),
    *("25-03-2026", "25 mars 2026", "25 March 2026", "Mar 25, 2026", "march 25th 2026", "25\u00a0MARS 2026"),
]
TIMES = [
    *("2026-03-25T14:30:00.000Z", "2026-03-25t14:30z", "2026-03-25 14:30", "2026-03-25 14:30:00 UTC"),
    *("2026-03-25T15:30:00+01:00", "2026-03-25T15:30:00 01:00", "2026-03-25 09:30 -0500", "25/03/2026 14h30"),
    *("25 mars 2026 à 14h30", "2026-03-26T00:30+10", "2026-03-25T14:30:00.000400"),
]


@pytest.mark.parametrize("text", DAYS)
def test_a_bare_date_is_that_whole_day(text):
    assert to_instant(first_ms(text)) == "2026-03-25T00:00:00.000Z"
    assert to_instant(last_ms(text)) == "2026-03-25T23:59:59.999Z"


@pytest.mark.parametrize("text", TIMES)
def test_a_time_is_one_instant(text):
    assert to_instant(first_ms(text)) == to_instant(last_ms(text)) == "2026-03-25T14:30:00.000Z"


@pytest.mark.parametrize(
    ("text", "day"), [("1er août 2026", "08-01"), ("04/04/2026", "04-04"), ("3 juil. 2026", "07-03")]
)
def test_a_date_with_one_reading_is_taken(text, day):
    assert to_instant(first_ms(text)).startswith(f"2026-{day}")


def test_a_date_with_two_readings_is_refused_with_both():
    with pytest.raises(ValueError, match="ambiguous: write 2026-03-04 or 2026-04-03"):
        first_ms("04/03/2026")


@pytest.mark.parametrize(
    "text",
    [
        *("", "yesterday", "25/03/26", "2026-02-30", "2026-13-01", "2026-03", "1774448000", "3 jui 2026"),
        *(
            "2026-03-25 25:00",
            "2026-03-25 2:30 pm",
            "2026-03-25 14:30 CET",
            "2026-03-25T14:30+99",
            "0000-01-01",
        ),
    ],
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="such as 2026-03-25"):
        first_ms(text)
