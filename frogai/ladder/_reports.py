"""The files that a run leaves beside its log. Each can be made again from the log."""

import csv
import io
import json
from os import PathLike
from pathlib import Path
from xml.etree.ElementTree import tostring

from frogai._base.documents import write_atomically
from frogai.ladder._page import page
from frogai.ladder._plots import plots
from frogai.ladder._results import Results

_ESTIMATES = ("elo", "score", "lead", "raw_elo", "raw_score", "raw_lead")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_reports(results: Results, folder: str | PathLike[str]) -> None:
    files = {
        "results.json": json.dumps(results.to_dict(), indent=2, allow_nan=False) + "\n",
        # The byte order mark tells a spreadsheet that the names are in UTF-8.
        "standings.csv": "\N{ZERO WIDTH NO-BREAK SPACE}" + standings_csv(results),
        "report.html": page(results),
        **{
            f"{name}.svg": tostring(plot, "unicode") + "\n" for name, plot in plots(results).items()
        },
    }
    for name, text in files.items():
        write_atomically(Path(folder, name), text)


def standings_csv(results: Results) -> str:
    rows = []
    for rank, standing in enumerate(results.standings, 1):
        row: dict[str, object] = {"rank": rank}
        for key, value in vars(standing).items():
            if key not in _ESTIMATES:
                row[key] = _as_text(value) if isinstance(value, str) else value
            elif value:
                row |= {key: value.value, f"{key}_low": value.low, f"{key}_high": value.high}
        rows.append(row)
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
