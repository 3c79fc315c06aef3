"""Cosmic Frog in plain Python, a module for each chapter of the rulebook.

The compiled game is a machine that steps from phase to phase. Here the game is one procedure that
reads from setup to scoring, and pauses, as a generator, wherever a frog or chance must answer.
"""

from tests.reference.cosmic_frog import position, scoring
from tests.reference.cosmic_frog.table import Table
from tests.reference.cosmic_frog.turns import play_game


class Reference:
    def __init__(self, setup):
        self.table = Table(setup)
        self.seen = self.table.seen
        self.game = play_game(self.table)
        self.question = next(self.game)

    @property
    def player(self):
        return self.question.player

    def moves(self):
        return list(self.question.answers)

    def outcomes(self):
        return list(self.question.answers.items())

    def apply(self, move):
        self.seen[f"move {move.verb}"] += 1
        self.question = self.game.send(move)

    def position(self):
        return position.describe(self.table, self.question)

    def scores(self):
        return [scoring.score(self.table, frog.vault) for frog in self.table.frogs]

    def payoffs(self):
        scores = self.scores()
        best = max(scores)
        winners = {frog.vault for frog in self.table.frogs if scores[frog.seat] == best}
        return [1 / len(winners) if frog.vault in winners else 0.0 for frog in self.table.frogs]
