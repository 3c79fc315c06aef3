"""A Python process that calls functions for its parent, and can be killed at any moment.

Unlike a `multiprocessing` child it never imports the parent's main script, may be started by a
Dask worker, and does not outlive a parent that is killed. The two talk over its standard streams.

This file is also the program of the child and of its watchdog, so it imports nothing of frogai.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import IO, Any

import psutil

_STDIN, _STDOUT, _STDERR = range(3)
_TIME_TO_EXIT = 1.0  # seconds


class ChildDiedError(Exception):
    """The process ended without an answer. The message says how."""


class Child:
    def __init__(self) -> None:
        self._process = _start(subprocess.PIPE)
        self._watchdog = _start(subprocess.DEVNULL, str(self._process.pid))
        # A thread relays the answers, since not every system can wait on a process's own pipe.
        self.connection, relay = Pipe(duplex=False)
        threading.Thread(target=_relay, args=(self._process.stdout, relay), daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Starts a call. If the process is dead, `receive` says so."""
        call = pickle.dumps((function, arguments))
        with suppress(OSError):
            self._process.stdin.write(call)
            self._process.stdin.flush()

    def receive(self, timeout: float | None = None) -> Any:
        """What the call returned. Raises TimeoutError or ChildDiedError, and kills the process."""
        try:
            if self.connection.poll(timeout):
                return self.connection.recv()
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_TIME_TO_EXIT)
            self.kill()
            code = self._process.returncode
            raise ChildDiedError(f"exit code {code}" if code >= 0 else f"signal {-code}") from None
        self.kill()
        raise TimeoutError

    def kill(self) -> None:
        """Ends the process, with any that it started."""
        if self.connection.closed:
            return
        self.connection.close()
        for process in (self._watchdog, self._process):
            if process.poll() is None:
                _kill_tree(process.pid)
            process.wait()
            with suppress(OSError):
                process.stdin.close()


def _start(stdout: int, *arguments: str) -> Any:
    # The working directory comes last, so that users' modules are found but shadow nothing.
    path = os.pathsep.join([*sys.path, str(Path.cwd())])
    return subprocess.Popen(
        [sys.executable, "-P", __file__, *arguments],
        env={**os.environ, "PYTHONPATH": path, "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.PIPE,
        stdout=stdout,
        start_new_session=True,  # Ctrl-C is for the parent alone
    )


def _relay(answers: IO[bytes], relay: Any) -> None:
    with answers, relay, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            relay.send_bytes(pickle.load(answers))


def _kill_tree(pid: int) -> None:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                process.kill()


def _serve() -> None:
    calls, answers = os.fdopen(os.dup(_STDIN), "rb"), os.fdopen(os.dup(_STDOUT), "wb")
    # What a bot reads and prints must not mix with these, nor with a command's result.
    os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
    os.dup2(_STDERR, _STDOUT)
    sys.stdout = sys.stderr  # which can print any text in any encoding
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pickle.load(calls)
            pickle.dump(pickle.dumps(function(*arguments)), answers)
            answers.flush()


def _watch(pid: int) -> None:
    """Reads a pipe that only the parent holds, so it wakes when the parent ends.

    A thread in the child could not: it would wait for ever on a call that holds the GIL.
    """
    sys.stdin.read()
    _kill_tree(pid)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # where a new session does not see to that
    if sys.argv[1:]:
        _watch(int(sys.argv[1]))
    else:
        _serve()
