"""Where games are played: in this process, in children of it, or on a Dask cluster."""

import operator
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from frogai._base.child import Child, ChildDiedError
from frogai._base.cluster import connected, failures_of
from frogai._base.errors import FrogaiError
from frogai._base.version import __version__

T = TypeVar("T")

_MOST_ATTEMPTS = 3


class Workers(Protocol):
    def __call__(self, jobs: Sequence[Callable[[], T]], /) -> Iterator[T]:
        """Starts the jobs. Their results come in order, and the caller is free until it asks."""


@contextmanager
def workers(count: int, scheduler: str | None) -> Iterator[Workers]:
    if scheduler:
        with connected(scheduler) as client:
            yield lambda jobs: _on_cluster(client, scheduler, jobs)
    elif count == 1:
        yield lambda jobs: map(operator.call, jobs)
    else:
        with _children(count) as run:
            yield run


@contextmanager
def _children(count: int) -> Iterator[Workers]:
    """Each has a thread here that waits for it."""
    children = [Child() for _ in range(count)]
    idle: SimpleQueue[Child] = SimpleQueue()
    for child in children:
        idle.put(child)

    def run(job: Callable[[], Any]) -> Any:
        child = idle.get()
        try:
            child.send(job)
            return child.receive()
        except ChildDiedError as error:
            raise FrogaiError(f"a worker ended with {error}; the same command resumes") from None
        finally:
            idle.put(child)

    pool = ThreadPoolExecutor(count, "worker")
    try:
        yield lambda jobs: pool.map(run, jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for child in children:
            child.kill()


def _on_cluster(client: Any, address: str, jobs: Sequence[Callable[[], T]]) -> Iterator[T]:
    """Dask gives the jobs of a worker that is lost to the others."""
    with failures_of(address):
        futures = [
            client.submit(_checked, job, __version__, pure=False, retries=_MOST_ATTEMPTS - 1)
            for job in jobs
        ]

    def results() -> Iterator[T]:
        with failures_of(address):
            yield from (future.result() for future in futures)

    return results()


def _checked(job: Callable[[], T], version: str) -> T:
    if __version__ != version:
        raise FrogaiError(f"a worker has frogai {__version__}, but the run has {version}")
    return job()
