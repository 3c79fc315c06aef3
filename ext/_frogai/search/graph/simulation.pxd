cimport cython
from libc.stdint cimport int64_t, uint32_t

from _frogai.game cimport Engine, Move, State
from _frogai.random cimport Random
from _frogai.search.clock cimport Clock
from _frogai.search.endgame cimport Solver
from _frogai.search.graph.backup cimport Result
from _frogai.search.graph.expansion cimport Expansion
from _frogai.search.graph.information_sets cimport Options
from _frogai.search.graph.nodes cimport Node
from _frogai.search.graph.params cimport Context
from _frogai.search.graph.repetition cimport LONGEST_PATH, Repetition, Trail
from _frogai.search.graph.store cimport Store


cdef struct Step:
    Node* node
    int side  # that decides there
    uint32_t visits  # of the node, as the descent came by
    bint in_turn  # that is being planned
    bint is_committed
    int edge
    Move move
    Repetition repetition  # of the position that the edge leads to


@cython.final
cdef class Simulator:
    cdef const Context* context
    cdef Store store
    cdef Expansion expansion
    cdef Solver solver
    cdef Engine engine
    cdef int seat
    cdef Random random
    cdef Clock deadline  # for the solver

    # The simulation that is under way.
    cdef State root_world
    cdef State world
    cdef Options options
    cdef Trail trail
    cdef int length  # of the path, in edges
    cdef Step path[LONGEST_PATH + 1]
    cdef Result result  # in the end, of the root
    cdef bint is_exhausted  # every move at the root is solved

    # Of all simulations from this root.
    cdef int64_t simulations
    cdef int depth
    cdef int turns

    # With the chance `commitment` at each decision of the turn, it keeps to the favourite move.
    # It makes from one to `most` simulations, and returns how many.
    cdef int simulate(self, const State* view, float commitment, int most) noexcept nogil
