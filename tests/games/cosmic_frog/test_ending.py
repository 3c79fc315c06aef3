"""The risk that the network is told of is the one that the rules give."""

import functools

import pytest

import frogai
from _frogai.games.cosmic_frog.engine import CosmicFrogQueries
from frogai._model.internals import data_of, engine_of, move_of
from tests import kits


def chance_of_the_end(game, world):
    """By every way in which the Splinter and the backs of its Barrens can fall."""
    engine = engine_of(game)

    @functools.cache
    def after(world):
        outcomes = engine.outcomes_of(world)
        if not outcomes or move_of(game, outcomes[0][0]).text.split()[0] not in (
            "splinter",
            "barren",
        ):
            return float(engine.unpack(world)["fractures"] == 6)
        total = sum(weight for _, weight in outcomes)
        return sum(weight * after(engine.after(world, move)) for move, weight in outcomes) / total

    return after(world)


@pytest.mark.parametrize("length", ["longer", "normal", "shorter"])
def test_the_risk_that_the_next_splinter_shatters_the_shard_is_exact(length):
    game = frogai.load_game("cosmic-frog", length=length)
    queries = CosmicFrogQueries(engine_of(game))
    strikes = [
        data_of(state)
        for seed in range(3)
        for state, move in kits.play(game, seed)
        if move and move.text.startswith("splinter")
    ]
    risks = [queries.shattering_risk(world) for world in strikes]
    assert risks == pytest.approx([chance_of_the_end(game, world) for world in strikes], abs=1e-5)
    assert max(risks) > 0.2
