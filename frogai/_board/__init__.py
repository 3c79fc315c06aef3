"""The browser board: a local server that holds the games and their secrets, and its page."""
