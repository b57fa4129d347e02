"""The command line. Commands import what they need when they run, so that each starts quickly."""

import typer

from tablee.cli import replay, running, simulate, status, transfer, verify

app = typer.Typer(
    help="Tablée: an online table for Nambarz and Mazad.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks show local variables, which hold tokens and cards.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(running.serve)
app.command()(running.api)
app.command()(running.worker)
app.command()(status.status)
app.command()(replay.replay)
app.command()(verify.verify)
app.command()(transfer.export)
app.command("import")(transfer.import_)
app.command()(transfer.delete)
app.command()(simulate.simulate)


def main() -> None:
    app(prog_name="tablee")
