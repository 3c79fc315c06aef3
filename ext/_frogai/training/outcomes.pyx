"""What a game is expected to come to, and how much of that was luck.

An outcome is each side's payoff, each side's final points, and the chance of a draw.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

import numpy as np

from _frogai.game cimport CHANCE, MAX_HISTORY, MAX_MOVES, Engine, Move, State, Value, copy_state
from _frogai.search.evaluator cimport Evaluator, call_a_draw
from _frogai.search.graph.nodes cimport MAX_VALUE, add_value, copy_value, pack, width_for

cdef enum:
    STALLED_TURNS = 32
    STALLED_OCCURRENCES = 3


def is_stalled(Engine engine, bytes data):
    cdef State world
    cdef uint64_t keys[MAX_HISTORY]
    engine.load(data, &world)
    if not engine.repetition_key(&world):
        return False
    is_long = engine.history(&world, keys) >= STALLED_TURNS
    return is_long or engine.occurrences_of(data) >= STALLED_OCCURRENCES


def final_outcome(Evaluator judge, bytes data):
    cdef State world
    cdef float packed[MAX_VALUE]
    judge.engine.load(data, &world)
    value_at_the_end(judge, &world, packed)
    return as_outcome(judge.engine, packed)


def luck_of(Evaluator judge, bytes data, Move rolled):
    cdef State world
    cdef float after[MAX_VALUE]
    cdef float luck[MAX_VALUE]
    judge.engine.load(data, &world)
    weigh_roll(judge, &world, rolled, after, luck)
    return as_outcome(judge.engine, luck)


def lambda_returns(
    Evaluator judge, const uint32_t[::1] moves, const int64_t[::1] meant, int first, float trace
):
    cdef Engine engine = judge.engine
    cdef int sides = engine.side_count
    cdef int width = width_for(sides)
    cdef int count = len(moves)
    # Of each step: the value after it, the part of that which was luck, and how far it is trusted.
    cdef float[:, ::1] values = np.zeros((count, width), np.float32)
    cdef float[:, ::1] surprises = np.zeros((count, width), np.float32)
    cdef float[::1] trust = np.zeros(count, np.float32)
    cdef float later[MAX_VALUE]
    cdef State world
    cdef Move move
    cdef int step, player, part
    memset(&world, 0, sizeof(State))
    engine.start(&world)
    for step in range(first):
        engine.apply(&world, moves[step])
    for step in range(first, count):
        player = engine.player(&world)
        move = moves[step] if meant[step] < 0 else meant[step]
        if player == CHANCE:
            weigh_roll(judge, &world, move, &values[step, 0], &surprises[step, 0])
        else:
            value_after(judge, &world, move, &values[step, 0])
        engine.apply(&world, moves[step])
        if move != moves[step]:
            trust[step] = 1
        elif step + 1 < count and (player == CHANCE or engine.player(&world) != player):
            trust[step] = 1 - trace
    value_at_the_end(judge, &world, later)
    for step in range(count - 1, first - 1, -1):
        for part in range(width):
            later[part] += trust[step] * (values[step, part] - later[part]) - surprises[step, part]
            values[step, part] = later[part]
    return np.asarray(values)[first:, sides:3 * sides + 1]


cdef list as_outcome(Engine engine, const float* packed):
    return [packed[part] for part in range(engine.side_count, 3 * engine.side_count + 1)]


cdef void value_at_the_end(Evaluator judge, const State* world, float* packed) noexcept:
    cdef Value value
    if not judge.appraise(world, &value):
        call_a_draw(judge.engine, world, &value)
    pack(judge.engine, &value, packed)


cdef void value_after(Evaluator judge, const State* world, Move move, float* packed) noexcept:
    """As a search would first value it."""
    cdef State after
    cdef Value value
    copy_state(judge.engine, &after, world)
    judge.engine.apply(&after, move)
    judge.engine.quiesce(&after)
    judge.appraise(&after, &value)
    pack(judge.engine, &value, packed)


cdef void weigh_roll(
    Evaluator judge, const State* world, Move rolled, float* after, float* luck
) noexcept:
    """The value after one outcome, and how far that is above the mean of them all."""
    cdef Move moves[MAX_MOVES]
    cdef uint32_t weights[MAX_MOVES]
    cdef float value[MAX_VALUE]
    cdef int width = width_for(judge.engine.side_count)
    cdef int count = judge.engine.outcomes(world, moves, weights)
    cdef float total = 0
    cdef int index
    for index in range(count):
        total += weights[index]
    memset(luck, 0, width * sizeof(float))
    for index in range(count):
        value_after(judge, world, moves[index], value)
        add_value(luck, value, (moves[index] == rolled) - weights[index] / total, width)
        if moves[index] == rolled:
            copy_value(after, value, width)
