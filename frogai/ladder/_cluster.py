"""Plays games on a Dask cluster."""

import functools
import time
from collections.abc import Generator, Iterator
from importlib import metadata
from itertools import islice
from typing import Any

from frogai._base.errors import FrogaiError, InvalidInputError, quote
from frogai.ladder._plan import Fixture, Plan
from frogai.ladder._referee import Outcome, play
from frogai.ladder._workers import check_bots

_TIME_TO_CONNECT = 10  # seconds
_GAMES_A_THREAD = 4  # submitted at once, so that no worker waits for the next
_RECOUNT = 2.0  # seconds between looks at the size of the cluster


def play_on_cluster(
    plan: Plan, fixtures: Iterator[Fixture], address: str
) -> Generator[Outcome, None, None]:
    """Yields games as they end. Dask plays again those of a worker that it loses."""
    try:
        import distributed
    except ImportError:
        raise FrogaiError("a scheduler needs Dask: pip install 'frogai[cluster]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_TIME_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InvalidInputError("scheduler", f"cannot reach {quote(address)}: {error}") from None
    version = _version()
    with client:
        try:
            client.submit(_check_worker, plan, version, pure=False).result()
            running = dask.as_completed(loop=client.loop)
            window, counted = 0, -_RECOUNT
            while True:
                if time.monotonic() - counted >= _RECOUNT:
                    window = max(sum(client.nthreads().values()), 1) * _GAMES_A_THREAD
                    counted = time.monotonic()
                for fixture in islice(fixtures, max(window - running.count(), 0)):
                    running.add(client.submit(_play, fixture, version, pure=False))
                if running.is_empty():
                    return
                yield from client.gather(running.next_batch())
        except FrogaiError:
            raise
        except Exception as error:
            raise FrogaiError(f"the cluster failed: {type(error).__name__}: {error}") from error


@functools.cache
def _version() -> str:
    try:
        return metadata.version("frogai")
    except metadata.PackageNotFoundError:
        return "from a source tree"


def _check_version(version: str) -> None:
    if _version() != version:
        raise FrogaiError(f"a worker has frogai {_version()}, but the ladder has {version}")


def _check_worker(plan: Plan, version: str) -> None:
    _check_version(version)
    check_bots(plan)


def _play(fixture: Fixture, version: str) -> Outcome:
    _check_version(version)
    return play(fixture)
