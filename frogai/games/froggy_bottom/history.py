"""The latest steps of a race, to and from a position message."""

import functools

from _frogai.games.froggy_bottom.engine import FroggyBottom
from frogai._base.errors import InvalidInputError, require
from frogai._base.faults import Faults
from frogai.games._grid import coordinates, read_cell
from frogai.games._parts import PartReader, or_none, written_parts
from frogai.games.froggy_bottom.moves import move_text
from frogai.games.froggy_bottom.setup import HEIGHT, REMEMBERED_STEPS, WIDTH
from frogai.v1.froggy_bottom_pb2 import FroggyBottomCell, FroggyBottomPosition, FroggyBottomStep

_SKIP = (0, 0)


def with_history(engine: FroggyBottom, state: bytes, position: FroggyBottomPosition) -> bytes:
    in_race = position.phase in (position.PHASE_SLIDE, position.PHASE_FROG, position.PHASE_OVER)
    require(in_race, "history", "is empty before the race and while a coin is flipped")
    most = min(REMEMBERED_STEPS, 2 * position.turns + (position.phase == position.PHASE_FROG))
    found = len(position.history)
    require(found <= most, "history", f"holds at most {most} steps by `turns`, not {found}")
    faults = Faults()
    steps = list(filter(None, _STEPS.all("history", written_parts(position).history, faults)))
    faults.raise_any()
    try:
        replayed = engine.with_history(state, steps)
    except ValueError as error:
        index, move = error.args
        cause = f"{move_text(move)!r} cannot be played on the way to this position"
        raise InvalidInputError(f"history[{index}]", cause) from None
    if replayed is None:
        raise InvalidInputError("history", "does not lead to these frogs and this phase")
    return replayed


def _step(step: FroggyBottomStep) -> tuple[int, int]:
    is_whole = step.HasField("source") == step.HasField("target")
    require(is_whole, "", "needs both source and target, or neither")
    return (
        read_cell(step.source, WIDTH, HEIGHT, "source"),
        read_cell(step.target, WIDTH, HEIGHT, "target"),
    )


_STEPS = PartReader(FroggyBottomStep, or_none(_step))


def write_history(steps: list[tuple[int, int]], position: FroggyBottomPosition) -> None:
    last_is_slide = position.phase == position.PHASE_FROG
    position.history.extend(
        _step_message(*step, is_slide=(len(steps) - index) % 2 == last_is_slide)
        for index, step in enumerate(steps)
    )


@functools.cache
def _step_message(source: int, target: int, *, is_slide: bool) -> FroggyBottomStep:
    if is_slide and (source, target) == _SKIP:
        return FroggyBottomStep()
    return FroggyBottomStep(
        source=FroggyBottomCell(**coordinates(source)),
        target=FroggyBottomCell(**coordinates(target)),
    )
