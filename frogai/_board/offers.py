"""The board as a page draws it, with all that can be clicked."""

from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from frogai._board.arrangement import Mode
from frogai._board.viewpoint import Cursor, Viewpoint
from frogai._model.pictures import Choice, Drawing, draw, draw_draft
from frogai._model.state import Move, Snapshot
from frogai._session.seating import PASS
from frogai._session.telling import sentence

_LONGEST_TRAIL = 4  # moves; more arrows than that hide the board
_OLDEST_TRAIL = 12  # steps
_MOST_UNFOLDED = 4  # buttons for what a rival might do, but most likely will not


class _Offer(NamedTuple):
    """The choices at one moment, which is reached by so many passes."""

    heading: str
    drawing: Drawing
    passes: int = 0
    is_folded: bool = False


def board(cursor: Cursor, **marks: Any) -> dict[str, Any]:
    """`marks` are a line or candidates to draw, in place of the trail of the last turn."""
    match, known = cursor.match, cursor.viewpoint.of(cursor.moment)
    if draft := match.draft:
        is_own = cursor.viewpoint == Viewpoint(draft.seat)
        position = draft.position if is_own else draft.over(known)
        return _data([_Offer("", draw_draft(draft.game, position, narrow=cursor.is_narrow))])
    marks = marks or {"played": _trail(cursor)}
    drawing = draw(known, narrow=cursor.is_narrow, moves=_moves(cursor, known), **marks)
    offers = [_Offer(sentence(known.situation), drawing)]
    if match.arrangement.mode == Mode.TABLE and can_move(cursor):
        offers = _after_passes(cursor, offers[0])
        if moves := match.session.seating.interjections(known):
            offers.append(_Offer("Out of turn", draw(known, moves=moves), is_folded=True))
    return _data(offers)


def can_move(cursor: Cursor) -> bool:
    """Whether the next move is this page's to make, in the game itself."""
    match, session = cursor.match, cursor.match.session
    if not (cursor.is_latest and match.is_playable and session.waits) or match.is_retried:
        return False
    is_table = match.arrangement.mode == Mode.TABLE
    return is_table or cursor.viewpoint.movers_view(cursor.moment) is not None


def _moves(cursor: Cursor, known: Snapshot) -> list[Move]:
    """At an earlier moment they are those that could be tried instead."""
    if can_move(cursor):
        return cursor.match.session.seating.options(known)
    is_past = not cursor.is_latest or not cursor.match.is_playable
    view = cursor.viewpoint.movers_view(cursor.moment)
    return view.legal_moves() if view and is_past else []


def _after_passes(cursor: Cursor, first: _Offer) -> list[_Offer]:
    """Offers what follows the rivals' passes in place of the passes themselves.

    It stops at the engine's seat, and at a second moment that needs the board for its moves.
    """
    offers = [first]
    for passes, prospect in enumerate(cursor.match.session.prospects()[1:], 1):
        heading, last, _, _ = offers[-1]
        choices = [choice for choice in last.choices if choice.text != PASS]
        is_long = sum(not choice.path for choice in choices) > _MOST_UNFOLDED
        offers[-1] = _Offer(heading, replace(last, choices=choices), passes - 1, is_long)
        known = cursor.viewpoint.of(prospect.moment)
        is_theirs = known.player != cursor.viewpoint.seat and not known.is_over
        drawing = draw(known, narrow=cursor.is_narrow, moves=_moves(cursor, known) * is_theirs)
        if not is_theirs or (drawing.targets and any(offer.drawing.targets for offer in offers)):
            drawing = replace(drawing, choices=[Choice("", "Nobody acts: go on")], targets={})
            return [*offers, _Offer("", drawing, passes)]
        offers.append(_Offer(f"Or next, {known.situation}.", drawing, passes))
    return offers


def _data(offers: list[_Offer]) -> dict[str, Any]:
    shown = next((offer for offer in offers if offer.drawing.targets), offers[0])
    return {
        "svg": shown.drawing.svg,
        "cards": {name: text for offer in offers for name, text in offer.drawing.cards.items()},
        "offers": [
            {
                "heading": heading,
                "is_folded": is_folded,
                "choices": [vars(choice) | {"passes": passes} for choice in drawing.choices],
            }
            for heading, drawing, passes, is_folded in offers
        ],
    }


def _trail(cursor: Cursor) -> tuple[Snapshot, list[Move]] | None:
    """The last moves of the last seat that did more than pass, and all that has followed them."""
    steps = cursor.match.session.journal.steps[max(0, cursor.at - _OLDEST_TRAIL) : cursor.at]
    if corrected := [index for index, step in enumerate(steps) if step.is_correction]:
        steps = steps[corrected[-1] + 1 :]
    acts = [i for i, step in enumerate(steps) if step.before.player >= 0 and step.move.text != PASS]
    turns = [list(turn) for _, turn in groupby(acts, lambda index: steps[index].before.player)]
    if not turns:
        return None
    start = turns[-1][-_LONGEST_TRAIL:][0]
    viewpoint = cursor.viewpoint
    moves = [viewpoint.seen(step.before, step.move) for step in steps[start:]]
    return viewpoint.of(steps[start].before), moves
