# Positions that the searching seat cannot tell apart share a node.
#
# So the graph cannot branch on a rival's secret, though his moves depend on it. Such a node has an
# edge for every move that he has had in any world, and remembers which sets of them came up
# together, and how often.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from _frogai.game cimport CHANCE, MAX_MOVES, Engine, Move, State, copy_state, observed
from _frogai.random cimport Random, random_below
from _frogai.search.graph.nodes cimport OPTION_SETS, Node, OptionSet, edge_for, sets_of


# What can happen at a node in one world.
cdef struct Options:
    int count
    bint is_whole  # none has been pruned but by proof
    uint32_t key  # of them all together
    Move moves[MAX_MOVES]
    Move seen[MAX_MOVES]  # each as the searching seat observes it
    uint32_t weights[MAX_MOVES]  # only for chance


cdef inline uint64_t key_of(Engine engine, const State* world, int seat) noexcept nogil:
    """Of the seat's information set, and so of no secret."""
    cdef State view
    if not engine.has_secrets(world):
        return engine.hash(world)
    copy_state(engine, &view, world)
    engine.conceal(&view, seat)
    return engine.hash(&view)


cdef inline bint varies(Engine engine, const State* world, int seat) noexcept nogil:
    return engine.player(world) != seat and engine.chooses_by_secret(world)


cdef inline void list_options(
    Engine engine, const State* world, int seat, bint is_whole, Options* options
) noexcept nogil:
    cdef bint is_chance = engine.player(world) == CHANCE
    cdef uint64_t key = 0
    cdef int index
    options.is_whole = is_whole or is_chance
    if is_chance:
        options.count = engine.outcomes(world, options.moves, options.weights)
    elif is_whole:
        options.count = engine.distinct_moves(world, options.moves)
    else:
        options.count = engine.search_moves(world, options.moves)
    if not varies(engine, world, seat):
        memcpy(options.seen, options.moves, options.count * sizeof(Move))
        return
    for index in range(options.count):
        options.seen[index] = observed(engine, world, options.moves[index], seat)
        key = (key + options.seen[index]) * 0x9E3779B97F4A7C15ULL
    options.key = key >> 32


cdef inline int known_set(Node* node, const Options* options) noexcept nogil:
    """The bit of an option set that has come about before, or 0. It counts one more draw."""
    cdef OptionSet* sets = sets_of(node)
    cdef int index
    for index in range(node.set_count):
        if sets[index].key == options.key:
            sets[index].draws += 1
            return 1 << index
    return 0


cdef inline int enrol(Node* node, const Options* options) noexcept nogil:
    """Makes the options a set of the node's, in place of the rarest if need be. Returns its bit."""
    cdef OptionSet* sets = sets_of(node)
    cdef int place = 0
    cdef int index, edge
    if options.is_whole and not node.is_whole:
        node.is_whole = True
        node.set_count = 0
    if node.varies:
        if node.set_count < OPTION_SETS:
            place = node.set_count
            node.set_count += 1
        else:
            for index in range(OPTION_SETS):
                if sets[index].draws < sets[place].draws:
                    place = index
        sets[place] = OptionSet(options.key, 1)
    for edge in range(node.count):
        node.edges[edge].sets &= ~(1 << place)
    edge = 0
    for index in range(options.count):
        edge = edge_for(node, options.seen[index], max(edge, 0))
        if edge >= 0:
            node.edges[edge].sets |= 1 << place
    return 1 << place


cdef inline Move unmasked(const Options* options, Move seen, Random* random) noexcept nogil:
    """Any of the moves that look alike, since the seat can learn nothing of which was made."""
    cdef Move move = options.moves[0]
    cdef int alike = 0
    cdef int index
    for index in range(options.count):
        if options.seen[index] == seen:
            alike += 1
            if alike == 1 or not random_below(random, alike):
                move = options.moves[index]
    return move
