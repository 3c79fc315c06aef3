"""What tells two versions of a bot apart, so that one log never mixes their games."""

import ast
import hashlib
import sys
from importlib.machinery import PathFinder
from pathlib import Path

from frogai._bots.spec import BotSpec, Kind
from frogai._model.game import Game
from frogai._players.player import fingerprint_of

SOURCE = "source "  # begins the fingerprint of a user's class

_Definition = ast.ClassDef | ast.FunctionDef


def fingerprint(game: Game, bot: str) -> str:
    """Empty for a bot that never changes, or whose changes cannot be seen from here."""
    spec = BotSpec.parse(bot)
    if spec.kind != Kind.PYTHON:
        return fingerprint_of(game, bot)
    module, _, name = spec.target.rpartition(".")
    try:
        code = _code_behind(name, ast.parse(_file_of(module).read_bytes()))
    except (OSError, SyntaxError, ValueError):
        return ""  # a bot that cannot start says why itself
    return SOURCE + hashlib.sha256(code.encode()).hexdigest()[:12]


def _file_of(module: str) -> Path:
    """Found without importing its packages, since this process runs none of a user's code."""
    folders, origin = [str(Path.cwd()), *sys.path], None
    for part in module.split("."):
        if not (spec := PathFinder.find_spec(part, folders)):
            raise FileNotFoundError(module)
        folders, origin = list(spec.submodule_search_locations or []), spec.origin
    return Path(origin or "")


def _code_behind(name: str, module: ast.Module) -> str:
    """A module less its comments, its imports, and the definitions that a name does not lead to.

    So a second bot can be added to the file of one that has played.
    """
    unused = {each.name: each for each in module.body if isinstance(each, _Definition)}
    kept = [
        each
        for each in module.body
        if not isinstance(each, _Definition | ast.Import | ast.ImportFrom)
    ]
    kept += [unused.pop(name)] if name in unused else []
    for statement in kept:  # which grows as it is read
        names = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
        kept += (unused.pop(each) for each in names if each in unused)
    return "\n".join(map(ast.unparse, kept))
