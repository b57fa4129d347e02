"""A child process that is started again when it dies, and never outlives its parent."""

import ctypes
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from types import TracebackType
from typing import Self

_RESTART_SECONDS = 1
_STOP_SECONDS = 8
_PR_SET_PDEATHSIG = 1


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        env: Mapping[str, str] | None = None,
        keep_fds: Sequence[int] = (),
    ) -> None:
        self.name = name
        self._command = command
        self._env = env
        self._keep_fds = keep_fds
        self._start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def revive(self) -> bool:
        """Starts it again if it has died, and says whether it did."""
        if self.is_running or time.monotonic() < self._started + _RESTART_SECONDS:
            return False
        self._start()
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._process.terminate()
        try:
            self._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _start(self) -> None:
        self._started = time.monotonic()
        self._process = subprocess.Popen(
            self._command,
            env=self._env,
            stdin=subprocess.DEVNULL,
            pass_fds=self._keep_fds,
            # Out of the terminal's reach, so that Ctrl-C stops the parts in order, Redis last.
            start_new_session=True,
            preexec_fn=_end_with_parent if sys.platform == "linux" else None,
        )


def _end_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
