"""SuggestMove and Analyze."""

from collections.abc import Iterator
from typing import Any

from frogai import Stop
from frogai._analysis.hint import Query
from frogai._analysis.restrictions import read_restriction
from frogai._rpc.responses import Fields, hint_fields, to_duration
from frogai_server.calls import Call
from frogai_server.config import Config
from frogai_server.handlers.rules import position_of
from frogai_server.handlers.search_requests import budget_until, movers_view, read_search
from frogai_server.scheduling.scheduler import Job


def suggest_move(call: Call, message: Any, config: Config) -> Job:
    return _plan(call, message, config, in_rounds=False)


def analyze(call: Call, message: Any, config: Config) -> Job:
    return _plan(call, message, config, in_rounds=True)


def _plan(call: Call, message: Any, config: Config, *, in_rounds: bool) -> Job:
    moment = position_of(call.game, message)
    terms = read_search(call, moment.game, message.search, config)
    view = movers_view(moment)
    restriction = None
    if message.only or message.avoid:
        only, avoid = ([each.moves for each in starts] for starts in (message.only, message.avoid))
        restriction = read_restriction(view, only, avoid)
    # A weak level is an opponent, which is asked on every turn and for its move alone.
    explains = message.search.HasField("candidates") or "blur" not in terms.bot.options
    candidates = terms.candidates if explains else 1
    query = Query(view, terms.bot, terms.seed, candidates, restriction)

    def answers(cutoff: float, stop: Stop) -> Iterator[Fields]:
        budget = budget_until(cutoff, terms.bot.limits, stop)
        for hint, final in query.hints(budget, in_rounds=in_rounds):
            call.simulations = hint.report.simulations
            if call.is_abandoned:
                continue
            fields = hint_fields(view, hint, explains=explains)
            fields["report"].elapsed.CopyFrom(to_duration(call.elapsed))
            yield {**fields, "final": final} if in_rounds else fields

    return Job(answers, terms.seconds, terms.threads)
