import re

import pytest
from playwright.sync_api import expect

import frogai
from frogai._board import analyst
from tests import kits


@pytest.fixture
def careless_game(tmp_path):
    """The first turns of a game of Bullfrogs that was played at random."""
    steps = list(kits.play(frogai.load_game("bullfrogs"), seed=3))[:30]
    frogai.Record(steps[0][0], [move for _, move in steps]).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def simulations(text):
    return int(re.sub(r"\D", "", text))


def test_a_hint_improves_is_previewed_and_can_be_played(board, arrive, monkeypatch):
    monkeypatch.setattr(analyst, "_LONGEST_SEARCH", 30)
    you = arrive(f"{board.url}#new/bullfrogs")
    you.start()
    you.press("Hint")
    picture, effort = you.page.locator(".board"), you.page.get_by_text("simulations")
    first = effort.inner_text()
    expect(effort).not_to_have_text(first)
    assert simulations(effort.inner_text()) > simulations(first)
    expect(picture).to_contain_text(re.compile(r"A \d+%"))
    expect(you.page.locator(".reason").first).not_to_be_empty()
    you.page.locator(".candidate").first.hover()
    expect(picture).not_to_contain_text("%")
    you.press("Play A")
    expect(you.page.locator(".candidate").first).to_be_hidden()
    assert you.record(board).moves[6].text.startswith("play")


def test_another_move_is_tried_from_an_earlier_moment(board, arrive, careless_game):
    you = arrive(board.url)
    you.page.locator("input[type=file]").set_input_files(careless_game)
    you.press("First move")
    expect(you.page.locator("main")).to_have_attribute("data-at", "0")
    you.page.keyboard.press("ArrowRight")
    expect(you.page.locator("main")).to_have_attribute("data-at", "6")
    you.choose(2)
    back = you.page.get_by_role("link", name="Back to the game")
    back.wait_for()
    assert len(you.record(board).moves) == 1
    back.click()
    expect(you.page.locator("main.record")).to_have_attribute("data-at", "6")
    assert you.record(board) == frogai.load_record(careless_game)


def test_a_review_leads_to_a_fault_to_retry_without_the_answer(board, arrive, careless_game):
    you = arrive(board.url)
    answers = []
    you.page.on("requestfinished", lambda request: answers.append(request))
    you.page.locator("input[type=file]").set_input_files(careless_game)
    you.press("Review the game")
    expect(you.page.locator(".graph circle").first).to_be_visible()
    expect(you.page.get_by_label("Turns graded")).to_be_hidden()
    you.press("Next fault", "Retry this turn")
    you.page.get_by_text("Find a better turn").wait_for()
    while not you.button("Try again").count():
        you.page.locator(".live, .choice:enabled, .verdict").first.wait_for()
        if not you.page.locator(".verdict").count():
            you.choose(1)
    judged = [each for each in answers if re.search("api/(review|verdict)", each.url)]
    assert not [each for each in judged if '"moves"' in each.response().text()]
    you.page.get_by_role("link", name="Back to the game").click()
    you.press("Show the better turn")
    expect(you.page.get_by_text("Better: Play")).to_be_visible()


def test_a_bad_file_is_explained_and_its_words_stay_text(board, arrive):
    you = arrive(board.url)
    name = "<img src=x>.json"
    upload = {"name": name, "mimeType": "text/plain", "buffer": b'{"game": "<b>chess</b>"}'}
    you.page.locator("input[type=file]").set_input_files(upload)
    expect(you.page.get_by_role("alert")).to_contain_text(f"{name}: game: unknown game '<b>chess")
