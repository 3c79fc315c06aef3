# Nodes, edges and their values.
#
# A thread holds a node's lock whenever it reads or writes anything of it that can change, its edges
# included, and never holds two locks at once.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _frogai.game cimport MAX_SEATS, Engine, Move, Value

# A place in the store. 0 is none.
ctypedef uint32_t Address

cdef enum:
    OPTION_SETS = 16  # that one node tells apart; a bit for each in `Edge.sets`
    QUAD = 4
    MAX_VALUE = 3 * MAX_SEATS + 2

cdef enum Status:
    UNVALUED  # the policy thinks too little of it, for the visits that its node has had
    ESTIMATED
    SOLVED  # by the rules, so that nothing more can be learned


cdef struct Edge:
    Move move  # as the searching seat observes it
    uint32_t visits
    float score  # the mover's utility; a proved win lies above all others, and a proved loss below
    float prior  # a probability
    Address child
    uint16_t sets  # the option sets that it belongs to
    uint8_t status
    uint8_t in_flight  # simulations that have gone down it and are not yet back


# The moves that a rival has in some worlds, and how often they have come about.
cdef struct OptionSet:
    uint32_t key
    uint32_t draws


# After it come its value, and its option sets if it varies.
cdef struct Node:
    uint64_t key
    Edge* edges  # followed by a value for each. They move when more are added
    Address next  # in its bucket of the transposition table
    uint32_t visits
    uint16_t count  # of edges
    uint8_t lock
    uint8_t width  # of a value
    int8_t side  # that decides, or CHANCE
    uint8_t varies  # what can happen here differs between worlds
    uint8_t draws_for_later
    uint8_t set_count
    uint8_t is_whole  # no move has been pruned but by proof
    uint8_t has_unvalued  # edges
    uint8_t is_solved
    uint8_t is_settled  # solved by the endgame solver, so that its edges no longer matter
    uint8_t solver_tries


cdef inline float* node_value(const Node* node) noexcept nogil:
    return <float*>(node + 1)


cdef inline OptionSet* sets_of(const Node* node) noexcept nogil:
    return <OptionSet*>(node_value(node) + node.width)


cdef inline float* edge_value(const Node* node, int edge) noexcept nogil:
    return <float*>(node.edges + node.count) + edge * node.width


cdef inline size_t header_size(int width, bint varies) noexcept nogil:
    return sizeof(Node) + width * sizeof(float) + varies * OPTION_SETS * sizeof(OptionSet)


cdef inline size_t edges_size(int width, int count) noexcept nogil:
    return count * (sizeof(Edge) + width * sizeof(float))


cdef inline int edge_for(const Node* node, Move move, int guess) noexcept nogil:
    """Its index, or -1. The search starts at the index `guess`."""
    cdef int index
    for index in range(guess, node.count):
        if node.edges[index].move == move:
            return index
    for index in range(min(guess, node.count)):
        if node.edges[index].move == move:
            return index
    return -1


# ---- Values
#
# A value is an array of floats: each side's utility, each side's payoff, each side's final points,
# and the chance of a draw. Zeros fill it up to whole quads, each of which is one vector.

cdef inline int width_for(int sides) noexcept nogil:
    return (3 * sides + QUAD) // QUAD * QUAD


cdef inline void pack(Engine engine, const Value* value, float* packed) noexcept nogil:
    cdef int sides = engine.side_count
    cdef int seat, side
    memset(packed + width_for(sides) - QUAD, 0, QUAD * sizeof(float))
    for seat in range(engine.players):
        side = engine.side[seat]
        packed[side] = value.utility[seat]
        packed[sides + side] = value.payoff[seat]
        packed[2 * sides + side] = value.points[seat]
    packed[3 * sides] = value.draw


cdef inline void copy_value(float* copy, const float* value, int width) noexcept nogil:
    cdef int quad
    for quad in range(width // QUAD):
        memcpy(copy + QUAD * quad, value + QUAD * quad, QUAD * sizeof(float))


cdef inline void add_value(
    float* total, const float* value, float weight, int width
) noexcept nogil:
    cdef float sums[QUAD]
    cdef int part
    for _ in range(width // QUAD):
        for part in range(QUAD):
            sums[part] = total[part] + weight * value[part]
        memcpy(total, sums, sizeof(sums))
        total += QUAD
        value += QUAD
