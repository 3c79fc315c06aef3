"""A move as short text, as typed fields and in English."""

from _frogai.games.bullfrogs.engine import Verb
from frogai.games.bullfrogs.setup import (
    COLOUR_NAMES,
    KINDS,
    MOVEMENTS,
    ORIGIN,
    STEPS,
    Box,
    cell_text,
    write_cell,
)
from frogai.v1.bullfrogs_pb2 import BullfrogsMove

PIECES = ("frog", "bullfrog")
_TYPED_PIECES = (BullfrogsMove.PIECE_FROG, BullfrogsMove.PIECE_BULLFROG)
_TYPED_MOVEMENTS = BullfrogsMove.Movement.values()[1:]
_VERBS = {verb.value: verb for verb in Verb}


def split_move(move: int) -> tuple[Verb, int, int]:
    """The verb, cell and detail: see `Verb` in table.pxi."""
    return _VERBS[move & 15], move >> 4 & 0x3FFF, move >> 18


def move_text(box: Box, move: int) -> str:
    verb, cell, detail = split_move(move)
    high, low = divmod(detail, 4)
    at = cell_text(cell)
    match verb:
        case Verb.DO_PLAY:
            return f"play {box.kind_text(detail)} {at}"
        case Verb.DO_DEPLOY:
            return f"deploy {PIECES[detail]} {at}"
        case Verb.DO_REDEPLOY:
            return f"redeploy {at} to {cell_text(detail)}"
        case Verb.DO_SABOTAGE:
            return f"sabotage {COLOUR_NAMES[high]} {at} to {cell_text(cell + STEPS[low])}"
        case Verb.DO_STOP:
            return "stop"
        case Verb.DO_BATTLE:
            return f"battle {at}"
        case Verb.DO_JUMP:
            return f"jump {COLOUR_NAMES[high]} {PIECES[low]} to {at}"
        case Verb.DO_SLIDE:
            return f"slide {at} to {cell_text(detail)}"
        case Verb.DO_DRAW:
            return f"draw {box.kind_text(detail)}"
        case Verb.DO_ROLL:
            return f"roll {MOVEMENTS[high]} {low}"
        case Verb.DO_ISAAC:
            return f"isaac to {at}"


def move_fields(box: Box, move: int) -> BullfrogsMove:
    """Setting fields costs a fraction of what nested constructors do."""
    verb, cell, detail = split_move(move)
    high, low = divmod(detail, 4)
    typed = BullfrogsMove()
    match verb:
        case Verb.DO_PLAY:
            typed.play.card.CopyFrom(box.kind_message(detail))
            write_cell(typed.play.target, cell)
        case Verb.DO_DEPLOY:
            typed.deploy.piece = _TYPED_PIECES[detail]
            write_cell(typed.deploy.target, cell)
        case Verb.DO_REDEPLOY:
            write_cell(typed.redeploy.source, cell)
            write_cell(typed.redeploy.target, detail)
        case Verb.DO_SABOTAGE:
            typed.sabotage.colour = high
            write_cell(typed.sabotage.source, cell)
            write_cell(typed.sabotage.target, cell + STEPS[low])
        case Verb.DO_STOP:
            typed.stop.SetInParent()
        case Verb.DO_BATTLE:
            write_cell(typed.battle, cell)
        case Verb.DO_JUMP:
            typed.jump.colour, typed.jump.piece = high, _TYPED_PIECES[low]
            write_cell(typed.jump.target, cell)
        case Verb.DO_SLIDE:
            write_cell(typed.slide.source, cell)
            write_cell(typed.slide.target, detail)
        case Verb.DO_DRAW:
            typed.draw.CopyFrom(box.kind_message(detail))
        case Verb.DO_ROLL:
            typed.roll.movement, typed.roll.actions = _TYPED_MOVEMENTS[high], low
        case Verb.DO_ISAAC:
            write_cell(typed.isaac, cell)
    return typed


def move_english(box: Box, move: int) -> str:
    verb, cell, detail = split_move(move)
    high, low = divmod(detail, 4)
    place = place_name(cell)
    match verb:
        case Verb.DO_PLAY:
            return f"Play {card_name(box, detail)} at {cell_text(cell)}."
        case Verb.DO_DEPLOY:
            return f"Deploy a {PIECES[detail]} to {place}."
        case Verb.DO_REDEPLOY:
            return f"Redeploy a frog from {place} to {place_name(detail)}."
        case Verb.DO_SABOTAGE:
            way = f"from {place} to {place_name(cell + STEPS[low])}"
            return f"Sabotage {box.name(high)}'s frog {way}."
        case Verb.DO_STOP:
            return "Take no more actions."
        case Verb.DO_BATTLE:
            return f"Decide the battle on {place}."
        case Verb.DO_JUMP:
            return f"Jump {box.name(high)}'s {PIECES[low]} to {place}."
        case Verb.DO_SLIDE:
            return f"Slide {place} to {cell_text(detail)}."
        case Verb.DO_DRAW:
            return f"Draw {card_name(box, detail)}."
        case Verb.DO_ROLL:
            return f"Isaac rolls {MOVEMENTS[high]} and {low} action{'s' * (low > 1)}."
        case Verb.DO_ISAAC:
            return f"Move Isaac to {place}."


def place_name(cell: int) -> str:
    return "the Log" if cell == ORIGIN else f"the pad at {cell_text(cell)}"


def card_name(box: Box, kind: int) -> str:
    if kind == KINDS:
        return "a hidden card"
    return f"a {box.deck[kind].actions}-action card with {box.deck[kind].spaces} spaces"
