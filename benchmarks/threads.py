"""Two threads of `best` against two processes of it, and how soon a cancelled search ends.

    python -m benchmarks.threads

Both sides search the same middle turns from nothing, in alternating rounds.
"""

import argparse
import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import frogai
from benchmarks.endgames import last_turns

_GAMES = ("bullfrogs", "jumping-frog", "froggy-bottom", "cosmic-frog")
_POSITIONS = 12
_CANCELS = 50


def middle_turns(name: str) -> list[frogai.View]:
    turns = [each for each in last_turns(frogai.load_game(name), 1) if each.legal_moves()[1:]]
    return [state.view(state.player) for state in turns[len(turns) // 4 :][:_POSITIONS]]


def simulations(views: list[frogai.View], seconds: float, threads: int) -> int:
    with frogai.Searcher("graph:reuse=off", threads=threads) as searcher:
        searcher.evaluate(views[0], simulations=threads)
        hints = [searcher.suggest(view, seconds=seconds, candidates=1) for view in views]
    return sum(hint.report.simulations for hint in hints)


def time_to_cancel(view: frogai.View) -> float:
    stop, stopped = frogai.Stop(), []

    def cancel() -> None:
        stopped.append(time.perf_counter())
        stop.set()

    threading.Timer(0.03, cancel).start()
    frogai.suggest(view, seconds=60, threads=2, stop=stop)
    return time.perf_counter() - stopped[0] if stopped else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.02)
    parser.add_argument("--rounds", type=int, default=11)
    flags = parser.parse_args()
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for name in _GAMES:
            views, ratios = middle_turns(name), []
            for _ in range(1 + flags.rounds):
                apart = [pool.submit(simulations, views, flags.seconds, 1) for _ in range(2)]
                by_processes = sum(each.result() for each in apart)
                ratios.append(simulations(views, flags.seconds, 2) / by_processes)
            ratios = ratios[1:]  # the first round warms both up
            slowest = max(time_to_cancel(views[index % len(views)]) for index in range(_CANCELS))
            print(
                f"{name:14} two threads make {median(ratios):.0%} of the simulations of two "
                f"processes ({min(ratios):.0%} to {max(ratios):.0%}); "
                f"the slowest of {_CANCELS} cancellations took {slowest * 1000:.1f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
