from playwright.sync_api import expect

from tests.web.browsing import ADMIN_KEY, DESKTOP
from tests.web.test_host import about
from tests.web.test_nambarz import ON_A_FIVE


def has_lost(visitor, *words):
    for word in words:
        expect(visitor.find("body")).not_to_contain_text(word)
        assert word not in visitor.page.content() + visitor.page.title() + visitor.stored()


def test_a_player_erases_their_own_words_from_every_screen(visitor, tables):
    table = tables.lay("nambarz", ["Ada"], ["human"], seed=ON_A_FIVE)
    zoe = visitor().open(table.link)
    zoe.page.get_by_label("Your name").fill("Zoé Martin")
    zoe.tap("Sit down")
    zoe.page.get_by_label("Message").fill("I live in Lyon")
    zoe.tap("Send")
    ada = visitor().sit(table)
    ada.sees("I live in Lyon", ".chat")
    zoe.tap("This table", "Erase my name and messages…")
    zoe.sees("This cannot be undone.", "dialog")
    zoe.audit()
    zoe.tap("Yes, erase")
    for each in (zoe, ada):
        each.sees("#2", ".seats")
        has_lost(each, "Martin", "Lyon")

    # The name is already erased, so the view shows no change to a tab that had no stream.
    zoe.page.get_by_label("Message").fill("Rue Neuve")
    zoe.tap("Send")
    ada.sees("Rue Neuve", ".chat")
    ada.set_hidden(True)
    zoe.tap("This table", "Erase my name and messages…", "Yes, erase")
    has_lost(zoe, "Neuve")
    ada.set_hidden(False)
    has_lost(ada, "Neuve")

    ada.page.evaluate("localStorage['tablee.name'] = JSON.stringify('Ada')")
    table.post("erase", {"seat": 0}, seat=0)
    has_lost(ada, "Ada")


def test_a_host_erases_any_seat_before_the_start_and_after_the_end(visitor, tables):
    table = tables.lay("nambarz", ["Ada", "Rude"], ["human"], moderated=True, title="Class of Mrs Roy")
    teacher = visitor(viewport=DESKTOP).open("#/new/nambarz")
    teacher.page.get_by_label("Title of the table").fill("Class of Mrs Roy")
    teacher.host(table)
    table.act(1, {"type": "say", "text": "Bum"})
    table.post("leave", seat=1)
    teacher.sees("Bum", ".chat")
    teacher.tap("Erase a name…", "Erase Earlier player, seat\u00a02")
    teacher.sees("The table’s title is erased too.", "dialog")
    teacher.tap("Yes, erase")
    has_lost(teacher, "Rude", "Bum", "Mrs Roy")

    teacher.tap("Start now, with bots")
    # The waiting room has a button of the same name.
    expect(teacher.find(".play")).to_be_visible()
    teacher.tap("End the game…", "Yes, end it")
    teacher.sees("The host ended this game")
    reader = visitor().open(f"{table.link}/replay")
    reader.sees("Ada", ".seats")
    reader.set_hidden(True)
    teacher.tap("This table", "Erase a name…", about("Erase", "Ada"), "Yes, erase")
    has_lost(teacher, "Ada")
    reader.set_hidden(False)
    has_lost(reader, "Ada")


def test_what_the_operator_does_is_not_put_down_to_the_host(visitor, tables):
    table = tables.lay("nambarz")
    ada = visitor().sit(table)
    table.host("pause", ADMIN_KEY)
    ada.sees("Paused by the server’s operator", ".status")
    table.host("set", ADMIN_KEY, chat=False)
    table.host("resume", ADMIN_KEY)
    table.host("remove", ADMIN_KEY, seat=1)
    table.host("end", ADMIN_KEY)
    ada.sees("The server’s operator ended this game", ".ending")
    expect(ada.find(".story li").filter(has_text="The server’s operator")).to_have_count(5)
    expect(ada.find("main")).not_to_contain_text("host")
