from pathlib import Path

import frogai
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
