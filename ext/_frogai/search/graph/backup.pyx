"""What a node is worth.

Visits are counted on edges, and a node's value is worked out afresh from them each time. So it is
right however many parents the node has (Czech, Korus and Kersting, 2021).
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t, uint32_t

from _frogai.game cimport MAX_MOVES
from _frogai.search.graph.nodes cimport (
    ESTIMATED, OptionSet, add_value, copy_value, edge_value, node_value, sets_of
)

cdef float ZEROS[MAX_VALUE]


cdef void update_edge(
    const Context* context, Node* node, int index, const Result* result, int visits
) noexcept nogil:
    cdef Edge* edge = &node.edges[index]
    cdef float* value = edge_value(node, index)
    cdef float weight
    cdef int part
    edge.visits += visits
    edge.in_flight -= 1
    if result.finding == NOTHING:
        return
    if result.child:
        edge.child = result.child
    if edge.status == SOLVED:
        return
    if result.finding == SAMPLE:
        weight = <float>1 / (edge.visits + (edge.status == ESTIMATED))
        for part in range(node.width):
            value[part] += weight * (result.value[part] - value[part])
    else:
        if node.draws_for_later:
            move_in_step(node, value, result.value)
        copy_value(value, result.value, node.width)
    if result.child and result.side != node.side:
        discount(context, value)
    edge.status = SOLVED if result.finding == PROOF else ESTIMATED
    rescore(context, edge, value, node.side)


cdef inline void discount(const Context* context, float* value) noexcept nogil:
    """Each turn takes a little off a lead in utility, so that the quicker win is preferred."""
    cdef float even = <float>1 / context.sides
    cdef int side
    for side in range(context.sides if context.sides > 1 else 0):
        value[side] += context.params.discount * (even - value[side])


cdef inline void move_in_step(Node* node, const float* old, const float* new) noexcept nogil:
    """Shifts the outcomes that have had no visit by what was learned of their stand-in."""
    cdef float change[MAX_VALUE]
    cdef int index
    copy_value(change, new, node.width)
    add_value(change, old, -1, node.width)
    for index in range(node.count):
        if not node.edges[index].visits:
            add_value(edge_value(node, index), change, 1, node.width)


cdef void revalue(const Context* context, Node* node) noexcept nogil:
    cdef const OptionSet* sets = sets_of(node)
    cdef float draws = 0
    cdef int index
    if node.is_settled:
        return
    copy_value(node_value(node), ZEROS, node.width)
    if node.side == CHANCE:
        node.is_solved = add_expectation(node) and not node.varies
    elif node.varies:
        for index in range(node.set_count):
            draws += sets[index].draws
        for index in range(node.set_count):
            add_choice(context, node, 1 << index, sets[index].draws / draws)
    else:
        node.is_solved = add_choice(context, node, 1, 1)


cdef inline bint add_expectation(Node* node) noexcept nogil:
    """Returns whether every outcome is solved."""
    cdef float* value = node_value(node)
    cdef float total = 0
    cdef bint is_solved = True
    cdef int index
    for index in range(node.count):
        total += node.edges[index].prior
        is_solved &= node.edges[index].status == SOLVED
    for index in range(node.count):
        add_value(value, edge_value(node, index), node.edges[index].prior / total, node.width)
    return is_solved


cdef inline bint add_choice(
    const Context* context, Node* node, int sets, float weight
) noexcept nogil:
    """Adds the worth of a choice among the edges of an option set. Returns whether it is solved.

    The best of many estimates is too high, and their mean is dragged down by moves that were only
    tried, so it is a blend of the two.
    """
    cdef float* value = node_value(node)
    cdef uint16_t tried[MAX_MOVES]
    cdef const Edge* edge
    cdef float best_score = -INFINITY
    cdef float mean_weight = context.params.mean_weight
    cdef uint32_t visits = 0
    cdef bint is_solved = node.is_whole
    cdef int count = 0
    cdef int best = 0
    cdef int index
    for index in range(node.count):
        edge = &node.edges[index]
        if not edge.sets & sets:
            continue
        best = index if edge.score > best_score else best
        best_score = max(best_score, edge.score)
        if edge.status != SOLVED:
            is_solved = False
        if edge.status == ESTIMATED:
            visits += edge.visits
            tried[count] = index
            count += edge.visits != 0
    if best_score == -INFINITY:  # a policy has left all of this set unvalued
        best = best_edge(node)
    if node.edges[best].status == SOLVED or not visits:
        add_value(value, edge_value(node, best), weight, node.width)
        return is_solved or node.edges[best].status == SOLVED and best_score > 1
    add_value(value, edge_value(node, best), weight * (1 - mean_weight), node.width)
    weight *= mean_weight / visits
    for index in tried[:count]:
        add_value(value, edge_value(node, index), weight * node.edges[index].visits, node.width)
    return False


cdef int best_edge(const Node* node) noexcept nogil:
    cdef int best = 0
    cdef int index
    for index in range(node.count):
        best = index if node.edges[index].score > node.edges[best].score else best
    return best
