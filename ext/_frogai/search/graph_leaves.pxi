# A walk through the graph, and the work at its end: listing and evaluating what can happen there.
# Evaluating does not touch the graph, so any thread may take a share of it.

cdef enum:
    LONGEST_PATH = 512
    REMEMBERED = 2039  # a prime, since every key is odd
    WIDENING = 64  # visits, after which a node takes in the moves that were pruned
    WIDENING_IN_TURN = 4  # the same, within the turn that is being planned


# The repetition keys of the game so far. Of two that fall in one place, the later is kept.
cdef struct Past:
    uint64_t keys[REMEMBERED]


cdef struct Step:
    Address node
    int side
    int edge
    uint64_t repetition_key


# What can happen at a node in one world.
cdef struct Options:
    int count
    uint32_t key  # of them all together
    Move moves[MAX_MOVES]
    Move seen[MAX_MOVES]  # each as the searching seat observes it
    uint32_t weights[MAX_MOVES]  # only for chance


# Worlds that wait to be evaluated together, and where their values are to go.
cdef struct Batch:
    int count
    uint64_t keys[BATCH]
    float* places[BATCH]
    State worlds[BATCH]


cdef enum Task:
    CREATE  # a node for a position that has none
    EXTEND  # a node that lacks some of its edges
    SOLVE  # a node at the start of what may be the last turn


cdef struct Walk:
    bint is_under_way
    int length  # of the path, in edges
    int opener  # the seat whose turn it means to finish, or NOBODY
    Random random
    Step path[LONGEST_PATH + 1]
    State world

    # What is to be done at the leaf, and the result.
    Task task
    uint64_t key
    int64_t allowance  # of positions, to solve it
    bint is_whole
    Options options
    int count  # of fresh edges, or 1 for a solution
    Edge edges[MAX_MOVES]
    Move fresh[MAX_MOVES]  # for each edge, a move that it stands for in this world
    # Threads fight over these two, so they have a cache line to themselves.
    int unclaimed  # edges, from the first, that no thread has begun to evaluate
    int unfinished
    char gap[64]
    float values[MAX_MOVES * MAX_VALUE]


cdef inline void drop_known(const Store* store, Walk* walk, const Node* node) noexcept nogil:
    cdef int width = store.width
    cdef int kept = 0
    cdef int index
    for index in range(walk.count):
        if edge_for(node, walk.edges[index].move, index) < 0 and node.count + kept < MAX_MOVES:
            walk.edges[kept] = walk.edges[index]
            copy_value(store, walk.values + kept * width, walk.values + index * width)
            kept += 1
    walk.count = kept


cdef inline void remember(Past* past, uint64_t key) noexcept nogil:
    if key:
        past.keys[key % REMEMBERED] = key


cdef inline bint has_recurred(const Walk* walk, const Past* past) noexcept nogil:
    cdef uint64_t key = walk.path[walk.length].repetition_key
    cdef int index
    if not key:
        return False
    for index in range(walk.length):
        if walk.path[index].repetition_key == key:
            return True
    return past.keys[key % REMEMBERED] == key


cdef inline bint is_due_to_widen(const Walk* walk, const Node* node) noexcept nogil:
    cdef int index
    if node.is_whole:
        return False
    if node.visits >= WIDENING or not walk.length:
        return True
    for index in range(walk.length):
        if walk.path[index].side != node.side:
            return False
    return node.visits >= WIDENING_IN_TURN


cdef uint64_t caches_made = 0


@cython.final
cdef class Leaves:
    cdef Evaluator evaluator
    cdef Engine engine
    cdef int seat
    cdef int width
    cdef int spokesman[MAX_SEATS]  # a seat of each side
    cdef uint64_t* cache  # only if a position is worth the same in every world
    cdef uint64_t salt  # makes nothing of what an earlier search left in a cache
    cdef int progress  # at the root
    cdef float credence  # of a lead in a position that has made no more

    def __init__(self, Evaluator evaluator, int progress, float credence):
        global caches_made
        self.evaluator = evaluator
        self.engine = evaluator.engine
        self.seat = evaluator.seat
        self.progress = progress
        self.credence = credence
        self.width = (3 * self.engine.side_count + QUAD) // QUAD * QUAD
        for seat in range(self.engine.players):
            self.spokesman[self.engine.side[seat]] = seat
        if evaluator.network is not None and not evaluator.blur:
            self.cache = <uint64_t*>malloc(CACHED * words_in_entry(self.width) * sizeof(uint64_t))
            if not self.cache:
                raise MemoryError
        caches_made += 1
        self.salt = scramble(caches_made)

    def __dealloc__(self):
        free(self.cache)

    cdef inline uint64_t key_of(self, const State* world) noexcept nogil:
        """Two worlds transpose if the searching seat cannot tell them apart."""
        cdef State view
        if not self.engine.has_secrets(world):
            return self.engine.transposition_key(world)
        copy_state(self.engine, &view, world)
        self.engine.conceal(&view, self.seat)
        return self.engine.transposition_key(&view)

    cdef inline bint varies(self, const State* world, int player) noexcept nogil:
        return player != self.seat and self.engine.chooses_by_secret(world)

    cdef void list_options(self, Walk* walk) noexcept nogil:
        cdef Options* options = &walk.options
        cdef int player = self.engine.player(&walk.world)
        cdef uint64_t key = 0
        cdef Move move
        cdef int index
        if player == CHANCE:
            options.count = self.engine.outcomes(&walk.world, options.moves, options.weights)
        elif walk.is_whole:
            options.count = self.engine.distinct_moves(&walk.world, options.moves)
        else:
            options.count = self.engine.search_moves(&walk.world, options.moves)
        if not self.varies(&walk.world, player):
            memcpy(options.seen, options.moves, options.count * sizeof(Move))
            return
        for index in range(options.count):
            move = observed(self.engine, &walk.world, options.moves[index], self.seat)
            options.seen[index] = move
            key = (key + move) * 0x9E3779B97F4A7C15ULL
        options.key = key >> 32

    cdef void list_fresh_edges(self, Walk* walk, const Node* node) noexcept nogil:
        """One for each option that the node, if there is one, lacks. Look-alikes share theirs."""
        cdef const Options* options = &walk.options
        cdef bint is_chance = self.engine.player(&walk.world) == CHANCE
        cdef float total = 0
        cdef Edge* edge = NULL
        cdef int guess = 0
        cdef int index
        for index in range(options.count if is_chance else 0):
            total += options.weights[index]
        walk.count = 0
        for index in range(options.count):
            if node:
                guess = edge_for(node, options.seen[index], max(guess, 0))
                if guess >= 0:
                    continue
            if not edge or edge.move != options.seen[index]:
                edge = &walk.edges[walk.count]
                memset(edge, 0, sizeof(Edge))
                edge.move = options.seen[index]
                walk.fresh[walk.count] = options.moves[index]
                walk.count += 1
            if is_chance:
                edge.prior += options.weights[index] / total

    cdef inline void post(self, Walk* walk) noexcept nogil:
        """Offers the fresh edges to every thread."""
        if walk.task == CREATE:
            self.list_options(walk)
            self.list_fresh_edges(walk, NULL)
        publish(&walk.unfinished, walk.count)
        publish(&walk.unclaimed, walk.count)

    cdef bint evaluate_share(self, Walk* walk, int shares) noexcept nogil:
        """Takes one of so many shares of the unclaimed edges, and returns whether there was any."""
        cdef int end = load(&walk.unclaimed)
        cdef int start
        while end:
            start = end - (end + shares - 1) // shares
            if replace(&walk.unclaimed, &end, start):
                self.evaluate(walk, start, end)
                subtract(&walk.unfinished, end - start)
                return True
        return False

    cdef inline void evaluate(self, Walk* walk, int start, int end) noexcept nogil:
        cdef Batch batch
        cdef State* after
        cdef float* value
        cdef int edge
        batch.count = 0
        for edge in range(start, end):
            value = walk.values + edge * self.width
            after = &batch.worlds[batch.count]
            copy_state(self.engine, after, &walk.world)
            self.engine.apply(after, walk.fresh[edge])
            if self.engine.player(after) == NOBODY:
                walk.edges[edge].is_closed = not self.engine.chooses_by_secret(after)
                self.appraise(after, value)
                continue
            self.engine.quiesce(after)
            if self.cache:
                batch.keys[batch.count] = self.key_of(after) ^ self.salt
                if fetch(self.cache, batch.keys[batch.count], value, self.width):
                    continue
            batch.places[batch.count] = value
            batch.count += 1
            if batch.count == BATCH:
                self.flush(&batch)
        self.flush(&batch)

    cdef void flush(self, Batch* batch) noexcept nogil:
        cdef Value values[BATCH]
        cdef int index
        self.evaluator.appraise_each(batch.worlds, batch.count, values)
        for index in range(batch.count):
            if self.credence < 1 and self.engine.progress(&batch.worlds[index]) == self.progress:
                fade_to_a_draw(self.engine, &values[index], 1 - self.credence)
            self.pack(&values[index], batch.places[index])
            if self.cache:
                keep(self.cache, batch.keys[index], batch.places[index], self.width)
        batch.count = 0

    cdef inline void rank_edges(self, Walk* walk, const Policy* policy) noexcept nogil:
        cdef int player = self.engine.player(&walk.world)
        cdef int side = CHANCE if player == CHANCE else self.engine.side[player]
        cdef const float* value = walk.values
        cdef int index
        for index in range(walk.count):
            walk.edges[index].rank = rank_of(policy, value, side, walk.edges[index].is_closed)
            if side != CHANCE:
                walk.edges[index].prior = value[side]
            value += self.width

    cdef void solve(self, Walk* walk, Solver solver, Clock clock) noexcept nogil:
        walk.count = solver.solve_last_turn(&walk.world, walk.allowance, clock)
        self.pack(&solver.best_value, walk.values)

    cdef inline void appraise(self, const State* world, float* packed) noexcept nogil:
        cdef Value value
        self.evaluator.appraise(world, &value)
        self.pack(&value, packed)

    cdef inline void pack(self, const Value* value, float* packed) noexcept nogil:
        cdef int sides = self.engine.side_count
        cdef int side
        memset(packed + self.width - QUAD, 0, QUAD * sizeof(float))
        for side in range(sides):
            packed[side] = value.utility[self.spokesman[side]]
            packed[sides + side] = value.payoff[self.spokesman[side]]
            packed[2 * sides + side] = value.points[self.spokesman[side]]
        packed[3 * sides] = value.draw
