import pickle
import re

import frogai
from frogai._analysis.reasons import Story
from frogai._analysis.turns import split
from frogai._model.internals import code_of
from tests import kits
from tests.games.cosmic_frog.scenes import Frog, scene
from tests.server.harness import example_view


def reason(view, turn, sequel=""):
    moment, moves = view.copy(), []
    for text in filter(None, f"{turn}; {sequel}".split("; ")):
        moves.append(moment.observe(text, view.seat))
        moment.apply(text)
    length = len(turn.split("; "))
    return Story(view, moves[:length], list(map(code_of, moves[length:]))).reason


def test_a_bullfrogs_reason_tells_of_pads_the_log_and_bullfrogs():
    turn = (
        "play 2/5 0,-3; deploy frog 0,1; deploy frog 0,1; battle 0,1; jump red frog to 0,0; "
        "jump red frog to -1,1; slide -2,1 to -1,-1; slide -1,1 to -1,0; slide -1,2 to -1,1"
    )
    assert reason(example_view("bullfrogs"), turn) == (
        "Gets a frog onto the Log and leads on 3 pads worth 15 points; "
        "green loses a bullfrog and wins a pad worth 6 points."
    )


def test_the_pads_that_reasons_tell_of_add_up_to_the_score_piles():
    steps = kits.history("bullfrogs", 0)
    record = frogai.Record(steps[0][0], [move for _, move in steps[:-1]])
    told = sum(
        int(points) * (2 if twice else 1)
        for turn in split(record)[0]
        for points, twice in re.findall(
            r"[Ww]ins a pad worth (\d+) points( twice)?", Story(turn.view, turn.moves, ()).reason
        )
    )
    assert told == sum(map(int, re.findall(r"won +(\d+)", str(steps[-1][0])))) > 0


def test_a_jumping_frog_reason_tells_of_the_expected_line_up_to_the_seats_next_turn():
    turn = "place lily line 5; push; jump 4,5; jump 4,6; end"
    sequel = "jump 3,3; place water line 1; push; end"
    assert reason(example_view("jumping-frog"), turn, sequel) == (
        "Advances a row twice, pays a fly and stands on the far bank. "
        "In the expected line, green advances a row."
    )


def test_a_froggy_bottom_coin_is_told_of_once_though_it_is_flipped_later():
    told = reason(
        example_view("froggy-bottom"), "slide 0,2 to 1,2; frog to 7,0", "flip 7,0 shows 2"
    )
    assert told == "Reaches one of its coins and stands 5 squares from the nearest of its 2 coins."


def test_a_cosmic_frog_reason_tells_of_the_gullet_and_of_fights():
    assert reason(example_view("cosmic-frog"), "harvest; pass").startswith("Harvests a mesa and")
    table = scene(red=Frog("0,0"), green=Frog("1,0")).play("card red")
    assert reason(table.state.view(0), "leap 1,0").startswith("Attacks green")


def test_a_line_is_cut_where_it_does_not_fit_the_view():
    view = example_view("pig")
    hold, roll = sorted(view.legal_moves(), key=str)
    assert Story(view, [hold], [code_of(roll), code_of(hold)]).replies == [roll]


def test_a_hint_can_be_pickled_and_draws_itself():
    view = example_view("bullfrogs")
    hint = frogai.suggest(view, simulations=200, seed=1)
    picture = frogai.picture(view, hint.turn)
    view.apply(hint.turn[0])
    assert hint._repr_svg_() == picture
    assert pickle.loads(pickle.dumps(hint)).candidates[0].reason == hint.candidates[0].reason
    assert frogai.Hint([frogai.Candidate(hint.turn, 0.5, 1)], hint.report)._repr_svg_() is None
