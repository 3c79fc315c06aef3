# Nodes at which a rival's moves depend on what he holds.
#
# The graph cannot branch on his secret. So such a node has an edge for every move that he has had
# in any world, and remembers which sets of them came up together, and how often.


cdef inline int known_set(Node* node, const Options* options) noexcept nogil:
    """The bit of an option set that has come about before, or 0."""
    cdef OptionSet* sets = sets_of(node)
    cdef int index
    for index in range(node.set_count):
        if sets[index].key == options.key:
            sets[index].draws += 1
            return 1 << index
    return 0


cdef int enrol(const Walk* walk, Node* node) noexcept nogil:
    """Makes the walk's options a set of the node's, in place of the rarest if need be."""
    cdef OptionSet* sets = sets_of(node)
    cdef Edge* edges = edges_of(node)
    cdef int place = 0
    cdef int index, edge
    if walk.is_whole and not node.is_whole:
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
        sets[place] = OptionSet(walk.options.key, 1)
    for edge in range(node.count):
        edges[edge].sets &= ~(1 << place)
    edge = 0
    for index in range(walk.options.count):
        edge = edge_for(node, walk.options.seen[index], max(edge, 0))
        if edge >= 0:
            edges[edge].sets |= 1 << place
    return 1 << place


cdef inline Move unmasked(Walk* walk, Move seen) noexcept nogil:
    """Any of the moves that look alike, since the seat can learn nothing of which was made."""
    cdef Move move = walk.options.moves[0]
    cdef int alike = 0
    cdef int index
    for index in range(walk.options.count):
        if walk.options.seen[index] == seen:
            alike += 1
            if alike == 1 or not random_below(&walk.random, alike):
                move = walk.options.moves[index]
    return move
