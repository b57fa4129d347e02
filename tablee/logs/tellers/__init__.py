"""Telling a game in words: one teller for the table, and one for each game."""

from tablee.logs.tellers.mazad import MazadTeller
from tablee.logs.tellers.nambarz import NambarzTeller
from tablee.logs.tellers.table import Teller

TELLERS: dict[str, type[Teller]] = {"mazad": MazadTeller, "nambarz": NambarzTeller}
