"""Checks that the parts of a table fit together: nothing is missing, and the phase can be."""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from frogai._base.errors import InvalidInputError, require
from frogai._base.faults import Faults
from frogai.games.bullfrogs.setup import (
    COLOURS,
    HAND_SIZE,
    ISAAC,
    KINDS,
    LOG,
    MOST_ROLLED_ACTIONS,
    ORIGIN,
    ROW,
    STARTING_PAD,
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
_PHASES_WITH_FULL_PADS = {Position.PHASE_ACTIONS, *_SCORING_PHASES} - {Position.PHASE_SLIDE}


def validate(box: Box, table: Table, faults: Faults) -> None:
    """Raises all faults, with those found in reading the table.

    It also fills in each player's `unplayed`, which follows from the cards that are face up.
    """
    faults.run_checks(_CHECKS, box, table, {pad["cell"]: pad for pad in table["pads"]}, faults)


def _phase_name(table: Table) -> str:
    return Position.Phase.Name(Position.Phase.ValueType(table["phase"]))


def _check_whose_phase(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    phase = table["phase"]
    if not box.solitaire:
        if phase in _SOLITAIRE_PHASES:
            faults.add("phase", f"{_phase_name(table)} occurs only in solitaire")
    elif phase == Position.PHASE_DEAL:
        faults.add("phase", "no hand is dealt in solitaire")
    elif table["turn"] == ISAAC:
        if phase not in _ISAACS_PHASES:
            faults.add("turn", f"{_phase_name(table)} is no part of Isaac's turn")
    elif phase in _ISAACS_PHASES - _SCORING_PHASES:
        faults.add("turn", f"must be 1 in {_phase_name(table)}")


def _check_cards(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    face_up = [*map(sum, zip(*table["won"], strict=True)), 0]
    for pad in table["pads"]:
        face_up[pad["card"]] += 1
    if (found := face_up[STARTING_PAD]) != STARTING_PADS:
        holders = "the table, score piles and discards"
        faults.add("pads", f"{holders} hold {found} starting pads, not {STARTING_PADS}")
    known = len(faults)
    for colour, player in enumerate(table["players"]):
        _count_deck(box, player, colour, face_up[colour * KINDS :], faults)
    if len(faults) == known:
        _check_turn_order(box, table, faults)


def _count_deck(box: Box, player: Player, colour: int, played: list[int], faults: Faults) -> None:
    for kind, copies in enumerate([] if box.is_isaac(colour) else box.copies):
        player["unplayed"][kind] = copies - played[kind]
        if (seen := played[kind] + player["hand"][kind]) > copies:
            faults.add(
                f"players[{colour}].hand" if player["hand"][kind] else "pads",
                f"{box.name(colour)} has {seen} cards of {box.kind_text(kind)} played or in hand, "
                f"but components.deck, whose default is assumed, leaves {copies}",
            )
            return
    left, hidden = sum(player["unplayed"]), _held(player) + player["pile"]
    if hidden != left:
        faults.add(
            f"players[{colour}].draw_pile",
            f"{box.name(colour)}'s hand and draw pile hold {hidden} cards, but {left} are not on "
            "the table, in a score pile or discarded",
        )


def _count_pieces(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    for piece, (word, total) in enumerate((("frogs", box.frogs), ("bullfrogs", box.bullfrogs))):
        in_pond = map(sum, zip(*[pad["pieces"][piece] for pad in table["pads"]], strict=True))
        for colour, (player, placed) in enumerate(zip(table["players"], in_pond, strict=False)):
            found = placed + player["supply"][piece] + piece * player["lost_bullfrogs"]
            expected = 0 if piece and box.is_isaac(colour) else total
            if found != expected:
                cause = f"{box.name(colour)} has {found} {word} in all, not {expected}"
                faults.add(f"players[{colour}].{word}", cause)


def _held(player: Player) -> int:
    return sum(player["hand"]) + player["unknown"]


def _check_turn_order(box: Box, table: Table, faults: Faults) -> None:
    phase, turn = table["phase"], table["turn"]
    players = table["players"][: box.players]
    left = [_held(player) + player["pile"] for player in players]
    if box.solitaire:
        drawn = int(phase == Position.PHASE_PLAY)
        if _held(players[0]) != drawn:
            faults.add("players[0].hand", f"must hold {drawn} cards now")
        has_played = turn != ISAAC and phase not in (Position.PHASE_DRAW, Position.PHASE_PLAY)
    else:
        has_played = phase not in (Position.PHASE_DEAL, Position.PHASE_PLAY)
        _check_hands(box, table, left, has_played, faults)
    if has_played and left[turn] == box.deck_size:
        faults.add("phase", f"{box.name(turn)} has played no card yet")
    if any(left):
        faults.require(phase != Position.PHASE_OVER, "phase", "cards remain to be played")
    else:
        faults.require(has_played, "phase", "every card has been played, so the game is over")


def _check_hands(box: Box, table: Table, left: list[int], has_played: bool, faults: Faults) -> None:
    """Any seat may have started. Those that have had this round's turn sit just before `turn`."""
    phase, turn = table["phase"], table["turn"]
    dealing = phase == Position.PHASE_DEAL
    round_start = box.deck_size if dealing else left[turn] + has_played
    have_gone = False
    for seat in [*range(turn, box.colours), *range(turn)]:
        held = _held(table["players"][seat])
        if seat != turn:
            have_gone |= bool(held) if dealing else left[seat] < round_start
        expected = round_start - (has_played if seat == turn else have_gone and not dealing)
        if left[seat] != expected:
            faults.add(
                "turn",
                f"in {_phase_name(table)} of {box.name(turn)}'s turn {box.name(seat)} would have "
                f"{expected} cards left to play, not {left[seat]}",
            )
        size = min(left[seat], HAND_SIZE - (seat == turn and has_played))
        size = 0 if dealing and not have_gone else size
        if dealing and seat == turn:
            faults.require(held < HAND_SIZE, f"players[{seat}].hand", "is already dealt")
        elif held != size:
            cause = f"must hold {size} cards, not {held}; give a hidden card as KIND_UNKNOWN"
            faults.add(f"players[{seat}].hand", cause)
    if phase == Position.PHASE_DRAW:
        faults.require(table["players"][turn]["pile"], "phase", "the draw pile is empty")


def _room(box: Box, pad: Pad) -> int:
    frogs, bullfrogs = pad["pieces"]
    return 1 if pad["card"] == LOG else box.spaces(pad["card"]) - sum(frogs) - sum(bullfrogs)


def _check_loads(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    phase, any_full = table["phase"], False
    for pad in faults.each("pads", table["pads"]):
        room = _room(box, pad)
        any_full |= room <= 0
        if room < 0:
            spaces = box.spaces(pad["card"])
            faults.add("pieces", f"{spaces - room} pieces do not fit on {spaces} spaces")
        elif room == 0 and phase not in _PHASES_WITH_FULL_PADS:
            cause = f"is full, so it would have sunk before {_phase_name(table)}"
            faults.add("pieces", f"the pad at {cell_text(pad['cell'])} {cause}")
    if phase == Position.PHASE_BATTLE:
        faults.require(any_full, "phase", "no pad is full, so there is no battle")


def _detached(pond: Pond) -> set[int]:
    detached, group = pond.keys() - {ORIGIN}, [ORIGIN]
    for cell in group:
        for step in STEPS:
            if cell + step in detached:
                detached.remove(cell + step)
                group.append(cell + step)
    return detached


def _check_group(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    phase, detached = table["phase"], _detached(pond)
    if phase == Position.PHASE_SLIDE:
        faults.require(detached, "phase", "no pad is detached, so there is nothing to slide")
    if detached and phase not in _SCORING_PHASES:
        index, cell = next(entry for entry in enumerate(pond) if entry[1] in detached)
        cause = f"is not connected to the Log, as every pad is in {_phase_name(table)}"
        faults.add(f"pads[{index}].cell", f"{cell_text(cell)} {cause}")


def _check_actions(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    phase, focus, actions_left = table["phase"], table["focus"], table["actions_left"]
    acting = phase == Position.PHASE_ACTIONS
    for index, pad in enumerate(table["pads"]):
        if pad["deployed"] and not (acting and _is_in_line(pad["cell"], focus)):
            cause = "is set only in PHASE_ACTIONS, on a pad in line with the card just played"
            faults.add(f"pads[{index}].deployed", cause)
    if acting:
        card = pond[focus]["card"] if focus in pond else LOG
        if card // KINDS != table["turn"]:
            faults.add("played", f"{cell_text(focus)} holds no card of {box.name(table['turn'])}'s")
            return
        unspent = box.deck[card % KINDS].actions - sum(pad["deployed"] for pad in table["pads"])
        require(unspent > 0, "actions_left", "the deploys have used all of the card's actions")
        faults.in_range(actions_left, 1, unspent, "actions_left")
    elif phase == Position.PHASE_ISAAC_WILD:
        faults.in_range(actions_left, 1, MOST_ROLLED_ACTIONS, "actions_left")
    elif actions_left:
        faults.add("actions_left", f"must be 0 in {_phase_name(table)}")


def _is_in_line(cell: int, other: int) -> bool:
    return cell != other and (cell // ROW == other // ROW or cell % ROW == other % ROW)


def _check_battle(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    """Each check rests on the one before, so the first fault is raised."""
    if table["phase"] != Position.PHASE_JUMP:
        return
    focus = table["focus"]
    if focus not in pond or focus == ORIGIN:
        raise InvalidInputError("battle.cell", f"{cell_text(focus)} holds no pad")
    served = [focus + step for way, step in enumerate(STEPS) if table["jumped"] >> way & 1]
    require(all(cell in pond for cell in served), "battle.jumped_to", "names an empty cell")
    sinking = pond[focus]
    if (lost := _room(box, sinking)) != len(served):
        cause = f"the sinking pad has lost {lost} pieces, but {len(served)} have jumped"
        raise InvalidInputError("battle.jumped_to", cause)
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


def _check_isaac(box: Box, table: Table, pond: Pond, faults: Faults) -> None:
    if not box.solitaire:
        return
    cell = table["isaac"]
    if table["phase"] == Position.PHASE_ISAAC_ADRIFT:
        if cell in pond:
            faults.add("isaac", f"the card at {cell_text(cell)} has not sunk")
    elif cell not in pond:
        faults.add("isaac", f"{cell_text(cell)} holds no card")
    if table["phase"] == Position.PHASE_ISAAC_WILD:
        faults.require(len(pond) > 1, "phase", "the Log is alone, so Isaac has nowhere to go")


# Each check, with the fields that must have been read for it.
_CHECKS = (
    (_check_whose_phase, "phase turn"),
    (_check_loads, "phase"),
    (
        _check_cards,
        "phase turn pads.card discarded players.hand players.draw_pile players.score_pile",
    ),
    (_count_pieces, "pads.pieces log players.frogs players.bullfrogs players.lost_bullfrogs"),
    (_check_group, "phase pads.cell"),
    (_check_actions, "phase turn pads played actions_left"),
    (_check_battle, "phase pads battle"),
    (_check_isaac, "phase pads.cell isaac"),
)
