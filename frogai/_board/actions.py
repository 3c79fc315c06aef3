"""The ways in which a page changes a match."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from frogai._base.errors import IllegalMoveError, InvalidInputError, quote, require, require_range
from frogai._base.seeds import derive_seed
from frogai._board.arrangement import Mode, Standing
from frogai._board.match import Match
from frogai._board.offers import can_move, can_try
from frogai._board.tree import Fork, Node
from frogai._board.viewpoint import Cursor, Looking
from frogai._model.pictures import edit_forms
from frogai._model.state import Move, Snapshot
from frogai._session.draft import Draft
from frogai._session.seating import OnScreen, Seating
from frogai._session.session import Session


class Action(Looking):
    """`version` is that of the scene on which it was clicked, so none is ever done twice."""

    version: str
    is_urgent: ClassVar[bool] = False  # whether it holds though a bot has moved meanwhile

    def perform(self, cursor: Cursor) -> Node:
        """Returns the node just after it, from which a page plays back whatever followed."""
        match = cursor.match
        require(self.is_urgent or self.version == match.version, "", "The game has moved on")
        require(match.is_playable, "", "This game stays as it is, but you can try other moves")
        with match.changing():
            self.change(cursor, match)
            node = match.tree.graft(match.session.journal)
        return match.tip if match.arrangement.mode == Mode.TABLE else node

    def change(self, cursor: Cursor, match: Match) -> None:
        raise NotImplementedError


class Play(Action):
    """One seat's `moves`, after as many of the rivals' `passes` as were left unsaid."""

    action: Literal["move"]
    moves: list[str]
    passes: int = 0

    def change(self, cursor: Cursor, match: Match) -> None:
        require(can_move(cursor) and not match.draft, "", "It is not your move")
        prospects = match.session.prospects()
        require_range(self.passes, 0, len(prospects) - 1, "passes")
        implied, moment = prospects[self.passes]
        match.session.choose(*implied, *_turn(match.session.seating, moment, self.moves))
        match.notes.undone.clear()


class Try(Action):
    """Plays one seat's `moves` in a variation, which leaves the game itself as it is."""

    action: Literal["try"]
    moves: list[str]

    def perform(self, cursor: Cursor) -> Node:
        match, node = cursor.match, cursor.node
        require(can_try(cursor) and self.moves, "", "No move can be tried here")
        seating = OnScreen({}, list(range(match.game.players)))
        if not node.fork and match.arrangement.mode != Mode.ANALYSIS:
            _turn(seating, cursor.own.of(node.moment).copy(), self.moves)
            node = _fork(cursor)
        session = Session(node.journal(), seating)
        session.choose(*_turn(seating, node.moment.copy(), self.moves))
        while not (session.is_over or session.waits):
            session.play(session.unasked_move())
        end = match.tree.graft(session.journal)
        match.commit()
        return end


def _turn(seating: Seating, moment: Snapshot, texts: list[str]) -> list[Move]:
    mover, moves = moment.player, []
    for text in texts:
        require(moment.player == mover and seating.is_for_people(moment), "", "It is not your move")
        try:
            moves.append(moment.observe(text, seating.watcher(moment)))
        except IllegalMoveError:
            # Its advice could name a card that is being kept off the screen.
            raise IllegalMoveError("", f"{quote(text)} does not fit the game so far") from None
        moment.apply(moves[-1])
    return moves


def _fork(cursor: Cursor) -> Node:
    """The lines that one viewpoint tries from one moment share their guesses and their luck."""
    match, node, seat = cursor.match, cursor.node, cursor.own.seat
    for child in node.children:
        if child.fork and child.fork.seat == seat:
            return child
    seed = derive_seed(match.arrangement.seed, node.number, len(node.children))
    return match.tree.place(node, cursor.own.world(node.moment, seed), Fork(seat, seed))


class Undo(Action):
    """While a position is being edited, it is the last edit that goes."""

    action: Literal["undo"]

    def change(self, cursor: Cursor, match: Match) -> None:
        (_draft(cursor) if match.draft else match).undo()


class Redo(Action):
    action: Literal["redo"]

    def change(self, cursor: Cursor, match: Match) -> None:
        require(match.notes.undone and not match.draft, "", "There is nothing to redo")
        match.go_to(match.notes.undone.pop())
        match.notes.orders.clear()


class Resume(Action):
    """Makes the line at the cursor the game's own, if it was really played or is all analysis."""

    action: Literal["resume"]

    def change(self, cursor: Cursor, match: Match) -> None:
        require(
            not cursor.node.fork, "", "This line rests on guesses: start a game from it instead"
        )
        match.notes.undone, match.notes.orders = [], []
        match.go_to(Standing(cursor.line[-1].number))


class Rethink(Action):
    action: Literal["rethink"]

    def change(self, cursor: Cursor, match: Match) -> None:
        is_due = match.arrangement.mode == Mode.TABLE and not match.draft
        require(is_due, "", "frogai chooses again only at a table")
        match.rethink()


class Resign(Action):
    action: Literal["resign"]
    loser: int
    is_urgent: ClassVar[bool] = True

    def change(self, cursor: Cursor, match: Match) -> None:
        require_range(self.loser, 0, match.game.players - 1, "loser")
        match.session.resign(self.loser)
        match.notes.undone.clear()


class AgreeDraw(Action):
    action: Literal["draw"]

    def change(self, cursor: Cursor, match: Match) -> None:
        match.session.agree_draw()
        match.notes.undone.clear()


class ShowCards(Action):
    """After this nobody may play on, since they would know their rivals' cards."""

    action: Literal["show_cards"]

    def change(self, cursor: Cursor, match: Match) -> None:
        is_due = match.session.is_over and match.arrangement.mode == Mode.PLAY
        require(is_due and not match.draft, "", "The cards are shown when a game is over")
        match.notes.is_open = True


class SetStops(Action):
    """Whether the person at the screen is asked at routine moments, or passes unasked."""

    action: Literal["stops"]
    stops: bool
    is_urgent: ClassVar[bool] = True

    def change(self, cursor: Cursor, match: Match) -> None:
        seat, seats = cursor.person, set(match.arrangement.stops)
        if seat is None:
            raise InvalidInputError("", "Wait for your turn")
        match.arrangement.stops = sorted(seats | {seat} if self.stops else seats - {seat})
        match.go_to(match.notes.now)


class BeginDraft(Action):
    action: Literal["begin_draft"]

    def change(self, cursor: Cursor, match: Match) -> None:
        require(edit_forms(match.game), "", "This game has no edits")
        _require_screen(cursor)
        if not match.draft:
            now = match.session.journal.now
            seat = match.session.seating.watcher(now) if cursor.person is None else cursor.person
            match.begin_draft(seat, is_bare=False)


class Edit(Action):
    action: Literal["edit"]
    text: str

    def change(self, cursor: Cursor, match: Match) -> None:
        _draft(cursor).add(self.text)


class EndDraft(Action):
    action: Literal["finish_draft", "drop_draft"]

    def change(self, cursor: Cursor, match: Match) -> None:
        draft = _draft(cursor)
        if self.action == "finish_draft" and (draft.edits or draft.is_bare):
            match.session.correct(draft)
            match.notes.undone, match.notes.orders = [], []
        match.draft = None


def _draft(cursor: Cursor) -> Draft:
    _require_screen(cursor)
    if not cursor.match.draft:
        raise InvalidInputError("", "The position is not being edited")
    return cursor.match.draft


def _require_screen(cursor: Cursor) -> None:
    require(cursor.awaited is None, "", "Pass the screen first")


AnyAction = Annotated[
    Play
    | Try
    | Undo
    | Redo
    | Resume
    | Rethink
    | Resign
    | AgreeDraw
    | ShowCards
    | SetStops
    | BeginDraft
    | Edit
    | EndDraft,
    Field(discriminator="action"),
]
