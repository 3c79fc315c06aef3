"""How soon an idle server answers a 100 ms hint: python -m benchmarks.latency

The time is the client's, from before the request is built until the hint has been read back.
"""

import argparse
import sys
import time

import frogai
from benchmarks.serving import describe_times, percentile, server_process, verdict
from frogai._rpc.services import services
from frogai.client import Client

LIMIT = 0.1  # seconds
TARGET = 0.115  # at p99


def time_hints(client: Client, game: str, calls: int) -> list[float]:
    example = frogai.load_example(game)
    view = example.game.view_from(example.to_position())
    client.suggest(view, "random")  # connects
    times = []
    for seed in range(calls):
        started = time.perf_counter()
        client.suggest(view, seconds=LIMIT, seed=seed)
        times.append(time.perf_counter() - started)
    return times


def main() -> int:
    served = [service.game for service in services()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=served, help="by default, every one")
    parser.add_argument("--calls", type=int, default=200, help="for each game")
    arguments = parser.parse_args()
    if not 1 <= arguments.calls <= 10_000:
        parser.error("--calls must be from 1 to 10000")
    passed = True
    with server_process() as server, Client(server.address, timeout=10) as client:
        for game in arguments.game or served:
            times = time_hints(client, game, arguments.calls)
            claim = f"{game} within {TARGET * 1000:.0f} ms at p99"
            passed &= verdict(percentile(times, 99) <= TARGET, claim, describe_times(times))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
