"""Somebody who uses the board by what they see on it."""

import random

from playwright.sync_api import expect

import frogai

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE = 30_000  # ms
CHOICES = ".live, .choice:enabled:visible"

# Steps are played back at once, since no test should wait for a pause that is meant for eyes.
HURRY = "{ const later = setTimeout; setTimeout = (f, ms) => later(f, ms < 700 ? 0 : ms); }"

expect.set_options(timeout=PATIENCE)


class Visitor:
    def __init__(self, browser, url, *, phone=False):
        device = PHONE if phone else DESKTOP
        self.page = browser.new_context(**device).new_page()
        self.errors = []
        self._is_phone = phone
        self._random = random.Random(1)
        self.page.set_default_timeout(PATIENCE)
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.add_init_script(HURRY)
        self.page.goto(url)

    @property
    def situation(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def at(self):
        return int(self.page.locator("main[data-at]").get_attribute("data-at"))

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
        """Clicks so many times, on anything that is offered."""
        for _ in range(count):
            if self.is_due():
                offered = self.page.locator(CHOICES)
                self.touch(offered.nth(self._random.randrange(offered.count())))

    def finish(self):
        while self.is_due():
            self.choose(1)

    def record(self, board):
        return frogai.load_record(board.library.folder / f"{self.page.url.split('/')[-1]}.json")
