import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import frogai
from frogai._cli import run
from frogai._model.records import parse_record


def test_it_opens_a_copy_of_a_file_and_stops_though_a_page_waits_and_a_request_is_half_sent(
    tmp_path,
):
    frogai.load_example("bullfrogs").save(tmp_path / "my game.json")
    flags = ["--port=0", "--no-open", "--json", "--folder=games"]
    command = [sys.executable, "-m", "frogai", "board", "my game.json", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as server:
        try:
            url = urlsplit(json.loads(server.stdout.readline())["url"])
            fields = json.dumps({"id": url.fragment.removeprefix("game/")})
            stalled, waiting = (HTTPConnection(url.netloc, timeout=60) for _ in range(2))
            stalled.request("POST", f"/api/home?{url.query}", "{", {"Content-Length": "99"})
            answers = {}
            for call in ("export", "scene"):
                waiting.request("POST", f"/api/{call}?{url.query}", fields)
                answers[call] = json.load(waiting.getresponse())
            scene = {name: answers["scene"][name] for name in ("id", "version")}
            waiting.request("POST", f"/api/wait?{url.query}", json.dumps(scene))
            server.send_signal(signal.SIGINT)
            assert (server.wait(60), server.stderr.read()) == (0, b"")
        finally:
            server.kill()
    assert answers["export"]["name"] == "my game.json"
    assert parse_record(json.loads(answers["export"]["text"])) == frogai.load_example("bullfrogs")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bulfrogs"], "did you mean 'bullfrogs'"),
        (["missing.json"], "missing.json: cannot be read"),
        (["pig", "bullfrogs"], "give one GAME or FILE"),
        (["--game", "2"], "need a FILE"),
        (["--port", "70000"], "--port: must be from 0 to 65535"),
        (["--folder", "/dev/null/games"], "cannot be written"),
    ],
)
def test_bad_flags_are_refused_in_one_line(capsys, tmp_path, arguments, cause):
    assert run(["board", "--no-open", "--port=0", f"--folder={tmp_path}", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_without_its_extra_it_says_how_to_install_that(capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "frogai._board.server", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert run(["board"]) == 2
    assert "pip install 'frogai[web]'" in capsys.readouterr().err
