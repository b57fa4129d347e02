"""Python's garbage collector, set for a process that must answer on time."""

import gc


def shorten_gc_pauses() -> None:
    """For after start-up. A move makes hardly a cycle, and a full collection walks the whole cache.

    Young objects are collected often, since the states of thousands of slow tables would pile up among them.
    """
    gc.freeze()
    # The first releases of Python 3.14 collect incrementally, and give 0 here.
    if gc.get_threshold()[2]:
        gc.set_threshold(1000, 1, 400)
