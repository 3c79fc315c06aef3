"""Listing and evaluating the children of a leaf, which is most of a search's work.

Without a policy every child is evaluated, and the priors follow from their values. With one, only
the likeliest are, and more as the node is visited: progressive widening (Coulom, 2007).
"""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.math cimport INFINITY
from libc.string cimport memcpy, memset

from _frogai.game cimport CHANCE, NOBODY, copy_state
from _frogai.search.graph.backup cimport rescore, revalue
from _frogai.search.graph.cache cimport expect, fetch, keep
from _frogai.search.graph.information_sets cimport enrol, key_of, varies
from _frogai.search.graph.nodes cimport (
    ESTIMATED, MAX_VALUE, SOLVED, UNVALUED, copy_value, edge_for, edge_value, edges_size, pack
)
from _frogai.search.graph.repetition cimport NOVEL, repetition_of, revalue_repetition
from _frogai.search.graph.selection cimport set_priors_from_values

cdef enum:
    ANY_SET = 0xFFFF


@cython.final
cdef class Expansion:
    def __cinit__(self):
        self.values = <float*>PyMem_Malloc(MAX_MOVES * MAX_VALUE * sizeof(float))
        self.batch = <Batch*>PyMem_Malloc(sizeof(Batch))
        if not (self.values and self.batch):
            raise MemoryError
        self.batch.count = 0

    def __dealloc__(self):
        PyMem_Free(self.values)
        PyMem_Free(self.batch)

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
                    sets=ANY_SET,
                    status=UNVALUED,
                    in_flight=0,
                )
                self.moves[self.count] = options.moves[index]
                self.places[self.count] = index
                self.count += 1
        return self.count

    cdef void evaluate(
        self, const State* world, const Options* options, const Trail* trail, uint32_t visits
    ) noexcept nogil:
        cdef int due[MAX_MOVES]
        cdef int count = self.count
        cdef int index
        set_priors(self, world, options)
        if self.has_policy:
            memset(self.values, 0, count * self.context.width * sizeof(float))
            count = edges_due(self.context, self.edges, count, ANY_SET, visits, due)
        for index in range(count):
            evaluate_child(self, world, due[index] if self.has_policy else index, trail)
        score_children(self, world)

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

    cdef int list_due(self, const Node* node, int sets, uint32_t visits) noexcept nogil:
        cdef int index
        self.count = edges_due(self.context, node.edges, node.count, sets, visits, self.places)
        for index in range(self.count):
            self.edges[index] = node.edges[self.places[index]]
            self.moves[index] = self.edges[index].move
        return self.count

    cdef void evaluate_due(self, const State* world, const Trail* trail) noexcept nogil:
        cdef int index
        for index in range(self.count):
            evaluate_child(self, world, index, trail)
        score_children(self, world)

    cdef void fill_in(self, Node* node) noexcept nogil:
        cdef Edge* edge
        cdef int index
        for index in range(self.count):
            edge = &node.edges[self.places[index]]
            if edge.status == UNVALUED:
                edge.status = self.edges[index].status
                edge.score = self.edges[index].score
                copy_value(
                    edge_value(node, self.places[index]), self.values + index * node.width,
                    node.width,
                )
        node.has_unvalued = has_unvalued(node)
        revalue(self.context, node)


cdef inline int take_in(Expansion self, Node* node, const Options* options) noexcept nogil:
    cdef int index
    for index in range(node.count - self.count, node.count):
        node.edges[index].sets = 0
    cdef int sets = enrol(node, options)
    node.has_unvalued |= self.has_policy and has_unvalued(node)
    revalue(self.context, node)
    if node.side != CHANCE and self.count and not self.has_policy:
        set_priors_from_values(self.context, node)
    return sets


cdef inline bint has_unvalued(const Node* node) noexcept nogil:
    cdef int index
    for index in range(node.count):
        if node.edges[index].status == UNVALUED:
            return True
    return False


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

cdef void set_priors(Expansion self, const State* world, const Options* options) noexcept nogil:
    """From chance's weights, or from the policy if there is one."""
    cdef bint is_chance = self.engine.player(world) == CHANCE
    cdef float shares[MAX_MOVES]
    cdef float total = 0
    cdef int index, place
    self.has_policy = self.context.params.policy and not is_chance and self.evaluator.policy(
        world, options.moves, options.count, shares
    )
    if not (is_chance or self.has_policy):
        return
    for index in range(options.count):
        shares[index] = options.weights[index] if is_chance else shares[index]
        total += shares[index]
    for index in range(self.count):
        place = self.places[index]
        while place < options.count and options.seen[place] == self.edges[index].move:
            self.edges[index].prior += shares[place] / total
            place += 1


cdef int edges_due(
    const Context* context, const Edge* edges, int count, int sets, uint32_t visits, int* due
) noexcept nogil:
    """Lists the unvalued edges of an option set that are worth an evaluation, likeliest first.

    Each visit makes room for `policy_width` more, among those whose priors are not too far behind.
    A solved edge takes no room, so the search never runs out of moves to try.
    """
    cdef float room = context.params.policy_width * (visits + 1)
    cdef float highest = 0
    cdef int found = 0
    cdef int index, place
    for index in range(count):
        if edges[index].sets & sets and edges[index].status != SOLVED:
            highest = max(highest, edges[index].prior)
            room -= edges[index].status == ESTIMATED
    cdef float least = highest * context.params.policy_cut / (visits + 1)
    cdef int most = <int>min(room, <float>count)
    for index in range(count if most > 0 else 0):
        if edges[index].status != UNVALUED or not edges[index].sets & sets:
            continue
        if edges[index].prior < least and visits < COUNTLESS:
            continue
        place = found
        while place and edges[due[place - 1]].prior < edges[index].prior:
            due[place] = due[place - 1]
            place -= 1
        due[place] = index
        found = min(found + 1, most)
    return found


# ---- Values

cdef inline void score_children(Expansion self, const State* world) noexcept nogil:
    cdef int player = self.engine.player(world)
    cdef int side = CHANCE if player == CHANCE else self.engine.side[player]
    cdef int width = self.context.width
    cdef int index
    drain(self)
    for index in range(self.count):
        if self.edges[index].status != UNVALUED:
            rescore(self.context, &self.edges[index], self.values + index * width, side)


cdef inline void evaluate_child(
    Expansion self, const State* world, int edge, const Trail* trail
) noexcept nogil:
    """Its value may wait in the batch until `drain`."""
    cdef Batch* batch = self.batch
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
    cdef Batch* batch = self.batch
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
