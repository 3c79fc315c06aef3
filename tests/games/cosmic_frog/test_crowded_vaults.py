"""The engine skips some orders of removal, and random games bank too little to put that to use."""

import functools
import itertools
import random

import pytest

import frogai
from tests.games.cosmic_frog.scenes import AETHER, Frog, scene

LOWLANDS = ("hill", "desert", "swamp", "meadow")
HIGHLANDS = ("mountain", "mesa", "lake", "forest")
TRIPLES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SHORT_DIAGONALS = [(1, 3), (1, 5), (3, 7), (5, 7)]
# One that bots filled. A search that scores its remainders over and over takes minutes.
TANGLED = (
    "mountain/lake/mesa desert/mountain/forest mountain/mesa/desert "
    "lake/mesa/forest mesa/lake/forest forest/forest/mountain "
    "lake/hill/mesa hill/lake/hill mountain/forest/lake"
)


def best_of_every_order(stacks, short_diagonals):
    lines = [(slot,) for slot in range(9)] + TRIPLES + SHORT_DIAGONALS * short_diagonals
    lines += [pair for triple in TRIPLES for pair in itertools.pairwise(triple)]

    @functools.cache
    def best(rest):
        totals = [0]
        for line in lines:
            tops = {rest[slot][:1] for slot in line}
            if len(tops) == 1 and (top := tops.pop()):
                points = (2, 5, 9) if top[0] in HIGHLANDS else (1, 3, 6)
                after = tuple(stack[slot in line :] for slot, stack in enumerate(rest))
                totals.append(points[len(line) - 1] + best(after))
        return max(totals)

    return best(stacks)


def crowded_vault_is_scored_by_its_best_order(seed, size):
    chooser = random.Random(seed)
    types = chooser.sample(LOWLANDS + HIGHLANDS, chooser.randint(3, 5))
    slots = chooser.sample(range(9), size, counts=[3] * 9)
    lands = list(zip(slots, chooser.sample(types, size, counts=[8] * len(types)), strict=True))
    stacks = tuple(tuple(land for at, land in lands if at == slot) for slot in range(9))
    table = scene(
        players=6,
        vaults={0: {slot: "/".join(stack) for slot, stack in enumerate(stacks)}},
        short_diagonals=bool(seed % 2),
        components={"diversity_points": [0] * 4},
    )
    return table.state.scores()[0] == best_of_every_order(stacks, seed % 2)


@pytest.mark.parametrize("seed", range(12))
def test_a_crowded_vault_scores_the_best_of_every_order(seed):
    assert crowded_vault_is_scored_by_its_best_order(seed, size=14)


def test_a_search_can_weigh_raids_on_a_tangled_vault():
    table = scene(
        players=6,
        vaults={1: dict(enumerate(TANGLED.split()))},
        red=Frog(AETHER),
        green=Frog(AETHER, oomph=0),
        components={"diversity_points": [0] * 4},
    ).play("card red")
    assert table.state.scores()[1] == 66  # as `best_of_every_order` finds, too slowly for a test
    hint = frogai.suggest(table.state.view(0), simulations=50, seed=1)
    assert hint.turn[0].text == "attack green"
