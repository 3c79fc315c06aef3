"""The searches' oracles: plain recursion, with no pruning and no table."""

import functools

import frogai
from _frogai.search.evaluator import Evaluator
from frogai._model.internals import data_of, engine_of


def expectimax(engine, world, depth, seat, in_turns=False):
    """Each seat's utility. With two sides, both play for or against the utility of `seat`."""
    player = engine.player_of(world)
    if player == frogai.NOBODY or depth == 0:
        return [Evaluator(engine, each).value_of(world)[0] for each in range(engine.players)]
    if player == frogai.CHANCE:
        outcomes = engine.outcomes_of(world)
        total = sum(weight for _, weight in outcomes)
        values = [
            [value * weight / total for value in expectimax(engine, after, depth, seat, in_turns)]
            for outcome, weight in outcomes
            for after in [engine.after(world, outcome)]
        ]
        return [sum(column) for column in zip(*values, strict=True)]
    values = [
        expectimax(engine, after, depth - step(engine, player, after, in_turns), seat, in_turns)
        for move in engine.search_moves_of(world)
        for after in [engine.after(world, move)]
    ]
    if engine.side_count > 2:
        return max(values, key=lambda value: value[player])
    choose = max if engine.sides[player] == engine.sides[seat] else min
    return choose(values, key=lambda value: value[seat])


def step(engine, mover, after, in_turns):
    """The depth that a move uses up."""
    return not in_turns or engine.player_of(after) != mover


def leaves_within(engine, world, depth, most, in_turns=False):
    """Whether `expectimax` would see at most so many nodes."""
    waiting = [(world, depth)]
    for _ in range(most):
        if not waiting:
            return True
        world, depth = waiting.pop()
        if depth:
            mover = engine.player_of(world)
            afters = [engine.after(world, move) for move in engine.search_moves_of(world)]
            waiting += [(each, depth - step(engine, mover, each, in_turns)) for each in afters]
            waiting += [(engine.after(world, m), depth) for m, _ in engine.outcomes_of(world)]
    return False


def exact_payoff(state, seat):
    """The payoff of perfect play to the end, over every legal move, for one or two sides."""
    engine = engine_of(state.game)

    @functools.cache
    def solve(world):
        player = engine.player_of(world)
        if player == frogai.NOBODY:
            return engine.payoffs_of(world)[seat]
        if player == frogai.CHANCE:
            outcomes = engine.outcomes_of(world)
            total = sum(weight for _, weight in outcomes)
            return sum(
                solve(engine.after(world, move)) * weight / total for move, weight in outcomes
            )
        choose = max if engine.sides[player] == engine.sides[seat] else min
        return choose(solve(engine.after(world, move)) for move in engine.moves_of(world))

    return solve(data_of(state))
