"""A game's options and components: their defaults, ranges and provenance.

Each game's components.toml has the tables `options` and `components`, which mirror the messages of
those names in its setup. A table with a `value` is one setting, and any other is a group of them.

    value        the default
    provenance   stated, deduced or assumed
    description  a sentence for `frogai rules`
    range        [low, high] for every integer in the value, or a table of those by field name
    length       [low, high] for a list

A list is overridden whole, and an empty one means the default.
"""

import functools
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

from frogai._base.errors import InvalidInputError, require, require_range
from frogai._base.faults import Faults
from frogai._base.messages import from_data, short_names
from frogai._model import registry
from frogai.v1.search_pb2 import Setting

GROUPS = ("options", "components")


@dataclass(frozen=True)
class _Entry:
    path: tuple[str, ...]
    table: dict[str, Any]

    def locate(self, setup: Message) -> tuple[Any, Any]:
        """The value in a setup, and its field's descriptor."""
        parent = functools.reduce(getattr, self.path[:-1], setup)
        return getattr(parent, self.path[-1]), parent.DESCRIPTOR.fields_by_name[self.path[-1]]

    def check(self, setup: Message) -> None:
        value, field = self.locate(setup)
        key = ".".join(self.path)
        if "length" in self.table:
            low, high = self.table["length"]
            cause = f"must have {low} to {high} entries, not {len(value)}"
            require(low <= len(value) <= high, key, cause)
        _check(value, field, self.table.get("range"), key)


class Settings:
    def __init__(self, game: str) -> None:
        self._adapter_type = registry.adapter_type(game)
        text = (
            resources.files(registry.package_of(game))
            .joinpath("components.toml")
            .read_text("utf-8")
        )
        tables = tomllib.loads(text)
        self._entries = list(_entries(tables, ()))
        self._defaults = from_data(_values(tables), self._adapter_type.setup_type)

    def resolve(self, given: Any) -> Any:
        """A complete setup, within its ranges, from a partial one."""
        setup: Any = self._adapter_type.setup_type()
        setup.CopyFrom(self._defaults)
        counts = self._adapter_type.player_counts
        setup.players = counts[0]
        override(setup, given)
        setup.DiscardUnknownFields()
        allowed = ", ".join(map(str, sorted(counts)))
        require(
            setup.players in counts, "players", f"must be one of {allowed}, not {setup.players}"
        )
        faults = Faults()
        for entry in self._entries:
            faults.attempt(entry.check, setup)
        faults.raise_any()
        return setup

    def describe(self, setup: Message, group: str) -> list[Setting]:
        return [self._describe(setup, entry) for entry in self._entries if entry.path[0] == group]

    def _describe(self, setup: Message, entry: _Entry) -> Setting:
        value, field = entry.locate(setup)
        overridden = value != entry.locate(self._defaults)[0]
        provenance = "overridden" if overridden else entry.table.get("provenance", "unspecified")
        setting = Setting(
            key=".".join(entry.path[1:]),
            provenance=Setting.Provenance.Value(f"PROVENANCE_{provenance.upper()}"),
            allowed=_allowed(entry.table, field),
            description=entry.table["description"],
        )
        json_format.ParseDict(_plain(value, field), setting.value)
        return setting


@functools.cache
def settings_of(game: str) -> Settings:
    return Settings(game)


def _entries(table: dict[str, Any], path: tuple[str, ...]) -> Iterator[_Entry]:
    if "value" in table:
        yield _Entry(path, table)
        return
    for name, inner in table.items():
        yield from _entries(inner, (*path, name))


def _values(table: dict[str, Any]) -> Any:
    if "value" in table:
        return table["value"]
    return {name: _values(inner) for name, inner in table.items()}


def override(message: Message, given: Message) -> None:
    """Lays the given values over a message. A list is replaced whole."""
    for field, value in given.ListFields():
        if field.is_repeated:
            message.ClearField(field.name)
            getattr(message, field.name).extend(value)
        elif field.message_type:
            override(getattr(message, field.name), value)
        else:
            setattr(message, field.name, value)


def _check(value: Any, field: Any, bounds: Any, key: str, *, whole: bool = True) -> None:
    if whole and field.is_repeated:
        for index, item in enumerate(value):
            _check(item, field, bounds, f"{key}[{index}]", whole=False)
    elif field.message_type:
        for inner in field.message_type.fields:
            inner_bounds = bounds.get(inner.name) if isinstance(bounds, dict) else bounds
            if not inner.has_presence or value.HasField(inner.name):
                _check(getattr(value, inner.name), inner, inner_bounds, f"{key}.{inner.name}")
    elif field.enum_type:
        if not value or value not in field.enum_type.values_by_number:
            raise InvalidInputError(key, f"must be {_allowed({}, field)}")
    elif bounds and type(value) is int:
        require_range(value, bounds[0], bounds[1], key)


def _plain(value: Any, field: Any, *, whole: bool = True) -> Any:
    """A value as components.toml would write it."""
    if whole and field.is_repeated:
        return [_plain(item, field, whole=False) for item in value]
    if field.message_type:
        return {
            inner.name: _plain(getattr(value, inner.name), inner)
            for inner in field.message_type.fields
            if not inner.has_presence or value.HasField(inner.name)
        }
    if field.enum_type:
        return next(name for name, code in short_names(field.enum_type).items() if code == value)
    return value


def _allowed(table: dict[str, Any], field: Any) -> str:
    parts = []
    if "length" in table:
        parts.append("{} to {} entries".format(*table["length"]))
    bounds = table.get("range")
    if isinstance(bounds, dict):
        parts += [f"{name} {low} to {high}" for name, (low, high) in bounds.items()]
    elif bounds:
        each = "each " if field.is_repeated or field.message_type else ""
        parts.append(f"{each}{bounds[0]} to {bounds[1]}")
    if field.enum_type:
        parts.append(" or ".join(list(short_names(field.enum_type))[1:]))
    elif field.type == field.TYPE_BOOL:
        parts.append("true or false")
    return ", ".join(parts)
