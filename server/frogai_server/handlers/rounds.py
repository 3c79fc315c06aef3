"""Carries out a request by its cutoff: in one search, or in rounds of doubling budget."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace

from frogai import Hint, Limits, Stop, StopReason, suggest
from frogai_server.handlers.search_requests import SearchRequest

_INSTANT = 1e-6  # seconds; in which any bot still gives a whole legal turn
_FIRST_ROUND = {"seconds": 0.01, "simulations": 64, "depth": 1}  # at least
_SETTLED = (StopReason.SOLVED, StopReason.FORCED, StopReason.FINISHED)


def search_in_rounds(
    request: SearchRequest, cutoff: float, stop: Stop, *, in_rounds: bool
) -> Iterator[tuple[Hint, bool]]:
    """Yields each hint, with whether it is the final one. `cutoff` is on the monotonic clock.

    Early rounds take ..., an eighth and a quarter of the budget, and the last takes what is left.
    """
    whole = request.bot.limits
    if whole.seconds:
        whole = replace(whole, seconds=_time_to(cutoff))
    spent = 0
    best: Hint | None = None
    for limits in _early_rounds(whole) if in_rounds else []:
        hint = _search(request, limits, cutoff, stop)
        spent += hint.report.simulations
        if stop.is_set() or time.monotonic() >= cutoff or hint.report.stop_reason in _SETTLED:
            break
        best = hint
        yield hint, False
    else:
        if whole.simulations:
            whole = replace(whole, simulations=max(whole.simulations - spent, 1))
        hint = _search(request, whole, cutoff, stop)
    if best and _was_cut_short(hint, best):
        hint = Hint(best.candidates, replace(best.report, stop_reason=hint.report.stop_reason))
    yield hint, True


def _time_to(cutoff: float) -> float:
    return max(cutoff - time.monotonic(), _INSTANT)


def _early_rounds(whole: Limits) -> Iterator[Limits]:
    scaled = {name: value for name, value in whole.given().items() if name in _FIRST_ROUND}
    room = min((value / _FIRST_ROUND[name] for name, value in scaled.items()), default=1)
    for halvings in range(math.floor(math.log2(room)), 1, -1):
        yield Limits(
            seconds=whole.seconds and whole.seconds / 2**halvings,
            simulations=whole.simulations and whole.simulations >> halvings,
            depth=whole.depth and whole.depth >> halvings,
            threads=whole.threads,
        )


def _search(request: SearchRequest, limits: Limits, cutoff: float, stop: Stop) -> Hint:
    hint = suggest(
        request.view,
        str(request.spec),
        seconds=min(limits.seconds or request.seconds, _time_to(cutoff)),
        simulations=limits.simulations,
        depth=limits.depth,
        threads=limits.threads,
        seed=request.seed,
        candidates=request.candidates,
        stop=stop,
    )
    return Hint(hint.candidates, replace(hint.report, bot=request.bot_name, note=request.bot.note))


def _was_cut_short(hint: Hint, earlier: Hint) -> bool:
    interrupted = hint.report.stop_reason in (StopReason.TIME, StopReason.CANCELLED)
    return interrupted and hint.report.nodes < earlier.report.nodes
