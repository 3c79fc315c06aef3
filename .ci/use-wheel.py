"""Uses an installed frogai as its user would, on any system: python .ci/use-wheel.py

It needs the extra `web`, and neither pytest nor the checkout.
"""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import psutil

FROGAI = [sys.executable, "-m", "frogai"]
GAMES = ["bullfrogs", "cosmic-frog", "jumping-frog", "froggy-bottom"]
PATIENCE = 300  # seconds


def result_of(command):
    words = [*FROGAI, *command.split(), "--json"]
    return json.loads(subprocess.check_output(words, timeout=PATIENCE))


@contextmanager
def running(command):
    """Yields what a server announces."""
    words = [*FROGAI, *command.split(), "--port", "0", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            family = [*psutil.Process(server.pid).children(recursive=True), server]
            for process in family:
                process.kill()


def serve_a_hint_for_each_game():
    with running("serve") as server:
        for game in GAMES:
            command = f"hint --example {game} --simulations 100 --seed 1"
            served, own = result_of(f"{command} --server {server['address']}"), result_of(command)
            assert served["turn"] == own["turn"] != []
            print(game, served["turn"][0]["text"])


def play_a_ladder_on_two_workers():
    results = result_of("ladder pig greedy random --games 4 --workers 2 --out ladder")
    assert results["games"] == 4
    assert "<svg" in Path("ladder/report.html").read_text("utf-8")


def open_the_board():
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    with (
        running("board --no-open") as board,
        urllib.request.build_opener(*handlers).open(board["url"], timeout=PATIENCE) as page,
    ):
        assert b"<script" in page.read()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["FROGAI_HOME"] = folder
        os.chdir(folder)
        serve_a_hint_for_each_game()
        play_a_ladder_on_two_workers()
        open_the_board()
        os.chdir(Path.home())  # Windows cannot remove the working folder
    print("frogai works")
