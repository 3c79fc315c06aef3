"""Files as a release wrote them. They must open whole in every later one: never edit a sample.

Those of the first release, and those of ladders and of the board, are beside their own tests.
"""

import json
from pathlib import Path

import pytest

import frogai
from frogai._nn.weights import load_weights
from frogai.ladder import load_ladder

SAMPLES = Path(__file__).parent / "samples" / "0cdead2"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())  # as that release read them


def summary(record):
    end = record.end()
    return {
        "moves": [len(part.moves) for part in (*record.earlier, record)],
        "resigned": record.resigned,
        "agreed_draw": record.agreed_draw,
        "scores": end.scores(),
        "payoffs": end.payoffs() if end.is_over else None,
        "legal_moves": len(end.legal_moves()),
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_a_record_or_position_ends_as_it_did_and_survives_saving(name, tmp_path):
    record = frogai.load_record(SAMPLES / name)
    assert summary(record) == EXPECTED[name]
    record.save(tmp_path / "again.json")
    assert summary(frogai.load_record(tmp_path / "again.json")) == EXPECTED[name]


def test_components_that_the_board_saved_open():
    game = frogai.load_game("cosmic-frog", components=SAMPLES / "components.json")
    (power,) = game.setup.components.abilities.ravager.powers
    assert (power.name, power.amount, power.price) == (power.NAME_TOLL, 2, 1)


def test_a_ladders_settings_open():
    ladder = load_ladder(SAMPLES / "ladder.toml")
    assert ladder.game == frogai.load_game("bullfrogs", 3, early_redeploy=True)
    assert (ladder.games, ladder.limits.simulations, ladder.sprt.elo1) == (300, 2000, 20)


def test_weights_open():
    weights = load_weights(SAMPLES / "froggy-bottom.weights")
    assert (weights.digest, weights.games) == ("2743341f9800", (frogai.load_game("froggy-bottom"),))
