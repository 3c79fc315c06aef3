"""Where frogai keeps a user's own files."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    usual = platformdirs.user_config_path("frogai", appauthor=False, roaming=True)
    return Path(os.environ.get("FROGAI_HOME") or usual)


def games_folder() -> Path:
    """The board's saved games, unless it is given another folder."""
    return home_folder() / "games"


def saved_components_path(game: str) -> Path:
    """An owner's corrections to a game's components, which need not exist. `game` is canonical."""
    return games_folder() / "components" / f"{game}.json"
