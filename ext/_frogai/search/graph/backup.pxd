# Each of these is called with the node's lock held.

from _frogai.game cimport CHANCE
from _frogai.search.graph.nodes cimport MAX_VALUE, SOLVED, Address, Edge, Node
from _frogai.search.graph.params cimport Context

cdef enum Finding:
    NOTHING
    ESTIMATE
    PROOF
    SAMPLE  # of an ending that turns on a secret, which is worth its mean over the worlds


# What a simulation brings back up an edge.
cdef struct Result:
    Finding finding
    Address child  # or 0, if the edge leads to no node
    int side  # that decides at the child
    float value[MAX_VALUE]


cdef void update_edge(
    const Context* context, Node* node, int index, const Result* result, int visits
) noexcept nogil
# Works a node's value out afresh from its edges, and whether it is solved.
cdef void revalue(const Context* context, Node* node) noexcept nogil


cdef inline void rescore(
    const Context* context, Edge* edge, const float* value, int side
) noexcept nogil:
    if side == CHANCE:
        return
    cdef float payoff = value[context.sides + side]
    edge.score = value[side]
    if edge.status == SOLVED:
        edge.score += (payoff >= context.winning) - (payoff <= context.losing)
