"""The scale of a game's points, which its narrator holds."""

from frogai._model.narrator import narrator_of as commentator_of

__all__ = ["commentator_of"]
