"""`make run` takes a Python that has wheels, or says in one line that there is none."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "scripts/find-python"


def find_python(folder, minors):
    """Runs it where each name on PATH is a Python that claims that minor version."""
    for name, minor in minors.items():
        claim = f"import sys; sys.version_info = (3, {minor}, 0)"
        (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{claim}; $2"\n')
        (folder / name).chmod(0o755)
    return subprocess.run([SCRIPT, "3.14"], env={"PATH": str(folder)}, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("minors", "chosen"),
    [
        ({"python3": 11, "python3.14": 14}, "python3"),
        ({"python3": 15, "python3.12": 12, "python3.14": 14}, "python3.14"),
        ({"python3": 9, "python3.11": 11}, "python3.11"),
    ],
)
def test_it_takes_the_usual_python_or_else_the_newest_that_has_wheels(tmp_path, minors, chosen):
    assert find_python(tmp_path, minors).stdout == f"{chosen}\n"


@pytest.mark.parametrize("minors", [{}, {"python3": 10}, {"python3": 15}])
def test_with_none_it_says_so_in_one_line(tmp_path, minors):
    found = find_python(tmp_path, minors)
    assert (found.returncode, found.stdout) == (1, "")
    [line] = found.stderr.splitlines()
    assert "Python 3.11 to 3.14" in line
