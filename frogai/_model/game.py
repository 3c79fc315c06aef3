"""A game under one setup: where states and views come from."""

import copy
import functools
from collections.abc import Mapping
from enum import StrEnum
from os import PathLike
from typing import Any

from google.protobuf.message import Message

from frogai._base.blanks import Blanks
from frogai._base.documents import read_document
from frogai._base.errors import InvalidInputError, in_file, require, within
from frogai._base.messages import from_data, squash
from frogai._model import formats, registry
from frogai._model.narrator import narrator_of
from frogai._model.settings import settings_of
from frogai._model.state import Move, Snapshot, State, View, describe_player, to_move_message

Components = Mapping[str, Any] | Message | str | PathLike[str]

_REMEMBERED_MOVES = 8192
_REMEMBERED_MESSAGES = 2048
_REMEMBERED_GAMES = 64
_LARGEST_MESSAGE = 1 << 14  # bytes of a setup or a position, several times any real one
_TOO_LARGE = f"is over {_LARGEST_MESSAGE} bytes"


class Game:
    """The rules of one game with its players, options and components settled. Immutable."""

    def __init__(self, name: str, setup: Message) -> None:
        self._name = name
        self._setup = settings_of(name).resolve(setup)
        self._key = (name, self._setup.SerializeToString(deterministic=True))
        self._adapter = registry.adapter_type(name)(self.setup)
        self._engine = self._adapter.engine
        self._moves: dict[int, Move] = {}
        self._messages: dict[tuple[int, str], bytes] = {}
        # Rules that have since been corrected only replay records. All else is done by this game.
        self._today = self
        if editions := registry.optional_module(name, "editions"):
            editions.adopt_todays_rules(todays := self.setup)
            if todays != self._setup:
                self._today = game_for(name, todays)

    @property
    def name(self) -> str:
        return self._name

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._engine.players

    @property
    def sides(self) -> tuple[int, ...]:
        """Each seat's side, from 0. Team-mates have the same one."""
        return self._engine.sides

    @property
    def seat_names(self) -> tuple[str, ...]:
        """What the drawings and the English call each seat."""
        return tuple(self._adapter.seat_name(seat) for seat in range(self.players))

    @property
    def payoff_range(self) -> tuple[float, float]:
        return self._engine.min_payoff, self._engine.max_payoff

    @property
    def action_count(self) -> int:
        """The size of the fixed action space, which is the same under every setup of a game."""
        return self._adapter.encoding.action_count

    @property
    def tensor_shape(self) -> tuple[int, ...]:
        """The shape of `View.tensor`, which is the same under every setup of a game."""
        return (self._adapter.encoding.tensor_size,)

    @property
    def effect_kinds(self) -> type[StrEnum]:
        """The enum of all that a move can do: see `State.effects`."""
        return narrator_of(self).kinds

    @property
    def card_names(self) -> tuple[str, ...]:
        """Every card that an effect may name."""
        return narrator_of(self).card_names

    @property
    def how_to_play(self) -> str:
        """The goal, a turn and the scoring, as a page of Markdown."""
        return narrator_of(self).guide

    @property
    def setup(self) -> Any:
        """The game's `frogai.v1` setup message, with every default filled in."""
        setup = type(self._setup)()
        setup.CopyFrom(self._setup)
        return setup

    def new_state(self) -> State:
        """The state before the first chance event."""
        return State(self, self._engine.initial())

    def state_from(self, position: Message) -> State:
        """The state that a position message describes. It may hide no seat's secrets."""
        data = self._read(position)._data
        for seat in range(self.players):
            if field := self._adapter.missing_secret(data, seat):
                raise InvalidInputError(field, "is unknown, so this is a view: use view_from")
        return State(self._today, data)

    def view_from(self, position: Message, seat: int | None = None) -> View:
        """What a seat sees of a position message, which needs only that seat's secrets.

        By default the seat is the one to move, or failing that the first whose secrets are there.
        """
        snapshot = self._read(position)
        if seat is None:
            seats = [snapshot.player] * (snapshot.player >= 0) + list(range(self.players))
            known = (s for s in seats if not self._adapter.missing_secret(snapshot._data, s))
            seat = next(known, seats[0])
        return snapshot.view(seat)

    def _read(self, position: Any) -> Snapshot:
        """Validates a position. One without a setup is taken to have this game's."""
        expected = self._adapter.position_type
        if not isinstance(position, expected):
            raise TypeError(f"expected a {expected.__name__}, not {type(position).__name__}")
        given: Any = position
        if given.HasField("setup"):
            with within("setup"):
                same = game_for(self._name, given.setup) == self._today
            require(same, "setup", "differs from this game's players, options or components")
        return self._snapshot(position)

    def _snapshot(self, position: Any, blanks: Blanks | None = None) -> Snapshot:
        """With `blanks` it completes the position in place, and without them a copy."""
        require(position.ByteSize() <= _LARGEST_MESSAGE, "", _TOO_LARGE)
        try:
            data = self._adapter.encode(position)
        except InvalidInputError:
            data = None
        if data is None:
            whole = position if blanks else copy.deepcopy(position)
            self._adapter.complete(whole, blanks or Blanks())
            data = self._adapter.encode(whole)
        snapshot = Snapshot(self, data)
        claimed = position.to_move
        if claimed.WhichOneof("who") and claimed != to_move_message(snapshot.player):
            who = describe_player(snapshot.player)
            cause = f"by the rest of the position it is {who}: {snapshot.situation}"
            raise InvalidInputError("to_move", cause)
        return snapshot

    def _move(self, code: int) -> Move:
        try:
            return self._moves[code]
        except KeyError:
            if len(self._moves) >= _REMEMBERED_MOVES:
                self._moves.clear()
            move = self._moves[code] = Move(self._adapter.move_text(code), code)
            return move

    def _message(self, data: bytes, code: int) -> Any:
        """A move's whole message. Parsing one that was made before is quicker than making it."""
        key = code, self._adapter.move_english(data, code)
        if known := self._messages.get(key):
            return self._adapter.move_type.FromString(known)
        message = self._adapter.move_fields(data, code)
        message.text, message.description = self._move(code).text, key[1]
        if len(self._messages) >= _REMEMBERED_MESSAGES:
            self._messages.clear()
        self._messages[key] = message.SerializeToString()
        return message

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _game_from_bytes, self._key

    def __repr__(self) -> str:
        return f"<Game {self._name} players={self.players}>"


@functools.lru_cache(maxsize=_REMEMBERED_GAMES)
def _game_from_bytes(name: str, setup: bytes) -> Game:
    return Game(name, registry.adapter_type(name).setup_type.FromString(setup))


def _game_as_written(name: str, setup: Message) -> Game:
    key = setup.SerializeToString(deterministic=True)
    require(len(key) <= _LARGEST_MESSAGE, "", _TOO_LARGE)
    return _game_from_bytes(name, key)


def game_for(name: str, setup: Message, *, played: bool = False) -> Game:
    """The game for a setup message, whole or partial. `name` is canonical.

    It has today's rules, unless `played` says that moves were stored with the setup.
    """
    if played and (editions := registry.optional_module(name, "editions")):
        editions.mark_old_rules(setup := copy.deepcopy(setup))
    game = _game_as_written(name, setup)
    return game if played else game._today


def game_of(name: str, position: Any, *, played: bool = False) -> Game:
    """The game that a position's own setup describes."""
    setup = position.setup
    if not setup.HasField("players"):
        adapter_type = registry.adapter_type(name)
        if (players := adapter_type.players_in(position)) in adapter_type.player_counts:
            setup = copy.deepcopy(setup)
            setup.players = players
    with within("setup"):
        return game_for(name, setup, played=played)


def read_position(
    name: str, position: Any, blanks: Blanks | None = None, *, played: bool = False
) -> Snapshot:
    """Validates a position under its own setup. It may hide any secrets, or none.

    `blanks` come from reading it from a file, and allow it to be completed in place.
    """
    return game_of(name, position, played=played)._snapshot(position, blanks)


def load_game(
    name: str, players: int | None = None, *, components: Components | None = None, **options: Any
) -> Game:
    """A game by name. Rules options are keywords.

    `components` overrides what is printed on the cards and boards: it is a mapping, the game's
    components message, or the path of a TOML or JSON file.
    """
    return game_with(name, players, options, components)


def game_with(
    name: str, players: int | None, options: Mapping[str, Any], components: Components | None
) -> Game:
    name = registry.canonical_name(name)
    if isinstance(components, str | PathLike):
        components = components_message(name, components)
    given = {"players": players, "options": options or None, "components": components}
    adapter_type = registry.adapter_type(name)
    setup = from_data(given, adapter_type.setup_type, adapter_type.notation)
    game = _game_as_written(name, setup)
    cause = "names rules that have since been corrected, and only replay their own records"
    require(game._today is game, "options.edition", cause)
    return game


def components_message(name: str, components: Components) -> Message:
    """Only the values that are given. `name` is canonical."""
    if isinstance(components, str | PathLike):
        values = _read_components(name, components)
        with in_file(components):
            return components_message(name, values)
    adapter_type = registry.adapter_type(name)
    setup: Any = from_data(
        {"components": components}, adapter_type.setup_type, adapter_type.notation
    )
    message: Message = setup.components
    return message


def _read_components(name: str, path: str | PathLike[str]) -> Mapping[str, Any]:
    """The components in a file, which may stand alone or beside `version` and `game`."""
    document = read_document(path)
    if "components" not in map(squash, document):
        return document
    with in_file(path):
        fields = formats.COMPONENTS.open(document, ["components"], game=name)
    found: Mapping[str, Any] = fields.get("components", {})
    return found
