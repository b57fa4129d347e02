"""Whole games in which everything happens: faults, chat, absences and missed deadlines."""

import json
import random
from contextlib import suppress
from functools import cache

from domain.errors import Refusal
from domain.log.model import Log
from domain.log.writing import log_text
from domain.table.commands import Leave, Return, Start
from tests.support.driver import Driver

NAMES = ("Zoé Lefèvre", "李明 🎲")
TABLES = {
    "auto": ("nambarz", ["human", "human", "normal"], {}),
    "players": ("nambarz", ["human", "human", "human", "easy"], {"referee": "players"}),
    "coach": ("nambarz", ["human", "human"], {"referee": "coach"}),
    "mazad": ("mazad", ["human", "human", "human", "normal"], {}),
}


def play(game, seats, options, seed, /, mishaps=0.2, **settings):
    """Two people join at most: bots take the other human seats."""
    dice = random.Random(seed)
    driver = Driver(game, seats, secret=f"{dice.getrandbits(256):064x}", options=options, **settings)
    if people := min(seats.count("human"), 2):
        driver.join("Early bird")
        if driver.table.status == "waiting":
            driver.send(Leave, 0)
        for seat in range(people if driver.table.status == "waiting" else 0):
            driver.join(NAMES[seat], entropy=f"entropy {dice.random()}", bot=seat == 1)
        if driver.table.status == "waiting":
            driver.send(Start)
    while not driver.table.has_ended:
        driver.now += dice.randrange(200, 3000)
        with suppress(Refusal):
            _one_step(driver, dice, people, mishaps)
    return driver


@cache
def recorded_text(name, seed=1):
    return log_text(f"{name}-{seed}", play(*TABLES[name], seed).events)


def recorded(name, seed=1):
    """A fresh copy, for a test to damage."""
    _, *events = map(json.loads, recorded_text(name, seed).splitlines())
    return Log(f"{name}-{seed}", events)


def first(log, kind, **fields):
    return next(event for event in log.events if event["type"] == kind and fields.items() <= event.items())


def _one_step(driver, dice, people, mishaps):
    seats = driver.table.seats
    awaited = [seat for seat in driver.waiting_for if not seats[seat].is_played_by_bot]
    away = [seat for seat in range(people) if seats[seat].away]
    if away and (driver.table.paused or dice.random() < 0.3):
        driver.send(Return, away[0])
    elif not awaited or "bots" in driver.due:
        driver.work(next(iter(driver.due)))
    elif dice.random() < mishaps:
        _mishap(driver, dice, awaited[0])
    else:
        legal = driver.legal(awaited[0])
        driver.act(awaited[0], legal[0] if dice.random() < 0.6 else dice.choice(legal))


def _mishap(driver, dice, seat):
    hand = driver.state(seat).get("hand")
    match dice.randrange(6):
        case 0:
            driver.act(seat, {"type": "say", "text": "Bien joué ! 👏"})
        case 1:
            driver.send(Leave, seat)
        case 2 | 3:
            driver.work("timers")
        case _ if hand and len(hand) > 1:
            card, other = dice.sample(hand, 2)
            calculation = {"type": "calculate", "cards": [card, other], "ops": [dice.choice("+-*/")]}
            change = {"type": "change", "joker": card, "card": other}
            driver.act(seat, change if card.startswith("change") else calculation)
        case _ if dice.random() < 0.2:
            driver.act(seat, {"type": "walk_out"})
