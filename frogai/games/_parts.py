"""The same few parts recur in every position of a game, so each is read only once."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from google.protobuf.message import Message

T = TypeVar("T")
MessageT = TypeVar("MessageT", bound=Message)
Terms = TypeVarTuple("Terms")

_REMEMBERED_PARTS = 4096  # of each kind
_LARGEST_PART = 256  # bytes


def remembered(
    kind: type[MessageT], read: Callable[[MessageT, *Terms], T]
) -> Callable[[MessageT, *Terms], T]:
    """The results are shared, so nothing may change them."""

    @functools.lru_cache(_REMEMBERED_PARTS)
    def recall(data: bytes, *terms: Any) -> T:
        return read(kind.FromString(data), *terms)

    def read_once(message: MessageT, *terms: *Terms) -> T:
        data = message.SerializeToString()
        return recall(data, *terms) if len(data) <= _LARGEST_PART else read(message, *terms)

    return read_once
