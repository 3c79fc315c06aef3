"""The gRPC server behind `frogai serve`: one generic servicer, registered once a game."""
