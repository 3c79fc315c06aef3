"""The command line of a match between builds, and its report."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import frogai
from benchmarks import versus
from benchmarks.versus.builds import CHECKOUT, python_of
from benchmarks.versus.match import Match, Table
from benchmarks.versus.players import BuildPlayer, Side
from frogai._base.cores import usable_cores
from frogai._base.errors import require
from frogai._base.messages import to_data
from frogai._cli.options import game_from_flags, print_json
from frogai.ladder import Results
from frogai.ladder._terminal import print_results


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.versus",
        description=versus.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("game")
    add("old", help="the build to beat")
    add("--new", default=CHECKOUT, metavar="BUILD", help="by default this checkout")
    add("--new-bot", default="best", metavar="BOT")
    add("--old-bot", default="best", metavar="BOT")
    add("--seconds", type=float, default=0.02, help="for each turn of either side")
    add("--players", type=int)
    add("--option", action="append", metavar="KEY=VALUE")
    add("--components", type=Path, metavar="FILE")
    add("--lineup", action="append", default=[], help="by seat or team, as in new,old,old")
    add("--games", type=int, default=200, help="for each line-up; in solitaire, for each side")
    add("--seed", type=int, default=0)
    add("--workers", type=int, default=usable_cores(), help="games to play at once")
    add("--json", action="store_true")
    return parser


def _account(game: frogai.Game, players: list[BuildPlayer], results: Results) -> Iterator[str]:
    """What one side really played with, and how often it broke the referee's rules."""
    first = players[0]
    standing = results.standing(first.side.name)
    calls = sum(player.calls for player in players)
    searching = sum(player.searching for player in players) / calls
    yield f"{standing.name}: {first.bot} from {first.package}"
    if first.note:
        yield f"  Note: {first.note}."
    if unknown := list(_lacking(to_data(game.setup), to_data(first.setup))):
        yield f"  It was not told of {', '.join(unknown)}."
    outside = (standing.seconds or 0) - searching
    yield (
        f"  {calls:,} turns, with a mean of {searching * 1000:.1f} ms in search "
        f"and {outside * 1000:.1f} ms outside it."
    )
    nodes = sum(player.nodes for player in players) / calls
    yield f"  It searched {nodes / searching:,.0f} positions a second."
    for repair, count in sum((player.repairs for player in players), Counter[str]()).items():
        yield f"  Rules differed, and it {repair}: {count:,} turns ({count / calls:.2%})."
    if fault := next((player.first_fault for player in players if player.first_fault), ""):
        yield f"  For example: {fault}"


def _lacking(whole: dict[str, object], part: dict[str, object]) -> Iterator[str]:
    for key, value in whole.items():
        known = part.get(key)
        if isinstance(value, dict) and isinstance(known, dict):
            yield from (f"{key}.{inner}" for inner in _lacking(value, known))
        elif value != known:
            yield key


def _verdicts(results: Results) -> Iterator[str]:
    new = results.standing("new")
    if (lead := new.lead) and (raw := new.raw_lead):
        yield (
            f"new leads by {lead.value:+.2f} points (95%: {lead.low:+.2f} to {lead.high:+.2f}). "
            f"Before luck is taken out: {raw.value:+.2f} ±{raw.margin:.2f}."
        )
    for lineup in results.lineups:
        share, raw = lineup.shares["new"], lineup.raw_shares["new"]
        yield (
            f"{','.join(lineup.seats)}: new scores {share.value:.1%} (95%: {share.low:.1%} to "
            f"{share.high:.1%}) in {lineup.games:,} games, where par is {lineup.par['new']:.0%}. "
            f"Before luck is taken out: {raw.value:.1%} ±{raw.margin:.1%}."
        )


def _report(game: frogai.Game, results: Results, tables: list[Table]) -> Iterator[str]:
    for name in results.bots:
        yield from _account(game, [table[name] for table in tables], results)
    yield from _verdicts(results)


def main(arguments: list[str]) -> None:
    given = _parser().parse_args(arguments)
    require(given.workers > 0, "workers", "must be above zero")
    game = game_from_flags(given.game, given.players, given.option, given.components)
    limits = frogai.Limits(seconds=given.seconds)
    results, tables = Match(
        game,
        Side("new", python_of(given.new), given.new_bot, limits),
        Side("old", python_of(given.old), given.old_bot, limits),
        given.games,
        given.seed,
        [lineup.split(",") for lineup in given.lineup],
    ).run(given.workers)
    report = "\n".join(_report(game, results, tables))
    if given.json:
        print_json(results.to_dict())
        print(report, file=sys.stderr)
    else:
        print_results(results)
        print(f"\n{report}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except frogai.FrogaiError as error:
        sys.exit(f"versus: {error}")
