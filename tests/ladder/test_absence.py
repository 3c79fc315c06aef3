"""A bot that is not there to play has not lost."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import pytest

import frogai
from frogai._players.hosting import dismiss_hosts
from frogai._players.player import Patience, UnavailableError, make_player
from frogai.ladder import Ladder, load_results
from frogai.v1 import bullfrogs_pb2
from tests import kits
from tests.ladder.runs import BOTS, GAME, PATIENCE, eventually, games, run


@pytest.fixture(scope="module", autouse=True)
def _no_hosts_left():
    yield
    dismiss_hosts()


@contextmanager
def first_move_server(port=0, before=lambda context: None):
    def answer(request, context):
        before(context)
        move = GAME.view_from(request.position).legal_moves()[0]
        return bullfrogs_pb2.BullfrogsServiceSuggestMoveResponse(turn=[{"text": move.text}])

    method = grpc.unary_unary_rpc_method_handler(
        answer,
        bullfrogs_pb2.BullfrogsServiceSuggestMoveRequest.FromString,
        bullfrogs_pb2.BullfrogsServiceSuggestMoveResponse.SerializeToString,
    )
    service = grpc.method_handlers_generic_handler(
        "frogai.v1.BullfrogsService", {"SuggestMove": method}
    )
    server = grpc.server(ThreadPoolExecutor(1), [service])
    port = server.add_insecure_port(f"127.0.0.1:{port}")
    server.start()
    try:
        yield port
    finally:
        server.stop(0).wait()


def against(port, timeout=PATIENCE):
    return Ladder(
        GAME, [f"far=grpc://127.0.0.1:{port}:depth=1", "random"], games=2, timeout=timeout
    )


def test_a_server_that_restarts_in_mid_game_loses_nothing(tmp_path, caplog):
    calls, reached = iter(range(10**6)), threading.Event()

    def stall_at_the_fifth(context):
        if next(calls) == 5:
            reached.set()
            eventually(lambda: not context.is_active())

    with ThreadPoolExecutor(1) as pool:
        with first_move_server(before=stall_at_the_fifth) as port:
            running = pool.submit(run, against(port), tmp_path / "broken")
            assert reached.wait(PATIENCE)
        eventually(lambda: "Waiting up to 120 s for 'far'" in caplog.text)
        with first_move_server(port):
            assert running.result(PATIENCE).forfeits == []
            run(against(port), tmp_path / "whole")
    assert games(tmp_path / "broken") == games(tmp_path / "whole")


@pytest.mark.parametrize("code", ["UNAVAILABLE", "RESOURCE_EXHAUSTED"])
def test_a_server_that_stays_away_stops_the_run_and_logs_no_loss(code, tmp_path, monkeypatch):
    clock = iter(range(0, 10**9, PATIENCE))
    monkeypatch.setattr("frogai.ladder._referee.monotonic", lambda: next(clock))
    with (
        first_move_server(before=lambda call: call.abort(grpc.StatusCode[code], "later")) as port,
        pytest.raises(frogai.FrogaiError, match=f"'far' has been away for 120 s: {code}"),
    ):
        run(against(port), tmp_path)
    assert (tmp_path / "log.jsonl").read_text() == ""


def test_a_machine_that_accepts_no_connection_is_away_and_not_late(monkeypatch):
    monkeypatch.setattr("frogai._players.player._TIME_TO_CONNECT", 0.05)
    state = kits.example_state("bullfrogs")
    with socket.create_server(("127.0.0.1", 0), backlog=0) as deaf, ExitStack() as stack:
        for _ in range(3):  # to fill its queue, after which it drops packets
            waiting = stack.enter_context(socket.socket())
            waiting.setblocking(False)
            waiting.connect_ex(deaf.getsockname())
        bot = f"grpc://127.0.0.1:{deaf.getsockname()[1]}:depth=1"
        player = stack.enter_context(make_player(GAME, bot, patience=Patience(timeout=0.05)))
        with pytest.raises(UnavailableError):
            player.turn(state.view(state.player), 1)


def test_a_class_that_fails_to_start_is_tried_again_and_then_stops_the_run(tmp_path):
    script, out = tmp_path / "script", tmp_path / "out"
    ladder = Ladder(GAME, [f"moody={BOTS}.Moody:script={script},depth=1", "random"], games=4)
    script.write_text("+ - - + - - -")  # the first start is the check before any game
    with pytest.raises(frogai.FrogaiError, match=r"deal 0 .*'moody' cannot start: OSError: no GPU"):
        ladder.run(out, workers=1)
    assert (len(games(out)), load_results(out).forfeits) == (1, [])
    results = run(ladder, out)
    assert (results.games, results.forfeits) == (4, [])
