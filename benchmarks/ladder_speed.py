"""Times the ladder itself. Run it on a quiet machine with at least two cores.

python -m benchmarks.ladder_speed scaling | overhead | report
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import frogai
from frogai._base.child import Child
from frogai.ladder import Ladder
from frogai.ladder._log import LOG_NAME, Writer, read_log
from frogai.ladder._plan import Fixture
from frogai.ladder._referee import play

_REAL_GAMES = 300  # whose records fill the long logs


def play_all(fixtures: list[Fixture]) -> None:
    for fixture in fixtures:
        play(fixture)


def scaling(game: frogai.Game, games: int, folder: Path) -> None:
    """Two workers against two processes that play half each of the same games, and log nothing."""
    from benchmarks.ladder_speed import play_all  # under a name that a child can import

    ladder = Ladder(game, ["mcts:simulations=1000", "mcts:simulations=1001"], games=games)
    plan = ladder._plan()
    fixtures = [plan.fixture(key) for key in plan.keys(games)]
    started = time.perf_counter()
    children = [Child(), Child()]
    for half, child in enumerate(children):
        child.send(play_all, fixtures[half::2])
    for child in children:
        child.receive()
        child.kill()
    apart = time.perf_counter() - started
    started = time.perf_counter()
    ladder.run(folder, workers=2)
    together = time.perf_counter() - started
    print(f"{len(fixtures)} games: two independent processes {apart:.2f} s")
    print(f"two workers, with log and reports, {together:.2f} s: {apart / together:.1%} as fast")


def overhead(game: frogai.Game, games: int, folder: Path) -> None:
    """The part of one worker's run, at 10 ms a turn, that is not spent in a bot."""
    ladder = Ladder(game, ["mcts", "mcts"], games=games, limits=frogai.Limits(seconds=0.01))
    ends: list[float] = []
    started = time.perf_counter()
    ladder.run(folder, workers=1, progress=lambda *_: ends.append(time.perf_counter()))
    whole = time.perf_counter() - started
    with read_log(folder / LOG_NAME) as (_, outcomes):
        thought = [sum(seat.seconds for seat in outcome.effort) for outcome in outcomes]
    steady = 1 - sum(thought[1:]) / (ends[-1] - ends[1])
    print(f"{len(thought)} games in {whole:.2f} s, of which {sum(thought):.2f} s in the bots")
    print(f"overhead {1 - sum(thought) / whole:.1%}; without start-up and reports {steady:.1%}")


def report(game: frogai.Game, games: int, folder: Path) -> None:
    """`frogai ladder --report` on 10,000 and 100,000 games: real records, repeated as new deals."""
    plan = Ladder(game, ["random", "greedy", "mcts:simulations=20"])._plan()
    real = [play(plan.fixture(key)) for key in islice(plan.keys(_REAL_GAMES), _REAL_GAMES)]
    for count in (10_000, 100_000):
        run = folder / str(count)
        with closing(Writer(run, plan)) as log:
            for index, key in enumerate(islice(plan.keys(count), count)):
                outcome = real[index % len(real)]
                # A move that differs keeps the games from counting, more cheaply, as duplicates.
                log.append(replace(outcome, key=key, moves=[*outcome.moves, str(index)]))
        started = time.perf_counter()
        command = [sys.executable, "-m", "frogai", "ladder", "--report", str(run)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("the report failed")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(
            f"{count:,} games, {(run / LOG_NAME).stat().st_size / 1e6:.0f} MB of log: "
            f"{time.perf_counter() - started:.2f} s, {usage.ru_utime + usage.ru_stime:.2f} s of "
            f"CPU, {peak / 1e6:.0f} MB of memory"
        )


def main() -> None:
    benchmarks = {each.__name__: each for each in (scaling, overhead, report)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("--game", default="bullfrogs")
    parser.add_argument("--games", type=int, default=200, help="for scaling and overhead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        game = frogai.load_game(arguments.game)
        benchmarks[arguments.benchmark](game, arguments.games, Path(folder))


if __name__ == "__main__":
    main()
