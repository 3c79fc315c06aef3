"""Plays moves, and gathers what they did."""

from frogai import Prominence


def effects(state, *moves):
    """Of all the moves in turn, which are played on the state."""
    found = []
    for move in moves:
        found += state.effects(move)
        state.apply(move)
    return found


def story(state, *moves):
    return [str(each) for each in effects(state, *moves) if each.prominence > Prominence.QUIET]


def routes(effect):
    return [(motion.piece, *map(str, motion.route)) for motion in effect.motions]


def sheet(state, seat):
    return {line.label: line.points for line in state.score_sheet()[seat]}
