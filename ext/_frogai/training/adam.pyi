import numpy as np
from numpy.typing import NDArray

def descend(
    weights: NDArray[np.float32],
    means: NDArray[np.float32],
    squares: NDArray[np.float32],
    gradients: NDArray[np.float32],
    *,
    momentum: float,
    memory: float,
    floor: float,
    stride: float,
    shrink: float,
) -> None: ...
