"""`tablee verify`."""

import re
from typing import Annotated

import typer

from tablee.cli.reading import Source, read_source, reading, show
from tablee.connecting import Data
from tablee.failure import wrong_call


def verify(
    source: Source,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that you noted before the game.")
    ] = None,
    data: Data = None,
) -> None:
    """Check a game's commitment, every shuffle and every move."""
    from domain.log import verifying

    noted = None if commitment is None else commitment.strip().lower()
    if noted is not None and not re.fullmatch("[0-9a-f]{64}", noted):
        wrong_call("--commitment takes the 64 hexadecimal digits of the view's fairness.commitment.")
    with reading(source):
        table = verifying.verify(read_source(source, data), noted)

    verdict = "passes" if table.has_ended else "has not ended, and passes so far"
    rules = f"the rules of {table.ruleset.title}, revision {table.ruleset.revision}"
    advice = ", and is the one that you noted" if noted else ". Give --commitment to compare it with yours"
    lines = [
        f"Game {table.id} {verdict}: events 1 to {table.version} follow from its secret and {rules}.",
        f"The commitment {table.settings['commitment']} fits the secret{advice}.",
    ]
    if table.settings["seed"] is not None:
        lines.append("The table has a seed, so anyone could work out the deal beforehand.")
    show(lines)
