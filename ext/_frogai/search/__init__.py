"""The searches. They see a game only through `Engine`, and a position only as a view."""
