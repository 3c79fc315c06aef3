"""One call, whatever carried it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from frogai._rpc.services import Method

_LONGEST_REQUEST_ID = 64


@dataclass
class Call:
    """A transport begins it, and the rest is filled in as it goes. Its clock is the monotonic."""

    game: str
    method: Method
    transport: str
    peer: str
    headers: Mapping[str, str] = field(repr=False)
    time_left: float | None  # seconds from its arrival to its deadline
    arrival: float = field(default_factory=time.monotonic)
    bot: str | None = None
    seed: int | None = None
    queued: float | None = None  # seconds from its arrival until its search began
    simulations: int = 0
    is_abandoned: bool = False  # by its client, so that no answer is worth putting together

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.arrival

    @property
    def deadline(self) -> float | None:
        return None if self.time_left is None else self.arrival + self.time_left

    @property
    def request_id(self) -> str | None:
        return self.headers.get("x-request-id", "")[:_LONGEST_REQUEST_ID] or None
