"""How a game stands at any moment, by a graph search from one seat's view."""

from dataclasses import dataclass

from frogai._analysis.shares import capped
from frogai._bots.builtin import Bot
from frogai._bots.options import TREE_DEFAULTS
from frogai._model.game import Game
from frogai._model.internals import data_of, engine_of
from frogai._model.state import View
from frogai._search.budget import Budget, Limits, StopReason
from frogai._search.graph_search import GraphSearch
from frogai._search.resources import SMALL_ARENA, Resources, resources
from frogai._search.searcher import Effort, Forecast, Problem, Searcher

# For a bot that neither time nor a count of simulations would stop.
_BRIEF = Limits(simulations=256)
_OPENERS = 64  # the moves among which the expected line's first is picked


@dataclass(frozen=True)
class Appraisal:
    forecasts: list[Forecast]  # after each equal part of the search
    sequel: tuple[int, ...]  # the line that it expects
    effort: Effort
    stop_reason: StopReason
    has_points: bool  # the hand-written evaluator foresees none

    @property
    def forecast(self) -> Forecast:
        return self.forecasts[-1]

    @property
    def is_exact(self) -> bool:
        return self.stop_reason == StopReason.SOLVED


def searches_a_graph(bot: Bot) -> bool:
    return bot.name == "mcts" and bot.weights is not None


def appraise(view: View, bot: Bot, seed: int, budget: Budget, parts: int = 1) -> Appraisal:
    """A bot that has another kind of search lends only its evaluator."""
    problem = bot.problem(view, seed, candidates=_OPENERS)
    if view.is_over:
        forecast = Forecast(view.payoffs(), list(view.scores()), _first_sight(problem).draw)
        return Appraisal([forecast] * parts, (), Effort(), StopReason.SOLVED, has_points=True)
    if not (bot.limits.seconds or bot.limits.simulations):
        budget = capped(budget, _BRIEF)
    size = SMALL_ARENA if budget.exhausted() else max(bot.memory << 20, SMALL_ARENA)
    with resources(size, bot.limits.threads or 1, budget.stop) as means:
        searcher = _graph_search(bot, problem, means)
        whole, forecasts, reason = budget.left(), [], None
        for part in range(1, parts + 1):
            if not budget.exhausted():
                reason = searcher.search(budget.share(part / parts, whole))
                budget.simulations_spent = searcher.effort().simulations
            forecasts.append(searcher.forecast() or _first_sight(problem))
        return Appraisal(
            forecasts,
            _expected_line(view, searcher),
            searcher.effort(),
            reason or budget.exhausted() or budget.nearest_limit(),
            has_points=bot.weights is not None,
        )


def lead_of(game: Game, seat: int, points: list[float] | list[int]) -> float:
    """Over the best of the other sides. In solitaire, the score itself."""
    sides = game.sides
    rivals = (each for each, side in zip(points, sides, strict=True) if side != sides[seat])
    return float(points[seat] - max(rivals, default=0))


def _graph_search(bot: Bot, problem: Problem, means: Resources) -> Searcher:
    if searches_a_graph(bot):
        return bot.searcher(problem, means)
    exploration = TREE_DEFAULTS["learned"]["exploration"]
    return GraphSearch(problem, means, exploration=exploration, table=True, finish=False)


def _first_sight(problem: Problem) -> Forecast:
    world = problem.engine.world_of(problem.view, problem.seed)
    return Forecast(*problem.evaluator.forecast_of(world))


def _expected_line(view: View, searcher: Searcher) -> tuple[int, ...]:
    """Where chance or a secret decides, it begins with the move that came up most."""
    choices = searcher.choices()
    if view.player < 0 or engine_of(view.game).secrets_remain(data_of(view)):
        choices.sort(key=lambda choice: -choice.visits)
    return tuple(searcher.line(choices[0].move)) if choices else ()
