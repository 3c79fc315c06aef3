"""`frogai play`: a game between people and bots, on the screen or with the real box."""
