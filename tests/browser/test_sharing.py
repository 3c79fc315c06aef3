"""People who share a screen, with every state of the page and every answer to it recorded."""

import pytest
from playwright.sync_api import expect

from frogai._board.viewpoint import ONLOOKER

# Notes who has said that they hold the screen, with the hands that each state of the page shows.
RECORDER = """
window.frames_ = [];
window.answers = [];
let holder = "";
let headline = "";
const parse = JSON.parse;
JSON.parse = (text) => {
  if (text.includes('"story"')) answers.push([holder, parse(text).seat]);
  return parse(text);
};
addEventListener("click", ({ target }) => {
  holder = target.textContent.match(/^I am (.*)/)?.[1] ?? holder;
}, true);
new MutationObserver(() => {
  const last = headline;
  headline = document.querySelector(".next h1")?.textContent ?? "";
  if (headline !== last && headline.startsWith("Pass the screen")) holder = "";
  const panels = [...document.querySelectorAll(".panels > svg > g > g")];
  const open = panels.filter((panel) => /action/.test(panel.textContent));
  const names = open.map((panel) => panel.querySelector("text").textContent.toLowerCase());
  frames_.push([holder, names]);
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""


def test_no_frame_of_a_whole_game_shows_a_hand_to_anybody_but_its_owner(board, arrive):
    page = board.start("bullfrogs", levels=[0, 0])
    you = arrive(f"{board.url}#game/{page.id}", script=RECORDER)
    while you.choose(1):
        pass
    frames = {(holder, *hands) for holder, hands in you.page.evaluate("frames_")}
    assert frames - {("red",), ("green",)} == {("",), ("red", "red"), ("green", "green")}
    seats = set(map(tuple, you.page.evaluate("answers")))
    assert {pair for pair in seats if pair[1] != ONLOOKER} == {("red", 0), ("green", 1)}


@pytest.mark.parametrize("way", ["reload", "list", "escape"])
def test_the_screen_is_covered_until_somebody_says_who_they_are(board, arrive, way):
    page = board.start("bullfrogs", levels=[0, 0])
    you = arrive(f"{board.url}#game/{page.id}")
    if way != "escape":
        you.press("I am red")
        expect(you.page.locator(".panels")).to_contain_text("action")
    if way == "reload":
        you.page.reload()
    elif way == "list":
        you.page.get_by_role("link", name="frogai", exact=True).click()
        you.page.get_by_text("Go on playing").click()
    you.button("I am red").wait_for()
    you.page.keyboard.press("Escape")
    assert "action" not in you.page.locator(".panels").text_content()
    assert not you.page.locator(".live").count()
