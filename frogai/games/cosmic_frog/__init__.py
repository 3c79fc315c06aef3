"""Cosmic Frog, with its abilities and variants."""

from frogai.games.cosmic_frog.adapter import CosmicFrogAdapter

ADAPTER = CosmicFrogAdapter
