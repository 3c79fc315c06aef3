"""`frogai review`: grades each turn of a game from what that seat knew."""
