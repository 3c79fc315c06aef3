import json
import re
from pathlib import Path

import pytest

import frogai
from frogai._base.documents import LARGEST_FILE
from frogai._model import registry
from tests import kits

# Files as format version 1 wrote them. They must open in every later release: never edit one.
SAMPLES = Path(__file__).with_name("samples")
RECORD = SAMPLES / "v1-bullfrogs-record.json"


@pytest.mark.parametrize("name", registry.NAMES)
def test_a_stored_record_of_each_game_still_opens_whole(name):
    path = SAMPLES / f"v1-{name}-record.json"
    record = frogai.load_record(path)
    assert record.game.name == name
    assert [move.text for move in record.moves] == json.loads(path.read_text())["moves"]


def test_a_stored_position_in_toml_still_opens():
    record = frogai.load_record(SAMPLES / "v1-position.toml")
    view = record.game.view_from(record.to_position())
    assert (view.seat, len(view.legal_moves())) == (0, 16)


def test_a_stored_components_file_still_opens():
    game = frogai.load_game("bullfrogs", components=SAMPLES / "v1-components.toml")
    assert [card.copies for card in game.setup.components.deck] == [2, 5, 3]


def test_a_components_file_needs_no_envelope_but_must_not_be_another_games(tmp_path):
    (tmp_path / "bare.toml").write_text("frogs = 9")
    assert (
        frogai.load_game("bullfrogs", components=tmp_path / "bare.toml").setup.components.frogs == 9
    )
    with pytest.raises(frogai.InvalidInputError, match="game: is bullfrogs, not jumping-frog"):
        frogai.load_game("jumping-frog", components=SAMPLES / "v1-components.toml")


@pytest.mark.parametrize("name", registry.NAMES)
def test_a_record_from_a_view_with_masked_moves_survives_saving(name, tmp_path):
    steps = kits.history(name, 0)[:120]
    seen = [state.observe(move, 0) for state, move in steps[:-1]]
    frogai.Record(steps[0][0].view(0), seen).save(tmp_path / "game.json")
    record = frogai.load_record(tmp_path / "game.json")
    assert record.moves == seen
    assert record.game.view_from(record.to_position(), 0) == steps[-1][0].view(0)
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def camel_case(text):
    return re.sub(r'"[a-z_]+":', lambda key: re.sub("_(.)", lambda m: m[1].upper(), key[0]), text)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.upper().replace("TRUE", "true").replace("FALSE", "false").encode(),
        lambda text: camel_case(text).encode(),
        lambda text: re.sub(r'"([^"]*)"', r'" \1  "', text).encode(),
        lambda text: re.sub(r"PHASE_|KIND_", "", text).encode(),
        lambda text: re.sub(r": (\d+)", r': "\1.0"', text).encode(),
    ],
    ids=["bom", "utf-16", "crlf", "capitals", "camel", "spaces", "short enums", "quoted numbers"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(rewrite, tmp_path):
    (tmp_path / "game.json").write_bytes(rewrite(RECORD.read_text()))
    assert frogai.load_record(tmp_path / "game.json") == frogai.load_record(RECORD)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 99', "version: 99 is newer than this frogai"),
        ('"game": "bullfrogs"', '"game": null', "game: is required"),
        ('"game": "bullfrogs"', '"game": "bullfrog"', "did you mean 'bullfrogs'"),
        ('"draw_pile"', '"draw_pil"', r"position.players\[0\]: .* did you mean 'draw_pile'"),
        ('"PHASE_PLAY"', '"PHASE_PLYA"', "position.phase: .* did you mean 'play'"),
        ('"draw_pile"', r'"\ud83d"', r"position.players\[0\]: unknown field '\\ud83d'"),
        ('"turn": ', '"turn": 0, "turn": ', "'turn' is given twice"),
        ('"play ', '"pley ', r"moves\[0\]: 'pley .* the nearest legal move is 'play "),
        ("{", "// saved\n{", "is not valid JSON: .* line 1"),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_place(old, new, message, tmp_path):
    (tmp_path / "game.json").write_text(RECORD.read_text().replace(old, new, 1))
    with pytest.raises(frogai.InvalidInputError, match=rf"game\.json: .*{message}"):
        frogai.load_record(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("[1]", "one JSON object"),
        ("[" * 200_000, "lists and tables"),
        (" " * (LARGEST_FILE + 1), "over the limit"),
    ],
    ids=["empty", "list", "deep", "large"],
)
def test_a_file_that_is_no_record_is_refused(content, message, tmp_path):
    (tmp_path / "game.json").write_text(content)
    with pytest.raises(frogai.InvalidInputError, match=message):
        frogai.load_record(tmp_path / "game.json")


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(frogai.InvalidInputError, match="No space left"):
        frogai.load_record(RECORD).save(tmp_path / "game.json")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("game.json", "old")]
