"""The bots of Mazad."""

from domain.game import Bot
from domain.mazad.bots import easy, hard, normal

BOTS: dict[str, Bot] = {
    "easy": easy.easy,
    "normal": normal.normal,
    "hard": hard.hard,
    "stand_in": normal.stand_in,
}
