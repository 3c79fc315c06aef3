"""`frogai ladder`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from frogai._base.errors import require
from frogai._cli.components import components_for
from frogai._cli.options import (
    ComponentsOption,
    JsonOption,
    PlayersOption,
    RulesOption,
    parse_options,
    print_json,
)
from frogai._cli.output import optional, resumable
from frogai._model import registry

if TYPE_CHECKING:
    from frogai.ladder import Results


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help=", ".join(registry.NAMES))
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT...",
            help="Such as greedy, mcts:simulations=1000, python:module.Class or "
            "grpc://host:port. NAME=BOT names one.",
        ),
    ] = None,
    games: Annotated[
        int | None, optional("N", "Games for each line-up, rounded up to whole rotations: 100.")
    ] = None,
    seed: Annotated[int | None, optional("N", "Settles the deals and the bots' seeds: 0.")] = None,
    out: Annotated[
        Path | None, optional("DIR", "Keep the log and the reports here, and resume from them.")
    ] = None,
    players: PlayersOption = None,
    options: RulesOption = None,
    components: ComponentsOption = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="The first bot plays each of the others.")
    ] = False,
    lineup: Annotated[
        list[str] | None, optional("A,B,...", "A table to play, by seat or team. May be repeated.")
    ] = None,
    sprt: Annotated[
        str | None,
        optional("ELO0,ELO1[,ALPHA,BETA]", "Test the first bot's lead, and stop once it is clear."),
    ] = None,
    sweep: Annotated[
        str | None,
        optional("KEY=VALUES", "Vary the first bot: depth=1..6, simulations=100..3200x2."),
    ] = None,
    anchor: Annotated[str | None, optional("NAME", "The bot whose Elo is 0.")] = None,
    seconds: Annotated[float | None, optional("S", "Every bot's time for a turn.")] = None,
    simulations: Annotated[int | None, optional("N", "Every bot's simulations a turn.")] = None,
    depth: Annotated[int | None, optional("N", "Every bot's depth, in decisions.")] = None,
    threads: Annotated[int | None, optional("N", "Every bot's threads.")] = None,
    grace: Annotated[
        float | None, optional("S", "How far a bot may overrun its time before it forfeits: 1.")
    ] = None,
    timeout: Annotated[
        float | None,
        optional("S", "How long a user's bot with no time limit may take, or be away: 60."),
    ] = None,
    workers: Annotated[int | None, optional("N", "Local processes: one a core.")] = None,
    scheduler: Annotated[
        str | None, optional("tcp://HOST:PORT", "Play on this Dask cluster instead.")
    ] = None,
    config: Annotated[
        Path | None, optional("FILE", "Read the ladder from TOML. Flags override it.")
    ] = None,
    report: Annotated[
        Path | None, optional("DIR", "Play nothing: make the reports again from this run's log.")
    ] = None,
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the standings as CSV.")] = False,
) -> None:
    """Play bots against each other, and rate them."""
    from frogai.ladder._reports import standings_csv
    from frogai.ladder._tables import warnings
    from frogai.ladder._terminal import print_results

    require(not (as_json and as_csv), "--csv", "cannot be given together with --json")
    flags = {
        "game": game,
        "bots": bots or None,
        "games": games,
        "seed": seed,
        "players": players,
        "options": parse_options(options) or None,
        "components": components,
        "gauntlet": gauntlet or None,
        "lineups": lineup or None,
        "sprt": sprt,
        "sweep": sweep,
        "anchor": anchor,
        "seconds": seconds,
        "simulations": simulations,
        "depth": depth,
        "threads": threads,
        "grace": grace,
        "timeout": timeout,
    }
    fields = {key: value for key, value in flags.items() if value is not None}
    if report is None:
        results = _play(fields, config, out, workers, scheduler)
    else:
        others = fields.keys() - {"anchor"} or config or out or workers or scheduler
        require(not others, "--report", "takes the settings from the log, all but --anchor")
        results = _rebuild(report, anchor)
    for warning in warnings(results) if as_json or as_csv else ():
        print(warning, file=sys.stderr)
    if as_json:
        print_json(results.to_dict())
    elif as_csv:
        print(standings_csv(results), end="")
    else:
        print_results(results)


def _play(
    fields: dict[str, Any],
    config: Path | None,
    out: Path | None,
    workers: int | None,
    scheduler: str | None,
) -> "Results":
    from frogai.ladder._config import ladder_from, overridden, read_fields
    from frogai.ladder._ladder import notes_of
    from frogai.ladder._progress import progress_bar

    require(config or "game" in fields, "", "give a game and its bots, or --config FILE")
    settings = overridden(read_fields(config), fields) if config else fields
    if "components" in fields or settings.get("components") is None:
        settings["components"] = components_for(settings["game"], fields.get("components"))
    ladder = ladder_from(settings)
    for note in notes_of(ladder):
        print(note, file=sys.stderr)
    with resumable(out), progress_bar() as progress:
        return ladder.run(out, workers=workers, scheduler=scheduler, progress=progress)


def _rebuild(folder: Path, anchor: str | None) -> "Results":
    from frogai.ladder import load_results
    from frogai.ladder._reports import write_reports

    results = load_results(folder, anchor)
    write_reports(results, folder)
    return results
