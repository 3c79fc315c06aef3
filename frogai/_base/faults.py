"""Gathers the faults in an input, so that one error reports them all."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, TypeVarTuple

from frogai._base.errors import Fault, InvalidInputError, range_cause

MOST_FAULTS = 20

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Faults(list[Fault]):
    """Sound input is the hot path, so nothing here formats a path until there is a fault."""

    def add(self, field: str, cause: str) -> None:
        self.append(Fault(field, cause))

    def require(self, condition: object, field: str, cause: str) -> None:
        if not condition:
            self.add(field, cause)

    def in_range(self, value: int, low: int, high: int, field: str) -> int:
        """The value, or after a fault `low`, with which reading can go on."""
        if low <= value <= high:
            return value
        self.add(field, range_cause(value, low, high))
        return low

    def attempt(self, step: Callable[[*Arguments], T], *arguments: *Arguments) -> T | None:
        """Calls a function, and keeps any faults that it raises."""
        try:
            return step(*arguments)
        except InvalidInputError as error:
            self.extend(error.faults)
            return None

    def within(self, field: str, step: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Calls a function. Faults that it adds go under `field`."""
        known = len(self)
        result = step(*arguments)
        if len(self) > known:
            self.put_under(field, known)
        return result

    def each(self, field: str, items: Sequence[T]) -> Iterator[T]:
        """The items of a list. Faults that the loop's body adds go under `field[index]`."""
        for index, item in enumerate(items[:]):  # protobuf slices far faster than it iterates
            known = len(self)
            yield item
            if len(self) > known:
                self.put_under(f"{field}[{index}]", known)
                if len(self) >= MOST_FAULTS:
                    return

    def put_under(self, field: str, first: int) -> None:
        self[first:] = [fault.under(field) for fault in self[first:]]

    def run_checks(
        self, checks: Iterable[tuple[Callable[[*Arguments], None], str]], *arguments: *Arguments
    ) -> None:
        """Runs each check, unless a field that it needs is at fault already. Then raises any.

        A check comes with the paths that it needs, without indices: "phase pads.cell".
        """
        if len(self) >= MOST_FAULTS:  # so reading may have stopped short
            self.raise_any()
        unread = {re.sub(r"\[\d+\]", "", fault.field) for fault in self}
        for check, needs in checks:
            if not unread or not any(overlap(a, b) for a in unread for b in needs.split()):
                self.attempt(check, *arguments)
        self.raise_any()

    def raise_any(self) -> None:
        if self:
            first, *others = list(dict.fromkeys(self))[:MOST_FAULTS]
            raise InvalidInputError(*first, others)


def overlap(one: str, other: str) -> bool:
    """Whether one path lies within the other. The empty path holds all."""
    outer, inner = sorted((one, other), key=len)
    return not outer or f"{inner}.".startswith((f"{outer}.", f"{outer}["))
