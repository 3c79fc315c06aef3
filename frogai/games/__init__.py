"""One package a game, named as the game is, with _ for -. Each exports its `ADAPTER`."""

from frogai._model.registry import NAMES, canonical_name

__all__ = ["NAMES", "canonical_name"]
