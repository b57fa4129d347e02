"""The bots of Nambarz."""

from domain.game import Bot
from domain.nambarz.bots import easy, hard, normal

BOTS: dict[str, Bot] = {
    "easy": easy.easy,
    "normal": normal.normal,
    "hard": hard.hard,
    "stand_in": normal.normal,
}
