"""Protobuf messages to and from plain data, as people write it in JSON and TOML.

Reading forgives letter case, snake_case against camelCase, stray spaces and an enum's prefix.
Anything else is refused with its path and the nearest valid spelling.
"""

import functools
import unicodedata
from collections.abc import Callable, Collection, Mapping
from itertools import islice
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from frogai._base.blanks import Blanks
from frogai._base.errors import InvalidInputError, quote, require, unknown
from frogai._base.faults import MOST_FAULTS, Faults

MessageT = TypeVar("MessageT", bound=Message)
# How a text may stand for a value: by the name of a message, or of a field as `Message.field`, a
# function that turns the text into plain data.
Notation = Mapping[str, Callable[[str], object]]

LONGEST_LIST = 10_000  # entries
MOST_VALUES = 30_000  # in one message, at any depth
_LONGEST_NAME = 200  # characters of a key, an enum's value or a short form

_SIGNED_BITS = {FieldDescriptor.CPPTYPE_INT32: 31, FieldDescriptor.CPPTYPE_INT64: 63}
_UNSIGNED_BITS = {FieldDescriptor.CPPTYPE_UINT32: 32, FieldDescriptor.CPPTYPE_UINT64: 64}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def squash(name: object) -> str:
    """The form in which two spellings of a name are equal."""
    text = unicodedata.normalize("NFKC", str(name).strip()[:_LONGEST_NAME])
    return "".join(filter(str.isalnum, text)).lower()


def respell(data: object, names: list[str], kind: str = "field") -> dict[str, Any]:
    """A mapping's entries under the spelling that `names` gives their keys."""
    faults = Faults()
    entries = _known_entries(data, names, kind, faults)
    faults.raise_any()
    return entries


@functools.cache
def _fields_of(descriptor: Any) -> dict[str, FieldDescriptor]:
    """Protobuf's own mapping raises for a key that is not valid Unicode."""
    return dict(descriptor.fields_by_name)


def _known_entries(
    data: object, names: Collection[str], kind: str, faults: Faults
) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        faults.add("", f"expected {kind}s and their values, not {quote(data)}")
        return {}
    entries: dict[str, Any] = {}
    for key, value in islice(data.items(), len(names) + MOST_FAULTS):
        name = key if key in names else _spellings(tuple(names)).get(squash(key))
        if name is None:
            faults.add("", unknown(kind, str(key), names))
        elif name in entries:
            faults.add(name, "is given twice")
        else:
            entries[name] = value
    return entries


@functools.lru_cache(maxsize=1024)
def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    return {squash(name): name for name in names}


def to_data(message: Message) -> dict[str, Any]:
    """The protobuf JSON form, with zeros written out so that a reader sees every field."""
    return json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def from_data(
    data: object, message_type: type[MessageT], notation: Notation | None = None
) -> MessageT:
    reader = Reader(notation or {})
    message = reader.read(data, message_type)
    reader.faults.raise_any()
    return message


class Reader:
    """Reads as much of a message as it can. What it cannot is left at zero, and is in `faults`."""

    def __init__(self, notation: Notation) -> None:
        self.faults = Faults()
        self.blanks = Blanks()
        self._notation = notation
        self._values = 0

    def read(self, data: object, message_type: type[MessageT]) -> MessageT:
        message = message_type()
        self._fill(message, data)
        return message

    def _fill(self, message: Message, data: object) -> None:
        if isinstance(data, type(message)):
            message.CopyFrom(data)
            return
        message.SetInParent()
        if isinstance(message, Duration) and not isinstance(data, Mapping):
            self.faults.attempt(_read_duration, message, data)
            return
        fields = _fields_of(message.DESCRIPTOR)
        for name, value in _known_entries(data, fields, "field", self.faults).items():
            if value is not None and len(self.faults) < MOST_FAULTS:
                self.blanks.note_written(message, name)
                self._fill_field(message, fields[name], value)

    def _fill_field(self, message: Message, field: FieldDescriptor, value: object) -> None:
        name, known = field.name, len(self.faults)
        if field.containing_oneof and (rival := message.WhichOneof(field.containing_oneof.name)):
            self.faults.add(name, f"cannot be given together with {rival}")
        elif field.is_repeated:
            self._fill_list(getattr(message, name), field, value)
        else:
            plain = self._plain(field, value)
            if plain is not None and field.message_type:
                self._fill(getattr(message, name), plain)
            elif plain is not None:
                setattr(message, name, plain)
            self.faults.put_under(name, known)

    def _fill_list(self, items: Any, field: FieldDescriptor, given: Any) -> None:
        if not hasattr(given, "__iter__") or isinstance(given, str | bytes | Mapping):
            self.faults.add(field.name, f"expected a list, not {quote(given)}")
            return
        values = list(islice(given, LONGEST_LIST + 1))
        if len(values) > LONGEST_LIST:
            raise InvalidInputError(field.name, f"is over the limit of {LONGEST_LIST} entries")
        for value in self.faults.each(field.name, values):
            plain = self._plain(field, value)
            if field.message_type:
                self._fill(items.add(), {} if plain is None else plain)
            else:
                items.append(_zero(field) if plain is None else plain)

    def _plain(self, field: FieldDescriptor, value: object) -> object:
        """A scalar as protobuf takes it, or a message's data. None after a fault."""
        self._values += 1
        if self._values > MOST_VALUES:
            raise InvalidInputError("", f"is over the limit of {MOST_VALUES} values")
        return self.faults.attempt(self._convert, field, value)

    def _convert(self, field: FieldDescriptor, value: object) -> object:
        require(value is not None, "", "expected a value, not null")
        key = (field.message_type or field).full_name.removeprefix("frogai.v1.")
        if isinstance(value, list) and field.message_type and key in self._notation:
            value = ",".join(map(str, value[:_LONGEST_NAME]))  # [0, 1] for "0,1"
        if isinstance(value, str) and key in self._notation:
            require(len(value) <= _LONGEST_NAME, "", f"is over {_LONGEST_NAME} characters")
            value = self._notation[key](value)
        return value if field.message_type else _scalar(field, value)


def _zero(field: FieldDescriptor) -> object:
    """Holds the place of a list's entry that could not be read."""
    return {field.CPPTYPE_STRING: "", field.CPPTYPE_BOOL: False}.get(field.cpp_type, 0)


def _read_duration(message: Duration, data: object) -> None:
    try:
        message.FromJsonString(str(data))
    except (ValueError, OverflowError):
        raise InvalidInputError("", f"expected a time such as '0.1s', not {quote(data)}") from None


def _scalar(field: FieldDescriptor, value: object) -> object:
    if field.enum_type:
        return _enum(field.enum_type, value)
    if field.cpp_type == field.CPPTYPE_BOOL:
        truth = _TRUTHS.get(str(value).strip().lower())
        if truth is None:
            raise InvalidInputError("", f"expected true or false, not {quote(value)}")
        return truth
    if field.cpp_type == field.CPPTYPE_STRING:
        if not isinstance(value, str):
            raise InvalidInputError("", f"expected text, not {quote(value)}")
        return value.strip().encode(errors="replace").decode()
    if field.cpp_type in _SIGNED_BITS:
        limit = 2 ** _SIGNED_BITS[field.cpp_type]
        return whole_number(value, -limit, limit - 1)
    if field.cpp_type in _UNSIGNED_BITS:
        return whole_number(value, 0, 2 ** _UNSIGNED_BITS[field.cpp_type] - 1)
    return number(value)


def number(value: object) -> float:
    try:
        return float(str(value))
    except ValueError:
        raise InvalidInputError("", f"expected a number, not {quote(value)}") from None


def whole_number(value: object, low: int, high: int) -> int:
    try:
        whole = int(str(value))
    except ValueError:
        real = number(value)
        require(real.is_integer(), "", f"expected a whole number, not {quote(value)}")
        whole = int(real)
    if not low <= whole <= high:
        raise InvalidInputError("", f"must be from {low} to {high}, not {quote(whole)}")
    return whole


def short_names(enum: EnumDescriptor) -> dict[str, int]:
    """An enum's values by their lower-case names, without the prefix that they share."""
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return {value.name.removeprefix(prefix).lower(): value.number for value in enum.values}


@functools.cache
def _enum_spellings(enum: EnumDescriptor) -> dict[str, int]:
    names = {entry.name: entry.number for entry in enum.values} | short_names(enum)
    return {squash(name): code for name, code in names.items()}


def _enum(enum: EnumDescriptor, value: object) -> int:
    # An enum may well have a value named 2 or "2", which then wins over the number 2.
    code = None if isinstance(value, int) else _enum_spellings(enum).get(squash(value))
    if code is not None:
        return code
    if type(value) is int and value in enum.values_by_number:
        return value
    valid = [name for name, code in short_names(enum).items() if code]
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED").lower()
    raise InvalidInputError("", unknown("value", str(value).lower().removeprefix(prefix), valid))
