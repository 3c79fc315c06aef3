"""The pond, for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from frogai.games._grid import cell_at
from frogai.games.froggy_bottom.setup import (
    COLOUR_NAMES,
    HEIGHT,
    NEUTRAL,
    SEATS,
    WIDTH,
    Coin,
    coin_at,
    frogs_by_seat,
)

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Pond


def draw(pond: Pond) -> str:
    lines = [" " * 4 + "".join(f" x={x}   " for x in range(WIDTH)).rstrip()]
    for y in range(HEIGHT):
        squares = " ".join(_square(pond, cell_at(x, y)) for x in range(WIDTH))
        lines.append(f"y={y} {squares}".rstrip())
    lines.append("(r?) is a red symbol, (rH) red's home, ( 3) a number, and a capital a frog.")
    lines += [_player(pond, seat) for seat in SEATS]
    return "\n".join(lines)


def _square(pond: Pond, square: int) -> str:
    names = [COLOUR_NAMES[seat] for seat, frog in frogs_by_seat(pond).items() if frog == square]
    frogs = "".join(f"[bold {name}]{name[0].upper()}[/]" for name in names)
    coin = coin_at(pond, square)
    return (_coin(coin) if coin else "  [blue]~[/] ") + frogs + " " * (len(SEATS) - len(names))


def _coin(coin: Coin) -> str:
    if coin.number:
        return f"( {coin.number})"
    if coin.colour == NEUTRAL:
        return "( ?)"
    name = COLOUR_NAMES[coin.colour]
    return f"[{name}]({name[0]}{'H' if coin.is_home else '?'})[/]"


def _player(pond: Pond, seat: int) -> str:
    name = COLOUR_NAMES[seat]
    unseen = " ".join(
        str(number) for number, copies in enumerate(pond["unseen"][seat]) for _ in range(copies)
    )
    visited = pond["flipped"][seat].bit_count()
    return f"[{name}]{name:5}[/] visited {visited}  still hidden: {unseen or 'none'}"
