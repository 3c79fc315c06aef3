"""Vault Scoring."""

import pytest

from tests.games.cosmic_frog.scenes import AETHER, RULEBOOK_VAULT, Frog, scene


def score(vault, **details):
    return scene(vaults={0: vault}, **details).state.scores()[0]


def placement(vault, **details):
    return score(vault, components={"diversity_points": [0, 0, 0, 0]}, **details)


@pytest.mark.parametrize("short_diagonals", [True, False])
def test_the_rulebooks_vault_is_worth_26(short_diagonals):
    assert placement(RULEBOOK_VAULT, short_diagonals=short_diagonals) == 21
    assert score(RULEBOOK_VAULT, short_diagonals=short_diagonals) == 26


@pytest.mark.parametrize(("land", "points"), [("hill", [1, 3, 6]), ("lake", [2, 5, 9])])
@pytest.mark.parametrize("line", [(3, 4, 5), (2, 5, 8), (0, 4, 8), (2, 4, 6)])
def test_rows_columns_and_diagonals_score_by_length(land, points, line):
    assert [placement(dict.fromkeys(line[:length], land)) for length in (1, 2, 3)] == points


@pytest.mark.parametrize("slots", [(0, 2), (2, 3), (0, 8)])
def test_a_line_has_no_gap_and_does_not_wrap(slots):
    assert placement(dict.fromkeys(slots, "hill")) == 2


def test_a_line_is_of_one_type_not_one_domain():
    assert placement({0: "hill", 1: "mountain"}) == 3


def test_a_land_scores_in_one_line_only():
    assert placement(dict.fromkeys((0, 1, 2, 3, 6), "hill")) == 6 + 3


def test_lands_are_removed_in_the_best_order_not_longest_line_first():
    assert placement({0: "mesa", 1: "mesa", 2: "hill/mesa"}) == 1 + 9


def test_part_of_a_line_may_be_scored():
    pairs_pay_best = {"lowland_points": [1, 6, 6], "diversity_points": [0, 0, 0, 0]}
    assert score(dict.fromkeys((0, 1, 2), "hill"), components=pairs_pay_best) == 6 + 1


def test_short_diagonals_are_lines_unless_that_is_switched_off():
    vault = {1: "lake", 3: "lake"}
    assert (placement(vault), placement(vault, short_diagonals=False)) == (5, 4)


@pytest.mark.parametrize(
    ("vault", "domains"),
    [
        ({}, 0),
        ({0: "hill/mountain"}, 1),
        ({0: "hill/lake/mesa"}, 3),
        ({0: "hill/lake/mesa", 8: "forest"}, 4),
    ],
)
def test_diversity_counts_domains_even_if_buried(vault, domains):
    components = {"diversity_points": [10, 20, 30, 40]}
    assert score(vault, components=components) - placement(vault) == 10 * domains


def test_gullets_score_nothing():
    assert score({}, red=Frog(AETHER, gullet="lake/lake")) == 0


@pytest.mark.parametrize(("greens", "payoffs"), [("hill", [1, 0, 0]), ("mesa", [0.5, 0.5, 0])])
def test_the_best_vault_wins_and_a_tie_is_shared(greens, payoffs):
    table = scene(red=Frog(AETHER, 5), deck={"red": 1}, vaults={0: {0: "lake"}, 1: {0: greens}})
    assert table.play("card red; recover").state.payoffs() == payoffs
