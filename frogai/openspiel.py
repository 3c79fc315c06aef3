"""frogai's games as OpenSpiel games, and OpenSpiel's search as a frogai bot.

Needs `frogai[openspiel]`. Importing this module registers each game with OpenSpiel, so that
`pyspiel.load_game("frogai_bullfrogs(players=3)")` works. `load_game` wraps any `frogai.Game`.

An action is the index of a move in `legal_moves()`, so it means the same in all states that the
mover cannot tell apart.
"""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import frogai
from frogai._base.errors import FrogaiError
from frogai._bots.builtin import DEFAULT_SECONDS
from frogai._bots.options import TREE_DEFAULTS
from frogai._model import registry
from frogai._model.internals import advance, data_of, engine_of, legal_codes

try:
    import pyspiel
    from open_spiel.python.algorithms import ismcts, mcts
except ImportError as error:
    raise FrogaiError("OpenSpiel is not installed: install frogai[openspiel]") from error

__all__ = ["IsmctsBot", "load_game", "wrap_state"]

_MOST_MOVES = 1024  # MAX_MOVES in game.pxd
_LONGEST_GAME = 1_000_000  # decisions; far beyond any turn cap


def _game_type(name: str) -> Any:
    counts = registry.adapter_type(name).player_counts
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"frogai_{name.replace('-', '_')}",
        long_name=registry.adapter_type(name).title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        # OpenSpiel's ISMCTS refuses any other kind, and a game without secrets is a special case.
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(counts),
        min_num_players=min(counts),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
        parameter_specification={"players": counts[0]},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: frogai.Game) -> None:
        low, high = game.payoff_range
        info = pyspiel.GameInfo(
            num_distinct_actions=_MOST_MOVES,
            max_chance_outcomes=_MOST_MOVES,
            num_players=game.players,
            min_utility=low,
            max_utility=high,
            max_game_length=_LONGEST_GAME,
        )
        super().__init__(_game_type(game.name), info, {"players": game.players})
        self.game = game

    def new_initial_state(self) -> "_State":
        return _State(self, self.game.new_state())

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        return _Observer()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.game,)


class _Observer:
    """What a seat knows is its view, whose bytes are canonical."""

    def __init__(self) -> None:
        self.tensor = np.zeros(0, np.float32)
        self.dict: dict[str, Any] = {}

    def set_from(self, state: "_State", player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: "_State", player: int) -> str:
        return data_of(state.state.view(player)).rstrip(b"\0").hex()


class _State(pyspiel.State):  # type: ignore[misc]
    """Goes straight to the compiled rules, so that OpenSpiel's algorithms pay for no checks."""

    def __init__(self, game: _Game, state: frogai.State) -> None:
        super().__init__(game)
        self.state = state

    def current_player(self) -> int:
        player = self.state.player
        return int(pyspiel.PlayerId.TERMINAL) if player == frogai.NOBODY else player

    def is_terminal(self) -> bool:
        return self.state.is_over

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(len(legal_codes(self.state))))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(index, chance) for index, (_, chance) in enumerate(self.state.chance_outcomes())]

    def _apply_action(self, action: int) -> None:
        advance(self.state, legal_codes(self.state)[action])

    def _action_to_string(self, player: int, action: int) -> str:
        moves = self.state.legal_moves()
        return moves[action].text if action < len(moves) else f"move {action}"

    def returns(self) -> list[float]:
        return self.state.payoffs() if self.state.is_over else [0.0] * self.state.game.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        return _State(self.get_game(), self.state.view(player).sample(int(sampler() * 2**53)))

    def __str__(self) -> str:
        return str(self.state)


def load_game(game: frogai.Game) -> Any:
    """A `pyspiel.Game` with the players, options and components of a frogai game."""
    return _Game(game)


def wrap_state(state: frogai.State) -> Any:
    """A `pyspiel.State` that starts as a copy of a frogai state."""
    return _State(_Game(state.game), state.copy())


class IsmctsBot:
    """OpenSpiel's Python ISMCTS, with one uniform playout a simulation: the bot `openspiel`.

    It decides one move at a time, so it gives each decision the whole budget.
    """

    def suggest(self, view: frogai.View, limits: frogai.Limits, seed: int) -> list[frogai.Move]:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves
        random = np.random.RandomState(seed % 2**32)
        world = wrap_state(view.sample(seed))
        search = ismcts.ISMCTSBot(
            world.get_game(),
            mcts.RandomRolloutEvaluator(1, random),
            uct_c=TREE_DEFAULTS["rollout"]["exploration"] * engine_of(view.game).swing,
            max_simulations=1,
            random_state=random,
            child_selection_policy=ismcts.ChildSelectionPolicy.UCT,
        )
        search.set_resampler(
            lambda state, player: state.resample_from_infostate(player, random.random_sample)
        )
        # `run_search` knows no clock, so its loop is run from here. The first visit tries no move.
        seconds = limits.seconds or (math.inf if limits.simulations else DEFAULT_SECONDS)
        deadline = time.monotonic() + seconds
        root = search.create_new_node(world)
        done = 0
        while done < 2 or (done < (limits.simulations or math.inf) and time.monotonic() < deadline):
            search.run_simulation(search.sample_root_state(world))
            done += 1
        return [moves[max(root.child_info, key=lambda action: root.child_info[action].visits)]]


def _register(name: str) -> None:
    class Registered(_Game):
        def __init__(self, params: dict[str, int] | None = None) -> None:
            super().__init__(frogai.load_game(name, (params or {}).get("players")))

    pyspiel.register_game(_game_type(name), Registered)


for _name in registry.NAMES:
    _register(_name)
