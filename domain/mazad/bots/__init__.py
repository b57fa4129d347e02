"""The bots of Mazad."""

from domain.game import Bot
from domain.mazad.bots import easy, normal

BOTS: dict[str, Bot] = {
    "easy": easy.easy,
    "normal": normal.normal,
    "hard": normal.normal,
    "stand_in": normal.stand_in,
}
