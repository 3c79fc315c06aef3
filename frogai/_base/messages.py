"""Protobuf messages to and from plain data, as people write it in JSON and TOML.

Reading forgives letter case, snake_case against camelCase, stray spaces and an enum's prefix.
Anything else is refused with its path and the nearest valid spelling.
"""

import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from frogai._base.errors import InvalidInputError, quote, require, unknown, within

MessageT = TypeVar("MessageT", bound=Message)

_SIGNED_BITS = {FieldDescriptor.CPPTYPE_INT32: 31, FieldDescriptor.CPPTYPE_INT64: 63}
_UNSIGNED_BITS = {FieldDescriptor.CPPTYPE_UINT32: 32, FieldDescriptor.CPPTYPE_UINT64: 64}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def squash(name: object) -> str:
    """The form in which two spellings of a name are equal."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", str(name)))).lower()


def respell(data: object, names: list[str], kind: str = "field") -> dict[str, Any]:
    """A mapping's entries under the spelling that `names` gives their keys."""
    if not isinstance(data, Mapping):
        raise InvalidInputError("", f"expected {kind}s and their values, not {quote(data)}")
    spellings = {squash(name): name for name in names}
    entries: dict[str, Any] = {}
    for key, value in data.items():
        name = spellings.get(squash(key))
        if name is None:
            raise InvalidInputError("", unknown(kind, str(key), names))
        require(name not in entries, name, "is given twice")
        entries[name] = value
    return entries


def to_data(message: Message) -> dict[str, Any]:
    """The protobuf JSON form, with zeros written out so that a reader sees every field."""
    return json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def from_data(data: object, message_type: type[MessageT]) -> MessageT:
    message = message_type()
    _fill(message, data)
    return message


def _fill(message: Message, data: object) -> None:
    if isinstance(data, type(message)):
        message.CopyFrom(data)
        return
    message.SetInParent()
    if isinstance(message, Duration) and not isinstance(data, Mapping):
        try:
            message.FromJsonString(str(data))
        except (ValueError, OverflowError):
            cause = f"expected a time such as '0.1s', not {quote(data)}"
            raise InvalidInputError("", cause) from None
        return
    fields: Any = message.DESCRIPTOR.fields_by_name
    for name, value in respell(data, list(fields)).items():
        field = fields[name]
        if value is None:
            continue
        if field.containing_oneof:
            rival = message.WhichOneof(field.containing_oneof.name)
            require(not rival, name, f"cannot be given together with {rival}")
        if field.is_repeated:
            _fill_list(getattr(message, name), field, value)
            continue
        with within(name):
            if field.message_type:
                _fill(getattr(message, name), value)
            else:
                setattr(message, name, _scalar(field, value))


def _fill_list(items: Any, field: FieldDescriptor, values: Any) -> None:
    is_list = hasattr(values, "__iter__") and not isinstance(values, str | bytes | Mapping)
    require(is_list, field.name, f"expected a list, not {quote(values)}")
    for index, value in enumerate(values):
        with within(f"{field.name}[{index}]"):
            if field.message_type:
                _fill(items.add(), value)
            else:
                items.append(_scalar(field, value))


def _scalar(field: FieldDescriptor, value: object) -> object:
    if field.enum_type:
        return _enum(field.enum_type, value)
    if field.cpp_type == field.CPPTYPE_BOOL:
        word = str(value).strip().lower()
        require(word in _TRUTHS, "", f"expected true or false, not {quote(value)}")
        return _TRUTHS[word]
    if field.cpp_type == field.CPPTYPE_STRING:
        require(isinstance(value, str), "", f"expected text, not {quote(value)}")
        return str(value).strip().encode(errors="replace").decode()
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
    require(low <= whole <= high, "", f"must be from {low} to {high}, not {quote(whole)}")
    return whole


def short_names(enum: EnumDescriptor) -> dict[str, int]:
    """An enum's values by their lower-case names, without the prefix that they share."""
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return {value.name.removeprefix(prefix).lower(): value.number for value in enum.values}


def _enum(enum: EnumDescriptor, value: object) -> int:
    names = short_names(enum)
    # An enum may well have a value named 2 or "2", which then wins over the number 2.
    for name, code in [*names.items(), *((entry.name, entry.number) for entry in enum.values)]:
        if squash(name) == squash(value) and not isinstance(value, int):
            return code
    if type(value) is int and value in enum.values_by_number:
        return value
    valid = [name for name, code in names.items() if code]
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED").lower()
    raise InvalidInputError("", unknown("value", str(value).lower().removeprefix(prefix), valid))
