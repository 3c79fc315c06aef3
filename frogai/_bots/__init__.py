"""Bot strings, and the built-in bots and levels that they name."""
