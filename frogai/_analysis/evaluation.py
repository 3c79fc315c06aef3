"""Each seat's chances and expected score, at any moment."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from _frogai.search.clock import Stop
from _frogai.search.evaluator import Evaluator
from _frogai.search.turns import finish_turn
from frogai._analysis.appraisal import Appraisal, appraise, within_the_rules
from frogai._analysis.hint import Report, read_seed, require_view
from frogai._analysis.shares import portion
from frogai._base.seeds import derive_seed
from frogai._bots.builtin import Bot, resolve_bot
from frogai._model.game import Game
from frogai._model.internals import adapter_of, data_of, engine_of
from frogai._model.narrator import narrator_of
from frogai._model.state import CHANCE, NOBODY, Snapshot, View
from frogai._model.words import pays_by_winning
from frogai._search.budget import Budget, Limits
from frogai._search.interface import Forecast

_SIMULATIONS_A_PLAYOUT = 64
_FEWEST_PLAYOUTS = 16  # if there is time
_MOST_PLAYOUTS = 1024
_BLUR = 0.1  # without which a game that has no chance would always be played out alike


@dataclass(frozen=True)
class Evaluation:
    payoffs: list[float]  # what each seat can expect: its chance of winning, with ties shared
    scores: list[float]  # each seat's expected points at the end
    draw: float  # the chance that first place is shared
    report: Report


def evaluate(
    view: View,
    bot: str = "best",
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Stop | None = None,
) -> Evaluation:
    """How the game stands, as far as the seat of a view can tell. Anybody may be to move."""
    require_view(view)
    judge = resolve_bot(view.game, bot, Limits(seconds, simulations, None, threads))
    return evaluation_of(view, judge, read_seed(seed), Budget(judge.limits, stop or Stop()))


def default_seat(moment: Snapshot) -> int:
    """The seat to move, or failing that the first whose secrets are there."""
    lacks, data = adapter_of(moment.game).missing_secret, data_of(moment)
    seats = [moment.player] * (moment.player >= 0) + list(range(moment.game.players))
    return next((seat for seat in seats if not lacks(data, seat)), seats[0])


def evaluation_of(view: View, bot: Bot, seed: int, budget: Budget) -> Evaluation:
    foresees_scores = bot.foresees_scores
    appraisal = appraise(view, bot, seed, portion(budget, 1 if foresees_scores else 1 / 2))
    payoffs, scores, draw = appraisal.forecast
    notes = [bot.note]
    if not view.is_over and not bot.params:
        notes.append(f"{bot.name} lends only its evaluator, to a graph search")
    if not foresees_scores and not (appraisal.is_exact and appraisal.has_points):
        ends = _play_out(view, bot, seed, budget)
        scores = _expected_scores(view.game, appraisal, ends)
        notes.append(f"the scores and the draw rest on {len(ends)} quick playouts")
        if not appraisal.is_exact:
            draw = min(fmean(end.draw for end in ends), _room_for_draws(view, payoffs))
    note = "; ".join(filter(None, notes))
    reason, reused = appraisal.stop_reason, appraisal.reused
    report = Report(str(bot), *appraisal.effort, budget.elapsed, seed, reason, note, reused)
    return Evaluation(payoffs, within_the_rules(view, scores), draw, report)


def _expected_scores(game: Game, appraisal: Appraisal, ends: list[Forecast]) -> list[float]:
    """The playouts' means, moved to agree with whatever the search foresees."""
    if not pays_by_winning(game):
        return appraisal.forecast.payoffs
    means = [fmean(each) for each in zip(*(end.points for end in ends), strict=True)]
    if not (appraisal.has_points and narrator_of(game).first_weights_count_points):
        return means
    points = appraisal.forecast.points  # right in their differences alone
    return [each - fmean(points) + fmean(means) for each in points]


def _room_for_draws(view: View, payoffs: list[float]) -> float:
    """A draw pays no side more than half, so the favourite's chance bounds it."""
    return max(0, min(1, 2 * (1 - max(payoffs)))) if pays_by_winning(view.game) else 1


def _play_out(view: View, bot: Bot, seed: int, budget: Budget) -> list[Forecast]:
    """The ends of sampled worlds: at least one, which is played at random if time runs out."""
    count = max((bot.limits.simulations or 0) // _SIMULATIONS_A_PLAYOUT, _FEWEST_PLAYOUTS)
    if bot.limits.seconds and not bot.limits.simulations:
        count = _MOST_PLAYOUTS
    engine = engine_of(view.game)
    network = bot.weights.network if bot.weights else None
    luck = (derive_seed(seed, draw) for draw in itertools.count())
    ends = []
    for _ in range(min(count, _MOST_PLAYOUTS)):
        evaluators = [
            Evaluator(engine, seat, network, blur=_BLUR, seed=next(luck))
            for seat in range(engine.players)
        ]
        world = _play_greedily(engine.world_of(data_of(view), next(luck)), evaluators, luck, budget)
        if engine.player_of(world) != NOBODY:
            break
        ends.append(world)
    ends = ends or [engine.played_out(world, next(luck))]
    return [Forecast(*evaluators[view.seat].forecast_of(end)) for end in ends]


def _play_greedily(
    world: bytes, evaluators: list[Evaluator], luck: Iterator[int], budget: Budget
) -> bytes:
    """Each seat takes the step that its evaluator likes best, until the game or the time ends."""
    engine = evaluators[0].engine
    while (player := engine.player_of(world)) != NOBODY:
        if player == CHANCE:
            world = engine.after(world, engine.rolled(world, next(luck)))
        elif budget.exhausted():
            break
        else:
            world = finish_turn(evaluators[player], world, [])[2]
    return world
