"""What sits in a seat for a game: a built-in bot, a user's class, or another server."""
