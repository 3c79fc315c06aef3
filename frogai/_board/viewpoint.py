"""What one page may know of a match. Everything that it is sent is derived through here."""

import functools
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from frogai._base.errors import require
from frogai._board.arrangement import Mode
from frogai._board.match import Match
from frogai._board.tree import Node
from frogai._model.effects import Effect
from frogai._model.game import Game
from frogai._model.internals import adapter_of, code_of, data_of, effects_of, engine_of
from frogai._model.records import Record
from frogai._model.state import Move, Snapshot, State, View
from frogai._rpc.spectators import spectators_move, spectators_view
from frogai._session.journal import Step

# In place of a seat:
EVERY_CARD = -1
ONLOOKER = -2  # who knows only what all the seats do

_REMEMBERED_STEPS = 4096


class Request(BaseModel):
    model_config = ConfigDict(strict=True)


class Looking(Request):
    """What a page is looking at."""

    id: str
    at: int | None = None  # a node, or by default the game's last
    seat: int | None = None  # where there is a choice of viewpoints
    claim: str = ""  # on a shared screen, from the last hand-over
    peek: bool = False  # at a table, at the engine's cards
    narrow: bool = False


@dataclass(frozen=True)
class Viewpoint:
    seat: int

    def of(self, moment: Snapshot) -> Snapshot:
        if self.seat == EVERY_CARD:
            return moment
        return spectators_view(moment) if self.seat == ONLOOKER else moment.view(self.seat)

    def seen(self, moment: Snapshot, move: Move) -> Move:
        if self.seat == EVERY_CARD:
            return move
        if self.seat == ONLOOKER:
            return spectators_move(moment, move)
        return moment.observe(move, self.seat)

    def record(self, whole: Record) -> Record:
        *earlier, last = (
            Record(self.of(part.start), [self.seen(*step) for step in part.replay()])
            for part in (*whole.earlier, whole)
        )
        return Record(last.start, last.moves, earlier, whole.resigned, whole.agreed_draw)

    def effects(self, step: Step) -> list[Effect]:
        if step.is_correction:
            return []
        return _effects(self, step.before.game, data_of(step.before), step.move)

    def movers_view(self, moment: Snapshot) -> View | None:
        """The view of the seat that must decide, unless it knows more than this one does."""
        known, adapter = self.of(moment), adapter_of(moment.game)
        if moment.player < 0 or adapter.missing_secret(data_of(known), moment.player):
            return None
        return known.view(moment.player)

    def world(self, moment: Snapshot, seed: int) -> State:
        """A state that cannot be told from the true one: what is hidden is guessed."""
        known = self.of(moment)
        if isinstance(known, View):
            return known.sample(seed)
        return State(moment.game, engine_of(moment.game).world_of(data_of(known), seed))


@functools.lru_cache(maxsize=_REMEMBERED_STEPS)
def _effects(viewpoint: Viewpoint, game: Game, data: bytes, move: Move) -> list[Effect]:
    moment = Snapshot(game, data)
    return effects_of(viewpoint.of(moment), code_of(viewpoint.seen(moment, move)))


class Cursor:
    """Where in a match a page is looking, and with whose eyes."""

    def __init__(self, match: Match, looking: Looking) -> None:
        self.match = match
        self.looking = looking
        self.own = Viewpoint(_seat(match, looking))  # on the game itself
        nodes, at = match.tree.nodes, looking.at
        node = nodes[at] if at is not None and 0 <= at < len(nodes) else match.tip
        if match.draft or not self.may_see(node):
            node = match.tip
        self.node = node.parent if node.parent and node.is_fork else node

    def moved_to(self, node: Node) -> "Cursor":
        return Cursor(self.match, self.looking.model_copy(update={"at": node.number}))

    @property
    def moment(self) -> Snapshot:
        """With every secret that the server holds."""
        return self.node.moment

    @property
    def viewpoint(self) -> Viewpoint:
        return self.viewpoint_at(self.node)

    @property
    def is_latest(self) -> bool:
        return self.node is self.match.tip

    @property
    def is_covered(self) -> bool:
        """Whether the engine's cards are being kept off the screen at a table."""
        return self.match.arrangement.hides_cards and self.own.seat == ONLOOKER

    @property
    def person(self) -> int | None:
        """The seat of whoever has the screen, in a game that people play on it."""
        arrangement = self.match.arrangement
        if arrangement.mode != Mode.PLAY or self.awaited is not None:
            return None
        return self.match.holder if arrangement.is_shared else arrangement.seats[0]

    @functools.cached_property
    def awaited(self) -> int | None:
        """The person who must take a shared screen, since they know what the others may not."""
        holder, now = self.match.holder, self.match.tip.moment
        if not self.match.arrangement.is_shared or self.own.seat != ONLOOKER or holder is None:
            return None
        return None if data_of(now.view(holder)) == data_of(self.own.of(now)) else holder

    @functools.cached_property
    def line(self) -> list[Node]:
        """Through the cursor, from the root to the end of the game or of the variation."""
        line = self.match.tip.path()
        if self.node not in line:
            line = self.node.path()
            while children := [child for child in line[-1].children if not child.is_fork]:
                line.append(children[0])
        return [node for node in line if not node.is_fork]

    def viewpoint_at(self, node: Node) -> Viewpoint:
        return Viewpoint(EVERY_CARD) if node.fork else self.own

    def may_see(self, node: Node) -> bool:
        """A what-if line shows the real cards of whoever began it."""
        is_anyones = not self.match.is_playable
        return not node.fork or is_anyones or node.fork.seat in (ONLOOKER, self.own.seat)

    def require_uncovered(self) -> None:
        require(not self.is_covered, "", "Show the engine's cards first")


def seats_on_offer(match: Match) -> list[int]:
    """The viewpoints among which a page may choose freely, the usual one first."""
    arrangement, everyone = match.arrangement, list(range(match.game.players))
    if arrangement.mode == Mode.ANALYSIS:
        return [EVERY_CARD]
    if match.notes.is_open:
        return [EVERY_CARD, *everyone]
    if arrangement.mode == Mode.RECORD and sorted(arrangement.seats) == everyone:
        # A game that may yet go on is seen from one seat, so that opening it spoils nothing.
        is_spoilt = match.session.is_over or not match.has_secrets
        return [EVERY_CARD, *everyone] if is_spoilt else [*arrangement.seats, EVERY_CARD]
    return [ONLOOKER] if arrangement.is_shared else arrangement.seats


def _seat(match: Match, looking: Looking) -> int:
    seats = seats_on_offer(match)
    seat = seats[0] if looking.seat is None else looking.seat
    require(seat in seats, "seat", "is not one that this page may look from")
    if match.arrangement.hides_cards and not looking.peek:
        return ONLOOKER
    if seat == ONLOOKER and match.holder is not None and looking.claim == match.claim:
        return match.holder
    return seat
