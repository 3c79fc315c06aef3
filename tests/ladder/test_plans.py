from collections import Counter

import pytest

import frogai
from frogai.ladder import Ladder, Sprt, load_ladder
from frogai.ladder._plan import alternate, rotate
from frogai.ladder._sweep import parse_sweep
from tests.ladder.runs import GAME, SAMPLES

THREE = ["random", "greedy", "mcts"]


def pairs(plan):
    return [rotation[0] for rotation in plan.lineups]


@pytest.mark.parametrize("sides", [(0, 1), (0, 1, 2), (0, 1, 2, 3), (0, 1, 2, 3, 4), (0, 0, 1)])
def test_each_of_a_pair_has_every_seat_equally_often(sides):
    rotation = alternate(sides, 5, 7)
    for seat in range(len(sides)):
        assert Counter(each[seat] for each in rotation) == dict.fromkeys((5, 7), len(rotation) / 2)


def test_a_pair_alternates_over_seats_or_over_teams():
    assert alternate((0, 1, 2, 3), 0, 1) == ((0, 1, 0, 1), (1, 0, 1, 0))
    assert alternate((0, 0, 1, 1), 0, 1) == ((0, 0, 1, 1), (1, 1, 0, 0))


def test_a_table_moves_round_and_team_mates_stay_together():
    assert rotate((0, 1, 2), (9, 0, 0)) == ((9, 0, 0), (0, 9, 0), (0, 0, 9))
    assert rotate((0, 0, 1, 1), (0, 1, 2, 3)) == ((0, 1, 2, 3), (2, 3, 0, 1))


def test_a_round_robin_has_every_pair_and_a_gauntlet_those_of_the_first_bot():
    assert pairs(Ladder(GAME, THREE)._plan()) == [(0, 1), (0, 2), (1, 2)]
    gauntlet = Ladder(GAME, THREE, gauntlet=True)._plan()
    assert pairs(gauntlet) == [(0, 1), (0, 2)]
    assert gauntlet.anchor == "greedy"


def test_games_are_rounded_up_to_whole_rotations():
    game = frogai.load_game("bullfrogs", 4)
    lineups = [["random", "greedy", "greedy", "greedy"], ["random", "greedy", "random", "greedy"]]
    plan = Ladder(game, THREE[:2], lineups=lineups)._plan()
    assert Counter(key.lineup for key in plan.keys(5)) == {0: 8, 1: 6}


def test_only_the_games_of_one_deal_share_a_seed():
    plan = Ladder(GAME, THREE)._plan()
    seeds = {(key.lineup, key.deal, plan.fixture(key).seed) for key in plan.keys(20)}
    assert len(seeds) == len({seed for *_, seed in seeds}) == 30


def test_bots_are_named_and_the_smaller_limit_applies():
    bots = ["random", "random", "Big one=openspiel:simulations=90", "grpc://[::1]:5/mcts:depth=2"]
    plan = Ladder(GAME, bots, limits=frogai.Limits(simulations=50))._plan()
    assert plan.names == ("random", "random#2", "Big one", bots[3])
    assert plan.bots[2:] == (
        "python:frogai.openspiel.IsmctsBot:simulations=50",
        "grpc://[::1]:5/mcts:simulations=50,depth=2",
    )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("depth=1..4", "1 2 3 4"),
        ("depth = 2..7+2", "2 4 6"),
        ("simulations=100..800x2", "100 200 400 800"),
        ("seconds=0.1..0.3+0.1", "0.1 0.2 0.3"),
        ("eval=rollout,heuristic", "rollout heuristic"),
    ],
)
def test_a_sweep_lists_its_values(text, values):
    assert parse_sweep(text).values == tuple(values.split())


def test_each_value_of_a_sweep_is_a_challenger_in_a_gauntlet():
    plan = Ladder(
        GAME, ["e=expectimax:worlds=1", "greedy"], sweep="depth=1..2", gauntlet=True
    )._plan()
    assert plan.names == ("e:depth=1", "e:depth=2", "greedy")
    assert "worlds=1" in plan.bots[1]
    assert "depth=2" in plan.bots[1]
    assert pairs(plan) == [(0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("bots", "settings", "cause"),
    [
        (["random"], {}, "at least two"),
        ("random", {}, "expected a list"),
        (["random"] * 65, {}, "limit is 64"),
        (["random", "gredy"], {}, "did you mean 'greedy'"),
        (["random", "mcts:simulations=0"], {}, "simulations: must be from 1"),
        (["random", "python:Bot"], {}, "expected python:module.Class"),
        (["random", "grpc://host"], {}, "expected grpc://host:port"),
        (["random", "grpc://host:99999"], {}, "port: must be from 1 to 65535"),
        (["a=random", "a=greedy"], {}, "two are named 'a'"),
        (["a\x1b=random", "greedy"], {}, "printable"),
        (THREE, {"games": 0}, "games: must be from 1"),
        (THREE, {"seed": -1}, "seed: must be from 0"),
        (THREE, {"grace": float("nan")}, "grace: must be from 0"),
        (THREE, {"anchor": "gredy"}, "did you mean 'greedy'"),
        (THREE, {"sprt": Sprt()}, "tests two bots, not 3"),
        (THREE, {"lineups": [THREE]}, "does not fill 2 seats"),
        (THREE, {"lineups": [THREE[:2]]}, "none leads from 'mcts' to 'random'"),
        (THREE, {"lineups": [["mcts", "mcts"]]}, "two different bots"),
        (["mcts"], {"sweep": "depth=1..3"}, "ignores depth"),
        (["mcts"], {"sweep": "simulations=1..1000"}, "2 to 32 values"),
        (["mcts"], {"sweep": "simulations=1..9x1"}, "repeats a value"),
        (["mcts"], {"sweep": "simulations=1..2", "gauntlet": True}, "needs an opponent"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(bots, settings, cause):
    with pytest.raises(frogai.InvalidInputError, match=cause):
        Ladder(GAME, bots, **settings)


def test_the_sample_file_is_read_in_full():
    assert load_ladder(SAMPLES / "ladder.toml") == Ladder(
        frogai.load_game("bullfrogs", 3, early_redeploy=True),
        {"searcher": "mcts:eval=rollout,exploration=0.5", "baseline": "random"},
        games=6,
        seed=7,
        limits=frogai.Limits(simulations=20),
        gauntlet=True,
        anchor="baseline",
    )


def test_a_file_finds_its_components_beside_it(tmp_path):
    (tmp_path / "box.toml").write_text("starting_pad_spaces = 5")
    path = tmp_path / "ladder.toml"
    path.write_text(
        'game = "bullfrogs"\ncomponents = "box.toml"\nlineups = [["random", "greedy"]]\n'
        "[sprt]\nelo1 = 5\nbeta = 0.1"
    )
    ladder = load_ladder(path)
    assert ladder.game.setup.components.starting_pad_spaces == 5
    assert (ladder.bots, ladder.sprt) == (["random", "greedy"], Sprt(0, 5, 0.05, 0.1))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gams = 5", "did you mean 'game"),
        ("version = 2", "newer than this frogai"),
        ('bots = "random"', "bots: expected a list"),
        ("bots = [1, 2]", "bots: expected text"),
        ("gauntlet = 2", "gauntlet: expected true or false"),
        ("sprt = {elo0 = 30}", "sprt.elo1: must be above elo0"),
        ("options = 3", "options: expected"),
        ("", "bots: none is given"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_field(tmp_path, line, cause):
    path = tmp_path / "bad.toml"
    path.write_text(f'game = "bullfrogs"\n{line}')
    with pytest.raises(frogai.InvalidInputError, match=f"bad.toml: .*{cause}"):
        load_ladder(path)
