"""The web table: a page that is a client of the public API like any other."""

from fastapi import FastAPI


def add_web_table(app: FastAPI) -> None:
    """Serves the page at `/`, its files under `/static/`, and the API's reference at `/docs`."""
