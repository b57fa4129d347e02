"""A name that shows as nothing is replaced, not refused: release 0.1.0 accepted it."""

import unicodedata

from domain.table.erasure import unnamed
from domain.table.forms import JoinForm

# Controls, format marks, spaces, and accents with no letter to sit on.
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
# Letters and symbols that are drawn empty: Hangul fillers, the blank Braille cell, a null notehead.
_DRAWN_EMPTY = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"


def with_visible_name(form: JoinForm, seat: int) -> JoinForm:
    if any(
        each not in _DRAWN_EMPTY and unicodedata.category(each) not in _UNSEEN_CATEGORIES
        for each in form.name
    ):
        return form
    return form.model_copy(update={"name": unnamed(seat)})
