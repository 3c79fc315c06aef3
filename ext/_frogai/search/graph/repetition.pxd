# What going round in circles is worth. Nothing else in the search decides that.
#
# Unless the rules end the game, a repetition proves nothing: either side may choose otherwise next
# time. So it changes an estimate, and never solves a node.

from libc.stdint cimport uint64_t

from _frogai.game cimport MAX_HISTORY, Engine, State, Value
from _frogai.search.evaluator cimport call_a_draw
from _frogai.search.graph.nodes cimport MAX_VALUE, copy_value, pack, width_for

cdef enum:
    LONGEST_PATH = 512  # edges in one simulation

cdef enum Repetition:
    NOVEL
    REVISIT  # of a position that the game has been through
    LOOP  # back to a position of this same simulation, the root included


# The repetition keys of the game so far, and then those of a simulation.
cdef struct Trail:
    int played  # how many are from before the root
    int count
    uint64_t keys[MAX_HISTORY + LONGEST_PATH + 1]


cdef inline void extend(Trail* trail, uint64_t key) noexcept nogil:
    trail.keys[trail.count] = key
    trail.count += key != 0


cdef inline Repetition repetition_of(const Trail* trail, uint64_t key) noexcept nogil:
    cdef int index
    for index in range(trail.count - 1 if key else -1, -1, -1):
        if trail.keys[index] == key:
            return REVISIT if index < trail.played else LOOP
    return NOVEL


cdef inline void revalue_repetition(
    Engine engine, const State* world, Repetition repetition, int seat, float* value
) noexcept nogil:
    """A loop is a draw, since the search has found that both sides would choose it.

    A revisit takes away the searching seat's lead, which it has already failed to cash from there.
    It leaves a rival's lead alone: a seat that is behind must not count on a second reprieve.
    """
    cdef Value draw
    cdef float packed[MAX_VALUE]
    cdef int side = engine.side[seat]
    call_a_draw(engine, world, &draw)
    pack(engine, &draw, packed)
    if repetition == LOOP or value[side] > packed[side]:
        copy_value(value, packed, width_for(engine.side_count))
