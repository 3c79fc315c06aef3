# Which edge a walk takes, and what a node is worth.
#
# A value is an array of floats: each side's utility, each side's payoff, each side's final points,
# and the chance of a draw. Zeros fill it up to whole quads.

cdef enum:
    MAX_VALUE = 3 * MAX_SEATS + 2
    ONE_DRAW = 512  # visits for which the likeliest card drawn for later stands for all
    TABULATED = 1024  # visit counts whose inverse roots are looked up

# Gaps between moves are in units of `Policy.spread`.
cdef float PRIOR_WEIGHT = 0.03
cdef float NEAR = 0.05  # a move this far behind the best has half its prior, and half its due
cdef float FAR = 0.3  # one that is farther behind still is due no less
cdef float DECIDED = 0.08  # how much of the exploration is left once the result is known
cdef float RISK = 0.07  # what the final choice holds against a move that has had no visit
cdef float VIRTUAL_LOSS = 0.02  # for each other walk that is under way down a move
cdef float MEAN_WEIGHT = 0.25  # in a node's value; the rest is its best move's
cdef float DISCOUNT = 0.001  # of a lead for each turn, so that the quicker of two wins is preferred
cdef float FIRST_INTERVAL = 300  # simulations between those that go to overdue moves, at first

cdef float INVERSE_ROOT[TABULATED]
for _count in range(TABULATED):
    INVERSE_ROOT[_count] = 1 / sqrtf(_count + 1)


cdef struct Policy:
    int sides
    bint pays_by_winning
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

cdef inline float openness(const Policy* policy, const float* value, int side) noexcept nogil:
    """From DECIDED to 1, by the variance of a side's result. A sure draw has none."""
    if not policy.pays_by_winning:
        return 1
    cdef float payoff = value[policy.sides + side]
    cdef float draw = value[3 * policy.sides] if policy.sides == 2 else 0
    return DECIDED + (1 - DECIDED) * max(4 * payoff * (1 - payoff) - draw, <float>0)


cdef inline int select(
    const Store* store, const Policy* policy, const Node* node, int sets
) noexcept nogil:
    """The open edge with the highest upper confidence bound, or -1 if none is open.

    The bound has two terms. One is polynomial UCB (Shah, Xie and Xu, 2020), under which every move
    is tried again in the end. The other is PUCT's, with a prior made from the moves' first values.
    Both shrink as the game is decided, since the gaps between moves do too.
    """
    cdef const Edge* edges = edges_of(node)
    cdef float scale = openness(policy, value_at(store, node, node.count), node.side)
    cdef float root = sqrtf(node.visits + 1)
    cdef float by_ucb = policy.exploration * scale * sqrtf(root)
    cdef float by_prior = PRIOR_WEIGHT * policy.spread * scale * root
    cdef float sharpness = 1 / (NEAR * policy.spread * scale)
    cdef float best_score = -INFINITY
    cdef float score, bonus, gap
    cdef const Edge* edge
    cdef int best = -1
    cdef int index
    for index in range(node.count):
        edge = &edges[index]
        if edge.is_closed or not edge.sets & sets:
            continue
        bonus = uncertainty(edge.visits + edge.walkers)
        gap = (node.top_prior - edge.prior) * sharpness
        score = edge.rank + bonus * (by_ucb + by_prior * bonus / (1 + gap * gap))
        if edge.walkers:
            # Two walks to one leaf would do the same work twice.
            score -= VIRTUAL_LOSS * policy.spread * bonus * edge.walkers + (not edge.child)
        best = index if score > best_score else best
        best_score = max(best_score, score)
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


cdef inline int stand_in(const Node* node) noexcept nogil:
    """The one outcome that is searched for all, if there is one yet, and otherwise -1.

    The replies to a turn do not depend on the card that was drawn after it. So they are searched
    under one card, and the other cards' first values move in step with what is learned there.
    """
    cdef const Edge* edges = edges_of(node)
    cdef int best = 0
    cdef int index
    if not node.draws_for_later or node.count == 1 or node.visits >= ONE_DRAW:
        return -1
    for index in range(node.count):
        if edges[index].prior > edges[best].prior:
            best = index
    return best


cdef inline int overdue(const Policy* policy, const Node* root) noexcept nogil:
    """Now and then, the move at the root that has had least of its due, and otherwise -1.

    Every move is due something, and the more the nearer it is to the best. A short search can spare
    little for that, and a long one every fourth simulation.
    """
    cdef const Edge* edges = edges_of(root)
    cdef uint32_t interval = max(4, <int>(FIRST_INTERVAL * uncertainty(root.visits)))
    cdef float best_rank = -INFINITY
    cdef float best_score = 0
    cdef float score, gap
    cdef int best = -1
    cdef int index
    if root.visits % interval:
        return -1
    for index in range(root.count):
        best_rank = max(best_rank, edges[index].rank)
    for index in range(root.count):
        gap = min((best_rank - edges[index].rank) / policy.spread, FAR)
        score = 1 / ((NEAR + gap) * (edges[index].visits + edges[index].walkers + 1))
        if score > best_score and not edges[index].is_closed:
            best_score = score
            best = index
    return best


cdef inline float merit(const Policy* policy, const Edge* edge) noexcept nogil:
    """What decides the move that is played: a lower confidence bound."""
    if edge.is_closed:
        return edge.rank
    return edge.rank - RISK * policy.spread * uncertainty(edge.visits)


cdef int favourite(const Policy* policy, const Node* node) noexcept nogil:
    """Where the choice is not the same in every world, the edge that was taken most."""
    cdef const Edge* edges = edges_of(node)
    cdef double best_score = -INFINITY
    cdef double score
    cdef int best = 0
    cdef int index
    for index in range(node.count):
        if node.side == CHANCE:
            score = edges[index].prior + 1e-9 * edges[index].visits
        else:
            score = merit(policy, &edges[index]) + node.varies * edges[index].visits
        if score > best_score:
            best_score = score
            best = index
    return best


# ---- Backups

cdef inline void add_value(
    const Store* store, float* total, const float* value, float weight
) noexcept nogil:
    cdef Quad* sums = <Quad*>total
    cdef int index
    for index in range(store.width // QUAD):
        sums[index] = sum_of(sums[index], weight, (<const Quad*>value)[index])


cdef inline void move_in_step(
    const Store* store, Node* node, const float* old, const float* new
) noexcept nogil:
    """Shifts the values of the outcomes that have had no visit."""
    cdef float* value
    cdef int edge, part
    for edge in range(node.count):
        if not edges_of(node)[edge].visits:
            value = value_at(store, node, edge)
            for part in range(store.width):
                value[part] += new[part] - old[part]


cdef inline void revalue(const Store* store, const Policy* policy, Node* node) noexcept nogil:
    cdef float* value = value_at(store, node, node.count)
    cdef const OptionSet* sets = sets_of(node)
    cdef float draws = 0
    cdef int index
    if node.is_solved:
        return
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
    """Adds the worth of a choice among some edges, and returns whether that is settled.

    The best of many estimates is too high, and their mean is dragged down by moves that were only
    tried, so it is a blend of the two.
    """
    cdef const Edge* edges = edges_of(node)
    cdef uint16_t tried[MAX_MOVES]
    cdef float best_rank = -INFINITY
    cdef uint32_t visits = 0
    cdef bint is_closed = node.is_whole
    cdef int count = 0
    cdef int best = 0
    cdef int index
    for index in range(node.count):
        if not edges[index].sets & sets:
            continue
        best = index if edges[index].rank > best_rank else best
        best_rank = max(best_rank, edges[index].rank)
        if not edges[index].is_closed:
            is_closed = False
            visits += edges[index].visits
            tried[count] = index
            count += edges[index].visits != 0
    if edges[best].is_closed or not visits:
        add_value(store, value, value_at(store, node, best), weight)
        return is_closed or is_won(&edges[best])
    add_value(store, value, value_at(store, node, best), weight * (1 - MEAN_WEIGHT))
    weight *= MEAN_WEIGHT / visits
    for index in tried[:count]:
        add_value(store, value, value_at(store, node, index), weight * edges[index].visits)
    return False
