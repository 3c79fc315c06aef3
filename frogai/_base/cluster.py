"""A connection to a Dask cluster."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from frogai._base.errors import FrogaiError, InvalidInputError, quote

_TIME_TO_CONNECT = 10  # seconds


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """Gives its client, whose calls belong under `failures_of`."""
    try:
        import distributed
    except ImportError:
        raise FrogaiError("a scheduler needs Dask: pip install 'frogai[cluster]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_TIME_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InvalidInputError("scheduler", f"cannot reach {quote(address)}: {error}") from None
    with _without_dasks_tracebacks():
        try:
            yield client
        finally:
            with failures_of(address):
                client.close()


@contextmanager
def failures_of(address: str) -> Iterator[None]:
    """Whatever goes wrong with the cluster becomes a FrogaiError of one line."""
    try:
        yield
    except FrogaiError:
        raise
    except Exception as error:
        raise FrogaiError(f"the cluster at {address} failed: {first_line(error)}") from error


@contextmanager
def _without_dasks_tracebacks() -> Iterator[None]:
    """Its client logs each attempt to reach a lost scheduler, and then raises the same error."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def first_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0]
