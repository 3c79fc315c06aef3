import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import frogai
from frogai._board import analyst
from tests import kits
from tests.browser.visitor import CHOICES


@pytest.fixture
def careless_game(tmp_path):
    """The first turns of a game of Bullfrogs that was played at random."""
    steps = list(kits.play(frogai.load_game("bullfrogs"), seed=3))[:30]
    frogai.Record(steps[0][0], [move for _, move in steps]).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def simulations(text):
    return int(re.sub(r"\D", "", text))


def test_a_hint_is_a_picture_and_a_sentence_that_improve_and_can_be_played(
    board, arrive, monkeypatch
):
    monkeypatch.setattr(analyst, "_LONGEST_SEARCH", 30)
    you = arrive(f"{board.url}#new/bullfrogs")
    you.start()
    you.press("Hint", "Analysis")
    effort = you.page.get_by_text("simulations")
    first = effort.inner_text()
    expect(effort).not_to_have_text(first)
    assert simulations(effort.inner_text()) > simulations(first)
    expect(you.page.locator(".hint span")).to_have_text(re.compile(r"^\d+% [^.]+\.$"))
    expect(you.page.locator(".board [font-weight=bold][pointer-events=none]")).to_contain_text("1")
    expect(you.page.locator(".panels .advised")).to_have_attribute(
        "data-target", re.compile("^hand")
    )
    assert you.faults() == []
    before = you.at
    you.press("Play it")
    expect(you.page.locator("main")).not_to_have_attribute("data-at", f"{before}")
    assert you.record(board).moves[6].text.startswith("play")


def test_a_move_tried_at_an_earlier_moment_is_a_variation_that_is_kept(
    board, arrive, careless_game
):
    you = arrive(board.url)
    you.page.locator("input[type=file]").set_input_files(careless_game)
    you.press("First move")
    you.reach(0)
    you.page.keyboard.press("ArrowRight")
    you.reach(6)
    you.choose_a_move()
    tried = you.at
    you.press("Back to the game")
    you.reach(30)
    you.page.reload()
    you.press(re.compile("^Instead: Red plays"))
    you.reach(tried)
    expect(you.button(re.compile("^In the game: Red plays"))).to_be_visible()
    assert you.record(board).moves == frogai.load_record(careless_game).moves


def test_a_review_leads_to_the_worst_turn_to_retry_without_the_answer(board, arrive, careless_game):
    you = arrive(board.url)
    answers = []
    you.page.on("requestfinished", lambda request: answers.append(request))
    you.page.locator("input[type=file]").set_input_files(careless_game)
    you.press("Analysis", "Review the game")
    expect(you.page.locator(".graph .drop").first).to_be_attached()
    you.page.context.set_offline(True)
    you.page.context.set_offline(False)
    expect(you.page.get_by_label("Turns graded")).to_be_hidden()
    expect(you.page.get_by_label("Accuracy", exact=True)).to_contain_text(re.compile(r"Red\d+%"))
    assert you.faults() == []
    you.page.locator(".worst button").first.click()
    you.press("Story")
    expect(you.page.locator(".story .grade").first).to_contain_text("?")
    you.press("Retry this turn")
    verdict = you.page.locator(".verdict")
    expect(verdict).to_contain_text("Find a better turn")
    while "Find" in verdict.inner_text():
        you.page.locator(f"{CHOICES}, .verdict:not(:has-text('Find'))").first.wait_for()
        if you.page.locator(CHOICES).count():
            you.choose(1)
    expect(verdict.locator(".grade")).to_be_visible()
    assert not [each for each in answers if "api/hint" in each.url]
    judged = [each for each in answers if re.search("api/(review|verdict)", each.url)]
    assert not [each for each in judged if '"moves"' in each.response().text()]
    you.press("Try again", "Show the better turn")
    expect(verdict).to_contain_text("Better, as numbered on the board")
    assert len(board.saved()) == 1
    you.errors = [error for error in you.errors if "Failed to load" not in error]


def test_a_ladders_log_opens_as_a_list_of_its_games(board, arrive):
    you = arrive(board.url, phone=True)
    log = Path(kits.__file__).with_name("ladder") / "samples" / "v2" / "log.jsonl"
    you.page.locator("input[type=file]").set_input_files(log)
    you.button(re.compile("^Game 2")).wait_for()
    assert you.overlaps() == []
    you.press(re.compile("^Game 2"))
    expect(you.page).to_have_title(re.compile("log.jsonl, game 2"))


def test_a_bad_file_is_explained_and_its_words_stay_text(board, arrive):
    you = arrive(board.url)
    name = "<img src=x>.json"
    upload = {"name": name, "mimeType": "text/plain", "buffer": b'{"game": "<b>chess</b>"}'}
    you.page.locator("input[type=file]").set_input_files(upload)
    expect(you.page.get_by_role("alert")).to_contain_text("This is not a saved game")
    expect(you.page.get_by_role("alert")).to_contain_text(f"{name}: game: unknown game '<b>chess")
