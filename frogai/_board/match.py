"""A game that pages share. Its bots think in the background, and every change is saved."""

import asyncio
import json
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import dropwhile, groupby

from frogai._base.errors import FrogaiError, IllegalMoveError, require
from frogai._board.arrangement import Arrangement, Edits, Mode, Notes, Standing
from frogai._board.store import Change, OvertakenError, Store, StoreError
from frogai._board.tree import Node, Row, Tree
from frogai._model.internals import adapter_of, find_move
from frogai._model.records import Record
from frogai._model.state import CHANCE, Move
from frogai._players.player import ForfeitError, Turn
from frogai._rpc.spectators import spectators_view
from frogai._session.draft import Draft
from frogai._session.journal import Step
from frogai._session.session import Session

# A bot closes only when its search ends, which the event loop must not wait for.
_CLOSER = ThreadPoolExecutor(1, "bots")


def fresh_token() -> str:
    return secrets.token_hex(6)


class Match:
    """Only the event loop's thread touches it. A search gets a view of its own.

    `session` is the game itself, which ends at the node `tip`. The tree's other nodes are lines
    that were taken back or tried.
    """

    def __init__(self, store: Store, id: str, tree: Tree, notes: Notes, version: str = "") -> None:
        self.id = id
        self.name = ""
        self.tree = tree
        self.game = tree.nodes[0].moment.game
        self.version = version  # new with every change
        self.saved_version = version
        self.holder: int | None = None  # on a shared screen, the person who was last asked to move
        self.claim = ""  # what a page says to be that person; it lapses when another is asked
        self.draft: Draft | None = None  # while there is one, nobody moves
        self._store = store
        self._saved_nodes = len(tree.nodes) if version else 0
        self._save_fault = self._bot_fault = ""
        self._changed = asyncio.Event()
        self._thought: asyncio.Task[None] | None = None
        notes.arrangement.check(self.game)
        self._bots = notes.arrangement.bots(self.game)
        self._restore(notes)

    @classmethod
    def begin(cls, store: Store, id: str, record: Record, arrangement: Arrangement) -> "Match":
        arrangement.check(record.game)
        journal = arrangement.journal(record)
        tree = Tree(journal.at(0), arrangement.seed)
        now = Standing(tree.graft(journal).number, journal.resigned, journal.agreed_draw)
        return cls(store, id, tree, Notes(arrangement=arrangement, now=now))

    @property
    def arrangement(self) -> Arrangement:
        return self.notes.arrangement

    @property
    def tip(self) -> Node:
        return self.tree.nodes[self.notes.now.node]

    @property
    def is_thinking(self) -> bool:
        return self._thought is not None

    @property
    def is_playable(self) -> bool:
        return self.arrangement.mode != Mode.RECORD and not self.notes.is_open

    @property
    def is_unsaved(self) -> bool:
        """Whether it holds changes that people were shown, and that the disk refused."""
        return bool(self._save_fault)

    @property
    def warning(self) -> str:
        return self._save_fault or self._bot_fault

    @property
    def has_secrets(self) -> bool:
        return any(node.has_secrets for node in self.tip.path())

    # ---- Changing the game

    @contextmanager
    def changing(self) -> Iterator[Session]:
        """Whatever is done inside happens wholly, or if it raises not at all."""
        before = self.notes.model_copy(deep=True)
        try:
            yield self.session
        except FrogaiError:
            self._restore(before)
            raise
        self._bot_fault = ""
        self.settle()

    def go_to(self, standing: Standing) -> None:
        """Makes another node the end of the game's own line."""
        journal = self.tree.nodes[standing.node].journal()
        journal.resigned, journal.agreed_draw = standing.resigned, standing.agreed_draw
        self.notes.now = standing
        self.session = Session(journal, self.arrangement.seating(self._bots))

    def undo(self) -> None:
        undone = self.session.undo()
        self.notes.undone.append(self.notes.now)
        if self.arrangement.mode == Mode.TABLE:
            self.notes.orders[:0] = self._bots_turns(undone)

    def rethink(self) -> None:
        """Takes back the engine's moves at a table, and no entry, for it to choose afresh."""
        count = self.start_of_orders()
        require(count < len(self.session.journal.steps), "", "frogai has not just moved")
        self.session.journal.rewind(count)
        self.notes.orders = []

    def start_of_orders(self) -> int:
        """How many steps come before the first that a bot has made since people last had a say."""
        steps, seating = self.session.journal.steps, self.session.seating
        start = len(steps)
        for index in reversed(range(len(steps))):
            if steps[index].is_correction or seating.is_entered(steps[index].before):
                break
            if steps[index].before.player in seating.bots:
                start = index
        return start

    def begin_draft(self, seat: int, *, is_bare: bool) -> Draft:
        self.draft = Draft(self.session.journal.now.view(seat), is_bare=is_bare)
        return self.draft

    def deal_layout(self) -> None:
        """Rolls the chance that everybody sees, for people to copy on to their table."""
        journal = self.session.journal
        seats = range(self.game.players)
        while journal.now.player == CHANCE:
            outcome = journal.next_outcome()
            if any(journal.now.observe(outcome, seat) != outcome for seat in seats):
                return
            journal.play(outcome)

    def settle(self, *, is_changed: bool = True) -> None:
        """Makes the moves that need nobody, saves, and sets a bot thinking if one must."""
        self._drop_thought()
        search = None
        session = self.session
        while self.is_playable and not (self.draft or session.is_over or session.waits):
            search = session.bot_search()
            moves = self._standing_orders() if search else [session.unasked_move()]
            if not moves:
                break
            search, is_changed = None, True
            for move in moves:
                session.play(move)
        self._note()
        if is_changed:
            self.commit()
        if search:
            self._thought = asyncio.create_task(self._think(search))
        elif session.is_over:
            self.release()

    def _standing_orders(self) -> list[Move]:
        """The turn that the engine made before an Undo, if it still can: it is on the table."""
        orders, moment, moves = self.notes.orders, self.session.journal.now.copy(), []
        mover = moment.player
        try:
            for text in orders.pop(0) if orders else []:
                if moment.player == mover:
                    moves.append(find_move(moment, text))
                    moment.apply(moves[-1])
        except IllegalMoveError:
            orders.clear()
            return []
        return moves

    def _bots_turns(self, steps: list[Step]) -> list[list[str]]:
        """Each from its first choice, since the moves before that are made without a thought."""
        turns = []
        for player, run in groupby(steps, lambda step: step.before.player):
            turn = list(dropwhile(lambda step: len(step.before.legal_moves()) == 1, run))
            if turn and player in self.session.seating.bots:
                turns.append([step.move.text for step in turn])
        return turns

    async def _think(self, search: Callable[[], Turn]) -> None:
        try:
            for move in (await asyncio.to_thread(search)).moves:
                self.session.play(move)
        except ForfeitError as error:
            self._bot_fault = f"The bot failed: {error}. Undo to go on."
            self._drop_thought()
        with suppress(OvertakenError):  # the next page that asks gets the other board's game
            self.commit() if self._bot_fault else self.settle()

    def _restore(self, notes: Notes) -> None:
        self.notes = notes
        self.go_to(notes.now)
        self.draft = None
        if kept := notes.draft:
            draft = self.begin_draft(kept.seat, is_bare=kept.is_bare)
            for edit in kept.edits:
                draft.add(edit)

    def _note(self) -> None:
        """Brings the tree and the notes up to date with the session."""
        session, journal, draft = self.session, self.session.journal, self.draft
        tip = self.tree.graft(journal)
        self.notes.now = Standing(tip.number, journal.resigned, journal.agreed_draw)
        self.notes.draft = (
            Edits(seat=draft.seat, is_bare=draft.is_bare, edits=draft.edits) if draft else None
        )
        holder = draft.seat if draft else journal.now.player if session.waits else self.holder
        holder = None if session.is_over and not draft else holder
        if holder != self.holder:
            self.holder, self.claim = holder, fresh_token()

    # ---- Saving, and telling pages

    def commit(self) -> None:
        self.version = fresh_token()
        self._wake()
        self.save()

    def save(self) -> None:
        """If the disk refuses, play goes on, and the next save brings all that it missed."""
        try:
            self._store.save(self.change(), self.saved_version, self.unsaved_rows())
        except StoreError as error:
            self._save_fault = (
                f"The game cannot be saved just now, and frogai keeps trying. {error}"
            )
        else:
            self.saved_version, self._saved_nodes = self.version, len(self.tree.nodes)
            self._save_fault = ""

    def save_apart(self, id: str) -> None:
        """Wholly, as a new game."""
        self.id, self.saved_version, self._saved_nodes = id, "", 0
        self.save()

    def unsaved_rows(self) -> dict[int, Row]:
        return {node.number: node.row() for node in self.tree.nodes[self._saved_nodes :]}

    def change(self) -> Change:
        session, game, now = self.session, self.game, self.tip.moment
        summary = {
            "game": game.name,
            "title": adapter_of(game).title,
            "mode": self.arrangement.mode,
            "seats": [[name, self.arrangement.role(s)] for s, name in enumerate(game.seat_names)],
            "result": session.ending or (now.situation if session.is_over else ""),
        }
        position = spectators_view(now).to_position().SerializeToString()
        notes = self.notes.model_dump_json()
        return Change(self.id, self.version, notes, json.dumps(summary), position)

    def release(self) -> None:
        """Stops the bots, and wakes the pages that wait for a change."""
        self._drop_thought()
        for bot in self._bots.values():
            _CLOSER.submit(bot.close)

    def _drop_thought(self) -> None:
        if self._thought:
            self._thought.cancel()
        self._thought = None
        self._wake()

    async def change_from(self, version: str, seconds: float) -> None:
        if version == self.version:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
