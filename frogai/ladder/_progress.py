"""A ladder's progress, on stderr."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import rich.progress
from rich.console import Console, RenderableType
from rich.text import Text

from frogai.ladder._plan import Fixture, Key

_LINE_EVERY = 30.0  # seconds between lines of progress, where no bar can be drawn
_SPEED_PERIOD = 600.0  # seconds over which the time left is estimated
_LONG = 10.0  # seconds that a game must have taken to be named
_LONGER = 3  # and how many times the mean


class Meter(rich.progress.Progress):
    """A `progress` callback that the run also tells when each game begins and ends.

    After `seconds` the run stops, as soon as each line-up has a whole deal.
    """

    def __init__(self, seconds: float = math.inf) -> None:
        self.deadline = time.monotonic() + seconds
        self._underway: dict[Key, tuple[float, Fixture]] = {}  # oldest first
        self._ended = 0
        self._spent = 0.0
        console = Console(stderr=True)
        super().__init__(
            rich.progress.BarColumn(),
            rich.progress.MofNCompleteColumn(),
            "games",
            rich.progress.TimeElapsedColumn(),
            "gone",
            "{task.description}",
            console=console,
            transient=True,
            refresh_per_second=2,
            speed_estimate_period=_SPEED_PERIOD,
            disable=not console.is_terminal,
        )

    def __call__(self, played: int, total: int) -> None:
        if not self.tasks:
            self.add_task("", completed=played, total=total)
        task = self.tasks[0]
        self.update(task.id, completed=played, total=total)
        left = min(task.time_remaining or math.inf, max(self.deadline - time.monotonic(), 0))
        if left < math.inf:
            self.update(task.id, description=f"about {timedelta(seconds=round(left))} left")

    def begin(self, fixture: Fixture) -> Fixture:
        self._underway[fixture.key] = time.monotonic(), fixture
        return fixture

    def end(self, key: Key) -> None:
        self._spent += time.monotonic() - self._underway.pop(key)[0]
        self._ended += 1

    def long_game(self) -> str:
        """Names the oldest game, if it has taken much longer than most."""
        for started, fixture in list(self._underway.values())[:1]:
            taken = time.monotonic() - started
            if taken >= max(_LONG, _LONGER * self._spent / max(self._ended, 1)):
                return f"{fixture} has taken {taken:.0f} s so far"
        return ""

    def line(self) -> str:
        task = self.tasks[0]
        parts = [f"{task.completed}/{task.total} games", task.description, self.long_game()]
        return ", ".join(filter(None, parts))

    def get_renderables(self) -> Iterator[RenderableType]:
        yield from super().get_renderables()
        if long_game := self.long_game():
            yield Text(long_game)


@contextmanager
def progress_bar(seconds: float = math.inf) -> Iterator[Meter]:
    """A bar in a terminal, and elsewhere a line now and then."""
    meter = Meter(seconds)
    finished = threading.Event()

    def print_lines() -> None:
        while not finished.wait(_LINE_EVERY):
            if meter.disable and meter.tasks:
                meter.console.out(meter.line(), highlight=False)

    threading.Thread(target=print_lines, daemon=True).start()
    try:
        with meter:
            yield meter
    finally:
        finished.set()
