"""What each game adds in Python to its compiled rules: messages, words and a drawing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from google.protobuf.message import Message

from _frogai.encoding import Encoding
from _frogai.game import Engine
from frogai._base.blanks import Blanks
from frogai._base.faults import Faults
from frogai._base.messages import Notation, to_data

PositionT = TypeVar("PositionT", bound=Message)
MoveT = TypeVar("MoveT", bound=Message)


class Adapter(ABC, Generic[PositionT, MoveT]):
    """One game under one setup. A game's package exports its subclass as `ADAPTER`.

    A state is the engine's bytes, and a move is the engine's number for it. Errors are
    `InvalidInputError`, with the path of the field from the root of the message.

    The package also holds `components.toml` (see `frogai._model.settings`), `example.json`, a
    mid-game position file, `effects` (see `frogai._model.narrator`), `how_to_play.md` and
    `lessons.toml` (see `frogai._model.guide`), and perhaps `bots.toml` (see `frogai._bots.tuning`).
    """

    title: ClassVar[str]
    player_counts: ClassVar[tuple[int, ...]]  # the default first
    # These have the fields that all games share. A setup: `players`, `options`, `components`.
    # A position: `setup`, `to_move`. A move: `text`, `description`, `probability`.
    setup_type: ClassVar[type[Message]]
    position_type: ClassVar[type[Message]]
    move_type: ClassVar[type[Message]]
    # The short forms that files may use, and what a template says of each field of a position.
    notation: ClassVar[Notation] = {}
    field_notes: ClassVar[Mapping[str, str]] = {}

    engine: Engine
    encoding: Encoding

    @abstractmethod
    def __init__(self, setup: Any) -> None:
        """Builds `engine` and `encoding`.

        The setup is complete and within the ranges of components.toml. Raises if its values do
        not fit together.
        """

    @abstractmethod
    def encode(self, position: PositionT) -> bytes:
        """Validates all but `setup` and `to_move`. No state that it returns can harm the core."""

    @abstractmethod
    def decode(self, state: bytes) -> PositionT:
        """The inverse of `encode`. The caller fills in `setup` and `to_move`."""

    @classmethod
    def players_in(cls, position: PositionT) -> int | None:
        """The number of players that a position shows, for when its setup does not say."""
        return None

    def complete(self, position: PositionT, blanks: Blanks) -> None:
        """Fills in what was left out and follows from the rest. Any value may be unsound.

        It is called only if `encode` refuses the position, so it never changes a whole one.
        """

    def find_faults(self, position: PositionT, faults: Faults) -> None:
        """Adds to those of a file that was read only in part, and may raise them all."""

    def short_form(self, position: PositionT) -> dict[str, Any]:
        """The position at the start of a turn, as plain data for a template."""
        return to_data(position)

    def is_setting_up(self, state: bytes) -> bool:
        """Whether the players are still laying out the board."""
        return False

    def interjections(self, state: bytes) -> list[int]:
        """Moves that the rules allow here to a seat that is not asked. A table may report one."""
        return []

    def missing_secret(self, state: bytes, seat: int) -> str | None:
        """The path of a field that is unknown in `state` though `seat` would know it, if any."""
        return None

    @abstractmethod
    def move_text(self, move: int) -> str:
        """The short form of a move, outcome or mask, in lower case with single spaces."""

    @abstractmethod
    def move_fields(self, state: bytes, move: int) -> MoveT:
        """A move's typed fields. The caller fills in those that all games share.

        They are remembered, so they may depend on the state only as far as `move_english` shows.
        """

    def clear_commentary(self, move: MoveT) -> None:
        """Clears typed fields that explain a move but do not identify it, such as a route."""

    @abstractmethod
    def move_english(self, state: bytes, move: int) -> str:
        """A sentence that says what a move does in the state before it."""

    @abstractmethod
    def situation(self, state: bytes) -> str:
        """A clause that says what must happen next, or how the game ended: "red must slide"."""

    @abstractmethod
    def draw(self, state: bytes) -> str:
        """The board, at most 100 columns wide, in Rich markup that also reads without colour."""

    def seat_name(self, seat: int) -> str:
        return f"seat {seat}"
