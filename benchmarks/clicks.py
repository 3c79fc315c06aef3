"""How soon a click shows on the board: python -m benchmarks.clicks

The time is the page's own, from the click's time stamp until the frame after the one in which the
new position is drawn. It covers moves against level 10 bots, and steps through the game while they
think. Needs the `web` extra, Playwright, and chromium on PATH.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page

from benchmarks.browsing import chromium
from benchmarks.serving import describe_times, percentile, verdict

GAMES = ("bullfrogs", "cosmic-frog", "froggy-bottom", "jumping-frog")
TARGET = 0.1  # seconds, at p95
CHOICES = ".live, .choice:not([aria-disabled]):visible"

# Each click that changes the moment on the board leaves its time in `timings`.
PROBE = """
window.timings = [];
let clicked = 0;
addEventListener("click", (event) => { clicked = event.timeStamp; }, true);
addEventListener("keydown", () => { clicked = 0; }, true);
new MutationObserver((changes) => {
  if (!clicked || changes.every(({ target, oldValue }) => target.dataset.at === oldValue)) return;
  const since = clicked;
  clicked = 0;
  requestAnimationFrame(() => setTimeout(() => timings.push(performance.now() - since)));
}).observe(document, { subtree: true, attributeFilter: ["data-at"], attributeOldValue: true });
"""


@contextmanager
def board_process() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--port=0", "--no-open", "--json", "--seed=1", f"--folder={folder}"]
        command = [sys.executable, "-m", "frogai", "board", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                yield json.loads(server.stdout.readline())["url"]
            finally:
                server.terminate()


def time_clicks(page: Page, count: int) -> list[float]:
    """Plays at random, and steps back twice whenever a bot is thinking."""
    chooser = random.Random(1)
    page.get_by_label("Who plays").first.wait_for()
    for rival in page.get_by_label("Who plays").all()[1:]:
        rival.select_option("10")
    page.get_by_role("button", name="Start").click()
    times: list[float] = []
    for _ in range(30 * count):
        skip = page.get_by_role("button", name="Skip to now")
        page.locator(f"{CHOICES}, h1.thinking, h1.over").or_(skip).first.wait_for()
        if len(times) >= count or page.locator("h1.over").count():
            break
        if page.locator("h1.thinking").count():
            for label in ("Previous move", "Previous move", "Last move"):
                page.get_by_label(label).click(force=True)
                page.wait_for_timeout(150)
        elif skip.count():  # the bots' turns are being played back
            page.keyboard.press("End")
            page.wait_for_timeout(150)
        elif offered := page.locator(CHOICES).all():
            chooser.choice(page.locator(".popup .choice").all() or offered).click()
            page.wait_for_timeout(150)
        times = [ms / 1000 for ms in page.evaluate("timings")]
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES, help="by default, every one")
    parser.add_argument("--clicks", type=int, default=60, help="for each game")
    arguments = parser.parse_args()
    if not 1 <= arguments.clicks <= 1000:
        parser.error("--clicks must be from 1 to 1000")
    passed = True
    with board_process() as url, chromium() as browser:
        for game in arguments.game or GAMES:
            with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
                page.add_init_script(PROBE)
                page.goto(f"{url}#new/{game}")
                times = time_clicks(page, arguments.clicks)
            claim = f"{game} within {TARGET * 1000:.0f} ms at p95"
            passed &= verdict(percentile(times, 95) <= TARGET, claim, describe_times(times))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
