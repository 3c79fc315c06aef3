"""The ways in which a page changes a match."""

from collections.abc import Callable

from frogai._base.errors import IllegalMoveError, InvalidInputError, quote, require
from frogai._board.fields import Fields
from frogai._board.offers import can_move
from frogai._board.viewpoint import Cursor
from frogai._model.pictures import edit_forms
from frogai._session.draft import Draft


def _move(cursor: Cursor, fields: Fields) -> None:
    """One seat's `moves`, after as many of the rivals' `passes` as were left unsaid."""
    match, session = cursor.match, cursor.match.session
    require(fields.get("version", str) == match.version, "", "The game has moved on")
    require(can_move(cursor) and not match.draft, "", "It is not your move")
    prospects = session.prospects()
    moves, moment = prospects[fields.whole("passes", 0, len(prospects) - 1, 0)]
    mover = moment.player
    for text in fields.items("moves", str):
        is_theirs = moment.player == mover and session.seating.is_for_people(moment)
        require(is_theirs, "", "It is not your move")
        try:
            moves.append(moment.observe(text, session.seating.watcher(moment)))
        except IllegalMoveError:
            # Its advice could name a card that is being kept off the screen.
            raise IllegalMoveError("", f"{quote(text)} does not fit the game so far") from None
        moment.apply(moves[-1])
    session.choose(*moves)


def _undo(cursor: Cursor, fields: Fields) -> None:
    """While a position is being edited, it is the last edit that goes."""
    (cursor.match.draft or cursor.match.session).undo()


def _restart(cursor: Cursor, fields: Fields) -> None:
    match = cursor.match
    require(match.is_retried, "", "Only a turn that was retried can be started again")
    match.session.journal.rewind(0)


def _resign(cursor: Cursor, fields: Fields) -> None:
    last = cursor.moment.game.players - 1
    cursor.match.session.resign(fields.whole("loser", 0, last))


def _agree_draw(cursor: Cursor, fields: Fields) -> None:
    cursor.match.session.agree_draw()


def _begin_draft(cursor: Cursor, fields: Fields) -> None:
    require(edit_forms(cursor.moment.game), "", "This game has no edits")
    if not cursor.match.draft:
        cursor.match.begin_draft(cursor.viewpoint.seat, is_bare=False)


def _edit(cursor: Cursor, fields: Fields) -> None:
    _draft(cursor).add(fields.get("text", str))


def _finish_draft(cursor: Cursor, fields: Fields) -> None:
    draft = _draft(cursor)
    if draft.edits or draft.is_bare:
        cursor.match.session.correct(draft)
    cursor.match.draft = None


def _drop_draft(cursor: Cursor, fields: Fields) -> None:
    cursor.match.draft = None


def _draft(cursor: Cursor) -> Draft:
    if not cursor.match.draft:
        raise InvalidInputError("", "The position is not being edited")
    return cursor.match.draft


ACTIONS: dict[str, Callable[[Cursor, Fields], None]] = {
    "move": _move,
    "undo": _undo,
    "restart": _restart,
    "resign": _resign,
    "draw": _agree_draw,
    "begin_draft": _begin_draft,
    "edit": _edit,
    "finish_draft": _finish_draft,
    "drop_draft": _drop_draft,
}
