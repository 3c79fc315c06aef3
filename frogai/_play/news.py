"""The moves made since people last had a say, told as they may see them."""

from itertools import groupby

from frogai._play.journal import Step
from frogai._play.screen import Line, Screen, sentence
from frogai._play.seating import Seating
from frogai._play.words import seat_name
from frogai._state import CHANCE, Snapshot

_LONGEST_DEAL = 12  # outcomes in a row; the board tells of a longer run better than a list does


def tell(screen: Screen, seating: Seating, steps: list[Step]) -> None:
    for player, members in groupby(steps, lambda step: step.before.player):
        run = list(members)
        name = seat_name(run[0].before.game, player)
        lines = [line_of(seating, step) for step in run]
        if player in seating.bots and seating.outcomes_are_typed:
            screen.heading(f"Make {'these moves' if run[1:] else 'this move'} for {name}:")
            screen.lines(lines, "bold green")
            continue
        if player == CHANCE and len(run) > _LONGEST_DEAL:
            shown = _LONGEST_DEAL - 1
            lines[:-shown] = [Line("", "...", f"{len(run) - shown} earlier draws.")]
        screen.lines([lines[0]._replace(label=name), *lines[1:]])


def line_of(seating: Seating, step: Step) -> Line:
    moment = step.before
    seen = seating.seen(moment, step.move)
    if moment.player == CHANCE and seen not in moment.legal_moves():
        return Line("", seen.text, sentence(moment.situation))
    # A snapshot, unlike a state, can describe a masked move.
    return Line("", seen.text, Snapshot(moment.game, moment._data).describe(seen))
