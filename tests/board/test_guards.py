import json
import socket
from types import SimpleNamespace

import psutil
import pytest

import frogai
from frogai._board.server import hosts_of, listen
from tests.board.harness import RefusedError


def test_it_listens_on_loopback_unless_told_otherwise():
    site = listen(None, 0)
    with site.listener:
        assert site.listener.getsockname()[0] == "127.0.0.1"
        with pytest.raises(frogai.InvalidInputError, match="already in use"):
            listen(None, site.listener.getsockname()[1])


def test_it_answers_only_under_its_own_name_and_to_its_own_page(board):
    own = f"127.0.0.1:{board.port}"
    for headers, status in [
        ({}, 200),
        ({"Host": f"localhost:{board.port}"}, 200),
        ({"Origin": f"http://{own}", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": f"frogs.example:{board.port}"}, 403),
        ({"Host": f"{own}.frogs.example"}, 403),
        ({"Host": "frogs.example", "Origin": "http://frogs.example"}, 403),
        ({"Origin": "http://frogs.example"}, 403),
        ({"Origin": f"http://127.0.0.1:{board.port + 1}"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ]:
        for method, path, body in [("GET", "/", None), ("POST", "/api/home", "{}")]:
            assert board.request(method, path, body, headers).status == status, headers
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    page = board.request("GET", "/", None, link)
    assert "frame-ancestors 'none'" in page.getheader("Content-Security-Policy")
    assert page.status == 200
    assert board.request("POST", "/api/home", "{}", link).status == 403


def test_every_call_needs_the_token_on_loopback_too_and_no_cookie_carries_it(board):
    token = board.site.token
    assert board.url == f"http://127.0.0.1:{board.port}/?token={token}"
    for given in ("", "%C3%A9", token[:-1]):
        for path, bearer in (("home", given), (f"admit?token={given}", "")):
            headers = {"Authorization": f"Bearer {bearer}" * bool(bearer)}
            assert board.request("POST", f"/api/{path}", "{}", headers).status == 401
    assert board.request("GET", "/api/home", None, {"Authorization": ""}).status in (404, 405)
    answer = board.request("POST", f"/api/home?token={token}", "{}", {"Authorization": ""})
    assert (answer.status, answer.getheader("Set-Cookie")) == (200, None)


def test_the_address_that_a_browser_is_started_with_works_only_once(board):
    ticket = {"Authorization": f"Bearer {board.site.ticket}"}
    answer = board.request("POST", "/api/admit", "", ticket)
    assert json.loads(answer.text) == {"token": board.site.token}
    assert board.request("POST", "/api/admit", "", ticket).status == 401


def test_a_request_that_offers_http_2_keeps_its_body(board):
    offer = {
        "Connection": "Upgrade, HTTP2-Settings",
        "Upgrade": "h2c",
        "HTTP2-Settings": "AAMAAABk",
    }
    answer = board.request("POST", "/api/form", '{"game": "bullfrogs", "players": 3}', offer)
    assert len(json.loads(answer.text)["players"]) == 3


def test_a_wildcard_is_announced_as_the_machines_addresses_with_loopback_last(monkeypatch):
    def entry(address, family=socket.AF_INET):
        return SimpleNamespace(address=address, family=family)

    cards = {
        "lo": [entry("127.0.0.1")],
        "wifi": [entry("::2", socket.AF_INET6), entry("192.0.2.7")],
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    assert hosts_of("0.0.0.0") == ["192.0.2.7", "127.0.0.1"]
    assert hosts_of("::1") == ["[::1]"]


def test_no_path_from_a_page_is_opened(board, tmp_path):
    outside = tmp_path / "outside.json"
    frogai.load_example("bullfrogs").save(outside)
    for id in ("../outside", str(outside), str(outside.with_suffix(""))):
        with pytest.raises(RefusedError, match="There is no game"):
            board.call("scene", id=id)
    box = tmp_path / "box.json"
    box.write_text('{"frogs": 3}')
    for call in ("form", "start", "components"):
        with pytest.raises(RefusedError, match="components: Input should be an object"):
            board.call(call, game="bullfrogs", components=str(box), mode="analysis")
    with pytest.raises(RefusedError, match="This is not a saved game"):
        board.post(f"upload?name={outside}", "")
    assert board.request("GET", "/../app.py").status == 404


@pytest.mark.parametrize(
    "bot", ["python:tests.ladder.bots.Any", "grpc://127.0.0.1:1", "best:weights=x"]
)
def test_a_page_can_name_no_bot(board, bot):
    with pytest.raises(RefusedError, match="valid integer"):
        board.start("bullfrogs", levels=[0, bot])
    with pytest.raises(RefusedError, match="valid integer"):
        board.start("bullfrogs", "table", engine_seat=0, level=bot)


def test_every_call_refuses_bad_fields_with_a_cause(board):
    page = board.start("bullfrogs")
    sound = {"id": page.id, "game": "bullfrogs", "mode": "analysis", "action": "move", "at": 6}
    sound |= {"name": "", "moves": ["stop"], "line": []}
    sound["version"] = page.scene()["version"]
    names = [*sound, "seat", "moves", "line", "passes", "players", "options", "levels", "start"]
    names += ["claim", "name", "count", "words", "number"]
    for call in (
        "form",
        "start",
        "branch",
        "scene",
        "act",
        "preview",
        "verdict",
        "saved",
        "rename",
        "pick",
        "export",
        "guide",
        "thumbnail",
    ):
        for name in names:
            for value in ("\ud800", -7, 10**30, {"a": {}, "a.b": 1}):
                response = board.request("POST", f"/api/{call}", json.dumps(sound | {name: value}))
                assert response.status == 200, (call, name, value)
    for body, cause in [
        ("[" * 9999, "Invalid JSON"),
        ("[]", "should be an object"),
        ('{"\\ud83d": 1}', "Invalid JSON"),
        (" " * 70_000, "64 KiB"),
    ]:
        with pytest.raises(RefusedError, match=cause):
            board.post("home", body)
