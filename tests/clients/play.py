"""Plays a game with the package that openapi-python-client made, and prints what it saw."""

import json
import sys

from tablee_client import AuthenticatedClient, Client, models
from tablee_client.api.playing import act, create_table, join
from tablee_client.api.reading import get_events, get_log, get_view, stream

url, game = sys.argv[1:]
anyone = Client(url, raise_on_unexpected_status=True)
form = models.TableForm.from_dict({"game": game, "seats": ["human", "easy", "easy"], "bot_delay_ms": 0})
table = create_table.sync(client=anyone, body=form)
seat = join.sync(table.id, client=anyone, body=models.JoinForm(name="Ada"))
me = AuthenticatedClient(url, seat.token, raise_on_unexpected_status=True)

view = act.sync(table.id, client=me, body=models.Say(type_="say", text="Bonne chance, Léa"))
while view.status == "playing":
    if view.you in view.waiting_for:
        view = act.sync(table.id, client=me, body=view.legal[0])
    else:
        view = get_view.sync(table.id, client=me, after=view.version, wait=5)

page = get_events.sync(table.id, client=me, limit=1000)
later = page.to_dict()
later["events"].insert(
    1, {"version": 2, "step": 2, "at": table.created_at, "by": "rules", "type": "rain_fell"}
)
seen = {
    "id": table.id,
    "status": view.status,
    "said": [event.text for event in page.events if isinstance(event, models.SaidEvent)],
    "unknown": [
        event.type_
        for event in models.EventPage.from_dict(later).events
        if isinstance(event, models.UnknownEvent)
    ],
    "refusal": act.sync(table.id, client=me, body=models.Pass(type_="pass")).code,
    "log": get_log.sync(table.id, client=anyone),
    "stream": stream.sync(table.id, client=me),
}
print(json.dumps(seen))
