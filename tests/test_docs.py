"""Runs each page's Python snippets from top to bottom, as a reader would paste them."""

import re
import textwrap
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.server.harness import serving

ROOT = Path(__file__).parents[1]
SNIPPET = re.compile(r"^ *```python\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
SERVER = "127.0.0.1:50051"
PAGES = [
    page.relative_to(ROOT).as_posix()
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    if SNIPPET.search(page.read_text("utf-8"))
]


def test_the_snippets_are_found():
    assert {"README.md", "docs/library.md", "docs/ladders.md"} <= set(PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_snippets_run_in_order_in_an_empty_folder(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8")
    names = {"__name__": "__main__"}
    with ExitStack() as stack:
        if any(SERVER in code for code in SNIPPET.findall(text)):
            text = text.replace(SERVER, stack.enter_context(serving()).address)
        for snippet in SNIPPET.finditer(text):
            above = "\n" * text.count("\n", 0, snippet.start(1))  # for line numbers
            exec(compile(above + textwrap.dedent(snippet[1]), ROOT / page, "exec"), names)
