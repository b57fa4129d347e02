"""`tablee verify`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import Unreadable
from tablee.cli.batch import batch
from tablee.cli.reading import files_at, is_folder, read_file, read_source, reading, show
from tablee.connecting import Data
from tablee.failure import wrong_call

if TYPE_CHECKING:
    from domain.table.state import Table


def verify(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE",
            help="A log file, a folder of them, - for standard input, a game's URL, or an id in the store.",
        ),
    ],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that you noted before the game.")
    ] = None,
    data: Data = None,
) -> None:
    """Check a game's commitment, every shuffle and every move. What passes can be imported."""
    noted = None if commitment is None else commitment.strip().lower()
    if noted is not None and not re.fullmatch("[0-9a-f]{64}", noted):
        wrong_call("--commitment takes the 64 hexadecimal digits of the view's fairness.commitment.")
    with reading(source):
        is_many = is_folder(source)
    if not is_many:
        _verify_game(source, noted, data)
    elif noted is None:
        _verify_folder(source)
    else:
        wrong_call(f"--commitment belongs to one game, and {source} is a folder.")


def _verify_game(source: str, noted: str | None, data: Path | None) -> None:
    from services.tables.checking import check_log

    with reading(source):
        table = check_log(read_source(source, data), noted)

    rules = f"the rules of {table.ruleset.title}, revision {table.ruleset.revision}"
    advice = ", and is the one that you noted" if noted else ". Give --commitment to compare it with yours"
    lines = [
        f"Game {table.id} {_verdict(table)}: events 1 to {table.version} follow from its secret and {rules}.",
        f"The commitment {table.settings['commitment']} fits the secret{advice}.",
    ]
    if table.settings["seed"] is not None:
        lines.append("The table has a seed, so anyone could work out the deal beforehand.")
    if table.forked_at is not None:
        lines.append("It is a fork of a game that had ended, so its players may have known the cards.")
    show(lines)


def _verify_folder(folder: str) -> None:
    """Fails wherever an import of the folder into an empty store would."""
    from services.tables.checking import check_log, first_difference
    from services.tables.erasure import erased_like

    first_files: dict[str, str] = {}

    def verify_file(file: str) -> str:
        table = check_log(log := read_file(file))
        if (first := first_files.setdefault(log.id, file)) != file:
            imported = read_file(first)
            differs = first_difference(imported, erased_like(log, imported)) is not None
            if differs or len(imported.events) < len(log.events):
                raise Unreadable(f"{first} has another history of game {log.id}, and import takes that one")
        return f"game {log.id} {_verdict(table)}"

    with batch("Verifying", len(files := files_at(folder))) as items:
        for file in files:
            with items.attempt(file) as item:
                item.outcome = verify_file(file)
    show([f"{len(files)} of {len(files)} passed."])


def _verdict(table: "Table") -> str:
    return "passes" if table.has_ended else "has not ended, and passes so far"
