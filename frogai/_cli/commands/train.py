"""`frogai train`"""

import os
import shlex
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from frogai._base.cores import usable_cores
from frogai._base.errors import require_range
from frogai._cli.options import ComponentsOption, GameArgument, RulesOption, game_from_flags
from frogai._nn.weights import load_weights
from frogai._search.budget import CEILINGS
from frogai._training.recipe import Recipe

if TYPE_CHECKING:
    from frogai._training.trainer import Progress

_LINE_EVERY = 10.0  # seconds


def command(
    game: GameArgument,
    players: Annotated[
        list[int] | None, typer.Option(metavar="N", help="A number of seats. May be repeated.")
    ] = None,
    option: RulesOption = None,
    components: ComponentsOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the weights and resume here: GAME-training."),
    ] = None,
    start: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Weights to improve on.")
    ] = None,
    rounds: Annotated[int, typer.Option(help="Of self-play and fitting.")] = Recipe.rounds,
    positions: Annotated[int, typer.Option(help="Learned from in a round.")] = Recipe.positions,
    breadth: Annotated[int, typer.Option(help="Lines weighed in a turn.")] = Recipe.breadth,
    curiosity: Annotated[float, typer.Option(help="The share of random moves.")] = Recipe.curiosity,
    trace: Annotated[float, typer.Option(help="The lambda of TD(lambda).")] = Recipe.trace,
    rate: Annotated[float, typer.Option(help="The first learning rate.")] = Recipe.rate,
    seed: Annotated[int, typer.Option(help="Settles the whole run.")] = Recipe.seed,
    threads: Annotated[
        int | None, typer.Option(metavar="N", help="For self-play: one a core.")
    ] = None,
) -> None:
    """Learn an evaluator for a game by self-play."""
    # The matrices are too small to share out, and on one thread they always sum in one order.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from frogai._training.run import Run

    counts: list[int | None] = [*sorted(set(players))] if players else [None]
    games = tuple(game_from_flags(game, count, option, components) for count in counts)
    recipe = Recipe(games, rounds, positions, breadth, curiosity, trace, rate, seed)
    threads = min(usable_cores(), CEILINGS["threads"]) if threads is None else threads
    require_range(threads, 1, CEILINGS["threads"], "--threads")
    run = Run(
        out or Path(f"{games[0].name}-training"),
        recipe,
        _in_full(recipe, option or [], {"components": components, "start": start}),
        load_weights(start, games[0].name) if start else None,
    )
    try:
        run.finish(threads, _Reporter(rounds))
    except KeyboardInterrupt:
        print("frogai: interrupted; the same command resumes", file=sys.stderr)
        raise typer.Abort from None
    print(f"Trained. Play it as best:weights={run.weights}")


def _in_full(recipe: Recipe, options: list[str], files: dict[str, Path | None]) -> str:
    """The command with its defaults written out, less what cannot change the result."""
    flags = [
        *(("players", game.players) for game in recipe.games),
        *(("option", option) for option in options),
        *((name, path.name) for name, path in files.items() if path),
        *recipe.numbers().items(),
    ]
    words = [word for name, value in flags for word in (f"--{name}", str(value))]
    return shlex.join(["frogai", "train", recipe.games[0].name, *words])


class _Reporter:
    """Prints the first round, the last, and one now and then between them."""

    def __init__(self, rounds: int) -> None:
        self._rounds = rounds
        self._started = self._printed = time.monotonic()
        self._seen = 0

    def __call__(self, progress: "Progress") -> None:
        now = time.monotonic()
        self._seen += 1
        left = self._rounds - progress.rounds_done
        if left and self._seen > 1 and now - self._printed < _LINE_EVERY:
            return
        self._printed = now
        seconds = left * (now - self._started) / self._seen
        print(
            f"round {progress.rounds_done} of {self._rounds}: {progress.games:,} games, "
            f"mean score {progress.mean_score:.2f}, error {progress.error:.3f}, "
            f"about {seconds:,.0f} s left",
            file=sys.stderr,
        )
