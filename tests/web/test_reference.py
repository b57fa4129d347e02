"""The API's reference at /docs."""

from playwright.sync_api import expect

from tests.web.browsing import DESKTOP


def test_a_route_shows_its_examples_and_only_its_own_errors(visitor):
    reader = visitor(viewport=DESKTOP).open("docs")
    expect(reader.find("#join pre")).to_have_text('{"name":"Ada"}')
    expect(reader.find("#act pre").filter(has_text='{"type":"draw"}')).to_be_visible()
    expect(reader.find("#get_view pre").first).to_contain_text('"waiting_for"')
    expect(reader.find("#join")).to_contain_text("table_full")
    expect(reader.find("#join")).not_to_contain_text("not_your_turn")
    expect(reader.find("#check_health dt")).to_have_text(["200"])
