# Each of these is called with the node's lock held. An edge is returned as its index, or -1.

from _frogai.game cimport Engine, State
from _frogai.search.graph.nodes cimport Edge, Node
from _frogai.search.graph.params cimport Context

cdef float scale_at(const Context* context, const Node* node) noexcept nogil
cdef int select_move(const Context* context, const Node* node, int sets) noexcept nogil
cdef int select_outcome(const Node* node) noexcept nogil
cdef int stand_in(const Context* context, const Node* node) noexcept nogil
cdef int forced_playout(const Context* context, const Node* root) noexcept nogil
cdef void set_priors_from_values(const Context* context, Node* node) noexcept nogil

cdef float lower_bound(const Context* context, const Edge* edge) noexcept nogil
cdef int favourite(
    const Context* context, const Node* node, Engine engine, const State* world
) noexcept nogil
cdef int likeliest(const Context* context, const Node* node) noexcept nogil
cdef int rank(const Context* context, const Node* node, int first, int* order) noexcept nogil
