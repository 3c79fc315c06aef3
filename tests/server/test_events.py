"""Effects, score sheets, a spectator's view and PlayBots: all that a site needs to tell a game."""

import functools
import itertools

import pytest

import frogai
from frogai._rpc.responses import to_duration
from frogai.client import Client
from tests import kits
from tests.server.harness import (
    ENDLESS,
    SERVED,
    Stub,
    await_load,
    example,
    serving,
    violation,
)

QUICK = {"level": 1, "seed": 1}


@pytest.fixture(scope="module")
def played(server):
    """A game's first position, and the response in which bots play it to its end."""

    @functools.cache
    def play(game):
        stub = Stub(server.channel, game)
        start = stub.NewGame().position
        seats = range(start.setup.players)
        return start, stub.PlayBots(position=start, seats=seats, search=QUICK, seed=1)

    return play


def replayed(game, events):
    """Each event with the library's state before it."""
    state = frogai.load_game(game).new_state()
    for event in events:
        yield state.copy(), event
        state.apply(event.move.text)


def told(effects):
    return [(each.description, tuple(each.points), each.card) for each in effects]


@pytest.mark.parametrize("game", SERVED)
def test_the_effects_of_a_whole_game_add_up_to_its_score_sheets(server, played, game):
    _, end = played(game)
    scores = list(Stub(server.channel, game).NewGame().scores)
    for effect in (each for event in end.events for each in event.effects):
        scores = [score + change for score, change in zip(scores, effect.points, strict=True)]
    sheets = [sum(line.points for line in sheet.lines) for sheet in end.score_sheets]
    assert scores == sheets == list(end.scores) == list(end.result.scores)
    assert effect.kind == effect.KIND_GAME_OVER
    assert not end.HasField("view")
    assert not end.legal_moves


@pytest.mark.parametrize("game", SERVED)
def test_each_seat_is_told_what_its_own_view_would_tell_it(played, game):
    for state, event in replayed(game, played(game)[1].events):
        assert event.HasField("masked") == bool(event.masked_effects)
        for seat in range(state.game.players):
            effects = event.effects if seat in event.seen_by else event.masked_effects
            seen = state.observe(event.move.text, seat)
            assert told(effects) == told(state.view(seat).effects(seen))


@pytest.mark.parametrize("game", SERVED)
def test_apply_moves_tells_a_game_as_play_bots_does(server, played, game):
    start, end = played(game)
    events = end.events[:200]
    moves = [event.move for event in events]
    assert Stub(server.channel, game).ApplyMoves(position=start, moves=moves).events[:] == events


@pytest.mark.parametrize("game", SERVED)
def test_a_spectators_view_holds_no_secret_and_is_a_position(server, game):
    stub = Stub(server.channel, game)
    for state, _ in kits.history(game, 0)[::15]:
        # Each differs from the true state only in what one seat cannot know.
        worlds = [state, *(state.view(seat).sample(2) for seat in range(state.game.players))]
        first, *others = (stub.GetView(position=w.to_position(), spectator=True) for w in worlds)
        assert all(other == first for other in others)
        assert list(first.scores) == state.scores()
        assert stub.GetView(position=first.position, spectator=True) == first


@pytest.mark.parametrize("game", SERVED)
def test_a_person_needs_one_call_for_each_decision(server, game):
    stub = Stub(server.channel, game)
    position, moves = stub.NewGame().position, []
    bots = range(1, position.setup.players)
    for _ in range(12):
        answer = stub.PlayBots(position=position, moves=moves, seats=bots, search=QUICK, seed=2)
        assert [event.move for event in answer.events[: len(moves)]] == moves
        movers = [event.by for event in answer.events[len(moves) :]]
        assert all(by.chance or by.seat in bots for by in movers)
        position = answer.position
        assert position.to_move.WhichOneof("who") == "seat"
        assert position.to_move.seat == 0
        assert answer.view == stub.GetView(position=position, seat=0).position
        assert answer.legal_moves == stub.ListMoves(position=answer.view).moves
        moves = [answer.legal_moves[0]]


@pytest.mark.parametrize("game", ["bullfrogs", "cosmic-frog"])
def test_the_bots_do_not_peek(server, game):
    stub = Stub(server.channel, game)
    for state, _ in kits.history(game, 0)[40:120:10]:
        if state.player < 0:
            continue
        turns = set()
        for seed in range(3):
            position = state.view(state.player).sample(seed).to_position()
            answer = stub.PlayBots(position=position, seats=[state.player], search=QUICK)
            own = itertools.takewhile(lambda event: not event.by.chance, answer.events)
            turns.add(tuple(event.move.text for event in own))
        assert len(turns) == 1


def test_a_game_repeats_for_its_seeds_and_not_without_them(stub, played):
    start, end = played("bullfrogs")
    assert stub.PlayBots(position=start, seats=[0, 1], search=QUICK, seed=1) == end
    assert stub.PlayBots(position=start, seats=[0, 1], search=QUICK) != end


def test_a_call_that_runs_out_of_room_is_taken_up_by_the_next(server, played, monkeypatch):
    start, end = played("bullfrogs")
    monkeypatch.setattr("frogai_server.handlers.bots._ENOUGH_EVENTS", 20)
    part = Stub(server.channel).PlayBots(position=start, seats=[0, 1], search=QUICK, seed=1)
    assert 20 <= len(part.events) < len(end.events)
    state = frogai.load_game("bullfrogs").new_state()
    with Client(server.address) as client:
        moves = client.play_bots(state, [0, 1], "best:level=1", seed=1)
    assert [move.text for move in moves] == [event.move.text for event in end.events]
    assert state.to_position() == start


def test_a_call_that_runs_out_of_time_makes_one_turn_and_hurries_no_other():
    with serving(max_seconds=0.05) as server:
        stub = Stub(server.channel)
        start = stub.NewGame(seed=1).position
        answer = stub.PlayBots(position=start, seats=[0, 1], search=ENDLESS)
    assert {event.by.seat for event in answer.events if not event.by.chance} == {0}
    assert answer.position.to_move.seat == 1


def test_cancelling_the_call_frees_its_core():
    with serving(metrics_port=0) as server:
        stub = Stub(server.channel)
        search = {**ENDLESS, "time_limit": to_duration(600)}
        call = stub.start("PlayBots", position=stub.NewGame().position, seats=[0], search=search)
        await_load(server, busy=1, queued=0)
        call.cancel()
        await_load(server, busy=0, queued=0)


@pytest.mark.parametrize(
    ("method", "fields", "field"),
    [
        ("PlayBots", {"seats": [0, 2]}, "seats[1]"),
        ("PlayBots", {"seats": [0] * 65}, "seats"),
        ("PlayBots", {"moves": [{"text": "croak"}]}, "moves[0]"),
        ("PlayBots", {"search": {"level": 11}}, "search.level"),
        ("PlayBots", {"position": example()}, "position.players[1].hand"),
        ("GetView", {}, "seat"),
        ("GetView", {"seat": 0, "spectator": True}, "spectator"),
    ],
)
def test_a_bad_request_names_its_field(stub, method, fields, field):
    request = {"position": stub.NewGame(seed=1).position, **fields}
    assert violation(getattr(stub, method), **request)[0] == field
