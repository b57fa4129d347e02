from tests.support.servers import Serve, wait_until
from tests.web.browsing import Tables
from tests.web.clicks import SIGNS
from tests.webkit.webdriver import ENTER, WebKit

# The first seat is to play on a 5-zebra, and holds the symbols 2, 3 and 10.
SEED = "3"


def play(safari, action):
    if action["type"] in ("draw", "pass"):
        safari.click(".actions button", action["type"].title())
        return
    jokers = [joker for joker in (action.get("joker"), action.get("replay") and "replay") if joker]
    first, *rest = action.get("cards") or [action["card"]]
    for card in (*jokers, first):
        safari.click(f'.held[data-card="{card}"][aria-pressed="false"]')
    for op, card in zip(action.get("ops", ()), rest, strict=True):
        safari.click(f'.keys [aria-label="{SIGNS[op]}"]')
        safari.click(f'.held[data-card="{card}"][aria-pressed="false"]')
    safari.click(".actions button", "Play")


def shows(safari, version):
    shown = "Number(document.querySelector('.play:not([aria-busy=true])')?.dataset.version ?? 0)"
    wait_until(lambda: safari.evaluate(shown) >= version, f"version {version}")


def test_a_game_of_nambarz_from_its_invitation_to_its_replay():
    with Serve() as server, WebKit() as safari:
        table = Tables(server).lay("nambarz", [], ["human", "easy"], seed=SEED)
        safari.call("url", url=f"{server.url}/{table.link}")
        safari.click(".sit input")
        safari.type(f"Ada{ENTER}")
        safari.find(".actions button", "Draw")
        assert safari.evaluate("document.querySelector('.held').offsetWidth") >= 42
        table.tokens = [safari.evaluate(f"JSON.parse(localStorage['tablee.table.{table.id}']).token")]

        safari.type(f"10-3x2{ENTER}")
        safari.find(".notices", "That makes 14, but you needed 5.")
        safari.call("refresh")
        safari.click(".notices button", "Got it")
        for view in table.decisions():
            shows(safari, view["version"])
            play(safari, view["legal"][0])
            shows(safari, view["version"] + 1)

        view = table.view()
        assert view["status"] == "finished"
        safari.find(".standings .winner", view["seats"][view["result"]["winners"][0]]["name"])
        safari.find(".fairness", "The deal matches its commitment")
        safari.click(".ending a", "Watch the replay")
        safari.click('[aria-label="To the end"]')
        shows(safari, view["version"])
