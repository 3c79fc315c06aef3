"""Somebody who uses the board by what they see on it."""

import random
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.board.harness import Page

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE = 60_000  # ms
CHOICES = ".live, .choice:not([aria-disabled]):visible"
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Steps are played back at once, since no test should wait for a pause that is meant for eyes.
HURRY = "{ const later = setTimeout; setTimeout = (f, ms) => later(f, ms < 7000 ? 0 : ms); }"

# The parts of the screen that overlap or stick out of it.
OVERLAPS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const parts = all("header, .board, .panels > svg, .next, .tools, .more");
  const name = (part) => part.getAttribute("class") ?? part.tagName;
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const faults = boxes.flatMap((a, i) => boxes.flatMap((b, j) =>
    i < j && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1
      ? `${name(parts[i])} overlaps ${name(parts[j])}` : []));
  const wide = all("html, .next, .pane, .tools button, .fixture > * > *");
  return [...faults, ...wide.filter((e) => e.scrollWidth > e.clientWidth + 1).map(name)];
}"""

# Where to click next, and what is there if something else covers it.
NEXT_CLICK = """(luck) => {
  if (document.querySelector("h1.over")) return { isOver: true };
  const all = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
  const confirm = all(".popup .choice");
  const offered = confirm.length ? confirm :
    all(".live, .choice:not([aria-disabled]), .asking > .primary");
  const chosen = offered[Math.floor(luck * offered.length)];
  if (!chosen) return false;
  if (!confirm.length) chosen.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = (chosen.querySelector(".halo") ?? chosen).getBoundingClientRect();
  const at = { x: x + width / 2, y: y + height / 2 };
  const isCovered = !document.elementFromPoint(at.x, at.y)?.closest(".live, .choice, .primary");
  return { ...at, covered: isCovered ? chosen.outerHTML : "" };
}"""

expect.set_options(timeout=PATIENCE)


class Visitor:
    def __init__(self, browser, url, *, phone=False, calm=True, script=""):
        device = PHONE if phone else DESKTOP
        motion = "reduce" if calm else "no-preference"
        self.page = browser.new_context(**device, reduced_motion=motion).new_page()
        self.errors = []
        self._is_phone = phone
        self._random = random.Random(1)
        self.page.set_default_timeout(PATIENCE)
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.add_init_script(HURRY + script)
        self.page.goto(url)

    @property
    def situation(self):
        return self.page.locator(".next h1")

    @property
    def at(self):
        return int(self.page.locator("main.game[data-at]").get_attribute("data-at"))

    def reach(self, at):
        expect(self.page.locator("main")).to_have_attribute("data-at", f"{at}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def touch(self, locator):
        locator.tap() if self._is_phone else locator.click()

    def press(self, *names):
        for name in names:
            self.touch(self.button(name))

    def pick(self, *labels):
        """Radio buttons and switches."""
        for label in labels:
            self.touch(self.page.get_by_label(label, exact=True))

    def start(self, *labels):
        self.pick(*labels)
        self.press("Start")
        self.page.locator("main.game").wait_for()

    def is_due(self):
        """Waits until there is something to choose, or the game is over."""
        self.page.locator(f"{CHOICES}, h1.over").first.wait_for()
        return not self.page.locator("h1.over").count()

    def choose(self, count):
        """Clicks so many times, on anything that is offered. Returns whether the game goes on."""
        for _ in range(count):
            luck = self._random.random()
            click = self.page.wait_for_function(NEXT_CLICK, arg=luck, polling=10).json_value()
            if "isOver" in click:
                return False
            assert not click["covered"]
            press = self.page.touchscreen.tap if self._is_phone else self.page.mouse.click
            press(click["x"], click["y"])
        return True

    def choose_a_move(self):
        before = self.at
        while self.is_due() and self.at == before:
            self.choose(1)

    def faults(self):
        """Overlaps, and axe's serious findings."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"]) for each in serious] + self.overlaps()

    def overlaps(self):
        return self.page.evaluate(OVERLAPS)

    def settled_record(self, board):
        """Waits for the page to show all that is stored, as a click may still be on its way."""
        deadline = time.monotonic() + PATIENCE / 1000
        while board.library.find(self.page.url.split("/")[-1]).tip.number != self.at:
            assert time.monotonic() < deadline, "the page has not caught up with the game"
            self.page.wait_for_timeout(20)
        return self.record(board)

    def record(self, board):
        return Page(board, self.page.url.split("/")[-1]).record
