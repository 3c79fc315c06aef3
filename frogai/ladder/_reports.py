"""The files that a run leaves beside its log. Each can be made again from the log."""

import json
from os import PathLike
from pathlib import Path

from frogai._base.documents import write_atomically
from frogai._pages.tables import csv_text
from frogai.ladder import _tables
from frogai.ladder._results import Results

_ESTIMATES = ("elo", "score", "lead", "raw_elo", "raw_score", "raw_lead")


def write_reports(results: Results, folder: str | PathLike[str]) -> None:
    # Workers import this package, and would start slowly with these two.
    from frogai._pages.html import render
    from frogai.ladder._plots import plots

    charts = plots(results)
    tables = [*_tables.details(results), _tables.bots(results)]
    files: dict[str, str | bytes] = {
        "results.json": json.dumps(results.to_dict(), indent=2, allow_nan=False) + "\n",
        "standings.csv": standings_csv(results).encode("utf-8-sig"),
        "report.html": render(
            "ladder",
            warnings=_tables.warnings(results),
            title=f"Ladder: {_tables.title(results)}",
            summary=_tables.summary(results),
            parts=[_tables.standings(results), *charts.values(), *tables],
            setup=json.dumps(results.setup, indent=2),
        ),
        **{f"{name}.svg": chart for name, chart in charts.items()},
    }
    for name, contents in files.items():
        write_atomically(Path(folder, name), contents)


def standings_csv(results: Results) -> str:
    rows = []
    for rank, standing in enumerate(results.standings, 1):
        row: dict[str, object] = {"rank": rank}
        for key, value in vars(standing).items():
            if key not in _ESTIMATES:
                row[key] = value
            elif value:
                row |= {key: value.value, f"{key}_low": value.low, f"{key}_high": value.high}
        rows.append(row)
    return csv_text(rows)
