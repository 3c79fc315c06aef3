import json
from xml.etree import ElementTree

import pytest
from google.protobuf import json_format

import frogai
from frogai._cli import run
from frogai._model import registry
from frogai._rpc.services import service_of
from tests.kits import history
from tests.server.harness import SERVED, example_view, make_certificate, serving

COUNTED = ["--bot", "mcts", "--simulations", "200", "--seed", "1"]


def hint_json(capsys, *arguments):
    assert run(["hint", *map(str, arguments), *COUNTED, "--json"]) == 0
    hint = json.loads(capsys.readouterr().out)
    del hint["report"]["elapsed"]
    return hint


def refusal(capsys, *arguments):
    assert run(["hint", *map(str, arguments)]) == 2
    output = capsys.readouterr()
    assert not output.out
    (line,) = output.err.splitlines()
    return line


@pytest.mark.parametrize("game", registry.NAMES)
def test_it_prints_the_board_and_the_ranked_turns_in_english(capsys, game):
    view = example_view(game)
    hint = frogai.suggest(view, "mcts", simulations=200, seed=1, candidates=3)
    assert run(["hint", "--example", game, *COUNTED]) == 0
    output = capsys.readouterr().out
    assert output.startswith(str(view))
    words = " ".join(output.split())
    places = [
        words.index(f"{each.turn[0]} {view.describe(each.turn[0])}") for each in hint.candidates
    ]
    assert places == sorted(places)
    assert "seed 1," in words


@pytest.mark.parametrize("game", registry.NAMES)
def test_its_json_is_the_suggest_move_response(capsys, game):
    data = hint_json(capsys, "--example", game)
    assert data["turn"] == data["candidates"][0]["turn"]
    if game in SERVED:
        response = json_format.ParseDict(
            data, service_of(game).methods["SuggestMove"].response_type()
        )
        assert response.report.seed == 1


def test_a_server_gives_the_same_hint(capsys, tmp_path):
    cert, key = make_certificate(tmp_path)
    with serving(tls_cert=cert, tls_key=key, token="ribbit") as server:
        reach = ["--example", "bullfrogs", "--server", server.address, "--tls-roots", cert]
        remote = hint_json(capsys, *reach, "--token", "ribbit")
        assert "UNAUTHENTICATED" in refusal(capsys, *reach)
    assert remote == hint_json(capsys, "--example", "bullfrogs")


def test_a_record_is_hinted_after_its_last_move(capsys, tmp_path):
    record = frogai.load_example("bullfrogs")
    record.moves.append(record.start.legal_moves()[0])
    record.save(tmp_path / "record.json")
    legal = {move.text for move in record.end().legal_moves()}
    assert hint_json(capsys, tmp_path / "record.json")["turn"][0]["text"] in legal


def test_it_draws_the_best_turn(tmp_path):
    flags = ["--example", "bullfrogs", "--picture", str(tmp_path / "hint.svg")]
    assert run(["hint", *flags, *COUNTED]) == 0
    assert "1. Play" in "".join(ElementTree.parse(tmp_path / "hint.svg").getroot().itertext())


def test_a_position_takes_the_components_that_it_lacks_from_a_file(capsys, tmp_path):
    box, table = tmp_path / "box.toml", tmp_path / "table.toml"
    box.write_text("frogs = 9")
    assert run(["rules", "bullfrogs", "--template"]) == 0
    table.write_text(capsys.readouterr().out)
    assert run(["hint", str(table), "--components", str(box), *COUNTED]) == 0
    assert "frogs  9" in capsys.readouterr().out


def test_components_that_both_give_must_agree(capsys, tmp_path):
    box, saved = tmp_path / "box.toml", tmp_path / "saved.json"
    frogai.load_example("bullfrogs").save(saved)
    box.write_text("frogs = 14")
    assert hint_json(capsys, saved, "--components", box) == hint_json(capsys, saved)
    box.write_text("starting_pad_points = 9")
    assert "components.starting_pad_points: differs" in refusal(capsys, saved, "--components", box)
    assert run(["hint", "--example", "bullfrogs", "--components", str(box), *COUNTED]) == 0
    assert "9 pt" in capsys.readouterr().out


def test_a_position_without_a_decision_is_refused(capsys, tmp_path):
    for (state, _), cause in zip(
        [history("bullfrogs", 1)[0], history("bullfrogs", 1)[-1]],
        ["chance decides next", "the game is over"],
        strict=True,
    ):
        frogai.Record(state).save(tmp_path / "position.json")
        assert cause in refusal(capsys, tmp_path / "position.json")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "FILE or --example"),
        (["a.json", "--example", "bullfrogs"], "FILE or --example"),
        (["no-such-file.json"], "no-such-file.json: cannot be read"),
        (["--example", "bulfrogs"], "did you mean 'bullfrogs'"),
        (["--example", "bullfrogs", "--seconds", "0"], "seconds: must be above zero"),
        (["--example", "bullfrogs", "--bot", "gredy"], "did you mean 'greedy'"),
        (["--example", "bullfrogs", "--tls"], "--tls: needs --server"),
    ],
)
def test_bad_input_is_one_clear_line(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments)


def test_only_and_avoid_take_the_start_of_a_turn(capsys):
    flags = ["--only", "place log line 5; push", "--avoid", "place log line 5;push;end"]
    (candidate,) = hint_json(capsys, "--example", "jumping-frog", *flags)["candidates"]
    first, second, third, *_ = (move["text"] for move in candidate["turn"])
    assert (first, second) == ("place log line 5", "push")
    assert third != "end"
    assert candidate["reason"]
