"""The OpenAPI document is valid and typed, and tells the truth about real answers."""

import re
from functools import cache

import httpx
import jsonschema_rs
import pytest

from tests.support.servers import PATIENCE
from tests.support.tables import HttpTable, ended_table, ok

ROUTES = {
    "get": ["rulesets", "games", *(f"games/{{id}}{route}" for route in ("", "/events", "/stream", "/log"))],
    "post": [
        *("games", "nambarz/check", "nambarz/solve"),
        *(f"games/{{id}}/{route}" for route in ("join", "start", "actions", "leave", "return", "rematch")),
    ],
}


@pytest.fixture(scope="module")
def document(http):
    return ok(http.get("/openapi.json"))


@pytest.fixture(scope="module")
def validator(document):
    @cache
    def of(reference):
        return jsonschema_rs.Draft202012Validator({"$ref": reference, "components": document["components"]})

    return lambda name: of(name if name.startswith("#") else f"#/components/schemas/{name}")


@pytest.fixture
def checked_http(http, document, validator):
    """A client that holds every answer against the document."""

    def check(response):
        path = re.sub(r"(?<=/games/)[^/]+", "{id}", response.url.path)
        operation = document["paths"][path][response.request.method.lower()]
        media_type = response.headers["content-type"].partition(";")[0]
        schema = operation["responses"][str(response.status_code)]["content"][media_type]["schema"]
        if "$ref" in schema:
            response.read()
            validator(schema["$ref"]).validate(response.json())

    hooks = {"response": [check]}
    with httpx.Client(base_url=http.base_url, timeout=PATIENCE, trust_env=False, event_hooks=hooks) as client:
        yield client


def test_the_document_is_valid_and_every_reference_leads_somewhere(document):
    import schemathesis

    schemathesis.openapi.from_dict(document).validate()
    named = set(re.findall(r"#/components/schemas/([^']+)'", str(document)))
    assert named <= document["components"]["schemas"].keys()


def test_every_route_is_described_under_a_name_of_its_own(document):
    operations = [document["paths"][f"/v1/{path}"][method] for method in ROUTES for path in ROUTES[method]]
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all(operation["description"] for operation in operations)
    # A generated client takes these as the names of its methods.
    assert [each["operationId"] for each in operations if "v1" in each["operationId"]] == []


@pytest.mark.parametrize(("union", "tag"), [("Action", "type"), ("Event", "type"), ("View", "game")])
def test_actions_events_and_views_are_told_apart_by_a_field(document, validator, union, tag):
    assert document["components"]["schemas"][union]["discriminator"]["propertyName"] == tag
    assert not validator(union).is_valid({tag: "nothing"})


def test_every_action_and_view_has_an_example_and_every_example_fits(document, validator):
    schemas = document["components"]["schemas"]
    for union in ("Action", "View"):
        for reference in schemas[union]["discriminator"]["mapping"].values():
            assert schemas[reference.rpartition("/")[2]]["examples"]
    for name, schema in schemas.items():
        for example in schema.get("examples", ()):
            validator(name).validate(example)


@pytest.mark.parametrize(
    ("path", "form"), [("games", "TableForm"), ("nambarz/check", "CheckForm"), ("nambarz/solve", "SolveForm")]
)
def test_a_requests_example_is_accepted(checked_http, document, path, form):
    [example] = document["components"]["schemas"][form]["examples"]
    assert checked_http.post(f"/v1/{path}", json=example).is_success


@pytest.mark.parametrize(
    ("game", "options"), [("nambarz", {}), ("nambarz", {"referee": "players"}), ("mazad", {})]
)
def test_every_answer_of_a_whole_game_fits(checked_http, validator, game, options):
    table = HttpTable(
        checked_http, game, ["human"] * 3, options=options, seed="typed", listed=True, join=False
    )
    table.join(), table.join(bot=True), table.say(0)
    ok(table.post("start", "host")), ok(table.post("leave", 1)), ok(table.post("return", 1))
    table.play_until()
    ok(checked_http.get("/v1/games")), ok(checked_http.get("/v1/rulesets")), table.get("log")
    for viewer in (None, 0):
        table.events(viewer)
        with table.stream(viewer, 0) as messages:
            validator("StreamMessage").validate(next(messages))
    ok(table.post("rematch", 0)), ok(table.get("rematch", 0))


def test_every_refusal_is_listed_under_its_route(checked_http):
    statuses = set()
    for table in (HttpTable(checked_http), ended_table(checked_http)):
        table.tokens["stranger"] = "wrong"
        for route in ("join", "start", "actions", "leave", "return", "rematch"):
            for holder in ("stranger", "host", 0):
                statuses.add(
                    table.post(route, holder, {"type": "pass"} if route == "actions" else None).status_code
                )
            statuses.add(table.post(route, 0, "x" * 20_000).status_code)
            statuses.add(checked_http.post(f"/v1/games/nothing/{route}", json={}).status_code)
        for route in ("", "events", "log", "rematch"):
            statuses |= {table.get(route, holder, limit=0).status_code for holder in ("stranger", "host", 0)}
    assert statuses == {200, 401, 403, 404, 409, 413, 422}
