"""Monte Carlo graph search (Czech, Korus and Kersting, 2021) over one seat's information sets.

A simulation samples a world and walks to a leaf, where it evaluates every move. Positions that the
seat cannot tell apart share a node, visits are counted on edges, and a node's value is recomputed
from its edges. What has been searched to the end is closed, and so solved exactly.

One thread leads: it alone touches the graph, and moves a few walks on in a fixed rotation. The
others assist it with the evaluations at those walks' leaves, which are most of the work. So a
search of so many simulations has the same result however its threads are scheduled.
"""

cimport cython
from libc.math cimport INFINITY, sqrtf
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Engine, Move, State, Value, copy_state, observed
)
from _frogai.nn.network cimport BATCH
from _frogai.random cimport Random, random_below, scramble, seeded
from _frogai.search.atomics cimport load, publish, replace, subtract, wait_a_moment
from _frogai.search.clock cimport Clock, Stop, out_of_time, start_clock
from _frogai.search.endgame cimport Solver
from _frogai.search.evaluator cimport Evaluator, call_a_draw, fade_to_a_draw

include "graph_store.pxi"
include "graph_policy.pxi"
include "graph_cache.pxi"
include "graph_leaves.pxi"
include "graph_secrets.pxi"

cdef enum:
    SMALLEST_ARENA = 1 << 20  # bytes: several times the largest node
    FIRST_SOLVE = 16  # visits, after which a last turn is first searched exactly
    SOLVER_EFFORT = 256  # positions that it may then take, for each visit
    SECOND_THOUGHTS = 256  # simulations after a proof, besides as many again as it took


@cython.final
cdef class Graph:
    cdef Leaves leaves
    cdef Engine engine
    cdef int seat
    cdef bint merges
    cdef bint finishes_turns
    cdef Policy policy
    cdef readonly int spells  # of `lead` that have ended
    cdef State view
    cdef Past past

    cdef unsigned char[::1] arena
    cdef Store store
    cdef Address root

    cdef Walk* walks
    cdef int walk_count
    cdef int next_walk  # to take its steps
    cdef int under_way
    cdef Solver solver  # once one is needed
    cdef int threads
    cdef int64_t started  # simulations
    cdef int64_t won_at  # how many there had been when the root was proved won, or 0

    cdef readonly int64_t simulations
    cdef readonly int64_t nodes
    cdef readonly int depth
    cdef readonly int turns

    def __init__(
        self,
        Evaluator evaluator,
        bytes view,
        unsigned char[::1] arena,
        *,
        uint64_t seed,
        double exploration,
        bint table,
        bint finish,
        int threads,
        past=(),
        double credence=1,
    ):
        cdef Engine engine = evaluator.engine
        if arena.shape[0] < SMALLEST_ARENA or threads < 1:
            raise ValueError("a graph needs a thread and 1 MiB")
        self.leaves = Leaves(evaluator, engine.progress_of(view), credence)
        self.engine = engine
        self.seat = evaluator.seat
        self.merges = table
        self.finishes_turns = finish
        span = engine.max_payoff - engine.min_payoff
        self.policy = Policy(
            sides=engine.side_count,
            pays_by_winning=engine.min_payoff == 0 and span == 1,
            exploration=exploration * engine.swing / span,
            spread=engine.swing / span,
            winning=engine.max_payoff - 1e-6 * span,
            losing=engine.min_payoff + 1e-6 * span,
        )
        engine.load(view, &self.view)
        for key in (*past, engine.repetition_key(&self.view)):
            remember(&self.past, key)
        self.arena = arena
        self.store = empty_store(<char*>&arena[0], arena.shape[0], self.leaves.width)

        # While the leader moves one walk, the others' leaves keep the assistants busy.
        self.threads = threads
        self.walk_count = threads + threads // 2
        self.walks = <Walk*>malloc(self.walk_count * sizeof(Walk))
        if not self.walks:
            raise MemoryError
        for index in range(self.walk_count):
            self.walks[index].is_under_way = False
            self.walks[index].unclaimed = self.walks[index].unfinished = 0
            self.walks[index].random = seeded(scramble(seed) + index)

    def __dealloc__(self):
        free(self.walks)

    # ---- The threads

    def lead(self, double spell, double seconds, int64_t goal, Stop stop):
        cdef Clock clock = start_clock(min(spell, seconds), stop)
        cdef Clock deadline = start_clock(seconds, stop)
        cdef Walk* walk
        cdef int index
        try:
            with nogil:
                while not self.is_done(goal) and not out_of_time(&clock):
                    walk = &self.walks[self.next_walk]
                    if walk.is_under_way:
                        self.finish_leaf(walk, deadline)
                        if not self.resume(walk):
                            self.back_up(walk)
                    if not walk.is_under_way and self.started < goal and not self.is_solved():
                        if not self.set_out(walk):
                            self.back_up(walk)
                    self.next_walk = (self.next_walk + 1) % self.walk_count
                for index in range(self.walk_count):
                    self.await_values(&self.walks[index])
        finally:
            publish(&self.spells, self.spells + 1)

    def assist(self, int spell, Stop stop):
        cdef Walk* walks = self.walks
        cdef int count = self.walk_count
        cdef int shares = self.threads
        cdef int patience = 0
        cdef int index = 0
        with nogil:
            while load(&self.spells) == spell and not stop.raised:
                if self.leaves.evaluate_share(&walks[index], shares):
                    patience = 0
                else:
                    index = index + 1 if index + 1 < count else 0
                    wait_a_moment(&patience)

    cdef inline int finish_leaf(self, Walk* walk, Clock deadline) except -1 nogil:
        if walk.task != SOLVE:
            self.await_values(walk)
            self.leaves.rank_edges(walk, &self.policy)
            return 0
        if self.solver is None:
            with gil:
                self.solver = Solver(self.leaves.evaluator)
        self.leaves.solve(walk, self.solver, deadline)
        return 0

    cdef inline void await_values(self, Walk* walk) noexcept nogil:
        """Once all of its edges are taken, the wait goes to the next walk's, one by one."""
        cdef Walk* following = &self.walks[(self.next_walk + 1) % self.walk_count]
        cdef int patience = 0
        while self.leaves.evaluate_share(walk, self.threads):
            pass
        while load(&walk.unfinished):
            if not self.leaves.evaluate_share(following, MAX_MOVES):
                wait_a_moment(&patience)

    cdef inline bint is_done(self, int64_t goal) noexcept nogil:
        return not self.under_way and (self.started >= goal or self.is_solved())

    cdef inline bint is_solved(self) noexcept nogil:
        """After proving a win it looks a little longer, for a quicker or a wider one."""
        cdef const Node* root = follow(&self.store, &self.root)
        if not root or not root.is_closed:
            return False
        if root.side == CHANCE or select(&self.store, &self.policy, root, 1) < 0:
            return True
        self.won_at = self.won_at or self.started
        return self.started > 2 * self.won_at + SECOND_THOUGHTS

    # ---- One walk. The first three return true if it has stopped at a leaf.

    cdef inline bint set_out(self, Walk* walk) noexcept nogil:
        self.started += 1
        self.under_way += 1
        walk.is_under_way = True
        copy_state(self.engine, &walk.world, &self.view)
        self.engine.determinise(&walk.world, &walk.random)
        walk.length = 0
        walk.opener = NOBODY
        walk.path[0].repetition_key = 0
        return self.descend(walk, False)

    cdef inline bint resume(self, Walk* walk) noexcept nogil:
        """Values in mid-turn are the least sure, so a walk may go on to the end of that turn."""
        if walk.task == SOLVE:
            return not self.settle(walk) and self.descend(walk, True)
        cdef const Node* node = self.attach(walk)
        cdef int player = self.engine.player(&walk.world)
        if not node:
            return False
        if walk.task == EXTEND or node.count == 1:
            return self.descend(walk, True)
        if not self.finishes_turns or player == CHANCE:
            return False
        walk.opener = player
        return self.descend(walk, True)

    cdef bint descend(self, Walk* walk, bint is_complete) noexcept nogil:
        """`is_complete` says that the node where it stands has just been given all of its edges."""
        cdef Node* node
        cdef Move move
        cdef int edge
        while walk.length < LONGEST_PATH:
            # 1. Find the node for this position, or stop to make one.
            node = self.arrive(walk)
            if not node:
                walk.task = CREATE
                walk.is_whole = not walk.length or not self.engine.has_secrets(&walk.world)
                break
            if node.is_closed and walk.length:
                return False
            if self.is_ripe(walk, node):
                walk.task = SOLVE
                walk.allowance = <int64_t>SOLVER_EFFORT * node.visits
                node.solver_tries += 1
                break

            # 2. Choose an edge, or stop to make those that are missing.
            edge = self.choose(walk, node, &move, is_complete)
            if walk.count:
                break
            if edge < 0:
                return False

            # 3. Go down it, unless the position beyond has been met on the way here.
            is_complete = False
            self.take(walk, node, edge, move)
            if has_recurred(walk, &self.past):
                self.close_loop(walk, node, edge)
                return False
            if edges_of(node)[edge].is_closed:
                return False
            if self.engine.player(&walk.world) == NOBODY:
                self.average_ending(walk, node, edge)
                return False
            if walk.opener not in (NOBODY, self.engine.player(&walk.world)):
                return False
        else:
            return False
        if walk.task != SOLVE:
            self.leaves.post(walk)
        return True

    cdef inline bint is_ripe(self, const Walk* walk, const Node* node) noexcept nogil:
        """A later turn that may be the last is searched exactly, whenever its visits quadruple."""
        if node.visits < <uint64_t>FIRST_SOLVE << 2 * node.solver_tries or node.side == CHANCE:
            return False
        if not walk.length or walk.path[walk.length - 1].side == node.side:
            return False
        if self.engine.has_secrets(&walk.world):
            return False
        return self.engine.may_end_this_turn(&walk.world)

    cdef bint settle(self, Walk* walk) noexcept nogil:
        cdef Node* node = follow(&self.store, &walk.path[walk.length].node)
        if node and walk.count:
            copy_value(&self.store, value_at(&self.store, node, node.count), walk.values)
            node.is_solved = node.is_closed = True
        return walk.count

    cdef inline Address* link_to(self, Walk* walk, Address* spare) noexcept nogil:
        """Where the address of the walk's present node is kept."""
        if not walk.length:
            return &self.root
        cdef Step* step = &walk.path[walk.length - 1]
        cdef Node* parent = follow(&self.store, &step.node)
        return &edges_of(parent)[step.edge].child if parent else spare

    cdef inline Node* arrive(self, Walk* walk) noexcept nogil:
        cdef Address spare = 0
        cdef Address address = self.link_to(walk, &spare)[0]
        cdef Node* node = follow(&self.store, &address)
        if not node:
            walk.key = self.leaves.key_of(&walk.world)
            address = look_up(&self.store, walk.key) if self.merges else 0
            node = follow(&self.store, &address)
        if node and is_ageing(&self.store, address):
            walk.key = node.key
            move_node(&self.store, &address, 0)
            self.keep_root()
            node = follow(&self.store, &address)
        walk.path[walk.length].node = self.link_to(walk, &spare)[0] = address if node else 0
        return node

    cdef inline void keep_root(self) noexcept nogil:
        if follow(&self.store, &self.root) and is_ageing(&self.store, self.root):
            move_node(&self.store, &self.root, 0)

    cdef inline int choose(
        self, Walk* walk, Node* node, Move* move, bint is_complete
    ) noexcept nogil:
        """The edge, or -1, and the move that it stands for. It leaves any fresh edges in `walk`."""
        cdef int edge = stand_in(node)
        cdef int sets = 1
        cdef bint widens = is_due_to_widen(walk, node)
        walk.count = 0
        if edge >= 0:
            move[0] = edges_of(node)[edge].move
            return edge
        if node.side == CHANCE and node.varies:
            move[0] = self.engine.roll(&walk.world, &walk.random)
            edge = edge_for(node, observed(self.engine, &walk.world, move[0], self.seat), 0)
            if edge < 0 and not is_complete:
                self.find_missing(walk, node, True)
            return edge
        if node.varies or widens:
            walk.is_whole = node.is_whole or widens
            self.leaves.list_options(walk)
            sets = 0 if widens else known_set(node, &walk.options)
            if not sets:
                self.find_missing(walk, node, False)
                if walk.count and not is_complete:
                    return -1
                walk.count = 0
                sets = enrol(walk, node)
        if node.side == CHANCE:
            edge = most_neglected(node)
        else:
            edge = -1 if walk.length or node.varies else overdue(&self.policy, node)
            edge = edge if edge >= 0 else select(&self.store, &self.policy, node, sets)
        if edge >= 0:
            move[0] = edges_of(node)[edge].move
            if node.varies:
                move[0] = unmasked(walk, move[0])
        return edge

    cdef inline void find_missing(self, Walk* walk, const Node* node, bint lists) noexcept nogil:
        if lists:
            self.leaves.list_options(walk)
        walk.task = EXTEND
        self.leaves.list_fresh_edges(walk, node)
        walk.count = min(walk.count, MAX_MOVES - node.count)

    cdef inline void take(self, Walk* walk, Node* node, int edge, Move move) noexcept nogil:
        edges_of(node)[edge].walkers += 1
        walk.path[walk.length].edge = edge
        walk.path[walk.length].side = node.side
        self.engine.apply(&walk.world, move)
        walk.length += 1
        walk.path[walk.length] = Step(0, 0, 0, self.engine.repetition_key(&walk.world))

    cdef void close_loop(self, const Walk* walk, Node* node, int index) noexcept nogil:
        """What both sides chose once they would choose again, so a repetition is a draw."""
        cdef Edge* edge = &edges_of(node)[index]
        cdef float* packed = value_at(&self.store, node, index)
        cdef Value value
        call_a_draw(self.engine, &walk.world, &value)
        self.leaves.pack(&value, packed)
        edge.is_closed = True
        edge.child = 0
        edge.rank = rank_of(&self.policy, packed, node.side, True)

    cdef void average_ending(self, const Walk* walk, Node* node, int index) noexcept nogil:
        """An ending that turns on a secret is worth its mean over the worlds that reach it."""
        cdef Edge* edge = &edges_of(node)[index]
        cdef float* mean = value_at(&self.store, node, index)
        cdef float value[MAX_VALUE]
        cdef int part
        self.leaves.appraise(&walk.world, value)
        for part in range(self.store.width):
            mean[part] += (value[part] - mean[part]) / (edge.visits + 2)
        edge.rank = rank_of(&self.policy, mean, node.side, False)

    cdef Node* attach(self, Walk* walk) noexcept nogil:
        """Puts an evaluated leaf in the graph, as far as no other walk has done so meanwhile."""
        cdef Address spare = 0
        cdef Address address = self.link_to(walk, &spare)[0]
        cdef Node* node = follow(&self.store, &address)
        cdef int player = self.engine.player(&walk.world)
        cdef int first = 0
        cdef int index
        self.nodes += walk.count
        if not node and walk.task == CREATE and self.merges:
            address = look_up(&self.store, walk.key)
            node = follow(&self.store, &address)
        if node:
            first = node.count
            drop_known(&self.store, walk, node)
            if walk.count:
                node = move_node(&self.store, &address, walk.count)
        elif walk.task == CREATE:
            node = self.new_node(walk, player, &address)
        if node and walk.count:
            memcpy(edges_of(node) + first, walk.edges, walk.count * sizeof(Edge))
            memcpy(
                value_at(&self.store, node, first),
                walk.values,
                walk.count * self.store.width * sizeof(float),
            )
            for index in range(walk.count):
                node.top_prior = max(node.top_prior, walk.edges[index].prior)
            if not first:
                enrol(walk, node)
                revalue(&self.store, &self.policy, node)
        walk.path[walk.length].node = self.link_to(walk, &spare)[0] = address if node else 0
        self.keep_root()
        return follow(&self.store, &walk.path[walk.length].node)

    cdef inline Node* new_node(self, const Walk* walk, int player, Address* address) noexcept nogil:
        cdef bint varies = self.leaves.varies(&walk.world, player)
        cdef Node* node = allocate(&self.store, varies, walk.count, address)
        memset(node, 0, sizeof(Node))
        node.key = walk.key
        node.count = walk.count
        node.side = CHANCE if player == CHANCE else self.engine.side[player]
        node.varies = varies
        node.draws_for_later = player == CHANCE and self.engine.draws_for_later(&walk.world)
        node.is_whole = walk.is_whole or player == CHANCE
        enter(&self.store, walk.key, address[0])
        return node

    cdef void back_up(self, Walk* walk) noexcept nogil:
        """Brings every node on the way up to date, from the far end."""
        cdef Node* child = NULL
        cdef Node* node
        cdef int decisions = 0
        cdef int turns = 0
        cdef int index
        for index in range(walk.length, -1, -1):
            node = follow(&self.store, &walk.path[index].node)
            if node:
                if index < walk.length:
                    self.update_edge(node, walk.path[index].edge, child)
                    decisions += node.side != CHANCE
                    turns += node.side != CHANCE and (not child or child.side != node.side)
                node.visits += 1
                revalue(&self.store, &self.policy, node)
            child = node
        self.depth = max(self.depth, decisions)
        self.turns = max(self.turns, turns)
        self.simulations += 1
        self.under_way -= 1
        walk.is_under_way = False

    cdef inline void update_edge(self, Node* node, int index, const Node* child) noexcept nogil:
        cdef Edge* edge = &edges_of(node)[index]
        cdef float* value = value_at(&self.store, node, index)
        cdef int side
        edge.visits += 1
        edge.walkers -= 1
        if not child or edge.is_closed:
            return
        if node.draws_for_later:
            move_in_step(&self.store, node, value, value_at(&self.store, child, child.count))
        copy_value(&self.store, value, value_at(&self.store, child, child.count))
        if child.side != node.side and self.policy.sides > 1:
            for side in range(self.policy.sides):
                value[side] += DISCOUNT * (<float>1 / self.policy.sides - value[side])
        edge.is_closed = child.is_closed
        edge.rank = rank_of(&self.policy, value, node.side, edge.is_closed)

    # ---- The face to Python: graph.pyi documents it

    @property
    def solved(self):
        return not self.under_way and self.is_solved()

    def forecast(self):
        cdef const Node* root = follow(&self.store, &self.root)
        return self.unpack(value_at(&self.store, root, root.count)) if root else None

    def choices(self):
        cdef const Node* root = follow(&self.store, &self.root)
        if not root:
            return []
        cdef const Edge* edges = edges_of(root)
        cdef int payoff = self.policy.sides + self.engine.side[self.seat]
        return [
            (
                merit(&self.policy, &edges[index]),
                edges[index].move,
                self.tidy(value_at(&self.store, root, index)[payoff]),
                edges[index].visits,
            )
            for index in range(root.count)
        ]

    def principal_variation(self, Move move):
        cdef const Node* node = follow(&self.store, &self.root)
        cdef int edge = edge_for(node, move, 0) if node else -1
        cdef Address address
        cdef list moves = [move]
        while edge >= 0 and len(moves) < LONGEST_PATH:
            address = edges_of(node)[edge].child
            node = follow(&self.store, &address)
            edge = favourite(&self.policy, node) if node else -1
            if edge >= 0:
                moves.append(edges_of(node)[edge].move)
        return moves

    def forecast_after(self, Move move):
        cdef const Node* root = follow(&self.store, &self.root)
        cdef int edge = edge_for(root, move, 0) if root else -1
        return self.unpack(value_at(&self.store, root, edge)) if edge >= 0 else None

    def advance(self, Move move):
        for index in range(self.walk_count):
            if self.walks[index].is_under_way:
                self.back_up(&self.walks[index])
        cdef const Node* root = follow(&self.store, &self.root)
        cdef int edge = edge_for(root, move, 0) if root else -1
        self.root = edges_of(root)[edge].child if edge >= 0 else 0
        self.won_at = 0
        self.engine.apply(&self.view, move)

    cdef tuple unpack(self, const float* value):
        cdef int sides = self.policy.sides
        payoffs = [self.tidy(value[sides + side]) for side in self.engine.sides]
        points = [value[2 * sides + side] for side in self.engine.sides]
        return payoffs, points, min(max(value[3 * sides], 0.0), 1.0)

    cdef double tidy(self, float payoff):
        """A weighted mean of wins may round to a little more or less than a win."""
        if payoff >= self.policy.winning:
            return self.engine.max_payoff
        return self.engine.min_payoff if payoff <= self.policy.losing else payoff
