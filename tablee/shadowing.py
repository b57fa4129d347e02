"""Three of our packages have common names. Python takes a user's module of the same name if it is first."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path

_PACKAGES = ("domain", "services", "workers")
_ROOT = Path(__file__).parent.parent


def require_own(package: str) -> None:
    """Raises `ImportError` if importing this name would give someone else's module."""
    spec = getattr(sys.modules.get(package), "__spec__", None) or PathFinder.find_spec(package)
    if spec is None or spec.origin is None:
        return
    if Path(spec.origin).resolve() != (_ROOT / package / "__init__.py").resolve():
        raise ImportError(
            f"{spec.origin} shadows Tablée's package `{package}`. Rename it, or take it off Python's path.",
            name=package,
            path=spec.origin,
        )


def refuse_shadowing_imports() -> None:
    """Checks each package when it is first imported: a command that needs none of them still works."""
    sys.meta_path.insert(0, _Guard())


class _Guard:
    def find_spec(self, name: str, path: object, target: object = None, /) -> None:
        if name in _PACKAGES:
            require_own(name)
