"""The clients of the load test. Each asks for a mix of things, and checks every answer."""

import asyncio
import itertools
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from grpc import StatusCode

from benchmarks.callers import Caller, Outcome
from frogai import View, suggest
from frogai._rpc.responses import to_duration
from frogai._rpc.services import Service

SEARCH_SECONDS = 0.1
BOT = "mcts"  # which counts simulations in every game, as `best` need not
RUSH_PERIOD = 20  # seconds between the moments at which every client calls at once
RUSH_LENGTH = 0.25  # seconds
DEADLINE = 0.2  # seconds, for a call that asks for a far longer search

_PATIENCE = 10  # seconds
_ANSWERED_OR_BUSY = (StatusCode.OK, StatusCode.RESOURCE_EXHAUSTED)
_BAD_SEARCHES = (
    {"simulations": 0},
    {"bot": "mtcs"},
    {"bot": "python:this.Class"},
    {"time_limit": to_duration(3600)},
    {"bot": "mcts:memory=60000"},
)


@dataclass(frozen=True)
class Puzzle:
    """A position to ask about."""

    service: Service
    view: View
    position: Any


@dataclass
class Sent:
    """One call, as its client saw it."""

    puzzle: Puzzle
    expected: tuple[StatusCode, ...]
    code: StatusCode | None = None
    cancelled_at: float | None = None  # on the wall clock, as the server's log is


@dataclass
class Ledger:
    calls: dict[str, Sent] = field(default_factory=dict)  # by request id
    faults: list[str] = field(default_factory=list)


class Visitor:
    """One client, with its own connection."""

    def __init__(self, caller: Caller, ledger: Ledger, name: str) -> None:
        self._caller = caller
        self._ledger = ledger
        self._ids = (f"{name}-{count}" for count in itertools.count())
        self._random = random.Random(name)

    async def search_steadily(self, puzzles: list[Puzzle], until: float) -> None:
        while time.monotonic() < until:
            await self._hint(self._random.choice(puzzles))

    async def mingle(self, puzzles: list[Puzzle], until: float, pause: float) -> None:
        """Pauses between errands for `pause` seconds on average, but is there for each rush."""
        errands: dict[Callable[[Puzzle], Awaitable[object]], int] = {
            self._take_turn: 10,
            self._analyze: 2,
            self._evaluate: 1,
            self._grade: 1,
            self._review: 1,
            self._draw: 1,
            self._meet_deadline: 2,
            self._cancel: 3,
            self._ask_badly: 3,
        }
        while True:
            left = until - time.monotonic()
            to_rush = (left - RUSH_PERIOD / 8) % RUSH_PERIOD + self._random.uniform(0, RUSH_LENGTH)
            await asyncio.sleep(min(self._random.expovariate(1 / pause), to_rush, left))
            if time.monotonic() >= until:
                return
            (errand,) = self._random.choices(list(errands), list(errands.values()))
            await errand(self._random.choice(puzzles))

    async def _hint(self, puzzle: Puzzle) -> list[Any]:
        search = self._search(SEARCH_SECONDS)
        return await self._ask(puzzle, "SuggestMove", _ANSWERED_OR_BUSY, search=search)

    async def _take_turn(self, puzzle: Puzzle) -> None:
        if answers := await self._hint(puzzle):
            (hint,) = answers
            self._check(hint.turn, "a hint had no turn")
            await self._ask(puzzle, "ApplyMoves", (StatusCode.OK,), moves=hint.turn, seed=1)
        else:
            await self._ask(puzzle, "ListMoves", (StatusCode.OK,))

    async def _analyze(self, puzzle: Puzzle) -> None:
        search = self._search(SEARCH_SECONDS)
        avoid = [{"moves": self._a_move(puzzle)}] * self._random.randint(0, 1)
        await self._stream(puzzle, "Analyze", search=search, avoid=avoid)

    async def _evaluate(self, puzzle: Puzzle) -> None:
        search = self._search(SEARCH_SECONDS)
        for answer in await self._ask(puzzle, "Evaluate", _ANSWERED_OR_BUSY, search=search):
            self._check(abs(sum(answer.payoffs) - 1) < 0.01, "chances did not add up")

    async def _grade(self, puzzle: Puzzle) -> None:
        fields = {"search": self._search(SEARCH_SECONDS), "turn": self._a_move(puzzle)}
        for answer in await self._ask(puzzle, "GradeTurn", _ANSWERED_OR_BUSY, **fields):
            self._check(answer.grade and answer.reason, "a turn had no grade")

    async def _review(self, puzzle: Puzzle) -> None:
        turn = suggest(puzzle.view, "random", seed=self._random.getrandbits(32)).turn
        moves = [{"text": move.text} for move in turn]
        await self._stream(puzzle, "ReviewGame", search=self._search(SEARCH_SECONDS), moves=moves)

    async def _draw(self, puzzle: Puzzle) -> None:
        turn = self._a_move(puzzle)
        for answer in await self._ask(puzzle, "DrawPosition", (StatusCode.OK,), turn=turn):
            self._check(answer.svg.startswith("<svg"), "a picture was not SVG")

    async def _stream(self, puzzle: Puzzle, name: str, **fields: Any) -> None:
        if answers := await self._ask(puzzle, name, _ANSWERED_OR_BUSY, **fields):
            finals = [answer.final for answer in answers]
            self._check(finals[-1] and sum(finals) == 1, "a stream lacked its one final")

    def _a_move(self, puzzle: Puzzle) -> list[dict[str, str]]:
        return [{"text": self._random.choice(puzzle.view.legal_moves()).text}]

    async def _meet_deadline(self, puzzle: Puzzle) -> None:
        search = self._search(_PATIENCE)
        expected = (StatusCode.DEADLINE_EXCEEDED, *_ANSWERED_OR_BUSY)
        await self._ask(puzzle, "SuggestMove", expected, timeout=DEADLINE, search=search)

    async def _cancel(self, puzzle: Puzzle) -> None:
        expected = (StatusCode.CANCELLED, *_ANSWERED_OR_BUSY)
        call, sent = self._start(puzzle, "SuggestMove", expected, search=self._search(2))
        await asyncio.sleep(self._random.uniform(0, SEARCH_SECONDS))
        sent.cancelled_at = time.time()
        call.cancel()
        await asyncio.wait([call])
        sent.code = StatusCode.CANCELLED if call.cancelled() else call.result()[0]

    async def _ask_badly(self, puzzle: Puzzle) -> None:
        refused = (StatusCode.INVALID_ARGUMENT,)
        search = self._random.choice(_BAD_SEARCHES)
        unread = StatusCode.RESOURCE_EXHAUSTED  # at a full queue
        await self._ask(puzzle, "SuggestMove", (*refused, unread), search=search)
        await self._ask(puzzle, "GradeTurn", (*refused, unread), turn=[{"text": "croak"}])
        await self._ask(puzzle, "ApplyMoves", refused, moves=[{"text": "croak"}])
        await self._ask(puzzle, "ListMoves", refused, position={"setup": {"players": 99}})

    def _search(self, seconds: float) -> dict[str, Any]:
        seed = self._random.getrandbits(32)
        return {"bot": BOT, "time_limit": to_duration(seconds), "seed": seed}

    def _check(self, condition: object, fault: str) -> None:
        if not condition:
            self._ledger.faults.append(fault)

    async def _ask(
        self, puzzle: Puzzle, name: str, expected: tuple[StatusCode, ...], **fields: Any
    ) -> list[Any]:
        """The responses, of which a call that failed has none."""
        call, sent = self._start(puzzle, name, expected, **fields)
        sent.code, responses = await call
        return responses

    def _start(
        self,
        puzzle: Puzzle,
        name: str,
        expected: tuple[StatusCode, ...],
        timeout: float = _PATIENCE,
        **fields: Any,
    ) -> tuple[asyncio.Task[Outcome], Sent]:
        method = puzzle.service.methods[name]
        request_id = next(self._ids)
        sent = self._ledger.calls[request_id] = Sent(puzzle, expected)
        request = method.request_type(**{"position": puzzle.position, **fields})
        return asyncio.create_task(self._caller(method, request, timeout, request_id)), sent
