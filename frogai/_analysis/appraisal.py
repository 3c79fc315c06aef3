"""How a game stands at any moment, by a graph search from one seat's view."""

from dataclasses import dataclass

from frogai._analysis.shares import capped
from frogai._bots.builtin import Bot, raise_any_failure
from frogai._model.game import Game
from frogai._model.internals import data_of, engine_of
from frogai._model.state import View
from frogai._search.budget import Budget, Limits, StopReason
from frogai._search.graph_search import GraphSearch
from frogai._search.interface import Effort, Forecast, Problem, Search
from frogai._search.params import SearchParams

# For a bot that neither time nor a count of simulations would stop.
_BRIEF = Limits(simulations=256)
_UNTUNED = SearchParams(exploration=0.05)  # for a bot that has no graph of its own


@dataclass(frozen=True)
class Appraisal:
    forecasts: list[Forecast]  # after each equal part of the search
    sequel: tuple[int, ...]  # the line that it expects
    effort: Effort
    stop_reason: StopReason
    has_points: bool  # the hand-written evaluator foresees none
    reused: int = 0  # simulations

    @property
    def forecast(self) -> Forecast:
        return self.forecasts[-1]

    @property
    def is_exact(self) -> bool:
        return self.stop_reason == StopReason.SOLVED

    @property
    def weighs_points(self) -> bool:
        """A search that proves who wins stops there, with whatever margin its proof had."""
        return self.has_points and not (self.is_exact and self.effort.simulations)


def appraise(view: View, bot: Bot, seed: int, budget: Budget, parts: int = 1) -> Appraisal:
    """A bot that has another kind of search lends only its evaluator."""
    problem = bot.problem(view, seed, 1, budget.stop)
    if view.is_over:
        forecast = Forecast(view.payoffs(), list(view.scores()), _first_sight(problem).draw)
        return Appraisal([forecast] * parts, (), Effort(), StopReason.SOLVED, has_points=True)
    if not (bot.limits.seconds or bot.limits.simulations):
        budget = capped(budget, _BRIEF)
    with bot.resources(budget) as means:
        search = GraphSearch(problem, means, bot.params or _UNTUNED, reuse=bot.reuses)
        whole, forecasts, reason = budget.left(), [], None
        for part in range(1, parts + 1):
            if not budget.exhausted():
                reason = search.search(budget.share(part / parts, whole))
                budget.simulations_spent = search.effort().simulations
            forecasts.append(search.forecast() or _first_sight(problem))
        raise_any_failure(problem)
        return Appraisal(
            forecasts,
            _expected_line(view, search),
            search.effort(),
            reason or budget.exhausted() or budget.nearest_limit(),
            has_points=bot.weights is not None,
            reused=search.reused,
        )


def lead_of(game: Game, seat: int, points: list[float] | list[int]) -> float:
    """Over the best of the other sides. In solitaire, the score itself."""
    sides = game.sides
    rivals = (each for each, side in zip(points, sides, strict=True) if side != sides[seat])
    return float(points[seat] - max(rivals, default=0))


def within_the_rules(view: View, points: list[float]) -> list[float]:
    """A network's estimates of final scores know no bounds, and the game's scores do."""
    engine, data = engine_of(view.game), data_of(view)
    ranges = (engine.score_range(data, seat) for seat in range(len(points)))
    pairs = zip(points, ranges, strict=True)
    return [float(min(max(each, low), high)) for each, (low, high) in pairs]


def _first_sight(problem: Problem) -> Forecast:
    world = problem.engine.world_of(problem.view, problem.seed)
    return Forecast(*problem.evaluator.forecast_of(world))


def _expected_line(view: View, search: Search) -> tuple[int, ...]:
    """Where chance or a secret decides, it begins with the move that came up most."""
    choices = search.choices()
    if view.player < 0 or engine_of(view.game).secrets_remain(data_of(view)):
        choices.sort(key=lambda choice: -choice.visits)
    return tuple(search.line(choices[0].move)) if choices else ()
