"""An ended game's one follow-up table."""

from tests.support.tables import HttpTable, at_once, ended_table, headers, ok, refusal

SETTINGS = ("game", "options", "turn_seconds", "bot_delay_ms", "listed")


def ask(table, seat):
    return ok(table.post("rematch", seat))


def test_a_seat_takes_the_same_seat_at_a_table_with_the_same_settings_and_no_seed(http):
    old = ended_table(http, seed="once", turn_seconds=700, options={"majority": "absolute"})
    before, log = old.view(), old.get("log").content
    answer = ask(old, 2)
    new = old.following(answer)
    assert answer == new.view(2) | {"token": answer["token"]}
    assert (answer["you"], answer["status"]) == (2, "waiting")
    assert [seat["name"] for seat in answer["seats"]] == [None, None, "Ada"]
    assert [answer[name] for name in SETTINGS] == [before[name] for name in SETTINGS]
    assert answer["fairness"]["seed"] is None
    assert answer["fairness"]["commitment"] != before["fairness"]["commitment"]
    assert (old.view(), old.get("log").content) == (before, log)
    assert new.id not in log.decode()


def test_all_seats_asking_at_once_on_two_processes_meet_at_one_table_which_starts(http, other_http):
    old = ended_table(http, ["human"] * 4)
    answers = at_once(
        lambda seat=seat: ask(old.through(other_http if seat % 2 else http), seat) for seat in range(4)
    )
    assert len({answer["id"] for answer in answers}) == 1
    new = old.following(*answers)
    assert [(new.view(seat)["you"], new.view(seat)["status"]) for seat in range(4)] == [
        (seat, "playing") for seat in range(4)
    ]


def test_asking_again_gives_the_same_seat_and_token(http):
    old = ended_table(http)
    assert ask(old, 1) == ask(old, 1)
    assert ok(old.get("rematch", 0)) == {"asked": [1]}


def test_nobody_else_may_join_and_the_old_tokens_do_not_carry_over(http):
    old = ended_table(http)
    new = old.following(ask(old, 0))
    assert refusal(new.post("join", body={"name": "Stranger"})) == (403, "not_allowed")
    for holder in (0, "host"):
        assert refusal(http.get(new.path, headers=headers(old.tokens[holder]))) == (401, "bad_token")
    assert refusal(http.get(old.path, headers=headers(new.tokens[0]))) == (401, "bad_token")


def test_any_of_its_seats_may_start_it_and_a_latecomer_finds_it_full(http):
    old = ended_table(http)
    view = ok(old.following(ask(old, 1)).post("start", 1))
    assert (view["you"], [seat["player"] for seat in view["seats"]]) == (1, ["normal", "human", "normal"])
    assert refusal(old.post("rematch", 0)) == (409, "table_full")


def test_a_seat_that_left_the_new_table_may_ask_again_for_a_new_token(http):
    old = ended_table(http)
    first = old.following(ask(old, 0))
    ok(first.post("leave", 0))
    assert old.following(ask(old, 0)).view(0)["you"] == 0
    assert refusal(first.get("", 0)) == (401, "bad_token")


def test_bots_keep_their_seats_and_a_rematch_can_have_its_own(http):
    table = HttpTable(http, "mazad", ["human", "human", "easy"], join=False)
    table.join(bot=True)
    ok(table.post("start", "host"))
    seen = {table.id}
    for _ in range(2):
        assert refusal(table.post("rematch", 0)) == (409, "not_finished")
        table.play_until()
        answer = ask(table, 0)
        assert answer["status"] == "playing"
        assert [seat["player"] for seat in answer["seats"]] == ["external", "normal", "easy"]
        table = table.following(answer)
        seen.add(table.id)
    assert len(seen) == 3
