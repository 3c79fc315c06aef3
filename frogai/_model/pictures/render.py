"""Pictures of states and views."""

from collections.abc import Iterable, Sequence
from typing import Any

from google.protobuf.message import Message

from frogai._base.errors import InvalidInputError, require, unknown
from frogai._base.messages import squash
from frogai._model.game import Game
from frogai._model.internals import adapter_of, find_move
from frogai._model.pictures.marks import Marks, Route
from frogai._model.pictures.painter import Painter, painter_type
from frogai._model.pictures.sheet import Choice, Drawing, Sheet
from frogai._model.state import Move, Snapshot, View

Moves = Iterable[Move | str | Message]


def picture(view_or_state: Snapshot, turn: Moves = ()) -> str:
    """The board as SVG text, with the moves of `turn` as numbered marks and arrows.

    A view shows only what its seat knows. Raises IllegalMoveError if the turn cannot be played.
    """
    moment = view_or_state
    if not isinstance(moment, Snapshot):
        raise TypeError(f"expected a state or a view, not {type(moment).__name__}")
    steps = _walk(moment, [turn] if isinstance(turn, Move | str | Message) else turn)
    routes = [_route(*step) for step in steps]
    sheet = Sheet(wanted={target for route in routes for target in route})
    _painter(moment).paint(sheet)
    Marks(sheet).line(routes)
    situation = moment.situation
    told = [f"{number}. {before.describe(move)}" for number, (before, move) in enumerate(steps, 1)]
    sheet.caption(f"{situation[0].upper()}{situation[1:]}.", told)
    return sheet.svg("img", _title(moment))


def draw(
    moment: Snapshot,
    *,
    narrow: bool = False,
    apart: bool = False,
    moves: Iterable[Move] | None = None,
    line: Moves = (),
    trail: Sequence[Route] = (),
) -> Drawing:
    """The board with the clicks that make each of `moves`, by default all that are legal.

    `line` is drawn as numbered marks, and `trail` as the ways that pieces have just gone. With
    `apart` the board and the panels are two pictures.
    """
    painter = _painter(moment)
    choices = [
        _choice(painter, move) for move in (moment.legal_moves() if moves is None else moves)
    ]
    numbered = _routes(moment, line)
    paths = [*numbered, *(choice.path for choice in choices)]
    sheet = Sheet(narrow=narrow, apart=apart, wanted={target for path in paths for target in path})
    painter.paint(sheet)
    marks = Marks(sheet)
    marks.trail(trail)
    marks.line(numbered)
    return sheet.drawing(_title(moment), choices, painter.cards(moment.game))


def card_text(game: Game, name: str) -> str:
    """What is printed on a card, under the game's components."""
    cards = painter_type(game).cards(game)
    require(cards, "", f"{adapter_of(game).title} has no cards with text to look up")
    for known, text in cards.items():
        if squash(known) == squash(name):
            return text
    raise InvalidInputError("", unknown("card", name, map(str.lower, cards)))


def _title(moment: Snapshot) -> str:
    return f"{adapter_of(moment.game).title}: {moment.situation}"


def _painter(moment: Snapshot) -> Painter[Any, Any]:
    return painter_type(moment.game)(moment.game, moment.to_position(), moment)


def _choice(painter: Painter[Any, Any], move: Move) -> Choice:
    typed = painter.typed(move)
    gesture = painter.gesture(typed)
    cost, route = painter.cost(typed), gesture.route or gesture.path
    return Choice(move.text, gesture.label, gesture.path, cost, card=gesture.card, route=route)


def _walk(moment: Snapshot, moves: Moves) -> list[tuple[Snapshot, Move]]:
    """Each move with the moment before it. A view's moves are as its seat would see them."""
    steps = []
    for given in moves:
        move = find_move(moment, given)
        if isinstance(moment, View):
            move = moment.observe(move, moment.seat)
        steps.append((moment, move))
        moment = moment.copy()
        moment.apply(move)
    return steps


def _route(before: Snapshot, move: Move) -> Route:
    painter = _painter(before)
    gesture = painter.gesture(painter.typed(move))
    return gesture.route or gesture.path


def _routes(moment: Snapshot, moves: Moves) -> list[Route]:
    return [_route(*step) for step in _walk(moment, moves)]
