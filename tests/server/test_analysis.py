"""Evaluate, GradeTurn, ReviewGame and DrawPosition, and what hints gained with them."""

import json
from pathlib import Path

import grpc
import pytest
from google.protobuf import json_format

import frogai
from frogai._base.messages import to_data
from frogai._nn.choice import weights_under
from frogai._rpc.services import service_of
from frogai.client import Client, ServerError
from tests import kits
from tests.server.harness import (
    SERVED,
    Stub,
    await_load,
    example,
    example_view,
    failure,
    serving,
    violation,
)
from tests.server.web import envelope, fetch, open_envelopes, path_of, post

TESTS = Path(__file__).parents[1]
COUNTED = {"simulations": 64, "seed": 1}


@pytest.fixture
def client(server):
    with Client(server.address) as client:
        yield client


def stretch(game="bullfrogs", moves=30):
    """The last moves of a game."""
    steps = kits.history(game, 0)[-moves - 1 :]
    return frogai.Record(steps[0][0], [move for _, move in steps[:-1]])


def request_for(record, **fields):
    moves = [{"text": move.text} for move in record.moves]
    return {"position": record.start.to_position(), "moves": moves, **fields}


@pytest.mark.parametrize("game", SERVED)
def test_the_client_gets_what_the_library_gives(client, game):
    view, record = example_view(game), stretch(game)
    first, *_, last = view.legal_moves()

    def answers(analyst):
        hints = [
            analyst.suggest(view, simulations=300, seed=1),
            analyst.suggest(view, only=[first, [last.text]], **COUNTED),
            *analyst.analyze(view, avoid=[first], **COUNTED),
        ]
        evaluation = analyst.evaluate(view, **COUNTED)
        return (
            [[(each, each.replies, each.reason) for each in hint.candidates] for hint in hints],
            hints[0]._repr_svg_(),
            (evaluation.payoffs, evaluation.scores, evaluation.draw),
            analyst.grade(view, last, **COUNTED),
            analyst.review(record, **COUNTED).to_data(),
            analyst.picture(view, hints[0].turn),
        )

    assert answers(client) == answers(frogai)


@pytest.mark.parametrize("game", ["bullfrogs", "cosmic-frog"])
def test_other_seats_secrets_in_a_request_change_no_answer(server, game):
    stub, view = Stub(server.channel, game), example_view(game)
    turn = [{"text": view.legal_moves()[0].text}]

    def answers(position):
        found = [
            stub.Evaluate(position=position, search=COUNTED, seat=view.seat),
            stub.GradeTurn(position=position, search=COUNTED, turn=turn),
            stub.SuggestMove(position=position, search=COUNTED, avoid=[{"moves": turn}]),
        ]
        for each in found:
            each.report.ClearField("elapsed")
        return found, stub.DrawPosition(position=position, seat=view.seat)

    assert answers(view.sample(1).to_position()) == answers(view.sample(2).to_position())


@pytest.mark.parametrize("game", ["bullfrogs", "cosmic-frog"])
def test_a_picture_shows_no_secret_unless_it_is_asked_to(server, game):
    stub, telling = Stub(server.channel, game), 0
    for state, _ in kits.history(game, 0)[10:130:20]:
        # Each differs from the true state only in what one seat cannot know.
        worlds = [state, *(state.view(seat).sample(2) for seat in range(state.game.players))]
        positions = [world.to_position() for world in worlds]
        assert len({stub.DrawPosition(position=each).svg for each in positions}) == 1
        whole = [stub.DrawPosition(position=each, reveal_secrets=True).svg for each in positions]
        assert whole == [frogai.picture(world) for world in worlds]
        telling += len(set(whole)) > 1
    assert telling


def test_a_picture_does_not_name_a_card_that_its_turn_draws(stub):
    start = stub.NewGame().position
    draws = stub.ListMoves(position=start).moves
    assert len({stub.DrawPosition(position=start, turn=[draw]).svg for draw in draws}) == 1


def test_a_level_gives_only_its_own_turn_unless_candidates_are_asked_for(stub):
    def candidates(**search):
        return stub.SuggestMove(position=example(), search={"seed": 1, **search}).candidates

    (own,) = candidates(level=5)
    first, second = candidates(level=5, candidates=2)
    assert (own.turn, own.value, own.reason) == (first.turn, first.value, "")
    assert first.reason
    assert second.reason
    assert len(candidates(level=10, simulations=20)) > 1


def test_chance_is_evaluated_and_scores_run_with_the_game(stub):
    start = stub.NewGame()
    assert start.position.to_move.chance
    assert sum(stub.Evaluate(position=start.position, search=COUNTED).payoffs) == pytest.approx(1)
    record = stretch()
    record.moves.pop()
    applied = stub.ApplyMoves(**request_for(record))
    assert list(start.scores) == [0, 0]
    assert list(applied.scores) == record.end().scores() != [0, 0]
    assert stub.GetView(position=applied.position, seat=1).scores == applied.scores


def test_a_review_streams_its_turns_and_then_a_summary_on_both_transports(server, stub):
    request = request_for(stretch(), search=COUNTED, seats=[1])
    *turns, last = stub.ReviewGame(**request)
    assert {(each.seat, each.total, each.final) for each in turns} == {(1, len(turns), False)}
    (seat,) = last.summary.seats
    assert seat.best + seat.good + seat.inaccuracy + seat.mistake + seat.blunder == len(turns)
    assert last.final
    assert last.summary.complete
    assert list(last.summary.result.payoffs) == stretch().end().payoffs()
    body = envelope(json.dumps(request | {"position": to_data(request["position"])}).encode())
    answer = fetch(
        server, path_of("ReviewGame"), body, {"content-type": "application/connect+json"}
    )
    *_, summary, status = open_envelopes(answer.body)
    assert json_format.Parse(summary, type(last)()) == last
    assert json.loads(status) == {}


def test_a_review_comes_in_one_plain_json_reply_too(server, stub):
    request = request_for(stretch(), search=COUNTED)
    *streamed, last = stub.ReviewGame(**request)
    status, reply = post(server, "GetReview", request | {"position": to_data(request["position"])})
    whole = json_format.ParseDict(reply, type(stub.GetReview(**request))())
    assert (status, whole.total, whole.summary) == (200, len(streamed), last.summary)
    for turn, expected in zip(whole.turns, streamed, strict=True):
        for each in (turn, expected):
            each.verdict.report.ClearField("elapsed")
        assert all(
            getattr(turn, name) == getattr(expected, name)
            for name in turn.DESCRIPTOR.fields_by_name
        )


def test_a_review_has_the_librarys_luck(server):
    steps = kits.history("jumping-frog", 0)[:80]
    record = frogai.Record(steps[0][0], [move for _, move in steps if move])
    expected = frogai.review(record, simulations=8)
    stub = Stub(server.channel, "jumping-frog")
    review = stub.GetReview(**request_for(record, search={"simulations": 8}))
    assert [turn.luck for turn in review.turns] == [turn.luck for turn in expected.turns]
    assert [seat.luck for seat in review.summary.seats] == [seat.luck for seat in expected.seats]
    strokes = [
        (each.after, each.description, each.luck[:]) for each in review.summary.strokes_of_luck
    ]
    assert strokes == [
        (each.after, each.description, each.luck) for each in expected.strokes_of_luck
    ]
    assert strokes
    assert any(turn.luck for turn in review.turns)


def test_a_review_that_runs_out_of_time_says_so():
    record = stretch("cosmic-frog", 200)
    with serving(max_seconds=0.001) as server, Client(server.address) as client:
        (last,) = Stub(server.channel, "cosmic-frog").ReviewGame(**request_for(record))
        assert (last.final, last.summary.complete) == (True, False)
        with pytest.raises(ServerError, match=f"after 0 of {last.total} turns"):
            client.review(record)


def test_a_cancelled_review_frees_its_core():
    with serving(metrics_port=0) as server:
        request = request_for(stretch(moves=150), search={"simulations": 100_000_000})
        stream = Stub(server.channel).ReviewGame(**request)
        await_load(server, busy=1, queued=0)
        stream.cancel()
        await_load(server, busy=0, queued=0)


@pytest.mark.parametrize(
    "path",
    ["analysis/cases/cosmic-frog-random-red.json", "games/cosmic_frog/samples/v1-toll-swap.json"],
)
def test_a_released_record_is_replayed_under_the_rules_that_it_was_played_by(server, path):
    document = json.loads((TESTS / path).read_text())
    request_type = service_of("cosmic-frog").methods["ReviewGame"].request_type
    position = json_format.ParseDict(document["position"], request_type().position)
    moves = [{"text": text} for text in document["moves"]]
    stub = Stub(server.channel, "cosmic-frog")
    *_, last = stub.ReviewGame(position=position, moves=moves, seats=[0], search={"simulations": 4})
    end = frogai.load_record(TESTS / path).end()
    assert last.summary.complete
    assert list(last.summary.result.scores) == (end.scores() if end.is_over else [])


def test_the_default_of_a_grade_gives_way_to_the_ceiling_and_a_request_does_not():
    turn = [{"text": example_view().legal_moves()[0].text}]
    with serving(max_simulations=40) as server:
        grade = Stub(server.channel).GradeTurn
        assert 0 < grade(position=example(), turn=turn).report.simulations <= 40
        search = {"bot": "greedy", "simulations": 41}
        field, _ = violation(grade, position=example(), turn=turn, search=search)
        assert field == "search.simulations"


CROAK = [{"text": "croak"}]


@pytest.mark.parametrize(
    ("method", "fields", "field"),
    [
        ("SuggestMove", {"only": [{"moves": CROAK}]}, "only[0]"),
        ("SuggestMove", {"avoid": [{}]}, "avoid[0]"),
        ("SuggestMove", {"avoid": [{}] * 257}, "avoid"),
        ("Evaluate", {"seat": 2}, "seat"),
        ("Evaluate", {"seat": 1}, "position.players[1].hand"),
        ("Evaluate", {"search": {"bot": "best:weights=mine"}}, "search.bot"),
        ("GradeTurn", {}, "turn"),
        ("GradeTurn", {"turn": CROAK}, "turn"),
        ("GradeTurn", {"search": {"threads": 3, "bot": "random"}}, "search.threads"),
        ("DrawPosition", {"turn": CROAK}, "turn[0]"),
        ("DrawPosition", {"turn": CROAK * 65}, "turn"),
        ("DrawPosition", {"seat": -1}, "seat"),
        ("DrawPosition", {"seat": 0, "reveal_secrets": True}, "reveal_secrets"),
    ],
)
def test_a_bad_request_gets_the_same_error_on_both_transports(server, stub, method, fields, field):
    position = example_view().to_position()
    found, cause = violation(getattr(stub, method), position=position, **fields)
    assert found.startswith(field)
    status, error = post(server, method, {"position": to_data(position), **fields})
    assert (status, error["message"]) == (400, f"{found}: {cause}")


@pytest.mark.parametrize(
    ("fields", "field"),
    [({"moves": CROAK}, "moves[0]"), ({"moves": CROAK * 5001}, "moves"), ({"seats": [2]}, "seats")],
)
def test_a_bad_review_is_refused_before_any_answer(stub, fields, field):
    assert violation(lambda: next(stub.ReviewGame(position=example(), **fields)))[0] == field


def test_no_turn_is_graded_where_chance_decides(stub):
    error = failure(stub.GradeTurn, position=stub.NewGame().position, turn=CROAK)
    assert error.code() == grpc.StatusCode.FAILED_PRECONDITION


def test_the_operators_weights_play_the_setups_that_they_suit():
    samples = TESTS / "nn" / "samples"
    own = [each for each in weights_under(samples) if each.games[0].name != "jumping-frog"]
    view, other = example_view(), example_view("jumping-frog")
    bot = f"best:weights={samples / 'v1-bullfrogs.weights'}"
    with serving(weights=tuple(own)) as server, Client(server.address) as client:
        hint = client.suggest(view, **COUNTED)
        assert hint.candidates == frogai.suggest(view, bot, **COUNTED).candidates
        assert own[0].digest in hint.report.note
        assert "server's own" not in client.evaluate(other, **COUNTED).report.note


def test_the_client_reviews_both_sides_of_a_correction(client):
    first, last = stretch(moves=40), stretch()
    record = frogai.Record(last.start, last.moves, earlier=[first])
    review = client.review(record, **COUNTED)
    assert review.turns[0].after < len(first.moves) <= review.turns[-1].after
    assert review.to_data() == frogai.review(record, **COUNTED).to_data()
