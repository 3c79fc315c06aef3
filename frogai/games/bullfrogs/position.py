"""A position message to and from the engine's table, checking each value on its own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from _frogai.games.bullfrogs.engine import Card
from frogai._base.errors import require, require_range, within
from frogai.games.bullfrogs.setup import (
    COLOURS,
    DEPLOY_LIMIT,
    HAND_SIZE,
    KINDS,
    ORIGIN,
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
_PILE_ORDER = (Card.STARTING_PAD, *range(Card.STARTING_PAD))


def read_table(box: Box, position: BullfrogsPosition) -> Table:
    """The Log comes last among the pads, so the others keep the indices of the position."""
    phase = position.phase
    require(phase and phase in BullfrogsPosition.Phase.values(), "phase", "must name a phase")
    require_range(position.turn, 0, box.colours - 1, "turn")
    found = len(position.players)
    require(
        found == box.colours,
        "players",
        f"needs {box.colours} entries{', with Isaac second' * box.solitaire}, not {found}",
    )
    for field, expected, when in [
        ("played", phase == position.PHASE_ACTIONS, "in PHASE_ACTIONS"),
        ("battle", phase == position.PHASE_JUMP, "in PHASE_JUMP"),
        ("isaac", box.solitaire, "in solitaire"),
    ]:
        present = position.HasField(field)  # type: ignore[arg-type]
        require(present == expected, field, f"is {'required' if expected else 'set only'} {when}")

    table: Table = {
        "phase": phase,
        "turn": position.turn,
        "actions_left": position.actions_left,
        "winner": 0,
        "jumped": 0,
        "focus": _read_cell(position.played, "played") if position.HasField("played") else 0,
        "isaac": _read_cell(position.isaac, "isaac") if box.solitaire else 0,
        "won": [[0] * Card.LOG for _ in range(COLOURS + 1)],
        "players": [],
        "pads": _read_pads(box, position),
    }
    for colour, player in enumerate(position.players):
        with within(f"players[{colour}]"):
            table["players"].append(_read_player(box, player, colour))
            table["won"][colour] = _read_pile(box, player.score_pile, "score_pile")
    table["won"][TIE] = _read_pile(box, position.discarded, "discarded")
    if position.HasField("battle"):
        with within("battle"):
            _read_battle(box, position.battle, table)
    return table


def _read_cell(cell: BullfrogsCell, field: str) -> int:
    require_range(cell.x, -_FARTHEST, _FARTHEST, f"{field}.x")
    require_range(cell.y, -_FARTHEST, _FARTHEST, f"{field}.y")
    return cell_number(cell.x, cell.y)


def _read_kind(box: Box, card: BullfrogsCard, field: str) -> int:
    require(
        (card.actions, card.spaces) in box.kinds,
        field,
        f"no card has {card.actions} actions and {card.spaces} spaces in components.deck",
    )
    return box.kinds[card.actions, card.spaces]


def _read_card(box: Box, card: BullfrogsCard, field: str) -> int:
    """A card that lies face up."""
    if card.kind == card.KIND_STARTING:
        require(
            not card.actions
            and not card.HasField("colour")
            and card.spaces in (0, box.components.starting_pad_spaces),
            field,
            "a starting pad has no actions or colour, and components.starting_pad_spaces spaces",
        )
        return Card.STARTING_PAD
    require(card.kind == card.KIND_PLAYER, f"{field}.kind", "must be KIND_PLAYER or KIND_STARTING")
    require(card.HasField("colour"), f"{field}.colour", "is required for a played card")
    require_range(card.colour, 0, box.setup.players - 1, f"{field}.colour")
    return card.colour * KINDS + _read_kind(box, card, field)


def _read_pile(box: Box, cards: Iterable[BullfrogsCard], field: str) -> list[int]:
    copies = [0] * Card.LOG
    for index, card in enumerate(cards):
        copies[_read_card(box, card, f"{field}[{index}]")] += 1
    return copies


def _read_pieces(box: Box, listed: Iterable[BullfrogsPieces], field: str) -> list[list[int]]:
    frogs, bullfrogs = [0] * COLOURS, [0] * COLOURS
    for index, pieces in enumerate(listed):
        with within(f"{field}[{index}]"):
            require_range(pieces.colour, 0, box.colours - 1, "colour")
            require_range(pieces.frogs, 0, box.components.frogs, "frogs")
            require_range(pieces.bullfrogs, 0, box.components.bullfrogs, "bullfrogs")
        frogs[pieces.colour] += pieces.frogs
        bullfrogs[pieces.colour] += pieces.bullfrogs
    return [frogs, bullfrogs]


def _read_pad(box: Box, pad: BullfrogsPad) -> Pad:
    card = _read_card(box, pad.card, "card")
    pieces = _read_pieces(box, pad.pieces, "pieces")
    load, spaces = sum(map(sum, pieces)), box.spaces(card)
    require(load <= spaces, "pieces", f"{load} pieces do not fit on {spaces} spaces")
    require_range(pad.deployed, 0, DEPLOY_LIMIT, "deployed")
    cell = _read_cell(pad.cell, "cell")
    return {"cell": cell, "card": card, "deployed": pad.deployed, "pieces": pieces}


def _read_pads(box: Box, position: BullfrogsPosition) -> list[Pad]:
    pads = []
    taken = {ORIGIN: "the Log"}
    for index, given in enumerate(position.pads):
        with within(f"pads[{index}]"):
            pad = _read_pad(box, given)
            cell = pad["cell"]
            require(cell not in taken, "cell", f"{cell_text(cell)} is taken by {taken.get(cell)}")
        taken[cell] = f"pads[{index}]"
        pads.append(pad)
    log = _read_pieces(box, position.log, "log")
    return [*pads, {"cell": ORIGIN, "card": Card.LOG, "deployed": 0, "pieces": log}]


def _read_player(box: Box, player: BullfrogsPlayer, colour: int) -> Player:
    require(len(player.hand) <= HAND_SIZE, "hand", f"holds at most {HAND_SIZE} cards")
    hand, unknown = [0] * KINDS, 0
    for index, card in enumerate(player.hand):
        field = f"hand[{index}]"
        if card.kind == card.KIND_UNKNOWN:
            require(not box.solitaire, field, "no card is hidden in solitaire")
            require(not card.actions and not card.spaces, field, "an unknown card has no numbers")
            unknown += 1
        else:
            require(
                card.kind == card.KIND_PLAYER,
                f"{field}.kind",
                "must be KIND_PLAYER or KIND_UNKNOWN",
            )
            hand[_read_kind(box, card, field)] += 1
        require(
            not card.HasField("colour") or card.colour == colour,
            f"{field}.colour",
            "a hand holds only its owner's cards",
        )
    require_range(player.draw_pile, 0, box.deck_size, "draw_pile")
    require_range(player.frogs, 0, box.components.frogs, "frogs")
    require_range(player.bullfrogs, 0, box.components.bullfrogs, "bullfrogs")
    require_range(player.lost_bullfrogs, 0, box.components.bullfrogs, "lost_bullfrogs")
    return {
        "hand": hand,
        "unknown": unknown,
        "pile": player.draw_pile,
        "unplayed": [0] * KINDS,
        "supply": [player.frogs, player.bullfrogs],
        "lost_bullfrogs": player.lost_bullfrogs,
    }


def _read_battle(box: Box, battle: BullfrogsBattle, table: Table) -> None:
    focus = _read_cell(battle.cell, "cell")
    require_range(battle.winner, 0, box.colours - 1, "winner")
    jumped = 0
    for index, cell in enumerate(battle.jumped_to):
        field = f"jumped_to[{index}]"
        step = _read_cell(cell, field) - focus
        require(step in STEPS, field, "is not next to the sinking pad")
        require(not jumped >> STEPS.index(step) & 1, field, "a card takes only one jumper")
        jumped |= 1 << STEPS.index(step)
    table["focus"], table["jumped"] = focus, jumped
    table["winner"] = battle.winner if battle.HasField("winner") else TIE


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
        if pad["card"] == Card.LOG:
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
