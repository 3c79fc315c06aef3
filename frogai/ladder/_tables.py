"""Results as tables of plain text, which the terminal and the page both show."""

from frogai._pages.tables import Table, counted
from frogai.ladder._ratings import Estimate
from frogai.ladder._results import Results, SprtResult, Standing

_NOTHING = "-"
_FEW_FORFEITS = 0.03  # of a bot's games


def _shown(value: float | None, form: str) -> str:
    return _NOTHING if value is None else format(value, form)


def _interval(estimate: Estimate, form: str) -> str:
    if estimate.low is None:
        return "anchor"
    return f"{estimate.low:{form}} to {estimate.high:{form}}"


def _margin(estimate: Estimate, form: str) -> str:
    return "anchor" if estimate.high is None else f"±{estimate.margin:{form}}"


def _with_margin(estimate: Estimate | None, digits: int, sign: str = "") -> str:
    if estimate is None or estimate.high is None:
        return "anchor"
    return f"{estimate.value:{sign}z.{digits}f} ±{estimate.margin:.{digits}f}"


def title(results: Results) -> str:
    return (
        f"{results.game}, {'solitaire' if results.players == 1 else f'{results.players} players'}"
    )


def warnings(results: Results) -> list[str]:
    """What must be read before any figure."""
    return [
        f"Warning: {each.name} forfeited {each.forfeits:,} of {counted(each.games, 'game')} "
        f"({each.forfeits / each.games:.0%}), so these results measure its faults as well as its "
        "play."
        for each in results.standings
        if each.forfeits > _FEW_FORFEITS * each.games
    ]


def summary(results: Results) -> list[str]:
    """The sentences that go above the tables."""
    forfeited = sum(each.games for each in results.forfeits)
    lines = [
        f"{counted(results.games, 'game')} in {counted(results.deals, 'deal')}, "
        f"seed {results.seed}: {forfeited:,} forfeited, "
        f"{results.capped:,} capped, {counted(results.duplicates, 'duplicate')}."
    ]
    if results.uncounted:
        lines.append(f"Logged but not counted: {results.uncounted:,}, beyond the last whole deal.")
    if results.sprt:
        lines.append(_verdict(results.sprt, *results.bots))
    return lines


def _verdict(sprt: SprtResult, first: str, second: str) -> str:
    low, high = sprt.bounds
    ratio = f"LLR {sprt.llr:.2f}, raw {sprt.raw_llr:.2f}, bounds {low:.2f} and {high:.2f}"
    if not sprt.accepted:
        return f"SPRT: undecided ({ratio}); more games would go on with it."
    kept, dropped = (sprt.elo1, sprt.elo0) if sprt.accepted == "H1" else (sprt.elo0, sprt.elo1)
    return (
        f"SPRT: {sprt.accepted} accepted ({ratio}): for {first} over {second}, "
        f"a lead of {kept:g} Elo fits better than one of {dropped:g}."
    )


def _strength(standing: Standing) -> dict[str, str]:
    if standing.elo:
        return {
            "Elo": f"{standing.elo.value:z.0f}",
            "95%": _margin(standing.elo, ".0f"),
            "Raw": _with_margin(standing.raw_elo, 0),
        }
    assert standing.score
    return {
        "Score": f"{standing.score.value:z.1f}",
        "95%": _margin(standing.score, ".1f"),
        "Raw": _with_margin(standing.raw_score, 1),
        "Lead": _with_margin(standing.lead, 1, "+"),
    }


def standings(results: Results) -> Table:
    rows = [
        {
            "#": str(rank),
            "Bot": each.name,
            **_strength(each),
            "Sure": _shown(each.above_next, ".0%"),
            "Games": f"{each.games:,}",
            "ms": _shown(each.seconds and each.seconds * 1000, ",.1f"),
            "Depth": _shown(each.depth, ".1f"),
            "Forfeits": f"{each.forfeits:,}",
        }
        for rank, each in enumerate(results.standings, 1)
    ]
    note = (
        "Raw: before luck is taken out. Sure: the confidence that a bot is stronger than the next. "
        "ms, Depth: means for a turn."
    )
    return Table("Standings", note, list(rows[0]), [list(row.values()) for row in rows], (1,))


def details(results: Results) -> list[Table]:
    """The tables that follow the standings. Some may have no rows."""
    # Between two seats the cross-table says all that the line-ups would.
    lineups = [_lineups(results)] if results.players > 2 else []
    return [_cross_table(results), *lineups, _seats(results), _forfeits(results)]


def _cross_table(results: Results) -> Table:
    names = [each.name for each in results.standings]
    rows = [
        [str(rank), name, *(_shown(results.cross_table[name].get(rival), ".1%") for rival in names)]
        for rank, name in enumerate(names, 1)
    ]
    note = (
        "The deals in which the row's bot outscored the column's."
        if results.players == 1
        else "The row's raw score against the column, seat for seat: 50% is even."
    )
    return Table("Cross-table", note, ["#", "Bot", *(row[0] for row in rows)], rows, (1,))


def _lineups(results: Results) -> Table:
    rows = [
        [
            str(number),
            name,
            f"{each.games:,}",
            f"{share.value:.1%}",
            _interval(share, ".1%"),
            f"{each.raw_shares[name].value:.1%}",
            f"{each.par[name]:.0%}",
        ]
        for number, each in enumerate(results.lineups, 1)
        for name, share in each.shares.items()
    ]
    note = "Each bot's share of the wins, over all its seats. Par is what equal bots expect."
    headings = ["Line-up", "Bot", "Games", "Share", "95%", "Raw", "Par"]
    return Table("Line-ups", note, headings, rows, (1,))


def _seats(results: Results) -> Table:
    rows = [
        [
            ", ".join(map(str, each.seats)),
            _shown(each.share, ".1%"),
            f"{each.elo.value:+z.0f}",
            _margin(each.elo, ".0f"),
        ]
        for each in results.seats
    ]
    note = "What a seat is worth against the average seat, whichever bot is in it."
    return Table("Seat advantage", note, ["Seat", "Share", "Elo", "95%"], rows)


def _forfeits(results: Results) -> Table:
    rows = [[e.name, e.reason, f"{e.games:,}", e.first_cause] for e in results.forfeits]
    note = "The log has the cause of each."
    return Table("Forfeits", note, ["Bot", "Reason", "Games", "First cause"], rows, (0, 1, 3))


def bots(results: Results) -> Table:
    rows = [
        [
            e.name,
            e.bot.replace(",", ", "),
            e.fingerprint or _NOTHING,
            _shown(e.simulations or None, ",.0f"),
            _shown(e.mean_points, "z.1f"),
        ]
        for e in results.standings
    ]
    note = "The options and limits in force, with mean simulations a turn and mean points a game."
    note += f" The judge of luck: {results.judge or 'none'}."
    return Table(
        "Bots", note, ["Bot", "Played as", "Engine", "Simulations", "Points"], rows, (0, 1, 2)
    )
