"""Self-play, and the fit of a network to it."""
