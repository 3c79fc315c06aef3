"""Checks a playtest's report, on the games of a run that exists.

python -m benchmarks.playtest RUN [--trials 200] [--games 100000]

It splits the base's games at random into two setups, which so differ only by noise, and counts how
often a change is found. Then it repeats them as new deals, and measures a report on that many.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import psutil

from frogai.ladder._log import LOG_NAME, Writer, read_log
from frogai.ladder._plan import Key, Plan
from frogai.ladder._referee import Outcome
from frogai.playtest import load_report


def write(folder: Path, plan: Plan, outcomes: Iterable[Outcome]) -> None:
    with closing(Writer(folder, plan)) as log:
        for deal, outcome in enumerate(outcomes):
            log.append(replace(outcome, key=Key(0, deal, 0)))


def finds_a_change(plan: Plan, outcomes: list[Outcome], seed: int) -> bool:
    shuffled = random.Random(seed).sample(outcomes, len(outcomes))
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, "base"), plan, shuffled[::2])
        write(Path(folder, "variant"), plan, shuffled[1::2])
        return any(each.is_real for each in load_report(folder).differences)


def measure_report(plan: Plan, outcomes: list[Outcome], games: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, "base"), plan, islice(cycle(outcomes), games))
        command = [sys.executable, "-m", "frogai", "playtest", "--report", folder]
        process, peak, seconds = psutil.Popen(command, stdout=subprocess.DEVNULL), 0, 0.0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak, seconds = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
            time.sleep(0.02)
        if process.returncode:
            sys.exit("the report failed")
    return f"a report on {games:,} games: {seconds:.0f} s of CPU, {peak / 1e6:.0f} MB of memory"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--games", type=int, default=100_000)
    arguments = parser.parse_args()
    with read_log(arguments.run / "base" / LOG_NAME) as (plan, logged):
        outcomes = list(logged)
    if trials := arguments.trials:
        brief = [replace(each, moves=[""] * 9, searches=[]) for each in outcomes]  # to save time
        found = sum(finds_a_change(plan, brief, seed) for seed in range(trials))
        print(f"a change was found in {found} of {trials} splits of {len(outcomes)} games")
    if arguments.games:
        print(measure_report(plan, outcomes, arguments.games))


if __name__ == "__main__":
    main()
