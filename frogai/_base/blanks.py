"""Which fields of a message were left out."""

from google.protobuf.message import Message


class Blanks:
    """Protobuf cannot tell a zero or an empty list from a field that was left out. A file can."""

    def __init__(self) -> None:
        # A message is kept, so that its id stays its own.
        self._written: dict[tuple[int, str], Message] = {}

    def note_written(self, message: Message, name: str) -> None:
        self._written[id(message), name] = message

    def is_blank(self, message: Message, name: str) -> bool:
        if (id(message), name) in self._written:
            return False
        return all(field.name != name for field, _ in message.ListFields())

    def fill(self, message: Message, **values: object) -> None:
        """Sets those of the fields that were left out. Values are as for a constructor."""
        blank = {name: value for name, value in values.items() if self.is_blank(message, name)}
        message.MergeFrom(type(message)(**blank))
