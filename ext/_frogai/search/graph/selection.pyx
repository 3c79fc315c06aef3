"""Which edge a simulation takes, and which move is played in the end."""

from libc.math cimport INFINITY, sqrtf
from libc.stdint cimport uint32_t

from _frogai.game cimport CHANCE, MAX_MOVES, copy_state
from _frogai.search.graph.nodes cimport ESTIMATED, SOLVED, UNVALUED, node_value

cdef enum:
    TABULATED = 1024  # visit counts whose inverse roots are looked up
    MOST_FORCED = 4  # at most one simulation in so many is a forced playout

# A move this far behind the best has half the forced playouts, and one beyond FAR no fewer.
cdef float NEAR = 0.05
cdef float FAR = 0.3

cdef float INVERSE_ROOT[TABULATED]
for _count in range(TABULATED):
    INVERSE_ROOT[_count] = 1 / sqrtf(_count + 1)


cdef inline float uncertainty(uint32_t visits) noexcept nogil:
    return INVERSE_ROOT[visits] if visits < TABULATED else 1 / sqrtf(visits + 1)


cdef float scale_at(const Context* context, const Node* node) noexcept nogil:
    """How far apart the mover's utilities lie. They close up with the variance of the result."""
    if not context.pays_by_winning:
        return context.swing
    cdef const float* value = node_value(node)
    cdef float payoff = value[context.sides + node.side]
    cdef float draw = value[3 * context.sides] if context.sides == 2 else 0
    cdef float variance = max(4 * payoff * (1 - payoff) - draw, <float>0)
    cdef float least = context.params.min_exploration
    return context.swing * (least + (1 - least) * variance)


# ---- In a simulation

cdef int select_move(const Context* context, const Node* node, int sets) noexcept nogil:
    """The valued, unsolved edge of an option set that has the highest upper confidence bound.

    The bound has two terms. One is polynomial UCB (Shah, Xie and Xu, 2020), under which every move
    is tried again in the end. The other is PUCT's (Rosin, 2011).
    """
    cdef float scale = scale_at(context, node)
    cdef float root = sqrtf(node.visits + 1)
    cdef float by_ucb = context.params.exploration * scale * sqrtf(root)
    cdef float by_prior = context.params.cpuct * scale * root
    cdef float highest = -INFINITY
    cdef float bound, bonus
    cdef const Edge* edge
    cdef int best = -1
    cdef int index
    for index in range(node.count):
        edge = &node.edges[index]
        if edge.status != ESTIMATED or not edge.sets & sets:
            continue
        bonus = uncertainty(edge.visits + edge.in_flight)
        bound = edge.score + bonus * (by_ucb + by_prior * edge.prior * bonus)
        if edge.in_flight:
            bound -= context.params.virtual_loss * scale * bonus * edge.in_flight
            bound -= not edge.child  # two simulations to one leaf would do the same work twice
        best = index if bound > highest else best
        highest = max(highest, bound)
    return best


cdef int select_outcome(const Node* node) noexcept nogil:
    """Stratified sampling: the unsolved outcome that has had least of its share of the visits."""
    cdef const Edge* edge
    cdef float highest = 0
    cdef float neglect
    cdef int best = -1
    cdef int index
    for index in range(node.count):
        edge = &node.edges[index]
        neglect = edge.prior / (edge.visits + edge.in_flight + 1)
        if neglect > highest and edge.status != SOLVED:
            highest = neglect
            best = index
    return best


cdef int stand_in(const Context* context, const Node* node) noexcept nogil:
    """The one outcome that is searched for all, while there is one.

    The replies to a turn do not depend on the card that was drawn after it. So they are searched
    under the likeliest card, and the other cards' first values move in step.
    """
    cdef int best = 0
    cdef int index
    if not node.draws_for_later or node.count == 1 or <int>node.visits >= context.params.one_draw:
        return -1
    for index in range(node.count):
        if node.edges[index].prior > node.edges[best].prior:
            best = index
    return best


cdef int forced_playout(const Context* context, const Node* root) noexcept nogil:
    """Now and then, the move at the root that has had least of its due.

    Every move is due something, and the more the nearer it is to the best, so that the values of
    all can be trusted. A short search can spare little for that.
    """
    cdef uint32_t interval = <uint32_t>(context.params.forced_interval * uncertainty(root.visits))
    cdef const Edge* edge
    cdef float best_score = -INFINITY
    cdef float highest = 0
    cdef float neglect, gap
    cdef int best = -1
    cdef int index
    if root.visits % max(interval, <uint32_t>MOST_FORCED):
        return -1
    for index in range(root.count):
        best_score = max(best_score, root.edges[index].score)
    for index in range(root.count):
        edge = &root.edges[index]
        gap = min((best_score - edge.score) / context.swing, FAR)
        neglect = 1 / ((NEAR + gap) * (edge.visits + edge.in_flight + 1))
        if neglect > highest and edge.status == ESTIMATED:
            highest = neglect
            best = index
    return best


cdef void set_priors_from_values(const Context* context, Node* node) noexcept nogil:
    """Without a policy. The tail is heavy, since a first value may be far out."""
    cdef float sharpness = 1 / (context.params.prior_temperature * scale_at(context, node))
    cdef float best_score = -INFINITY
    cdef float total = 0
    cdef float gap
    cdef int index
    for index in range(node.count):
        best_score = max(best_score, node.edges[index].score)
    for index in range(node.count):
        gap = (best_score - node.edges[index].score) * sharpness
        node.edges[index].prior = 1 / (1 + gap * gap)
        total += node.edges[index].prior
    total = 1 / total
    for index in range(node.count):
        node.edges[index].prior *= total


# ---- In the end

cdef float lower_bound(const Context* context, const Edge* edge) noexcept nogil:
    if edge.status == SOLVED:
        return edge.score
    return edge.score - context.params.lcb * context.swing * uncertainty(edge.visits)


cdef int favourite(
    const Context* context, const Node* node, Engine engine, const State* world
) noexcept nogil:
    """The searching seat's move: that with the highest lower confidence bound.

    Of moves that are as good as equal, it is the one that spends and reveals least. A proved
    result is exact, so there only a true tie counts as equal.
    """
    cdef int best = likeliest(context, node)
    cdef const Edge* leader = &node.edges[best]
    cdef float tolerance = context.params.thrift * scale_at(context, node)
    cdef float floor = lower_bound(context, leader) - tolerance * (leader.status != SOLVED)
    cdef int most = -1
    cdef int index, kept
    for index in range(node.count if engine.has_reserves else 0):
        if &node.edges[index] == leader or lower_bound(context, &node.edges[index]) < floor:
            continue
        if most < 0:
            most = reserves_after(engine, world, leader)
        kept = reserves_after(engine, world, &node.edges[index])
        if kept > most:
            most = kept
            best = index
    return best


cdef inline int reserves_after(Engine engine, const State* world, const Edge* edge) noexcept nogil:
    cdef State after
    copy_state(engine, &after, world)
    engine.apply(&after, edge.move)
    return engine.reserves(&after, engine.player(world))


cdef int likeliest(const Context* context, const Node* node) noexcept nogil:
    """What is expected at any node. Where a secret decides, that is what came about most."""
    cdef const Edge* edge
    cdef double highest = -INFINITY
    cdef double likelihood
    cdef int best = 0
    cdef int index
    for index in range(node.count):
        edge = &node.edges[index]
        if node.side == CHANCE:
            likelihood = edge.prior + 1e-9 * edge.visits
        else:
            likelihood = lower_bound(context, edge) + node.varies * edge.visits
        if likelihood > highest:
            highest = likelihood
            best = index
    return best


cdef int rank(const Context* context, const Node* node, int first, int* order) noexcept nogil:
    """Lists one edge, and then the other valued ones by their lower bounds. Returns how many."""
    cdef float bounds[MAX_MOVES]
    cdef int count = 0
    cdef int edge, place
    for edge in range(node.count):
        if node.edges[edge].status == UNVALUED:
            continue
        bounds[edge] = INFINITY if edge == first else lower_bound(context, &node.edges[edge])
        place = count
        while place and bounds[order[place - 1]] <= bounds[edge]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = edge
        count += 1
    return count
