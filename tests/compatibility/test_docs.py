"""Follows each page from top to bottom, as a reader would: what the docs show must keep working.

A block whose first line is a comment that names a file, such as `# box.toml`, is saved as that
file. Any other block of Python or of shell commands is run.
"""

import re
import shlex
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest

import frogai
from tests import kits
from tests.server.harness import serving

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^ *```(\w+)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# ([\w-]+\.(?:toml|py))\n")
GRPC, HTTP = "127.0.0.1:50051", "127.0.0.1:8080"
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
# These install, measure, or need tools or machines that the tests lack.
NOT_RUN = re.compile(
    r"(make|pip|pipx|uvx|source|cd|git|npm|npx|node|grpcurl|dask|unzip|python3? -m|\.ci/\S+)\s"
)
HOST = re.compile(
    r"""(?:\w://|--server[ =]|--scheduler[ =]|(?:Client\(|scheduler=)["'])"""
    r"""([^\s:/"']+)(?=[\s"'/]|:(?!//)|$)"""
)
SHELL = f"""set -eo pipefail
frogai() {{ python {shlex.quote(str(Path(__file__).with_name("brief.py")))} "$@"; }}
python() {{ {shlex.quote(sys.executable)} -P "$@"; }}
curl() {{ command curl --fail-with-body --noproxy "*" --connect-to ::127.0.0.1: "$@"; }}
"""


def runnable(code):
    commands = re.sub(r"(?<=\|)\n|\\\n", " ", code).splitlines()
    return "\n".join(command for command in commands if not NOT_RUN.match(command))


def other_hosts(code):
    """Those that the code would call, beyond this machine. A server's own flags call nobody."""
    calls = re.sub(r"(?m)^frogai (serve|board)\b.*", "", code)
    return set(HOST.findall(calls)) - {"127.0.0.1", "localhost"}


def supply_a_readers_files():
    """Those that a page may speak of without showing them."""
    Path("docs/pictures").mkdir(parents=True)
    steps = kits.history("bullfrogs", 0)[:30]
    frogai.Record(steps[0][0], [move for _, move in steps]).save("game.json")
    frogai.Record(next(state for state, _ in steps if state.player >= 0)).save("position.json")


def test_the_pages_are_found():
    assert all("```python" in PAGES[page] for page in ("README.md", "docs/library.md"))


@pytest.mark.parametrize(
    "code",
    [
        "frogai ladder pig --scheduler tcp://far.invalid:8786",
        "frogai ladder pig random grpc://far.invalid:5/mcts",
        "frogai hint --server far.invalid:50051",
        'Client("far.invalid:50051")',
    ],
)
def test_an_example_that_would_call_another_machine_is_noticed(code):
    assert other_hosts(code) == {"far.invalid"}
    assert other_hosts(code.replace("far.invalid", "127.0.0.1")) == set()


def pages_with_examples():
    for page, text in sorted(PAGES.items()):
        if blocks := [block[2] for block in BLOCK.finditer(text)]:
            trains = any(re.search("^frogai train", code, re.MULTILINE) for code in blocks)
            yield pytest.param(page, marks=[pytest.mark.training] * trains)


@pytest.mark.parametrize("page", list(pages_with_examples()))
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    supply_a_readers_files()
    text, names = PAGES[page], {"__name__": "__main__"}
    with ExitStack() as stack:
        if GRPC in text or HTTP in text:
            server = stack.enter_context(serving(http_port=0))
            text = text.replace(GRPC, server.address).replace(HTTP, server.http)
        for block in BLOCK.finditer(text):
            language, code = block[1], textwrap.dedent(block[2])
            code = runnable(code) if language == "sh" else code
            is_used = language in ("sh", "python") or FILE_NAME.match(code)
            assert not (is_used and other_hosts(code)), "show it in a text block, which is not run"
            if named := FILE_NAME.match(code):
                Path(named[1]).write_text(code, "utf-8")
            elif language == "python":
                above = "\n" * text.count("\n", 0, block.start(2))  # for line numbers
                exec(compile(above + code, ROOT / page, "exec"), names)
            elif language == "sh" and page != "docs/benchmarks.md":
                script = f"{SHELL}{code}\nwait"
                subprocess.run(["bash", "-c", script], stdin=subprocess.DEVNULL, check=True)


@pytest.mark.parametrize("page", sorted(PAGES))
def test_the_targets_and_scripts_that_a_page_names_exist(page):
    makefile = (ROOT / "Makefile").read_text("utf-8")
    for target in re.findall(r"(?:^|`)make ([a-z-]+)(?=`|$| +[A-Z#])", PAGES[page], re.MULTILINE):
        assert f"\n{target}:" in makefile
    for module in re.findall(r"python -m ((?:benchmarks|examples|tests)[\w.]+)", PAGES[page]):
        assert find_spec(module), module


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES))
def test_a_pages_links_lead_somewhere(page):
    def is_broken(path, anchor):
        target = (ROOT / page).parent / path if path else ROOT / page
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", PAGES[page]))
    assert [link for link in links if is_broken(*link)] == []
