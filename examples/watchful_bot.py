"""A Mazad bot that reads its seat's events: it backs whatever a rival backs just after looking at slot 5."""


def choose(view, events):
    bets = [action for action in view["legal"] if action["type"] == "bet" and action["token"] > 0]
    if not bets:
        return view["legal"][0]
    dearest = view["state"]["board"][4] or hinted_spice(events, view["you"])
    if on_dearest := [bet for bet in bets if bet["spice"] == dearest]:
        return max(on_dearest, key=lambda bet: bet["token"])
    return min(bets, key=lambda bet: bet["token"])


def hinted_spice(events, me):
    informed, spice = set(), None
    for event in events:
        if event["type"] == "slot_seen" and event["slot"] == 5 and event["seat"] != me:
            informed.add(event["seat"])
        elif event["type"] == "bet_placed" and event["seat"] in informed:
            spice = event["spice"]
    return spice
