"""`frogai bench`: how fast and how deep the searches go, and how strong that makes them."""
