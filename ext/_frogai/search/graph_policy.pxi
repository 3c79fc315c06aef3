# Which edge a walk takes, and what a node is worth.
#
# A value is an array of floats: each side's utility, each side's payoff, each side's final points,
# and the chance of a draw.

cdef enum:
    MAX_VALUE = 3 * MAX_SEATS + 1
    TABULATED = 1024  # visit counts whose inverse roots are looked up

cdef float VIRTUAL_LOSS = 0.02  # for each other walk that is under way down an unvisited edge
cdef float OWED_VISITS = 0.5  # to each move at the root, for the root of its equal share
cdef float DISCOUNT = 0.001  # of a lead for each turn, so that the quicker of two wins is preferred

cdef float INVERSE_ROOT[TABULATED]
for _count in range(TABULATED):
    INVERSE_ROOT[_count] = 1 / sqrtf(_count + 1)


cdef struct Policy:
    int sides
    float exploration  # in utility
    float spread  # the utility that lies between a good and a bad result in ordinary play
    float winning  # any payoff from here up is the highest
    float losing


cdef inline float uncertainty(uint32_t visits) noexcept nogil:
    return INVERSE_ROOT[visits] if visits < TABULATED else 1 / sqrtf(visits + 1)


cdef inline float rank_of(
    const Policy* policy, const float* value, int side, bint is_closed
) noexcept nogil:
    if side == CHANCE:
        return 0
    cdef float payoff = value[policy.sides + side]
    if is_closed:
        return value[side] + (payoff >= policy.winning) - (payoff <= policy.losing)
    return value[side]


cdef inline bint is_won(const Edge* edge) noexcept nogil:
    return edge.is_closed and edge.rank > 1


# ---- Selection

cdef inline int select(
    const Store* store, const Policy* policy, const Node* node, int sets
) noexcept nogil:
    """The open edge with the highest upper confidence bound, or -1 if none is open."""
    cdef const Edge* edges = edges_of(node)
    cdef float urge = policy.exploration * sqrtf(logf(node.visits + 1))
    cdef float best_score = -INFINITY
    cdef float score, bonus
    cdef int best = -1
    cdef int index
    for index in range(node.count):
        if edges[index].is_closed or not edges[index].sets & sets:
            continue
        bonus = uncertainty(edges[index].visits + edges[index].walkers)
        score = edges[index].rank + urge * bonus
        if edges[index].walkers:
            score -= VIRTUAL_LOSS * policy.spread * bonus * edges[index].walkers
            score -= not edges[index].child
        if score > best_score:
            best_score = score
            best = index
    return best


cdef inline int most_neglected(const Node* node) noexcept nogil:
    """At chance, the open outcome that has had least of its share of the visits, or -1."""
    cdef const Edge* edges = edges_of(node)
    cdef float best_score = 0
    cdef float score
    cdef int best = -1
    cdef int index
    for index in range(node.count):
        score = edges[index].prior / (edges[index].visits + edges[index].walkers + 1)
        if score > best_score and not edges[index].is_closed:
            best_score = score
            best = index
    return best


cdef inline int overdue(const Node* root) noexcept nogil:
    """A move at the root that has had less than every move is owed, or -1.

    What is owed grows with the root of the budget, and so costs ever less of it.
    """
    cdef const Edge* edges = edges_of(root)
    cdef uint32_t owed = <uint32_t>(OWED_VISITS * sqrtf(<float>root.visits / root.count))
    cdef int index
    for index in range(root.count):
        if edges[index].visits + edges[index].walkers < owed and not edges[index].is_closed:
            return index
    return -1


cdef inline float merit(const Policy* policy, const Edge* edge) noexcept nogil:
    """What decides the move that is played: a lower confidence bound."""
    if edge.is_closed:
        return edge.rank
    return edge.rank - policy.exploration * uncertainty(edge.visits)


# ---- Backups

cdef inline void add_value(
    const Store* store, float* total, const float* value, float weight
) noexcept nogil:
    cdef int index
    for index in range(store.width):
        total[index] += weight * value[index]


cdef inline void revalue(const Store* store, const Policy* policy, Node* node) noexcept nogil:
    cdef float* value = value_at(store, node, node.count)
    cdef const OptionSet* sets = sets_of(node)
    cdef float draws = 0
    cdef int index
    memset(value, 0, store.width * sizeof(float))
    if node.side == CHANCE:
        node.is_closed = add_expectation(store, node, value) and not node.varies
    elif node.varies:
        for index in range(node.set_count):
            draws += sets[index].draws
        for index in range(node.set_count):
            add_choice(store, policy, node, 1 << index, value, sets[index].draws / draws)
    else:
        node.is_closed = add_choice(store, policy, node, 1, value, 1)


cdef inline bint add_expectation(const Store* store, const Node* node, float* value) noexcept nogil:
    """Returns whether every outcome is closed."""
    cdef const Edge* edges = edges_of(node)
    cdef float total = 0
    cdef bint is_closed = True
    cdef int index
    for index in range(node.count):
        total += edges[index].prior
        is_closed &= edges[index].is_closed
    for index in range(node.count):
        add_value(store, value, value_at(store, node, index), edges[index].prior / total)
    return is_closed


cdef inline bint add_choice(
    const Store* store, const Policy* policy, const Node* node, int sets, float* value, float weight
) noexcept nogil:
    """Adds the worth of a choice among some edges, and returns whether that is settled."""
    cdef const Edge* edges = edges_of(node)
    cdef float best_rank = -INFINITY
    cdef bint is_closed = node.is_whole
    cdef int best = 0
    cdef int index
    for index in range(node.count):
        if edges[index].sets & sets:
            is_closed &= edges[index].is_closed
            if edges[index].rank > best_rank:
                best_rank = edges[index].rank
                best = index
    add_value(store, value, value_at(store, node, best), weight)
    return is_closed or is_won(&edges[best])
