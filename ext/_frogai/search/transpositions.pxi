# A transposition table, so that a node reached by another order of moves shares the children
# of the first (Childs, Brodeur and Kocsis, 2008). Statistics stay on the edges.

cdef enum:
    FIRST_ENTRIES = 1024  # entries; the table starts small, so a short search touches little memory
    NODES_AN_ENTRY = 4  # of room in the arena, for each entry that the table may grow to


cdef struct Transposition:
    uint64_t key
    uint32_t children
    uint32_t count  # 0 in an empty entry


cdef struct TranspositionTable:
    Transposition* entries
    size_t size  # a power of two
    size_t room
    size_t stored


cdef inline TranspositionTable empty_table(void* memory, size_t room) noexcept nogil:
    """`room` is in entries, and at least 1."""
    cdef TranspositionTable table = TranspositionTable(<Transposition*>memory, 1, room, 0)
    while table.size < FIRST_ENTRIES and 2 * table.size <= room:
        table.size *= 2
    memset(memory, 0, table.size * sizeof(Transposition))
    return table


cdef inline bint join_transposition(
    const TranspositionTable* table, uint64_t key, Node* node
) noexcept nogil:
    cdef const Transposition* entry = &table.entries[key & (table.size - 1)]
    if entry.key != key or not entry.count:
        return False
    node.children = entry.children
    node.count = entry.count
    return True


cdef inline void store_transposition(
    TranspositionTable* table, uint64_t key, const Node* node
) noexcept nogil:
    # On doubling, each entry is copied to both of its possible places. The stray is never found.
    table.stored += 1
    if 4 * table.stored > table.size and 2 * table.size <= table.room:
        memcpy(table.entries + table.size, table.entries, table.size * sizeof(Transposition))
        table.size *= 2
    table.entries[key & (table.size - 1)] = Transposition(key, node.children, node.count)
