"""What is in the box under one setup, and how the engine numbers cards and cells."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _frogai.games.bullfrogs.engine import Card
from frogai._base.errors import require, require_range
from frogai.v1.bullfrogs_pb2 import BullfrogsCard, BullfrogsCell, BullfrogsSetup

if TYPE_CHECKING:
    from _frogai.games.bullfrogs.engine import Rules

# These mirror table.pxi.
COLOURS = 4
KINDS = 6
TIE = COLOURS
ISAAC = 1
HAND_SIZE = 3
DEPLOY_LIMIT = 2
MOST_ROLLED_ACTIONS = 3
ROW = 128
STEPS = (-ROW, 1, ROW, -1)
MOVEMENTS = ("up", "right", "down", "left", "wild", "blank")
STARTING_PADS = 4
STARTING_PAD, LOG = int(Card.STARTING_PAD), int(Card.LOG)

COLOUR_NAMES = ("red", "green", "blue", "yellow")
_DECK_SIZES = range(4, 11)


def cell_number(x: int, y: int) -> int:
    return (y + 64) * ROW + x + 64


ORIGIN = cell_number(0, 0)


def cell_message(cell: int) -> BullfrogsCell:
    return BullfrogsCell(x=cell % ROW - 64, y=cell // ROW - 64)


def write_cell(message: BullfrogsCell, cell: int) -> None:
    message.x, message.y = cell % ROW - 64, cell // ROW - 64


def cell_text(cell: int) -> str:
    return f"{cell % ROW - 64},{cell // ROW - 64}"


class Box:
    def __init__(self, setup: BullfrogsSetup) -> None:
        self.setup = setup
        self.components = setup.components
        self.deck = list(setup.components.deck)
        self.players = setup.players
        self.frogs, self.bullfrogs = setup.components.frogs, setup.components.bullfrogs
        self.solitaire = setup.players == 1
        self.colours = max(setup.players, 2)
        self.copies = [card.copies for card in self.deck]
        self.kinds = {(card.actions, card.spaces): kind for kind, card in enumerate(self.deck)}

        require_range(setup.options.first_player, 0, setup.players - 1, "options.first_player")
        field = "components.deck"
        require(len(self.kinds) == len(self.deck), field, "two kinds have equal actions and spaces")
        size = sum(self.copies)
        require(size in _DECK_SIZES, field, f"a deck must have 4 to 10 cards, not {size}")
        if setup.players == COLOURS:
            dropped = [kind for kind, card in enumerate(self.deck) if card.actions == 3]
            require(dropped, field, "four players each remove a 3-action card, and there is none")
            self.copies[dropped[0]] -= 1
        self.deck_size = sum(self.copies)
        spaces = [card.spaces for card in self.deck] + [0] * (KINDS - len(self.deck))
        self._spaces = [*spaces * COLOURS, setup.components.starting_pad_spaces, 1]
        require(any(self._movement_faces()), "components.movement_die", "the die has no face")

    def rules(self) -> Rules:
        parts = self.components
        unused = [0] * (KINDS - len(self.deck))
        points = [card.points for card in self.deck] + unused
        return {
            "colours": self.colours,
            "solitaire": self.solitaire,
            "early_redeploy": self.setup.options.early_redeploy,
            "first_player": self.setup.options.first_player,
            "frogs": parts.frogs,
            "bullfrogs": parts.bullfrogs,
            "copies": self.copies + unused,
            "actions": [card.actions for card in self.deck] + unused,
            "spaces": self._spaces,
            "points": [*points * COLOURS, parts.starting_pad_points, 0],
            "movement_faces": self._movement_faces(),
            "action_faces": [
                list(parts.action_die).count(face + 1) for face in range(MOST_ROLLED_ACTIONS)
            ],
        }

    def _movement_faces(self) -> list[int]:
        return [getattr(self.components.movement_die, movement) for movement in MOVEMENTS]

    def is_isaac(self, colour: int) -> bool:
        return self.solitaire and colour == ISAAC

    def name(self, colour: int) -> str:
        return "Isaac" if self.is_isaac(colour) else COLOUR_NAMES[colour]

    def spaces(self, card: int) -> int:
        return self._spaces[card]

    def kind_text(self, kind: int) -> str:
        return "?" if kind == KINDS else f"{self.deck[kind].actions}/{self.deck[kind].spaces}"

    def kind_message(self, kind: int, colour: int | None = None) -> BullfrogsCard:
        if kind == KINDS:
            return BullfrogsCard(kind=BullfrogsCard.KIND_UNKNOWN)
        return BullfrogsCard(
            kind=BullfrogsCard.KIND_PLAYER,
            actions=self.deck[kind].actions,
            spaces=self.deck[kind].spaces,
            colour=colour,
        )

    def card_message(self, card: int) -> BullfrogsCard:
        if card == Card.STARTING_PAD:
            return BullfrogsCard(kind=BullfrogsCard.KIND_STARTING)
        return self.kind_message(card % KINDS, card // KINDS)
