"""The bots of Nambarz."""

from domain.game import Bot
from domain.nambarz.bots import easy, normal

BOTS: dict[str, Bot] = {
    "easy": easy.easy,
    "normal": normal.normal,
    "hard": normal.normal,
    "stand_in": normal.normal,
}
