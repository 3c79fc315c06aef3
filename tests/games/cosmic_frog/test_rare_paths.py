"""Compares the compiled rules with the reference in games that are steered off the beaten track.

Random frogs mostly leap, and their Shard always shatters before it is stripped.
"""

import frogai
from tests import agreement
from tests.games.cosmic_frog.kit import play_steered


def test_the_rules_agree_in_a_game_that_strips_the_shard():
    game = frogai.load_game("cosmic-frog", players=3, length="longer")

    def ends_stripped(seed):
        *_, (last, _) = play_steered(game, seed)
        return last.to_position().fractures < 6

    seed = next(filter(ends_stripped, range(100)))
    assert agreement.compare(game, play_steered(game, seed))["ending stripped"] == 1


def test_the_rules_agree_in_a_team_game_full_of_raids():
    game = frogai.load_game("cosmic-frog", teams=[0, 1, 0, 1], dimensional_decisions=True)
    assert agreement.compare(game, play_steered(game, 0))["move raid"] > 10
