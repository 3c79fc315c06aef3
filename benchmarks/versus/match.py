"""Plays the ladder's deals between two builds."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace

import frogai
from benchmarks.versus.players import BuildPlayer, Side
from frogai.ladder import Ladder, Results
from frogai.ladder._plan import Fixture, Plan
from frogai.ladder._progress import progress_bar
from frogai.ladder._referee import Outcome, referee
from frogai.ladder._run import run_plan

Table = dict[str, BuildPlayer]  # the processes that play one game at a time, by their side's name


@dataclass(frozen=True)
class Match:
    game: frogai.Game
    new: Side
    old: Side
    games: int
    seed: int = 0
    lineups: Sequence[Sequence[str]] = ()

    def run(self, workers: int) -> tuple[Results, list[Table]]:
        sides = [self.new, self.old]
        # The ladder only seats these bots: it cannot read another build's bot strings.
        seated = {side.name: "random" for side in sides}
        ladder = Ladder(self.game, seated, games=self.games, seed=self.seed, lineups=self.lineups)
        with ExitStack() as stack:
            tables = [
                {side.name: stack.enter_context(BuildPlayer(self.game, side)) for side in sides}
                for _ in range(workers)
            ]
            bots = tuple(player.bot for player in tables[0].values())
            plan = replace(ladder._plan(), bots=bots, anchor=self.old.name)

            def venue(_: Plan, fixtures: Iterator[Fixture]) -> Generator[Outcome, None, None]:
                return _play_at(tables, fixtures)

            with progress_bar() as progress:
                return run_plan(plan, self.games, venue, None, progress), tables


def _play_at(tables: list[Table], fixtures: Iterator[Fixture]) -> Generator[Outcome, None, None]:
    pool = ThreadPoolExecutor(len(tables))
    running: dict[Future[Outcome], Table] = {}

    def seat(table: Table) -> None:
        if fixture := next(fixtures, None):
            for player in table.values():
                player.prepare()
            running[pool.submit(referee, fixture, [table[name] for name in fixture.names])] = table

    for table in tables:
        seat(table)
    while running:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield future.result()
            seat(running.pop(future))
