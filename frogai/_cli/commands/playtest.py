"""`frogai playtest`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from frogai._base.errors import require, within
from frogai._cli.options import (
    ComponentsOption,
    JsonOption,
    PlayersOption,
    RulesOption,
    game_from_flags,
    parse_options,
    print_json,
)
from frogai._cli.output import optional, resumable
from frogai._model import registry
from frogai._model.game import Game


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help=", ".join(registry.NAMES))
    ] = None,
    games: Annotated[int | None, optional("N", "Games of each setup: 400.")] = None,
    compare: Annotated[
        list[str] | None,
        optional(
            "KEY=VALUE|FILE",
            "Also play a variant, on the same deals: an option, a component, players=N, or a file "
            "of components. Repeat it to change more.",
        ),
    ] = None,
    out: Annotated[
        Path | None, optional("DIR", "Keep the page, the figures and the games here, and resume.")
    ] = None,
    players: PlayersOption = None,
    options: RulesOption = None,
    components: ComponentsOption = None,
    bot: Annotated[
        str | None, optional("BOT", "The bot in every seat: best:simulations=200.")
    ] = None,
    seed: Annotated[int | None, optional("N", "Settles the deals and the bot's seeds: 0.")] = None,
    workers: Annotated[int | None, optional("N", "Local processes: one a core.")] = None,
    scheduler: Annotated[
        str | None, optional("tcp://HOST:PORT", "Play on this Dask cluster instead.")
    ] = None,
    report: Annotated[
        Path | None, optional("DIR", "Play nothing: make the report again from this run's logs.")
    ] = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every figure as CSV.")] = False,
) -> None:
    """Play many games between equal bots, and report on balance, length, scores and cards."""
    from frogai.ladder._progress import progress_bar
    from frogai.playtest import Playtest, load_report
    from frogai.playtest._tables import print_playtest

    require(not (as_json and as_csv), "--csv", "cannot be given together with --json")
    if report is not None:
        others = game, games, compare, out, players, options, components, bot, seed, workers
        is_alone = all(flag is None for flag in (*others, scheduler))
        require(is_alone, "--report", "takes the settings from the logs")
        found, out = load_report(report), report
        found.save(out)
    else:
        require(game, "", "give a game, or --report DIR")
        base = game_from_flags(str(game), players, options, components)
        variant = _variant(base, compare) if compare else None
        count = Playtest.games if games is None else games
        playtest = Playtest(base, variant, bot=bot, games=count, seed=seed or 0)
        with resumable(out), progress_bar() as progress:
            found = playtest.run(out, workers=workers, scheduler=scheduler, progress=progress)
    if as_json:
        print_json(found.to_dict())
    elif as_csv:
        print(found.to_csv(), end="")
    else:
        print_playtest(found)
    if out is not None:
        print(f"The whole report is {out / 'report.html'}", file=sys.stderr)


def _variant(base: Game, changes: list[str]) -> Game:
    from frogai.playtest._variants import variant_of

    files = [text for text in changes if "=" not in text or Path(text).suffix in (".toml", ".json")]
    values = parse_options([text for text in changes if text not in files])
    with within("--compare"):
        return variant_of(base, values, list(map(Path, files)))
