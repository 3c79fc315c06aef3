"""The pond and the players, for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.bullfrogs.engine import Card
from frogai.games.bullfrogs.position import hand_kinds
from frogai.games.bullfrogs.setup import COLOUR_NAMES, KINDS, ROW, Box

if TYPE_CHECKING:
    from _frogai.games.bullfrogs.engine import Pad, Table

_WIDTH = 10  # of a card, inside its frame
_COLUMNS = 7  # of cards side by side; a wider pond is drawn in strips
_Cell = list[str]


def draw(box: Box, table: Table) -> str:
    cards = {pad["cell"]: _card(box, table, pad) for pad in table["pads"]}
    columns = [cell % ROW for cell in cards]
    rows = range(min(cards) // ROW, max(cards) // ROW + 1)
    lines = []
    for first in range(min(columns), max(columns) + 1, _COLUMNS):
        strip = range(first, min(first + _COLUMNS, max(columns) + 1))
        lines.append(" " * 5 + "".join(f"x={x - 64}".center(_WIDTH + 2) for x in strip).rstrip())
        for y in rows:
            cells = [cards.get(y * ROW + x, [" " * (_WIDTH + 2)] * 4) for x in strip]
            labels = ["", f"y={y - 64}", "", ""]
            lines += [
                (f"{label:5}" + "".join(parts)).rstrip()
                for label, *parts in zip(labels, *cells, strict=True)
            ]
    lines.append("A letter is a frog, a capital a bullfrog, and a dot an open space.")
    log = next(pad for pad in table["pads"] if pad["card"] == Card.LOG)
    lines += [_player(box, table, log, colour) for colour in range(box.colours)]
    return "\n".join(lines)


def _paint(text: str, colour: int) -> str:
    return f"[{COLOUR_NAMES[colour]}]{text}[/]" if text else ""


def _letters(pad: Pad, colour: int) -> str:
    letter = COLOUR_NAMES[colour][0]
    frogs, bullfrogs = (pieces[colour] for pieces in pad["pieces"])
    return letter.upper() * bullfrogs + letter * frogs


def _card(box: Box, table: Table, pad: Pad) -> _Cell:
    card = pad["card"]
    letters = [_letters(pad, colour) for colour in range(box.colours)]
    load = sum(map(len, letters))
    if card == Card.LOG:
        title, open_spaces = "LOG", 0
        if load > _WIDTH:
            return _frame(title, f"{load} pieces".center(_WIDTH), table, pad)
    elif card == Card.STARTING_PAD:
        title, open_spaces = f"{box.components.starting_pad_points} pt", pad["room"]
    else:
        title = f"{box.deck[card % KINDS].points} {COLOUR_NAMES[card // KINDS]}"
        open_spaces = pad["room"]
    spare = _WIDTH - load - open_spaces
    pieces = "".join(_paint(text, colour) for colour, text in enumerate(letters))
    body = " " * (spare // 2) + pieces + "·" * open_spaces + " " * (spare - spare // 2)
    return _frame(title, body, table, pad)


def _frame(title: str, body: str, table: Table, pad: Pad) -> _Cell:
    """The card in play, or sinking, has a double frame."""
    top_left, top_right, bottom_left, bottom_right, across, side = (
        "╔╗╚╝═║" if pad["cell"] == table["focus"] else "╭╮╰╯─│"
    )
    marker = " Isaac " if pad["cell"] == table["isaac"] else ""
    return [
        top_left + across * _WIDTH + top_right,
        side + title.center(_WIDTH) + side,
        side + body + side,
        bottom_left + marker.center(_WIDTH, across) + bottom_right,
    ]


def _player(box: Box, table: Table, log: Pad, colour: int) -> str:
    player = table["players"][colour]
    frogs, bullfrogs = player["supply"]
    on_log = log["pieces"][0][colour] + 2 * log["pieces"][1][colour]
    line = f"{_paint(box.name(colour).ljust(6), colour)} won {player['points']:2}  Log {on_log:2}"
    line += f"  frogs {frogs:2}"
    if box.is_isaac(colour):
        return line
    hand = " ".join(box.kind_text(kind) for kind in hand_kinds(player)) or "empty"
    return f"{line}  bullfrogs {bullfrogs}  draw pile {player['pile']}  hand {hand}"
