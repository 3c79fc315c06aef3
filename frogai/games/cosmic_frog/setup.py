"""A setup of Cosmic Frog, checked and put in the terms that the engine uses."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from frogai._base.errors import require
from frogai.games.cosmic_frog import editions
from frogai.games.cosmic_frog.cards import read_faces
from frogai.v1.cosmic_frog_pb2 import (
    CosmicFrogCard,
    CosmicFrogHex,
    CosmicFrogOptions,
    CosmicFrogSetup,
    CosmicFrogTile,
)

if TYPE_CHECKING:
    from _frogai.games.cosmic_frog.engine import Setup

T = TypeVar("T")
Hex = tuple[int, int]

COLOURS = ("red", "green", "blue", "yellow", "purple", "orange")
MAX_SEATS = len(COLOURS)
HEXES = NO_HEX = 84
NO_FROG = -1
ABILITIES = 16
UNKNOWN = CosmicFrogCard.ABILITY_UNKNOWN
MAX_OFFER = 7
MAX_OOMPH = 6
GULLET_SLOTS = 4
VAULT_SLOTS = 9
SLOT_HEIGHT = 3
DOMAINS = 4
FARTHEST_DIMENSION = 6
FATAL_FRACTURES = 6

_ORIGIN = 32
_ROW = 64
_MAX_SPLINTERS = 16
_SPECIAL_BARRENS = 4
# By the number of frogs: the highlands and lowlands of each type, and each frog's action cards.
_SUPPLY = {3: (5, 6, 6), 4: (6, 8, 5), 5: (7, 10, 4), 6: (8, 12, 3)}
_FRACTURES = {
    CosmicFrogOptions.LENGTH_LONGER: 16,
    CosmicFrogOptions.LENGTH_NORMAL: 20,
    CosmicFrogOptions.LENGTH_SHORTER: 24,
}


def cell_of(hex_: Hex) -> int:
    return hex_[0] + _ORIGIN + (hex_[1] + _ORIGIN) * _ROW


def hex_of(cell: int) -> Hex:
    return cell % _ROW - _ORIGIN, cell // _ROW - _ORIGIN


def hex_text(hex_: Hex) -> str:
    return f"{hex_[0]},{hex_[1]}"


def terrain_of(tile: int) -> int:
    return tile & 15


def back_of(tile: int) -> int:
    return tile >> 4


def tile_of(terrain: int, back: int) -> int:
    return terrain | back << 4


@functools.cache
def word(enum: Any, value: int) -> str:
    """An enum value as it is written in a move: TERRAIN_HILL is "hill"."""
    name: str = enum.Name(value)
    return name.partition("_")[2].lower()


@functools.cache
def terrain_name(tile: int) -> str:
    return word(CosmicFrogTile.Terrain, terrain_of(tile))


def ability_name(ability: int) -> str:
    return word(CosmicFrogCard.Ability, ability)


def seats_in(bits: int) -> list[int]:
    return [seat for seat in range(MAX_SEATS) if bits >> seat & 1]


def padded(items: Sequence[T], length: int, filler: T) -> list[T]:
    return [*items, *[filler] * (length - len(items))]


class Box:
    def __init__(self, setup: CosmicFrogSetup) -> None:
        self.options = setup.options
        self.components = setup.components
        self.players = setup.players
        self.highlands, self.lowlands, self.action_cards = _SUPPLY[setup.players]
        self.corrected = setup.options.edition > editions.FIRST
        # Lands are taken from the whole box unseen, so any of its backs may be left there.
        self.boxed_highlands, self.boxed_lowlands, _ = _SUPPLY[
            MAX_SEATS if self.corrected else setup.players
        ]
        self.fractures = _FRACTURES[setup.options.length]
        self.sides = list(setup.options.teams or range(setup.players))
        self._check_options()
        self.teams = [
            [seat for seat, side in enumerate(self.sides) if side == team]
            for team in range(max(self.sides) + 1)
        ]
        # For each seat, a bit for each that sees its cards.
        self.circles = [
            sum(1 << mate for mate in self.teams[side])
            if setup.options.teammates_see_abilities
            else 1 << seat
            for seat, side in enumerate(self.sides)
        ]
        self.hexes = _distinct(setup.components.shard, "components.shard")
        self.splinters = _distinct(setup.components.splinters, "components.splinters")
        self.hex_texts = [*map(hex_text, self.hexes)]
        self.hex_index = {hex_: index for index, hex_ in enumerate(self.hexes)}
        self._check_components()
        self.faces = read_faces(setup.components.abilities, corrected=self.corrected)

    def supply(self, terrain: int) -> int:
        """How many of a type of Land are in the game."""
        return self.highlands if terrain >= CosmicFrogTile.TERRAIN_MOUNTAIN else self.lowlands

    def with_back(self, tile: int) -> int:
        """How many Lands of this type in the box have this back."""
        abundant, harmonious = self.components.abundant_lands, self.components.harmonious_lands
        if back_of(tile) != CosmicFrogTile.BACK_NORMAL:
            return abundant if back_of(tile) == CosmicFrogTile.BACK_ABUNDANT else harmonious
        is_highland = terrain_of(tile) >= CosmicFrogTile.TERRAIN_MOUNTAIN
        return (
            (self.boxed_highlands if is_highland else self.boxed_lowlands) - abundant - harmonious
        )

    def rules(self) -> Setup:
        options, components = self.options, self.components
        return {
            "quakes": options.quakes,
            "vortexes": options.vortexes,
            "land_backs": options.land_backs,
            "round_cap": options.round_cap,
            "aether_surge": options.aether_surge,
            "bounce_back": options.bounce_back,
            "dimensional_decisions": options.dimensional_decisions,
            "knockback_resistance": options.knockback_resistance,
            "symbiotic_teammates": options.symbiotic_teammates,
            "teammates_see_abilities": options.teammates_see_abilities,
            "blocked_knockback_holds": options.blocked_knockback_holds,
            "fresh_set_aside_actions": options.fresh_set_aside_actions,
            "short_diagonals": options.short_diagonals,
            "ask_bystanders": options.ask_bystanders,
            "players": self.players,
            "side": padded(self.sides, MAX_SEATS, 0),
            "action_cards": self.action_cards,
            "lowlands": self.lowlands,
            "highlands": self.highlands,
            "boxed_lowlands": self.boxed_lowlands,
            "boxed_highlands": self.boxed_highlands,
            "corrected": self.corrected,
            "fractures": self.fractures,
            "abundant_lands": components.abundant_lands,
            "harmonious_lands": components.harmonious_lands,
            "cells": [cell_of(hex_) for hex_ in self.hexes],
            "splinter_count": len(self.splinters),
            "splinters": padded([cell_of(hex_) for hex_ in self.splinters], _MAX_SPLINTERS, 0),
            "line_points": [[0, *components.lowland_points], [0, *components.highland_points]],
            "diversity_points": [0, *components.diversity_points],
            "faces": self.faces,
        }

    def _check_options(self) -> None:
        options = self.options
        teams = set(self.sides)
        require(
            len(self.sides) == self.players,
            "options.teams",
            f"must give a team for each of the {self.players} frogs, not {len(self.sides)}",
        )
        require(len(teams) > 1, "options.teams", "must name at least two teams")
        require(
            teams == set(range(len(teams))),
            "options.teams",
            "must number the teams from 0 without gaps",
        )
        require(
            options.teams or not options.symbiotic_teammates,
            "options.symbiotic_teammates",
            "needs teams",
        )
        require(
            not (options.bounce_back and options.dimensional_decisions),
            "options.dimensional_decisions",
            "cannot be played together with bounce_back",
        )
        require(
            options.quakes + options.vortexes <= _SPECIAL_BARRENS,
            "options.vortexes",
            f"the box has {_SPECIAL_BARRENS} Quakes and Vortexes in all",
        )

    def _check_components(self) -> None:
        for centre in self.splinters:
            require(
                centre in self.hex_index,
                "components.splinters",
                f"{hex_text(centre)} is not a hex of components.shard",
            )
        require(
            self.components.abundant_lands + self.components.harmonious_lands
            <= self.boxed_highlands,
            "components.harmonious_lands",
            f"with abundant_lands these are more than the {self.boxed_highlands} of each highland",
        )


def _distinct(messages: Sequence[CosmicFrogHex], field: str) -> list[Hex]:
    """The hexes by r, then q."""
    hexes = [(message.q, message.r) for message in messages]
    for index, hex_ in enumerate(hexes):
        require(hexes.index(hex_) == index, f"{field}[{index}]", f"{hex_text(hex_)} is given twice")
    return sorted(hexes, key=cell_of)
