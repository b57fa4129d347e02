"""A revision of the table's rules as a later release might add it, with one new field."""

from dataclasses import replace

from domain.table.events import TableCreated
from domain.table.forms import TableForm
from domain.table.rules import FIRST


class TitledForm(TableForm):
    title: str | None = None


class TitledTableCreated(TableCreated):
    table_rules: int
    title: str | None


SECOND = replace(FIRST, revision=2, table_form=TitledForm, created=TitledTableCreated)
