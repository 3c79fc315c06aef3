"""Gives hints from whichever frogai this Python has. It may use only what the first release had.

Messages come as protobuf bytes, from which a build drops the fields that it does not know.
"""

import sys
from contextlib import suppress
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
    while True:
        position, seat, seed = connection.recv()
        try:
            view = game.view_from(_known_part(like, position), seat)
            hint = frogai.suggest(view, bot, seed=seed, **limits)
        except frogai.FrogaiError as error:
            connection.send(str(error))
            continue
        turns = [[move.text for move in candidate.turn] for candidate in hint.candidates]
        report = hint.report
        connection.send((turns, report.seconds, report.depth, report.simulations, report.nodes))


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv[1])))
