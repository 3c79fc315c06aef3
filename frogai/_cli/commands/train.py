"""`frogai train`"""

import shlex
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from frogai._base.cores import usable_cores
from frogai._base.errors import FrogaiError, InvalidInputError, require, require_range
from frogai._cli.components import components_for
from frogai._cli.options import ComponentsOption, GameArgument, RulesOption, parse_options
from frogai._model.game import Game, game_with
from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._nn.weights import Weights, load_weights
from frogai._search.budget import CEILINGS
from frogai._training.gate import Gate
from frogai._training.history import Match, describe
from frogai._training.recipe import FINE_TUNING_RATE, Recipe
from frogai._training.workers import workers

if TYPE_CHECKING:
    from frogai._training.run import Round

_LINE_EVERY = 10.0  # seconds
_SHIPPED = Path("shipped")
_WIDTH = 128
_HIDDEN = 32


def command(
    game: GameArgument,
    players: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Seats: the game's, or all of --start's. May be repeated."),
    ] = None,
    teams: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDES", help="A setup in teams, such as 0,1,0,1. May be repeated."),
    ] = None,
    option: RulesOption = None,
    components: ComponentsOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the weights and resume here: GAME-training."),
    ] = None,
    start: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Weights to improve on, or `shipped`.")
    ] = None,
    games: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Another run's games, to learn from too.")
    ] = None,
    rounds: Annotated[int, typer.Option(help="Of self-play and fitting.")] = Recipe.rounds,
    positions: Annotated[int, typer.Option(help="Searched in a round.")] = Recipe.positions,
    simulations: Annotated[int, typer.Option(help="For most turns.")] = Recipe.simulations,
    curiosity: Annotated[
        float, typer.Option(help="Epsilon: the share of random moves.")
    ] = Recipe.curiosity,
    vary: Annotated[float, typer.Option(help="The share of setups drawn at random.")] = Recipe.vary,
    window: Annotated[int, typer.Option(help="The latest positions to fit.")] = Recipe.window,
    reuse: Annotated[int, typer.Option(help="How often each game is fitted.")] = Recipe.reuse,
    trace: Annotated[float, typer.Option(help="The lambda of TD(lambda).")] = Recipe.trace,
    rate: Annotated[
        float | None,
        typer.Option(
            help=f"The first learning rate: {Recipe.rate}, or {FINE_TUNING_RATE} with --start."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="Settles the candidate.")] = Recipe.seed,
    width: Annotated[
        int | None, typer.Option(metavar="N", help=f"Of the first layer: {_WIDTH}, or --start's.")
    ] = None,
    hidden: Annotated[
        int | None, typer.Option(metavar="N", help=f"Of the second: {_HIDDEN}, or --start's.")
    ] = None,
    threads: Annotated[
        int | None, typer.Option(metavar="N", help="Workers that play games: one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play the games on a Dask cluster.")
    ] = None,
    gate_every: Annotated[int, typer.Option(help="Rounds between matches.")] = Gate.every,
    gate_games: Annotated[int, typer.Option(help="In each match.")] = Gate.games,
    gate_seconds: Annotated[float, typer.Option(help="For each turn of it.")] = Gate.seconds,
) -> None:
    """Learn an evaluator for a game by self-play."""
    if not find_spec("torch"):
        raise FrogaiError("training needs PyTorch: pip install 'frogai[train]'")
    from frogai._training.run import Run

    rules, components = option or [], components_for(game, components)

    def setup_for(count: int | None, sides: str = "") -> Game:
        options = parse_options([*rules, f"teams={sides}"] if sides else rules)
        return game_with(game, count, options, components)

    seatings: list[tuple[int | None, str]] = [(count, "") for count in sorted(set(players or []))]
    seatings += [(sides.count(",") + 1, sides) for sides in teams or []]
    setups = [setup_for(*seating) for seating in seatings or [(None, "")]]
    first = _first_weights(setups, start)
    if not seatings:
        # A network forgets the numbers of players and the teams that a run leaves out.
        found = {}
        for each in first.games if first and not _teams_of(setups[0]) else ():
            with suppress(InvalidInputError):  # such as a deck that cannot serve four
                found[each.players, _teams_of(each)] = setup_for(each.players, _teams_of(each))
        seatings, setups = [*found] or [(setups[0].players, "")], [*found.values()] or setups
    if rate is None:
        rate = FINE_TUNING_RATE if start else Recipe.rate
    recipe = Recipe(
        tuple(setups),
        rounds,
        positions,
        simulations,
        curiosity,
        vary,
        window,
        reuse,
        trace,
        rate,
        seed,
    )
    gate = Gate(gate_every, gate_games, gate_seconds)
    threads = min(usable_cores(), CEILINGS["threads"]) if threads is None else threads
    require_range(threads, 1, CEILINGS["threads"], "--threads")
    shape = _shape(setups[0], first, width, hidden)
    flags = [
        *(("teams", sides) if sides else ("players", count) for count, sides in seatings),
        *(("option", each) for each in rules),
        *(
            (name, path.name)
            for name, path in (("components", components), ("start", start), ("games", games))
            if path
        ),
        *recipe.numbers().items(),
        ("width", shape.width),
        ("hidden", shape.hidden),
    ]
    folder = out or Path(f"{setups[0].name}-training")
    incumbents = {setup: shipped_weights(setup) for setup in setups if start == _SHIPPED}
    run = Run(folder, recipe, _in_full(setups[0], flags), shape, first, games, gate, incumbents)
    try:
        with workers(threads, scheduler) as pool:
            matches = run.finish(pool, _Reporter(recipe))
    except KeyboardInterrupt:
        print("frogai: interrupted; the same command resumes", file=sys.stderr)
        raise typer.Abort from None
    if any(match.result.won for match in matches):
        print(f"Trained. Play it as best:weights={run.weights}")
    else:
        print(f"No candidate has won a match, so {run.weights} is what the run started from.")


def _teams_of(game: Game) -> str:
    return ",".join(map(str, game.sides)) if len(set(game.sides)) < game.players else ""


def _first_weights(setups: list[Game], start: Path | None) -> Weights | None:
    if start == _SHIPPED:
        return shipped_weights(*setups)
    return load_weights(start, setups[0].name) if start else None


def _shape(game: Game, start: Weights | None, width: int | None, hidden: int | None) -> Shape:
    least = start.shape if start else Shape(width=_WIDTH, hidden=_HIDDEN)
    try:
        shape = Shape.latest(
            game,
            least.width if width is None else width,
            least.hidden if hidden is None else hidden,
        )
    except InvalidInputError as error:
        raise InvalidInputError(f"--{error.field}", error.cause) from None
    cause = f"has --width {least.width} --hidden {least.hidden}, and a network can only grow"
    require(
        not start or (shape.width >= least.width and shape.hidden >= least.hidden), "--start", cause
    )
    return shape


def _in_full(game: Game, flags: Iterable[tuple[str, object]]) -> str:
    """The command with its defaults written out, less what cannot change the result."""
    words = [word for name, value in flags for word in (f"--{name}", str(value))]
    return shlex.join(["frogai", "train", game.name, *words])


class _Reporter:
    """Prints every match, the first round, the last, and one now and then between them."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._started = self._printed = time.monotonic()
        self._seen = 0

    def __call__(self, event: "Round | Match") -> None:
        if isinstance(event, Match):
            account = describe(event.result, is_solitaire=self._recipe.games[0].players == 1)
            print(f"match after round {event.round}: {account}", file=sys.stderr)
            return
        now = time.monotonic()
        self._seen += 1
        left = self._recipe.rounds - event.number
        if left and self._seen > 1 and now - self._printed < _LINE_EVERY:
            return
        self._printed = now
        parts = [f"{event.games:,} games, mean score {event.mean_score:.2f}"]
        if event.losses:
            losses = ", ".join(f"{name} {loss:.4f}" for name, loss in event.losses.items())
            parts.append(f"held-out losses: {losses}")
        if left:
            parts.append(
                f"about {timedelta(seconds=round(left * (now - self._started) / self._seen))} left"
            )
        print(f"round {event.number} of {self._recipe.rounds}: {'; '.join(parts)}", file=sys.stderr)
