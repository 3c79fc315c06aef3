"""Checks that the coins and frogs in a pond fit together, and fit its phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.froggy_bottom.engine import Phase
from frogai._base.errors import InvalidInputError, require
from frogai._base.faults import Faults
from frogai.games._grid import cell_text, holds
from frogai.games.froggy_bottom.setup import (
    COLOUR_NAMES,
    NEUTRAL,
    SEATS,
    coins_of,
    frogs_by_seat,
)

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Pond, Rules


def validate(rules: Rules, pond: Pond, faults: Faults) -> None:
    """Raises all faults, with those found in reading the pond."""
    faults.run_checks(_SETTING_UP if pond["phase"] < Phase.SLIDING else _RACING, rules, pond)


def _count_coins(rules: Rules, pond: Pond) -> list[int]:
    """By colour, the homes aside."""
    return [
        symbols.bit_count() + sum(coins) - sum(unseen)
        for symbols, coins, unseen in zip(
            pond["symbols"], rules["coins"], pond["unseen"], strict=True
        )
    ]


def _check_counts(rules: Rules, pond: Pond) -> None:
    """The same seat places first in each round, so the coins say whose turn it is."""
    phase, turn, first = pond["phase"], pond["turn"], rules["first_player"]
    found = _count_coins(rules, pond)
    is_second = turn ^ first
    player, neutral = rules["player_coins"], rules["neutral_coins"]
    if phase == Phase.PLACE_RIVAL:
        require(found[first] < player, "phase", "the players' coins are all placed")
        require(not found[NEUTRAL], "pads", "the neutral coins are placed after the players'")
        require(
            found[1 - first] == found[first] + is_second,
            "turn",
            f"cannot be {turn} with {found[0]} red and {found[1]} green coins placed",
        )
    else:
        for seat in SEATS:
            _require_count(found, seat, player, "player_coins")
    if phase == Phase.PLACE_NEUTRAL:
        placed = found[NEUTRAL]
        require(placed < neutral, "phase", "the neutral coins are all placed")
        require(
            placed % 2 == is_second, "turn", f"cannot be {turn} with {placed} neutral coins placed"
        )
    elif phase > Phase.PLACE_NEUTRAL:
        _require_count(found, NEUTRAL, neutral, "neutral_coins")
    homes = is_second if phase == Phase.PLACE_HOME else 2 * (phase > Phase.PLACE_HOME)
    if (placed := pond["homes_placed"]) != homes:
        raise InvalidInputError("pads", f"needs {homes} homes at this point, not {placed}")


def _require_count(found: list[int], colour: int, expected: int, key: str) -> None:
    if found[colour] != expected:
        coins = f"{expected} {COLOUR_NAMES[colour]} coins by components.{key}"
        raise InvalidInputError("pads", f"needs {coins}, not {found[colour]}")


def _check_setting_up(rules: Rules, pond: Pond) -> None:
    require(pond["turns"] == 0, "turns", "must be 0 before the race")
    for index, (seat, frog) in enumerate(frogs_by_seat(pond).items()):
        require(frog == pond["homes"][seat], f"frogs[{index}]", "must be at home before the race")
    require(not any(pond["flipped"]), "pads", "the players' coins are symbol-up before the race")
    if pond["phase"] == Phase.REVEAL:
        hidden = [coin.number is None for coin in coins_of(pond).values() if coin.colour == NEUTRAL]
        is_first = pond["turn"] == rules["first_player"]
        require(is_first, "turn", "must be the first player in PHASE_REVEAL")
        require(any(hidden), "phase", "the neutral coins are all flipped, so the race has begun")
        require(hidden == sorted(hidden), "pads", "neutral coins are flipped by row, then column")
    else:
        none_seen = pond["unseen"][NEUTRAL] == rules["coins"][NEUTRAL]
        require(none_seen, "pads", "the neutral coins are symbol-up until both homes are placed")


def _check_neutrals(rules: Rules, pond: Pond) -> None:
    require(not pond["symbols"][NEUTRAL], "pads", "every neutral coin shows a number in the race")


def _check_frogs(rules: Rules, pond: Pond) -> None:
    red, green = pond["frogs"]
    if red == green and not rules["share_squares"]:
        cause = f"both frogs are on {cell_text(red)}, which needs options.share_squares"
        raise InvalidInputError("frogs[1]", cause)
    for seat, frog in enumerate(pond["frogs"]):
        is_flipping = pond["phase"] == Phase.FLIPPING and seat == pond["turn"]
        if holds(pond["symbols"][seat], frog) != is_flipping:
            require(is_flipping, f"frogs[{seat}]", "is on its own symbol, which it would flip")
            raise InvalidInputError(f"frogs[{seat}]", "must be on its own symbol in PHASE_FLIP")


def _check_winner(rules: Rules, pond: Pond) -> None:
    if pond["won"]:
        seat = pond["turn"]
        require(not pond["symbols"][seat], "winner", "still has a coin to visit")
        require(pond["frogs"][seat] == pond["homes"][seat], "winner", "is not at home")


# Each check, with the fields that must have been read for it.
_SETTING_UP = ((_check_counts, "phase turn pads"), (_check_setting_up, "phase turn pads frogs"))
_RACING = (
    (_check_counts, "pads"),
    (_check_neutrals, ""),
    (_check_frogs, "turn frogs"),
    (_check_winner, "turn pads frogs winner"),
)
