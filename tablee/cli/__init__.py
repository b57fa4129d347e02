"""The command line."""

from tablee.cli.errors import errors_in_one_line, prepare_output
from tablee.shadowing import refuse_shadowing_imports


def main() -> None:
    with errors_in_one_line():
        prepare_output()
        refuse_shadowing_imports()
        # Only now, since loading can fail or be interrupted too.
        from tablee.cli.commands import app

        app(prog_name="tablee")
