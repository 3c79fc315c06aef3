# The search tree: its nodes, the choice among them, and proofs. How it grows is left to subclasses.

cdef enum:
    LONGEST_PATH = 512
    TABULATED = 4096  # counts whose logarithms are looked up


# The tree lives in one array, where a node's children lie side by side. An edge is a move as the
# searching seat observes it.
cdef struct Node:
    double utility  # for the seat that chose the move leading here
    double payoff  # for the searching seat
    float bonus  # 1 / sqrt(the evidence for `utility`): UCB's exploration term. 0 if unvisited
    Move move
    uint32_t visits
    uint32_t availability  # how often the move was legal; kept only where that depends on a secret
    uint32_t children  # the index of the first
    uint16_t count  # of children
    uint8_t winners  # a bit for each seat that is proved to get the highest payoff from here
    uint8_t losers  # and the lowest


cdef struct Step:
    Node* node
    int player  # who decides there


# What can happen at a node in one world.
cdef struct Options:
    int count
    Move moves[MAX_MOVES]
    Move seen[MAX_MOVES]  # each as the searching seat observes it
    uint32_t weights[MAX_MOVES]  # only for chance


cdef float ROOT_OF_LOG[TABULATED]
for _count in range(1, TABULATED):
    ROOT_OF_LOG[_count] = sqrtf(logf(_count))


cdef inline float root_of_log(uint32_t count) noexcept nogil:
    return ROOT_OF_LOG[count] if count < TABULATED else sqrtf(logf(count))


cdef inline void clear(Node* node, Move move) noexcept nogil:
    memset(node, 0, sizeof(Node))
    node.move = move


cdef inline int standing(const Node* node, int seat) noexcept nogil:
    """1 for a proved win, -1 for a proved loss, and otherwise 0."""
    return (node.winners >> seat & 1) - (node.losers >> seat & 1)


cdef class Tree:
    cdef Evaluator evaluator
    cdef Engine engine
    cdef int seat
    cdef float exploration
    cdef bint secrets  # whether worlds differ, or some moves will be masked
    cdef bint content_to_win  # or else a winning searcher goes on to widen the margin
    cdef State view
    cdef Random random

    cdef unsigned char[::1] arena
    cdef Node* first
    cdef Node* root
    cdef uint32_t capacity
    cdef Step path[LONGEST_PATH + 1]  # from the root

    cdef readonly uint32_t nodes
    cdef readonly int64_t simulations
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
        bint one_world=False,
    ):
        cdef Engine engine = evaluator.engine
        self.evaluator = evaluator
        self.engine = engine
        self.seat = evaluator.seat
        self.exploration = exploration * engine.swing / (engine.max_payoff - engine.min_payoff)
        self.random = seeded(seed)
        engine.load(view, &self.view)
        self.secrets = not one_world and engine.has_secrets(&self.view)
        if not self.secrets:
            engine.determinise(&self.view, &self.random)
        self.capacity = min(arena.shape[0] // self.bytes_a_node(), <size_t>1 << 31)
        if not self.capacity:
            raise ValueError("the arena has no room for a root")
        self.arena = arena
        self.first = self.root = <Node*>&arena[0]
        clear(self.root, 0)
        self.nodes = 1

    cdef size_t bytes_a_node(self) noexcept:
        return sizeof(Node)

    cdef void simulate(self) noexcept nogil:
        pass

    def grow(self, double seconds, int64_t simulations, Stop stop):
        cdef Clock clock = start_clock(seconds, stop)
        cdef int64_t done = 0
        with nogil:
            while done < simulations and not self.is_won() and not out_of_time(&clock):
                self.simulate()
                done += 1
        self.simulations += done

    @property
    def solved(self):
        return self.is_won()

    def choices(self):
        cdef Node* children = self.children(self.root)
        return [
            (
                children[index].move,
                children[index].visits,
                children[index].utility,
                children[index].payoff,
                standing(&children[index], self.seat),
            )
            for index in range(self.root.count)
            if children[index].bonus
        ]

    def line(self, Move move):
        cdef State world = self.view
        cdef Node* node = self.child(self.root, move, 0)
        cdef list moves = []
        while node:
            moves.append(node.move)
            self.engine.apply(&world, node.move)
            if self.engine.player(&world) != self.seat:
                break
            node = self.favourite(node)
        return moves or [move]

    def advance(self, Move move):
        cdef Node* node = self.child(self.root, move, 0)
        self.engine.apply(&self.view, move)
        if node:
            self.root = node
        else:
            clear(self.root, move)

    cdef inline bint is_won(self) noexcept nogil:
        return self.content_to_win and self.root.count and standing(self.root, self.seat) > 0

    cdef inline Node* favourite(self, const Node* node) noexcept nogil:
        """The searching seat's best child, or NULL if some have not been tried."""
        cdef Node* children = self.children(node)
        cdef Node* best = NULL
        cdef double best_rank = -INFINITY
        cdef double rank
        cdef int index
        for index in range(node.count):
            if not children[index].bonus and standing(node, self.seat) <= 0:
                return NULL
            rank = standing(&children[index], self.seat) * 1e10
            rank += children[index].visits + children[index].utility
            if rank > best_rank:
                best_rank = rank
                best = &children[index]
        return best

    # ---- The path of one simulation

    cdef inline void sample_world(self, State* world) noexcept nogil:
        copy_state(self.engine, world, &self.view)
        if self.secrets:
            self.engine.determinise(world, &self.random)
        self.path[0] = Step(self.root, self.seat)

    cdef inline void step_to(self, Node* node, Move move, State* world, int length) noexcept nogil:
        self.engine.apply(world, move)
        self.path[length] = Step(node, self.engine.player(world))

    cdef inline void note_depth(self, int length) noexcept nogil:
        cdef int decisions = 0
        cdef int turns = 0
        cdef int index, player
        if length <= self.turns:
            return
        for index in range(length):
            player = self.path[index].player
            decisions += player != CHANCE
            turns += (player != CHANCE) & (player != self.path[index + 1].player)
        self.depth = max(self.depth, decisions)
        self.turns = max(self.turns, turns)

    # ---- Choosing a child

    cdef inline bint varies(self, int player) noexcept nogil:
        """Whether what can happen at a node of this player's may differ between worlds."""
        return self.secrets and player != self.seat

    cdef inline void list_options(
        self, const State* world, int player, Options* options
    ) noexcept nogil:
        cdef int index
        if player == CHANCE:
            options.count = self.engine.outcomes(world, options.moves, options.weights)
        else:
            options.count = self.engine.search_moves(world, options.moves)
        if not self.varies(player):
            memcpy(options.seen, options.moves, options.count * sizeof(Move))
            return
        for index in range(options.count):
            options.seen[index] = observed(self.engine, world, options.moves[index], self.seat)

    cdef inline Node* choose(self, Node* node, int seat) noexcept nogil:
        """UCB1, where the legal moves are the same in every world."""
        cdef Node* children = self.children(node)
        cdef float exploration = self.exploration * root_of_log(node.visits + 1)
        cdef float best_score = -INFINITY
        cdef float score
        cdef int index
        cdef int highest = 0
        cdef bint content = self.content_to_win or seat != self.seat
        cdef bint takes_win = content and standing(node, seat) > 0
        cdef int wanted = takes_win << seat
        for index in range(node.count):
            if not children[index].bonus and not takes_win:
                return self.untried(children, node.count)
            score = <float>children[index].utility + exploration * children[index].bonus
            if children[index].losers >> seat & 1 or children[index].winners & wanted != wanted:
                score -= 1000
            # By arithmetic, since UCB keeps the scores level, and a branch would be a coin toss.
            highest += (index - highest) & -<int>(score > best_score)
            best_score = max(best_score, score)
        return &children[highest]

    cdef inline Node* untried(self, Node* children, int count) noexcept nogil:
        cdef int index = random_below(&self.random, count)
        while children[index].bonus:
            index = index + 1 if index + 1 < count else 0
        return &children[index]

    cdef inline Node* choose_available(
        self, Node* node, const Options* options, Move* move
    ) noexcept nogil:
        """UCB1 among one world's moves, with availability counts for the parent's visits."""
        cdef Node* child = self.children(node)
        cdef Node* best = NULL
        cdef float best_score = -INFINITY
        cdef float score, exploration
        cdef int ties = 0
        cdef int index
        for index in range(options.count):
            child = self.child(node, options.seen[index], child - self.children(node))
            # Moves that look alike share a child, and so share one chance.
            child.availability += not (index and options.seen[index] == options.seen[index - 1])
            score = INFINITY
            if child.bonus:
                exploration = self.exploration * root_of_log(child.availability)
                score = child.utility + exploration * child.bonus
            if score < best_score:
                continue
            ties = ties + 1 if score == best_score else 1
            if ties == 1 or not random_below(&self.random, ties):
                best_score = score
                best = child
                move[0] = options.moves[index]
        return best

    # ---- Children

    cdef inline Node* children(self, const Node* node) noexcept nogil:
        return self.first + node.children

    cdef inline Node* child(self, const Node* node, Move move, int guess) noexcept nogil:
        """The child for a move, or NULL. The search starts at the index `guess`."""
        cdef Node* children = self.children(node)
        cdef int index
        for index in range(guess, node.count):
            if children[index].move == move:
                return &children[index]
        for index in range(min(guess, node.count)):
            if children[index].move == move:
                return &children[index]
        return NULL

    cdef inline bint adopt(self, Node* node, const Move* moves, int count) noexcept nogil:
        """Makes sure that each of the moves has a child. False if the arena has no room."""
        cdef Move missing[MAX_MOVES]
        cdef Node* child
        cdef int absent = 0
        cdef int guess = 0
        cdef int index
        for index in range(count):
            child = self.child(node, moves[index], guess)
            if child:
                guess = child - self.children(node)
            elif not (absent and missing[absent - 1] == moves[index]):
                missing[absent] = moves[index]
                absent += 1
        return not absent or self.add_children(node, missing, absent)

    cdef inline bint add_children(self, Node* node, const Move* moves, int count) noexcept nogil:
        """Moves any older children along, to keep them side by side. None is on the path yet."""
        cdef Node* children = self.first + self.nodes
        cdef int index
        if self.nodes + node.count + count > self.capacity or node.count + count > 0xFFFF:
            return False
        if node.count:
            memcpy(children, self.children(node), node.count * sizeof(Node))
        for index in range(count):
            clear(&children[node.count + index], moves[index])
        node.children = self.nodes
        node.count += count
        self.nodes += node.count
        return True

    # ---- Proofs. They hold only where nothing is hidden, and every option has its child.

    cdef inline void mark_ending(self, Node* node, const Value* value) noexcept nogil:
        cdef int seat
        for seat in range(self.engine.players):
            node.winners |= (value.payoff[seat] >= self.engine.max_payoff) << seat
            node.losers |= (value.payoff[seat] <= self.engine.min_payoff) << seat

    cdef inline void prove(self, int length) noexcept nogil:
        """Works back along the path from `length`, for as long as something follows."""
        while length >= 0 and self.deduce(self.path[length].node, self.path[length].player):
            length -= 1

    cdef inline bint deduce(self, Node* node, int player) noexcept nogil:
        """What holds after every move that might be chosen holds here. A win would be chosen."""
        cdef const Node* children = self.children(node)
        cdef int wanted = 0
        cdef int index
        if player != CHANCE:
            for index in range(node.count):
                wanted |= children[index].winners & 1 << player
        node.winners = node.losers = 0xFF
        for index in range(node.count):
            if children[index].winners & wanted == wanted:
                node.winners &= children[index].winners
                node.losers &= children[index].losers
        return node.winners | node.losers
