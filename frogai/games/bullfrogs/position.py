"""A position message to and from the engine's table, checking each value on its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from frogai._base.faults import Faults
from frogai.games._parts import PartReader, written_parts
from frogai.games.bullfrogs.setup import (
    COLOURS,
    DEPLOY_LIMIT,
    HAND_SIZE,
    KINDS,
    LOG,
    ORIGIN,
    STARTING_PAD,
    STEPS,
    TIE,
    Box,
    cell_message,
    cell_number,
    cell_text,
)
from frogai.v1.bullfrogs_pb2 import (
    BullfrogsBattle,
    BullfrogsCard,
    BullfrogsCell,
    BullfrogsPad,
    BullfrogsPieces,
    BullfrogsPlayer,
    BullfrogsPosition,
)

if TYPE_CHECKING:
    from _frogai.games.bullfrogs.engine import Pad, Player, Table

_FARTHEST = 40  # the longest chain of pads that can reach out from the Log
_NO_CELL = 0
_CARDS = STARTING_PAD + 1  # that can be won
_PILE_ORDER = (STARTING_PAD, *range(STARTING_PAD))
_PHASES = frozenset(BullfrogsPosition.Phase.values()[1:])
_PLAYER_CARD = BullfrogsCard.KIND_PLAYER
_STARTING_CARD = BullfrogsCard.KIND_STARTING
_UNKNOWN_CARD = BullfrogsCard.KIND_UNKNOWN


def read_table(box: Box, position: BullfrogsPosition, faults: Faults) -> Table:
    """The Log comes last among the pads, so the others keep the indices of the position.

    A value at fault is replaced with a harmless one, so that reading can go on.
    """
    phase = position.phase
    faults.require(phase in _PHASES, "phase", "must name a phase")
    turn = faults.in_range(position.turn, 0, box.colours - 1, "turn")
    if (found := len(position.players)) != box.colours:
        isaac = ", with Isaac second" * box.solitaire
        faults.add("players", f"needs {box.colours} entries{isaac}, not {found}")
    has_played, has_battle = position.HasField("played"), position.HasField("battle")
    for field, present, expected, when in [
        ("played", has_played, phase == BullfrogsPosition.PHASE_ACTIONS, "in PHASE_ACTIONS"),
        ("battle", has_battle, phase == BullfrogsPosition.PHASE_JUMP, "in PHASE_JUMP"),
        ("isaac", position.HasField("isaac"), box.solitaire, "in solitaire"),
    ]:
        if present != expected:
            faults.add(field, f"is {'required' if expected else 'set only'} {when}")
    table: Table = {
        "phase": phase,
        "turn": turn,
        "actions_left": position.actions_left,
        "winner": 0,
        "jumped": 0,
        "focus": _read_cell(position.played, "played", faults) if has_played else _NO_CELL,
        "isaac": _read_cell(position.isaac, "isaac", faults) if box.solitaire else _NO_CELL,
        "won": [[0] * _CARDS for _ in range(COLOURS + 1)],
        "players": [],
        "pads": _read_pads(box, position, faults),
    }
    for colour, player in enumerate(faults.each("players", position.players[: box.colours])):
        table["players"].append(_read_player(box, player, colour, faults))
        _read_pile(box, player.score_pile, "score_pile", table["won"][colour], faults)
    _read_pile(box, position.discarded, "discarded", table["won"][TIE], faults)
    if has_battle:
        _read_battle(box, position.battle, table, faults)
    return table


def _read_cell(cell: BullfrogsCell, field: str, faults: Faults) -> int:
    x, y = cell.x, cell.y
    if abs(x) <= _FARTHEST and abs(y) <= _FARTHEST:
        return cell_number(x, y)
    faults.in_range(x, -_FARTHEST, _FARTHEST, f"{field}.x")
    faults.in_range(y, -_FARTHEST, _FARTHEST, f"{field}.y")
    return _NO_CELL


def _read_kind(box: Box, card: BullfrogsCard, faults: Faults) -> int:
    kind = box.kinds.get((card.actions, card.spaces))
    if kind is None:
        cause = f"no card has {card.actions} actions and {card.spaces} spaces in components.deck"
        faults.add("", cause)
    return kind or 0


def _read_card(box: Box, card: BullfrogsCard, faults: Faults) -> int:
    """A card that lies face up."""
    kind = card.kind
    if kind == _PLAYER_CARD:
        faults.require(card.HasField("colour"), "colour", "is required for a played card")
        colour = faults.in_range(card.colour, 0, box.players - 1, "colour")
        return colour * KINDS + _read_kind(box, card, faults)
    if kind != _STARTING_CARD:
        faults.add("kind", "must be KIND_PLAYER or KIND_STARTING")
    elif (
        card.actions or card.HasField("colour") or card.spaces not in (0, box.spaces(STARTING_PAD))
    ):
        cause = "a starting pad has no actions or colour, and components.starting_pad_spaces spaces"
        faults.add("", cause)
    return STARTING_PAD


def _read_pile(
    box: Box, cards: Sequence[BullfrogsCard], field: str, copies: list[int], faults: Faults
) -> None:
    for card in faults.each(field, cards):
        copies[_read_card(box, card, faults)] += 1


def _read_pieces(
    box: Box, listed: Sequence[BullfrogsPieces], field: str, faults: Faults
) -> list[list[int]]:
    frogs, bullfrogs = [0] * COLOURS, [0] * COLOURS
    for pieces in faults.each(field, listed):
        colour = faults.in_range(pieces.colour, 0, box.colours - 1, "colour")
        frogs[colour] += faults.in_range(pieces.frogs, 0, box.frogs, "frogs")
        bullfrogs[colour] += faults.in_range(pieces.bullfrogs, 0, box.bullfrogs, "bullfrogs")
    return [frogs, bullfrogs]


def _read_pad(pad: BullfrogsPad, faults: Faults, box: Box) -> Pad:
    known = len(faults)
    card = _read_card(box, pad.card, faults)
    if len(faults) > known:
        faults.put_under("card", known)
        card = LOG  # which has room for any pieces
    return {
        "cell": _read_cell(pad.cell, "cell", faults),
        "card": card,
        "deployed": faults.in_range(pad.deployed, 0, DEPLOY_LIMIT, "deployed"),
        "pieces": _read_pieces(box, pad.pieces, "pieces", faults),
    }


_PADS = PartReader(BullfrogsPad, _read_pad)


def _read_pads(box: Box, position: BullfrogsPosition, faults: Faults) -> list[Pad]:
    pads: list[Pad] = []
    cells: list[int] = []
    for pad in _PADS.each("pads", written_parts(position).pads, faults, box):
        pads.append(pad)
        cell = pad["cell"]
        if cell == ORIGIN or (cell in cells and cell != _NO_CELL):
            holder = "the Log" if cell == ORIGIN else f"pads[{cells.index(cell)}]"
            faults.add("cell", f"{cell_text(cell)} is taken by {holder}")
        cells.append(cell)
    log = _read_pieces(box, position.log, "log", faults)
    return [*pads, {"cell": ORIGIN, "card": LOG, "deployed": 0, "pieces": log}]


def _read_player(box: Box, player: BullfrogsPlayer, colour: int, faults: Faults) -> Player:
    cards = player.hand
    if len(cards) > HAND_SIZE:
        faults.add("hand", f"holds at most {HAND_SIZE} cards")
    hand, unknown = [0] * KINDS, 0
    for card in faults.each("hand", cards):
        kind = card.kind
        if kind == _UNKNOWN_CARD:
            faults.require(not box.solitaire, "", "no card is hidden in solitaire")
            faults.require(not (card.actions or card.spaces), "", "an unknown card has no numbers")
            unknown += 1
        elif kind == _PLAYER_CARD:
            hand[_read_kind(box, card, faults)] += 1
        else:
            faults.add("kind", "must be KIND_PLAYER or KIND_UNKNOWN")
        if card.HasField("colour") and card.colour != colour:
            faults.add("colour", "a hand holds only its owner's cards")
    return {
        "hand": hand,
        "unknown": unknown,
        "pile": faults.in_range(player.draw_pile, 0, box.deck_size, "draw_pile"),
        "unplayed": [0] * KINDS,
        "supply": [
            faults.in_range(player.frogs, 0, box.frogs, "frogs"),
            faults.in_range(player.bullfrogs, 0, box.bullfrogs, "bullfrogs"),
        ],
        "lost_bullfrogs": faults.in_range(
            player.lost_bullfrogs, 0, box.bullfrogs, "lost_bullfrogs"
        ),
    }


def _read_battle(box: Box, battle: BullfrogsBattle, table: Table, faults: Faults) -> None:
    focus = table["focus"] = _read_cell(battle.cell, "battle.cell", faults)
    winner = faults.in_range(battle.winner, 0, box.colours - 1, "battle.winner")
    table["winner"] = winner if battle.HasField("winner") else TIE
    for cell in faults.each("battle.jumped_to", battle.jumped_to):
        step = cell_number(cell.x, cell.y) - focus
        if step not in STEPS or max(abs(cell.x), abs(cell.y)) > _FARTHEST:
            faults.add("", "is not next to the sinking pad")
            continue
        way = 1 << STEPS.index(step)
        faults.require(not table["jumped"] & way, "", "a card takes only one jumper")
        table["jumped"] |= way


def write_position(box: Box, table: Table) -> BullfrogsPosition:
    phase = BullfrogsPosition.Phase.ValueType(table["phase"])
    position = BullfrogsPosition(
        turn=table["turn"],
        phase=phase,
        discarded=_write_pile(box, table["won"][TIE]),
        played=cell_message(table["focus"]) if phase == BullfrogsPosition.PHASE_ACTIONS else None,
        actions_left=table["actions_left"],
        battle=_write_battle(table) if phase == BullfrogsPosition.PHASE_JUMP else None,
        isaac=cell_message(table["isaac"]) if box.solitaire else None,
    )
    for player, won in zip(table["players"], table["won"], strict=False):
        position.players.add(
            hand=[box.kind_message(kind) for kind in hand_kinds(player)],
            draw_pile=player["pile"],
            score_pile=_write_pile(box, won),
            frogs=player["supply"][0],
            bullfrogs=player["supply"][1],
            lost_bullfrogs=player["lost_bullfrogs"],
        )
    for pad in table["pads"]:
        if pad["card"] == LOG:
            position.log.extend(_write_pieces(pad))
        else:
            position.pads.add(
                cell=cell_message(pad["cell"]),
                card=box.card_message(pad["card"]),
                pieces=_write_pieces(pad),
                deployed=pad["deployed"],
            )
    return position


def hand_kinds(player: Player) -> list[int]:
    """The kind of each card in a hand, with KINDS for an unknown one."""
    copies = [*player["hand"], player["unknown"]]
    return [kind for kind in range(KINDS + 1) for _ in range(copies[kind])]


def _write_pile(box: Box, copies: list[int]) -> list[BullfrogsCard]:
    return [
        box.card_message(card) for card in _PILE_ORDER if copies[card] for _ in range(copies[card])
    ]


def _write_pieces(pad: Pad) -> list[BullfrogsPieces]:
    return [
        BullfrogsPieces(colour=colour, frogs=frogs, bullfrogs=bullfrogs)
        for colour, (frogs, bullfrogs) in enumerate(zip(*pad["pieces"], strict=True))
        if frogs or bullfrogs
    ]


def _write_battle(table: Table) -> BullfrogsBattle:
    focus = table["focus"]
    served = [focus + step for way, step in enumerate(STEPS) if table["jumped"] >> way & 1]
    return BullfrogsBattle(
        cell=cell_message(focus),
        winner=None if table["winner"] == TIE else table["winner"],
        jumped_to=[cell_message(cell) for cell in sorted(served)],
    )
