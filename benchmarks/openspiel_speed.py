"""Search speed against OpenSpiel, side by side on one thread. Needs frogai[openspiel].

    python -m benchmarks.openspiel_speed

Both sides of an MCTS row make one uniform playout a simulation, from the same position. Each row
alternates the two sides for several rounds, and gives the median of the rounds' ratios.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts, minimax

import frogai
from frogai import openspiel
from frogai._model.internals import data_of, engine_of
from frogai.v1.pig_pb2 import PigPosition

ROUNDS = 5
PIG_DEPTH = 8
FROG_GAMES = ["bullfrogs", "jumping-frog", "froggy-bottom", "cosmic-frog"]
BASELINE = "mcts:eval=rollout"


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def our_rate(view: frogai.View, simulations: int) -> float:
    report = frogai.suggest(view, BASELINE, simulations=simulations).report
    return report.simulations / report.seconds


def their_rate(bot: Any, state: Any, simulations: int) -> float:
    return simulations / timed(partial(bot.step, state))


def compare(work: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    ratio = statistics.median(our / their for our, their in rounds)
    our, their = (statistics.median(side) for side in zip(*rounds, strict=True))
    print(f"{work}: {our:,.0f} simulations a second against {their:,.0f}, {ratio:.1f} times")


def pig_bot(simulations: int, seed: int) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    # Its payoffs run from -1 to 1, so 1.4 is the exploration of `mcts:eval=rollout`.
    return pyspiel.MCTSBot(
        pyspiel.load_game("pig"), evaluator, 1.4, simulations, 1000, True, seed, False
    )


def leduc_bot(simulations: int, seed: int) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    exploration = 0.7 * engine_of(frogai.load_game("leduc-poker")).swing
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, evaluator, exploration, simulations, -1, most_visited)


def compare_pig(simulations: int = 50_000) -> None:
    view = frogai.load_game("pig").new_state().view(0)
    state = pyspiel.load_game("pig").new_initial_state()
    theirs = partial(their_rate, pig_bot(simulations, 1), state, simulations)
    compare("Pig, C++ MCTSBot", partial(our_rate, view, simulations), theirs)


def compare_leduc(simulations: int = 100_000) -> None:
    ours = frogai.load_game("leduc-poker").new_state()
    state = pyspiel.load_game("leduc_poker").new_initial_state()
    for text, action in [("deal queen", 2), ("deal king", 4)]:
        ours.apply(text)
        state.apply_action(action)
    theirs = partial(their_rate, leduc_bot(simulations, 1), state, simulations)
    compare("Leduc, C++ ISMCTSBot", partial(our_rate, ours.view(0), simulations), theirs)


def compare_frog_game(name: str) -> None:
    record = frogai.load_example(name)
    view = record.game.view_from(record.to_position())
    state = openspiel.wrap_state(view.sample(1))
    random = np.random.RandomState(1)

    def python_rate(simulations: int) -> float:
        evaluator = mcts.RandomRolloutEvaluator(1, random)
        bot = ismcts.ISMCTSBot(
            state.get_game(), evaluator, 0.7, 1, random_state=random, use_observation_string=True
        )
        # `step` refuses a game without secrets, so its loop is run from here.
        started = time.perf_counter()
        for _ in range(simulations):
            bot.run_simulation(bot.sample_root_state(state))
        return simulations / (time.perf_counter() - started)

    # Each side gets about half a second.
    ours = partial(our_rate, view, int(our_rate(view, 500) / 2))
    compare(f"{name}, Python ISMCTS", ours, partial(python_rate, max(int(python_rate(5) / 2), 5)))


def compare_expectimax() -> None:
    """Both use frogai's evaluator. The peer looks its values up, so it pays little for them."""
    game = frogai.load_game("pig")
    values: dict[str, float] = {}

    def evaluate(state: Any) -> float:
        key = str(state)
        if key not in values:
            scores = [int(word.strip(",")) for word in key.split()[1:3]]
            total, turn = int(key.split()[5]), int(key.split()[8])
            rolling = state.is_chance_node()
            position = PigPosition(scores=scores, turn_total=total, turn=turn, rolling=rolling)
            values[key] = (
                2 * engine_of(game).evaluation_of(data_of(game.state_from(position)))[0][0] - 1
            )
        return values[key]

    started = time.perf_counter()
    start = pyspiel.load_game("pig").new_initial_state()
    their_value = (minimax.expectiminimax(start, PIG_DEPTH, evaluate, 0)[0] + 1) / 2
    their_time = time.perf_counter() - started
    print(f"Pig, expectiminimax to depth {PIG_DEPTH}: {their_time:.1f} s, value {their_value:.6f}")
    for bot in ("expectimax:samples=all", "expectimax:samples=all,table=off"):
        hints = [
            frogai.suggest(game.new_state().view(0), bot, depth=PIG_DEPTH) for _ in range(ROUNDS)
        ]
        seconds = statistics.median(hint.report.seconds for hint in hints)
        if abs(hints[0].value - their_value) > 1e-5:
            raise SystemExit(f"{bot} found the value {hints[0].value:.6f}")
        print(
            f"  {bot}: {seconds * 1000:.1f} ms, the same value, {their_time / seconds:,.0f} times"
        )


if __name__ == "__main__":
    compare_pig()
    compare_leduc()
    compare_expectimax()
    for frog_game in FROG_GAMES:
        compare_frog_game(frog_game)
