"""What a cheap call costs the server, against a health check: python -m benchmarks.overhead

An app with many games pays for a ListMoves and a weak bot's hint on every turn. Calls go one at a
time, over the turns of seeded games, and each has a position that the server has not seen before.
The kinds take turns, so that noise falls on all alike. It needs Linux, for the server's clock.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice, repeat
from typing import Any

import grpc

import frogai
from benchmarks.serving import server_process, verdict
from frogai._rpc.services import Service, services

TARGET = 4  # times the CPU of a health check
LEVEL = 5

_HEALTH = "health"
_BATCH = 50  # calls of one kind in a row

Calls = Iterator[Callable[[], object]]


def decisions(game: str) -> Iterator[Any]:
    """The position at the start of each turn, in games between bots of that level."""
    for seed in count():
        state, dealer = frogai.load_game(game).new_state(), frogai.Dealer(seed)
        dealer.settle(state)
        while not state.is_over:
            view = state.view(state.player)
            yield view.to_position()
            for move in frogai.suggest(view, f"best:level={LEVEL}", seed=seed).turn:
                state.apply(move)
            dealer.settle(state)


def calls_of(channel: grpc.Channel, service: Service, each_kind: int) -> dict[str, Calls]:
    distinct: dict[bytes, Any] = {}
    for position in decisions(service.game):
        distinct[position.SerializeToString()] = position
        if len(distinct) == 2 * each_kind:
            break
    positions = random.Random(0).sample(list(distinct.values()), len(distinct))

    def calls(name: str, **fields: Any) -> Calls:
        method = service.methods[name]
        requests = (
            method.request_type(position=positions.pop(), **fields) for _ in range(each_kind)
        )
        stub: Any = channel.unary_unary(method.path)
        return iter([partial(stub, request.SerializeToString()) for request in requests])

    return {
        f"{service.game}: a level {LEVEL} hint": calls("SuggestMove", search={"level": LEVEL}),
        f"{service.game}: ListMoves": calls("ListMoves"),
    }


def cpu_seconds(pid: int) -> float:
    """Of all of a process's threads. The clock's id is made as clock_getcpuclockid(3) makes it."""
    return time.clock_gettime(~pid << 3 | 2)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6, help=f"of {_BATCH} calls a kind")
    rounds = parser.parse_args().rounds
    if not 1 <= rounds <= 100:
        parser.error("--rounds must be from 1 to 100")
    with server_process() as server, grpc.insecure_channel(server.address) as channel:
        check: Any = channel.unary_unary("/grpc.health.v1.Health/Check")
        kinds: dict[str, Calls] = {_HEALTH: repeat(partial(check, b""))}
        for service in services():
            kinds |= calls_of(channel, service, (rounds + 1) * _BATCH)
        spent = dict.fromkeys(kinds, 0.0)
        for is_warm in [False] + [True] * rounds:
            for kind, calls in kinds.items():
                started = cpu_seconds(server.process.pid)
                for call in islice(calls, _BATCH):
                    call()
                if is_warm:
                    spent[kind] += (cpu_seconds(server.process.pid) - started) / _BATCH / rounds
    health = spent.pop(_HEALTH)
    print(f"      a health check: {health * 1e6:.0f} us")
    verdicts = [
        verdict(
            seconds <= TARGET * health,
            f"{kind} costs at most {TARGET} health checks",
            f"{seconds / health:.1f} ({seconds * 1e6:.0f} us)",
        )
        for kind, seconds in spent.items()
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
