"""Stopping, with a grace so long that anything which waited it out would fail the test."""

import queue
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from tests.server.harness import ENDLESS, Stub, await_load, eventually, example, health_of, serving
from tests.server.web import fetch


def test_health_and_reflection_streams_do_not_hold_up_a_stop():
    questions = queue.SimpleQueue()
    questions.put(reflection_pb2.ServerReflectionRequest(list_services=""))
    with ExitStack() as outliving:
        with serving(grace=3600) as server:
            channel = outliving.enter_context(grpc.insecure_channel(server.address))
            outliving.callback(questions.put, None)
            watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest())
            reflection = reflection_pb2_grpc.ServerReflectionStub(channel)
            conversation = reflection.ServerReflectionInfo(iter(questions.get, None))
            assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
            assert next(conversation).list_services_response.service
        assert [each.status for each in watch] == [health_pb2.HealthCheckResponse.NOT_SERVING]
        assert not list(conversation)


def test_during_the_drain_health_says_not_serving_and_no_call_is_lost():
    with ThreadPoolExecutor(1) as pool, ExitStack() as running:
        server = running.enter_context(serving(grace=3600, http_port=0, metrics_port=0))
        with grpc.insecure_channel(server.address) as early:
            search = Stub(early).start_search(position=example(), search=ENDLESS)
            await_load(server, busy=1, queued=0)
            stopped = pool.submit(running.pop_all().close)
            eventually(lambda: fetch(server, "/health", verb="GET").status == 503)
            own_connection = [("grpc.use_local_subchannel_pool", 1)]
            with grpc.insecure_channel(server.address, own_connection) as late:
                assert health_of(late) == "NOT_SERVING"
                assert health_of(late, "frogai.v1.BullfrogsService") == "NOT_SERVING"
                assert Stub(late).SuggestMove(position=example(), search={"level": 1}).turn
            assert not search.done()
            assert not stopped.done()
        stopped.result()
