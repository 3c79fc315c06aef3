"""Checks that the coins and frogs in a pond fit together, and fit its phase."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from _frogai.games.froggy_bottom.engine import Phase
from frogai._base.errors import require
from frogai.games._grid import cell_text, holds
from frogai.games.froggy_bottom.setup import (
    COLOUR_NAMES,
    NEUTRAL,
    SEATS,
    Coin,
    coins_of,
    frogs_by_seat,
)

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Pond, Rules


def validate(rules: Rules, pond: Pond, *, has_history: bool) -> None:
    require(rules["repetition_draw"] or not has_history, "history", "needs options.repetition_draw")
    coins = [coin for coin in coins_of(pond).values() if not coin.is_home]
    _check_counts(rules, pond, Counter(coin.colour for coin in coins))
    if pond["phase"] < Phase.SLIDING:
        _check_setting_up(rules, pond, coins)
    else:
        _check_race(rules, pond)
    if pond["phase"] == Phase.OVER:
        _check_result(rules, pond, has_history)


def _check_counts(rules: Rules, pond: Pond, found: Counter[int]) -> None:
    """The same seat places first in each round, so the coins say whose turn it is."""
    phase, turn, first = pond["phase"], pond["turn"], rules["first_player"]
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
    placed = pond["homes_placed"]
    require(placed == homes, "pads", f"needs {homes} homes at this point, not {placed}")


def _require_count(found: Counter[int], colour: int, expected: int, key: str) -> None:
    require(
        found[colour] == expected,
        "pads",
        f"needs {expected} {COLOUR_NAMES[colour]} coins by components.{key}, not {found[colour]}",
    )


def _check_setting_up(rules: Rules, pond: Pond, coins: list[Coin]) -> None:
    require(pond["turns"] == 0, "turns", "must be 0 before the race")
    for seat, frog in frogs_by_seat(pond).items():
        require(frog == pond["homes"][seat], f"frogs[{seat}]", "must be at home before the race")
    require(not any(pond["flipped"]), "pads", "the players' coins are symbol-up before the race")
    hidden = [coin.number is None for coin in coins if coin.colour == NEUTRAL]
    if pond["phase"] == Phase.REVEAL:
        require(
            pond["turn"] == rules["first_player"],
            "turn",
            "must be the first player in PHASE_REVEAL",
        )
        require(any(hidden), "phase", "the neutral coins are all flipped, so the race has begun")
        require(hidden == sorted(hidden), "pads", "neutral coins are flipped by row, then column")
    else:
        require(all(hidden), "pads", "the neutral coins are symbol-up until both homes are placed")


def _check_race(rules: Rules, pond: Pond) -> None:
    require(not pond["symbols"][NEUTRAL], "pads", "every neutral coin shows a number in the race")
    red, green = pond["frogs"]
    require(
        red != green or rules["share_squares"],
        "frogs[1]",
        f"both frogs are on {cell_text(red)}, which needs options.share_squares",
    )
    for seat, frog in enumerate(pond["frogs"]):
        on_symbol = holds(pond["symbols"][seat], frog)
        if pond["phase"] == Phase.FLIPPING and seat == pond["turn"]:
            require(on_symbol, f"frogs[{seat}]", "must be on its own symbol in PHASE_FLIP")
        else:
            require(not on_symbol, f"frogs[{seat}]", "is on its own symbol, which it would flip")


def _check_result(rules: Rules, pond: Pond, has_history: bool) -> None:
    seat = pond["turn"]
    if pond["won"]:
        require(not pond["symbols"][seat], "winner", "still has a coin to visit")
        require(pond["frogs"][seat] == pond["homes"][seat], "winner", "is not at home")
    elif not has_history:
        cap = rules["turn_cap"]
        require(pond["turns"] == cap, "winner", f"is required before options.turn_cap, {cap} turns")
