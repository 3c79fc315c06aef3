"""PlayBots."""

import time
from collections.abc import Iterator
from typing import Any

from frogai import Stop
from frogai._analysis.hint import Query
from frogai._base.errors import require_range
from frogai._base.seeds import derive_seed, fresh_seed
from frogai._model.internals import data_of, legal_codes, message_of
from frogai._model.state import Snapshot
from frogai._rpc.responses import Fields, result_message
from frogai._search.budget import StopReason
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.handlers.events import play, play_all, roll, standing
from frogai_server.handlers.rules import (
    MOST_MOVES,
    MOST_SEATS,
    position_of,
    require_at_most,
    view_for,
)
from frogai_server.handlers.search_requests import budget_until, read_search
from frogai_server.scheduling.scheduler import Job

_ENOUGH_EVENTS = 2000  # after which no turn is begun, so that any client can take the response


def play_bots(call: Call, message: Any, config: Config) -> Job:
    require_at_most(message.moves, MOST_MOVES, "moves")
    require_at_most(message.seats, MOST_SEATS, "seats")
    moment = position_of(call.game, message)
    terms = read_search(call, moment.game, message.search, config)
    for index, seat in enumerate(message.seats):
        require_range(seat, 0, moment.game.players - 1, f"seats[{index}]")
    seed = message.seed if message.HasField("seed") else fresh_seed()
    events = play_all(moment, message.moves, seed)
    for seat in range(moment.game.players):
        view_for(moment, seat)  # whoever rolls chance for all must have all of their secrets

    def answers(cutoff: float, stop: Stop) -> Iterator[Fields]:
        is_first = True
        while moment.player in message.seats and (is_first or len(events) < _ENOUGH_EVENTS):
            view = moment.view(moment.player)
            query = Query(view, terms.bot, derive_seed(terms.seed, data_of(view)), 1)
            ends = min(cutoff, time.monotonic() + terms.seconds)
            budget = budget_until(ends, terms.bot.limits, stop)
            ((hint, _),) = query.hints(budget, in_rounds=False)
            call.simulations += hint.report.simulations
            # A turn that the end of the call cut short is left for the next call.
            is_hurried = ends == cutoff and hint.report.stop_reason == StopReason.TIME
            if not is_first and (is_hurried or stop.is_set() or time.monotonic() >= cutoff):
                break
            events.extend(play(moment, move) for move in hint.turn)
            events.extend(roll(moment, seed))
            is_first = False
        if not call.is_abandoned:
            yield {**standing(moment), "events": events, **_what_is_next(moment)}

    return Job(answers, config.max_seconds, terms.threads)


def _what_is_next(moment: Snapshot) -> Fields:
    if moment.is_over:
        return {"result": result_message(moment)}
    view = moment.view(moment.player)
    moves = [message_of(view, code) for code in legal_codes(view)]
    return {"view": view.to_position(), "legal_moves": moves}
