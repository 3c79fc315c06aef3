"""Gives hints from whichever frogai this Python has. It may use only what the first release had.

Messages come as protobuf bytes, from which a build drops the fields that it does not know.
"""

import sys
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from google.protobuf.json_format import MessageToDict

import frogai


def _known_part(like: Any, data: bytes) -> Any:
    message = type(like).FromString(data)
    message.DiscardUnknownFields()
    return message


def _load(name: str, data: bytes) -> frogai.Game:
    setup = _known_part(frogai.load_game(name).setup, data)
    options = MessageToDict(setup.options)
    return frogai.load_game(name, setup.players, components=setup.components, **options)


def _view(game: frogai.Game, position: Any, seat: int) -> frogai.View:
    try:
        return game.view_from(position, seat)
    except frogai.InvalidInputError as error:
        if error.field != "history":
            raise
    position.ClearField("history")  # which an older build takes only under a house rule
    return game.view_from(position, seat)


def _suggester(bot: str) -> Any:
    """One that lasts for a game, in a build that has such."""
    if hasattr(frogai, "Searcher"):
        return frogai.Searcher(bot).suggest
    return partial(frogai.suggest, bot=bot)


def _serve(connection: Connection) -> None:
    name, setup, bot, limits = connection.recv()
    try:
        game = _load(name, setup)
        state = game.new_state()
        frogai.Dealer(0).settle(state)
        report = frogai.suggest(state.view(state.player), bot, **limits).report
    except frogai.FrogaiError as error:
        connection.send(str(error))
        return
    like = state.to_position()
    connection.send((frogai.__path__[0], report.bot, report.note, game.setup.SerializeToString()))
    seats: dict[int, Any] = {}
    while True:
        position, seat, seed, is_new_game = connection.recv()
        if is_new_game:
            seats.clear()
        try:
            view = _view(game, _known_part(like, position), seat)
            seats[seat] = seats.get(seat) or _suggester(bot)
            hint = seats[seat](view, seed=seed, **limits)
        except frogai.FrogaiError as error:
            connection.send(str(error))
            continue
        turns = [[move.text for move in candidate.turn] for candidate in hint.candidates]
        report = hint.report
        connection.send((turns, report.seconds, report.depth, report.simulations, report.nodes))


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv[1])))
