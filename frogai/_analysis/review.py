"""The review of a whole game."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from _frogai.search.clock import Stop
from frogai._analysis.chances import Chance, chances_of
from frogai._analysis.grading import Grade, Judge, Verdict, judge_for, reviewing_bot
from frogai._analysis.hint import read_seed
from frogai._analysis.turns import Turn, split
from frogai._base.errors import require
from frogai._model import formats
from frogai._model.game import Game
from frogai._model.internals import code_of, engine_of
from frogai._model.records import Record
from frogai._model.state import Move, Snapshot, View
from frogai._model.words import find_seats, narrate, printable, seat_name
from frogai._search.budget import Budget, Limits

_COSTLIEST = 3
_NEGLIGIBLE_LOSS = 0.01
_STROKES = 5
_LEAST_STROKE = 0.02  # of the swing between a good payoff and a bad one


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn(Verdict):
    turn: int  # among those that held a choice, from 1
    after: int  # how many moves of the game come before it
    luck: float  # what chance added to its seat's expected payoff, since that seat's last turn
    view: View = field(repr=False)  # what its seat knew

    @property
    def seat(self) -> int:
        return self.view.seat


@dataclass(frozen=True)
class SeatReview:
    seat: int
    name: str
    bot: str | None  # if a ladder played the game
    grades: dict[Grade, int]
    mean_loss: float
    accuracy: float  # the mean over its turns, from 0 to 1
    luck: float  # what chance added to its expected payoff, over the whole game


@dataclass(frozen=True)
class Review:
    end: Snapshot = field(repr=False)
    search: dict[str, Any]  # the bot, the simulations a turn, and the seed
    turns: list[ReviewedTurn]
    unknown_seats: list[int]  # whose secrets the record lacks
    bots: Sequence[str] = ()  # by seat, if a ladder played the game
    chances: Sequence[Chance] = field(default=(), repr=False)

    @property
    def game(self) -> Game:
        return self.end.game

    @property
    def payoffs(self) -> list[float] | None:
        return self.end.payoffs() if self.end.is_over else None

    @property
    def seats(self) -> list[SeatReview]:
        """Those that were graded."""
        return [self._summary(seat) for seat in sorted({turn.seat for turn in self.turns})]

    @property
    def costliest(self) -> list[ReviewedTurn]:
        return ranked_faults(self.turns)[:_COSTLIEST]

    @property
    def strokes_of_luck(self) -> list[Chance]:
        """The rolls and draws that mattered, the greatest first."""
        least = _LEAST_STROKE * engine_of(self.game).swing
        ranked = sorted(self.chances, key=lambda chance: -chance.swing)
        return [chance for chance in ranked[:_STROKES] if chance.swing >= least]

    def name(self, seat: int) -> str:
        """With its bot's, if it has one."""
        bot = f" ({printable(self.bots[seat])})" if self.bots else ""
        return seat_name(self.game, seat) + bot

    def turns_of(self, seat: int) -> list[ReviewedTurn]:
        return [turn for turn in self.turns if turn.seat == seat]

    def to_data(self) -> dict[str, Any]:
        """What `frogai review --json` prints."""
        return {
            "version": formats.REVIEW.version,
            "game": self.game.name,
            "search": self.search,
            "payoffs": self.payoffs,
            "unknown_seats": self.unknown_seats,
            "seats": list(map(vars, self.seats)),
            "costliest": [turn.turn for turn in self.costliest],
            "strokes_of_luck": [
                vars(chance) | {"move": chance.move.text} for chance in self.strokes_of_luck
            ],
            "turns": [
                {"turn": turn.turn, "after": turn.after, "seat": turn.seat, "luck": turn.luck}
                | verdict_data(turn.view, turn)
                for turn in self.turns
            ],
        }

    def _summary(self, seat: int) -> SeatReview:
        turns = self.turns_of(seat)
        counts = Counter(turn.grade for turn in turns)
        return SeatReview(
            seat,
            seat_name(self.game, seat),
            self.bots[seat] if self.bots else None,
            {grade: counts[grade] for grade in Grade},
            mean_loss=fmean(turn.loss for turn in turns),
            accuracy=fmean(turn.accuracy for turn in turns),
            luck=sum(chance.luck[seat] for chance in self.chances),
        )


def ranked_faults(turns: Iterable[ReviewedTurn]) -> list[ReviewedTurn]:
    """Those that lost most payoff come first, and then those that lost only points."""

    def rank(turn: ReviewedTurn) -> tuple[float, float]:
        return turn.loss if turn.loss >= _NEGLIGIBLE_LOSS else 0, turn.cost

    return sorted((turn for turn in turns if turn.is_fault), key=rank, reverse=True)


def payoff_axis(review: Review) -> tuple[float, float]:
    """The payoffs that a plot should span."""
    low, high = review.game.payoff_range
    if high - low <= 2 * engine_of(review.game).swing:
        return low, high
    values = [value for turn in review.turns for value in (turn.value, turn.best_value)]
    return min(values) - 1, max(values) + 1


def verdict_data(view: View, verdict: Verdict) -> dict[str, Any]:
    def told(moves: list[Move]) -> list[dict[str, str]]:
        return [{"text": line.text, "description": line.english} for line in narrate(view, moves)]

    figures = ("grade", "value", "best_value", "loss", "error", "points_lost", "cost", "reason")
    return {name: getattr(verdict, name) for name in figures} | {
        "played": told(verdict.played),
        "better": verdict.better and told(verdict.better),
    }


def turns_to_review(
    record: Record, seats: Iterable[int | str] | None, name: str = "seats"
) -> tuple[list[Turn], list[int]]:
    """Those of some seats, or of all, and the seats whose secrets the record lacks."""
    if not isinstance(record, Record):
        raise TypeError(f"expected a record, not a {type(record).__name__}")
    turns, unknown = split(record)
    given = [seats] if isinstance(seats, int | str) else seats or []
    wanted = find_seats(record.game, list(map(str, given)), name)
    for seat in wanted:
        require(
            seat not in unknown, name, f"the record lacks what {seat_name(record.game, seat)} knew"
        )
    turns = [turn for turn in turns if not wanted or turn.view.seat in wanted]
    return list(with_luck(turns, chances_of(record))), unknown


def with_luck(turns: Iterable[Turn], chances: Sequence[Chance]) -> Iterator[Turn]:
    counted: dict[int, int] = {}  # by seat, how many of the chances
    for turn in turns:
        seat, earlier = turn.view.seat, bisect(chances, turn.after, key=lambda each: each.after)
        since, counted[seat] = chances[counted.get(seat, 0) : earlier], earlier
        yield replace(turn, luck=sum(chance.luck[seat] for chance in since))


def review_turn(turn: Turn, judge: Judge, budget: Budget) -> ReviewedTurn:
    return placed(turn, judge.grade(turn.view, tuple(map(code_of, turn.moves)), budget))


def placed(turn: Turn, verdict: Verdict) -> ReviewedTurn:
    return ReviewedTurn(
        **vars(verdict), turn=turn.number, after=turn.after, luck=turn.luck, view=turn.view
    )


def review_turns(turns: Iterable[Turn], judge: Judge, stop: Stop) -> Iterator[ReviewedTurn]:
    """It ends at the stop, and drops the turn that was cut short."""
    for turn in turns:
        reviewed = review_turn(turn, judge, Budget(judge.limits, stop))
        if stop.is_set():
            return
        yield reviewed


def review(
    record: Record,
    seats: Iterable[int | str] | None = None,
    bot: str | None = None,
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    threads: int | None = None,
    seed: int | None = 0,
    stop: Stop | None = None,
    on_turn: Callable[[ReviewedTurn, int], object] | None = None,
) -> Review:
    """Grades each whole turn that held a choice, as `grade` would. The limits are for each turn.

    `seats` are numbers or names. `on_turn` is given each turn as it is graded, and how many there
    are in all. After `stop`, the review has only the turns that were graded by then.
    """
    turns, unknown = turns_to_review(record, seats)
    limits = Limits(seconds, simulations, None, threads)
    judge = judge_for(record.game, bot, limits, read_seed(seed))
    reviewed = []
    for turn in review_turns(turns, judge, stop or Stop()):
        reviewed.append(turn)
        if on_turn:
            on_turn(turn, len(turns))
    bot = reviewing_bot(record.game) if bot is None else bot
    search = {"bot": bot, "simulations": judge.limits.simulations, "seed": judge.seed}
    return Review(record.end(), search, reviewed, unknown, chances=chances_of(record))
