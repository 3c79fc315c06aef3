"""Jumping Frog."""

from frogai.games.jumping_frog.adapter import JumpingFrogAdapter

ADAPTER = JumpingFrogAdapter
