"""Listing and evaluating the children of a leaf, which is most of a search's work.

Without a policy every child is evaluated, and the priors follow from their values. With one, only
the likeliest are. Each of the rest waits until a simulation takes it.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcpy, memset

from _frogai.game cimport CHANCE, NOBODY, copy_state
from _frogai.search.graph.backup cimport rescore, revalue
from _frogai.search.graph.cache cimport expect, fetch, keep
from _frogai.search.graph.information_sets cimport enrol, key_of, varies
from _frogai.search.graph.nodes cimport (
    ESTIMATED, SOLVED, UNVALUED, copy_value, edge_for, edge_value, edges_size, pack
)
from _frogai.search.graph.repetition cimport NOVEL, repetition_of, revalue_repetition
from _frogai.search.graph.selection cimport set_priors_from_values


@cython.final
cdef class Expansion:
    cdef int list_edges(self, const Options* options, const Node* node) noexcept nogil:
        cdef int room = MAX_MOVES - (node.count if node else 0)
        cdef int guess = 0
        cdef int index
        self.count = 0
        for index in range(options.count):
            if node:
                guess = edge_for(node, options.seen[index], max(guess, 0))
                if guess >= 0:
                    continue
            # Moves that look alike are listed together, and share an edge.
            if self.count < room and not (index and options.seen[index] == options.seen[index - 1]):
                self.edges[self.count] = Edge(
                    move=options.seen[index],
                    visits=0,
                    score=-INFINITY,
                    prior=0,
                    child=0,
                    sets=0,
                    status=UNVALUED,
                    in_flight=0,
                )
                self.moves[self.count] = options.moves[index]
                self.places[self.count] = index
                self.count += 1
        return self.count

    cdef void evaluate(
        self, const State* world, const Options* options, const Trail* trail
    ) noexcept nogil:
        cdef int player = self.engine.player(world)
        cdef int side = CHANCE if player == CHANCE else self.engine.side[player]
        cdef int width = self.context.width
        cdef float least = set_priors(self, world, options, player == CHANCE)
        cdef int index
        for index in range(self.count):
            if self.edges[index].prior >= least:
                evaluate_child(self, world, index, trail)
            else:
                memset(self.values + index * width, 0, width * sizeof(float))
        drain(self)
        for index in range(self.count):
            if self.edges[index].status != UNVALUED:
                rescore(self.context, &self.edges[index], self.values + index * width, side)

    cdef Node* create(
        self, const State* world, uint64_t key, const Options* options
    ) noexcept nogil:
        cdef int player = self.engine.player(world)
        cdef bint is_secret = varies(self.engine, world, self.evaluator.seat)
        cdef Node* node = self.store.new_node(key, is_secret, self.count)
        if not node:
            return NULL
        node.side = CHANCE if player == CHANCE else self.engine.side[player]
        node.draws_for_later = player == CHANCE and self.engine.draws_for_later(world)
        memcpy(node.edges, self.edges, self.count * sizeof(Edge))
        memcpy(edge_value(node, 0), self.values, self.count * node.width * sizeof(float))
        take_in(self, node, options)
        return self.store.publish(node)

    cdef int widen(self, Node* node, const Options* options) noexcept nogil:
        drop_known(self, node)
        cdef int known = node.count
        cdef size_t value_size = node.width * sizeof(float)
        cdef const float* values = edge_value(node, 0)
        cdef Edge* edges
        if self.count:
            edges = <Edge*>self.store.allocate(edges_size(node.width, known + self.count))
            if not edges:
                return 0
            memcpy(edges, node.edges, known * sizeof(Edge))
            memcpy(edges + known, self.edges, self.count * sizeof(Edge))
            node.edges = edges
            node.count += self.count
            memcpy(edge_value(node, 0), values, known * value_size)
            memcpy(edge_value(node, known), self.values, self.count * value_size)
        if node.is_whole and not options.is_whole:
            return 0  # another thread has widened it meanwhile, and these options are too few
        return take_in(self, node, options)


cdef inline int take_in(Expansion self, Node* node, const Options* options) noexcept nogil:
    cdef int sets = enrol(node, options)
    revalue(self.context, node)
    if node.side != CHANCE and self.count and not self.has_policy:
        set_priors_from_values(self.context, node)
    return sets


cdef inline void drop_known(Expansion self, const Node* node) noexcept nogil:
    """Those that another thread has added while these were being evaluated."""
    cdef int width = node.width
    cdef int kept = 0
    cdef int index
    for index in range(self.count):
        if edge_for(node, self.edges[index].move, 0) < 0 and node.count + kept < MAX_MOVES:
            self.edges[kept] = self.edges[index]
            if kept != index:
                copy_value(self.values + kept * width, self.values + index * width, width)
            kept += 1
    self.count = kept


# ---- Priors

cdef float set_priors(
    Expansion self, const State* world, const Options* options, bint is_chance
) noexcept nogil:
    """From chance's weights or the policy. Returns the least that is worth an evaluation."""
    cdef float shares[MAX_MOVES]
    cdef float total = 0
    cdef int index, place
    self.has_policy = not is_chance and self.evaluator.policy(
        world, options.moves, options.count, shares
    )
    if not (is_chance or self.has_policy):
        return 0
    for index in range(options.count):
        shares[index] = options.weights[index] if is_chance else shares[index]
        total += shares[index]
    for index in range(self.count):
        place = self.places[index]
        while place < options.count and options.seen[place] == self.edges[index].move:
            self.edges[index].prior += shares[place] / total
            place += 1
    return 0 if is_chance else nucleus(self.edges, self.count, self.context.params.policy_mass)


cdef inline float nucleus(const Edge* edges, int count, float mass) noexcept nogil:
    """The least prior among the likeliest edges that hold a share of the whole between them."""
    cdef float least = INFINITY
    cdef float total = 0
    cdef float held = 0
    cdef float highest
    cdef int index
    for index in range(count):
        total += edges[index].prior
    while True:
        highest = 0
        for index in range(count):
            if edges[index].prior < least:
                highest = max(highest, edges[index].prior)
        least = highest
        for index in range(count):
            held += least * (edges[index].prior == least)
        if held >= mass * total or not least:
            return least


# ---- Values

cdef inline void evaluate_child(
    Expansion self, const State* world, int edge, const Trail* trail
) noexcept nogil:
    """Its value may wait in the batch until `drain`."""
    cdef Batch* batch = &self.batch
    cdef State* child = &batch.worlds[batch.count]
    cdef Value ending
    self.evaluations += 1
    self.edges[edge].status = ESTIMATED
    copy_state(self.engine, child, world)
    self.engine.apply(child, self.moves[edge])
    if self.engine.player(child) == NOBODY:
        self.evaluator.appraise(child, &ending)
        pack(self.engine, &ending, self.values + edge * self.context.width)
        if not self.engine.chooses_by_secret(child):
            self.edges[edge].status = SOLVED
        return
    batch.edges[batch.count] = edge
    batch.repetitions[batch.count] = repetition_of(trail, self.engine.repetition_key(child))
    if self.evaluator.quiesces:
        self.engine.quiesce(child)
    if self.evaluator.is_cacheable:
        batch.keys[batch.count] = key_of(self.engine, child, self.evaluator.seat)
        expect(&self.cache, batch.keys[batch.count])
    batch.count += 1
    if batch.count == self.evaluator.batch_size:
        drain(self)


cdef void drain(Expansion self) noexcept nogil:
    """Values the batch: from the cache as far as it can, and the rest all together."""
    cdef Batch* batch = &self.batch
    cdef const State* missed[LARGEST_BATCH]
    cdef int places[LARGEST_BATCH]
    cdef bint is_cacheable = self.evaluator.is_cacheable
    cdef int count = 0
    cdef int index
    for index in range(batch.count):
        if not (is_cacheable and fetch(&self.cache, batch.keys[index], value_of(self, index))):
            missed[count] = &batch.worlds[index]
            places[count] = index
            count += 1
    if count:
        self.evaluator.appraise_each(missed, count, batch.values)
    for index in range(count):
        pack(self.engine, &batch.values[index], value_of(self, places[index]))
        if is_cacheable:
            keep(&self.cache, batch.keys[places[index]], value_of(self, places[index]))
    for index in range(batch.count):
        if batch.repetitions[index] != NOVEL:
            revalue_repetition(
                self.engine, &batch.worlds[index], batch.repetitions[index], self.evaluator.seat,
                value_of(self, index),
            )
    batch.count = 0


cdef inline float* value_of(Expansion self, int place) noexcept nogil:
    return self.values + self.batch.edges[place] * self.context.width
