"""frogai's games as PettingZoo environments, in which agents take turns.

Needs `frogai[pettingzoo]`. docs/learning.md lays out each game's actions and tensor.
"""

from random import Random
from typing import Any, SupportsIndex

import numpy as np

import frogai
from frogai._base.errors import FrogaiError, require, unknown
from frogai._base.seeds import fresh_seed
from frogai._model.internals import advance, code_of

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise FrogaiError("PettingZoo is not installed: install frogai[pettingzoo]") from error

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")
_LARGEST_INPUT = 100  # in any tensor of a game played from its start, under any setup


def env(
    game: str | frogai.Game,
    players: int | None = None,
    *,
    render_mode: str | None = None,
    **options: Any,
) -> Any:
    """An `AECEnv` for a game, or for a name with the arguments of `frogai.load_game`."""
    if isinstance(game, str):
        game = frogai.load_game(game, players, **options)
    else:
        require(players is None and not options, "game", "has its setup already: give its name")
    if render_mode not in (None, *_RENDER_MODES):
        cause = unknown("mode", str(render_mode), _RENDER_MODES)
        raise frogai.InvalidInputError("render_mode", cause)
    return OrderEnforcingWrapper(_Environment(game, render_mode))


def _observation_space(game: frogai.Game) -> spaces.Dict:
    tensor = spaces.Box(-_LARGEST_INPUT, _LARGEST_INPUT, game.tensor_shape, np.float32)
    mask = spaces.Box(0, 1, (game.action_count,), np.int8)
    return spaces.Dict({"observation": tensor, "action_mask": mask})


class _Environment(AECEnv):  # type: ignore[misc]
    """Chance is played between steps, and the only rewards are the payoffs at the end."""

    def __init__(self, game: frogai.Game, render_mode: str | None) -> None:
        super().__init__()
        self.game = game
        self.render_mode = render_mode
        self.metadata = {
            "name": f"frogai_{game.name.replace('-', '_')}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in range(game.players)}
        self.possible_agents = list(self._seats)
        self.observation_spaces = {agent: _observation_space(game) for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(game.action_count) for agent in self._seats}
        self._deals: Random | None = None  # until it is seeded, so that copies share no luck

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed settles the luck of this game, and of those after it."""
        if seed is not None:
            self._deals = Random(int(seed))
        self._dealer = frogai.Dealer(self._deals.getrandbits(64) if self._deals else fresh_seed())
        self._state = self.game.new_state()
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def view(self, agent: str) -> frogai.View:
        """What an agent knows, as frogai's bots and pictures take it."""
        return self._state.view(self._seats[agent])

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": view.tensor(), "action_mask": view.action_mask()}

    def step(self, action: SupportsIndex) -> None:
        """Raises IllegalMoveError, and changes nothing, if the mask forbids the action."""
        if self._state.is_over:
            self._was_dead_step(action)
            return
        advance(self._state, code_of(self.view(self.agent_selection).move_of(action)))
        self._move_on()

    def _move_on(self) -> None:
        self._dealer.settle(self._state)
        seat = self._state.player
        self.agent_selection: str = self.agents[max(seat, 0)]
        if seat == frogai.NOBODY:
            self.rewards = dict(zip(self.agents, self._state.payoffs(), strict=True))
            self.truncations = dict.fromkeys(self.agents, self._state.is_capped)
            self.terminations = dict.fromkeys(self.agents, not self._state.is_capped)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as the selected agent sees it: printed for a human, and otherwise returned."""
        board = str(self.view(self.agent_selection))
        if self.render_mode != "human":
            return board
        print(board)
        return None

    def close(self) -> None:
        """It holds nothing to release."""
