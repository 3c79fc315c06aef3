"""How a search scales: two threads against two processes, and time and memory against budget.

python -m benchmarks.scaling
"""

import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor

import frogai
from frogai._bench.measure import sampling_memory

ROUNDS = 7
ARENA = 32  # MiB, small enough for the larger budgets to fill


def example() -> frogai.View:
    record = frogai.load_example("bullfrogs")
    return record.game.view_from(record.to_position())


def simulations(bot: str, threads: int = 1) -> int:
    return frogai.suggest(example(), bot, seconds=0.5, threads=threads).report.simulations


def compare_threads() -> None:
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for bot in ("mcts:eval=rollout", "mcts:eval=heuristic"):
            ratios = [
                simulations(bot, threads=2) / sum(pool.map(simulations, [bot, bot]))
                for _ in range(1 + ROUNDS)
            ]
            median = statistics.median(ratios[1:])  # the first round warms both up
            print(f"{bot}: two threads do {median:.0%} of the work of two processes")


def compare_budgets(evaluation: str) -> None:
    before = 0
    earlier = 0.0
    print(f"mcts:eval={evaluation} in an arena of {ARENA} MiB")
    for budget in (10_000, 100_000, 1_000_000):
        bot = f"mcts:eval={evaluation},memory={ARENA}"
        with sampling_memory() as memory:
            seconds = frogai.suggest(example(), bot, simulations=budget, seed=1).report.seconds
        growth = f"{seconds / earlier:4.1f} times" if earlier else ""
        before = before or memory[0]
        grown = (max(memory) - before) / 2**20
        print(f"{budget:10,} simulations {seconds:7.3f} s {growth:10} grew by {grown:.1f} MiB")
        earlier = seconds


if __name__ == "__main__":
    # A process for each, since one keeps the memory that it has used.
    for kind in ("rollout", "heuristic"):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            fresh.submit(compare_budgets, kind).result()
    compare_threads()
