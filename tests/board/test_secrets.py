"""Two games that differ only in what a seat cannot see must give its page the same answers."""

import functools
import json
from contextlib import suppress

import pytest

import frogai
from frogai._model.internals import data_of
from tests import kits
from tests.board.harness import Page, RefusedError, choices

STEPS = {"bullfrogs": 22, "cosmic-frog": 110, "leduc-poker": 9}


@functools.cache
def twins(name):
    """Two records that differ in the last secret that can differ, and end in seat 0's choice."""
    steps = kits.history(name, 0)[: STEPS[name]]
    while steps[-1][0].player != 0 or len(steps[-1][0].legal_moves()) < 2:
        steps = steps[:-1]
    start, end = steps[0][0], steps[-1][0]
    moves = [move for _, move in steps[:-1]]
    for index, (moment, move) in reversed(list(enumerate(steps[:-1]))):
        for other in moment.legal_moves():
            twin = frogai.Record(start, [*moves[:index], other, *moves[index + 1 :]])
            if other != move and moment.observe(other, 0) == moment.observe(move, 0):
                with suppress(frogai.IllegalMoveError):
                    if data_of(twin.end()) != data_of(end) and twin.end().view(0) == end.view(0):
                        return frogai.Record(start, moves), twin
    raise AssertionError("the game has no secret")


def answers(page):
    total = page.scene()["total"]
    scenes = [page.scene(at=at) for at in (0, *range(total, 0, -1)[:20:3][::-1])]
    line = [choices(scenes[-1])[0]["text"]]
    scenes += [page.call("preview", line=line), page.act("resign", loser=0)]
    page.act("undo")
    scenes += [page.act("undo")] if page.scene()["can_undo"] else []
    scenes += [page.act("begin_draft")] if page.scene()["can_edit"] else []
    return [{**scene, "id": "", "file": "", "version": ""} for scene in scenes]


@pytest.mark.parametrize("name", STEPS)
def test_a_page_is_told_nothing_of_a_rivals_secrets(board, name):
    first, second = twins(name)
    assert first.end() != second.end()
    assert answers(board.seat(first)) == answers(board.seat(second))


@pytest.mark.parametrize("name", STEPS)
def test_a_branch_guesses_the_secrets_whatever_they_are(board, name):
    worlds = []
    for record in twins(name):
        page = board.seat(record)
        board.library._seeds.seed(1)
        worlds.append(frogai.load_record(page.branch("analysis").path).start)
    assert worlds[0] == worlds[1]


def test_a_review_is_the_same_whatever_the_secrets_are(board):
    reviews = []
    for record in twins("bullfrogs"):
        page = board.seat(record)
        while len((review := page.call("review"))["verdicts"]) < review["count"]:
            pass
        reviews.append(review)
    assert reviews[0] == reviews[1]
    assert {verdict["seat"] for verdict in reviews[0]["verdicts"]} == {0}


def test_a_rivals_turn_is_neither_hinted_nor_graded_nor_looked_from(board):
    page = board.seat(twins("bullfrogs")[0])
    rivals = next(entry["at"] - 1 for entry in page.scene()["log"] if entry["seat"] == 1)
    assert not choices(page.scene(at=rivals))
    hint = page.call("hint", at=rivals)
    assert (hint["candidates"], len(hint["standings"])) == ([], 2)
    with pytest.raises(RefusedError, match="No whole turn"):
        page.call("verdict", at=rivals, reveal=True)
    with pytest.raises(RefusedError, match="no turn here"):
        page.branch("retry", at=rivals)
    for seat in (1, -1):
        with pytest.raises(RefusedError, match="not one that this page may look from"):
            page.scene(seat=seat)


def test_a_file_of_a_game_that_may_go_on_opens_from_one_seat(board, tmp_path):
    scenes = []
    for record in twins("cosmic-frog"):
        record.save(tmp_path / "game.json")
        opened = board.post("open?name=game.json", (tmp_path / "game.json").read_bytes())
        scenes.append(Page(board, opened["id"]).scene())
    assert scenes[0]["board"] == scenes[1]["board"]


def test_people_who_share_a_game_each_look_from_their_own_seat(board):
    page = board.start("bullfrogs", levels=[0, 0])
    page.choose(choices(page.scene())[0])
    scene = page.act("move", moves=["stop"])
    assert (scene["mover"], scene["can_move"], choices(scene)) == (1, False, [])
    assert page.scene(seat=1)["can_move"]


def test_at_a_table_the_engines_card_leaves_the_screen_once_it_is_entered(board):
    page = board.start(
        "cosmic-frog", "table", engine_seat=0, level=1, hides_cards=True, start="layout"
    )
    for card in ("blink", "ravager"):
        page.act("move", moves=[f"draw {card}"])
    moves = [move.text for move in frogai.load_record(page.path).moves]
    (kept,) = (card for card in ("blink", "ravager") if f"keep {card}" in moves)
    shown, covered = page.scene(peek=True), page.scene()
    for scene in (shown, covered):
        told = json.dumps([scene["board"]["svg"], scene["log"], scene["orders"]]).lower()
        assert (kept in told) == (scene is shown)
    for call in ("hint", "review", "branch"):
        with pytest.raises(RefusedError, match="Show the engine's cards"):
            page.call(call)
