"""Searches that look no further than the end of the mover's turn.

Such a turn reveals nothing, so any one world that fits the view serves for all of them.
"""

from libc.stdint cimport uint64_t

from _frogai.game cimport MAX_MOVES, Engine, Move, State, Value, copy_state
from _frogai.random cimport Random, random_below, seeded
from _frogai.search.evaluator cimport Evaluator


cdef Move best_step(
    Evaluator evaluator, const State* world, const Move* moves, int count
) noexcept nogil:
    cdef State after
    cdef Value value
    cdef Move best = moves[0]
    cdef float best_utility = -1
    cdef int index
    for index in range(count if count > 1 else 0):
        copy_state(evaluator.engine, &after, world)
        evaluator.engine.apply(&after, moves[index])
        evaluator.appraise(&after, &value)
        if value.utility[evaluator.seat] > best_utility:
            best_utility = value.utility[evaluator.seat]
            best = moves[index]
    return best


def finish_turn(Evaluator evaluator, bytes data, list start):
    cdef Engine engine = evaluator.engine
    cdef State world
    cdef Move moves[MAX_MOVES]
    cdef Move move
    cdef int count
    cdef int choices = 0
    cdef list turn = []
    engine.load(data, &world)
    while engine.player(&world) == evaluator.seat:
        count = engine.search_moves(&world, moves)
        choices += count > 1
        if len(turn) < len(start):
            move = start[len(turn)]
        else:
            move = best_step(evaluator, &world, moves, count)
        engine.apply(&world, move)
        turn.append(move)
    return turn, choices, engine.dump(&world)


def sample_turns(Evaluator evaluator, bytes data, int count, uint64_t seed):
    cdef Engine engine = evaluator.engine
    cdef int seat = evaluator.seat
    cdef State start, world
    cdef Move moves[MAX_MOVES]
    cdef Move move
    cdef Value value
    cdef Random random = seeded(seed)
    cdef list samples = []
    engine.load(data, &start)
    for _ in range(count):
        turn = []
        copy_state(engine, &world, &start)
        while engine.player(&world) == seat:
            move = moves[random_below(&random, engine.moves(&world, moves))]
            engine.apply(&world, move)
            turn.append(move)
        evaluator.appraise(&world, &value)
        samples.append((value.utility[seat], value.payoff[seat], turn))
    return samples
