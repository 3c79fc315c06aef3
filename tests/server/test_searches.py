"""Cores, the queue, deadlines, cancellation and streams."""

import asyncio
import itertools
import os
import threading
import time

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from frogai._rpc.responses import to_duration
from frogai.client import Client
from frogai_server.handlers import HANDLERS, RulesHandler, SearchHandler
from frogai_server.scheduling.cores import Cores
from frogai_server.scheduling.scheduler import Job
from tests.server.harness import (
    ENDLESS,
    PATIENCE,
    SERVED,
    Stub,
    await_load,
    example,
    example_view,
    failure,
    metric,
    on_loop,
    serving,
)


@pytest.fixture(scope="module")
def small():
    with serving(cores=1, queue=1, metrics_port=0) as server:
        yield server


@pytest.fixture
def hog(small):
    """A search that holds the only core until it is cancelled."""
    call = Stub(small.channel).start_search(position=example(), search=ENDLESS, timeout=None)
    await_load(small, busy=1, queued=0)
    yield call
    call.cancel()
    await_load(small, busy=0, queued=0)


def test_a_full_queue_is_refused_while_health_and_rules_still_answer(small, hog):
    stub = Stub(small.channel)
    waiting = stub.start_search(position=example(), search={"simulations": 100})
    await_load(small, busy=1, queued=1)
    assert failure(stub.SuggestMove, position=example()).code() == (
        grpc.StatusCode.RESOURCE_EXHAUSTED
    )
    check = health_pb2_grpc.HealthStub(small.channel).Check
    answer = check(health_pb2.HealthCheckRequest(), timeout=PATIENCE)
    assert answer.status == answer.SERVING
    assert stub.ListMoves(position=example()).moves
    assert not hog.done()
    assert not waiting.done()
    hog.cancel()
    assert waiting.result().report.simulations > 50


def test_a_call_cancelled_in_the_queue_gives_up_its_place(small, hog):
    waiting = Stub(small.channel).start_search(position=example(), search=ENDLESS)
    await_load(small, busy=1, queued=1)
    waiting.cancel()
    await_load(small, busy=1, queued=0)


def test_time_in_the_queue_counts_and_still_ends_in_a_whole_turn(small, hog):
    stub = Stub(small.channel)
    hint = stub.SuggestMove(position=example(), search={"time_limit": to_duration(0.05)})
    assert not hog.done()
    assert hint.report.simulations == 0
    assert hint.report.stop_reason == hint.report.STOP_REASON_TIME
    assert hint.report.elapsed.ToMilliseconds() >= 49
    assert stub.ApplyMoves(position=example(), moves=hint.turn).position.to_move.chance


def test_rapid_starts_and_cancels_leave_every_core_free(small):
    stub = Stub(small.channel)
    for _ in range(30):
        call = stub.start_search(position=example(), search=ENDLESS, timeout=None)
        stub.DescribeRules()
        call.cancel()
    await_load(small, busy=0, queued=0)
    assert stub.SuggestMove(position=example(), search={"simulations": 100}).report.simulations
    assert metric(small, "frogai_calls_total", code="CANCELLED")
    assert not metric(small, "frogai_calls_total", code="INTERNAL")


def test_leaving_a_stream_ends_its_search(small):
    with Client(small.address) as client:
        for _ in client.analyze(example_view(), **ENDLESS):
            assert metric(small, "frogai_busy_cores") == 1
            break
        await_load(small, busy=0, queued=0)


def test_a_search_answers_before_its_deadline(stub, monkeypatch):
    # So wide a margin that even a slow machine keeps it.
    monkeypatch.setattr("frogai_server.scheduling.scheduler._LEAST_MARGIN", PATIENCE - 0.2)
    monkeypatch.setattr("frogai_server.scheduling.scheduler._MOST_MARGIN", PATIENCE)
    hint = stub.SuggestMove(position=example(), search=ENDLESS, timeout=PATIENCE)
    assert hint.turn
    assert hint.report.stop_reason == hint.report.STOP_REASON_TIME


def test_a_search_gives_way_to_the_rest_of_the_server(stub, monkeypatch):
    niceness = {}

    def answers(cutoff, stop):
        niceness["search"] = os.nice(0)
        yield {}

    def plan(*_):
        niceness["rest"] = os.nice(0)
        return Job(answers, PATIENCE)

    monkeypatch.setitem(HANDLERS, "SuggestMove", SearchHandler(plan))
    stub.SuggestMove()
    assert niceness == {"rest": os.nice(0), "search": min(os.nice(0) + 5, 19)}


def test_the_ceiling_on_time_ends_a_counted_search():
    with serving(max_seconds=0.05) as server:
        report = Stub(server.channel).SuggestMove(position=example(), search=ENDLESS).report
    assert report.stop_reason == report.STOP_REASON_TIME


def test_a_counted_search_says_that_its_count_ended_it(stub):
    position = stub.NewGame(seed=1).position
    for seed in range(40):
        report = stub.SuggestMove(
            position=position, search={"simulations": 99, "seed": seed}
        ).report
        assert report.stop_reason != report.STOP_REASON_TIME
        moves = stub.SuggestMove(position=position, search={"bot": "random", "seed": seed}).turn
        position = stub.ApplyMoves(position=position, moves=moves, seed=seed).position
        if position.to_move.nobody:
            break


@pytest.mark.parametrize("game", SERVED)
def test_analysis_continues_one_search_and_ends_in_one_final_answer(server, game):
    search = {"bot": "mcts", "simulations": 1024, "seed": 1}
    answers = list(Stub(server.channel, game).Analyze(position=example(game), search=search))
    assert [answer.final for answer in answers] == [False] * (len(answers) - 1) + [True]
    spent = [answer.report.simulations for answer in answers]
    assert all(earlier < later for earlier, later in itertools.pairwise(spent))
    assert (spent[0], spent[-1]) == (64, 1024)
    assert all(answer.turn for answer in answers)


def test_analysis_by_depth_reports_each_depth(stub):
    answers = stub.Analyze(position=example(), search={"bot": "expectimax:worlds=1", "depth": 4})
    assert [answer.report.depth for answer in answers][:4] == [1, 2, 3, 4]


@pytest.mark.parametrize("search", [{"bot": "greedy"}, {"time_limit": to_duration(1e-9)}])
def test_analysis_that_cannot_improve_gives_one_answer(stub, search):
    (answer,) = stub.Analyze(position=example(), search=search)
    assert answer.final
    assert answer.turn


def test_a_search_on_several_threads_waits_for_as_many_cores_and_is_not_overtaken():
    async def scenario():
        cores = Cores(2, queue=2)
        assert await cores.take(1, PATIENCE)
        wide = asyncio.create_task(cores.take(2, PATIENCE))
        narrow = asyncio.create_task(cores.take(1, PATIENCE))
        await asyncio.sleep(0)
        assert (cores.busy, cores.waiting) == (1, 2)
        cores.release(1)
        assert (cores.busy, cores.waiting) == (2, 1)
        # Cancelled between the grant and its waking, it must hand the cores on.
        wide.cancel()
        assert await narrow
        assert (cores.busy, cores.waiting) == (1, 0)

    on_loop(scenario())


@pytest.mark.parametrize("bot", ["", "best"])
def test_a_level_is_the_same_as_in_the_bots_string(stub, bot):
    by_field = stub.SuggestMove(position=example(), search={"bot": bot, "level": 3, "seed": 1})
    by_string = stub.SuggestMove(position=example(), search={"bot": "best:level=3", "seed": 1})
    assert by_field.report.bot == by_string.report.bot
    assert by_field.candidates == by_string.candidates


def test_a_search_whose_time_ran_out_keeps_its_place_until_it_answers(small, hog, monkeypatch):
    begun, free = threading.Event(), threading.Event()

    def answers(cutoff, stop):
        begun.set()
        free.wait(PATIENCE)
        yield {}

    monkeypatch.setitem(HANDLERS, "SuggestMove", SearchHandler(lambda *_: Job(answers, 1e-6)))
    stub = Stub(small.channel)
    overdue = stub.start_search()
    assert begun.wait(PATIENCE)
    refusal = failure(stub.SuggestMove)
    free.set()
    assert refusal.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert overdue.code() == grpc.StatusCode.OK


def test_the_time_that_a_call_lay_unread_is_reported_and_bounded(monkeypatch):
    """Each rules call stalls the event loop, as a starved machine would, so a line forms."""
    stall, stalls = 0.1, 10
    monkeypatch.setattr("frogai_server.transports.backlog._QUIET", PATIENCE)
    slow = RulesHandler(lambda *_: time.sleep(stall) or {}, is_brief=True)
    monkeypatch.setitem(HANDLERS, "ListMoves", slow)
    with serving() as server:
        stub = Stub(server.channel)
        stall_once = server.channel.unary_unary("/frogai.v1.BullfrogsService/ListMoves").future
        ahead = [stall_once(b"") for _ in range(stalls)]
        patient, hurried = (
            stub.start_search(position=example(), search={"simulations": 1, "time_limit": limit})
            for limit in (to_duration(PATIENCE), to_duration(0.01))
        )
        assert patient.result().report.elapsed.ToMilliseconds() >= stall * 1000
        assert hurried.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
        assert "too busy to read this" in hurried.details()
        assert {call.code() for call in ahead} == {grpc.StatusCode.OK}
