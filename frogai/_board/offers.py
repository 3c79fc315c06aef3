"""The board as a page draws it, with all that can be clicked and what each click would do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from frogai._board.arrangement import Mode
from frogai._board.motion import routes_of, trail
from frogai._board.viewpoint import Cursor
from frogai._model.effects import Effect, Prominence
from frogai._model.internals import code_of, effects_of
from frogai._model.narrator import sentence
from frogai._model.pictures import Choice, Drawing, draw, draw_draft
from frogai._model.pictures.marks import arrows
from frogai._model.state import Move, Snapshot
from frogai._session.seating import PASS

_MOST_UNFOLDED = 4  # buttons for what a rival might do, but most likely will not
_MOST_NUMBERED = 6  # moves; more make a tangle, and a hint goes on as they are played
_MOST_FORETOLD = 100  # moves of one moment whose effects are worked out before any is pointed at


class _Offer(NamedTuple):
    """The choices at one moment, which is reached by so many passes."""

    heading: str
    drawing: Drawing
    moment: Snapshot | None = None  # if the effects of its moves are worth telling
    passes: int = 0
    is_folded: bool = False


def picture(cursor: Cursor, line: Sequence[str] = ()) -> Drawing:
    """The first moves of a `line` are numbered on it, in place of the trail of the last turn."""
    match, known = cursor.match, cursor.viewpoint.of(cursor.moment)
    if match.draft and cursor.awaited is None:
        is_own = cursor.own.seat == match.draft.seat
        position = match.draft.position if is_own else match.draft.over(known)
        return draw_draft(match.game, position, narrow=cursor.looking.narrow, apart=True)
    marks = {"line": line[:_MOST_NUMBERED]} if line else {"trail": trail(cursor)}
    return _draw(cursor, known, _moves(cursor, known), **marks)


def board(cursor: Cursor, drawing: Drawing) -> dict[str, Any]:
    match, known = cursor.match, cursor.viewpoint.of(cursor.moment)
    if match.draft:
        return _data([_Offer("", drawing)])
    offers = [_Offer(sentence(known.situation), drawing, known)]
    if match.arrangement.mode == Mode.TABLE and can_move(cursor):
        offers = _after_passes(cursor, offers[0])
        if moves := match.session.seating.interjections(known):
            offers.append(_Offer("Out of turn", _draw(cursor, known, moves), is_folded=True))
    return _data(offers)


def can_move(cursor: Cursor) -> bool:
    """Whether the next move is this page's to make, in the game itself."""
    match = cursor.match
    if not (cursor.is_latest and match.is_playable and match.session.waits):
        return False
    is_table = match.arrangement.mode == Mode.TABLE
    return is_table or cursor.own.movers_view(cursor.moment) is not None


def can_try(cursor: Cursor) -> bool:
    """Whether a move here would begin a variation, or go on with one."""
    match = cursor.match
    is_live = cursor.is_latest and match.is_playable and not match.session.is_over
    if is_live or match.draft or cursor.is_covered:
        return False
    return cursor.viewpoint.movers_view(cursor.moment) is not None


def _draw(cursor: Cursor, known: Snapshot, moves: list[Move], **marks: Any) -> Drawing:
    return draw(known, narrow=cursor.looking.narrow, apart=True, moves=moves, **marks)


def _moves(cursor: Cursor, known: Snapshot) -> list[Move]:
    if cursor.match.draft:
        return []
    if can_move(cursor):
        return cursor.match.session.seating.options(known)
    return known.legal_moves() if can_try(cursor) else []


def _foretold(offer: _Offer) -> dict[str, list[Effect]]:
    """For a seat's decisions: every one, or where there are very many those that are buttons."""
    known, drawing = offer.moment, offer.drawing
    if not known or known.player < 0:
        return {}
    is_few = len(drawing.choices) <= _MOST_FORETOLD
    wanted = {choice.text for choice in drawing.choices if is_few or not choice.path}
    moves = (move for move in known.legal_moves() if move.text in wanted)
    return {move.text: effects_of(known, code_of(move)) for move in moves}


def _after_passes(cursor: Cursor, first: _Offer) -> list[_Offer]:
    """Offers what follows the rivals' passes in place of the passes themselves.

    It stops at the engine's seat, and at a second moment that needs the board for its moves.
    """
    offers, engine = [first], cursor.match.arrangement.seats[0]
    for passes, prospect in enumerate(cursor.match.session.prospects()[1:], 1):
        last = offers[-1]
        choices = [choice for choice in last.drawing.choices if choice.text != PASS]
        is_long = sum(not choice.path for choice in choices) > _MOST_UNFOLDED
        offers[-1] = last._replace(
            drawing=replace(last.drawing, choices=choices), is_folded=is_long
        )
        known = cursor.viewpoint.of(prospect.moment)
        is_theirs = known.player != engine and not known.is_over
        drawing = _draw(cursor, known, _moves(cursor, known) * is_theirs)
        if not is_theirs or (drawing.targets and any(offer.drawing.targets for offer in offers)):
            drawing = replace(drawing, choices=[Choice("", "Nobody acts: go on")], targets={})
            return [*offers, _Offer("", drawing, None, passes)]
        heading = f"Or next, {known.situation}."
        offers.append(_Offer(heading, drawing, known, passes))
    return offers


def _data(offers: list[_Offer]) -> dict[str, Any]:
    shown = next((offer for offer in offers if offer.drawing.targets), offers[0]).drawing
    return {
        "svg": shown.svg,
        "panels": shown.panels,
        "backdrop": shown.backdrop,
        "cards": {name: text for offer in offers for name, text in offer.drawing.cards.items()},
        "offers": [
            {
                "heading": offer.heading,
                "is_folded": offer.is_folded,
                "choices": _choices(offer, shown),
            }
            for offer in offers
        ],
    }


def _choices(offer: _Offer, shown: Drawing) -> list[dict[str, Any]]:
    effects = _foretold(offer)
    return [
        _choice(each, effects.get(each.text, []), offer, shown) for each in offer.drawing.choices
    ]


def _is_on(drawing: Drawing, effect: Effect) -> bool:
    """Whether it happens on the board, and not only in a panel as a payment does."""
    spots = (drawing.spots.get(str(place)) for place in effect.places)
    return any(spot and not spot.part for spot in spots)


def _choice(choice: Choice, effects: list[Effect], offer: _Offer, shown: Drawing) -> dict[str, Any]:
    routes = [route for effect in effects for route in routes_of(effect)]
    told = effects[:1] + [each for each in effects[1:] if each.prominence > Prominence.QUIET]
    harmed = {seat for effect in effects for seat in effect.harmed}
    sets_off = any(
        effect.prominence == Prominence.NOTABLE or _is_on(shown, effect) for effect in told[1:]
    )
    stakes = "high" if sets_off or harmed or (told and told[0].others) else ""
    return {
        "text": choice.text,
        "label": choice.label,
        "path": choice.path,
        "cost": choice.cost,
        "group": choice.group,
        "card": choice.card,
        "passes": offer.passes,
        "outcome": " ".join(effect.description for effect in told),
        "stakes": "harmful" if offer.moment and offer.moment.player in harmed else stakes,
        "sketch": "".join(arrows(shown.spots, route) for route in routes)
        or arrows(shown.spots, choice.route),
    }
