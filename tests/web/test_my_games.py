from playwright.sync_api import expect

from tests.web.test_nambarz import ON_A_FIVE
from tests.web.test_real_phones import RIGHT
from tests.web.test_seats import record, store


def test_one_stream_carries_every_game_and_a_hidden_tab_closes_it(visitor, tables):
    games = [tables.lay("nambarz", seed=ON_A_FIVE, moderated=True) for _ in range(8)]
    awaited, erased, ended, removed = games[:4]
    entries = {f"table.{each.id}": record(each, token=each.tokens[1]) for each in games}
    entries["table.deleted"] = record(ended, token="f00", names=["Gone"])
    ended.host("end")
    ended.post("erase", {"seat": 0}, seat=0)
    bob = store(visitor(), entries).open()
    bob.foresee("404")
    bob.tap("Show more")

    def row(table):
        return f'.table-link[href="{table.link}"]'

    bob.sees("#1, Bob", row(ended))
    awaited.act(0, RIGHT)
    expect(bob.page).to_have_title("Your turn (1) · Tablée")
    expect(bob.find(".table-link").first).to_have_attribute("href", awaited.link)
    erased.post("erase", {"seat": 0}, seat=0)
    bob.sees("#1, Bob", row(erased))
    assert [len(body["games"]) for body in bob.sent("stream")] == [9]
    assert not [each.url for each in bob.requests if each.url.endswith(awaited.id)]
    assert "Gone" not in bob.stored()

    with bob.page.expect_response("**/v1/stream"):
        removed.host("remove", seat=1)
    expect(bob.find(row(removed))).to_have_count(0)

    with bob.page.expect_event("requestfailed", lambda request: "/stream" in request.url):
        bob.set_hidden(True)
    streams = len(bob.sent("stream"))
    erased.act(0, RIGHT)
    expect(bob.page).to_have_title("Your turn (2) · Tablée")
    assert len(bob.sent("stream")) == streams
