"""The two bots that a benchmark measures: one by depth, and one by simulations."""

from collections.abc import Sequence
from dataclasses import dataclass

from frogai._base.errors import quote, require, within
from frogai._bots.builtin import resolve_bot
from frogai._bots.spec import BotSpec, Kind
from frogai._model.game import Game
from frogai._search.budget import Limits

_MEASURES = {"expectimax": "depth", **dict.fromkeys(("graph", "mcts", "pimc"), "simulations")}
_EVALUATOR_OPTIONS = ("eval", "weights")


@dataclass(frozen=True)
class Subject:
    bot: str  # without the limit that is varied
    evaluator: str


@dataclass(frozen=True)
class Subjects:
    depth: Subject
    simulations: Subject


def choose_subjects(game: Game, bots: Sequence[str], depth_bot: str = "expectimax") -> Subjects:
    """Of the two, one that is not among `bots` judges positions as the other does."""
    given: dict[str, BotSpec] = {}
    shared: dict[str, str] = {}
    for text in bots:
        with within("--bot"):
            spec = BotSpec.parse(text)
            require(spec.kind == Kind.BUILT_IN, "", "takes a built-in bot; a ladder takes any")
        bot = resolve_bot(game, spec, Limits())
        require(bot.name in _MEASURES, "--bot", f"{quote(text)} has no search to measure")
        require(
            not (spec.limits.given() or bot.limits.simulations or "turns" in spec.options),
            "--bot",
            f"{quote(text)} has a limit, but the benchmark sets those",
        )
        measure = _MEASURES[bot.name]
        require(measure not in given, "--bot", f"two bots would be measured by {measure}")
        if measure == "simulations" or spec.name != "best":  # which lacks expectimax's options
            given[measure] = spec
        if bot.options["eval"] == "learned":
            shared = {key: bot.options[key] for key in _EVALUATOR_OPTIONS if key in bot.options}
    by_depth = given.get("depth") or BotSpec.parse(depth_bot).with_options(**shared)
    by_simulations = given.get("simulations") or BotSpec("mcts", shared)
    return Subjects(_subject(game, by_depth), _subject(game, by_simulations))


def _subject(game: Game, spec: BotSpec) -> Subject:
    return Subject(str(spec), resolve_bot(game, spec, Limits()).options["eval"])
