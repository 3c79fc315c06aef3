"""The score sheets side by side, in the order of the standings."""

from rich import box
from rich.table import Table

from frogai._model.state import Snapshot
from frogai._session.standings import places

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def scoreboard(moment: Snapshot, *, resigned: int | None = None, is_ranked: bool = True) -> Table:
    game, sheets, scores = moment.game, moment.score_sheet(), moment.scores()
    ahead = places(moment, resigned)
    seats = sorted(range(game.players), key=ahead.__getitem__)
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False)
    for seat in seats:
        table.add_column(game.seat_names[seat], justify="right")
    for index, line in enumerate(sheets[0]):
        table.add_row(line.label, *(str(sheets[seat][index].points) for seat in seats))
    table.add_row("Total", *(str(scores[seat]) for seat in seats), style="bold")
    if is_ranked and game.players > 1:
        table.add_row("Place", *(_ORDINALS[ahead[seat]] for seat in seats), style="bold")
    return table
