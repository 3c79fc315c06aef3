"""The methods that need no search. Each takes a request and gives the fields of its response."""

import copy
from collections.abc import Iterable, Sized
from typing import Any

from frogai._base.errors import require, require_range, within
from frogai._model.game import Game, game_for, read_position
from frogai._model.internals import (
    advance,
    code_of,
    find_move,
    legal_codes,
    message_of,
)
from frogai._model.pictures import picture
from frogai._model.state import CHANCE, Move, Snapshot, View
from frogai._rpc.responses import Fields, result_message, rules_fields
from frogai._rpc.spectators import spectators_move, spectators_view
from frogai_server.handlers.events import play_all, roll, standing

MOST_MOVES = 1000  # in one call
MOST_DRAWN_MOVES = 64
MOST_SEATS = 64  # entries in a list of them
_REMEMBERED_POSITIONS = 256

# An app sends each position several times: for its moves or a hint, and then to play on.
_positions: dict[tuple[str, bytes, bool], Snapshot] = {}


def require_at_most(entries: Sized, most: int, field: str) -> None:
    require(len(entries) <= most, field, f"has {len(entries)} entries, and the limit is {most}")


def read_moves(start: Snapshot, messages: Iterable[Any], field: str) -> list[Move]:
    """Moves of any seats and of chance, each legal after those before it."""
    moment, moves = start.copy(), []
    for index, message in enumerate(messages):
        with within(f"{field}[{index}]"):
            moves.append(find_move(moment, message))
        advance(moment, code_of(moves[-1]))
    return moves


def view_for(moment: Snapshot, seat: int) -> View:
    require_range(seat, 0, moment.game.players - 1, "seat")
    with within("position"):
        return moment.view(seat)


def position_of(game: str, request: Any, *, played: bool = False) -> Snapshot:
    """With `played` it is the start of a record, and keeps the rules that it was played by."""
    require(request.HasField("position"), "position", "is required")
    key = game, request.position.SerializeToString(), played
    if (moment := _positions.get(key)) is None:
        with within("position"):
            moment = read_position(game, request.position, played=played)
        if len(_positions) >= _REMEMBERED_POSITIONS:
            _positions.clear()
        _positions[key] = moment
    return moment.copy()


def new_game(game: str, request: Any) -> Fields:
    state = _game_of(game, request).new_state()
    events = roll(state, request.seed) if request.HasField("seed") else []
    return {**standing(state), "events": events}


def list_moves(game: str, request: Any) -> Fields:
    moment = position_of(game, request)
    if moment.player != CHANCE:
        return {"moves": [message_of(moment, code) for code in legal_codes(moment)]}
    messages = []
    for move, probability in moment.chance_outcomes():
        messages.append(copy.copy(message_of(moment, code_of(move))))
        messages[-1].probability = probability
    return {"moves": messages}


def apply_moves(game: str, request: Any) -> Fields:
    require_at_most(request.moves, MOST_MOVES, "moves")
    moment = position_of(game, request)
    events = play_all(moment, request.moves, request.seed if request.HasField("seed") else None)
    return {**standing(moment), "events": events, "result": result_message(moment)}


def get_view(game: str, request: Any) -> Fields:
    moment = position_of(game, request)
    if request.HasField("seat"):
        require(not request.spectator, "spectator", "does not go with `seat`")
        return standing(view_for(moment, request.seat))
    require(request.spectator, "seat", "is required, unless `spectator` is set")
    return standing(spectators_view(moment))


def draw_position(game: str, request: Any) -> Fields:
    require_at_most(request.turn, MOST_DRAWN_MOVES, "turn")
    moment = position_of(game, request)
    if request.HasField("seat"):
        require(not request.reveal_secrets, "reveal_secrets", "does not go with `seat`")
        moment = view_for(moment, request.seat)
    elif not request.reveal_secrets:
        moment = spectators_view(moment)
        return {"svg": picture(moment, _as_all_see(moment, request.turn))}
    return {"svg": picture(moment, read_moves(moment, request.turn, "turn"))}


def _as_all_see(start: Snapshot, turn: Iterable[Any]) -> list[Move]:
    moment, seen = start.copy(), []
    for index, message in enumerate(turn):
        with within(f"turn[{index}]"):
            seen.append(spectators_move(moment, find_move(moment, message)))
        advance(moment, code_of(seen[-1]))
    return seen


def describe_rules(game: str, request: Any) -> Fields:
    return rules_fields(_game_of(game, request))


def _game_of(game: str, request: Any) -> Game:
    with within("setup"):
        return game_for(game, request.setup)
