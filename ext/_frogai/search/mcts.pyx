"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each simulation samples a world from the view and walks one tree, whose edges are moves as the
searching seat observes them. Where nothing is hidden this is UCT (Kocsis and Szepesvari, 2006),
and it proves wins and losses (Winands, Bjornsson and Saito, 2008).
"""

cimport cython
from libc.math cimport INFINITY, logf, sqrtf
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from _frogai.game cimport (
    CHANCE, MAX_MOVES, NOBODY, Engine, Move, State, copy_state, observed
)
from _frogai.random cimport Random, random_below, seeded
from _frogai.search.clock cimport Clock, Stop, out_of_time, start_clock
from _frogai.search.worth cimport Worth, appraise, final_worth

cdef enum:
    LONGEST_PATH = 512
    TABULATED = 4096  # visit counts whose logarithms are looked up


# The tree lives in one array. A node's children lie side by side, and are added on its second
# visit. Its statistics belong to the seat that chose the move leading to it.
cdef struct Node:
    double utility  # the mean over its visits
    double payoff  # likewise
    float doubt  # 1 / sqrt(visits)
    Move move
    uint32_t visits
    uint32_t chances  # how often the move was legal; kept only where that depends on a secret
    uint32_t children  # the index of the first
    uint16_t count  # of children
    uint8_t winners  # a bit for each seat that is proved to get the highest payoff from here
    uint8_t losers  # and the lowest


cdef struct Step:
    Node* node
    int chooser  # a seat, or CHANCE


cdef float ROOT_OF_LOG[TABULATED]
for _count in range(1, TABULATED):
    ROOT_OF_LOG[_count] = sqrtf(logf(_count))


cdef inline float root_of_log(uint32_t count) noexcept nogil:
    return ROOT_OF_LOG[count] if count < TABULATED else sqrtf(logf(count))


cdef inline Node fresh_node(Move move) noexcept nogil:
    return Node(
        utility=0, payoff=0, doubt=0, move=move, visits=0, chances=0, children=0, count=0,
        winners=0, losers=0,
    )


cdef inline int standing(const Node* node, int seat) noexcept nogil:
    """1 for a proved win, -1 for a proved loss, and otherwise 0."""
    return (node.winners >> seat & 1) - (node.losers >> seat & 1)


@cython.final
cdef class Tree:
    cdef Engine engine
    cdef int seat
    cdef bint rollouts
    cdef float exploration
    cdef bint secrets  # whether worlds differ, or some moves will be masked
    cdef State view
    cdef Random random

    cdef unsigned char[::1] arena
    cdef Node* first
    cdef Node* root
    cdef uint32_t capacity
    cdef Step path[LONGEST_PATH]

    cdef readonly uint32_t nodes
    cdef readonly int64_t simulations
    cdef readonly int depth
    cdef readonly int turns

    def __init__(
        self,
        Engine engine,
        bytes view,
        int seat,
        unsigned char[::1] arena,
        *,
        uint64_t seed,
        bint rollouts,
        double exploration,
        bint one_world=False,
    ):
        if <size_t>arena.shape[0] < sizeof(Node):
            raise ValueError("the arena has no room for a root")
        self.engine = engine
        self.seat = seat
        self.rollouts = rollouts
        self.exploration = exploration * engine.swing / (engine.max_payoff - engine.min_payoff)
        self.random = seeded(seed)
        engine.load(view, &self.view)
        self.secrets = not one_world and engine.has_secrets(&self.view)
        if not self.secrets:
            engine.determinise(&self.view, &self.random)
        self.arena = arena
        self.first = <Node*>&arena[0]
        self.capacity = min(arena.shape[0] // sizeof(Node), <size_t>1 << 31)
        self.root = self.first
        self.root[0] = fresh_node(0)
        self.nodes = 1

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
        cdef Node* children = self.first + self.root.children
        return [
            (
                children[index].move,
                children[index].visits,
                children[index].utility,
                children[index].payoff,
                standing(&children[index], self.seat),
            )
            for index in range(self.root.count)
            if children[index].visits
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
            self.root[0] = fresh_node(move)

    cdef inline bint is_won(self) noexcept nogil:
        """Whether more search is pointless. With an evaluator it can still widen the margin."""
        return self.rollouts and self.root.count and standing(self.root, self.seat) > 0

    cdef Node* favourite(self, const Node* node) noexcept nogil:
        """The searching seat's best child, or NULL if some have not been tried."""
        cdef Node* best = NULL
        cdef Node* child
        cdef double best_rank = -INFINITY
        cdef double rank
        cdef int index
        for index in range(node.count):
            child = self.first + node.children + index
            if not child.visits and standing(node, self.seat) <= 0:
                return NULL
            rank = standing(child, self.seat) * 1e10 + child.visits + child.utility
            if rank > best_rank:
                best_rank = rank
                best = child
        return best

    # ---- One simulation

    cdef void simulate(self) noexcept nogil:
        cdef State world
        cdef Worth worth
        cdef Node* node = self.root
        cdef Move move = 0
        cdef int player = self.seat
        cdef int length = 0
        cdef int decisions = 0
        cdef int turns = 0
        cdef int chooser

        # 1. Sample a world.
        copy_state(self.engine, &world, &self.view)
        if self.secrets:
            self.engine.determinise(&world, &self.random)

        # 2. Walk down to a node that has never been visited, or to the edge of a full arena.
        while player != NOBODY and length < LONGEST_PATH:
            chooser = player
            if chooser == CHANCE:
                node = self.follow_chance(node, &world, &move)
            elif self.secrets and chooser != self.seat:
                node = self.choose_among_available(node, &world, chooser, &move)
            else:
                node = self.choose(node, &world, chooser, &move)
            if not node:
                break
            self.engine.apply(&world, move)
            player = self.engine.player(&world)
            self.path[length] = Step(node, chooser)
            length += 1
            decisions += chooser != CHANCE
            turns += chooser != CHANCE and chooser != player
            if not node.visits:
                break
        self.depth = max(self.depth, decisions)
        self.turns = max(self.turns, turns)

        # 3. Find what the world is worth there.
        if self.rollouts:
            self.engine.playout(&world, &self.random)
            final_worth(self.engine, &world, &worth)
        else:
            appraise(self.engine, &world, &worth)

        # 4. Tell every node on the way.
        if player == NOBODY and not self.secrets and not node.visits:
            self.prove(&worth, length)
        self.back_up(&worth, length)

    cdef inline void back_up(self, const Worth* worth, int length) noexcept nogil:
        cdef Node* node
        cdef double weight
        cdef int index, chooser
        self.root.visits += 1
        for index in range(length):
            node = self.path[index].node
            chooser = self.path[index].chooser
            node.visits += 1
            if chooser != CHANCE:
                weight = 1.0 / node.visits
                node.utility += (worth.utility[chooser] - node.utility) * weight
                node.payoff += (worth.payoff[chooser] - node.payoff) * weight
                node.doubt = sqrtf(<float>weight)

    # ---- Choosing a child. Each returns NULL if the arena has no room for it.

    cdef inline Node* choose(
        self, Node* node, const State* world, int seat, Move* move
    ) noexcept nogil:
        """UCB1, where the legal moves are the same in every world."""
        if not node.count and not self.expand(node, world):
            return NULL
        cdef Node* children = self.first + node.children
        cdef Node* best = children
        cdef float urge = self.exploration * root_of_log(node.visits)
        cdef float best_score = -INFINITY
        cdef float score
        cdef int index
        # A seat takes a proved win, unless it is the searcher looking for a wider margin.
        cdef bint takes_win = standing(node, seat) > 0 and (self.rollouts or seat != self.seat)
        cdef int wanted = takes_win << seat
        for index in range(node.count):
            if not children[index].visits and not takes_win:
                best = self.untried(children, node.count)
                break
            score = <float>children[index].utility + urge * children[index].doubt
            if children[index].losers >> seat & 1 or children[index].winners & wanted != wanted:
                score -= 1000
            if score > best_score:
                best_score = score
                best = &children[index]
        move[0] = best.move
        return best

    cdef inline Node* untried(self, Node* children, int count) noexcept nogil:
        cdef int index = random_below(&self.random, count)
        while children[index].visits:
            index = index + 1 if index + 1 < count else 0
        return &children[index]

    cdef Node* choose_among_available(
        self, Node* node, const State* world, int seat, Move* move
    ) noexcept nogil:
        """UCB1 for a rival, with each move's count of chances in place of the parent's visits."""
        cdef Move moves[MAX_MOVES]
        cdef Move seen[MAX_MOVES]
        cdef int count = self.engine.search_moves(world, moves)
        cdef Node* child
        cdef float best_score = -INFINITY
        cdef float score
        cdef int best = 0
        cdef int ties = 0
        cdef int cursor = 0
        cdef int index
        seen[0] = observed(self.engine, world, moves[0], self.seat)
        for index in range(1, count):
            seen[index] = observed(self.engine, world, moves[index], self.seat)
        if not self.adopt(node, seen, count):
            return NULL
        for index in range(count):
            child = self.child(node, seen[index], cursor)
            cursor = child - self.first - node.children + 1
            # Moves that look alike share a child, and so share one chance.
            child.chances += not (index and seen[index] == seen[index - 1])
            score = INFINITY
            if child.visits:
                score = child.utility + self.exploration * root_of_log(child.chances) * child.doubt
            if score > best_score:
                best_score = score
                best = index
                ties = 1
            elif score == best_score:
                ties += 1
                if not random_below(&self.random, ties):
                    best = index
        move[0] = moves[best]
        return self.child(node, seen[best], best)

    cdef Node* follow_chance(self, Node* node, const State* world, Move* move) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        move[0] = self.engine.roll(world, &self.random)
        if self.secrets:
            moves[0] = observed(self.engine, world, move[0], self.seat)
            return self.child(node, moves[0], 0) if self.adopt(node, moves, 1) else NULL
        # A proof needs every outcome among the children.
        if not node.count:
            self.add_children(node, moves, self.engine.outcomes(world, moves, weights))
        return self.child(node, move[0], 0)

    # ---- The tree

    cdef inline Node* child(self, const Node* node, Move move, int guess) noexcept nogil:
        """The child for a move, or NULL. The search starts at the index `guess`."""
        cdef Node* children = self.first + node.children
        cdef int index
        for index in range(guess, node.count):
            if children[index].move == move:
                return &children[index]
        for index in range(min(guess, node.count)):
            if children[index].move == move:
                return &children[index]
        return NULL

    cdef bint expand(self, Node* node, const State* world) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        return self.add_children(node, moves, self.engine.search_moves(world, moves))

    cdef bint adopt(self, Node* node, const Move* moves, int count) noexcept nogil:
        """Makes sure that each of the moves has a child."""
        cdef Move missing[MAX_MOVES]
        cdef Node* child
        cdef int absent = 0
        cdef int cursor = 0
        cdef int index
        for index in range(count):
            child = self.child(node, moves[index], cursor)
            if child:
                cursor = child - self.first - node.children + 1
            elif not (absent and missing[absent - 1] == moves[index]):
                missing[absent] = moves[index]
                absent += 1
        return not absent or self.add_children(node, missing, absent)

    cdef bint add_children(self, Node* node, const Move* moves, int count) noexcept nogil:
        """Moves any older children along, to keep them side by side. None is on the path yet."""
        cdef Node* children = self.first + self.nodes
        cdef int index
        if self.nodes + node.count + count > self.capacity or node.count + count > 0xFFFF:
            return False
        memcpy(children, self.first + node.children, node.count * sizeof(Node))
        for index in range(count):
            children[node.count + index] = fresh_node(moves[index])
        node.children = self.nodes
        node.count += count
        self.nodes += node.count
        return True

    # ---- Proofs

    cdef void prove(self, const Worth* worth, int length) noexcept nogil:
        """Marks the finished game at the end of the path, and all that follows for its parents."""
        cdef Node* node = self.path[length - 1].node
        cdef int seat, index
        for seat in range(self.engine.players):
            node.winners |= (worth.payoff[seat] >= self.engine.max_payoff) << seat
            node.losers |= (worth.payoff[seat] <= self.engine.min_payoff) << seat
        for index in range(length - 1, -1, -1):
            if not node.winners | node.losers:
                return
            node = self.path[index - 1].node if index else self.root
            self.deduce(node, self.path[index].chooser)

    cdef void deduce(self, Node* node, int chooser) noexcept nogil:
        """What holds after every move that might be chosen holds here. A win would be chosen."""
        cdef const Node* children = self.first + node.children
        cdef int wanted = 0
        cdef int index
        if chooser != CHANCE:
            for index in range(node.count):
                wanted |= children[index].winners & 1 << chooser
        node.winners = node.losers = 0xFF
        for index in range(node.count):
            if children[index].winners & wanted == wanted:
                node.winners &= children[index].winners
                node.losers &= children[index].losers
