"""Python's garbage collector, set for a process that must answer on time."""

import gc


def collect_rarely() -> None:
    """For after start-up. A move makes hardly a cycle, and a full collection walks the whole cache."""
    gc.freeze()
    gc.set_threshold(10_000)
