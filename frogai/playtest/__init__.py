"""Playtests: how a game plays between equal bots, and what a variant changes.

    game = frogai.load_game("bullfrogs")
    report = Playtest(game, frogai.load_game("bullfrogs", early_redeploy=True)).run(out="run")

docs/playtests.md is the manual.
"""

from frogai.playtest._playtest import Playtest, load_report
from frogai.playtest._report import Report

__all__ = ["Playtest", "Report", "load_report"]
