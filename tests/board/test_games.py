import json
import random

import pytest

import frogai
from frogai._board.arrangement import Mode
from frogai._board.match import Match
from frogai._cli.options import game_from_flags
from frogai._model import registry
from frogai.ladder import Ladder
from tests import kits
from tests.board.harness import Page, RefusedError, choices, entries, texts


@pytest.mark.parametrize("name", registry.NAMES)
def test_the_page_is_offered_every_legal_move_and_each_is_saved(board, name):
    page = board.start(name, players=kits.load(name).players)
    scene = page.play_on(3)
    assert len(page.record.moves) == scene["step"]
    legal = page.record.end().legal_moves()
    assert [each["text"] for each in choices(scene)] == [move.text for move in legal]


def test_a_click_on_a_stale_scene_is_refused_and_a_form_sent_twice_starts_one_game(board):
    page, again = (board.start("bullfrogs", key="one form") for _ in range(2))
    assert [saved["id"] for saved in board.saved()] == [page.id] == [again.id]
    stale = page.scene()
    page.choose(choices(stale)[0])
    for action in ("move", "undo"):
        with pytest.raises(RefusedError, match="has moved on"):
            page.send(action, moves=["stop"], version=stale["version"])


def test_undo_while_a_bot_thinks_drops_its_answer(board):
    page = board.start("bullfrogs", levels=[0, 10])
    before = page.choose(choices(page.scene())[0])
    thinking = page.send("move", moves=["stop"])
    assert thinking["is_thinking"]
    assert page.send("undo")["at"] == page.scene()["at"] == before["at"]


def test_undo_has_a_redo_and_a_line_that_is_left_stays_as_a_variation(board):
    page = board.start("pig")
    assert page.play_on(999)["is_over"]
    whole, end = texts(page.record), page.scene()["at"]
    for action in ("undo", "undo", "redo", "redo"):
        scene = page.act(action, at=3)
    assert (texts(page.record), scene["can_redo"]) == (whole, False)
    scene = page.act("undo")
    (other,) = (each for each in choices(scene) if each["text"] != whole[scene["step"]])
    assert not page.choose(other)["can_redo"]
    (left,) = (each for entry in entries(page.scene()) for each in entry["variations"])
    assert page.scene(at=left["at"])["last"] == end
    page.act("resume", at=left["at"])
    assert texts(page.record) == whole


def test_a_resignation_has_standings_is_listed_and_can_be_taken_back(board):
    page = board.start("jumping-frog", players=3)
    page.play_on(30)
    with pytest.raises(RefusedError, match="does not resign"):
        page.act("resign", loser=1)
    scene = page.act("resign", loser=0)
    assert (scene["situation"], page.record.resigned) == ("Red resigned.", 0)
    _, green, blue = totals = page.record.end().scores()
    assert [each["place"] for each in scene["scores"]] == [
        3,
        1 + (blue > green),
        1 + (green > blue),
    ]
    assert [sum(line["points"] for line in each["lines"]) for each in scene["scores"]] == totals
    assert board.saved()[0]["result"] == "red resigned"
    assert page.act("undo")["can_move"]


def test_moves_tried_at_an_earlier_moment_are_a_tree_beside_the_game(board):
    page = board.start("bullfrogs")
    start = page.scene()
    page.play_on(5)
    played, (first, second) = texts(page.record), choices(start)[-2:]
    one = page.send("try", at=start["at"], moves=[first["text"]])
    deeper = page.send("try", at=one["at"], moves=["stop"])
    two = page.send("try", at=start["at"], moves=[second["text"]])
    assert (deeper["mover"], one["previous"]) == (1, start["at"])
    assert choices(deeper), "every seat can be moved for"
    board.library._matches.clear()
    (fork,) = (entry["variations"] for entry in entries(page.scene()) if entry["variations"])
    assert [each["at"] for each in fork] == [one["at"], two["at"]]
    assert page.scene(at=deeper["at"])["board"] == deeper["board"]
    assert (texts(page.record), len(board.saved())) == (played, 1)
    with pytest.raises(RefusedError, match="rests on guesses"):
        page.act("resume", at=one["at"])


def test_a_ladders_games_are_listed_to_pick_from(board, tmp_path):
    game = frogai.load_game("bullfrogs")
    Ladder(game, ["random", "greedy"], games=2, seed=1).run(out=tmp_path / "run", workers=1)
    board.post("upload?name=log.jsonl", (tmp_path / "run" / "log.jsonl").read_bytes())
    _, listed = board.call("ladder")["games"]
    page = Page(board, board.call("pick", number=2)["id"])
    scene = page.scene()
    assert [player["role"] for player in scene["players"]] == listed["bots"]
    assert [each["total"] for each in scene["scores"]] == listed["scores"]
    with pytest.raises(RefusedError, match="stays as it is"):
        page.act("undo")
    with pytest.raises(RefusedError, match="has no game 3: it holds 2"):
        board.call("pick", number=3)


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("log.jsonl", b"hello\n", "it cannot be read as a ladder's log.\nlog.jsonl: line 1"),
        ("a.json", b'{"name": "shopping"}', "it has no game and position"),
        ("a.json", b'{"game": "bulfrogs", "position": {}}', "(?s)breaks the rules.*'bulfrogs'"),
        ("a.toml", b"\x89PNG", "it is empty, or it is not text"),
    ],
)
def test_a_file_that_is_no_game_is_explained_in_a_players_words(board, name, contents, cause):
    with pytest.raises(RefusedError, match=cause) as refusal:
        board.post(f"upload?name={name}", contents)
    assert str(refusal.value).startswith("This is not a saved game: ")


def test_corrected_components_are_saved_where_commands_find_them(board):
    with pytest.raises(RefusedError, match="frogs: must be from 1 to 16"):
        board.call("components", game="bullfrogs", components={"frogs": 99})
    key = "abilities.blink.raid_die"
    saved = board.call("components", game="cosmic-frog", components={key: "red"})
    box = {"abilities": {"blink": {"raid_die": "red"}}}
    wanted = frogai.load_game("cosmic-frog", components=box)
    assert game_from_flags("cosmic-frog", None, None, None) == wanted
    assert json.loads(saved["text"])["components"] == box
    settings = board.call("form", game="cosmic-frog")["components"]
    assert [each["key"] for each in settings if each["provenance"] == "overridden"] == [key]


def test_at_a_table_the_engines_move_stands_through_an_undo_until_it_is_asked_again(
    board, monkeypatch
):
    page = board.start("jumping-frog", "table", engine_seat=1, level=1, start="layout")
    while not (scene := page.scene())["orders"] or not scene["can_undo"]:
        entered = choices(scene)[-1]
        page.choose(entered)
    made, searches = texts(page.record), []
    think = Match._think
    monkeypatch.setattr(Match, "_think", lambda *given: searches.append(1) or think(*given))
    page.act("undo")
    board.library._matches.clear()
    assert page.choose(entered)["orders"] == scene["orders"]
    assert (texts(page.record), searches) == (made, [])
    assert page.act("rethink")["orders"]
    assert searches


@pytest.mark.parametrize("players", [2, 3])
def test_a_table_is_set_up_with_only_ones_own_hand(board, players):
    page = board.start("bullfrogs", "table", players=players, engine_seat=1, start="position")
    scene = page.scene()
    assert scene["draft"]["fault"] == "green's hand must be entered"
    for edit in ("pad 1,1 red 4/3", "turn green play", *["hand green add 3/4"] * 3):
        scene = page.act("edit", text=edit)
    assert scene["draft"]["fault"] == ""
    assert page.act("finish_draft")["can_move"]


def test_cosmic_frog_passes_at_routine_moments_whatever_the_card_unless_asked_to_stop(board):
    state, chooser = frogai.load_game("cosmic-frog").new_state(), random.Random(1)
    while {move.text.split()[0] for move in state.legal_moves()} != {
        "pass",
        "reveal",
    } or "boost" in state.situation:
        moves = [move for move in state.legal_moves() if not move.text.startswith("reveal")]
        state.apply(chooser.choice(moves))
    everyone = range(state.game.players)
    page = board.seat(frogai.Record(state), people=everyone)
    assert texts(page.record)[0] == "pass"
    match = board.library.add(
        frogai.Record(state),
        board.library.find(page.id).arrangement.model_copy(update={"stops": [state.player]}),
    )
    match.settle()
    page = Page(board, match.id)
    page.eyes = {"claim": page.scene()["hand_over"]["claim"]}
    assert (page.scene()["stops"]["is_on"], page.record.moves) == (True, [])
    page.act("stops", stops=False)
    assert texts(page.record)[0] == "pass"


def test_a_real_game_is_followed_without_entering_a_rivals_pass(board):
    """People with the real box make the moves of a seeded game, and enter what they must."""
    steps = kits.history("cosmic-frog", 0)[70:125]
    page = board.seat(frogai.Record(steps[0][0]), Mode.TABLE)
    seen = [moment.observe(move, 0).text for moment, move in steps]
    scene = page.scene()
    while scene["step"] < len(steps) - 20:
        made = scene["step"]
        coming = next(
            i for i in range(made, len(steps)) if seen[i] != "pass" or steps[i][0].player == 0
        )
        fitting = [
            c
            for c in choices(scene)
            if c["text"] == seen[coming] and (coming > made) == bool(c["passes"])
        ]
        if coming > made:
            assert "pass" not in [choice["text"] for choice in choices(scene)]
        scene = page.choose((fitting or [c for c in choices(scene) if not c["text"]])[-1])
        assert texts(page.record) == seen[: scene["step"]]


def test_the_deal_is_told_as_nobodys_turn(board):
    page = board.start("jumping-frog", levels=[0, 0])
    mover = page.scene()["mover"]
    assert [turn["seat"] for turn in page.play_on(1)["story"]] == [frogai.CHANCE, mover]
