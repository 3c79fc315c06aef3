"""The rules under one setup, and what lies on a square of the engine's pond."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from frogai.games._grid import holds, members
from frogai.v1.froggy_bottom_pb2 import FroggyBottomSetup

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Pond, Rules

# These mirror rules.pxi and repetition.pxi.
WIDTH = 8
HEIGHT = 6
NUMBERS = 8
SEATS = (0, 1)
NEUTRAL = 2
REMEMBERED_STEPS = 80

COLOUR_NAMES = ("red", "green", "neutral")


class Coin(NamedTuple):
    colour: int  # a seat, or NEUTRAL
    number: int | None  # None while it is symbol-up, and 0 for a home

    @property
    def is_home(self) -> bool:
        return self.number == 0


def rules_of(setup: FroggyBottomSetup) -> Rules:
    options = setup.options
    player, neutral = list(setup.components.player_coins), list(setup.components.neutral_coins)
    return {
        "coins": [
            [coins.count(number) for number in range(NUMBERS)]
            for coins in (player, player, neutral)
        ],
        "player_coins": len(player),
        "neutral_coins": len(neutral),
        "turn_cap": options.turn_cap,
        "first_player": options.first_player,
        "random_layout": options.random_layout,
        "slide_under_frog": options.slide_under_frog,
        "share_squares": options.share_squares,
        "chain_on_blanks": options.chain_on_blanks,
        "chain_on_rival_symbols": options.chain_on_rival_symbols,
        "frog_must_move": options.frog_must_move,
        "repetition_draw": options.repetition_draw,
    }


def coin_at(pond: Pond, square: int) -> Coin | None:
    if not holds(pond["pads"], square):
        return None
    for seat in seats_with_homes(pond):
        if pond["homes"][seat] == square:
            return Coin(seat, 0)
    for colour, symbols in enumerate(pond["symbols"]):
        if holds(symbols, square):
            return Coin(colour, None)
    colour = next((seat for seat in SEATS if holds(pond["flipped"][seat], square)), NEUTRAL)
    return Coin(colour, pond["numbers"][square])


def coins_of(pond: Pond) -> dict[int, Coin]:
    """By row, then column."""
    return {square: coin for square in members(pond["pads"]) if (coin := coin_at(pond, square))}


def seats_with_homes(pond: Pond) -> tuple[int, ...]:
    """While one home is down, it is the turn of the seat that has none."""
    return ((), (1 - pond["turn"],), SEATS)[pond["homes_placed"]]


def frogs_by_seat(pond: Pond) -> dict[int, int]:
    return {seat: pond["frogs"][seat] for seat in seats_with_homes(pond)}
