"""SuggestMove and Analyze."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from frogai import Hint, Stop
from frogai._analysis.hint import Query
from frogai._rpc.responses import Fields, hint_fields
from frogai._search.budget import Budget
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.handlers.search_requests import read_request
from frogai_server.scheduling.scheduler import Job

_INSTANT = 1e-6  # seconds; in which any bot still gives a whole legal turn


def suggest_move(call: Call, message: Any, config: Config) -> Job:
    return _plan(call, message, config, in_rounds=False)


def analyze(call: Call, message: Any, config: Config) -> Job:
    return _plan(call, message, config, in_rounds=True)


def _plan(call: Call, message: Any, config: Config, *, in_rounds: bool) -> Job:
    request = read_request(call.game, message, config)
    call.bot, call.seed = str(request.bot), request.seed
    query = Query(request.view, request.bot, request.seed, request.candidates)

    def answers(cutoff: float, stop: Stop) -> Iterator[Fields]:
        seconds = max(cutoff - time.monotonic(), _INSTANT)
        budget = Budget(replace(request.bot.limits, seconds=seconds), stop)
        for hint, final in query.hints(budget, in_rounds=in_rounds):
            call.simulations = hint.report.simulations
            report = replace(hint.report, seconds=call.elapsed)
            fields = hint_fields(request.view, Hint(hint.candidates, report))
            yield {**fields, "final": final} if in_rounds else fields

    return Job(answers, request.seconds, request.threads, request.is_brief)
