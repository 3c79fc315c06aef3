"""Running totals over the games of a ladder.

Each line-up's deals count in order, and only when whole. So the totals do not depend on which game
happened to end first, and a sequential test stops at the same deal on any number of workers.
"""

import copy
import hashlib
from array import array
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from frogai.ladder._plan import Key, Plan
from frogai.ladder._ratings import Evidence, design_of
from frogai.ladder._referee import Effort, Forfeit, Outcome
from frogai.ladder._sprt import SequentialTest


@dataclass
class BotTotals:
    games: int = 0
    seats: int = 0  # a bot may hold several in one game
    payoff: float = 0.0
    points: int = 0
    effort: Effort = field(default_factory=Effort)
    forfeits: Counter[str] = field(default_factory=Counter)  # by reason
    first_causes: dict[str, str] = field(default_factory=dict)  # by reason


@dataclass(frozen=True, slots=True)
class _Summary:
    """An outcome without its moves, since many may have to wait for an earlier one."""

    fingerprint: bytes
    scores: list[int]
    payoffs: list[float]
    luck: list[float]
    capped: bool
    forfeit: Forfeit | None
    effort: list[Effort]


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.logged = 0
        self.games = 0  # in whole deals
        self.capped = 0
        self.duplicates = 0
        self._deals = [0] * len(plan.lineups)
        self._shares = [array("d") for _ in plan.lineups]
        self._luck = [array("d") for _ in plan.lineups]
        self._waiting: dict[Key, _Summary] = {}
        self._fingerprints: set[bytes] = set()
        # Kept apart by line-up, so that no sum depends on how the line-ups' games interleave.
        self._bots: list[dict[int, BotTotals]] = [{} for _ in plan.lineups]
        sides = plan.game.sides
        self._first_seats = [sides.index(side) for side in range(max(sides) + 1)]
        self._designs = [design_of(each, sides, len(plan.names)) for each in plan.lineups]
        self.test = SequentialTest(plan.sprt, self._designs[0][..., 0]) if plan.sprt else None
        self.raw_test = copy.deepcopy(self.test)  # is told of no luck, and decides nothing

    @property
    def is_decided(self) -> bool:
        return bool(self.test and self.test.accepted)

    @property
    def rates_all(self) -> bool:
        """Whether every line-up has a whole deal."""
        return all(self._deals)

    def __contains__(self, key: Key) -> bool:
        return key.deal < self._deals[key.lineup] or key in self._waiting

    def add(self, outcome: Outcome) -> None:
        self.logged += 1
        lineup = outcome.key.lineup
        played = "\n".join([str(lineup), *outcome.moves]).encode(errors="replace")
        self._waiting[outcome.key] = _Summary(
            hashlib.blake2b(played, digest_size=8).digest(),
            outcome.scores,
            outcome.payoffs,
            outcome.luck,
            outcome.capped,
            outcome.forfeit,
            outcome.effort,
        )
        turns = range(len(self.plan.lineups[lineup]))
        while not self.is_decided:
            keys = [Key(lineup, self._deals[lineup], turn) for turn in turns]
            if not all(key in self._waiting for key in keys):
                return
            games = [self._waiting.pop(key) for key in keys]
            for key, game in zip(keys, games, strict=True):
                self._count(key, game)
            shares, luck = zip(*map(self._by_side, games), strict=True)
            self._shares[lineup].extend(chain(*shares))
            self._luck[lineup].extend(chain(*luck))
            self._deals[lineup] += 1
            if self.test and self.raw_test:
                self.test.add(np.array(shares), np.array(luck))
                self.raw_test.add(np.array(shares), np.zeros_like(luck))

    def evidence(self) -> list[Evidence]:
        """For each line-up. In solitaire the shares are the payoffs themselves."""
        return [
            Evidence(design, *(np.array(each).reshape(-1, *design.shape[:2]) for each in samples))
            for design, *samples in zip(self._designs, self._shares, self._luck, strict=True)
        ]

    def totals(self, bot: int) -> BotTotals:
        total = BotTotals()
        for part in (each[bot] for each in self._bots if bot in each):
            total.games += part.games
            total.seats += part.seats
            total.payoff += part.payoff
            total.points += part.points
            total.effort.add(part.effort)
            total.forfeits += part.forfeits
            total.first_causes = part.first_causes | total.first_causes
        return total

    def _count(self, key: Key, game: _Summary) -> None:
        self.games += 1
        self.capped += game.capped
        bots = self._bots[key.lineup]
        seating = self.plan.seating(key)
        for bot in set(seating):
            if bot not in bots:
                bots[bot] = BotTotals()
            bots[bot].games += 1
        for seat, bot in enumerate(seating):
            bots[bot].seats += 1
            bots[bot].payoff += game.payoffs[seat]
            bots[bot].points += game.scores[seat]
            bots[bot].effort.add(game.effort[seat])
        if game.forfeit:
            culprit = bots[seating[game.forfeit.seat]]
            culprit.forfeits[game.forfeit.reason] += 1
            culprit.first_causes.setdefault(game.forfeit.reason, game.forfeit.cause)
        else:
            self.duplicates += game.fingerprint in self._fingerprints
            self._fingerprints.add(game.fingerprint)

    def _by_side(self, game: _Summary) -> tuple[list[float], list[float]]:
        """Each side's part of all that was won above the lowest payoff, and its luck in those."""
        if self.plan.is_solitaire:
            return game.payoffs, game.luck
        low, high = self.plan.game.payoff_range
        gains = [game.payoffs[seat] - low for seat in self._first_seats]
        luck = [game.luck[seat] / (high - low) for seat in self._first_seats]
        total, common = sum(gains), sum(luck) / len(luck)
        shares = [gain / total if total else 1 / len(gains) for gain in gains]
        return shares, [each - common for each in luck]
