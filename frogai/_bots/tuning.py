"""What `best` and its levels stand for in each game.

A game's package may hold `bots.toml`, which overrides the fields of `Tuning`. Its table `solitaire`
overrides them again for one player.
"""

import functools
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

from frogai._bots.options import TOP_LEVEL
from frogai._bots.spec import BotSpec
from frogai._model import registry
from frogai._model.game import Game
from frogai._nn.weights import is_learnable
from frogai._search.params import SearchParams


@dataclass(frozen=True)
class Tuning:
    best: str = "graph"
    search: Mapping[str, Any] = field(default_factory=dict)  # fields of `SearchParams`
    # For each level below full strength.
    blur: Sequence[float] = (0.6, 0.4, 0.2, 0.05, 0.8, 0.4, 0.15, 0, 0)
    simulations: Sequence[int] = (4, 4, 4, 12, 6, 8, 16, 60, 400)
    # Those under this have the hand-written evaluator, which heads for the goal and sees few
    # threats. A network that is blurred enough to be as weak only wanders.
    first_learned_level: int = 5


def bot_at_level(game: Game, level: int, *, has_weights: bool = False) -> BotSpec:
    """With a user's weights every level has a network."""
    tuning = _tuning(game.name, is_solitaire=game.players == 1)
    if level == TOP_LEVEL:
        return BotSpec.parse(tuning.best)
    effort = f"blur={tuning.blur[level - 1]},simulations={tuning.simulations[level - 1]}"
    if not has_weights and (level < tuning.first_learned_level or not is_learnable(game)):
        return BotSpec.parse(f"mcts:eval=heuristic,{effort}")
    # A level is as strong on a server, which keeps nothing, as on the board.
    return BotSpec.parse(f"graph:exploration=0.05,finish=off,policy=off,reuse=off,{effort}")


def tuned_params(game: Game) -> SearchParams:
    return SearchParams(**_tuning(game.name, is_solitaire=game.players == 1).search)


@functools.cache
def _tuning(name: str, *, is_solitaire: bool) -> Tuning:
    file = resources.files(registry.package_of(name)) / "bots.toml"
    fields = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
    solitaire = fields.pop("solitaire", {})
    return Tuning(**(fields | solitaire if is_solitaire else fields))
