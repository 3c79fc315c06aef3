"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

Each simulation samples a world from the view and descends one tree, whose edges are moves as the
searching seat observes them. Where nothing is hidden this is UCT (Kocsis and Szepesvari, 2006),
and it proves wins and losses (Winands, Bjornsson and Saito, 2008).
"""

cimport cython
from libc.math cimport INFINITY, logf, sqrtf
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Engine, Move, State, Value, copy_state, observed
)
from _frogai.random cimport Random, random_below, seeded
from _frogai.search.clock cimport Clock, Stop, out_of_time, start_clock
from _frogai.search.evaluator cimport Evaluator, final_value

include "tree.pxi"

cdef enum:
    INFORMATION_SETS = 4096  # slots in the table of rivals' views
    BUSY = 8  # visits for each child, after which a rival's node tells his views apart


@cython.final
cdef class RolloutTree(Tree):
    """A simulation adds one node and plays on at random. A node's value is its mean result.

    The tree cannot branch on a rival's secret, yet his choice should depend on it: he does not bet
    a jack as he would a king. So at a busy node he chooses from an information-set node, which lies
    outside the tree and holds statistics for one view of his (the paper's MO-ISMCTS).
    """

    cdef uint32_t information_sets[INFORMATION_SETS]  # node indices by a view's hash, or 0
    cdef Node* selected[LONGEST_PATH]  # for each step of the path, an infoset's child or NULL

    def __cinit__(self):
        self.content_to_win = True

    cdef void simulate(self) noexcept nogil:
        cdef State world
        cdef Value value
        cdef Node* node = self.root
        cdef Move move = 0
        cdef int length = 0

        # 1. Descend to a node that has never been visited, or to the edge of a full arena.
        self.sample_world(&world)
        while self.path[length].player != NOBODY and length < LONGEST_PATH:
            node = self.next_node(length, &world, &move)
            if not node:
                break
            length += 1
            self.step_to(node, move, &world, length)
            if not node.visits:
                break
        self.note_depth(length)

        # 2. Play to the end.
        self.engine.playout(&world, &self.random)
        final_value(self.engine, &world, &value)

        # 3. Tell every node on the way.
        if self.path[length].player == NOBODY and not self.secrets and not node.visits:
            self.mark_ending(node, &value)
            self.prove(length - 1)
        self.back_up(&value, length)

    cdef inline Node* next_node(self, int length, const State* world, Move* move) noexcept nogil:
        """Returns NULL if the arena has no room for it."""
        cdef Node* node = self.path[length].node
        cdef int player = self.path[length].player
        cdef Options options
        cdef Move seen
        self.selected[length] = NULL
        if player == CHANCE and self.secrets:
            move[0] = self.engine.roll(world, &self.random)
            seen = observed(self.engine, world, move[0], self.seat)
            return self.child(node, seen, 0) if self.adopt(node, &seen, 1) else NULL
        if not node.count or self.varies(player):
            self.list_options(world, player, &options)
            if not self.adopt(node, options.seen, options.count):
                return NULL
        if player == CHANCE:
            move[0] = self.engine.roll(world, &self.random)
            return self.child(node, move[0], 0)
        if not self.varies(player):
            node = self.choose(node, player)
            move[0] = node.move
            return node
        cdef bint busy = options.count > 1 and node.visits > BUSY * node.count
        cdef Node* infoset = self.information_set(player, world, &options) if busy else NULL
        if not infoset:
            return self.choose_available(node, &options, move)
        self.selected[length] = self.choose(infoset, player)
        infoset.visits += 1
        cdef int index = self.selected[length] - self.children(infoset)
        move[0] = options.moves[index]
        return self.child(node, options.seen[index], 0)

    cdef inline Node* information_set(
        self, int rival, const State* world, const Options* options
    ) noexcept nogil:
        """A node with a child for each of the options, in order, or NULL if there is no room."""
        cdef State view
        copy_state(self.engine, &view, world)
        self.engine.conceal(&view, rival)
        cdef uint64_t key = self.engine.hash(&view)
        cdef uint32_t* slot = &self.information_sets[key % INFORMATION_SETS]
        cdef Node* infoset = self.first + slot[0]
        if slot[0] and infoset.move == key >> 32 and infoset.count == options.count:
            return infoset
        if self.nodes + 1 + options.count > self.capacity:
            return NULL
        slot[0] = self.nodes
        self.nodes += 1
        infoset = self.first + slot[0]
        clear(infoset, key >> 32)
        self.add_children(infoset, options.moves, options.count)
        return infoset

    cdef inline void back_up(self, const Value* value, int length) noexcept nogil:
        cdef int index, chooser
        self.root.visits += 1
        for index in range(length):
            chooser = self.path[index].player
            if chooser == CHANCE:
                self.path[index + 1].node.visits += 1
                continue
            self.add_result(self.path[index + 1].node, value, chooser)
            if self.selected[index]:
                self.add_result(self.selected[index], value, chooser)

    cdef inline void add_result(self, Node* node, const Value* value, int chooser) noexcept nogil:
        node.visits += 1
        cdef double weight = 1.0 / node.visits
        node.utility += (value.utility[chooser] - node.utility) * weight
        node.payoff += (value.payoff[self.seat] - node.payoff) * weight
        node.bonus = sqrtf(<float>weight)


# What an EvaluatorTree keeps beside each node.
cdef struct NodeValue:
    float utility[MAX_SEATS]
    float probability  # of a chance outcome, in the world where its parent was opened


@cython.final
cdef class EvaluatorTree(Tree):
    """A simulation opens one node, and evaluates all of its children.

    A node's value is that of its best child, or at chance their average (MaxUCT: Keller and
    Helmert, 2013). A mean would drown a good turn in the many bad ways to finish it.
    """

    cdef size_t bytes_a_node(self) noexcept:
        """The arena holds the nodes, and then their values."""
        return sizeof(Node) + sizeof(NodeValue)

    cdef inline NodeValue* value_at(self, const Node* node) noexcept nogil:
        return <NodeValue*>(self.first + self.capacity) + (node - self.first)

    cdef void simulate(self) noexcept nogil:
        cdef State world
        cdef Options options
        cdef Node* node = self.root
        cdef Move move = 0
        cdef int length = 0
        cdef int player = self.seat
        cdef bint is_leaf
        cdef int index

        # 1. Descend to a leaf and open it, unless the game ends or the arena is full.
        self.sample_world(&world)
        while player != NOBODY and length < LONGEST_PATH:
            is_leaf = not node.count
            if is_leaf or self.varies(player):
                self.list_options(&world, player, &options)
                if not self.open(node, &world, player, &options):
                    break
            if is_leaf:
                break
            if player == CHANCE:
                move = self.engine.roll(&world, &self.random)
                node = self.child(node, self.as_seen(&world, move), 0)
            elif self.varies(player):
                node = self.choose_available(node, &options, &move)
            else:
                node = self.choose(node, player)
                move = node.move
            length += 1
            self.step_to(node, move, &world, length)
            player = self.path[length].player
        self.note_depth(length)

        # 2. Bring every node on the way up to date, from the far end.
        if not node.count:
            self.look_again(node, &world)
        if not self.secrets:
            self.prove(length if node.count else length - 1)
        for index in range(length, -1, -1):
            node = self.path[index].node
            node.visits += 1
            node.bonus = 1 / sqrtf(node.visits + 1)
            if node.count:
                self.revalue(node, self.path[index].player)
            if index and self.path[index - 1].player != CHANCE:
                node.utility = self.value_at(node).utility[self.path[index - 1].player]

    cdef inline Move as_seen(self, const State* world, Move move) noexcept nogil:
        return observed(self.engine, world, move, self.seat) if self.secrets else move

    cdef bint open(
        self, Node* node, const State* world, int player, const Options* options
    ) noexcept nogil:
        """Gives each option an evaluated child. False if the arena has no room."""
        cdef NodeValue* older = self.value_at(self.children(node))
        cdef int known = node.count
        cdef Node* child
        cdef float total = 0
        cdef int index
        if not self.adopt(node, options.seen, options.count):
            return False
        if node.count == known:
            return True
        child = self.children(node)
        memcpy(self.value_at(child), older, known * sizeof(NodeValue))
        if player == CHANCE:
            for index in range(options.count):
                total += options.weights[index]
        for index in range(options.count):
            child = self.child(node, options.seen[index], child - self.children(node))
            if not child.bonus:
                self.evaluate(child, world, player, options.moves[index])
            if player == CHANCE and not known:
                self.value_at(child).probability += options.weights[index] / total
        return True

    cdef inline void evaluate(
        self, Node* child, const State* world, int player, Move move
    ) noexcept nogil:
        cdef State after
        cdef Value value
        copy_state(self.engine, &after, world)
        self.engine.apply(&after, move)
        if self.evaluator.appraise(&after, &value) and not self.secrets:
            self.mark_ending(child, &value)
        memcpy(self.value_at(child).utility, value.utility, sizeof(value.utility))
        self.value_at(child).probability = 0
        child.utility = 0 if player == CHANCE else value.utility[player]
        child.payoff = value.payoff[self.seat]
        child.bonus = 1

    cdef inline void look_again(self, Node* node, const State* world) noexcept nogil:
        """A node that cannot be opened is worth its mean over the worlds that reach it."""
        cdef NodeValue* value_at = self.value_at(node)
        cdef Value value
        cdef float weight = <float>1 / (node.visits + 2)
        cdef int seat
        if not self.secrets or node == self.root:
            return
        self.evaluator.appraise(world, &value)
        node.payoff += (value.payoff[self.seat] - node.payoff) * weight
        for seat in range(self.engine.players):
            value_at.utility[seat] += (value.utility[seat] - value_at.utility[seat]) * weight

    cdef inline void revalue(self, Node* node, int player) noexcept nogil:
        cdef const Node* children = self.children(node)
        cdef const Node* best = children
        cdef int index
        if player == CHANCE or (self.varies(player) and node.visits > 1):
            self.average(node, player)
            return
        for index in range(1, node.count):
            if children[index].utility > best.utility:
                best = &children[index]
        memcpy(self.value_at(node).utility, self.value_at(best).utility, MAX_SEATS * sizeof(float))
        node.payoff = best.payoff

    cdef inline void average(self, Node* node, int player) noexcept nogil:
        """Where the options depend on a secret, visits show how often each one comes about."""
        cdef const Node* children = self.children(node)
        cdef const NodeValue* values = self.value_at(children)
        cdef float sums[MAX_SEATS]
        cdef float payoff = 0
        cdef float total = 0
        cdef float weight
        cdef int index, seat
        memset(sums, 0, sizeof(sums))
        for index in range(node.count):
            weight = children[index].visits
            if player != CHANCE:
                weight *= weight  # to play down the moves that were only explored
            else:
                weight = values[index].probability + self.secrets * weight / 8
            if weight:
                total += weight
                payoff += weight * children[index].payoff
                for seat in range(self.engine.players):
                    sums[seat] += weight * values[index].utility[seat]
        if total:
            node.payoff = payoff / total
            for seat in range(self.engine.players):
                self.value_at(node).utility[seat] = sums[seat] / total
