"""Ways to run a ladder in a test, and to compare two runs."""

import json
import time
from pathlib import Path

import frogai
from frogai.ladder._referee import play
from frogai.ladder._run import run_plan

GAME = frogai.load_game("bullfrogs")
BOTS = "python:tests.ladder.bots"
SAMPLES = Path(__file__).parent / "samples"
ROOT = Path(__file__).parents[2]
PATIENCE = 120  # seconds, which only a failing test uses up


def play_here(plan, fixtures, workers=None):
    yield from map(play, fixtures)


def run(ladder, out=None, venue=play_here):
    """Runs a ladder without the cost of starting workers."""
    plan = ladder._plan()
    return run_plan(plan, ladder._games(plan), venue, out, lambda *_: None)


def entries(folder):
    lines = map(json.loads, (folder / "log.jsonl").read_text().splitlines())
    return [line for line in lines if "format" not in line]


def games(folder):
    """The logged games in a fixed order, without their timings."""
    found = [{**entry, "effort": None, "searches": None} for entry in entries(folder)]
    return sorted(found, key=lambda game: (game["lineup"], game["deal"], game["rotation"]))


def untimed(results):
    data = results.to_dict()
    return {**data, "standings": [{**each, "seconds": None} for each in data["standings"]]}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
