"""Runs a `tablee` command with a fault patched in: `python plant.py FAULT COMMAND...`."""

import os
import signal
import sys
import time


def forget_keys():
    """Takes each retry for a new request."""
    _rewrite_header(b"idempotency-key", lambda key, path: None if path.endswith("/actions") else key)


def resume_late():
    """Leaves an event out when a stream resumes."""
    _rewrite_header(b"last-event-id", lambda last, _: b"1" if last == b"0" else last)


def die_of_poison():
    """Dies on any due work at a table whose seed is "poison", and says when."""
    from domain.table import due_commands

    def due_command(table, *arguments, sound=due_commands.due_command):
        if table.settings["seed"] == "poison":
            print("poisoned at", time.time_ns() // 1_000_000, flush=True)
            os.kill(os.getpid(), signal.SIGKILL)
        return sound(table, *arguments)

    due_commands.due_command = due_command


def _rewrite_header(name, rewrite):
    from services.http.front import Front

    async def call(self, scope, receive, send, sound=Front.__call__):
        given = dict(scope.get("headers", ()))
        if name in given:
            given[name] = rewrite(given[name], scope["path"])
            scope["headers"] = [header for header in given.items() if header[1] is not None]
        await sound(self, scope, receive, send)

    Front.__call__ = call


if __name__ == "__main__":
    for fault in sys.argv.pop(1).split(","):
        globals()[fault]()
    from tablee.cli import main

    main()
