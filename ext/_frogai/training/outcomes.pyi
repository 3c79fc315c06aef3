import numpy as np
from numpy.typing import NDArray

from _frogai.game import Engine
from _frogai.search.evaluator import Evaluator

def is_stalled(engine: Engine, data: bytes) -> bool:
    """Whether a game has been here three times, or has made no progress for 32 turns."""

def final_outcome(judge: Evaluator, data: bytes) -> list[float]:
    """A game that is not over counts as a draw."""

def luck_of(judge: Evaluator, data: bytes, rolled: int) -> list[float]:
    """The outcome that is expected after a roll or a draw, less its mean over all of them."""

def lambda_returns(
    judge: Evaluator, moves: NDArray[np.uint32], meant: NDArray[np.int64], first: int, trace: float
) -> NDArray[np.float32]:
    """The TD(lambda) return from before each step of one game, from step `first` on.

    Luck is taken out. `trace` applies at each roll, and at the end of each turn. `meant` has the
    search's moves, or -1. Where another was made, the return stops at the value of the one that was
    meant (Watkins, 1989): a network underrates what a random move costs, so cannot make up for it.
    """
