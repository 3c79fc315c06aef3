"""Reads a position into the fields of the engine's table, checking each value on its own."""

from collections.abc import Iterable
from typing import Any

from _frogai.games.bullfrogs.engine import Card
from frogai._base.errors import require, require_range, within
from frogai.games.bullfrogs.box import (
    COLOURS,
    DEPLOY_LIMIT,
    HAND_SIZE,
    KINDS,
    ORIGIN,
    STEPS,
    TIE,
    Box,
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

_FARTHEST = 40  # the longest chain of pads that can reach out from the Log


def read_table(box: Box, position: BullfrogsPosition) -> dict[str, Any]:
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

    table: dict[str, Any] = {
        "phase": phase,
        "turn": position.turn,
        "actions_left": position.actions_left,
        "winner": 0,
        "jumped": 0,
        "focus": _cell(position.played, "played") if position.HasField("played") else 0,
        "isaac": _cell(position.isaac, "isaac") if box.solitaire else 0,
        "won": [[0] * Card.LOG for _ in range(COLOURS + 1)],
        "players": [],
        "pads": _pads(box, position),
    }
    for colour, player in enumerate(position.players):
        with within(f"players[{colour}]"):
            table["players"].append(_player(box, player, colour))
            table["won"][colour] = _pile(box, player.score_pile, "score_pile")
    table["won"][TIE] = _pile(box, position.discarded, "discarded")
    if position.HasField("battle"):
        with within("battle"):
            table.update(_battle(box, position.battle))
    return table


def _cell(cell: BullfrogsCell, field: str) -> int:
    require_range(cell.x, -_FARTHEST, _FARTHEST, f"{field}.x")
    require_range(cell.y, -_FARTHEST, _FARTHEST, f"{field}.y")
    return cell_number(cell.x, cell.y)


def _kind(box: Box, card: BullfrogsCard, field: str) -> int:
    require(
        (card.actions, card.spaces) in box.kinds,
        field,
        f"no card has {card.actions} actions and {card.spaces} spaces in components.deck",
    )
    return box.kinds[card.actions, card.spaces]


def _card(box: Box, card: BullfrogsCard, field: str) -> int:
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
    return card.colour * KINDS + _kind(box, card, field)


def _pile(box: Box, cards: Iterable[BullfrogsCard], field: str) -> list[int]:
    copies = [0] * Card.LOG
    for index, card in enumerate(cards):
        copies[_card(box, card, f"{field}[{index}]")] += 1
    return copies


def _pieces(box: Box, listed: Iterable[BullfrogsPieces], field: str) -> list[list[int]]:
    frogs, bullfrogs = [0] * COLOURS, [0] * COLOURS
    for index, pieces in enumerate(listed):
        with within(f"{field}[{index}]"):
            require_range(pieces.colour, 0, box.colours - 1, "colour")
            require_range(pieces.frogs, 0, box.components.frogs, "frogs")
            require_range(pieces.bullfrogs, 0, box.components.bullfrogs, "bullfrogs")
        frogs[pieces.colour] += pieces.frogs
        bullfrogs[pieces.colour] += pieces.bullfrogs
    return [frogs, bullfrogs]


def _pad(box: Box, pad: BullfrogsPad) -> dict[str, Any]:
    card = _card(box, pad.card, "card")
    pieces = _pieces(box, pad.pieces, "pieces")
    load, spaces = sum(map(sum, pieces)), box.spaces(card)
    require(load <= spaces, "pieces", f"{load} pieces do not fit on {spaces} spaces")
    require_range(pad.deployed, 0, DEPLOY_LIMIT, "deployed")
    cell = _cell(pad.cell, "cell")
    return {"cell": cell, "card": card, "deployed": pad.deployed, "pieces": pieces}


def _pads(box: Box, position: BullfrogsPosition) -> list[dict[str, Any]]:
    pads = []
    taken = {ORIGIN: "the Log"}
    for index, given in enumerate(position.pads):
        with within(f"pads[{index}]"):
            pad = _pad(box, given)
            cell = pad["cell"]
            require(cell not in taken, "cell", f"{cell_text(cell)} is taken by {taken.get(cell)}")
        taken[cell] = f"pads[{index}]"
        pads.append(pad)
    log = _pieces(box, position.log, "log")
    return [*pads, {"cell": ORIGIN, "card": Card.LOG, "deployed": 0, "pieces": log}]


def _player(box: Box, player: BullfrogsPlayer, colour: int) -> dict[str, Any]:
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
            hand[_kind(box, card, field)] += 1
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
        "supply": [player.frogs, player.bullfrogs],
        "lost_bullfrogs": player.lost_bullfrogs,
    }


def _battle(box: Box, battle: BullfrogsBattle) -> dict[str, int]:
    focus = _cell(battle.cell, "cell")
    require_range(battle.winner, 0, box.colours - 1, "winner")
    jumped = 0
    for index, cell in enumerate(battle.jumped_to):
        field = f"jumped_to[{index}]"
        step = _cell(cell, field) - focus
        require(step in STEPS, field, "is not next to the sinking pad")
        require(not jumped >> STEPS.index(step) & 1, field, "a card takes only one jumper")
        jumped |= 1 << STEPS.index(step)
    winner = battle.winner if battle.HasField("winner") else TIE
    return {"focus": focus, "winner": winner, "jumped": jumped}
