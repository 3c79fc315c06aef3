"""frogai's games as OpenSpiel games, and OpenSpiel's search as a frogai bot.

Needs `frogai[openspiel]`. Importing this module registers each game with OpenSpiel, so that
`pyspiel.load_game("frogai_bullfrogs(players=3,early_redeploy=True)")` works. `load_game` wraps any
`frogai.Game`.

A seat's actions are those of `View.action_of`, and its observation tensor is `View.tensor`. An
outcome of chance is its index in `chance_outcomes()`.
"""

import functools
import hashlib
import math
import time
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

import frogai
from frogai._base.errors import FrogaiError, require
from frogai._base.messages import to_data
from frogai._bots.builtin import DEFAULT_SECONDS
from frogai._bots.options import TREE_EXPLORATION
from frogai._model import registry
from frogai._model.internals import adapter_of, advance, data_of, engine_of, legal_codes, move_of

try:
    import pyspiel
    from open_spiel.python.algorithms import ismcts, mcts
except ImportError as error:
    raise FrogaiError("OpenSpiel is not installed: install frogai[openspiel]") from error

__all__ = ["IsmctsBot", "load_game", "wrap_state"]

_MOST_MOVES = 1024  # MAX_MOVES in game.pxd
_LONGEST_GAME = 1_000_000  # decisions; far beyond any turn cap
_KINDS = pyspiel.GameType
_PRIVATE = pyspiel.PrivateInfoType


@functools.lru_cache(maxsize=64)
def _has_secrets(game: frogai.Game) -> bool:
    """Whether a seat can miss a move. One game tells, since secrets come with the deal."""
    engine, chooser = engine_of(game), Random(0)
    state = game.new_state()
    while not state.is_over:
        code = chooser.choice(legal_codes(state))
        if engine.sight(data_of(state), code)[0].bit_count() < game.players:
            return True
        advance(state, code)
    return False


def _utility_sum(game: frogai.Game) -> float | None:
    """What the payoffs always add up to, if anything. Sides share a win, or trade chips."""
    low, high = game.payoff_range
    team_sizes = set(Counter(game.sides).values())
    if game.players == 1 or len(team_sizes) > 1:
        return None
    return 0.0 if low == -high else high * team_sizes.pop()


def _parameters(game: frogai.Game) -> dict[str, Any]:
    """A whole setup, in the few types that OpenSpiel's game strings can hold."""
    setup = game.setup
    options = {
        name: f"[{' '.join(map(str, value))}]" if isinstance(value, list) else value
        for name, value in to_data(setup).get("options", {}).items()
    }
    is_standard = setup.components == frogai.load_game(game.name).setup.components
    components = "" if is_standard else f"0x{setup.components.SerializeToString().hex()}"
    return {"players": game.players, **options, "components": components, "actions": "fixed"}


def _game_from(name: str, parameters: dict[str, Any]) -> frogai.Game:
    options = {
        key: value.strip("[]").split() if str(value).startswith("[") else value
        for key, value in parameters.items()
    }
    components = None
    if text := options.pop("components", ""):
        components_type = type(frogai.load_game(name).setup.components)
        try:
            components = components_type.FromString(bytes.fromhex(text.removeprefix("0x")))
        except (ValueError, DecodeError):
            cause = "is not as frogai.openspiel.load_game writes it"
            raise frogai.InvalidInputError("components", cause) from None
    return frogai.load_game(name, components=components, **options)


@functools.lru_cache(maxsize=64)
def _declaration(game: frogai.Game) -> tuple[Any, Any, dict[str, Any]]:
    """OpenSpiel's type, information and parameters for one setup."""
    adapter = registry.adapter_type(game.name)
    total = _utility_sum(game)
    utilities = {None: _KINDS.Utility.GENERAL_SUM, 0.0: _KINDS.Utility.ZERO_SUM}
    defaults = _parameters(frogai.load_game(game.name))
    game_type = _KINDS(
        short_name=f"frogai_{game.name.replace('-', '_')}",
        long_name=adapter.title,
        dynamics=_KINDS.Dynamics.SEQUENTIAL,
        chance_mode=_KINDS.ChanceMode.EXPLICIT_STOCHASTIC,
        information=(
            _KINDS.Information.IMPERFECT_INFORMATION
            if _has_secrets(game)
            else _KINDS.Information.PERFECT_INFORMATION
        ),
        utility=utilities.get(total, _KINDS.Utility.CONSTANT_SUM),
        reward_model=_KINDS.RewardModel.TERMINAL,
        max_num_players=max(adapter.player_counts),
        min_num_players=min(adapter.player_counts),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults,
    )
    low, high = game.payoff_range
    info = pyspiel.GameInfo(
        num_distinct_actions=game.action_count,
        max_chance_outcomes=_MOST_MOVES,
        num_players=game.players,
        min_utility=low,
        max_utility=high,
        utility_sum=total,
        max_game_length=_LONGEST_GAME,
    )
    parameters = _parameters(game)
    changed = {key: value for key, value in parameters.items() if value != defaults[key]}
    return game_type, info, {"players": game.players, **changed}


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: frogai.Game, actions: str = "fixed") -> None:
        require(actions == "fixed", "actions", "can only be fixed")
        super().__init__(*_declaration(game))
        self.game = game

    def new_initial_state(self) -> "_State":
        return _State(self, self.game.new_state())

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer | None":
        """None is OpenSpiel's word for a kind that a game lacks."""
        require(not params, "params", "frogai's observers take none")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if _has_secrets(self.game) and not kind.public_info:
            return None
        is_a_view = kind.public_info and kind.private_info == _PRIVATE.SINGLE_PLAYER
        has_tensor = is_a_view and not kind.perfect_recall
        return _Observer(kind, self.game.tensor_shape if has_tensor else None)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.game,)


class _Observer:
    """A view, whose bytes are canonical. Perfect recall adds a digest of the moves seen."""

    def __init__(self, kind: Any, shape: tuple[int, ...] | None) -> None:
        self.tensor = np.zeros(shape or 0, np.float32)
        self.dict = {"observation": self.tensor} if shape else {}
        self._is_public, self._private = kind.public_info, kind.private_info
        self._recalls = kind.perfect_recall

    def set_from(self, state: "_State", player: int) -> None:
        if self.dict:
            self.tensor[:] = state.state.view(player).tensor()

    def string_from(self, state: "_State", player: int) -> str:
        if not self._is_public:
            return ""
        everyone = range(state.state.game.players)
        seats = {_PRIVATE.SINGLE_PLAYER: [player], _PRIVATE.ALL_PLAYERS: everyone}.get(
            self._private, []
        )
        views = [data_of(state.state.view(seat)) for seat in seats] or [_public_view(state.state)]
        words = [view.rstrip(b"\0").hex() for view in views]
        if self._recalls:
            seen = "|".join([state.seen_by_all, *(state.secrets[seat] for seat in seats)])
            words.append(hashlib.blake2b(seen.encode(), digest_size=16).hexdigest())
        return " ".join(words)


def _public_view(state: frogai.State) -> bytes:
    """What is left once all that any seat cannot know is erased."""
    return functools.reduce(
        engine_of(state.game).view_of, range(state.game.players), data_of(state)
    )


class _State(pyspiel.State):  # type: ignore[misc]
    """Goes straight to the compiled rules, so that OpenSpiel's algorithms pay for no checks."""

    def __init__(self, game: _Game, state: frogai.State) -> None:
        super().__init__(game)
        self.state = state
        # Moves are kept as text, which OpenSpiel clones at no cost.
        self.seen_by_all = ""
        self.secrets = [""] * state.game.players

    def current_player(self) -> int:
        player = self.state.player
        return int(pyspiel.PlayerId.TERMINAL) if player == frogai.NOBODY else player

    def is_terminal(self) -> bool:
        return self.state.is_over

    def _codes(self) -> dict[int, int]:
        """The engine's number for each legal action."""
        if self.state.player < 0:
            return dict(enumerate(legal_codes(self.state)))
        return adapter_of(self.state.game).encoding.moves_by_action(data_of(self.state))

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._codes())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(index, chance) for index, (_, chance) in enumerate(self.state.chance_outcomes())]

    def _apply_action(self, action: int) -> None:
        code = self._codes().get(action)
        if code is None:
            raise frogai.IllegalMoveError("", f"action {action} is not legal here")
        witnesses, mask = engine_of(self.state.game).sight(data_of(self.state), code)
        self.seen_by_all += f"{mask} "
        if mask != code:
            for seat in range(len(self.secrets)):
                self.secrets[seat] += f"{code} " if witnesses >> seat & 1 else "? "
        advance(self.state, code)

    def _action_to_string(self, player: int, action: int) -> str:
        codes = self._codes()
        return move_of(self.state.game, codes[action]).text if action in codes else f"move {action}"

    def returns(self) -> list[float]:
        return self.state.payoffs() if self.state.is_over else [0.0] * self.state.game.players

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """The world has no history, and rivals in it recall only the moves that all saw."""
        world = _State(self.get_game(), self.state.view(player).sample(int(sampler() * 2**53)))
        world.seen_by_all, world.secrets[player] = self.seen_by_all, self.secrets[player]
        return world

    def __str__(self) -> str:
        return str(self.state)


def load_game(game: frogai.Game, *, actions: str = "fixed") -> Any:
    """A `pyspiel.Game` with the players, options and components of a frogai game."""
    return _Game(game, actions)


def wrap_state(state: frogai.State, *, actions: str = "fixed") -> Any:
    """A `pyspiel.State` that starts as a copy of a frogai state."""
    return _State(_Game(state.game, actions), state.copy())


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
            uct_c=TREE_EXPLORATION["rollout"] * engine_of(view.game).swing,
            max_simulations=1,
            random_state=random,
            use_observation_string=True,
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
        return [view.move_of(max(root.child_info, key=lambda each: root.child_info[each].visits))]


def _register(name: str) -> None:
    class Registered(_Game):
        def __init__(self, params: dict[str, Any] | None = None) -> None:
            setup = dict(params or {})
            actions = setup.pop("actions", "fixed")
            super().__init__(_game_from(name, setup), actions)

    pyspiel.register_game(_declaration(frogai.load_game(name))[0], Registered)


for _name in registry.NAMES:
    _register(_name)
