import json
import random

import pytest

import frogai
from frogai._board.arrangement import Mode
from frogai._model import registry
from frogai.ladder import Ladder
from tests import kits
from tests.board.harness import Page, RefusedError, choices, serving


def texts(record):
    return [move.text for move in record.moves]


def play_on(page, count, seed=1):
    chooser, scene = random.Random(seed), page.scene()
    for _ in range(count):
        if not scene["is_over"]:
            scene = page.choose(chooser.choice(choices(scene)))
    return scene


@pytest.mark.parametrize("name", registry.NAMES)
def test_the_page_is_offered_every_legal_move_and_each_is_saved_as_a_plain_record(board, name):
    page = board.start(name, players=kits.load(name).players)
    scene = play_on(page, 3)
    record = frogai.load_record(page.path)
    assert len(record.moves) == scene["total"]
    assert [each["text"] for each in choices(scene)] == [m.text for m in record.end().legal_moves()]
    assert json.loads(page.path.read_text())["version"] == 1


def test_a_move_made_on_a_stale_board_is_refused(board):
    page = board.start("bullfrogs")
    stale = page.scene()
    page.choose(choices(stale)[0])
    with pytest.raises(RefusedError, match="has moved on"):
        page.call("act", action="move", moves=["stop"], version=stale["version"])


def test_undo_while_a_bot_thinks_drops_its_answer(board):
    page = board.start("bullfrogs", levels=[0, 10])
    before = page.choose(choices(page.scene())[0])
    assert page.call("act", action="move", moves=["stop"], version=before["version"])["is_thinking"]
    assert page.call("act", action="undo")["total"] == page.scene()["total"] == before["total"]


def test_a_restarted_server_goes_on_with_the_same_seats_luck_and_edits(tmp_path):
    with serving(tmp_path / "unbroken") as board:
        unbroken = board.start("bullfrogs")
        play_on(unbroken, 4), play_on(unbroken, 4)
    with serving(tmp_path / "broken") as board:
        page = board.start("bullfrogs")
        play_on(page, 4)
        before = page.act("edit", text=choices(page.act("begin_draft"))[0]["text"])
    with serving(tmp_path / "broken") as page.board:
        assert [saved["id"] for saved in page.board.call("home")["saved"]] == [page.id]
        assert page.scene()["board"] == before["board"]
        page.act("drop_draft")
        play_on(page, 4)
    assert texts(frogai.load_record(page.path)) == texts(frogai.load_record(unbroken.path))


def test_two_servers_never_undo_each_others_moves(board):
    page = board.start("bullfrogs")
    with serving(board.library.folder) as other:
        total = play_on(Page(other, page.id), 3)["total"]
    assert page.scene()["total"] == total


def test_a_resignation_is_saved_listed_and_can_be_taken_back(board):
    page = board.start("bullfrogs")
    with pytest.raises(RefusedError, match="does not resign"):
        page.act("resign", loser=1)
    scene = page.act("resign", loser=0)
    assert (scene["situation"], choices(scene)) == ("Red resigned.", [])
    assert frogai.load_record(page.path).resigned == 0
    assert board.call("home")["saved"][0]["result"] == "red resigned"
    assert page.act("undo")["can_move"]


def test_a_move_tried_at_an_earlier_moment_leaves_the_game_as_it_was(board):
    page = board.start("bullfrogs")
    start = page.scene()["total"]
    play_on(page, 5)
    saved, tried = page.path.read_text(), choices(page.scene(at=start))[-1]["text"]
    branch = page.branch("analysis", at=start, moves=[tried])
    assert texts(frogai.load_record(branch.path)) == [tried]
    assert branch.scene()["parent"] == {"id": page.id, "at": start}
    assert page.path.read_text() == saved


def test_a_ladders_game_opens_and_a_bad_file_is_explained(board, tmp_path):
    game = frogai.load_game("bullfrogs")
    Ladder(game, ["random", "greedy"], games=2, seed=1).run(out=tmp_path / "run", workers=1)
    log = (tmp_path / "run" / "log.jsonl").read_bytes()
    page = Page(board, board.post("open?name=log.jsonl&game=2", log)["id"])
    assert {player["role"] for player in page.scene()["players"]} == {"random", "greedy"}
    with pytest.raises(RefusedError, match="stays as it is"):
        page.act("undo")
    for query, body, cause in [
        ("name=log.jsonl&game=3", log, "log.jsonl: has no game 3: it holds 2"),
        ("name=log.jsonl", b"hello\n", "log.jsonl: line 1: is not the start of a ladder's log"),
        ("name=a.json", b'{"game": "bulfrogs"}', "a.json: game: unknown game 'bulfrogs'"),
        ("name=a.toml", b"\x89PNG", "a.toml: is not valid TOML"),
    ]:
        with pytest.raises(RefusedError, match=f"^{cause}"):
            board.post(f"open?{query}", body)


def test_corrected_components_are_saved_as_a_file_and_offered_from_then_on(board):
    with pytest.raises(RefusedError, match="frogs: must be from 1 to 16"):
        board.call("components", game="bullfrogs", components={"frogs": 99})
    key = "abilities.blink.raid_die"
    saved = board.call("components", game="cosmic-frog", components={key: "red"})
    box = {"abilities": {"blink": {"raid_die": "red"}}}
    wanted = frogai.load_game("cosmic-frog", components=box)
    assert frogai.load_game("cosmic-frog", components=saved["file"]) == wanted
    settings = board.call("form", game="cosmic-frog")["components"]
    assert [each["key"] for each in settings if each["provenance"] == "overridden"] == [key]


def test_a_real_game_is_followed_without_entering_a_rivals_pass(board):
    """People with the real box make the moves of a seeded game, and enter what they must."""
    steps = kits.history("cosmic-frog", 0)[70:125]
    page = board.seat(frogai.Record(steps[0][0]), Mode.TABLE)
    seen = [moment.observe(move, 0).text for moment, move in steps]
    scene = page.scene()
    while scene["total"] < len(steps) - 20:
        made = scene["total"]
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
        assert texts(frogai.load_record(page.path)) == seen[: scene["total"]]
