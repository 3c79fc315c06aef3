"""A Python bot for any game. From the repository's root:

frogai ladder bullfrogs random python:examples.bots.one_ply.OnePly
"""

import random

import frogai


class OnePly:
    """Plays the move that leaves it furthest ahead on points, in one guess at the secrets."""

    def suggest(self, view: frogai.View, limits: frogai.Limits, seed: int) -> frogai.Move:
        world = view.sample(seed)

        def lead_after(move: frogai.Move) -> int:
            after = world.copy()
            after.apply(move)
            scores = after.scores()
            return scores.pop(view.seat) - max(scores, default=0)

        moves = view.legal_moves()
        random.Random(seed).shuffle(moves)  # breaks ties
        return max(moves, key=lead_after)
