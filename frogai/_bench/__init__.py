"""`frogai bench`: how fast and how deep the searches go."""
