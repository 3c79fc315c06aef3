cimport cython
from libc.stdint cimport int64_t, uint64_t

from _frogai.game cimport Engine, Move, State, Value
from _frogai.search.clock cimport Clock
from _frogai.search.evaluator cimport Evaluator

cdef enum:
    DEEPEST = 64  # decisions and chance events; it bounds the stack
    TRANSPOSITIONS = 1 << 16


@cython.final
cdef class Solver:
    cdef Evaluator evaluator
    cdef Engine engine
    cdef int seat  # who decides at the start
    cdef bint content_to_win
    cdef Clock clock
    cdef int64_t allowance
    cdef uint64_t salt  # makes nothing of what an earlier search left in the table
    cdef uint64_t table[TRANSPOSITIONS]
    cdef Move line[DEEPEST]
    cdef Move killers[DEEPEST]
    cdef Move best_line[DEEPEST]
    cdef int best_length  # 0 until a line is found
    cdef Value best_value

    cdef readonly int64_t nodes
    cdef readonly bint complete
    cdef readonly bint unavoidable

    # Whether the best end to this turn settles what the position is worth: `best_value`.
    cdef bint solve_last_turn(self, const State* world, int64_t nodes, Clock clock) noexcept nogil
    cdef void begin(self, const State* world, int64_t nodes, Clock clock) noexcept nogil
    cdef inline bint may_go_on(self, int length) noexcept nogil
    cdef inline bint is_won(self) noexcept nogil
    cdef void try_endings(self, const State* world, int length) noexcept nogil
    cdef void weigh(self, const State* ending, int length) noexcept nogil
    cdef bint wins(self, const State* world, int length, int own_turns) noexcept nogil
