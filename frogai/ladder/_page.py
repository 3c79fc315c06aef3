"""The HTML report: one file, with no script and nothing to fetch.

It is built as a tree, so whatever a bot is called, or says as it crashes, stays text.
"""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

from frogai.ladder import _tables
from frogai.ladder._plots import plots
from frogai.ladder._results import Results

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #24292f; background: white;
       max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; margin-bottom: 0.5rem }
h2 { font-size: 1.15rem; margin: 2rem 0 0 }
p { margin: 0.25rem 0 }
.warning { color: #b5452f; font-weight: bold }
.note { color: #59636e }
.scroll, pre { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin-top: 0.5rem }
th, td { padding: 0.3rem 0.7rem; text-align: right; white-space: nowrap;
         border-bottom: 1px solid #dde2e6 }
th { border-bottom: 2px solid #1f7a4d }
.words { text-align: left; white-space: normal; max-width: 26rem }
svg { display: block; max-width: 100%; margin-top: 1rem }
details { margin-top: 2rem }
"""


def page(results: Results) -> str:
    title = f"Ladder: {_tables.title(results)}"
    html = Element("html", lang="en")
    head, body = SubElement(html, "head"), SubElement(html, "body")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "title").text = title
    SubElement(head, "style").text = _STYLE

    for warning in _tables.warnings(results):
        SubElement(body, "p", {"class": "warning"}).text = warning
    SubElement(body, "h1").text = title
    for line in _tables.summary(results):
        SubElement(body, "p").text = line
    _add_table(body, _tables.standings(results))
    body.extend(plots(results).values())
    for table in [*_tables.details(results), _tables.bots(results)]:
        _add_table(body, table)
    details = SubElement(body, "details")
    SubElement(details, "summary").text = "Rules options and components"
    SubElement(details, "pre").text = json.dumps(results.setup, indent=2)
    return f"<!DOCTYPE html>\n{tostring(html, 'unicode', 'html')}\n"


def _add_table(body: Element, table: _tables.Table) -> None:
    if not table.rows:
        return
    SubElement(body, "h2").text = table.title
    SubElement(body, "p", {"class": "note"}).text = table.note
    grid = SubElement(SubElement(body, "div", {"class": "scroll"}), "table")
    for tag, cells in [("th", table.headings), *(("td", row) for row in table.rows)]:
        row = SubElement(grid, "tr")
        for column, cell in enumerate(cells):
            SubElement(row, tag, {"class": "words"} if column in table.words else {}).text = cell
