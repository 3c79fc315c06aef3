"""A user's own evaluator, with its answers checked before the core sees them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _frogai.search.callback import CallbackEvaluator
from _frogai.search.clock import Stop
from frogai._base.errors import InvalidInputError, require
from frogai._model.game import Game
from frogai._model.internals import adapter_of, engine_of
from frogai._model.state import View

# It is given views, and returns payoffs by view and seat, or those and priors by view and action.
OwnEvaluator = Callable[[list[View]], Any]

_REMEMBERED_BYTES = 16 << 20  # of priors, until the leaves that they are for are expanded


def evaluator_for(function: OwnEvaluator, game: Game, seat: int, stop: Stop) -> CallbackEvaluator:
    judge = _Judge(function, game, seat)
    return CallbackEvaluator(engine_of(game), adapter_of(game).encoding, seat, judge, stop)


class _Judge:
    def __init__(self, function: OwnEvaluator, game: Game, seat: int) -> None:
        self._function = function
        self._game = game
        self._seat = seat
        self._has_policy = True  # until an answer shows that it has none
        self._priors: dict[bytes, NDArray[np.float32]] = {}

    def payoffs(self, views: list[bytes]) -> list[list[float]]:
        game = self._game
        answer = self._function([View(game, view, self._seat) for view in views])
        self._has_policy = isinstance(answer, tuple) and len(answer) == 2 and _is_table(answer[0])
        payoffs = _table(answer[0] if self._has_policy else answer, "payoffs", views, game.players)
        low, high = game.payoff_range
        require(
            ((low <= payoffs) & (payoffs <= high)).all(),
            "evaluator",
            f"payoffs must be from {low:g} to {high:g}",
        )
        if self._has_policy:
            self._remember(views, _table(answer[1], "priors", views, game.action_count))
        return list(payoffs.tolist())

    def priors(self, question: tuple[bytes, list[int]]) -> list[float] | None:
        view, actions = question
        if self._has_policy and view not in self._priors:
            self.payoffs([view])
        if not self._has_policy:
            return None
        shares = self._priors[view][actions]
        return list((shares / shares.max()).tolist()) if shares.any() else None

    def _remember(self, views: list[bytes], priors: NDArray[np.float32]) -> None:
        is_sound = (np.isfinite(priors) & (priors >= 0)).all()
        require(is_sound, "evaluator", "priors must be probabilities, not logits")
        if len(self._priors) * priors[0].nbytes > _REMEMBERED_BYTES:
            self._priors.clear()
        self._priors.update(zip(views, priors, strict=True))


def _is_table(answer: Any) -> bool:
    """Payoffs for two views may come as a pair of rows."""
    return np.ndim(answer) == 2


def _table(answer: Any, name: str, views: list[bytes], columns: int) -> NDArray[np.float32]:
    shape = (len(views), columns)
    try:
        table = np.array(answer, np.float32)
    except (TypeError, ValueError) as error:
        raise InvalidInputError("evaluator", f"{name} must be numbers: {error}") from None
    require(table.shape == shape, "evaluator", f"{name} must have shape {shape}, not {table.shape}")
    return table
