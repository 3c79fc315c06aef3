"""A benchmark as tables in a terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple

from rich import box
from rich.console import RenderableType
from rich.table import Table

from frogai._bench.run import Benchmark, Stage
from frogai._bench.strength import Series, Step, Strength
from frogai._bench.subjects import Subject


def _table(title: str, headers: list[str], rows: Iterable[Iterable[object]]) -> Table:
    table = Table(
        title=title,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        min_width=len(title),
        padding=(0, 1, 0, 0),
    )
    for column, header in enumerate(headers):
        table.add_column(header, justify="right" if column else "left", overflow="fold")
    for row in rows:
        table.add_row(*(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row))
    return table


def described(subject: Subject | Series) -> str:
    return f"{subject.bot}, with the {subject.evaluator} evaluator"


def _expectimax_rows(stage: Stage) -> Iterator[list[object]]:
    changes = 0
    for level in stage.expectimax:
        branching = f"{level.branching:.1f}" if level.branching else ""
        changes += level.changed
        time = f"{level.seconds * 1000:,.1f}"
        yield [level.best_move, level.depth, level.turns, level.nodes, time, branching, changes]


def tables(benchmark: Benchmark) -> Iterator[RenderableType]:
    stages = benchmark.stages
    yield _table(
        f"{benchmark.game} for {benchmark.players}: work a second on one thread",
        ["position", "copies", "move lists", "playouts", "mcts rollout", "heuristic", "learned"],
        (
            [stage.name, *("" if rate is None else round(rate) for rate in astuple(stage.rates))]
            for stage in stages
        ),
    )
    bots = benchmark.bots
    yield f"By depth: {described(bots.depth)}\nBy simulations: {described(bots.simulations)}\n"
    for stage in stages:
        yield _table(
            f"Expectimax in the {stage.name} position, which has {stage.legal_moves} moves",
            ["best move", "depth", "turns", "nodes", "ms", "branching", "changes"],
            _expectimax_rows(stage),
        )
    yield _table(
        "MCTS depth against budget",
        ["position", "simulations", "depth", "turns", "nodes", "ms"],
        (
            [stage.name, *astuple(reach)[:-1], f"{reach.seconds * 1000:,.1f}"]
            for stage in stages
            for reach in stage.mcts
        ),
    )
    alone = benchmark.threads[1]
    yield _table(
        "Thread scaling",
        ["threads", "simulations a second", "speed-up"],
        (
            [threads, round(rate), f"{rate / alone:.2f}" if alone else ""]
            for threads, rate in benchmark.threads.items()
        ),
    )
    yield _table(
        "Counts that are the same on every machine",
        ["position", "signature", "perft from depth 1"],
        ([stage.name, stage.signature, " ".join(map(str, stage.perft))] for stage in stages),
    )
    yield f"Peak memory: {benchmark.peak_memory >> 20} MiB"


def strength_tables(strength: Strength) -> Iterator[RenderableType]:
    games = f"{strength.game} for {strength.players}: {strength.games:,} games"
    yield f"{games}. Raw is before luck is taken out. Time, nodes and depth are for a turn.\n"
    measure = "score" if strength.players == 1 else "Elo"
    for series in strength.series:
        yield _table(
            described(series),
            [
                series.option,
                measure,
                "95%",
                "raw",
                "games",
                "ms",
                "longest",
                "nodes",
                "turns ahead",
            ],
            map(_strength_row, series.steps),
        )


def _strength_row(step: Step) -> list[object]:
    value, margin = step.strength.value, step.strength.margin
    digits = 0 if step.elo else 1
    return [
        step.limit,
        f"{value:z.{digits}f}",
        f"±{margin:.{digits}f}" if margin else "anchor",
        f"{step.raw_strength.value:z.{digits}f}",
        step.games,
        f"{step.seconds * 1000:,.1f}",
        f"{step.longest_seconds * 1000:,.1f}",
        round(step.nodes),
        f"{step.turns:.1f}",
    ]
