"""One simulation: a descent through one sampled world, an expansion, and a backup.

Each thread has a `Simulator`, and runs whole simulations on the graph that they share.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from _frogai.atomics cimport lock, unlock
from _frogai.bits cimport lowest_bit
from _frogai.game cimport CHANCE, NOBODY, Move, Value, copy_state, observed
from _frogai.random cimport random_fraction
from _frogai.search.graph.backup cimport ESTIMATE, NOTHING, PROOF, SAMPLE, revalue, update_edge
from _frogai.search.graph.expansion cimport COUNTLESS
from _frogai.search.graph.information_sets cimport key_of, known_set, list_options, unmasked
from _frogai.search.graph.nodes cimport (
    SOLVED, Address, copy_value, edge_for, node_value, pack, sets_of
)
from _frogai.search.graph.repetition cimport (
    LOOP, REVISIT, extend, repetition_of, revalue_repetition
)
from _frogai.search.graph.selection cimport (
    favourite, forced_playout, select_move, select_outcome, stand_in
)
from _frogai.search.graph.store cimport address_of, follow

cdef enum:
    BUSY = 24  # visits, beside which a few more at once change little
    FIRST_SOLVE = 16  # visits, after which a last turn is first searched exactly
    SOLVER_EFFORT = 256  # positions that it may then take, for each visit


@cython.final
cdef class Simulator:
    cdef int simulate(self, const State* view, float commitment, int most) noexcept nogil:
        """Every thread writes to the nodes near the root, and fetching those from another core's
        cache costs more than an evaluation. So further simulations start where the first one left
        the busy part of the graph, and the nodes above there are backed up once for all.
        """
        copy_state(self.engine, &self.root_world, view)
        self.engine.determinise(&self.root_world, &self.random)
        self.path[0].in_turn = True
        self.path[0].is_committed = commitment > 0
        descend(self, 0, commitment)
        cdef int fork = last_busy_step(self) if most > 1 else 0
        cdef int done = 1
        back_up(self, self.length, fork, 1)
        while fork and done < most and self.result.finding != PROOF:
            descend(self, fork, commitment)
            back_up(self, self.length, fork, 1)
            done += 1
        back_up(self, fork - 1, 0, done)
        note_depth(self)
        self.simulations += done
        return done


cdef inline int last_busy_step(Simulator self) noexcept nogil:
    cdef int index = 0
    while index + 1 < self.length and self.path[index + 1].visits >= BUSY:
        index += 1
    return index


cdef inline void rewind(Simulator self, int length) noexcept nogil:
    """Back to where the path was so long, without touching a node."""
    cdef int index
    copy_state(self.engine, &self.world, &self.root_world)
    self.trail.count = self.trail.played
    extend(&self.trail, self.engine.repetition_key(&self.world))
    for index in range(length):
        self.engine.apply(&self.world, self.path[index].move)
        extend(&self.trail, self.engine.repetition_key(&self.world))
    self.length = length
    self.result.finding = NOTHING


cdef void descend(Simulator self, int start, float commitment) noexcept nogil:
    rewind(self, start)
    cdef Step* step = &self.path[start]
    cdef int player = self.engine.player(&self.world)
    cdef int finisher = NOBODY  # the seat whose turn is being played to its end
    cdef bint in_turn = step.in_turn
    cdef bint is_committed = step.is_committed
    cdef Address link = address_of(self.store, step.node) if start else 0
    cdef Node* node
    cdef Move move
    cdef int edge
    while True:
        # 1. Find the node for this position, or make one. That ends the descent, unless its move
        # is forced or its turn is to be finished, since values in mid-turn are the least sure.
        in_turn &= player == self.seat
        node = follow(self.store, link)
        if not node and find_or_create(self, &node) and node and node.count > 1:
            if player == CHANCE or not self.context.params.finish:
                self.path[self.length].node = node
                return
            finisher = player
        self.path[self.length].node = node
        if not node:
            return

        # 2. Choose an edge.
        step = &self.path[self.length]
        step.in_turn = in_turn
        step.is_committed = is_committed
        is_committed = is_committed and in_turn and random_fraction(&self.random) < commitment
        lock(&node.lock)
        step.visits = node.visits
        edge = choose(self, node, in_turn, is_committed, &move)
        if edge >= 0:
            node.edges[edge].in_flight += 1
            link = node.edges[edge].child
        unlock(&node.lock)
        if edge < 0:
            return

        # 3. Go down it, and stop if there is nothing to search beyond.
        step_down(self, edge, move)
        player = self.engine.player(&self.world)
        if player == NOBODY:
            find_ending(self)
            return
        if self.path[self.length - 1].repetition == LOOP:
            find_loop(self)
            return
        if self.length == LONGEST_PATH or finisher not in (NOBODY, player):
            return


cdef inline bint is_thorough_root(Simulator self) noexcept nogil:
    """Whether the descent is at a root that has every legal move from the start."""
    return not self.length and not self.context.params.shortlist


cdef inline bint find_or_create(Simulator self, Node** node) noexcept nogil:
    """Returns whether it is new."""
    cdef uint64_t key = key_of(self.engine, &self.world, self.seat)
    node[0] = self.store.find(key) if self.context.params.table or not self.length else NULL
    if node[0]:
        return False
    # While nothing is hidden, pruning is by proof alone.
    cdef bint is_whole = is_thorough_root(self) or not self.engine.has_secrets(&self.world)
    list_options(self.engine, &self.world, self.seat, is_whole, &self.options)
    self.expansion.list_edges(&self.options, NULL)
    cdef uint32_t visits = 0 if self.length else COUNTLESS
    self.expansion.evaluate(&self.world, &self.options, &self.trail, visits)
    node[0] = self.expansion.create(&self.world, key, &self.options)
    return True


cdef inline int choose(
    Simulator self, Node* node, bint in_turn, bint is_committed, Move* move
) noexcept nogil:
    """The edge, or -1, and the move that it stands for. It may let go of the lock for a while."""
    cdef int edge = stand_in(self.context, node) if node.draws_for_later else -1
    cdef int sets = 1
    if self.length and (node.is_solved and not is_committed or settle(self, node)):
        return -1
    if edge >= 0:
        move[0] = node.edges[edge].move
        return edge
    if node.side == CHANCE and node.varies:
        return roll(self, node, move)
    if node.varies or not node.is_whole:
        sets = option_set(self, node, in_turn)
    if sets and node.has_unvalued:
        sets = evaluate_due(self, node, sets, is_committed or not self.length)
    if not sets:
        return -1
    if node.side == CHANCE:
        edge = select_outcome(node)
    elif is_committed:
        edge = favourite(self.context, node, self.engine, &self.world)
    else:
        edge = -1 if self.length or node.varies else forced_playout(self.context, node)
        edge = edge if edge >= 0 else select_move(self.context, node, sets)
    if edge >= 0:
        move[0] = node.edges[edge].move
        if node.varies:
            move[0] = unmasked(&self.options, move[0], &self.random)
    return edge


cdef inline int roll(Simulator self, Node* node, Move* move) noexcept nogil:
    """At chance whose outcomes depend on a secret, this world's own outcome."""
    move[0] = self.engine.roll(&self.world, &self.random)
    cdef Move seen = observed(self.engine, &self.world, move[0], self.seat)
    cdef int edge = edge_for(node, seen, 0)
    if edge >= 0:
        return edge
    list_options(self.engine, &self.world, self.seat, True, &self.options)
    widen(self, node)
    return edge_for(node, seen, 0)


cdef inline int option_set(Simulator self, Node* node, bint in_turn) noexcept nogil:
    """The bit of this world's options. A busy node takes in the moves that were pruned."""
    cdef uint32_t busy = (
        self.context.params.turn_widening if in_turn else self.context.params.widening
    )
    cdef bint is_due = not node.is_whole and (node.visits >= busy or is_thorough_root(self))
    if not (is_due or node.varies):
        return 1
    list_options(self.engine, &self.world, self.seat, node.is_whole or is_due, &self.options)
    cdef int sets = 0 if is_due else known_set(node, &self.options)
    return sets or widen(self, node)


cdef int widen(Simulator self, Node* node) noexcept nogil:
    """Gives the node the edges that it lacks for the options. Other threads go on meanwhile."""
    if self.expansion.list_edges(&self.options, node):
        unlock(&node.lock)
        self.expansion.evaluate(&self.world, &self.options, &self.trail, 0)
        lock(&node.lock)
    return self.expansion.widen(node, &self.options)


cdef int evaluate_due(Simulator self, Node* node, int sets, bint is_thorough) noexcept nogil:
    """Values more children. The turn that is to be played has every other move valued beside it.

    Returns the option set, or 0 if another thread has meanwhile given its bit to other options.
    """
    cdef int count = self.expansion.list_due(node, sets, COUNTLESS if is_thorough else node.visits)
    cdef Move* moves = self.expansion.moves
    cdef int index
    if not count:
        return sets
    for index in range(count if node.varies else 0):
        moves[index] = unmasked(&self.options, moves[index], &self.random)
    unlock(&node.lock)
    self.expansion.evaluate_due(&self.world, &self.trail)
    lock(&node.lock)
    self.expansion.fill_in(node)
    return sets if not node.varies or sets_of(node)[lowest_bit(sets)].key == self.options.key else 0


cdef inline bint settle(Simulator self, Node* node) noexcept nogil:
    """Searches a later turn that may be the last exactly, whenever its visits have quadrupled."""
    if node.visits < <uint64_t>FIRST_SOLVE << 2 * node.solver_tries or node.side == CHANCE:
        return False
    if self.path[self.length - 1].node.side == node.side or self.engine.has_secrets(&self.world):
        return False
    if not self.engine.may_end_this_turn(&self.world):
        return False
    cdef int64_t allowance = <int64_t>SOLVER_EFFORT * node.visits
    node.solver_tries += 1
    unlock(&node.lock)
    if not has_solver(self):
        lock(&node.lock)
        return False
    cdef bint is_settled = self.solver.solve_last_turn(&self.world, allowance, self.deadline)
    lock(&node.lock)
    if is_settled:
        pack(self.engine, &self.solver.best_value, node_value(node))
        node.is_settled = node.is_solved = True
    return is_settled


cdef inline bint has_solver(Simulator self) noexcept nogil:
    """Its table is large, and most searches never need it."""
    if self.solver is None or self.solver.evaluator is not self.expansion.evaluator:
        with gil:
            self.solver = Solver(self.expansion.evaluator)
    return True


cdef inline void step_down(Simulator self, int edge, Move move) noexcept nogil:
    cdef Step* step = &self.path[self.length]
    self.engine.apply(&self.world, move)
    cdef uint64_t key = self.engine.repetition_key(&self.world)
    step.edge = edge
    step.move = move
    step.repetition = repetition_of(&self.trail, key)
    extend(&self.trail, key)
    self.length += 1
    self.path[self.length].node = NULL


cdef inline void find_ending(Simulator self) noexcept nogil:
    cdef Value value
    self.expansion.evaluator.appraise(&self.world, &value)
    pack(self.engine, &value, self.result.value)
    self.result.finding = SAMPLE if self.engine.chooses_by_secret(&self.world) else PROOF
    self.result.child = 0


cdef inline void find_loop(Simulator self) noexcept nogil:
    revalue_repetition(self.engine, &self.world, LOOP, self.seat, self.result.value)
    self.result.finding = ESTIMATE
    self.result.child = 0


cdef void back_up(Simulator self, int last, int first, int visits) noexcept nogil:
    """Brings the nodes on a part of the path up to date, from its far end."""
    cdef Result* result = &self.result
    cdef const Step* step
    cdef Node* node
    cdef int index
    for index in range(last, first - 1, -1):
        step = &self.path[index]
        node = step.node
        if not node:
            continue
        if index < self.length and step.repetition == REVISIT and result.finding == ESTIMATE:
            revalue_repetition(self.engine, &self.world, REVISIT, self.seat, result.value)
        lock(&node.lock)
        if index < self.length:
            update_edge(self.context, node, step.edge, result, visits)
        node.visits += visits
        revalue(self.context, node)
        copy_value(result.value, node_value(node), node.width)
        result.finding = PROOF if node.is_solved else ESTIMATE
        result.side = self.path[index].side = node.side
        if not index:
            self.is_exhausted = node.is_solved and has_only_solved_edges(node)
        unlock(&node.lock)
        result.child = address_of(self.store, node)


cdef inline void note_depth(Simulator self) noexcept nogil:
    cdef int below = self.path[self.length].side if self.path[self.length].node else NOBODY
    cdef int decisions = 0
    cdef int turns = 0
    cdef int index, side
    for index in range(self.length - 1, -1, -1):
        side = self.path[index].side
        decisions += side != CHANCE
        turns += side != CHANCE and side != below
        below = side
    self.depth = max(self.depth, decisions)
    self.turns = max(self.turns, turns)


cdef inline bint has_only_solved_edges(const Node* node) noexcept nogil:
    cdef int index
    for index in range(node.count):
        if node.edges[index].status != SOLVED:
            return False
    return True
