"""Checks that the parts of a table fit together: nothing is missing, and the phase can be."""

from __future__ import annotations

from collections import Counter
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from _frogai.games.bullfrogs.engine import Card
from frogai._base.errors import require, require_range
from frogai.games.bullfrogs.setup import (
    COLOURS,
    HAND_SIZE,
    ISAAC,
    KINDS,
    MOST_ROLLED_ACTIONS,
    ORIGIN,
    ROW,
    STARTING_PADS,
    STEPS,
    TIE,
    Box,
    cell_text,
)
from frogai.v1.bullfrogs_pb2 import BullfrogsPosition as Position

if TYPE_CHECKING:
    from _frogai.games.bullfrogs.engine import Pad, Player, Table

    Pond = dict[int, Pad]

_SOLITAIRE_PHASES = {
    Position.PHASE_ISAAC_ROLL,
    Position.PHASE_ISAAC_WILD,
    Position.PHASE_ISAAC_ADRIFT,
}
_SCORING_PHASES = {
    Position.PHASE_BATTLE,
    Position.PHASE_JUMP,
    Position.PHASE_SLIDE,
    Position.PHASE_ISAAC_ADRIFT,
}
_ISAACS_PHASES = _SOLITAIRE_PHASES | _SCORING_PHASES


def validate(box: Box, table: Table) -> None:
    """Also fills in each player's `unplayed`, which follows from the cards that are face up."""
    pond = {pad["cell"]: pad for pad in table["pads"]}
    _check_whose_phase(box, table)
    _count_cards(box, table)
    _count_pieces(box, table)
    _check_turn_order(box, table)
    _check_pond(box, table, pond)
    _check_actions(box, table, pond)
    if table["phase"] == Position.PHASE_JUMP:
        _check_battle(box, table, pond)
    if box.solitaire:
        _check_isaac(table, pond)


def _phase_name(table: Table) -> str:
    return Position.Phase.Name(Position.Phase.ValueType(table["phase"]))


def _check_whose_phase(box: Box, table: Table) -> None:
    phase, name = table["phase"], _phase_name(table)
    if not box.solitaire:
        require(phase not in _SOLITAIRE_PHASES, "phase", f"{name} occurs only in solitaire")
        return
    require(phase != Position.PHASE_DEAL, "phase", "no hand is dealt in solitaire")
    if table["turn"] == ISAAC:
        require(phase in _ISAACS_PHASES, "turn", f"{name} is no part of Isaac's turn")
    else:
        require(phase not in _ISAACS_PHASES - _SCORING_PHASES, "turn", f"must be 1 in {name}")


def _count_cards(box: Box, table: Table) -> None:
    face_up = Counter(pad["card"] for pad in table["pads"])
    for pile in table["won"]:
        face_up.update(dict(enumerate(pile)))
    require(
        face_up[Card.STARTING_PAD] == STARTING_PADS,
        "pads",
        f"the table, score piles and discards hold {face_up[Card.STARTING_PAD]} starting pads, "
        f"not {STARTING_PADS}",
    )
    for colour, player in enumerate(table["players"]):
        player["unplayed"] = [0] * KINDS
        for kind, copies in enumerate([] if box.is_isaac(colour) else box.copies):
            player["unplayed"][kind] = copies - face_up[colour * KINDS + kind]
            seen = face_up[colour * KINDS + kind] + player["hand"][kind]
            require(
                seen <= copies,
                f"players[{colour}].hand" if player["hand"][kind] else "pads",
                f"{box.name(colour)} has {seen} cards of {box.kind_text(kind)} played or in hand, "
                f"but components.deck, whose default is assumed, leaves {copies}",
            )
        left = sum(player["unplayed"])
        hidden = _held(player) + player["pile"]
        require(
            hidden == left,
            f"players[{colour}].draw_pile",
            f"{box.name(colour)}'s hand and draw pile hold {hidden} cards, but {left} are not on "
            "the table, in a score pile or discarded",
        )


def _count_pieces(box: Box, table: Table) -> None:
    for colour, player in enumerate(table["players"]):
        totals = (box.components.frogs, 0 if box.is_isaac(colour) else box.components.bullfrogs)
        for piece, word in enumerate(("frogs", "bullfrogs")):
            found = player["supply"][piece] + piece * player["lost_bullfrogs"]
            found += sum(pad["pieces"][piece][colour] for pad in table["pads"])
            require(
                found == totals[piece],
                f"players[{colour}].{word}",
                f"{box.name(colour)} has {found} {word} in all, not {totals[piece]}",
            )


def _held(player: Player) -> int:
    return sum(player["hand"]) + player["unknown"]


def _check_turn_order(box: Box, table: Table) -> None:
    phase, turn = table["phase"], table["turn"]
    players = table["players"][: box.setup.players]
    left = [_held(player) + player["pile"] for player in players]
    if box.solitaire:
        drawn = int(phase == Position.PHASE_PLAY)
        require(_held(players[0]) == drawn, "players[0].hand", f"must hold {drawn} cards now")
        has_played = turn != ISAAC and phase not in (Position.PHASE_DRAW, Position.PHASE_PLAY)
    else:
        has_played = phase not in (Position.PHASE_DEAL, Position.PHASE_PLAY)
        _check_hands(box, table, left, has_played)
    if has_played:
        require(left[turn] < box.deck_size, "phase", f"{box.name(turn)} has played no card yet")
    else:
        require(any(left), "phase", "every card has been played, so the game is over")
    require(phase != Position.PHASE_OVER or not any(left), "phase", "cards remain to be played")


def _check_hands(box: Box, table: Table, left: list[int], has_played: bool) -> None:
    """Any seat may have started. Those that have had this round's turn sit just before `turn`."""
    phase, turn = table["phase"], table["turn"]
    dealing = phase == Position.PHASE_DEAL
    round_start = box.deck_size if dealing else left[turn] + has_played
    have_gone = False
    for seat in [*range(turn, box.colours), *range(turn)]:
        player = table["players"][seat]
        if seat != turn:
            have_gone |= bool(_held(player)) if dealing else left[seat] < round_start
        expected = round_start - (has_played if seat == turn else have_gone and not dealing)
        require(
            left[seat] == expected,
            "turn",
            f"in {_phase_name(table)} of {box.name(turn)}'s turn {box.name(seat)} would have "
            f"{expected} cards left to play, not {left[seat]}",
        )
        field = f"players[{seat}].hand"
        if dealing and seat == turn:
            require(_held(player) < HAND_SIZE, field, "is already dealt")
            continue
        size = min(left[seat], HAND_SIZE - (seat == turn and has_played))
        size = 0 if dealing and not have_gone else size
        require(
            _held(player) == size,
            field,
            f"must hold {size} cards, not {_held(player)}; give a hidden card as KIND_UNKNOWN",
        )
    if phase == Position.PHASE_DRAW:
        require(table["players"][turn]["pile"], "phase", "the draw pile is empty")


def _room(box: Box, pad: Pad) -> int:
    return 1 if pad["card"] == Card.LOG else box.spaces(pad["card"]) - sum(map(sum, pad["pieces"]))


def _detached(pond: Pond) -> list[int]:
    group = [ORIGIN]
    for cell in group:
        group += [cell + step for step in STEPS if cell + step in pond and cell + step not in group]
    return [cell for cell in pond if cell not in group]


def _check_pond(box: Box, table: Table, pond: Pond) -> None:
    phase, name = table["phase"], _phase_name(table)
    cells = list(pond)
    full = [cell for cell, pad in pond.items() if not _room(box, pad)]
    detached = _detached(pond)
    if phase == Position.PHASE_BATTLE:
        require(full, "phase", "no pad is full, so there is no battle")
    if phase == Position.PHASE_SLIDE:
        require(detached, "phase", "no pad is detached, so there is nothing to slide")
    if full:
        require(
            phase in {Position.PHASE_ACTIONS, *_SCORING_PHASES} - {Position.PHASE_SLIDE},
            f"pads[{cells.index(full[0])}].pieces",
            f"the pad at {cell_text(full[0])} is full, so it would have sunk before {name}",
        )
    if detached:
        require(
            phase in _SCORING_PHASES,
            f"pads[{cells.index(detached[0])}].cell",
            f"{cell_text(detached[0])} is not connected to the Log, as every pad is in {name}",
        )


def _check_actions(box: Box, table: Table, pond: Pond) -> None:
    phase, focus = table["phase"], table["focus"]
    acting = phase == Position.PHASE_ACTIONS
    for index, pad in enumerate(table["pads"]):
        cell = pad["cell"]
        in_line = cell != focus and (cell // ROW == focus // ROW or cell % ROW == focus % ROW)
        require(
            not pad["deployed"] or (acting and in_line),
            f"pads[{index}].deployed",
            "is set only in PHASE_ACTIONS, on a pad in line with the card just played",
        )
    if acting:
        card = pond[focus]["card"] if focus in pond else Card.LOG
        require(
            card // KINDS == table["turn"],
            "played",
            f"{cell_text(focus)} holds no card of {box.name(table['turn'])}'s",
        )
        unspent = box.deck[card % KINDS].actions - sum(pad["deployed"] for pad in table["pads"])
        require(unspent > 0, "actions_left", "the deploys have used all of the card's actions")
        require_range(table["actions_left"], 1, unspent, "actions_left")
    elif phase == Position.PHASE_ISAAC_WILD:
        require_range(table["actions_left"], 1, MOST_ROLLED_ACTIONS, "actions_left")
    else:
        require(not table["actions_left"], "actions_left", f"must be 0 in {_phase_name(table)}")


def _check_battle(box: Box, table: Table, pond: Pond) -> None:
    focus = table["focus"]
    require(focus in pond and focus != ORIGIN, "battle.cell", f"{cell_text(focus)} holds no pad")
    served = [focus + step for way, step in enumerate(STEPS) if table["jumped"] >> way & 1]
    require(all(cell in pond for cell in served), "battle.jumped_to", "names an empty cell")
    sinking = pond[focus]
    require(
        _room(box, sinking) == len(served),
        "battle.jumped_to",
        f"the sinking pad has lost {_room(box, sinking)} pieces, but {len(served)} have jumped",
    )
    waiting = [focus + step for step in STEPS if focus + step in pond.keys() - served]
    require(
        any(map(any, sinking["pieces"])) and any(_room(box, pond[cell]) for cell in waiting),
        "phase",
        "nothing more can jump, so the pad would have sunk",
    )
    require(
        table["winner"] in _possible_winners(box, sinking["pieces"], len(served)),
        "battle.winner",
        "does not fit the pieces on the sinking pad",
    )


def _possible_winners(box: Box, pieces: list[list[int]], gone: int) -> set[int]:
    """Who could have won a battle from which some unknown pieces have since jumped."""
    winners = set()
    jumpers = [(colour, strength) for colour in range(box.colours) for strength in (1, 2)]
    for jumped in combinations_with_replacement(jumpers, gone):
        strengths = [pieces[0][colour] + 2 * pieces[1][colour] for colour in range(COLOURS)]
        for colour, strength in jumped:
            strengths[colour] += strength
        best = max(strengths)
        winners.add(strengths.index(best) if strengths.count(best) == 1 else TIE)
    return winners


def _check_isaac(table: Table, pond: Pond) -> None:
    cell = table["isaac"]
    if table["phase"] == Position.PHASE_ISAAC_ADRIFT:
        require(cell not in pond, "isaac", f"the card at {cell_text(cell)} has not sunk")
    else:
        require(cell in pond, "isaac", f"{cell_text(cell)} holds no card")
    if table["phase"] == Position.PHASE_ISAAC_WILD:
        require(len(pond) > 1, "phase", "the Log is alone, so Isaac has nowhere to go")
