"""Loads a server on loopback and checks its promises: python -m benchmarks.load

First one client for each core asks for 100 ms hints without a pause. Then a crowd sends mixed
games, streams, evaluations, grades, reviews, pictures, deadlines, cancellations and bad requests,
at about the rate that fills the cores, and all at once every 20 seconds. An eighth of it speaks
Connect JSON, and an eighth gRPC-Web. Last, one of two servers is stopped under load. It needs
Linux, for the server's own figures of CPU time and memory.
"""

import argparse
import asyncio
import multiprocessing
import random
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from datetime import datetime
from functools import partial
from itertools import count, cycle, islice
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

import frogai
from benchmarks.callers import Caller, over_grpc, over_http
from benchmarks.crowd import BOT, SEARCH_SECONDS, Ledger, Puzzle, Visitor
from benchmarks.serving import Server, describe_times, percentile, server_process, verdict
from frogai._base.cores import usable_cores
from frogai._rpc.services import services
from frogai.client import Client, ServerError

CANCEL_TARGET = 0.020  # seconds, at p99
HEALTH_TARGET = 0.025
EFFICIENCY_TARGET = 0.9
LATE_TARGET = 0.01  # of the calls with a short deadline
GROWTH_TARGET = 0.05  # of the memory, from the middle third of the crowd's time to the last

_PUZZLES_PER_GAME = 3
_SPELL = 2  # seconds of steady load between two measurements in this process
_HEALTH_PERIOD = 0.05  # seconds
# Counted, so that a search waits for its core: a timed one would be refused by a server this full.
_FEW_SIMULATIONS = 200
_LATE = grpc.StatusCode.DEADLINE_EXCEEDED

Way = Callable[[Server], AbstractAsyncContextManager[Caller]]

_MIXED: list[Way] = [partial(over_http, as_json=True), partial(over_http, as_json=False)]
_MIXED += [over_grpc] * 6


def make_puzzles() -> list[Puzzle]:
    """For each game, some early decisions of seeded games that leave a real choice."""
    puzzles = []
    for service in services():
        for seed in range(_PUZZLES_PER_GAME):
            state = frogai.load_game(service.game).new_state()
            dealer, chooser = frogai.Dealer(seed), random.Random(seed)
            dealer.settle(state)
            played = 0
            while played < 10 * seed or len(state.legal_moves()) < 3:
                state.apply(chooser.choice(state.legal_moves()))
                dealer.settle(state)
                played += 1
            view = state.view(state.player)
            puzzles.append(Puzzle(service, view, view.to_position()))
    return puzzles


class Rates:
    """Each puzzle's simulations for a CPU-second in this process, over all the spells so far."""

    def __init__(self, puzzles: list[Puzzle], pool: ThreadPoolExecutor, cores: int) -> None:
        self._puzzles = puzzles
        self._pool = pool
        self._cores = cores
        self._simulations: Counter[int] = Counter()
        self._seconds: defaultdict[int, float] = defaultdict(float)
        self._search(puzzles[0])  # the first use of an arena is slower

    def measure(self) -> None:
        for puzzle in self._puzzles:
            started = time.process_time()
            self._simulations[id(puzzle)] += self._search(puzzle)
            self._seconds[id(puzzle)] += time.process_time() - started

    def of(self, puzzle: Puzzle) -> float:
        return self._simulations[id(puzzle)] / self._seconds[id(puzzle)]

    def _search(self, puzzle: Puzzle) -> int:
        """As many searches at once as the server runs, since cores share caches."""
        search = partial(frogai.suggest, bot=BOT, seconds=SEARCH_SECONDS)
        hints = self._pool.map(search, [puzzle.view] * self._cores)
        return sum(hint.report.simulations for hint in hints)


def probe_health(address: str, until: float) -> list[float]:
    """Runs in a process of its own, so that the crowd's work in the client is not counted."""
    times = []
    with grpc.insecure_channel(address) as channel:
        grpc.channel_ready_future(channel).result(10)
        check = health_pb2_grpc.HealthStub(channel).Check
        while time.monotonic() < until:
            started = time.perf_counter()
            answer = check(health_pb2.HealthCheckRequest(), timeout=10)
            times.append(time.perf_counter() - started)
            assert answer.status == answer.SERVING
            time.sleep(_HEALTH_PERIOD)
    return times


class Phase:
    """One kind of load on a server, with what its clients and its log say of each call."""

    def __init__(self, server: Server, name: str, ways: list[Way]) -> None:
        self._ways = ways
        self._server = server
        self._name = name
        self._names = count()  # of its visitors
        self._ledger = Ledger()
        self._cpu_seconds = 0.0
        self._logged: list[dict[str, Any]] = []

    async def run(self, clients: int, visit: Callable[[Visitor], Awaitable[None]]) -> None:
        self._cpu_seconds -= self._server.metric("process_cpu_seconds_total")
        async with AsyncExitStack() as stack:
            visitors = []
            for way in islice(cycle(self._ways), clients):
                caller = await stack.enter_async_context(way(self._server))
                visitors.append(Visitor(caller, self._ledger, f"{self._name}-{next(self._names)}"))
            await asyncio.gather(*map(visit, visitors))
            await asyncio.sleep(0.2)  # for the last cancellations to be logged
        self._cpu_seconds += self._server.metric("process_cpu_seconds_total")
        calls = self._ledger.calls
        self._logged = [line for line in self._server.log() if line.get("request_id") in calls]

    def judge_answers(self) -> bool:
        """Only a call that its client gave up on may be missing from the log, or differ there."""
        faults = Counter(self._ledger.faults)
        codes: dict[str, list[str]] = {request_id: [] for request_id in self._ledger.calls}
        for line in self._logged:
            codes[line["request_id"]].append(line["code"])
        for request_id, sent in self._ledger.calls.items():
            logged = codes[request_id]
            if sent.code is None or sent.code not in sent.expected:
                faults[f"unexpected {sent.code}"] += 1
            elif sent.code in (grpc.StatusCode.CANCELLED, _LATE):
                faults["logged twice or as a fault"] += len(logged) > 1 or "INTERNAL" in logged
            elif logged != [sent.code.name]:
                faults[f"{sent.code.name} logged as {logged}"] += 1
        counts = Counter(sent.code.name for sent in self._ledger.calls.values() if sent.code)
        measured = ", ".join(f"{count} {name}" for name, count in (counts + faults).items())
        measured += f"; {sum(line['transport'] == 'http' for line in self._logged)} over HTTP"
        claim = f"{self._name}: every call gets one proper answer"
        return verdict(counts["OK"] > 0 and not faults.total(), claim, measured)

    def efficiency(self, rates: Rates) -> float:
        """The CPU time that its simulations take in-process, over all that the server used."""
        calls = self._ledger.calls
        needed = sum(
            line.get("simulations", 0) / rates.of(calls[line["request_id"]].puzzle)
            for line in self._logged
        )
        return float(needed / self._cpu_seconds)

    def judge_deadlines(self) -> bool:
        codes = [sent.code for sent in self._ledger.calls.values() if _LATE in sent.expected]
        late = codes.count(_LATE)
        claim = f"{1 - LATE_TARGET:.0%} of short deadlines are met"
        passed = bool(codes) and late <= len(codes) * LATE_TARGET
        return verdict(passed, claim, f"{late} of {len(codes)} were late")

    def judge_cancellations(self) -> bool:
        """A call is logged only after its search has ended and given back its core."""
        delays = [
            datetime.fromisoformat(line["time"]).timestamp() - cancelled_at
            for line in self._logged
            if line["code"] == "CANCELLED" and "queued" in line
            if (cancelled_at := self._ledger.calls[line["request_id"]].cancelled_at)
        ]
        return _judge_times("a cancelled search frees its core", delays, CANCEL_TARGET)


def _judge_times(claim: str, times: list[float], target: float) -> bool:
    passed = bool(times) and percentile(times, 99) <= target
    return verdict(passed, f"{claim} within {target * 1000:.0f} ms at p99", describe_times(times))


async def watch_memory(server: Server, seconds: float) -> list[float]:
    """The most memory in use, in MiB, in each third of the time."""
    samples = []
    for _ in range(30):
        await asyncio.sleep(seconds / 30)
        samples.append(await asyncio.to_thread(server.metric, "process_resident_memory_bytes"))
    return [max(samples[first : first + 10]) / 2**20 for first in (0, 10, 20)]


async def load(
    server: Server, cores: int, clients: int, seconds: float, puzzles: list[Puzzle]
) -> list[bool]:
    steady = Phase(server, "steady", [over_grpc])
    with ThreadPoolExecutor(cores) as threads:
        rates = Rates(puzzles, threads, cores)
        # The two take turns, since a shared machine's speed drifts by more than they differ.
        for _ in range(max(1, round(seconds / 10 / _SPELL))):
            rates.measure()
            until = time.monotonic() + _SPELL
            await steady.run(cores, partial(Visitor.search_steadily, puzzles=puzzles, until=until))
    share = steady.efficiency(rates)
    claim = f"simulations for each CPU-second are at least {EFFICIENCY_TARGET:.0%} of in-process"
    verdicts = [steady.judge_answers(), verdict(share >= EFFICIENCY_TARGET, claim, f"{share:.1%}")]

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(probe_health, server.address, 0).result()  # waits out its imports
        crowd, until = Phase(server, "crowd", _MIXED), time.monotonic() + seconds
        pause = clients * SEARCH_SECONDS / cores * 0.8
        health, memory, _ = await asyncio.gather(
            asyncio.wrap_future(pool.submit(probe_health, server.address, until)),
            watch_memory(server, seconds),
            crowd.run(clients, lambda visitor: visitor.mingle(puzzles, until, pause)),
        )
    # No target, since the queue shortens these searches and many calls are not searches at all.
    print(f"      the same in the crowd: {crowd.efficiency(rates):.1%}")
    return [
        *verdicts,
        crowd.judge_answers(),
        crowd.judge_deadlines(),
        crowd.judge_cancellations(),
        _judge_times("health answers", health, HEALTH_TARGET),
        verdict(
            memory[2] <= memory[1] * (1 + GROWTH_TARGET),
            "memory is flat",
            "at most {:.0f}, {:.0f} and {:.0f} MiB in the thirds of the time".format(*memory),
        ),
    ]


def fail_over(puzzles: list[Puzzle], how: signal.Signals, seconds: float) -> bool:
    """Eight threads call two servers in turn, and half-way through one of those gets a signal."""
    with (
        server_process() as kept,
        server_process() as stopped,
        Client(f"ipv4:{kept.address},{stopped.address}", timeout=10) as client,
        ThreadPoolExecutor(8) as pool,
    ):
        until = time.monotonic() + seconds

        def ask(chooser: random.Random) -> Counter[str]:
            codes: Counter[str] = Counter()
            while time.monotonic() < until:
                try:
                    client.suggest(chooser.choice(puzzles).view, BOT, simulations=_FEW_SIMULATIONS)
                    codes["OK"] += 1
                except ServerError as error:
                    codes[error.code] += 1
            return codes

        tallies = pool.map(ask, map(random.Random, range(8)))
        time.sleep(seconds / 2)
        stopped.process.send_signal(how)
        codes = sum(tallies, Counter[str]())
        exit_code = stopped.process.wait(30)
        share = sum(line["event"] == "call" for line in stopped.log())
    return verdict(
        codes.keys() == {"OK"} and share > 0 and exit_code in (0, -signal.SIGKILL),
        f"no call is lost when one of two servers gets {how.name}",
        f"{dict(codes)}; it had answered {share}, and its exit code was {exit_code}",
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=300, help="for the crowd")
    parser.add_argument("--cores", type=int, default=usable_cores(), help="for the server")
    arguments = parser.parse_args()
    if not (1 <= arguments.clients <= 256 and 3 <= arguments.seconds <= 3600):
        parser.error("--clients must be from 1 to 256, and --seconds from 3 to 3600")
    puzzles = make_puzzles()
    with server_process("--http-port=0", f"--cores={arguments.cores}") as server:
        verdicts = asyncio.run(
            load(server, arguments.cores, arguments.clients, arguments.seconds, puzzles)
        )
    for how in (signal.SIGTERM, signal.SIGKILL):
        verdicts.append(fail_over(puzzles, how, min(arguments.seconds / 10, 10)))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
