"""A position message to and from the engine's table."""

from frogai.games.cosmic_frog.position.reading import read_table
from frogai.games.cosmic_frog.position.writing import write_position

__all__ = ["read_table", "write_position"]
