"""Writes the engine's table as a position."""

from typing import Any

from _frogai.games.bullfrogs.engine import Card
from frogai.games.bullfrogs.box import KINDS, STEPS, TIE, Box, cell_message
from frogai.v1.bullfrogs_pb2 import (
    BullfrogsBattle,
    BullfrogsCard,
    BullfrogsPieces,
    BullfrogsPosition,
)

_PILE_ORDER = (Card.STARTING_PAD, *range(Card.STARTING_PAD))


def write_position(box: Box, table: dict[str, Any]) -> BullfrogsPosition:
    phase = table["phase"]
    position = BullfrogsPosition(
        turn=table["turn"],
        phase=phase,
        discarded=_pile(box, table["won"][TIE]),
        played=cell_message(table["focus"]) if phase == BullfrogsPosition.PHASE_ACTIONS else None,
        actions_left=table["actions_left"],
        battle=_battle(table) if phase == BullfrogsPosition.PHASE_JUMP else None,
        isaac=cell_message(table["isaac"]) if box.solitaire else None,
    )
    for player, won in zip(table["players"], table["won"], strict=False):
        position.players.add(
            hand=[box.kind_message(kind) for kind in hand_kinds(player)],
            draw_pile=player["pile"],
            score_pile=_pile(box, won),
            frogs=player["supply"][0],
            bullfrogs=player["supply"][1],
            lost_bullfrogs=player["lost_bullfrogs"],
        )
    for pad in table["pads"]:
        if pad["card"] == Card.LOG:
            position.log.extend(_pieces(pad))
        else:
            position.pads.add(
                cell=cell_message(pad["cell"]),
                card=box.card_message(pad["card"]),
                pieces=_pieces(pad),
                deployed=pad["deployed"],
            )
    return position


def hand_kinds(player: dict[str, Any]) -> list[int]:
    """The kind of each card in a hand, with KINDS for an unknown one."""
    copies = [*player["hand"], player["unknown"]]
    return [kind for kind in range(KINDS + 1) for _ in range(copies[kind])]


def _pile(box: Box, copies: list[int]) -> list[BullfrogsCard]:
    return [
        box.card_message(card) for card in _PILE_ORDER if copies[card] for _ in range(copies[card])
    ]


def _pieces(pad: dict[str, Any]) -> list[BullfrogsPieces]:
    return [
        BullfrogsPieces(colour=colour, frogs=frogs, bullfrogs=bullfrogs)
        for colour, (frogs, bullfrogs) in enumerate(zip(*pad["pieces"], strict=True))
        if frogs or bullfrogs
    ]


def _battle(table: dict[str, Any]) -> BullfrogsBattle:
    focus = table["focus"]
    served = [focus + step for way, step in enumerate(STEPS) if table["jumped"] >> way & 1]
    return BullfrogsBattle(
        cell=cell_message(focus),
        winner=None if table["winner"] == TIE else table["winner"],
        jumped_to=[cell_message(cell) for cell in sorted(served)],
    )
