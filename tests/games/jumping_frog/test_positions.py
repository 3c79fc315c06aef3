"""Validation: what is refused, and that nothing accepted can harm the core."""

import pytest

import frogai
from frogai.v1 import jumping_frog_pb2 as pb
from tests.games.probing import after, check_mutants, check_playable, refusal, walk

Position = pb.JumpingFrogPosition
LILY, WATER = pb.JUMPING_FROG_TILE_LILY, pb.JUMPING_FROG_TILE_WATER
NONE = pb.JUMPING_FROG_TILE_NONE
GAME = frogai.load_game("jumping-frog")


def opening():
    """Lines 1 and 2 are all lilies, 3 is logs, and 4 and 5 are water. Red is to place a tile."""
    tiles = ["lily", "lily", "log", "water", "water"]
    laid = [f"lay {tile} {x},{y}" for y, tile in enumerate(tiles, 1) for x in range(1, 6)]
    return after(GAME.new_state(), "first red", *laid)


def put(position, path, value):
    *parents, last = path
    for step in parents:
        position = position[step] if isinstance(step, int) else getattr(position, step)
    if isinstance(last, int):
        position[last] = value
    else:
        setattr(position, last, value)


def tile(line, x):
    return ("river", line - 1, "tiles", x)


def player(seat, *path):
    return ("players", seat, *path)


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({("phase",): 9}, "phase", "must name a phase"),
        ({("turn",): 2}, "turn", "from 0 to 1"),
        ({("heat",): 4}, "heat", "from 1 to 3"),
        ({("turns",): 200}, "turns", "options.turn_cap"),
        ({("jumps",): 3}, "jumps", "from 0 to 2"),
        ({("capped_heats",): 1}, "capped_heats", "heats ended"),
        ({("spare", "lily"): 3}, "spare.lily", "components.tiles"),
        ({tile(4, x): LILY for x in (1, 2, 3)}, "river", "components.tiles"),
        ({tile(1, 1): 0}, "river[0].tiles[1]", "must be none, lily"),
        ({tile(1, 1): NONE, ("spare", "lily"): 3}, "river[0].tiles[1]", "middle cell"),
        ({tile(2, 6): LILY, ("spare", "lily"): 1}, "river[1].tiles[6]", "options.flow"),
        ({("phase",): Position.PHASE_PUSH}, "river", "one tile on an entry cell"),
        ({("phase",): Position.PHASE_END}, "river", "line just pushed"),
        ({("phase",): Position.PHASE_LAY}, "phase", "race has begun"),
        ({("phase",): Position.PHASE_OVER}, "heat", "must be 3"),
        (
            {("phase",): Position.PHASE_PUSH, ("spare", "water"): 0}
            | {tile(1, 0): WATER, tile(1, 6): WATER},
            "river[0].tiles[0]",
            "takes no other",
        ),
        ({player(1, "frog", "y"): 4}, "players[1].frog", "no lily or log"),
        ({player(1, "frog", "y"): 7}, "players[1].frog.y", "from 0 to 6"),
        ({player(0, "frog", "y"): 1, player(1, "frog", "y"): 1}, "players[1].frog", "is full"),
        ({player(0, "flies"): -1}, "players[0].flies", "from 0"),
        ({player(0, "golden_flies"): 1}, "players", "ended at the pile"),
        ({player(0, "powers", 1): pb.JUMPING_FROG_POWER_SPLASH}, "players[0].powers[1]", "one of"),
        ({("splashing",): True}, "splashing", "jumps is 0"),
        ({("splashing",): True, ("jumps",): 1}, "splashing", "still has the Splash"),
    ],
)
def test_an_impossible_position_is_refused_with_its_field_and_cause(changes, field, cause):
    position = opening().to_position()
    for path, value in changes.items():
        put(position, path, value)
    error = refusal(GAME, position)
    assert error.field == field
    assert cause in error.cause


def test_a_splash_with_nobody_to_send_is_refused():
    position = after(opening(), "jump 2,0", "splash 3,0").to_position()
    assert refusal(GAME, position) is None
    position.players[1].frog.x = 0
    assert refusal(GAME, position).field == "splashing"


def test_a_river_with_no_open_line_is_refused():
    state = opening()
    for line, name in enumerate(["lily", "lily", "log", "log", "log"], 1):
        state = after(state, *["end"] * (line > 1), f"place {name} line {line}", "push")
    position = state.to_position()
    position.phase = Position.PHASE_PLACE
    assert "cleared by now" in refusal(GAME, position).cause


def test_the_most_flies_that_are_accepted_leave_room_for_all_that_can_be_earned():
    position = opening().to_position()
    position.players[0].flies = 2001
    assert refusal(GAME, position).field == "players[0].flies"
    position.players[0].flies = 2000
    rested = after(GAME.state_from(position), "place log line 1", "push", "end")
    assert GAME.state_from(rested.to_position()).scores()[0] == 2004


def test_a_mix_of_other_than_32_tiles_is_refused():
    with pytest.raises(frogai.InvalidInputError, match=r"components\.tiles: .* 32, not 33"):
        frogai.load_game("jumping-frog", components={"tiles": {"lily": 13}})


def awards(flies):
    names = ["starting_flies", "pile_award", "far_bank_award", "near_bank_award"]
    return dict.fromkeys(names, flies) | {"line_awards": [flies] * 5}


@pytest.mark.parametrize(
    ("components", "options"),
    [
        ({"tiles": {"lily": 32, "log": 0, "water": 0}, **awards(0)}, {"turn_cap": 15}),
        ({"tiles": {"lily": 0, "log": 32, "water": 0}, **awards(50)}, {"turn_cap": 15}),
        (
            {"tiles": {"lily": 0, "log": 0, "water": 32}, "start_column": 0, "pile_column": 6},
            {"turn_cap": 10, "flow": ["left"] * 5},
        ),
        ({"heats": 1, "start_column": 6, "pile_column": 0}, {"turn_cap": 1, "lay_tiles": True}),
    ],
)
def test_components_at_the_ends_of_their_ranges_play(components, options):
    game = frogai.load_game("jumping-frog", players=4, components=components, **options)
    for seed, state in enumerate(walk(game, seed=1)):
        if seed % 3 == 0 or state.is_over:
            check_playable(state, seed)


def test_resting_through_the_longest_game_loses_no_fly():
    game = frogai.load_game("jumping-frog", components=awards(50), turn_cap=1000)
    state = next(state for state in walk(game, seed=1) if state.player != frogai.CHANCE)
    while not state.is_over:
        state.apply(next(move for move in state.legal_moves() if "," not in move.text))
    assert game.state_from(state.to_position()).scores() == [50 + 3 * (500 + 50) + 3] * 2


@pytest.mark.parametrize(
    "options",
    [{"players": 2}, {"players": 4, "lay_tiles": True, "clear_after_push": True}],
    ids=str,
)
def test_a_mutated_position_is_refused_or_plays_on(options):
    check_mutants(frogai.load_game("jumping-frog", turn_cap=20, **options), 1000)
