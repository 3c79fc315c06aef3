cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from _frogai.game cimport MAX_MOVES, Engine, Move, State, Value
from _frogai.search.evaluator cimport LARGEST_BATCH, Evaluator
from _frogai.search.graph.cache cimport Cache
from _frogai.search.graph.information_sets cimport Options
from _frogai.search.graph.nodes cimport Edge, Node
from _frogai.search.graph.params cimport Context
from _frogai.search.graph.repetition cimport Repetition, Trail
from _frogai.search.graph.store cimport Store

cdef enum:
    COUNTLESS = 1 << 30  # visits, at which every child is worth an evaluation


# Children that wait to be evaluated together.
cdef struct Batch:
    int count
    int edges[LARGEST_BATCH]
    uint64_t keys[LARGEST_BATCH]
    Repetition repetitions[LARGEST_BATCH]
    Value values[LARGEST_BATCH]
    State worlds[LARGEST_BATCH]


@cython.final
cdef class Expansion:
    cdef const Context* context
    cdef Store store
    cdef Cache cache
    cdef Evaluator evaluator
    cdef Engine engine
    cdef int64_t evaluations

    # The edges that are being made, on one thread and under no lock.
    cdef int count
    cdef bint has_policy
    cdef Edge edges[MAX_MOVES]
    cdef Move moves[MAX_MOVES]  # for each, a move that it stands for in this world
    cdef int places[MAX_MOVES]  # and that move's among the options, or the edge's in its node
    # These two are large, and few searches reach their ends, so they are not cleared at first.
    cdef float* values  # one for each edge
    cdef Batch* batch

    # The steps, in their order. The first and the last need the lock of a node that exists.

    # An edge for each option that the node, if there is one, lacks. Returns how many.
    cdef int list_edges(self, const Options* options, const Node* node) noexcept nogil
    cdef void evaluate(
        self, const State* world, const Options* options, const Trail* trail, uint32_t visits
    ) noexcept nogil
    # These two give NULL and 0 if the store has no room, and otherwise the node and its option set.
    cdef Node* create(self, const State* world, uint64_t key, const Options* options) noexcept nogil
    cdef int widen(self, Node* node, const Options* options) noexcept nogil

    # The same for edges that a node has, and that have come to be worth an evaluation.

    cdef int list_due(self, const Node* node, int sets, uint32_t visits) noexcept nogil
    cdef void evaluate_due(self, const State* world, const Trail* trail) noexcept nogil
    cdef void fill_in(self, Node* node) noexcept nogil
