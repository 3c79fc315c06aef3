"""What a ladder found, worked out from its tally."""

from dataclasses import asdict, dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from frogai._base.messages import to_data
from frogai._nn.luck import Floats, less_luck
from frogai.ladder._plan import Plan, Rotation, bots_in
from frogai.ladder._ratings import (
    Estimate,
    Evidence,
    Fit,
    confidence_in_mean,
    fit_ratings,
    mean_of,
)
from frogai.ladder._sweep import Sweep
from frogai.ladder._tally import Tally

_VERSION = 1
_SHARE_STEP = 0.75  # gives a clean sweep about the margin of the rule of three
_POINT_STEP = 1.0
_TRACE_POINTS = 200


@dataclass(frozen=True)
class Standing:
    name: str
    bot: str  # with every option and limit resolved
    elo: Estimate | None  # above the anchor's; None in solitaire
    score: Estimate | None  # in solitaire, the mean
    lead: Estimate | None  # in solitaire, the mean over the anchor's on the same deals
    raw_elo: Estimate | None  # these three are the same, but not corrected for luck
    raw_score: Estimate | None
    raw_lead: Estimate | None
    above_next: float | None  # the confidence that it is stronger than the next in the table
    games: int
    mean_payoff: float | None
    mean_points: float | None
    seconds: float | None  # a call
    depth: float | None  # a search, in decisions
    simulations: float | None  # a search
    forfeits: int
    fingerprint: str  # of its engine and weights


@dataclass(frozen=True)
class Lineup:
    seats: list[str]  # before any rotation
    games: int
    shares: dict[str, Estimate]  # of the wins, for all of a bot's seats together
    raw_shares: dict[str, Estimate]  # not corrected for luck
    par: dict[str, float]  # the shares that equal bots would expect


@dataclass(frozen=True)
class SeatAdvantage:
    seats: list[int]  # several for a team
    share: float | None
    elo: Estimate  # above the average side


@dataclass(frozen=True)
class Forfeits:
    name: str
    reason: str
    games: int
    first_cause: str


@dataclass(frozen=True)
class SprtResult:
    elo0: float
    elo1: float
    alpha: float
    beta: float
    accepted: str | None  # H0 or H1
    llr: float
    raw_llr: float  # after the same deals, not corrected for luck
    bounds: tuple[float, float]
    trace: list[tuple[int, float]]  # games, and the log-likelihood ratio after them


@dataclass(frozen=True)
class Results:
    """The fields are those of the JSON, which docs/ladders.md describes."""

    game: str
    players: int
    seed: int
    anchor: str
    judge: str  # of luck
    games: int
    deals: int
    uncounted: int
    capped: int
    duplicates: int
    standings: list[Standing]  # best first
    cross_table: dict[str, dict[str, float]]
    lineups: list[Lineup]
    seats: list[SeatAdvantage]
    forfeits: list[Forfeits]
    sprt: SprtResult | None
    sweep: Sweep | None
    bots: list[str]  # the names in the order given, with those of a sweep first
    setup: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {"version": _VERSION, **asdict(self)}

    def standing(self, name: str) -> Standing:
        return {standing.name: standing for standing in self.standings}[name]


def results_of(tally: Tally, anchor: str) -> Results:
    plan = tally.plan
    evidence, bots, index = tally.evidence(), len(plan.names), plan.names.index(anchor)
    if plan.is_solitaire:
        strengths, lineups, seats = _by_score(evidence[0], index), [], []
    else:
        corrected = [each.corrected(bots) for each in evidence]
        fit, raw_fit = fit_ratings(corrected, bots), fit_ratings(evidence, bots)
        strengths = _by_elo(fit, raw_fit, bots, index)
        lineups = list(map(partial(_lineup, plan), plan.lineups, corrected, evidence))
        seats = _seats(plan, evidence, raw_fit)
    return Results(
        game=plan.game.name,
        players=plan.game.players,
        seed=plan.seed,
        anchor=anchor,
        judge=plan.judge,
        games=tally.games,
        deals=sum(len(each.shares) for each in evidence),
        uncounted=tally.logged - tally.games,
        capped=tally.capped,
        duplicates=tally.duplicates,
        standings=[_standing(tally, bot, strength) for bot, strength in strengths.items()],
        cross_table=_cross_table(plan, evidence),
        lineups=lineups,
        seats=seats,
        forfeits=_forfeits(tally),
        sprt=_sprt(tally),
        sweep=plan.sweep,
        bots=list(plan.names),
        setup=to_data(plan.game.setup),
    )


@dataclass
class _Strength:
    elo: Estimate | None = None
    score: Estimate | None = None
    lead: Estimate | None = None
    raw_elo: Estimate | None = None
    raw_score: Estimate | None = None
    raw_lead: Estimate | None = None
    above_next: float | None = None


def _by_elo(fit: Fit, raw_fit: Fit, bots: int, anchor: int) -> dict[int, _Strength]:
    unit = np.eye(len(fit.parameters))

    def elo(fit: Fit, bot: int) -> Estimate:
        return Estimate(0.0) if bot == anchor else fit.estimate(unit[bot] - unit[anchor])

    ranked = {
        bot: _Strength(elo=elo(fit, bot), raw_elo=elo(raw_fit, bot))
        for bot in sorted(range(bots), key=lambda bot: -fit.parameters[bot])
    }
    for bot, following in pairwise(ranked):
        ranked[bot].above_next = fit.confidence(unit[bot] - unit[following])
    return ranked


def _by_score(evidence: Evidence, anchor: int) -> dict[int, _Strength]:
    raw = evidence.shares[..., 0].T
    scores = list(map(less_luck, raw, evidence.luck[..., 0].T))

    def leads(bot: int, rival: int) -> Floats:
        """Two bots that play much alike share their luck, and it has cancelled already."""
        both = scores[bot] - scores[rival], raw[bot] - raw[rival]
        return min(both, key=lambda samples: mean_of(samples, _POINT_STEP).margin)

    def lead(bot: int, samples: Floats) -> Estimate:
        return Estimate(0.0) if bot == anchor else mean_of(samples, _POINT_STEP)

    ranked = {
        bot: _Strength(
            score=mean_of(scores[bot], _POINT_STEP),
            lead=lead(bot, leads(bot, anchor)),
            raw_score=mean_of(raw[bot], _POINT_STEP),
            raw_lead=lead(bot, raw[bot] - raw[anchor]),
        )
        for bot in sorted(range(len(scores)), key=lambda bot: -scores[bot].sum())
    }
    for bot, following in pairwise(ranked):
        ranked[bot].above_next = confidence_in_mean(leads(bot, following), _POINT_STEP)
    return ranked


def _ratio(total: float, count: float) -> float | None:
    return float(total / count) if count else None


def _standing(tally: Tally, bot: int, strength: _Strength) -> Standing:
    totals = tally.totals(bot)
    effort = totals.effort
    return Standing(
        name=tally.plan.names[bot],
        bot=tally.plan.bots[bot],
        **vars(strength),
        games=totals.games,
        mean_payoff=_ratio(totals.payoff, totals.seats),
        mean_points=_ratio(totals.points, totals.seats),
        seconds=_ratio(effort.seconds, effort.calls),
        depth=_ratio(effort.depth, effort.searches),
        simulations=_ratio(effort.simulations, effort.searches),
        forfeits=totals.forfeits.total(),
        fingerprint=tally.plan.fingerprints[bot],
    )


def _cross_table(plan: Plan, evidence: list[Evidence]) -> dict[str, dict[str, float]]:
    """Each bot's part of what it and a rival won, seat for seat, in the games that had both.

    In solitaire, the part of the deals in which it scored more, with ties as halves.
    """
    bots = len(plan.names)
    won = np.zeros((bots, bots))
    for each in evidence:
        if plan.is_solitaire:
            for bot in range(bots):
                won[bot] = np.sum(np.sign(each.shares[:, [bot], 0] - each.shares[..., 0]) + 1, 0)
        else:
            presence = each.design[..., :bots]
            held = presence.sum(axis=1)
            taken = np.einsum("gs,gsb->gb", each.shares.sum(axis=0), presence)
            won += np.divide(taken, held, out=np.zeros_like(taken), where=held > 0).T @ (held > 0)
    both = won + won.T
    return {
        name: {
            rival: float(won[row, column] / both[row, column])
            for column, rival in enumerate(plan.names)
            if row != column and both[row, column]
        }
        for row, name in enumerate(plan.names)
    }


def _lineup(plan: Plan, rotation: Rotation, corrected: Evidence, raw: Evidence) -> Lineup:
    games = len(raw.shares) * len(rotation)

    def shares(evidence: Evidence) -> dict[str, Estimate]:
        by_deal = np.tensordot(evidence.shares, evidence.design) / len(rotation)
        return {plan.names[bot]: _share(by_deal[:, bot]) for bot in bots_in(rotation) if games}

    seats = [plan.names[bot] for bot in rotation[0]]
    par = {plan.names[bot]: float(raw.design[..., bot].mean()) for bot in bots_in(rotation)}
    return Lineup(seats, games, shares(corrected), shares(raw), par)


def _share(samples: Floats) -> Estimate:
    mean = mean_of(samples, _SHARE_STEP)
    return Estimate(*(min(max(value, 0.0), 1.0) for value in vars(mean).values()))


def _seats(plan: Plan, evidence: list[Evidence], fit: Fit) -> list[SeatAdvantage]:
    wins = np.sum([each.shares.sum(axis=(0, 1)) for each in evidence], axis=0)
    places = np.eye(len(fit.parameters))[len(plan.names) :]
    return [
        SeatAdvantage(
            [seat for seat, its_side in enumerate(plan.game.sides) if its_side == side],
            _ratio(wins[side], wins.sum()),
            fit.estimate(place - places.mean(axis=0)),
        )
        for side, place in enumerate(places)
    ]


def _forfeits(tally: Tally) -> list[Forfeits]:
    totals = {name: tally.totals(bot) for bot, name in enumerate(tally.plan.names)}
    return [
        Forfeits(name, reason, games, its.first_causes[reason])
        for name, its in totals.items()
        for reason, games in sorted(its.forfeits.items())
    ]


def _sprt(tally: Tally) -> SprtResult | None:
    sprt, test = tally.plan.sprt, tally.test
    if not sprt or not test or not tally.raw_test:
        return None
    trace = [0.0, *test.trace]
    shown = np.linspace(0, len(trace) - 1, min(len(trace), _TRACE_POINTS)).round().astype(int)
    games = len(tally.plan.lineups[0])
    return SprtResult(
        **asdict(sprt),
        accepted=test.accepted,
        llr=trace[-1],
        raw_llr=[0.0, *tally.raw_test.trace][-1],
        bounds=sprt.bounds,
        trace=[(deal * games, trace[deal]) for deal in shown.tolist()],
    )
