"""Payoffs and turns as a page takes them."""

from frogai._model.game import Game
from frogai._model.state import Move, View
from frogai._model.words import narrate


def share_of(game: Game, payoff: float) -> float:
    """A payoff on a scale from 0 to 1."""
    low, high = game.payoff_range
    return (payoff - low) / (high - low)


def turn_data(view: View, moves: list[Move]) -> dict[str, list[str]]:
    lines = narrate(view, moves)
    return {"moves": [line.text for line in lines], "english": [line.english for line in lines]}
