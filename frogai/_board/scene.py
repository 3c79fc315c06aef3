"""All that a page shows of a match at one moment."""

import re
from typing import Any

from frogai._board.arrangement import Mode
from frogai._board.forms import players
from frogai._board.offers import board, can_move
from frogai._board.viewpoint import MOVER, Cursor, seats_on_offer
from frogai._model.internals import adapter_of
from frogai._model.pictures import edit_forms
from frogai._model.state import CHANCE
from frogai._session.draft import Draft
from frogai._session.journal import Step
from frogai._session.seating import PASS
from frogai._session.telling import sentence

_LOG_PAGE = 40  # steps. The log has the cursor's page and its neighbours, and so seldom shifts
_LONGEST_SHOWN_DEAL = 4  # outcomes in a row; a longer run is played back as one step


def scene(cursor: Cursor) -> dict[str, Any]:
    match, session = cursor.match, cursor.match.session
    arrangement, steps = match.arrangement, session.journal.steps
    known = cursor.viewpoint.of(cursor.moment)
    game = known.game
    ending = session.ending if cursor.is_latest else ""
    return {
        "id": match.id,
        "version": match.version,
        "game": game.name,
        "title": adapter_of(game).title,
        "mode": arrangement.mode,
        "file": str(session.file.path),
        "warning": match.warning,
        "parent": {"id": arrangement.parent, "at": arrangement.parent_at}
        if arrangement.parent
        else None,
        "players": [
            player | {"role": arrangement.role(seat)} for seat, player in enumerate(players(game))
        ],
        "seat": MOVER if cursor.follows else cursor.viewpoint.seat,
        "seats": seats_on_offer(match),
        "hides_cards": arrangement.hides_cards,
        "advises": arrangement.advises,
        "at": cursor.at,
        "total": len(steps),
        "next": _next_stop(steps, cursor.at),
        "previous": _previous_stop(steps, cursor.at),
        "replay": _start_of_replay(cursor),
        "mover": None if ending or known.is_over else known.player,
        "situation": sentence(ending or known.situation),
        "is_over": session.is_over,
        "is_thinking": match.is_thinking,
        "is_retried": match.is_retried,
        "can_move": can_move(cursor),
        "can_hint": not ending and cursor.viewpoint.movers_view(cursor.moment) is not None,
        "can_undo": bool(session.ending) or session.last_choice() is not None,
        "can_edit": bool(edit_forms(game)),
        "can_draw": game.players > 1 and not session.seating.bots,
        "offers_draw": match.is_playable and session.offers_draw,
        "draft": match.draft and {"fault": _in_words(match.draft), "edits": len(match.draft.edits)},
        "orders": _orders(cursor),
        "log": _log(cursor),
        "board": board(cursor),
    }


def _in_words(draft: Draft) -> str:
    """A draft's faults, for somebody who sees seats and not the fields of a file."""
    fault = draft.fault
    for seat, name in enumerate(draft.game.seat_names):
        fault = re.sub(rf"(?m)^(frogs|players)\[{seat}\]\.", f"{name}'s ", fault)
        fault = re.sub(rf"\bseat {seat}\b", name, fault)
    return fault.replace("_", " ")


def _log(cursor: Cursor) -> list[dict[str, Any]]:
    steps = cursor.match.session.journal.steps
    first = max(0, cursor.at // _LOG_PAGE - 1) * _LOG_PAGE
    return [
        {
            "at": at,
            "seat": CHANCE if step.is_correction else step.before.player,
            "english": cursor.viewpoint.line(step).english,
        }
        for at, step in enumerate(steps[first : first + 3 * _LOG_PAGE], first + 1)
    ]


def _next_stop(steps: list[Step], at: int) -> int:
    """Stepping forward skips passes, and the inside of a long deal."""
    end = next((i for i in range(at, len(steps)) if steps[i].before.player != CHANCE), len(steps))
    if end - at > _LONGEST_SHOWN_DEAL:
        return end
    return next((i + 1 for i in range(at, len(steps)) if steps[i].move.text != PASS), len(steps))


def _previous_stop(steps: list[Step], at: int) -> int:
    start = next((i for i in range(at, 0, -1) if steps[i - 1].before.player != CHANCE), 0)
    return start if at - start > _LONGEST_SHOWN_DEAL else max(0, at - 1)


def _start_of_replay(cursor: Cursor) -> int | None:
    """Where the bots' latest turns began."""
    session, start = cursor.match.session, None
    for index, step in reversed(list(enumerate(session.journal.steps))):
        if step.move.text == PASS or step.before.player == CHANCE:
            continue
        if step.before.player in session.seating.bots and not step.is_correction:
            start = index
        elif start is not None:
            break
    return start


def _orders(cursor: Cursor) -> list[str]:
    """At a table, the engine's moves since the last entry, which somebody must make for it."""
    match, session = cursor.match, cursor.match.session
    if match.arrangement.mode != Mode.TABLE or not cursor.is_latest:
        return []
    orders = []
    for step in reversed(session.journal.steps):
        if step.is_correction or session.seating.is_entered(step.before):
            break
        if step.before.player in session.seating.bots:
            orders.append(cursor.viewpoint.line(step).english)
    return orders[::-1]
