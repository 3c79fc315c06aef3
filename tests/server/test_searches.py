"""Cores, the queue, deadlines, cancellation and streams."""

import asyncio
import itertools
import math
import os
import sys
import threading
import time

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from frogai._rpc.responses import to_duration
from frogai.client import Client
from frogai_server.calls import Call
from frogai_server.handlers import HANDLERS, RulesHandler, SearchHandler
from frogai_server.handlers.search_requests import budget_until
from frogai_server.scheduling.cores import Cores
from frogai_server.scheduling.scheduler import Job, time_to_answer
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


@pytest.mark.parametrize("method", ["SuggestMove", "Analyze", "Evaluate", "GradeTurn"])
def test_a_search_whose_time_runs_out_in_the_queue_is_refused(small, hog, method):
    fields = {"position": example(), "search": {"time_limit": to_duration(0.05)}}
    if method == "GradeTurn":
        fields["turn"] = [{"text": example_view().legal_moves()[0].text}]
    call = getattr(Stub(small.channel), method)
    refusal = failure(lambda: next(call(**fields)) if method == "Analyze" else call(**fields))
    assert refusal.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert "half of the search's time" in refusal.details()
    assert not hog.done()


@pytest.mark.parametrize(("waited", "left"), [(0, 100), (30, 70), (99, 50), (500, 50)])
def test_a_search_that_starts_gets_what_is_left_of_its_time_and_at_least_half(
    stub, monkeypatch, waited, left
):
    def plan(call, *_):
        call.arrival -= waited
        return Job(lambda cutoff, _: [{"report": {"nodes": round(cutoff - time.monotonic())}}], 100)

    monkeypatch.setitem(HANDLERS, "SuggestMove", SearchHandler(plan))
    assert stub.SuggestMove(timeout=None).report.nodes == pytest.approx(left, abs=5)


@pytest.mark.parametrize(
    ("deadline", "latest"), [(None, math.inf), (2, 1.75), (1, 0.8), (0.2, 0.14), (0.02, 0.01)]
)
def test_a_deadline_leaves_time_both_to_search_and_to_answer(deadline, latest):
    call = Call("bullfrogs", None, "grpc", "", {}, deadline)
    assert time_to_answer(call) == pytest.approx(latest)


def test_a_search_is_refused_if_half_its_time_would_pass_the_deadline(stub, monkeypatch):
    def plan(call, *_):
        call.arrival -= PATIENCE * 0.6
        return Job(None, PATIENCE)

    monkeypatch.setitem(HANDLERS, "SuggestMove", SearchHandler(plan))
    assert failure(stub.SuggestMove).code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_no_answer_is_put_together_for_a_call_that_was_cancelled(small, hog, monkeypatch):
    described = []
    monkeypatch.setattr("frogai_server.handlers.hints.hint_fields", lambda *_: described.append(1))
    hog.cancel()
    await_load(small, busy=0, queued=0)
    assert not described


def test_a_large_request_does_not_hold_up_ordinary_ones(stub, monkeypatch):
    begun, free = threading.Event(), threading.Event()

    def linger(*_):
        begun.set()
        free.wait(PATIENCE)
        return {}

    monkeypatch.setitem(HANDLERS, "ApplyMoves", RulesHandler(linger))
    large = stub.start("ApplyMoves", moves=[{"text": "play 2/5 0,2"}] * 1000)
    assert begun.wait(PATIENCE)
    assert stub.NewGame(seed=1).events
    assert not large.done()
    free.set()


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


def test_a_search_answers_before_its_deadline(stub, wide_margin):
    hint = stub.SuggestMove(position=example(), search=ENDLESS, timeout=PATIENCE)
    assert hint.turn
    assert hint.report.stop_reason == hint.report.STOP_REASON_TIME


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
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


def test_even_the_lowest_level_is_searched_off_the_event_loop(stub, monkeypatch):
    threads = []

    def spy(*arguments):
        threads.append(threading.current_thread().name)
        return budget_until(*arguments)

    monkeypatch.setattr("frogai_server.handlers.hints.budget_until", spy)
    assert stub.SuggestMove(position=example(), search={"level": 1}).turn
    assert [name.partition("_")[0] for name in threads] == ["search"]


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
        await cores.take(1, PATIENCE)
        wide = asyncio.create_task(cores.take(2, PATIENCE))
        narrow = asyncio.create_task(cores.take(1, PATIENCE))
        await asyncio.sleep(0)
        assert (cores.busy, cores.waiting) == (1, 2)
        cores.release(1)
        assert (cores.busy, cores.waiting) == (2, 1)
        # Cancelled between the grant and its waking, it must hand the cores on.
        wide.cancel()
        await narrow
        assert (cores.busy, cores.waiting) == (1, 0)

    on_loop(scenario())


@pytest.mark.parametrize("bot", ["", "best"])
def test_a_level_is_the_same_as_in_the_bots_string(stub, bot):
    by_field = stub.SuggestMove(position=example(), search={"bot": bot, "level": 3, "seed": 1})
    by_string = stub.SuggestMove(position=example(), search={"bot": "best:level=3", "seed": 1})
    assert by_field.report.bot == by_string.report.bot
    assert by_field.candidates == by_string.candidates


def test_calls_that_lie_unread_for_long_are_refused_and_not_answered_late(monkeypatch):
    """One call stalls the event loop, as a starved machine would, and a line forms inside gRPC."""
    stalled, sent = threading.Event(), threading.Event()

    def stall(*_):
        stalled.set()
        sent.wait(PATIENCE)
        time.sleep(2)
        return {}

    monkeypatch.setitem(HANDLERS, "ListMoves", RulesHandler(stall, is_brief=True))
    with serving() as server:
        stub = Stub(server.channel)
        first = server.channel.unary_unary("/frogai.v1.BullfrogsService/ListMoves").future(b"")
        assert stalled.wait(PATIENCE)
        line = [stub.start_search(position=example(), search={"level": 1}) for _ in range(4)]
        sent.set()
        # The loop had asked for one call before it stalled.
        assert [call.code().name for call in line].count("OK") <= 1
        assert {call.code().name for call in line} <= {"OK", "CANCELLED", "RESOURCE_EXHAUSTED"}
        assert first.code() == grpc.StatusCode.OK
        assert stub.SuggestMove(position=example(), search={"level": 1}).turn
