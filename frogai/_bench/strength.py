"""Strength against depth and against simulations, from one ladder.

Each bot meets the two below it in its series, since games between near equals tell the most. Both
series start from the shallowest search, which is the anchor: a weaker one would lose every game,
and leave every rating as vague as that gap.
"""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice, takewhile
from pathlib import Path

from frogai._analysis.hint import suggest
from frogai._base.errors import InvalidInputError
from frogai._bench.positions import decisions, staged_positions
from frogai._bench.subjects import Subject, choose_subjects
from frogai._bots.spec import BotSpec, with_option
from frogai._model.game import Game
from frogai._search.budget import StopReason
from frogai.ladder import Ladder, Results
from frogai.ladder._log import LOG_NAME, read_log
from frogai.ladder._ratings import Estimate
from frogai.ladder._referee import Search

DEPTH_OPTION = "turns"  # of expectimax with a width; without, whole turns are out of reach
DEPTH_BOT = "expectimax:width=4"
FEWEST_SIMULATIONS = 16

_FEWEST_STEPS, _MOST_STEPS = 2, 8  # in a series whose end is not given
_GAME_SECONDS = 2.0  # that a game between the strongest bots of such a series should take


@dataclass(frozen=True)
class Step:
    """One bot of a series. Its costs are for a turn in which it searched."""

    limit: int
    elo: Estimate | None  # over the anchor
    score: Estimate | None  # in solitaire instead
    raw_elo: Estimate | None  # these two are not corrected for luck
    raw_score: Estimate | None
    games: int
    seconds: float
    median_seconds: float
    longest_seconds: float
    nodes: float
    depth: float  # in decisions
    turns: float  # the same in whole turns

    @property
    def strength(self) -> Estimate:
        return self.elo or self.score or Estimate(0.0)

    @property
    def raw_strength(self) -> Estimate:
        return self.raw_elo or self.raw_score or Estimate(0.0)


@dataclass(frozen=True)
class Series:
    bot: str
    evaluator: str
    option: str  # that is varied
    steps: list[Step]


@dataclass(frozen=True)
class Strength:
    game: str
    players: int
    anchor: str
    games: int
    forfeits: int
    series: list[Series]


@dataclass(frozen=True)
class Sweep:
    subject: Subject
    option: str
    limits: list[int]

    @property
    def bots(self) -> list[str]:
        return [_limited(self.subject, self.option, limit) for limit in self.limits]


def plan_sweeps(
    game: Game, bots: Sequence[str], depth: int | None, simulations: int | None, folder: Path
) -> list[Sweep]:
    """A series whose end is not given ends where the log's does, or else where games get slow."""
    subjects = choose_subjects(game, bots or ["best"], DEPTH_BOT)
    logged = _logged_names(folder)

    def sweep(subject: Subject, option: str, limits: Iterator[int], last: int | None) -> Sweep:
        if last:
            return Sweep(subject, option, list(takewhile(lambda limit: limit <= last, limits)))
        if logged:
            known = takewhile(lambda limit: _limited(subject, option, limit) in logged, limits)
            if resumed := list(known):
                return Sweep(subject, option, resumed)
            raise InvalidInputError(str(folder), f"holds no games of {subject.bot}; use another")
        return Sweep(subject, option, _affordable(game, subject, option, limits))

    doublings = (FEWEST_SIMULATIONS << power for power in count())
    is_filtered = "width" in BotSpec.parse(subjects.depth.bot).options
    return [
        sweep(subjects.depth, DEPTH_OPTION if is_filtered else "depth", count(1), depth),
        sweep(subjects.simulations, "simulations", doublings, simulations),
    ]


def _limited(subject: Subject, option: str, limit: int) -> str:
    return with_option(subject.bot, option, str(limit))


def _logged_names(folder: Path) -> tuple[str, ...]:
    with suppress(InvalidInputError), read_log(folder / LOG_NAME) as (plan, _):
        return plan.names
    return ()  # the ladder says what is wrong with a log, if there is one


def _affordable(game: Game, subject: Subject, option: str, limits: Iterator[int]) -> list[int]:
    turns = decisions(game)
    views = [state.view(state.player) for state in staged_positions(turns).values()]
    # The staged positions are among the hardest, so each gets twice a mean turn's time.
    seconds = 2 * _GAME_SECONDS / len(turns)

    def fits(limit: int) -> bool:
        bot = _limited(subject, option, limit)
        reports = [suggest(view, bot, seconds=seconds, seed=1).report for view in views]
        return sum(report.stop_reason == StopReason.TIME for report in reports) < len(views) / 2

    first = list(islice(limits, _FEWEST_STEPS))
    return first + list(takewhile(fits, islice(limits, _MOST_STEPS - _FEWEST_STEPS)))


def ladder_of(game: Game, sweeps: list[Sweep], games: int | None, seed: int) -> Ladder:
    by_depth, by_simulations = (sweep.bots for sweep in sweeps)
    lineups = [
        [(bot, rival)[side % 2] for side in range(max(game.sides) + 1)]
        for chain in (by_depth, by_depth[:1] + by_simulations)
        for place, bot in enumerate(chain)
        for rival in chain[:place][-2:]
    ]
    bots = by_depth + by_simulations
    return Ladder(game, bots, games=games, seed=seed, lineups=lineups if game.players > 1 else ())


def strength_of(results: Results, sweeps: list[Sweep], folder: Path) -> Strength:
    searches: defaultdict[str, list[Search]] = defaultdict(list)
    with read_log(folder / LOG_NAME) as (plan, outcomes):
        for outcome in outcomes:
            seating = plan.seating(outcome.key)
            for search in outcome.searches:
                searches[plan.names[seating[search.seat]]].append(search)

    def step(limit: int, name: str) -> Step:
        standing = results.standing(name)
        _, seconds, nodes, turns = zip(*searches[name] or [Search(0, 0, 0, 0)], strict=True)
        return Step(
            limit,
            standing.elo,
            standing.score,
            standing.raw_elo,
            standing.raw_score,
            standing.games,
            statistics.fmean(seconds),
            statistics.median(seconds),
            max(seconds),
            statistics.fmean(nodes),
            standing.depth or 0.0,
            statistics.fmean(turns),
        )

    series = [
        Series(
            sweep.subject.bot,
            sweep.subject.evaluator,
            sweep.option,
            list(map(step, sweep.limits, sweep.bots)),
        )
        for sweep in sweeps
    ]
    forfeits = sum(each.games for each in results.forfeits)
    return Strength(results.game, results.players, results.anchor, results.games, forfeits, series)
