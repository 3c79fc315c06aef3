import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import frogai
from frogai._cli import run


def test_it_opens_a_copy_of_a_file_and_stops_at_once_though_a_page_waits(tmp_path):
    frogai.load_example("bullfrogs").save(tmp_path / "my game.json")
    flags = ["--host", "127.0.0.1", "--port=0", "--no-open", "--json", "--folder=games"]
    command = [sys.executable, "-m", "frogai", "board", "my game.json", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as server:
        try:
            url = urlsplit(json.loads(server.stdout.readline())["url"])
            fields = {"id": url.fragment.removeprefix("game/")}
            waiting = HTTPConnection(url.netloc, timeout=20)
            waiting.request("POST", f"/api/scene?{url.query}", json.dumps(fields))
            scene = json.load(waiting.getresponse())
            waiting.request("POST", f"/api/wait?{url.query}", json.dumps(scene | {"board": 0}))
            server.send_signal(signal.SIGINT)
            assert (server.wait(20), server.stderr.read()) == (0, b"")
        finally:
            server.kill()
    assert frogai.load_record(scene["file"]) == frogai.load_example("bullfrogs")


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
