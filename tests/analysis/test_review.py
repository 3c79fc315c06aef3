from pathlib import Path

import pytest

import frogai
from frogai._analysis.chances import chances_of
from frogai._analysis.review import turns_to_review
from frogai._analysis.turns import split
from tests import kits
from tests.games.cosmic_frog.scenes import Frog, scene


def opening():
    steps = kits.history("bullfrogs", 1)[:40]
    return frogai.Record(steps[0][0], [move for _, move in steps])


def test_a_player_who_moved_at_random_and_scored_nothing_is_not_praised():
    record = frogai.load_record(Path(__file__).parent / "cases" / "cosmic-frog-random-red.json")
    review = frogai.review(record, ["red"], simulations=1200)
    (red,) = review.seats
    assert sum(turn.is_fault for turn in review.turns) > red.grades["best"]
    assert len(review.costliest) == 3
    assert red.accuracy < 0.9


def test_a_review_is_the_grade_of_each_turn_and_tells_of_its_progress():
    told = []
    review = frogai.review(opening(), simulations=64, on_turn=lambda *news: told.append(news))
    assert told == [(turn, len(review.turns)) for turn in review.turns]
    for turn in review.turns:
        alone = frogai.grade(turn.view, turn.played, simulations=64)
        assert (alone.grade, alone.cost, alone.reason) == (turn.grade, turn.cost, turn.reason)
    assert [seat.name for seat in review.seats] == list(review.game.seat_names)


def test_a_stopped_review_has_only_the_turns_that_were_finished():
    stop = frogai.Stop()
    review = frogai.review(opening(), simulations=64, stop=stop, on_turn=lambda *_: stop.set())
    assert len(review.turns) == 1


def test_an_interjection_is_not_graded_nor_is_the_part_of_a_turn_that_it_breaks_off():
    table = scene(red=Frog("0,0", hides="blink"), green=Frog("2,0", 2, hides="vampiric"))
    view = table.play("card red").state.view(0)
    record, moment = frogai.Record(view), view.copy()
    for text in ["leap 1,0", "reveal vampiric by green", "pass"]:
        record.moves.append(moment.observe(text, 0))
        moment.apply(text)
    turns, unknown = split(record)
    assert [(turn.after, list(map(str, turn.moves))) for turn in turns] == [(2, ["pass"])]
    assert 0 not in unknown


def test_the_turns_before_a_correction_are_reviewed_too():
    whole = opening()
    cut = split(whole)[0][2].after
    first = frogai.Record(whole.start, whole.moves[:cut])
    corrected = frogai.Record(first.end(), whole.moves[cut:], earlier=[first])
    assert frogai.review(corrected, simulations=16).to_data() == (
        frogai.review(whole, simulations=16).to_data()
    )


@pytest.mark.parametrize("sample", ["v1-toll-swap", "v1-free-swap", "v1-prices"])
def test_a_record_of_old_rules_is_graded_under_todays(sample):
    record = frogai.load_record(
        Path(__file__).parents[1] / f"games/cosmic_frog/samples/{sample}.json"
    )
    assert record.start.game.setup.options.edition == 1
    turns, _ = turns_to_review(record, None)
    assert {turn.view.game.setup.options.edition for turn in turns} == {2}
    for turn in turns:
        view = turn.view.copy()
        for move in turn.moves:
            view.apply(move)
    assert frogai.review(record, simulations=8).turns


def test_luck_is_told_by_seat_by_turn_and_by_roll():
    state = frogai.load_game("pig").new_state()
    record = frogai.Record(state.copy())
    for text in ["roll", "6", "roll", "6", "roll", "1", "roll", "2", "hold"]:
        record.moves.append(state.observe(text, 0))
        state.apply(text)
    review = frogai.review(record, simulations=16)
    bust, *_ = review.strokes_of_luck
    assert (bust.after, bust.description) == (5, "The die shows 1.")
    assert bust.luck[0] == pytest.approx(-bust.luck[1], abs=1e-6)
    assert bust.luck[0] < 0
    *_, last = review.turns_of(0)
    assert last.luck == review.chances[1].luck[0] > 0
    assert review.seats[1].luck == pytest.approx(sum(turn.luck for turn in review.turns_of(1)))


@pytest.mark.parametrize("name", ["bullfrogs", "cosmic-frog", "leduc-poker"])
def test_a_record_of_one_seats_view_has_only_the_luck_that_it_saw(name):
    steps = [step for step in kits.history(name, 0)[:150] if step[1]]
    seen = [state.observe(move, 1) for state, move in steps]
    whole = chances_of(frogai.Record(steps[0][0], [move for _, move in steps]))
    own = chances_of(frogai.Record(steps[0][0].view(1), seen))
    assert any(chance.swing for chance in own)
    assert all(chance.move == steps[chance.after][1] for chance in own)
    assert {each.after for each in whole} - {each.after for each in own}
