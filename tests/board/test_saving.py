import json
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

import frogai
from frogai._board import store
from frogai._board.arrangement import Arrangement, Mode
from frogai._board.library import Library
from frogai._board.match import Match
from tests import kits
from tests.board.harness import Page, RefusedError, choices, serving, texts

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_the_folder_of_each_version_opens_whole_and_no_file_of_it_changes(tmp_path, version):
    folder = shutil.copytree(SAMPLES / version, tmp_path / "games")
    files = {path: path.read_bytes() for path in folder.rglob("*.json")}
    expected = json.loads((SAMPLES / f"{version}-expected.json").read_text())
    for _ in range(2):
        with serving(folder) as board:
            assert {saved["id"] for saved in board.saved()} == set(expected)
            for id, game in expected.items():
                scene = Page(board, id).scene()
                assert game | {"mode": game["mode"].replace("retry", "analysis")} == {
                    "mode": scene["mode"],
                    "situation": scene["situation"],
                    "steps": scene["step"],
                    "roles": [player["role"] for player in scene["players"]],
                    "edits": scene["draft"] and scene["draft"]["edits"],
                    "scores": [each["total"] for each in scene["scores"]],
                }
                assert board.call("thumbnail", id=id)["svg"]
    assert {path: path.read_bytes() for path in files} == files


def test_the_components_of_a_version_1_folder_are_still_offered(board):
    shutil.copytree(SAMPLES / "v1" / "components", board.library.folder / "components")
    assert board.start("bullfrogs").record.game.setup.components.frogs == 12


def test_a_record_under_cosmic_frogs_first_edition_is_kept_and_opens_again(board):
    path = Path(kits.kit("cosmic-frog").__file__).with_name("samples") / "v1-prices.json"
    page = Page(board, board.post("upload?name=old.json", path.read_bytes())["id"])
    board.library._matches.clear()
    assert [each["total"] for each in page.scene()["scores"]] == frogai.load_record(
        path
    ).end().scores()


def test_a_database_of_a_later_version_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / store.FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (tmp_path / store.FILE_NAME).read_bytes()
    with pytest.raises(frogai.InvalidInputError, match="99 is newer than this frogai"):
        Library(tmp_path)
    assert (tmp_path / store.FILE_NAME).read_bytes() == before


def test_a_restarted_server_goes_on_with_the_same_seats_luck_and_edits(tmp_path):
    with serving(tmp_path / "unbroken") as board:
        unbroken = board.start("bullfrogs")
        unbroken.play_on(4), unbroken.play_on(4)
    with serving(tmp_path / "broken") as board:
        page = board.start("bullfrogs")
        page.play_on(4)
        before = page.act("edit", text=choices(page.act("begin_draft"))[0]["text"])
    with serving(tmp_path / "broken") as page.board:
        assert page.scene() == before
        page.act("drop_draft")
        page.play_on(4)
    assert texts(page.record) == texts(unbroken.record)


def test_a_game_with_many_corrections_opens_again_and_so_does_its_export(board):
    page = board.seat(frogai.Record(kits.example_state("cosmic-frog")), Mode.TABLE)
    match = board.library.find(page.id)
    for count in range(45):
        draft = match.begin_draft(0, is_bare=False)
        draft.add(f"set red oomph {1 + count % 2}")
        match.session.correct(draft)
    match.draft = None
    match.settle()
    board.library._matches.clear()
    assert page.scene()["step"] == 45
    copy = Page(board, board.post("upload?name=a.json", page.call("export")["text"])["id"])
    assert copy.scene()["step"] == 45


def test_a_save_that_fails_is_tried_again_and_brings_all_that_it_missed(board, tmp_path):
    page, folder = board.start("bullfrogs"), board.library.folder
    folder.rename(tmp_path / "unplugged")
    scene = page.play_on(3)
    assert "cannot be saved just now" in scene["warning"]
    (tmp_path / "unplugged").rename(folder)
    assert (page.scene()["warning"], len(page.record.moves)) == ("", scene["step"])


def test_a_game_that_still_cannot_be_saved_at_the_end_is_rescued(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with serving(tmp_path / "games") as board:
        page = board.start("bullfrogs")
        shutil.rmtree(tmp_path / "games")
        step = page.play_on(2)["step"]
    (rescued,) = tmp_path.glob("bullfrogs-*.json")
    assert len(frogai.load_record(rescued).moves) == step


def test_a_correction_that_is_cut_short_as_it_is_saved_leaves_the_draft(board, monkeypatch):
    page = board.start("jumping-frog", "analysis")
    page.act("begin_draft")
    page.act("edit", text="set red flies 3")
    write = store._write

    def dying(*given):
        write(*given)
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(store, "_write", dying)
        page.send("finish_draft")
        board.library._matches.clear()
    assert page.scene()["draft"]["edits"] == 1
    assert [path.name for path in board.library.folder.iterdir()] == [store.FILE_NAME]


def test_a_resignation_at_one_board_outlasts_the_thought_of_anothers_bot(board, monkeypatch):
    is_resigned, think = threading.Event(), Match._think

    def held(match, search):
        return think(match, lambda: is_resigned.wait(60) and search())

    monkeypatch.setattr(Match, "_think", held)
    page = board.start("bullfrogs")
    page.choose(choices(page.scene())[0])
    page.send("move", moves=["stop"])
    thought = board.library._matches[page.id]._thought
    with serving(board.library.folder) as other:
        Page(other, page.id).send("resign", loser=0)
        is_resigned.set()
        assert other.start("bullfrogs").id != page.id
    while not thought.done():
        time.sleep(0.01)
    assert (page.record.resigned, page.scene()["situation"]) == (0, "Red resigned.")


def test_moves_that_could_not_be_saved_before_another_board_went_on_become_a_game(
    board, monkeypatch
):
    page = board.start("bullfrogs")

    def refusing(*_):
        raise store.StoreError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(board.library.store, "save", refusing)
        step = page.play_on(1)["step"]
        with serving(board.library.folder) as other:
            Page(other, page.id).act("resign", loser=0)
    assert page.scene()["is_over"]
    (copy,) = (saved["id"] for saved in board.saved() if saved["id"] != page.id)
    assert Page(board, copy).scene()["step"] == step


def test_any_number_of_games_can_be_found_named_deleted_and_brought_back(board):
    first = board.start("bullfrogs")
    record = frogai.Record(frogai.load_game("pig").new_state())
    arrangement = Arrangement(mode=Mode.ANALYSIS, levels=[0, 0], seats=[0, 1], seed=1)
    for _ in range(201):
        board.library.add(record, arrangement).settle()
    assert board.call("saved")["has_more"]
    assert board.saved(count=300)[-1]["id"] == first.id
    first.call("rename", name=" Zoë's\nfirst ")
    assert [saved["name"] for saved in board.saved(words="FIRST")] == ["Zoë's first"]
    first.call("delete", is_deleted=True)
    assert not board.saved(words="bullfrogs")
    first.call("delete", is_deleted=False)
    assert [saved["id"] for saved in board.saved(words="bullfrogs")] == [first.id]
    assert first.scene()["name"] == "Zoë's first"


def test_files_that_are_copied_into_the_folder_are_listed_whatever_their_names(board):
    folder = board.library.folder
    frogai.load_example("bullfrogs").save(folder / os.fsdecode("Zoë.json".encode("latin-1")))
    (folder / "notes.json").write_text("{}")
    (saved,) = board.saved()
    assert Page(board, saved["id"]).scene()["name"] == "Zo\N{REPLACEMENT CHARACTER}"
    (stray,) = board.call("saved")["strays"]
    assert "notes.json" in stray
    with pytest.raises(RefusedError, match="There is no game called 'notes'"):
        board.call("scene", id="notes")


def test_play_makes_no_temporary_folder_for_a_killed_board_to_leave(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with serving(tmp_path / "games") as board:
        board.start("bullfrogs").play_on(2)
        assert [path.name for path in tmp_path.iterdir()] == ["games"]
