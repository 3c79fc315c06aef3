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
    surprises: NDArray[np.float32],
    forecasts: NDArray[np.float32],
    forecasters: NDArray[np.int32],
    ends: NDArray[np.int32],
    outcomes: NDArray[np.float32],
    trace: float,
    returns: NDArray[np.float32],
) -> None:
    """Fills in `returns[step, seat]`: the TD(lambda) return from before a step, less its surprises.

    A seat leans only on its own forecasts, since a rival's were made without its cards.
    `forecasters` has the seat whose forecast each step holds, or -1.
    """
