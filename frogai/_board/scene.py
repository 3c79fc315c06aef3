"""All that a page shows of a match at one moment."""

import re
from typing import Any

from frogai._board import story
from frogai._board.arrangement import Mode
from frogai._board.forms import players
from frogai._board.motion import animation
from frogai._board.offers import board, can_move, picture
from frogai._board.viewpoint import Cursor, seats_on_offer
from frogai._model import guide
from frogai._model.effects import Prominence
from frogai._model.internals import adapter_of
from frogai._model.narrator import sentence
from frogai._model.pictures import edit_forms
from frogai._model.pictures.painter import painter_type
from frogai._model.state import CHANCE, Snapshot
from frogai._session.draft import Draft
from frogai._session.journal import Journal
from frogai._session.seating import PASS
from frogai._session.standings import places


def scene(cursor: Cursor) -> dict[str, Any]:
    match, session, game = cursor.match, cursor.match.session, cursor.match.game
    arrangement, draft = match.arrangement, match.draft
    known, drawing = cursor.viewpoint.of(cursor.moment), picture(cursor)
    ending = session.ending if cursor.is_latest else ""
    is_end = bool(ending) or known.is_over
    is_due, awaited = can_move(cursor), cursor.awaited
    lesson = guide.lesson(known) if is_due and arrangement.mode == Mode.PLAY else None
    return _navigation(cursor) | {
        "id": match.id,
        "version": match.version,
        "game": game.name,
        "title": adapter_of(game).title,
        "name": match.name,
        "mode": arrangement.mode,
        "warning": match.warning,
        "parent": arrangement.parent and {"id": arrangement.parent, "at": arrangement.parent_at},
        "players": [
            player | {"role": arrangement.role(seat)} for seat, player in enumerate(players(game))
        ],
        "people": arrangement.seats,
        "seat": cursor.own.seat,
        "seats": seats_on_offer(match),
        "hand_over": None if awaited is None else {"seat": awaited, "claim": match.claim},
        "hides_cards": arrangement.hides_cards,
        "advises": arrangement.advises,
        "stops": _stops(cursor),
        "mover": None if is_end else known.player,
        "situation": sentence(ending or known.situation),
        "lesson": lesson and lesson._asdict(),
        "is_over": session.is_over,
        "is_playable": match.is_playable,
        "is_thinking": match.is_thinking,
        "is_sealed": session.is_over and _can_show_cards(cursor),
        "can_move": is_due,
        "can_hint": not is_end and cursor.viewpoint.movers_view(cursor.moment) is not None,
        "can_undo": match.is_playable
        and (bool(session.ending) or session.last_choice() is not None),
        "can_redo": match.is_playable and bool(match.notes.undone),
        "can_edit": match.is_playable and bool(edit_forms(game)),
        "can_draw": game.players > 1 and not session.seating.bots,
        "offers_draw": match.is_playable and session.offers_draw,
        "draft": {"fault": _in_words(draft), "edits": len(draft.edits)}
        if draft and awaited is None
        else None,
        "orders": _orders(cursor),
        "scores": _scores(known, session.journal, is_end),
        "news": [told["text"] for told in story.sentences(cursor, cursor.node)],
        "story": story.story(cursor),
        "board": board(cursor, drawing),
        "animation": animation(cursor, drawing),
    }


def _navigation(cursor: Cursor) -> dict[str, Any]:
    line, match = cursor.line, cursor.match
    step = line.index(cursor.node)
    return {
        "at": cursor.node.number,
        "step": step,
        "tip": match.tip.number,
        "last": line[-1].number,
        "next": story.next_stop(line, step).number,
        "previous": story.previous_stop(line, step).number,
        "replay": _start_of_replay(cursor),
        "line": "guessed" if cursor.node.fork else "game" if line[-1] is match.tip else "other",
    }


def _can_show_cards(cursor: Cursor) -> bool:
    match = cursor.match
    return match.arrangement.mode == Mode.PLAY and match.is_playable and match.has_secrets


def _stops(cursor: Cursor) -> dict[str, Any] | None:
    label = painter_type(cursor.match.game).stops_label
    if not label or cursor.person is None or cursor.match.session.is_over:
        return None
    return {"label": label, "is_on": cursor.person in cursor.match.arrangement.stops}


def _in_words(draft: Draft) -> str:
    """A draft's faults, for somebody who sees seats and not the fields of a file."""
    fault = draft.fault
    for seat, name in enumerate(draft.game.seat_names):
        fault = re.sub(rf"(?m)^(frogs|players)\[{seat}\]\.", f"{name}'s ", fault)
        fault = re.sub(rf"\bseat {seat}\b", name, fault)
    return re.sub(r": is unknown, but \w+ would know it", " must be entered", fault).replace(
        "_", " "
    )


def _scores(known: Snapshot, journal: Journal, is_end: bool) -> list[dict[str, Any]]:
    """Each seat's sheet, and at the end its place. All share an agreed draw."""
    ahead = places(known, None if known.is_over else journal.resigned)
    is_level = journal.agreed_draw and not known.is_over
    return [
        {
            "total": total,
            "lines": [line._asdict() for line in sheet],
            "place": (1 if is_level else 1 + others) if is_end else None,
        }
        for total, sheet, others in zip(known.scores(), known.score_sheet(), ahead, strict=True)
    ]


def _start_of_replay(cursor: Cursor) -> int | None:
    """Where the bots' latest turns began."""
    bots, start = cursor.match.session.seating.bots, None
    for node in reversed(cursor.match.tip.path()):
        if not node.parent or not node.step or node.step.is_correction:
            break
        if node.step.move.text == PASS or node.step.before.player == CHANCE:
            continue
        if node.step.before.player in bots:
            start = node.parent.number
        elif start is not None:
            break
    return start


def _orders(cursor: Cursor) -> list[str]:
    """At a table, the engine's moves since the last entry, which somebody must make for it."""
    match = cursor.match
    if match.arrangement.mode != Mode.TABLE or not cursor.is_latest:
        return []
    return [
        " ".join(told["text"] for told in story.sentences(cursor, node, Prominence.QUIET))
        for node in match.tip.path()[match.start_of_orders() + 1 :]
        if node.step and node.step.before.player in match.session.seating.bots
    ]
