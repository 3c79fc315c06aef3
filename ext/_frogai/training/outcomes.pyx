"""What a game is expected to come to, and how much of that was luck.

An outcome is each side's payoff, each side's final points, and the chance of a draw.
"""

from libc.stdint cimport uint32_t, uint64_t

from _frogai.game cimport MAX_HISTORY, MAX_MOVES, Engine, Move, State, Value, copy_state
from _frogai.search.evaluator cimport Evaluator, call_a_draw
from _frogai.search.graph.nodes cimport MAX_VALUE, add_value, pack, width_for

cdef enum:
    STALLED_TURNS = 32
    STALLED_OCCURRENCES = 3


cdef list as_outcome(Engine engine, const float* packed):
    return [packed[part] for part in range(engine.side_count, 3 * engine.side_count + 1)]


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
    cdef Value value
    cdef float packed[MAX_VALUE]
    judge.engine.load(data, &world)
    if not judge.appraise(&world, &value):
        call_a_draw(judge.engine, &world, &value)
    pack(judge.engine, &value, packed)
    return as_outcome(judge.engine, packed)


def luck_of(Evaluator judge, bytes data, Move rolled):
    cdef Engine engine = judge.engine
    cdef State world, after
    cdef Move moves[MAX_MOVES]
    cdef uint32_t weights[MAX_MOVES]
    cdef Value value
    cdef float packed[MAX_VALUE]
    cdef float luck[MAX_VALUE]
    cdef float total = 0
    cdef int index
    engine.load(data, &world)
    cdef int count = engine.outcomes(&world, moves, weights)
    for index in range(MAX_VALUE):
        luck[index] = 0
    for index in range(count):
        total += weights[index]
    for index in range(count if count > 1 else 0):
        copy_state(engine, &after, &world)
        engine.apply(&after, moves[index])
        judge.appraise(&after, &value)
        pack(engine, &value, packed)
        add_value(
            luck, packed, (moves[index] == rolled) - weights[index] / total,
            width_for(engine.side_count),
        )
    return as_outcome(engine, luck)


def lambda_returns(
    const float[:, ::1] surprises, const float[:, ::1] forecasts, const int[::1] forecasters,
    const int[::1] ends, const float[:, ::1] outcomes, float trace, float[:, :, ::1] returns,
):
    cdef Py_ssize_t step = ends[ends.shape[0] - 1]
    cdef Py_ssize_t game, seat, part
    cdef float later
    for game in range(ends.shape[0] - 1, -1, -1):
        while step > (ends[game - 1] if game else 0):
            step -= 1
            for seat in range(returns.shape[1]):
                for part in range(returns.shape[2]):
                    if step + 1 == ends[game]:
                        later = outcomes[game, part]
                    else:
                        later = returns[step + 1, seat, part]
                    later -= surprises[step, part]
                    if forecasters[step] == seat:
                        later += (1 - trace) * (forecasts[step, part] - later)
                    returns[step, seat, part] = later
