"""Two games that differ only in what a seat cannot see must give its page the same answers."""

import functools
import json
import random
import re
from contextlib import suppress

import pytest

import frogai
from frogai._board.viewpoint import ONLOOKER
from frogai._model.internals import data_of
from frogai._model.pictures import draw
from frogai._rpc.spectators import spectators_view
from tests import kits
from tests.board.harness import Page, RefusedError, choices, entries, texts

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
    total = page.scene()["at"]
    scenes = [page.scene(at=at) for at in (0, *range(total, 0, -1)[:20:3][::-1])]
    line = [choices(scenes[-1])[0]["text"]]
    scenes += [page.call("preview", line=line), page.call("export"), page.call("thumbnail")]
    scenes += [page.act("resign", loser=0)]
    scenes += [page.send("try", moves=line)]
    page.act("undo")
    scenes += [page.act("undo")] if page.scene()["can_undo"] else []
    scenes += [page.act("begin_draft")] if page.scene()["can_edit"] else []
    return [{**scene, "id": "", "version": ""} for scene in scenes]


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
        worlds.append(page.branch("analysis").record.start)
    assert worlds[0] == worlds[1]


def test_a_review_is_the_same_whatever_the_secrets_are(board):
    reviews = [board.seat(record).review() for record in twins("bullfrogs")]
    assert reviews[0] == reviews[1]
    assert {verdict["seat"] for verdict in reviews[0]["verdicts"]} == {0}


def test_a_rivals_turn_is_neither_hinted_nor_graded_nor_tried_nor_looked_from(board):
    record = twins("bullfrogs")[0]
    page = board.seat(record)
    rivals = next(at for at, (moment, _) in enumerate(record.replay()) if moment.player == 1)
    assert not choices(page.scene(at=rivals))
    hint = page.call("hint", at=rivals)
    assert (hint["candidates"], len(hint["standings"])) == ([], 2)
    assert page.call("verdict", start=rivals, reveal=True) == {}
    with pytest.raises(RefusedError, match="No move can be tried"):
        page.send("try", at=rivals, moves=[record.moves[rivals].text])
    with pytest.raises(RefusedError, match="shown when a game is over"):
        page.act("show_cards")
    for seat in (1, -1):
        with pytest.raises(RefusedError, match="not one that this page may look from"):
            page.scene(seat=seat)


def test_a_game_whose_cards_have_been_shown_cannot_be_played_on(board):
    record = twins("bullfrogs")[0]
    page = board.seat(record)
    assert page.act("resign", loser=0)["is_sealed"]
    assert texts(page.exported()) != texts(record)
    assert not page.act("show_cards")["can_undo"]
    assert texts(page.exported()) == texts(record)
    with pytest.raises(RefusedError, match="stays as it is"):
        page.act("undo")


def test_a_file_of_a_game_that_may_go_on_opens_from_one_seat(board, tmp_path):
    scenes = []
    for record in twins("cosmic-frog"):
        record.save(tmp_path / "game.json")
        opened = board.post("upload?name=game.json", (tmp_path / "game.json").read_bytes())
        scenes.append(Page(board, opened["id"]).scene())
    assert scenes[0]["board"] == scenes[1]["board"]


def words(svg):
    return re.findall(r">([^<]+)<", svg)


@pytest.mark.parametrize(("name", "players"), [("bullfrogs", 2), ("cosmic-frog", 3)])
def test_through_a_whole_shared_game_only_the_mover_who_took_the_screen_sees_a_secret(
    board, name, players
):
    """Each answer is checked against the pictures that its reader may see."""
    options = {"round_cap": 1} if name == "cosmic-frog" else {}
    page = board.start(name, players=players, levels=[0] * players, options=options)
    match, chooser, reader, hand_overs = board.library.find(page.id), random.Random(1), None, 0

    def check(scene):
        moment, mover = match.tree.nodes[scene["at"]].moment, match.tip.moment.player
        assert scene["seat"] in ((ONLOOKER, reader) if mover == reader else (ONLOOKER,))
        known = spectators_view(moment) if scene["seat"] == ONLOOKER else moment.view(reader)
        allowed = draw(known, apart=True, moves=())
        assert words(scene["board"]["panels"]) == words(allowed.panels)
        assert set(scene["board"]["cards"]) - {c["card"] for c in choices(scene)} <= set(
            allowed.cards
        )
        return scene

    while not (scene := check(page.scene()))["is_over"]:
        mover = match.tip.moment.player
        reader = reader if mover == reader else None
        if scene["hand_over"]:
            assert not choices(scene)
            reader, hand_overs = mover, hand_overs + 1
            page.eyes = {"claim": scene["hand_over"]["claim"]}
            assert Page(board, page.id).scene()["hand_over"], "a new tab is covered"
        elif scene["can_undo"] and chooser.random() < 0.05:
            check(page.send("undo"))
        else:
            check(page.send("move", moves=[chooser.choice(choices(scene))["text"]]))
    assert hand_overs > players


def test_a_variation_on_a_shared_screen_is_only_for_whoever_tried_it(board):
    page = board.start("bullfrogs", levels=[0, 0])
    page.eyes = {"claim": page.scene()["hand_over"]["claim"]}
    start = page.scene()
    page.choose(choices(start)[0])
    tried = page.send("try", at=start["at"], moves=[choices(start)[-1]["text"]])
    assert tried["line"] == "guessed"
    scene = page.act("move", moves=["stop"])
    for page.eyes in ({}, {"claim": scene["hand_over"]["claim"]}):
        scene = page.scene(at=tried["at"])
        assert scene["at"] == scene["tip"]
        assert not any(entry["variations"] for entry in entries(scene))


def test_people_who_share_a_game_without_secrets_need_no_hand_over(board):
    page = board.start("jumping-frog", levels=[0, 0])
    page.play_on(12)
    assert {moment.player for moment, _ in page.record.replay()} >= {0, 1}


def test_at_a_table_the_engines_card_leaves_the_screen_once_it_is_entered(board):
    page = board.start(
        "cosmic-frog", "table", engine_seat=0, level=1, hides_cards=True, start="layout"
    )
    for card in ("blink", "ravager"):
        page.act("move", moves=[f"draw {card}"])
    (kept,) = (card for card in ("blink", "ravager") if f"keep {card}" in texts(page.record))
    shown, covered = page.scene(peek=True), page.scene()
    for scene in (shown, covered):
        told = json.dumps([scene["board"]["panels"], scene["story"], scene["orders"]]).lower()
        assert (kept in told) == (scene is shown)
    for call in ("hint", "review", "branch"):
        with pytest.raises(RefusedError, match="Show the engine's cards"):
            page.call(call, mode="analysis")
