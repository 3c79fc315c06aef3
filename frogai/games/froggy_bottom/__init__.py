"""Froggy Bottom."""

from frogai.games.froggy_bottom.adapter import FroggyBottomAdapter

ADAPTER = FroggyBottomAdapter
