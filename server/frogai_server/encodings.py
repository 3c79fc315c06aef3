"""Messages as bytes: protobuf's binary form, and its JSON form."""

import json
from typing import Any, Protocol

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from frogai._base.documents import parse_document
from frogai._base.errors import InvalidInputError
from frogai._base.messages import from_data


class Encoding(Protocol):
    name: str  # as it stands in a content type
    ordinary_size: int  # bytes that hold any real position, with a turn of moves
    is_quick: bool  # whether so many are read sooner than a thread is woken

    def decode(self, data: bytes, message_type: Any) -> Any: ...

    def encode(self, message: Message) -> bytes: ...


class Binary:
    name = "proto"
    ordinary_size = 8192
    is_quick = True

    def decode(self, data: bytes, message_type: Any) -> Any:
        try:
            return message_type.FromString(data)
        except DecodeError:
            raise InvalidInputError("", f"the request is not a {message_type.__name__}") from None

    def encode(self, message: Message) -> bytes:
        return message.SerializeToString()


class Json:
    """Read as a file is, with the same forgiveness, limits and errors."""

    name = "json"
    ordinary_size = 32_768
    is_quick = False

    def decode(self, data: bytes, message_type: Any) -> Any:
        try:
            document = parse_document(data or b"{}", is_json=True)
        except InvalidInputError as error:
            raise InvalidInputError("", f"the request: {error}") from None
        return from_data(document, message_type)

    def encode(self, message: Message) -> bytes:
        data = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
        return json.dumps(data, separators=(",", ":")).encode()
