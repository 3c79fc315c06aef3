"""The moves made since people last had a say, told as they may see them."""

from collections.abc import Iterator
from itertools import groupby

from frogai._model.state import CHANCE
from frogai._model.words import Line, seat_name
from frogai._session.journal import Step
from frogai._session.seating import Seating
from frogai._session.telling import CORRECTED, told
from frogai._terminal.screen import Screen

_LONGEST_DEAL = 12  # outcomes in a row; the board tells of a longer run better than a list does
_DEAL_TAIL = 4


def tell(screen: Screen, seating: Seating, steps: list[Step]) -> None:
    """At a table the engine's moves stand out, since somebody has to make them."""

    def is_for_hands(step: Step) -> bool:
        return seating.outcomes_are_entered and step.before.player in seating.bots

    for by_hand, members in groupby(steps, is_for_hands):
        part = list(members)
        if by_hand:
            name = seat_name(part[0].before.game, part[0].before.player)
            screen.heading(f"Make {'these moves' if part[1:] else 'this move'} for {name}:")
            screen.lines((line_of(seating, step) for step in part), "bold green")
        else:
            screen.say("")
            screen.lines(_labelled(seating, part))


def _labelled(seating: Seating, steps: list[Step]) -> Iterator[Line]:
    for player, members in groupby(steps, lambda step: step.before.player):
        run = list(members)
        lines = [line_of(seating, step) for step in run]
        if player == CHANCE and len(run) > _LONGEST_DEAL:
            lines[:-_DEAL_TAIL] = [Line("", "...", f"{len(run) - _DEAL_TAIL} earlier draws.")]
        yield lines[0]._replace(label=seat_name(run[0].before.game, player))
        yield from lines[1:]


def line_of(seating: Seating, step: Step) -> Line:
    if step.is_correction:
        return CORRECTED
    return told(step.before, seating.seen(step.before, step.move))
