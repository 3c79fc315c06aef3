"""Prints a seeded hint in each game, to compare two systems: python .ci/print-hints.py PLACES"""

import sys

import frogai

GAMES = ["bullfrogs", "cosmic-frog", "jumping-frog", "froggy-bottom"]
PLACES = int(sys.argv[1])

for name in GAMES:
    record = frogai.load_example(name)
    view = record.game.view_from(record.to_position())
    hint = frogai.suggest(view, "best", simulations=2000, threads=1, seed=1)
    print(name, hint.report.simulations, "simulations,", hint.report.nodes, "nodes")
    for line in hint.candidates:
        figures = line.visits, round(line.value, PLACES), round(line.margin or 0, PLACES)
        print(" ", "; ".join(map(str, line.turn)), "|", *figures)
