"""Every figure about one setup, from one pass over its log."""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from math import inf, isfinite, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from frogai._base.errors import InvalidInputError, in_file, require
from frogai._model.words import pays_by_winning
from frogai._nn.luck import Floats, luck_coefficients
from frogai.ladder._log import LOG_NAME, read_log
from frogai.ladder._plan import Plan
from frogai.ladder._referee import Outcome
from frogai.playtest._jackknife import Statistic, Sums, ratio, sum_by_deal
from frogai.playtest._notes import STAGES, Notes, read_notes

_SHARE, _COUNT, _ANY = (0.0, 1.0), (0.0, inf), (-inf, inf)
_ENDINGS = ("won on points", "won without a lead in points", "draw", "capped")
_ON_POINTS, _WITHOUT_LEAD, _DRAW, _CAPPED = _ENDINGS
_DAMAGED = "has damaged notes; delete its line, and the game is played again"


class Key(NamedTuple):
    """A figure's place in the JSON: `setup[field]`, or the `field` of an item in a list."""

    section: str
    name: str
    field: str


@dataclass(frozen=True)
class Setup:
    name: str
    plan: Plan
    games: int
    forfeits: int  # which no figure counts
    figures: dict[Key, Statistic]
    histograms: dict[str, Counter[int]]


def read_setup(folder: Path) -> Setup:
    with read_log(folder / LOG_NAME) as (plan, outcomes):
        totals = _Totals(plan)
        for outcome in outcomes:
            with in_file(f"{folder / LOG_NAME}, deal {outcome.key.deal}"):
                try:
                    totals.add(outcome)
                except InvalidInputError:
                    raise
                except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
                    raise InvalidInputError("", _DAMAGED) from None
    cause = f"holds {totals.games} games played to the end, and {totals.forfeits} forfeited"
    require(totals.games > 1, str(folder), cause)
    figures = dict(totals.figures())
    return Setup(folder.name, plan, totals.games, totals.forfeits, figures, totals.histograms)


def _less_luck(payoffs: Floats, luck: Floats) -> Floats:
    """A game's seats share one coefficient, so that their payoffs add up as before."""
    return payoffs - luck_coefficients(payoffs, luck)[:, None] * luck


class _Totals:
    def __init__(self, plan: Plan) -> None:
        self.games = self.forfeits = 0
        self.histograms: dict[str, Counter[int]] = {
            name: Counter() for name in ("length", "scores", "margin")
        }
        self._game = game = plan.game
        self._first_seats = [game.sides.index(side) for side in range(max(game.sides) + 1)]
        self._is_contest = len(self._first_seats) > 1
        # Names come from the log as well, since a later frogai may word them otherwise.
        self._labels: list[str] = []
        self._card_names = list(game.card_names)
        self._sums = Sums()
        # Luck is fitted to all the games, so each keeps its deal, and five numbers for each seat.
        self._rows = array("f")

    def add(self, outcome: Outcome) -> None:
        if outcome.forfeit:
            self.forfeits += 1
            return
        notes = read_notes(outcome.notes)
        self.games += 1
        self._labels = self._labels or list(notes.score_lines[0])
        self._card_names += [name for name in notes.cards if name not in self._card_names]
        amounts = dict(self._amounts(outcome, notes))
        require(isfinite(sum(amounts.values()) + sum(notes.later_luck)), "", _DAMAGED)
        self._sums.add(outcome.key.deal, amounts)
        cards = [self._card_names.index(name) if name else -1 for name in notes.first_cards]
        by_seat = outcome.payoffs, outcome.luck, outcome.scores, cards, notes.later_luck
        for row in zip(*by_seat, strict=True):
            self._rows.extend((outcome.key.deal, *row))

    def _amounts(self, outcome: Outcome, notes: Notes) -> Iterator[tuple[Hashable, float]]:
        scores = [outcome.scores[seat] for seat in self._first_seats]
        payoffs = [outcome.payoffs[seat] for seat in self._first_seats]
        winner = max(range(len(scores)), key=lambda side: (payoffs[side], scores[side]))
        margin = scores[winner] - max(scores[:winner] + scores[winner + 1 :], default=0)
        ending = _ON_POINTS if margin > 0 else _WITHOUT_LEAD
        if outcome.capped or payoffs.count(max(payoffs)) > 1:
            ending = _CAPPED if outcome.capped else _DRAW
        self.histograms["length"][int(notes.turns)] += 1
        self.histograms["scores"].update(scores)
        self.histograms["margin"].update([margin] * self._is_contest)
        yield from {
            "games": 1,
            "length": notes.turns,
            "length squared": notes.turns**2,
            "decisions": sum(notes.moves.values()),
            "scores": sum(scores) / len(scores),
            "scores squared": sum(score**2 for score in scores) / len(scores),
            "winning_score": scores[winner],
            "first_mover": outcome.payoffs[notes.first_mover],
            ("first", str(notes.first_mover)): 1,
            "margin": margin,
            "margin squared": margin**2,
            "lead_changes": float(notes.lead_changes),
            "winner_known": float(notes.winner_known),
            ("ending", ending): 1,
            ("last", str(notes.last_effect)): 1,
        }.items()
        sheets = [notes.score_lines[seat] for seat in self._first_seats]
        for label in self._labels:
            yield ("line", label), sum(sheet[label] for sheet in sheets) / len(sheets)
            yield ("winner's line", label), sheets[winner][label]
        for stage, share in enumerate(notes.favourite_won):
            yield ("favourite", stage), float(share)
        for kind in ("moves", "effects", "cards", "offered", "kept"):
            for name, count in getattr(notes, kind).items():
                yield (kind, name), float(count)
        for name in notes.effects:
            yield ("games with", name), 1

    def figures(self) -> Iterator[tuple[Key, Statistic]]:
        rows = np.frombuffer(self._rows, np.float32).reshape(self.games, self._game.players, -1)
        deals = rows[:, 0, 0].astype(int)
        payoffs, luck, scores, cards, later = np.moveaxis(rows[..., 1:], -1, 0).astype(float)
        yield from self._seats(deals, payoffs, luck, scores)
        yield from self._whole_games()
        yield Key("", "", "luck"), self._part_of_luck(deals, payoffs, luck)
        yield from self._events()
        yield from self._cards(deals, payoffs, later, scores, cards)

    def _mean(self, name: Hashable, bounds: tuple[float, float]) -> Statistic:
        games = self._sums["games"]
        return Statistic.of(ratio(self._sums[name], games), games, bounds)

    def _seats(
        self, deals: np.ndarray, payoffs: Floats, luck: Floats, scores: Floats
    ) -> Iterator[tuple[Key, Statistic]]:
        game, games = self._game, self._sums["games"]
        measure = "share" if pays_by_winning(game) else "payoff"
        corrected = _less_luck(payoffs, luck)
        for side, seat in enumerate(self._first_seats):
            names = (
                name for name, its in zip(game.seat_names, game.sides, strict=True) if its == side
            )
            team = " and ".join(names)
            lead = scores[:, seat] - scores[:, self._first_seats].mean(axis=1)
            for field, samples, bounds in (
                (measure, corrected[:, seat], game.payoff_range),
                (f"raw_{measure}", payoffs[:, seat], game.payoff_range),
                ("score", scores[:, seat], _ANY),
                *[("lead", lead, _ANY)] * self._is_contest,
            ):
                mean = ratio(sum_by_deal(deals, samples), games)
                yield Key("seats", team, field), Statistic.of(mean, games, bounds)

    def _whole_games(self) -> Iterator[tuple[Key, Statistic]]:
        means = {"length": _COUNT, "decisions": _COUNT, "scores": _ANY}
        if self._is_contest:
            means |= {"winning_score": _ANY, "margin": _ANY}
            means |= {"lead_changes": _COUNT, "winner_known": _SHARE}
        if len(self._sums.names("first")) > 1:  # so that no seat's figure tells of it
            means["first_mover"] = self._game.payoff_range
        for name, bounds in means.items():
            yield Key("", "", name), (mean := self._mean(name, bounds))
            if name in self.histograms:
                variance = self._mean(f"{name} squared", _ANY).replicates - mean.replicates**2
                spread = Statistic.of(np.sqrt(variance.clip(0)), self._sums["games"], _COUNT)
                yield Key("", "", f"{name}_spread"), spread
        for label in self._labels:
            yield Key("score_lines", label, "points"), self._mean(("line", label), _ANY)
            if self._is_contest:
                winners = self._mean(("winner's line", label), _ANY)
                yield Key("score_lines", label, "winners_points"), winners
        for ending in _ENDINGS if self._is_contest else ():
            yield Key("endings", ending, "games"), self._mean(("ending", ending), _SHARE)
        for stage in range(STAGES * self._is_contest):
            key = Key("favourites", f"{stage / STAGES:.0%}", "share")
            yield key, self._mean(("favourite", stage), _SHARE)

    def _part_of_luck(self, deals: np.ndarray, payoffs: Floats, luck: Floats) -> Statistic:
        """How much of the payoffs' variance their luck explains: the square of the correlation."""
        y, x = (each - each.mean(axis=0) for each in (payoffs, luck))
        xy, xx, yy = (sum_by_deal(deals, each.sum(axis=1)) for each in (x * y, x * x, y * y))
        return Statistic.of(ratio(xy.clip(0) ** 2, xx * yy), self._sums["games"], _SHARE)

    def _events(self) -> Iterator[tuple[Key, Statistic]]:
        for kind in self._sums.names("last"):
            yield Key("last_effects", kind, "games"), self._mean(("last", kind), _SHARE)
        for kind in self._sums.names("moves"):
            yield Key("moves", kind, "count"), self._mean(("moves", kind), _COUNT)
        kinds = [str(kind) for kind in self._game.effect_kinds if kind != "game_over"]
        for kind in dict.fromkeys(kinds + self._sums.names("effects")):
            yield Key("effects", kind, "count"), self._mean(("effects", kind), _COUNT)
            yield Key("effects", kind, "games"), self._mean(("games with", kind), _SHARE)

    def _cards(
        self, deals: np.ndarray, payoffs: Floats, luck: Floats, scores: Floats, cards: Floats
    ) -> Iterator[tuple[Key, Statistic]]:
        """A card's worth is what the seats that got it by lot gained over the mean of all seats."""
        corrected = _less_luck(payoffs, luck)
        measures = {"worth": corrected} | ({"points": scores} if self._is_contest else {})
        seats = self._sums["games"] * self._game.players
        for number, name in enumerate(self._card_names):
            yield Key("cards", name, "count"), self._mean(("cards", name), _COUNT)
            if (offers := self._sums["offered", name])[0]:
                kept = ratio(self._sums["kept", name], offers)
                yield Key("cards", name, "kept"), Statistic.of(kept, offers, _SHARE)
            holders = sum_by_deal(deals, (cards == number).sum(axis=1))
            for field, results in measures.items() if holders[0] else ():
                gain = ratio(sum_by_deal(deals, (results * (cards == number)).sum(axis=1)), holders)
                gain -= ratio(sum_by_deal(deals, results.sum(axis=1)), seats)
                # A few holders who all lost say little of the spread, which all the seats do.
                least = results.std() * sqrt(1 / holders[0] - 1 / seats[0])
                yield Key("cards", name, field), Statistic.of(gain, holders, _ANY, least)
