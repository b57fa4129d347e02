"""A program written against the last release keeps working: the public surface only ever grows."""

from tests.support.golden import GOLDEN
from tests.support.surface import public_surface


def test_all_that_a_release_offered_is_still_offered():
    released = {line for path in GOLDEN.glob("surface/*.txt") for line in path.read_text().splitlines()}
    assert "route POST /v1/games/{id}/actions is named act" in released
    assert sorted(released - public_surface()) == []
