"""What a search can tell a player: hints, grades and reviews."""
