"""The graph that a search's threads share, and that lasts from one search to the next."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport UINT32_MAX, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _frogai.atomics cimport load32, replace32, store32
from _frogai.game cimport CHANCE, MAX_MOVES, MAX_SEATS, Engine, Move, State, copy_state
from _frogai.random cimport Random, scramble, seeded
from _frogai.search.clock cimport Clock, Stop, out_of_time, start_clock
from _frogai.search.evaluator cimport Evaluator
from _frogai.search.graph.backup cimport PROOF
from _frogai.search.graph.cache cimport Cache, cache_in
from _frogai.search.graph.expansion cimport Expansion
from _frogai.search.graph.information_sets cimport key_of
from _frogai.search.graph.nodes cimport (
    SOLVED, UNVALUED, Edge, Node, edge_for, edge_value, node_value, width_for
)
from _frogai.search.graph.params cimport Context, SearchParams
from _frogai.search.graph.repetition cimport LONGEST_PATH
from _frogai.search.graph.selection cimport favourite, likeliest, lower_bound, rank, scale_at
from _frogai.search.graph.simulation cimport Simulator
from _frogai.search.graph.store cimport UNIT, Store

cpdef enum:
    SMALLEST_ARENA = 1 << 18  # bytes: each generation has room for the largest node

cdef enum:
    LARGEST_CACHE = 1 << 21  # bytes
    CACHE_SHARE = 16  # of the arena, at most one part in so many
    STALE = 1 << 20  # bytes of young nodes, after which a new search starts a new generation
    CLAIM = 4  # simulations, by each of several threads
    SECOND_THOUGHTS = 256  # simulations after a proof, besides as many again as it took

cdef uint64_t caches_made = 0


# What a search made of one move.
cdef packed struct Verdict:
    int64_t move
    uint32_t visits
    float gap  # behind the move that was played, in the search's scale
    float outcome[2 * MAX_SEATS + 1]  # each side's payoff and final points; the chance of a draw

VERDICT = [("move", "i8"), ("visits", "u4"), ("gap", "f4"), ("outcome", "f4", 2 * MAX_SEATS + 1)]


# How far a search has come, as a share of its budget.
cdef struct Progress:
    double by_time  # at the start of this spell
    double a_second
    double a_simulation


@cython.final
@cython.no_gc
cdef class Graph:
    cdef Py_buffer arena
    cdef Context context
    cdef Store store
    cdef Cache cache
    cdef Engine engine
    cdef list simulators
    cdef uint32_t at_once  # simulations that a thread claims

    cdef Evaluator evaluator
    cdef State view
    cdef uint64_t root_key
    cdef readonly uint32_t reused

    cdef char gap[UNIT]  # every thread writes `started`, and only reads what is above
    cdef uint32_t started  # simulations from this root
    cdef uint32_t enough  # so many, once the root is solved

    def __init__(self, Engine engine, arena, dict params, int threads):
        global caches_made
        PyObject_GetBuffer(arena, &self.arena, PyBUF_WRITABLE)
        if self.arena.len < SMALLEST_ARENA or threads < 1:
            raise ValueError(f"a graph needs a thread and {SMALLEST_ARENA} bytes")
        cdef double span = engine.max_payoff - engine.min_payoff
        cdef int width = width_for(engine.side_count)
        self.engine = engine
        self.context.params = params
        self.context.sides = engine.side_count
        self.context.width = width
        self.context.pays_by_winning = engine.min_payoff == 0 and span == 1
        self.context.swing = engine.swing / span
        self.context.winning = engine.max_payoff - 1e-6 * span
        self.context.losing = engine.min_payoff + 1e-6 * span
        cdef char* memory = <char*>self.arena.buf
        cdef size_t cached = min(self.arena.len // CACHE_SHARE, LARGEST_CACHE) // UNIT * UNIT
        caches_made += 1
        self.cache = cache_in(memory, cached, width, scramble(caches_made))
        self.store = Store()
        self.store.lay_out(memory + cached, self.arena.len - cached, width, params["table"])
        self.simulators = [self.new_simulator() for _ in range(threads)]
        self.at_once = 1 if threads == 1 else CLAIM

    def __dealloc__(self):
        PyBuffer_Release(&self.arena)

    cdef Simulator new_simulator(self):
        cdef Simulator simulator = Simulator()
        cdef Expansion expansion = Expansion()
        simulator.context = expansion.context = &self.context
        simulator.store = expansion.store = self.store
        simulator.engine = expansion.engine = self.engine
        simulator.expansion = expansion
        expansion.cache = self.cache
        return simulator

    # ---- Between searches. search.pyi documents the face to Python.

    def clear(self):
        self.store.clear()

    def forget_stale(self):
        if self.store.used() > STALE:
            self.store.age()

    def set_root(self, Evaluator evaluator, bytes view, uint64_t seed):
        cdef Simulator simulator
        cdef Random random = seeded(seed)
        cdef State world
        self.evaluator = evaluator
        self.engine.load(view, &self.view)
        # Once no secret is left, a key is of the one world that fits the view.
        copy_state(self.engine, &world, &self.view)
        self.engine.determinise(&world, &random)
        self.root_key = key_of(self.engine, &world, evaluator.seat)
        self.started = 0
        self.enough = UINT32_MAX
        self.make_room()
        cdef Node* root = self.store.find(self.root_key)
        self.reused = root.visits if root else 0
        if root:
            root.is_settled = False  # the solver kept no moves
        for thread, simulator in enumerate(self.simulators):
            simulator.seat = evaluator.seat
            simulator.random = seeded(scramble(seed) + <uint64_t>thread)
            simulator.trail.played = self.engine.history(&self.view, simulator.trail.keys)
            simulator.simulations = simulator.expansion.evaluations = 0
            simulator.depth = simulator.turns = 0
            simulator.expansion.evaluator = evaluator

    cpdef make_room(self):
        if self.store.is_full():
            self.store.age()

    # ---- Searching

    def run(
        self, int thread, uint32_t goal, double spell, double seconds, Progress progress, Stop stop
    ):
        cdef Simulator simulator = self.simulators[thread]
        cdef Clock clock = start_clock(min(spell, seconds), stop)
        cdef double began = clock.last_reading
        cdef double by_time
        cdef float commitment
        cdef uint32_t number, count
        simulator.deadline = start_clock(seconds, stop)
        with nogil:
            while not out_of_time(&clock) and not self.store.is_full():
                count = self.take_numbers(goal, &number)
                if not count:
                    break
                by_time = progress.by_time + progress.a_second * (clock.last_reading - began)
                commitment = self.commitment(max(by_time, progress.a_simulation * number))
                number += count
                while count:
                    count -= simulator.simulate(&self.view, commitment, count)
                    self.note_proof(simulator, number)

    cdef inline uint32_t take_numbers(self, uint32_t goal, uint32_t* first) noexcept nogil:
        """Claims the next few simulations, and returns how many."""
        cdef uint32_t count
        first[0] = load32(&self.started)
        while first[0] < min(goal, load32(&self.enough)):
            count = min(goal - first[0], self.at_once)
            if replace32(&self.started, first, first[0] + count):
                return count
        return 0

    cdef inline float commitment(self, double progress) noexcept nogil:
        """Late in a search, simulations test the turn that would be played, and look for no other.

        If that turn fails the test, the next best becomes the favourite and is tested in its turn.
        """
        cdef const SearchParams* params = &self.context.params
        if progress <= params.commit_start or load32(&self.enough) != UINT32_MAX:
            return 0
        if progress >= params.commit_end:
            return 1
        return (progress - params.commit_start) / (params.commit_end - params.commit_start)

    cdef inline void note_proof(self, Simulator simulator, uint64_t done) noexcept nogil:
        """After proving a win the search looks a little longer, for a quicker or a wider one."""
        cdef uint64_t enough = load32(&self.enough)
        if simulator.result.finding == PROOF:
            done = done if simulator.is_exhausted else 2 * done + SECOND_THOUGHTS
            store32(&self.enough, min(enough, done))

    # ---- What it has found

    @property
    def solved(self):
        cdef const Node* root = self.store.peek(self.root_key)
        return self.started >= self.enough and root != NULL and <bint>root.is_solved

    @property
    def simulations(self):
        return self.started

    def effort(self):
        cdef Simulator simulator
        evaluations = depth = turns = 0
        for simulator in self.simulators:
            evaluations += simulator.expansion.evaluations
            depth = max(depth, simulator.depth)
            turns = max(turns, simulator.turns)
        return self.started, evaluations, depth, turns

    def forecast(self):
        cdef const Node* root = self.store.peek(self.root_key)
        return self.unpack(node_value(root)) if root else None

    def forecast_after(self, Move move):
        cdef const Node* root = self.store.peek(self.root_key)
        cdef int edge = edge_for(root, move, 0) if root else -1
        return self.unpack(edge_value(root, edge)) if edge >= 0 else None

    def choices(self, int most = MAX_MOVES):
        cdef const Node* root = self.store.peek(self.root_key)
        cdef int order[MAX_MOVES]
        cdef int edge
        if not root:
            return []
        cdef int count = rank(&self.context, root, self.expected(root, &self.view, True), order)
        return [
            (root.edges[edge].move, self.payoff(root, edge), root.edges[edge].visits)
            for edge in order[:min(count, most)]
        ]

    def principal_variation(self, Move move):
        cdef const Node* node = self.store.peek(self.root_key)
        cdef int edge = edge_for(node, move, 0) if node else -1
        cdef bint in_turn = True
        cdef State view
        cdef list moves = [move]
        copy_state(self.engine, &view, &self.view)
        while edge >= 0 and len(moves) < LONGEST_PATH:
            in_turn = in_turn and self.engine.player(&view) == self.evaluator.seat
            if in_turn:
                self.engine.apply(&view, node.edges[edge].move)
            node = self.store.peek_child(node, &node.edges[edge])
            edge = self.expected(node, &view, in_turn) if node else -1
            if edge >= 0:
                moves.append(node.edges[edge].move)
        return moves

    def children(self, list line):
        cdef const Node* node = self.node_after(line)
        cdef int edge
        return [
            (
                node.edges[edge].move,
                node.edges[edge].visits,
                node.edges[edge].prior,
                None if node.edges[edge].status == UNVALUED else self.payoff(node, edge),
                node.edges[edge].status == SOLVED,
            )
            for edge in range(node.count if node else 0)
        ]

    def verdicts(self, list line, Move played, int most):
        cdef const Node* node = self.node_after(line)
        cdef int chosen = edge_for(node, played, 0) if node else -1
        cdef int sides = self.context.sides
        cdef Verdict verdicts[MAX_MOVES]
        cdef int order[MAX_MOVES]
        cdef const Edge* edge
        cdef Verdict* verdict
        cdef int place
        if chosen < 0 or node.edges[chosen].status == UNVALUED:
            return b""
        cdef float level = lower_bound(&self.context, &node.edges[chosen])
        cdef float scale = scale_at(&self.context, node)
        cdef int count = min(rank(&self.context, node, chosen, order), most)
        memset(verdicts, 0, count * sizeof(Verdict))
        for place in range(count):
            edge, verdict = &node.edges[order[place]], &verdicts[place]
            verdict.move, verdict.visits = edge.move, edge.visits
            verdict.gap = (level - lower_bound(&self.context, edge)) / scale
            memcpy(
                verdict.outcome, edge_value(node, order[place]) + sides,
                (2 * sides + 1) * sizeof(float),
            )
        return (<const char*>verdicts)[:count * sizeof(Verdict)]

    cdef const Node* node_after(self, list line) except? NULL:
        cdef const Node* node = self.store.peek(self.root_key)
        cdef int edge
        for move in line:
            edge = edge_for(node, move, 0) if node else -1
            node = self.store.peek_child(node, &node.edges[edge]) if edge >= 0 else NULL
        return node

    cdef int expected(self, const Node* node, const State* view, bint in_turn) noexcept:
        if in_turn and node.side != CHANCE and self.engine.player(view) == self.evaluator.seat:
            return favourite(&self.context, node, self.engine, view)
        return likeliest(&self.context, node)

    cdef double payoff(self, const Node* node, int edge) noexcept:
        cdef int side = self.engine.side[self.evaluator.seat]
        return self.tidy(edge_value(node, edge)[self.context.sides + side])

    cdef tuple unpack(self, const float* value):
        cdef int sides = self.context.sides
        payoffs = [self.tidy(value[sides + side]) for side in self.engine.sides]
        points = [value[2 * sides + side] for side in self.engine.sides]
        return payoffs, points, min(max(value[3 * sides], 0.0), 1.0)

    cdef double tidy(self, float payoff) noexcept:
        """A weighted mean of wins may round to a little more or less than a win."""
        if payoff >= self.context.winning:
            return self.engine.max_payoff
        return self.engine.min_payoff if payoff <= self.context.losing else payoff
