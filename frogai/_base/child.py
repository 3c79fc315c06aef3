"""A Python process that calls functions for its parent, and can be killed at any moment.

Unlike a `multiprocessing` child it never imports the parent's main script, may be started by a
Dask worker, and does not outlive a parent that is killed.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any

_STDERR = 2
_TIME_TO_EXIT = 1.0  # seconds
# Reads a pipe that only the parent holds, so it wakes when the parent ends. A thread in the child
# could not: it would wait for ever on a call that holds the GIL.
_WATCHDOG = 'read -r line; kill -s KILL -- "-$0" 2>/dev/null'


class ChildDiedError(Exception):
    """The process ended without an answer. The message says how."""


class Child:
    def __init__(self) -> None:
        self.connection, theirs = Pipe()
        # The working directory comes last, so that users' modules are found but shadow nothing.
        path = os.pathsep.join([*sys.path, str(Path.cwd())])
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                env={**os.environ, "PYTHONPATH": path, "PYTHONUNBUFFERED": "1"},
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=_STDERR,  # what a bot prints must not mix with a command's result
                start_new_session=True,  # Ctrl-C is for the parent alone
            )
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self._process.pid)],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Starts a call. If the process is dead, `receive` says so."""
        with suppress(ConnectionError):
            self.connection.send((function, arguments))

    def receive(self, timeout: float | None = None) -> Any:
        """What the call returned. Raises TimeoutError or ChildDiedError, and kills the process."""
        if not self.connection.poll(timeout):
            self.kill()
            raise TimeoutError
        try:
            return self.connection.recv()
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_TIME_TO_EXIT)
            self.kill()
        code = self._process.returncode
        raise ChildDiedError(f"exit code {code}" if code >= 0 else f"signal {-code}")

    def kill(self) -> None:
        """Ends the process, with any that it started in its group."""
        if not self.connection.closed:
            self.connection.close()
            with self._watchdog:
                self._watchdog.kill()
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()


def _serve(descriptor: int) -> None:
    os.set_inheritable(descriptor, False)
    connection = Connection(descriptor)
    sys.stdout = sys.stderr  # which can print any text in any encoding
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = connection.recv()
            connection.send(function(*arguments))


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
