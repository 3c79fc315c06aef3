"""import-linter cannot read Cython, so this holds the core's folders to their order."""

import re
from pathlib import Path

import _frogai
from _frogai.search import graph

CORE = Path(_frogai.__file__).parent
# What each folder may use, besides itself and the modules at the top of the core.
ALLOWED = {"": set(), "games": set(), "nn": set(), "search": {"nn"}, "training": {"nn", "search"}}


def imports_of(path):
    return re.findall(r"^from _frogai\.([\w.]+) c?import", path.read_text("utf-8"), re.MULTILINE)


def sources(folder):
    return [path for path in folder.rglob("*.p[xy][dix]") if path.suffix != ".pyi"]


def test_no_folder_of_the_core_reaches_up_and_none_names_a_game():
    used = {folder: set() for folder in ALLOWED}
    for path in sources(CORE):
        *folders, _ = path.relative_to(CORE).parts
        own = folders[0] if folders else ""
        used[own] |= {name.split(".")[0] for name in imports_of(path) if "." in name} - {own}
    assert [folder for folder in ALLOWED if not used[folder] <= ALLOWED[folder]] == []
    assert "nn" in used["search"]


def test_each_module_of_the_graph_search_uses_only_those_that_its_map_puts_before_it():
    order = re.findall(r"^    (\w+)  ", graph.__doc__, re.MULTILINE)
    paths = sources(CORE / "search/graph")
    assert {path.stem for path in paths} == set(order)
    for path in paths:
        used = {name.split(".")[-1] for name in imports_of(path) if ".graph." in name}
        assert used <= set(order[: order.index(path.stem) + 1]), path.name
