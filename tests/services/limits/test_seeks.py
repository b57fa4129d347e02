from tests.support.seeking import seek
from tests.support.tables import new_key, ok, refusal


def test_only_a_seek_that_makes_a_table_counts_as_a_create(newcomer):
    (http, other), pool, key = newcomer(), new_key(), new_key()
    first = ok(seek(http, pool, key), 201)
    assert [seek(other, pool).status_code for _ in range(5)] == [201] * 5
    assert refusal(seek(http, pool, refused_key := new_key())) == (429, "rate_limited")
    assert ok(seek(other, pool, key), 201) == first
    waiting = ok(seek(newcomer()[0], pool), 201)
    assert ok(seek(http, pool, refused_key), 201)["id"] == waiting["id"]
