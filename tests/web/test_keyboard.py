from playwright.sync_api import expect

from tests.web.test_guard import TRIO
from tests.web.test_nambarz import ON_A_FIVE, WITH_JOKERS, calculate

HAND = ["1-symbol", "3-symbol", "3-bee", "3-hippo", "7-fox", "10-symbol", "10-whale"]
TYPE = """async (typing, [hand, texts]) => {
  const here = document.querySelector("[type=module]").src;
  const drafts = await import(new URL("games/nambarz/board/draft.js", here));
  const press = (draft, key) =>
    key === "<" ? typing.undone(draft)
      : key in typing.OPERATORS ? drafts.withSign(draft, typing.OPERATORS[key], 4)
      : typing.withDigit(draft, { hand, drawn: null }, Number(key), 4) ?? draft;
  return texts.map((text) => [...text].reduce(press, drafts.EMPTY))
    .map(({ picks, ops }) => [picks.map((place) => hand[place]).join(" "), ops.join("")]);
}"""


def last_move(player):
    return {name: value for name, value in player.sent()[-1].items() if name != "expected_version"}


def test_nambarz_is_played_by_typing(visitor, tables):
    table = tables.lay("nambarz", seed=ON_A_FIVE)
    ada = visitor().sit(table)
    ada.type("9")
    ada.sees("You have no such card", ".toast")
    ada.type("7", "Escape", *"10-3+", "Backspace", *"-2")
    expect(ada.button("Play")).to_be_enabled()
    ada.type("Enter")
    assert last_move(ada) == calculate("10 3 2", "--")

    table = tables.lay("nambarz", seed=WITH_JOKERS)
    ada.sit(table).type("j", "r", "4")
    expect(ada.button("Play")).to_be_enabled()
    ada.type("Enter")
    assert last_move(ada) == {"type": "change", "joker": "change-picture", "card": "4-frog", "replay": True}
    for key, name in (("d", "Draw"), ("p", "Pass")):
        ada.catch_up(table)
        expect(ada.button(name)).to_be_enabled()
        with ada.page.expect_response("**/actions*"):
            ada.type(key)
        assert last_move(ada) == {"type": name.lower()}


def test_a_typed_number_finds_the_card_that_the_player_means(visitor):
    drafts = {
        "3+7": ["3-bee 7-fox", "+"],
        "33": ["3-bee", ""],
        "3333": ["3-symbol", ""],
        "7+10": ["7-fox 10-whale", "+"],
        "3x10:1": ["3-symbol 10-symbol 1-symbol", "*/"],
        "0-3<<": ["10-symbol", ""],
        "7+1": ["7-fox 1-symbol", "+"],
    }
    typed = visitor().open().run("games/nambarz/board/typing.js", TYPE, [HAND, list(drafts)])
    assert dict(zip(drafts, typed, strict=True)) == drafts


def test_the_focus_rests_beside_the_decision_after_sitting_down_and_coming_back(visitor, tables):
    table = tables.lay("nambarz", [], ["human", "easy"], seed=ON_A_FIVE)
    ada = visitor().open(table.link)
    ada.page.get_by_label("Your name").fill("Ada")
    ada.type("Enter")
    expect(ada.find(".hand")).to_be_focused()
    ada.tap("This table", "Take a break: the game waits for me", "I’m back")
    expect(ada.find(".hand")).to_be_focused()
    ada.type("Tab", "Tab")
    expect(ada.button("Draw")).to_be_focused()
    ada.type("ArrowRight", "ArrowRight")
    expect(ada.find(".held").nth(1)).to_be_focused()


def test_mazad_is_played_with_arrows_and_the_focus_outlives_the_vote(visitor, tables):
    table = tables.lay("mazad", TRIO)
    view = table.play(until=lambda view: len(view["state"]["bets"]) == 2)
    player = visitor().sit(table, view["you"])
    player.type("ArrowRight", "Enter", "Escape")
    expect(player.find(".cover-all")).to_have_count(0)
    player.type("ArrowRight", "Enter", "ArrowRight", "ArrowDown", "Enter")
    assert last_move(player) == {"type": "bet", "token": 4, "spice": "cardamom"}
    expect(player.find(".vote")).to_be_focused()
    expect(player.find(".offer").first).to_be_enabled()
    with player.page.expect_response("**/actions*"):
        player.type("Tab", "Enter")
    table.play(until=lambda view: not view["state"]["vote"], pick=lambda _: {"type": "vote", "choice": 0})
    expect(player.find(".vote")).to_have_count(0)
    expect(player.find("[data-anchor]").first).to_be_focused()


def test_a_message_being_typed_outlives_the_start_and_never_plays_the_game(visitor, tables):
    table = tables.lay("nambarz", ["Ada"], ["human"], seed=ON_A_FIVE, moderated=True)
    ada = visitor().open(f"{table.link}/seat/{table.tokens[0]}")
    ada.page.get_by_label("Message").press_sequentially("goo")
    table.post("join", {"name": "Bob"})
    ada.catch_up(table)
    # The typist makes no pause, however slow the machine.
    ada.page.evaluate("void (performance.now = () => 0)")
    ada.type("d")
    expect(ada.page.get_by_label("Message")).to_have_value("good")
    table.host("set", chat=False)
    expect(ada.find(".hand")).to_be_focused()
    ada.type("d", "7", "Enter")
    assert ada.sent() == []
    expect(ada.find('.held[aria-pressed="true"]')).to_have_count(0)
