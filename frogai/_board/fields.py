"""The fields of a request, each checked as it is read."""

import json
from collections.abc import Collection, Mapping
from typing import Any, Self, TypeVar

from frogai._base.errors import InvalidInputError, quote, require, require_range, unknown

T = TypeVar("T")

_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Fields:
    """A field that is null counts as absent."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = {name: value for name, value in data.items() if value is not None}

    @classmethod
    def parse(cls, body: bytes) -> Self:
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            raise InvalidInputError("", "the request is not valid JSON") from None
        require(isinstance(data, dict), "", "the request must be one JSON object")
        return cls(data)

    def __contains__(self, name: str) -> bool:
        return name in self._data

    def replace(self, **changes: object) -> Self:
        return type(self)(self._data | changes)

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        """Without a default, the field is required."""
        value = self._data.get(name, default)
        require(value is not None, name, "is required")
        return _checked(value, kind, name)

    def items(self, name: str, kind: type[T]) -> list[T]:
        return [_checked(item, kind, name) for item in self.get(name, list, [])]

    def flag(self, name: str) -> bool:
        return self.get(name, bool, False)

    def whole(self, name: str, low: int, high: int, default: int | None = None) -> int:
        value = self.get(name, int, default)
        require_range(value, low, high, name)
        return value

    def one_of(self, name: str, allowed: Collection[str], default: str | None = None) -> str:
        value = self.get(name, str, default)
        require(value in allowed, name, unknown("value", value, allowed))
        return value


def _checked(value: Any, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        raise InvalidInputError(name, f"expected {_KINDS[kind]}, not {quote(value)}")
    return value
