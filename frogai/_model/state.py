"""Moves, and the states and views that they change."""

import difflib
import operator
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Final, Self, SupportsIndex

import numpy as np
from google.protobuf.message import Message
from numpy.typing import NDArray
from rich.text import Text

from frogai._base.errors import (
    IllegalMoveError,
    InvalidInputError,
    WrongMomentError,
    quote,
    require_range,
)
from frogai._model.effects import Effect, ScoreLine
from frogai._model.narrator import narrator_of
from frogai.v1.search_pb2 import ToMove

if TYPE_CHECKING:
    from frogai._model.game import Game

CHANCE: Final = -1
NOBODY: Final = -2

_LONGEST_MOVE = 200  # characters
_SEED_MASK = 2**64 - 1


@dataclass(frozen=True, slots=True)
class Move:
    """A decision or a chance outcome. Moves come from a state, and are equal if their text is."""

    text: str
    _code: int = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.text


def to_move_message(player: int) -> ToMove:
    if player >= 0:
        return ToMove(seat=player)
    return ToMove(chance=True) if player == CHANCE else ToMove(nobody=True)


def describe_player(player: int) -> str:
    return {CHANCE: "chance", NOBODY: "nobody"}.get(player, f"seat {player}")


def _tidy(text: str) -> str:
    """The form in which two spellings of a move's text are equal."""
    text = " ".join(text.lower().replace("\N{MINUS SIGN}", "-").split())
    return re.sub(r" ?([,/]) ?", r"\1", text)


class Snapshot:
    """A moment in a game, with any secrets hidden or none: all that a state and a view share."""

    __slots__ = ("_data", "_game")

    def __init__(self, game: "Game", data: bytes) -> None:
        self._game = game
        self._data = data

    @property
    def game(self) -> "Game":
        return self._game

    @property
    def player(self) -> int:
        """The seat that decides, `CHANCE`, or `NOBODY` once the game is over."""
        return self._game._engine.player_of(self._data)

    @property
    def is_over(self) -> bool:
        return self.player == NOBODY

    @property
    def is_capped(self) -> bool:
        """Whether the game is over and a turn cap cut it short."""
        return self._game._engine.is_capped(self._data)

    @property
    def situation(self) -> str:
        """What must happen next, or how the game ended, in plain English."""
        return self._game._adapter.situation(self._data)

    def legal_moves(self) -> list[Move]:
        """The decider's moves, or the outcomes of chance. In a view, all that fit what is known."""
        return [self._game._move(code) for code in self._listed()]

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        """Each outcome with its probability. Empty unless chance decides."""
        outcomes = self._game._engine.outcomes_of(self._data)
        total = sum(weight for _, weight in outcomes)
        return [(self._game._move(code), weight / total) for code, weight in outcomes]

    def apply(self, move: Move | str | Message) -> None:
        """Plays a move, given as itself, its text or its message.

        Raises IllegalMoveError, and changes nothing, if it is not legal.
        """
        self._advance(self._find(move)._code)

    def observe(self, move: Move | str | Message, seat: int) -> Move:
        """A move that is about to be played, as a seat sees it: whole, or masked."""
        self._check_seat(seat)
        found = self._find(move)
        witnesses, mask = self._game._engine.sight(self._data, found._code)
        return found if witnesses >> seat & 1 else self._game._move(mask)

    def describe(self, move: Move | str | Message) -> str:
        """A sentence that says what a legal move does."""
        return self._game._adapter.move_english(self._data, self._find(move)._code)

    def effects(self, move: Move | str | Message) -> list[Effect]:
        """What a legal move would do: the move itself, then all that it sets off, in order.

        A view's effects hold only what its seat would see.
        """
        return self._effects(self._find(move)._code)

    def score_sheet(self) -> list[list[ScoreLine]]:
        """For each seat, the lines that add up to its entry in `scores`."""
        return narrator_of(self._game).score_sheet(self._data)

    def scores(self) -> list[int]:
        """Each seat's points, as they would stand if the game ended here."""
        return self._game._engine.scores_of(self._data)

    def payoffs(self) -> list[float]:
        """Each seat's payoff, once the game is over."""
        if not self.is_over:
            raise WrongMomentError(f"the game is not over: {self.situation}")
        # The core keeps single precision, in which tied sides' shares would not add up to 1.
        payoffs = self._game._engine.payoffs_of(self._data)
        return [1 / round(1 / payoff) if 0 < payoff < 1 else payoff for payoff in payoffs]

    def view(self, seat: int) -> "View":
        """All that a seat knows, and nothing else."""
        self._check_seat(seat)
        if path := self._game._adapter.missing_secret(self._data, seat):
            raise InvalidInputError(path, f"is unknown, but seat {seat} would know it")
        return View(self._game._today, self._game._engine.view_of(self._data, seat), seat)

    def to_position(self) -> Any:
        """The game's `frogai.v1` position message, with the complete setup."""
        position = self._game._adapter.decode(self._data)
        position.setup.CopyFrom(self._game._setup)
        position.to_move.CopyFrom(to_move_message(self.player))
        return position

    def copy(self) -> Self:
        return type(self)(*self._identity())

    def _identity(self) -> tuple[Any, ...]:
        return self._game, self._data

    def _check_seat(self, seat: int) -> None:
        require_range(seat, 0, self._game.players - 1, "seat")

    def _advance(self, code: int) -> None:
        self._data = self._game._engine.after(self._data, code)

    def _effects(self, code: int) -> list[Effect]:
        after = self.copy()
        after._advance(code)
        return narrator_of(self._game).effects(self._data, self._as_seen(code), after._data)

    def _as_seen(self, code: int) -> int:
        return code

    def _listed(self) -> list[int]:
        engine = self._game._engine
        return engine.moves_of(self._data) or [code for code, _ in engine.outcomes_of(self._data)]

    def _masks(self, listed: list[int]) -> list[int]:
        """The masked moves that may be played here."""
        masks = {self._game._engine.sight(self._data, code)[1] for code in listed}
        return sorted(masks.difference(listed))

    def _interjections(self) -> list[int]:
        """What a real table may report of a seat that is not being asked."""
        return self._game._adapter.interjections(self._data)

    def _message(self, code: int) -> Any:
        """The whole `frogai.v1` message of a move that is legal here."""
        return self._game._message(self._data, code)

    def _find(self, move: Move | str | Message) -> Move:
        codes = self._listed()
        if isinstance(move, Move) and move._code in codes and self._game._move(move._code) == move:
            return move
        if isinstance(move, Message):
            return self._find_typed(move, codes + self._masks(codes) + self._interjections())
        if not isinstance(move, Move | str):
            raise TypeError(f"expected a move or its text, not {type(move).__name__}")
        text = str(move)[:_LONGEST_MOVE]
        moves = [self._game._move(code) for code in codes]
        for candidate in moves:
            if candidate.text == text:
                return candidate
        moves += [self._game._move(code) for code in self._masks(codes)]
        by_text = {_tidy(candidate.text): candidate for candidate in moves}
        if found := by_text.get(_tidy(text)):
            return found
        for candidate in map(self._game._move, self._interjections()):
            if _tidy(candidate.text) == _tidy(text):
                return candidate
        nearest = difflib.get_close_matches(_tidy(text), by_text, n=1, cutoff=0)
        advice = f"; the nearest legal move is {nearest[0]!r}" if nearest else ""
        raise self._illegal(quote(text), advice)

    def _find_typed(self, given: Any, codes: list[int]) -> Move:
        adapter = self._game._adapter
        if not isinstance(given, adapter.move_type):
            raise TypeError(f"expected a {adapter.move_type.__name__}, not {type(given).__name__}")
        move: Any = given
        wanted: Any = adapter.move_type()
        wanted.CopyFrom(move)
        for shared in ("text", "description", "probability"):
            wanted.ClearField(shared)
        wanted.DiscardUnknownFields()
        adapter.clear_commentary(wanted)
        if not wanted.ListFields():
            if not move.text:
                raise IllegalMoveError("", "a move needs its text or its typed fields")
            return self._find(move.text)
        for code in codes:
            fields = adapter.move_fields(self._data, code)
            adapter.clear_commentary(fields)
            if fields != wanted:
                continue
            found = self._game._move(code)
            if move.text and _tidy(move.text[:_LONGEST_MOVE]) != _tidy(found.text):
                cause = f"{quote(move.text)} disagrees with the typed fields, {found.text!r}"
                raise IllegalMoveError("text", cause)
            return found
        raise self._illegal(quote(" ".join(str(wanted).split())), "")

    def _illegal(self, move: str, advice: str) -> IllegalMoveError:
        moment = "after the end of the game" if self.is_over else "here"
        return IllegalMoveError("", f"{move} is not legal {moment}: {self.situation}{advice}")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity() == other._identity()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._identity()

    def __rich__(self) -> Text:
        board = Text.from_markup(self._game._adapter.draw(self._data), emoji=False)
        situation = self.situation
        board.append(f"\n{situation[0].upper()}{situation[1:]}.")
        return board

    def _repr_svg_(self) -> str:
        from frogai._model.pictures import picture  # which imports this module

        return picture(self)

    def __str__(self) -> str:
        return self.__rich__().plain

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._game.name}: {self.situation}>"


class State(Snapshot):
    """The whole truth about a game in progress. `str(state)` draws the board."""

    __slots__ = ()

    def view(self, seat: int) -> "View":
        self._check_seat(seat)
        return View(self._game._today, self._game._engine.view_of(self._data, seat), seat)

    def _masks(self, listed: list[int]) -> list[int]:
        return []

    def _interjections(self) -> list[int]:
        return []


class View(Snapshot):
    """A state with all that one seat cannot know erased.

    `apply` also takes a masked move, or any move that fits what the seat knows.
    """

    __slots__ = ("_seat",)

    def __init__(self, game: "Game", data: bytes, seat: int) -> None:
        super().__init__(game, data)
        self._seat = seat

    @property
    def seat(self) -> int:
        return self._seat

    def sample(self, seed: int) -> State:
        """A state that the seat cannot tell from the true one."""
        world = self._game._engine.world_of(self._data, seed & _SEED_MASK)
        return State(self._game, world)

    def tensor(self) -> NDArray[np.float32]:
        """The view as numbers for a learner, in an array of `game.tensor_shape`."""
        tensor = self._game._adapter.encoding.tensor_of(self._data, self._seat)
        return np.frombuffer(tensor, np.float32)

    def action_mask(self) -> NDArray[np.int8]:
        """1 for each of the game's fixed actions that is legal. All 0 unless this seat decides."""
        return np.frombuffer(self._game._adapter.encoding.mask_of(self._data, self._seat), np.int8)

    def action_of(self, move: Move | str | Message) -> int:
        """The fixed action that stands for one of this seat's legal moves."""
        actions = {code: action for action, code in self._moves_by_action().items()}
        found = self._find(move)
        if found._code not in actions:
            raise IllegalMoveError("", f"{found.text!r} is out of turn, so it has no action")
        return actions[found._code]

    def move_of(self, action: SupportsIndex) -> Move:
        """The legal move that a fixed action stands for."""
        number = operator.index(action)
        code = self._moves_by_action().get(number)
        if code is None:
            raise self._illegal(f"action {number}", "")
        return self._game._move(code)

    def _moves_by_action(self) -> dict[int, int]:
        if self.player != self._seat:
            raise WrongMomentError(f"seat {self._seat} does not decide: {self.situation}")
        return self._game._adapter.encoding.moves_by_action(self._data)

    def _identity(self) -> tuple[Any, ...]:
        return self._game, self._data, self._seat

    def _masks(self, listed: list[int]) -> list[int]:
        sight = self._game._engine.sight
        unseen = [code for code in listed if not sight(self._data, code)[0] >> self._seat & 1]
        return super()._masks(unseen)

    def _as_seen(self, code: int) -> int:
        witnesses, mask = self._game._engine.sight(self._data, code)
        return code if witnesses >> self._seat & 1 else mask

    def _advance(self, code: int) -> None:
        super()._advance(self._as_seen(code))
        self._data = self._game._engine.view_of(self._data, self._seat)
