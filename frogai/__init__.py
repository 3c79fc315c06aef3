"""An AI opponent for Bullfrogs, Cosmic Frog, Jumping Frog and Froggy Bottom."""

from frogai._dealer import Dealer
from frogai._errors import FrogaiError, IllegalMoveError, InvalidInputError, WrongMomentError
from frogai._game import Game, load_game
from frogai._records import Record, load_example, load_record
from frogai._state import CHANCE, NOBODY, Move, State, View

__all__ = [
    "CHANCE",
    "NOBODY",
    "Dealer",
    "FrogaiError",
    "Game",
    "IllegalMoveError",
    "InvalidInputError",
    "Move",
    "Record",
    "State",
    "View",
    "WrongMomentError",
    "load_example",
    "load_game",
    "load_record",
]
