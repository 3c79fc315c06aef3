"""Seats, payoffs and moves in words."""

from collections.abc import Iterable
from typing import NamedTuple

from frogai._base.errors import require, unknown
from frogai._model.game import Game
from frogai._model.state import CHANCE, Move, Snapshot


def seat_name(game: Game, seat: int) -> str:
    return "chance" if seat == CHANCE else game.seat_names[seat]


def find_seats(game: Game, given: list[str] | None, field: str = "--seat") -> list[int]:
    """The seats that `--seat` names, by number or by name."""
    spellings = {}
    for seat, name in enumerate(game.seat_names):
        spellings[str(seat)] = spellings[name.lower()] = seat
    words = [text.strip().lower() for text in given or []]
    for word in words:
        require(word in spellings, field, unknown("seat", word, spellings))
    return list(dict.fromkeys(spellings[word] for word in words))


def pays_by_winning(game: Game) -> bool:
    """Whether an expected payoff is a chance of winning."""
    return game.payoff_range == (0, 1)


def payoff_text(game: Game, payoff: float) -> str:
    return f"{payoff:.0%}" if pays_by_winning(game) else f"{payoff:.1f}"


def payoff_name(game: Game) -> str:
    return "win chance" if pays_by_winning(game) else "expected payoff"


def printable(text: str) -> str:
    """Text from a file or a user, with nothing left in it that a terminal would obey."""
    return "".join(char if char.isprintable() else " " for char in text)


class Line(NamedTuple):
    """A move as it is told."""

    label: str
    text: str
    english: str


def narrate(moment: Snapshot, moves: Iterable[Move]) -> list[Line]:
    moment = moment.copy()
    lines = []
    for move in moves:
        lines.append(Line("", move.text, moment.describe(move)))
        moment.apply(move)
    return lines
