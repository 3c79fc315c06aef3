"""The aids to search: the evaluator, the pruning of moves, and the warning of an ending."""

import pytest

import frogai
from frogai._model.internals import data_of, engine_of
from frogai.v1 import jumping_frog_pb2 as pb
from tests.games.probing import after, may_end, prospect, search_moves, walk

TILES = {"o": "lily", "=": "log", "~": "water"}
CAUSEWAY = ["~o=o~"] * 5


def race(lines=CAUSEWAY, frogs=((3, 0), (3, 0)), flies=(10, 10), heat=1):
    """Red is to place a tile, and nobody has a power left. `lines` starts from the near bank."""
    laid = [
        f"lay {TILES[tile]} {x},{y}"
        for y, line in enumerate(lines, 1)
        for x, tile in enumerate(line, 1)
    ]
    game = frogai.load_game("jumping-frog")
    position = after(game.new_state(), "first red", *laid).to_position()
    position.heat = heat
    for seat, (x, y) in enumerate(frogs):
        player = pb.JumpingFrogPlayer(frog=pb.JumpingFrogCell(x=x, y=y), flies=flies[seat])
        position.players[seat].CopyFrom(player)
    return game.state_from(position)


def test_each_row_gained_is_better_than_the_last():
    prospects = [prospect(race(frogs=[(3, y), (3, 0)])) for y in range(6)]
    assert prospects == sorted(set(prospects))


def test_a_frog_with_a_dry_way_ahead_leads_one_that_faces_water():
    lines = ["o===o", "o~~~o", "o~~~~", "o~~~~", "oo=oo"]
    dry, wet = (1, 2), (5, 2)
    assert prospect(race(lines, [dry, wet])) > prospect(race(lines, [wet, dry]))


def test_a_lead_in_flies_counts_for_more_in_the_last_heat():
    first, last = (prospect(race(flies=(15, 10), heat=heat)) for heat in (1, 3))
    assert 0.5 < first < last < 1


def test_a_frog_that_the_next_push_must_wash_away_is_as_good_as_at_the_start():
    def after_four_pushes(green):
        state = race(["~o=o~"] * 4 + ["~~=oo"], frogs=[(3, 0), green])
        for line, tile in enumerate(["log", "log", "log", "water"], 1):
            state = after(state, f"place {tile} line {line}", "push", "end")
        return prospect(state, seat=1)

    assert after_four_pushes((5, 5)) == after_four_pushes((3, 0)) < after_four_pushes((4, 5))


def test_a_winner_finishes_rather_than_rests():
    state = race(frogs=[(3, 6), (3, 0)], flies=(20, 10), heat=3)
    rested = after(state, "place log line 1", "push", "end")
    assert prospect(after(state, "jump 3,7")) == 1 > prospect(rested)


def test_finishing_to_lose_is_worse_than_waiting():
    state = race(frogs=[(3, 6), (3, 4)], flies=(5, 14), heat=3)
    rested = after(state, "place log line 1", "push", "end")
    assert prospect(after(state, "jump 3,7")) == 0 < prospect(rested)


def turn_ends(state, list_moves):
    """Every state in which the moves listed can leave the mover's turn."""
    engine, mover = engine_of(state.game), state.player
    ends, seen, frontier = set(), set(), [data_of(state)]
    while frontier:
        data = frontier.pop()
        for following in {engine.after(data, move) for move in list_moves(data)} - seen:
            seen.add(following)
            if engine.player_of(following) == mover:
                frontier.append(following)
            else:
                ends.add(following)
    return ends


def board_and_purse(engine, data, seat):
    """A state apart from what a seat could have spent, and what that seat has left."""
    fields = engine.unpack(data)
    flies, golden, powers = (fields[key].pop(seat) for key in ("flies", "golden_flies", "powers"))
    return str(fields), (flies, golden, powers & 1, powers & 2, powers & 4)


def turn_starts(options, stride):
    game = frogai.load_game("jumping-frog", turn_cap=30, **options)
    states = [state for state in walk(game, seed=3, skill=0.9) if state.player >= 0]
    positions = [state.to_position() for state in states]
    for position in [p for p in positions if p.phase == p.PHASE_PLACE and not p.jumps][::stride]:
        position.players[position.turn].powers[:] = pb.JumpingFrogPower.values()[1:]
        yield game.state_from(position)


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 4, "clear_after_push": True}])
def test_pruning_loses_no_result_of_a_turn_but_those_that_waste_a_fly_or_a_power(options):
    for state in turn_starts(options, stride=2):
        engine, kept = engine_of(state.game), {}
        searched = turn_ends(state, engine.search_moves_of)
        for data in searched:
            board, purse = board_and_purse(engine, data, state.player)
            kept.setdefault(board, []).append(purse)
        for data in turn_ends(state, engine.moves_of) - searched:
            board, purse = board_and_purse(engine, data, state.player)
            assert any(all(map(int.__ge__, better, purse)) for better in kept[board])


def test_only_jumps_that_involve_the_new_tile_are_searched_before_the_push():
    state = race(frogs=[(0, 0), (3, 0)])
    boarding = search_moves(after(state, "place log line 1"))
    assert set(map(str, boarding)) == {"push", "jump 0,1"}
    assert set(map(str, search_moves(after(state, "place log line 2")))) == {"push"}


def test_all_plain_falls_are_searched_as_one():
    state = race(["~~o~~", "o=~=o", "oo=oo", "~o=o~", "~~=~~"], frogs=[(3, 1), (3, 0)])
    assert len([move for move in search_moves(state) if move.text.startswith("jump")]) == 2


def test_an_ending_is_foreseen_whenever_one_is_possible_and_seldom_otherwise():
    warnings = endings = states = 0
    for state in turn_starts({"components": {"heats": 1}}, stride=1):
        engine = engine_of(state.game)
        ends = turn_ends(state, engine.search_moves_of)
        can_end = any(engine.player_of(data) == frogai.NOBODY for data in ends)
        assert may_end(state) or not can_end
        states, warnings, endings = states + 1, warnings + may_end(state), endings + can_end
    assert 0 < endings <= warnings < states / 2
