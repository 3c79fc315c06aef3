"""A position as a file gives it."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from frogai._base.errors import require, within
from frogai._base.faults import Faults, overlap
from frogai._base.messages import Reader
from frogai._model import registry
from frogai._model.game import Components, components_message, game_of, read_position
from frogai._model.internals import adapter_of
from frogai._model.state import Snapshot

# Given a game's name and a position's setup, it may add to the setup before that is checked.
Amendment = Callable[[str, Any], None]


def parse_position(name: str, data: object, amend: Amendment | None, *, played: bool) -> Snapshot:
    """`played` says that moves were stored with it."""
    adapter_type = registry.adapter_type(name)
    reader = Reader(adapter_type.notation)
    with within("position"):
        position: Any = reader.read(data, adapter_type.position_type)
    if amend:
        amend(name, position.setup)
    with within("position"):
        if reader.faults:
            Faults([*reader.faults, *_further_faults(name, position, reader)]).raise_any()
        return read_position(name, position, reader.blanks, played=played)


def adding(components: Components | None) -> Amendment | None:
    def amend(name: str, setup: Any) -> None:
        given = components_message(name, components or {})
        with within("position"):
            _add_components(setup.components, given, "setup.components")

    return None if components is None else amend


def _further_faults(name: str, position: Any, reader: Reader) -> Faults:
    """Those that can be found in a position that was read only in part."""
    unread = [fault.field for fault in reader.faults if fault.field]
    faults = Faults(reader.faults)
    game = faults.attempt(game_of, name, position)
    if game and not any(overlap(field, "setup") for field in unread):
        adapter_of(game).complete(position, reader.blanks)
        faults.attempt(adapter_of(game).find_faults, position, faults)
    return Faults(fault for fault in faults if not any(overlap(fault.field, at) for at in unread))


def _add_components(own: Message, given: Message, path: str) -> None:
    """A value that both give must be the same, or one of the two would be ignored in silence."""
    stated = {field.name for field, _ in own.ListFields()}
    for field, value in given.ListFields():
        name, key = field.name, f"{path}.{field.name}"
        if field.message_type and not field.is_repeated:
            _add_components(getattr(own, name), value, key)
        elif name in stated:
            cause = "differs from the components file: leave it out of one of the two"
            require(getattr(own, name) == value, key, cause)
        elif field.is_repeated:
            getattr(own, name).extend(value)
        else:
            setattr(own, name, value)
