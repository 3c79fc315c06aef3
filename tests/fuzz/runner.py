"""Runs cases in a child process, so that one which traps or hangs is still known by its seed."""

import faulthandler
import multiprocessing
import signal
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.fuzz import cases

_PATIENCE = 120  # seconds for one case


def attempt(seed):
    """How a case ended: accepted, refused, or the fault with the place where it was raised."""
    try:
        return "accepted" if cases.run_case(seed, *cases.subject(seed)) else "refused"
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        return f"{type(error).__name__} at {place}: {str(error)[:200]!a}"


def _serve(pipe, attempt):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.enable()
    while True:
        try:
            seed = pipe.recv()
        except EOFError:
            return
        pipe.send(attempt(seed))


class Worker:
    def __init__(self, attempt=attempt, patience=_PATIENCE):
        self._attempt = attempt
        self._patience = patience
        self._process = None

    def run(self, seed):
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            self._process = context.Process(target=_serve, args=(far_end, self._attempt))
            self._process.start()
            far_end.close()
        try:
            self._pipe.send(seed)
            if self._pipe.poll(self._patience):
                return self._pipe.recv()
            ending = f"no end within {self._patience} s"
        except (EOFError, ConnectionError):
            self._process.join()
            code = self._process.exitcode
            ending = f"the process died of {signal.Signals(-code).name if code < 0 else code}"
        self.close()
        return ending

    def close(self):
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None


def fuzz(worker, seeds, seconds):
    """Counts the endings by game and kind, and prints each fault as it is found."""
    counts = Counter()
    deadline = time.monotonic() + seconds
    try:
        for seed in seeds:
            if time.monotonic() > deadline:
                break
            name, kind = cases.subject(seed)
            ending = worker.run(seed)
            if ending not in ("accepted", "refused"):
                print(f"FAULT --case {seed} ({name}, {kind}): {ending}", flush=True)
                ending = "faults"
            counts[name, kind, ending] += 1
    except KeyboardInterrupt:
        print("interrupted")
    finally:
        worker.close()
    return counts
