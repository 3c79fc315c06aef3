"""Connect and gRPC-Web reach the same handlers, under the same guards, as gRPC."""

import asyncio
import base64
import json
import ssl
import sys
from contextlib import closing

import grpc
import pytest
from google.protobuf import json_format
from grpc_status import rpc_status

from frogai import InvalidInputError
from frogai._rpc.services import service_of
from frogai_server.transports.connect import content_types
from tests.server.harness import (
    ENDLESS,
    PAGE,
    SERVED,
    Stub,
    await_load,
    eventually,
    example,
    failure,
    make_certificate,
    metric,
    serving,
)
from tests.server.web import (
    JSON,
    connect,
    envelope,
    example_json,
    fetch,
    open_envelopes,
    path_of,
    post,
)

STREAM = {"content-type": "application/connect+json"}
GRPC_WEB = {"content-type": "application/grpc-web+proto"}


def as_json(message):
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def test_a_whole_game_is_played_in_json(server):
    def call(method, **request):
        status, response = post(server, method, request)
        assert status == 200, response
        return response

    played = call("NewGame", seed=1)
    while "result" not in played:
        position = played["position"]
        view = call("GetView", position=position, seat=position["toMove"]["seat"])["position"]
        search = {"level": 3, "timeLimit": "10s", "seed": 1, "candidates": 1}
        turn = call("SuggestMove", position=view, search=search)["turn"]
        assert turn[0] in call("ListMoves", position=view)["moves"]
        played = call("ApplyMoves", position=position, moves=turn, seed=1)
    assert played["position"]["toMove"] == {"nobody": True}
    assert sum(played["result"]["payoffs"]) == 1


@pytest.mark.parametrize("game", SERVED)
def test_json_gets_the_answers_that_grpc_gets(server, game):
    stub = Stub(server.channel, game)
    start = stub.NewGame(seed=2**64 - 1)
    assert post(server, "NewGame", {"seed": str(2**64 - 1)}, game) == (200, as_json(start))
    assert post(server, "DescribeRules", b"", game) == (200, as_json(stub.DescribeRules()))
    moves = stub.ListMoves(position=start.position).moves[-1:]
    request = {"position": as_json(start.position), "moves": [as_json(moves[0])], "seed": 1}
    applied = stub.ApplyMoves(position=start.position, moves=moves, seed=1)
    assert post(server, "ApplyMoves", request, game) == (200, as_json(applied))


def test_analysis_streams_as_connect_json(server):
    request = {"position": example_json(), "search": {"bot": "mcts", "simulations": 512}}
    response = fetch(server, path_of("Analyze"), envelope(json.dumps(request).encode()), STREAM)
    *answers, end = map(json.loads, open_envelopes(response.body))
    assert len(answers) > 1
    assert [answer["final"] for answer in answers] == [False] * (len(answers) - 1) + [True]
    assert "error" not in end


@pytest.mark.parametrize("name", ["SuggestMove", "Analyze"])
def test_grpc_web_gets_the_hint_that_grpc_gets(server, stub, name):
    method = service_of("bullfrogs").methods[name]
    fields = {"position": example(), "search": {"bot": "greedy", "seed": 1}}
    request = envelope(method.request_type(**fields).SerializeToString())
    answer, trailers = open_envelopes(fetch(server, method.path, request, GRPC_WEB).body)
    assert method.response_type.FromString(answer).turn == stub.SuggestMove(**fields).turn
    assert b"grpc-status: 0" in trailers


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("ListMoves", {}),
        ("NewGame", {"setup": {"players": 99}}),
        ("ApplyMoves", {"position": example(), "moves": [{"text": "stp\N{FROG FACE}"}]}),
        ("SuggestMove", {"position": example(), "search": {"threads": 3}}),
        ("Analyze", {"position": example(), "search": {"level": 11}}),
    ],
)
def test_a_bad_request_gets_the_same_error_on_every_transport(server, stub, name, fields):
    method = service_of("bullfrogs").methods[name]
    request = method.request_type(**fields)
    status = rpc_status.from_call(failure(lambda: list(getattr(stub, name)(**fields))))
    body = json.dumps(as_json(request)).encode()
    if method.streams:
        (end,) = open_envelopes(fetch(server, method.path, envelope(body), STREAM).body)
        error = json.loads(end)["error"]
    else:
        http_status, error = post(server, name, body)
        assert http_status == 400
    assert (error["code"], error["message"]) == ("invalid_argument", status.message)
    assert base64.b64decode(error["details"][0]["value"] + "==") == status.details[0].value
    web = fetch(server, method.path, envelope(request.SerializeToString()), GRPC_WEB)
    trailers = dict(line.split(": ") for line in open_envelopes(web.body)[0].decode().splitlines())
    assert status.FromString(base64.b64decode(trailers["grpc-status-details-bin"] + "==")) == status


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"{seed: 1}", "the request: is not valid JSON"),
        (b"[]", "the request: must hold one JSON object"),
        pytest.param(b"[" * 100_000, "the request: ", id="deep"),
        (b'{"serach": {}}', "unknown field 'serach'; did you mean 'search'?"),
        (b'{"search": {"level": "high"}}', "search.level: expected a number"),
        (b'{"search": {"timeLimit": 1}}', "search.time_limit: expected a time such as '0.1s'"),
    ],
)
def test_json_that_is_no_request_is_explained_and_logged(server, log, body, message):
    status, error = post(server, "SuggestMove", body)
    assert (status, error["code"]) == (400, "invalid_argument")
    assert error["message"].startswith(message)
    assert json.loads(log[-1])["error"] == error["message"]


@pytest.mark.parametrize(
    ("verb", "path", "headers", "status", "advice"),
    [
        ("POST", path_of("NewGame").lower(), JSON, 404, f"did you mean '{path_of('NewGame')}'"),
        ("GET", path_of("NewGame"), {}, 405, "takes a POST"),
        ("POST", path_of("NewGame"), {}, 415, "takes application/json"),
        ("POST", path_of("NewGame"), {"content-type": "application/grpc"}, 415, "grpc-web"),
        ("POST", path_of("Analyze"), JSON, 415, "takes application/connect+json"),
    ],
)
def test_a_request_that_reaches_no_method_is_told_why(server, verb, path, headers, status, advice):
    response = fetch(server, path, None, headers, verb)
    assert response.status == status
    assert advice in json.loads(response.body)["message"]


@pytest.mark.parametrize(
    "body",
    [
        rb'{"\ud83d": 1}',
        rb'{"position": {"setup": {"options": {"\ud83d": 1}}}}',
        rb'{"position": {"phase": "\ud83d"}}',
        rb'{"search": {"bot": "\ud83d"}}',
        rb'{"search": {"timeLimit": "\ud83d"}}',
        rb'{"\ud83d": 1, "\ud83d": 2}',
    ],
)
def test_half_a_surrogate_pair_is_a_bad_request(server, body):
    status, error = post(server, "SuggestMove", body)
    assert (status, error["code"]) == (400, "invalid_argument")


def test_an_offer_to_upgrade_does_not_lose_the_body(server, caplog):
    """Java's HttpClient makes it by default, and uvicorn takes httptools wherever it finds it."""
    pytest.importorskip("httptools")
    offer = {
        "connection": "Upgrade, HTTP2-Settings",
        "upgrade": "h2c",
        "http2-settings": "AAMAAABk",
    }
    request = {"setup": {"players": 3}, "seed": 1}
    assert post(server, "NewGame", request, headers=offer) == post(server, "NewGame", request)
    assert not caplog.records


@pytest.mark.parametrize("name", ["NewGame", "Analyze"])
@pytest.mark.parametrize("spelling", ["{}; charset=utf-8", "{} ;Charset=UTF-8"])
def test_a_content_type_may_have_parameters_and_capitals(server, name, spelling):
    method = service_of("bullfrogs").methods[name]
    fields = {"position": example(), "search": {"bot": "greedy"}} if method.streams else {}
    request = method.request_type(**fields)
    for kind in content_types(method):
        body = (
            json.dumps(as_json(request)).encode() if "json" in kind else request.SerializeToString()
        )
        body = envelope(body) if "grpc" in kind or "connect" in kind else body
        response = fetch(server, method.path, body, {"content-type": spelling.format(kind.title())})
        assert response.status == 200, kind
        assert len(response.body) > 100, kind


@pytest.mark.parametrize("kind", ["application/connect+json", "application/grpc-web+json"])
def test_a_stream_tells_nginx_not_to_hold_it_back(server, kind):
    request = json.dumps({"position": example_json(), "search": {"bot": "greedy"}}).encode()
    response = fetch(server, path_of("Analyze"), envelope(request), {"content-type": kind})
    assert response.headers["x-accel-buffering"] == "no"


def test_an_idle_connection_outlasts_a_load_balancers(server, monkeypatch):
    call_later, lives = asyncio.BaseEventLoop.call_later, []

    def spy(loop, delay, callback, *arguments, **options):
        if "keep_alive" in getattr(callback, "__name__", ""):
            lives.append(delay)
        return call_later(loop, delay, callback, *arguments, **options)

    monkeypatch.setattr(asyncio.BaseEventLoop, "call_later", spy)
    post(server, "NewGame", {})
    eventually(lambda: lives)
    assert min(lives) > 600


def test_a_listed_origin_may_call_and_read_the_status(server):
    asking = {"access-control-request-method": "POST", "access-control-request-headers": "x-a"}
    preflight = fetch(server, path_of("NewGame"), None, {"origin": PAGE, **asking}, "OPTIONS")
    response = fetch(server, path_of("NewGame"), "{}", {"origin": PAGE, **JSON})
    for each in (preflight, response):
        assert (each.status, each.headers["access-control-allow-origin"]) == (200, PAGE)
    assert "grpc-status" in response.headers["access-control-expose-headers"]


@pytest.mark.parametrize("origin", ["null", "http://app.example", f"{PAGE}.test", f"{PAGE}:444"])
@pytest.mark.parametrize("verb", ["POST", "OPTIONS"])
def test_any_other_origin_is_refused_before_any_work(server, log, origin, verb):
    response = fetch(server, path_of("NewGame"), "{}", {"origin": origin, **JSON}, verb)
    assert response.status == 403
    assert "access-control-allow-origin" not in response.headers
    assert [json.loads(line)["event"] for line in log] == ["refused"]


def test_tls_the_token_the_size_limit_the_log_and_the_metrics_are_shared(tmp_path, log):
    cert, key = make_certificate(tmp_path)
    tls = ssl.create_default_context(cafile=cert)
    headers = {"Authorization": "Bearer ribbit", "X-Request-Id": "\N{YEN SIGN}1"}
    guards = {"tls_cert": cert, "tls_key": key, "token": "ribbit", "max_message": 1}
    with serving(http_port=0, metrics_port=0, **guards) as server:
        assert post(server, "NewGame", {}, tls=tls)[0] == 401
        assert post(server, "NewGame", {}, headers=headers, tls=tls)[0] == 200
        call = json.loads(log[-1])
        _, error = post(server, "NewGame", b" " * 1025, headers=headers, tls=tls)
        assert error["code"] == "resource_exhausted"
        assert post(server, "NewGame", {}, headers={**headers, "origin": PAGE}, tls=tls)[0] == 403
        assert fetch(server, "/health", verb="GET", tls=tls).status == 200
        with pytest.raises(ConnectionError):
            post(server, "NewGame", {}, headers=headers)
        assert metric(server, "frogai_calls_total", method="NewGame") == 2
    assert (call["transport"], call["request_id"], call["code"]) == ("http", "\N{YEN SIGN}1", "OK")


@pytest.mark.parametrize("name", ["SuggestMove", "Analyze"])
def test_a_search_shares_the_queue_and_ends_when_its_client_hangs_up(name):
    body = json.dumps({"position": example_json(), "search": ENDLESS}).encode()
    body, headers = (envelope(body), STREAM) if name == "Analyze" else (body, JSON)
    with serving(http_port=0, metrics_port=0, cores=1, queue=0) as server:
        with closing(connect(server)) as connection:
            connection.request("POST", path_of(name), body, headers)
            await_load(server, busy=1, queued=0)
            assert post(server, "SuggestMove", {"position": example_json()})[0] == 429
            refusal = failure(Stub(server.channel).SuggestMove, position=example())
            assert refusal.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
        await_load(server, busy=0, queued=0)
        eventually(lambda: metric(server, "frogai_calls_total", code="CANCELLED") == 1)


def test_a_search_answers_before_its_connect_timeout(server, wide_margin):
    request = {"position": example_json(), "search": ENDLESS}
    _, hint = post(server, "SuggestMove", request, headers={"connect-timeout-ms": "50000"})
    assert hint["report"]["stopReason"] == "STOP_REASON_TIME"


def test_without_its_extra_the_flag_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "frogai_server.transports.http_server", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    advice = r"^--http-port: .*pip install 'frogai\[web\]'"
    with pytest.raises(InvalidInputError, match=advice), serving(http_port=0):
        pass
