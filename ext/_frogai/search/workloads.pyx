"""The core's basic steps in tight loops, for `frogai bench` to time and for perft to count.

Each loop returns something that depends on all of its work, so that none is optimised away.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from _frogai.game cimport CHANCE, MAX_MOVES, NOBODY, Engine, Move, State, copy_state
from _frogai.random cimport Random, seeded


cdef inline int list_all(Engine engine, const State* world, Move* moves) noexcept nogil:
    cdef uint32_t weights[MAX_MOVES]
    cdef int player = engine.player(world)
    if player == CHANCE:
        return engine.outcomes(world, moves, weights)
    return 0 if player == NOBODY else engine.moves(world, moves)


cdef int64_t count_paths(Engine engine, const State* world, int depth) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef State after
    cdef int count = list_all(engine, world, moves)
    cdef int64_t paths = 0
    cdef int index
    if depth == 1:
        return count
    for index in range(count):
        copy_state(engine, &after, world)
        engine.apply(&after, moves[index])
        paths += count_paths(engine, &after, depth - 1)
    return paths


def perft(Engine engine, bytes data, int depth):
    cdef State world
    cdef int64_t paths = 1
    engine.load(data, &world)
    if depth > 0:
        with nogil:
            paths = count_paths(engine, &world, depth)
    return paths


def copy_states(Engine engine, bytes data, int64_t times):
    cdef State worlds[2]
    cdef int64_t turn
    engine.load(data, &worlds[0])
    with nogil:
        for turn in range(times):
            copy_state(engine, &worlds[~turn & 1], &worlds[turn & 1])
    return engine.hash(&worlds[times & 1])


def generate_moves(Engine engine, bytes data, int64_t times):
    cdef State world
    cdef Move moves[MAX_MOVES]
    cdef int64_t total = 0
    engine.load(data, &world)
    with nogil:
        for _ in range(times):
            total += list_all(engine, &world, moves)
    return total


def play_out(Engine engine, bytes data, int64_t times):
    cdef State start, world
    cdef Random random = seeded(times)
    cdef uint64_t digest = 0
    engine.load(data, &start)
    with nogil:
        for _ in range(times):
            copy_state(engine, &world, &start)
            engine.playout(&world, &random)
            digest ^= world.words[0]
    return digest
