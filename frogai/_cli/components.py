"""Whose components a command uses: a named file's, or those that an owner saved on the board."""

import sys
from pathlib import Path
from typing import Any

from frogai._base.folders import saved_components_path
from frogai._model import registry
from frogai._model.game import components_message
from frogai._model.settings import override

DEFAULT = Path("default")  # as the value of --components


def components_for(game: str, flag: Path | None) -> Path | None:
    """The file that a new game starts from, if any."""
    if flag:
        return named_file(flag)
    saved = saved_components_path(registry.canonical_name(game))
    if not saved.exists():
        return None
    _announce(saved)
    return saved


def named_file(flag: Path | None) -> Path | None:
    return None if flag == DEFAULT else flag


def add_saved_components(game: str, setup: Any) -> None:
    """Supplies those that a position file leaves out. A saved game leaves out none."""
    saved = saved_components_path(game)
    if saved.exists():
        merged = components_message(game, saved)
        override(merged, setup.components)
        if merged != setup.components:
            _announce(saved)
            setup.components.CopyFrom(merged)


def _announce(saved: Path) -> None:
    print(
        f"frogai: using your components from {saved}; `--components {DEFAULT}` ignores them",
        file=sys.stderr,
    )
