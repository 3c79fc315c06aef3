"""A whole benchmark of one game."""

from collections.abc import Callable
from dataclasses import dataclass

from frogai._bench import measure
from frogai._bench.positions import decisions, staged_positions
from frogai._bench.signature import perft_counts, search_signature
from frogai._bench.subjects import Subjects
from frogai._model.game import Game
from frogai._model.state import State

_SEARCH_TIME = 5  # a search's time, as a multiple of a rate's


@dataclass(frozen=True)
class Stage:
    name: str
    legal_moves: int
    perft: list[int]
    signature: str
    rates: measure.Rates
    expectimax: list[measure.Level]
    mcts: list[measure.Reach]


@dataclass(frozen=True)
class Benchmark:
    game: str
    players: int
    stages: list[Stage]
    threads: dict[int, float]  # rollout simulations a second, in the middle game
    peak_memory: int  # bytes
    bots: Subjects


def run_benchmark(
    game: Game, bots: Subjects, seconds: float, deepest: int, progress: Callable[[str], object]
) -> Benchmark:
    positions = staged_positions(decisions(game))
    stages = []
    with measure.sampling_memory() as memory:
        for name, state in positions.items():
            progress(f"the {name} position")
            stages.append(_stage(name, state, bots, seconds, deepest))
        progress("threads")
        threads = measure.measure_threads(positions["middle"], seconds * _SEARCH_TIME)
    return Benchmark(game.name, game.players, stages, threads, max(memory), bots)


def _stage(name: str, state: State, bots: Subjects, seconds: float, deepest: int) -> Stage:
    return Stage(
        name,
        len(state.legal_moves()),
        perft_counts(state),
        search_signature(state),
        measure.measure_rates(state, seconds),
        measure.measure_levels(state, bots.depth.bot, seconds * _SEARCH_TIME, deepest),
        measure.measure_reach(state, bots.simulations.bot, seconds * _SEARCH_TIME),
    )
