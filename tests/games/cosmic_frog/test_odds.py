"""The odds that the network is told of are the ones that the rules give."""

import functools
from collections import Counter
from itertools import chain

import pytest

import frogai
from _frogai.games.cosmic_frog.engine import CosmicFrogQueries
from frogai._model.internals import data_of, engine_of, move_of
from frogai.games.cosmic_frog.phases import Phase
from tests import kits
from tests.games.cosmic_frog import kit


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


def margins(engine, world):
    """The chance of each, with every die rolled and nothing more revealed, paid or rerolled."""
    table = engine.unpack(world)
    if table["combat"]["margin"] or not table["combat"]["active"]:
        return Counter({table["combat"]["margin"]: 1})
    ways = engine.outcomes_of(world) or [(engine.moves_of(world)[0], 1)]
    found = Counter()
    for move, _ in ways:
        for margin, chance in margins(engine, engine.after(world, move)).items():
            found[margin] += chance / len(ways)
    return found


def test_the_odds_of_each_margin_are_exact_once_both_fighters_have_committed():
    cards = {
        ability: {
            "shard_die": ("white", "yellow", "red")[card % 3],
            "aether_die": ("red", "white")[card % 2],
            "powers": [{"name": "plunder" if card % 4 else "combat_bonus", "amount": 1}],
        }
        for card, ability in enumerate(kit.ABILITIES)
    }
    game = frogai.load_game("cosmic-frog", components={"abilities": cards})
    engine, compared = engine_of(game), set()
    for state, _ in chain(kit.play_steered(game, 0), kit.play_steered(game, 1)):
        table = engine.unpack(world := data_of(state))
        fighters = table["action"]["actor"], table["combat"]["defender"]
        is_open = all(table["frogs"][seat]["face_up"] for seat in fighters)
        if table["phase"] == Phase.COMBAT_ROLL and is_open:
            found = margins(engine, world)
            exact = [sum(found[wider] for wider in range(margin, 20)) for margin in range(1, 7)]
            assert CosmicFrogQueries(engine).combat_odds(world) == pytest.approx(exact, abs=1e-5)
            compared.add(round(exact[0], 4))
    assert len(compared) > 10
