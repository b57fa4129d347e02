"""Telling people which disk is full."""

import os
from pathlib import Path


def full_disk(folder: Path) -> str:
    folder = folder.resolve()
    mount = next(each for each in (folder, *folder.parents) if os.path.ismount(each))
    return f"the disk that holds {folder}, mounted at {mount}, is full"
