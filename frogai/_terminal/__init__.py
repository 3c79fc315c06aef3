"""Playing and reviewing in a terminal."""
