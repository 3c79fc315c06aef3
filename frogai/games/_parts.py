"""The same few parts recur in every position of a game, so each is read only once."""

import functools
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any, Generic, TypeVar

from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import Message

from frogai._base.errors import InvalidInputError
from frogai._base.faults import Faults

T = TypeVar("T")

_REMEMBERED_PARTS = 4096  # of each kind
_LARGEST_PART = 256  # bytes


def written_parts(position: Message) -> Any:
    """Its lists of messages, each as a list of bytes. Making a message for each is far slower."""
    return _with_bytes_for_parts(position.DESCRIPTOR).FromString(position.SerializeToString())


@functools.cache
def _with_bytes_for_parts(kind: Descriptor) -> type[Message]:
    file = descriptor_pb2.FileDescriptorProto(name="parts.proto")
    parts = file.message_type.add(name="Parts")
    for field in kind.fields:
        if field.message_type and field.is_repeated:
            parts.field.add(
                name=field.name, number=field.number, type="TYPE_BYTES", label="LABEL_REPEATED"
            )
    described = DescriptorPool().AddSerializedFile(file.SerializeToString())
    return message_factory.GetMessageClass(described.message_types_by_name["Parts"])


class PartReader(Generic[T]):
    """`read` takes a message, the faults to add to, and any terms. Its results are shared."""

    def __init__(self, kind: type[Message], read: Callable[..., T]) -> None:
        self._kind, self._read = kind, read
        self._recall = functools.lru_cache(_REMEMBERED_PARTS)(self._if_sound)

    def one(self, written: bytes, faults: Faults, *terms: Hashable) -> T:
        if len(written) <= _LARGEST_PART:
            with suppress(InvalidInputError):
                return self._recall(written, *terms)
        return self._read(self._kind.FromString(written), faults, *terms)

    def each(
        self, field: str, written: Sequence[bytes], faults: Faults, *terms: Hashable
    ) -> Iterator[T]:
        """As `Faults.each` gives them, so that the loop's own faults go under the right part."""
        if (parts := self._if_all_sound(written[:], terms)) is not None:
            return faults.each(field, parts)
        return (self.one(part, faults, *terms) for part in faults.each(field, written))

    def all(
        self, field: str, written: Sequence[bytes], faults: Faults, *terms: Hashable
    ) -> list[T]:
        parts = self._if_all_sound(written[:], terms)
        return list(self.each(field, written, faults, *terms)) if parts is None else parts

    def _if_all_sound(self, written: Sequence[bytes], terms: Sequence[Hashable]) -> list[T] | None:
        if max(map(len, written), default=0) > _LARGEST_PART:
            return None
        try:
            return list(map(self._recall, written, *map(repeat, terms)))
        except InvalidInputError:
            return None

    def _if_sound(self, data: bytes, *terms: Hashable) -> T:
        faults = Faults()
        part = self._read(self._kind.FromString(data), faults, *terms)
        faults.raise_any()
        return part


def or_none(read: Callable[[Any], T]) -> Callable[[Any, Faults], T | None]:
    """For a `PartReader`, from a function that raises its faults."""
    return lambda message, faults: faults.attempt(read, message)
