from playwright.sync_api import expect

from tests.web.test_nambarz import ON_A_FIVE
from tests.web.test_real_phones import RIGHT


def test_a_replay_is_played_on_from_a_moment_in_any_seat(visitor, tables):
    table = tables.lay("nambarz", seed=ON_A_FIVE, moderated=True)
    table.act(0, {"type": "say", "text": "Watch this"})
    moment = table.act(0, RIGHT)["version"]
    table.act(1, {"type": "draw"})
    table.host("end")
    zoe = visitor().open(f"{table.link}/replay?at=999")
    zoe.catch_up(table)
    expect(zoe.button("Play from here")).to_be_disabled()
    zoe.open(f"{table.link}/replay?at={moment}")
    expect(zoe.find(".play")).to_have_attribute("data-version", str(moment))
    zoe.tap("Play from here")
    expect(zoe.page.get_by_label("Play the seat of")).to_have_value("1")
    zoe.page.get_by_label("Your name").fill("Zoé")
    zoe.page.get_by_label("Hard").check()
    zoe.audit()
    zoe.tap("Play")

    zoe.sees("Practice · Nambarz", "h1")
    zoe.sees("Practice starts here: Zoé", ".story")
    hand = zoe.find(".held").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")
    assert hand == table.view(at=moment, seat=1)["state"]["hand"]
    expect(zoe.find(".notices dialog, .chat li")).to_have_count(0)
    view = tables.of(zoe).view()
    assert (view["forked_at"], [seat["player"] for seat in view["seats"]]) == (moment, ["hard", "human"])
    zoe.moves(zoe.button("Draw"))

    in_a_room = table.view() | {"room": "class"}
    zoe.page.route(f"**/v1/games/{table.id}", lambda route: route.fulfill(json=in_a_room))
    zoe.open(f"{table.link}/replay")
    expect(zoe.button("Step forward")).to_be_visible()
    expect(zoe.button("Play from here")).to_have_count(0)
