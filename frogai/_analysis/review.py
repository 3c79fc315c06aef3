"""The review of a whole game."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from frogai._analysis.grading import Grade, Judge, Verdict
from frogai._model import formats
from frogai._model.game import Game
from frogai._model.internals import engine_of
from frogai._model.state import Move, Snapshot
from frogai._model.words import narrate, printable, seat_name


@dataclass(frozen=True)
class Review:
    end: Snapshot
    bots: list[str]  # by seat, if a ladder played the game
    judge: Judge
    verdicts: list[Verdict]
    unknown: list[int]  # the seats whose secrets the record lacks

    @property
    def game(self) -> Game:
        return self.end.game

    @property
    def seats(self) -> list[int]:
        """Those that were graded."""
        return sorted({verdict.turn.view.seat for verdict in self.verdicts})

    def name(self, seat: int) -> str:
        return seat_name(self.game, seat) + (
            f" ({printable(self.bots[seat])})" if self.bots else ""
        )

    def of(self, seat: int) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.turn.view.seat == seat]

    def grades(self, seat: int) -> dict[Grade, int]:
        counts = Counter(verdict.grade for verdict in self.of(seat))
        return {grade: counts[grade] for grade in Grade}

    def mean_loss(self, seat: int) -> float:
        return sum(verdict.loss for verdict in self.of(seat)) / len(self.of(seat))

    def axis(self) -> tuple[float, float]:
        """The payoffs that a plot should span."""
        low, high = self.game.payoff_range
        if high - low <= 2 * engine_of(self.game).swing:
            return low, high
        values = [verdict.value for verdict in self.verdicts]
        missed = [verdict.value + verdict.loss for verdict in self.verdicts]
        return min(values) - 1, max(missed) + 1

    def to_data(self) -> dict[str, Any]:
        return {
            "version": formats.REVIEW.version,
            "game": self.game.name,
            "search": vars(self.judge),
            "payoffs": self.end.payoffs() if self.end.is_over else None,
            "unknown_seats": self.unknown,
            "seats": [
                {
                    "seat": seat,
                    "name": seat_name(self.game, seat),
                    "bot": self.bots[seat] if self.bots else None,
                    "grades": self.grades(seat),
                    "mean_loss": self.mean_loss(seat),
                }
                for seat in self.seats
            ],
            "turns": list(map(_verdict_data, self.verdicts)),
        }


def _verdict_data(verdict: Verdict) -> dict[str, Any]:
    turn = verdict.turn

    def told(moves: list[Move]) -> list[dict[str, str]]:
        lines = narrate(turn.view, moves)
        return [{"text": line.text, "description": line.english} for line in lines]

    return {
        "turn": turn.number,
        "after": turn.after,
        "seat": turn.view.seat,
        "grade": verdict.grade,
        "value": verdict.value,
        "loss": verdict.loss,
        "error": verdict.error,
        "played": told(turn.moves),
        "better": verdict.better and told(verdict.better),
    }
