"""Plays moves, and tells what each did to those who saw it and to those who did not."""

from collections.abc import Sequence
from typing import Any

from frogai._base.errors import IllegalMoveError, within
from frogai._base.seeds import derive_seed
from frogai._model.dealer import Dealer
from frogai._model.internals import (
    advance,
    code_of,
    data_of,
    effects_of,
    engine_of,
    find_move,
    message_of,
)
from frogai._model.state import CHANCE, Move, Snapshot, to_move_message
from frogai._rpc.effects import effect_fields, score_sheet_messages
from frogai._rpc.responses import Fields
from frogai._rpc.spectators import spectators_view


def standing(moment: Snapshot) -> Fields:
    """The fields with which any response gives a position."""
    return {
        "position": moment.to_position(),
        "scores": moment.scores(),
        "score_sheets": score_sheet_messages(moment),
    }


def play_all(moment: Snapshot, moves: Sequence[Any], seed: int | None) -> list[Fields]:
    """Plays a request's moves. With a seed, the chance that they leave open is rolled."""
    events = []
    for index, message in enumerate(moves):
        if seed is not None and moment.player == CHANCE and not _is_legal(moment, message):
            events += roll(moment, seed)
        with within(f"moves[{index}]"):
            events.append(play(moment, find_move(moment, message)))
    return events if seed is None else events + roll(moment, seed)


def roll(moment: Snapshot, seed: int) -> list[Fields]:
    """Plays chance up to the next decision. The position is mixed in, so a seed can be reused."""
    dealer = Dealer(derive_seed(seed, data_of(moment)))
    events = []
    while moment.player == CHANCE:
        events.append(play(moment, dealer.draw(moment)))
    return events


def play(moment: Snapshot, move: Move) -> Fields:
    """Plays a legal move, and gives its event."""
    code, seats = code_of(move), range(moment.game.players)
    witnesses, mask = engine_of(moment.game).sight(data_of(moment), code)
    seen_by = [seat for seat in seats if witnesses >> seat & 1]
    event = {
        "move": message_of(moment, code),
        "effects": _effects(moment, code),
        "by": to_move_message(moment.player),
        "seen_by": seen_by,
    }
    if len(seen_by) < len(seats):
        public = spectators_view(moment)
        event |= {"masked": message_of(public, mask), "masked_effects": _effects(public, mask)}
    advance(moment, code)
    return event


def _effects(moment: Snapshot, code: int) -> list[Fields]:
    return list(map(effect_fields, effects_of(moment, code)))


def _is_legal(moment: Snapshot, message: Any) -> bool:
    try:
        find_move(moment, message)
    except IllegalMoveError:
        return False
    return True
