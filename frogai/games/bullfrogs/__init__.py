"""Bullfrogs and its solitaire game."""

from frogai.games.bullfrogs.adapter import BullfrogsAdapter

ADAPTER = BullfrogsAdapter
