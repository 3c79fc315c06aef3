"""A playtest's figures as tables, which the terminal and the page both show."""

from frogai._model.internals import adapter_of
from frogai._pages.tables import Table, counted, print_report
from frogai.playtest._figures import Key
from frogai.playtest._report import Difference, Report
from frogai.playtest._words import SECTIONS, figure_text, label, numbers, spoken


def title(report: Report) -> str:
    players = report.game.players
    table = "solitaire" if players == 1 else f"{players} players"
    return f"Playtest: {adapter_of(report.game).title}, {table}"


def summary(report: Report) -> list[str]:
    base, *variant = report.setups
    lines = [f"{counted(base.games, 'game')}, seed {base.plan.seed}."]
    for each in variant:
        changes = "; ".join(report.changes) or "no setting differs"
        lines.append(f"{counted(each.games, 'game')} of a variant on the same deals: {changes}.")
    return lines


def print_playtest(report: Report) -> None:
    lines = [*summary(report), "", *report.findings, "", *report.caveats]
    tables = [section(report, name) for name in ("seats", "", "endings", "score_lines", "cards")]
    print_report(report.warnings, title(report), lines, tables)


def section(report: Report, name: str) -> Table:
    """With two setups, each item has a row for each."""
    about, is_pair = SECTIONS[name], len(report.setups) > 1
    keys = [key for setup in report.setups for key in setup.figures if key.section == name]
    if name:
        fields = [field for field in about.fields if any(key.field == field for key in keys)]
        headings = [about.fields[field] for field in fields]
        items = {spoken(key.name): [key._replace(field=each) for each in fields] for key in keys}
    else:
        headings, items = ["Value"], {about.fields[key.field]: [key] for key in keys}

    def cell(key: Key, setup: int) -> str:
        figure = report.setups[setup].figures.get(key)
        return figure_text(report.game, key, figure) if figure else "-"

    rows = [
        ["" if place else item, *[setup.name] * is_pair, *(cell(key, place) for key in its_keys)]
        for item, its_keys in items.items()
        for place, setup in enumerate(report.setups)
    ]
    headings = [about.column, *["Setup"] * is_pair, *headings]
    return Table(about.title, about.note, headings, rows, (0, 1) if is_pair else (0,))


def comparison(report: Report, heading: str, differences: list[Difference]) -> Table:
    game = report.game
    rows = [
        [
            label(each.key),
            *(numbers(game, each.key, setup.figures[each.key])[0] for setup in report.setups),
            figure_text(game, each.key, each.change, signed=True),
        ]
        for each in differences
    ]
    return Table(heading, "The clearest first.", ["Figure", "Base", "Variant", "Change"], rows)
