"""The measurements. Each takes about `seconds` of wall time."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import psutil

from _frogai.search import workloads
from _frogai.search.clock import Stop
from frogai._analysis.hint import suggest
from frogai._base.cores import usable_cores
from frogai._bots.builtin import resolve_bot
from frogai._model.internals import data_of, engine_of, move_of
from frogai._model.state import State
from frogai._nn.weights import is_learnable
from frogai._search.budget import CEILINGS, BudgetSlice, Limits, StopReason
from frogai._search.resources import resources


@dataclass(frozen=True)
class Rates:
    """Each is a count for one second, on one thread."""

    copies: float
    move_generations: float
    playouts: float
    rollout_simulations: float
    heuristic_simulations: float
    learned_simulations: float | None  # if there are weights for the setup


@dataclass(frozen=True)
class Level:
    """One iteration of expectimax."""

    depth: int  # in decisions
    turns: int
    nodes: int  # of this iteration
    seconds: float  # of all iterations so far
    branching: float | None  # its nodes over those of the iteration before
    best_move: str
    changed: bool


@dataclass(frozen=True)
class Reach:
    """How deep MCTS got on one budget."""

    simulations: int
    depth: int
    turns: int
    nodes: int
    seconds: float


def rate_of(work: Callable[[int], object], seconds: float) -> float:
    """How many times a second `work` repeats its job, from a batch long enough to time."""
    times = 1
    while True:
        started = time.perf_counter()
        work(times)
        elapsed = time.perf_counter() - started
        if elapsed >= seconds / 2:
            return times / elapsed
        times = max(times + 1, int(times * min(seconds / max(elapsed, 1e-9), 20)))


def simulation_rate(state: State, bot: str, seconds: float, threads: int = 1) -> float:
    view = state.view(state.player)
    report = suggest(view, bot, seconds=seconds, threads=threads, seed=1, candidates=1).report
    return report.simulations / report.seconds


def measure_rates(state: State, seconds: float) -> Rates:
    engine, world = engine_of(state.game), data_of(state)
    is_learned = is_learnable(state.game)
    return Rates(
        rate_of(partial(workloads.copy_states, engine, world), seconds),
        rate_of(partial(workloads.generate_moves, engine, world), seconds),
        rate_of(partial(workloads.play_out, engine, world), seconds),
        simulation_rate(state, "mcts:eval=rollout", seconds),
        simulation_rate(state, "mcts:eval=heuristic", seconds),
        simulation_rate(state, "mcts:eval=learned", seconds) if is_learned else None,
    )


def measure_levels(state: State, expectimax: str, seconds: float, deepest: int) -> list[Level]:
    """Deepens on the position's first decision until the time or the game runs out."""
    game, seat = state.game, state.player
    bot = resolve_bot(game, expectimax, Limits())
    problem = bot.problem(state.view(seat), seed=1, candidates=1)
    levels: list[Level] = []
    stop = Stop()
    with resources(bot.memory << 20, 1, stop) as means:
        searcher = bot.search(problem, means)
        started = time.perf_counter()
        for depth in range(1, deepest + 1):
            before = searcher.effort().nodes
            reason = searcher.search(
                BudgetSlice(seconds - (time.perf_counter() - started), 0, depth, stop)
            )
            if reason is None:
                break
            elapsed = time.perf_counter() - started
            effort = searcher.effort()
            nodes = effort.nodes - before
            best = move_of(game, searcher.choices()[0].move).text
            branching = nodes / levels[-1].nodes if levels else None
            changed = bool(levels) and best != levels[-1].best_move
            reach = effort.depth, effort.turns
            levels.append(Level(*reach, nodes, elapsed, branching, best, changed))
            if reason == StopReason.SOLVED:
                break
    return levels


def measure_reach(state: State, mcts: str, seconds: float) -> list[Reach]:
    """Gives MCTS ten times the simulations, for as long as that fits the time."""
    reaches: list[Reach] = []
    budget = 100
    while not reaches or reaches[-1].seconds * 10 <= seconds:
        report = suggest(state.view(state.player), mcts, simulations=budget, seed=1).report
        reaches.append(Reach(budget, report.depth, report.turns, report.nodes, report.seconds))
        budget *= 10
        if report.stop_reason != StopReason.SIMULATIONS or budget > CEILINGS["simulations"]:
            break
    return reaches


def measure_threads(state: State, seconds: float) -> dict[int, float]:
    """Rollout simulations a second on 1, 2, 4... threads, up to one for each core."""
    cores = min(usable_cores(), CEILINGS["threads"])
    counts = sorted({cores, *(2**power for power in range(cores.bit_length()))})
    return {count: simulation_rate(state, "mcts:eval=rollout", seconds, count) for count in counts}


@contextmanager
def sampling_memory() -> Iterator[list[int]]:
    """Yields a list, which fills with this process's resident bytes twenty times a second."""
    process, done = psutil.Process(), threading.Event()
    samples = [process.memory_info().rss]

    def sample() -> None:
        while not done.wait(0.05):
            samples.append(process.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()
        samples.append(process.memory_info().rss)
