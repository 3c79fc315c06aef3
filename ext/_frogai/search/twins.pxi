# A table of opened positions, so that a node reached by another order of moves shares the children
# of its twin (Childs, Brodeur and Kocsis, 2008). Statistics stay on the edges.

cdef enum:
    FIRST_TWINS = 1024  # entries; the table starts small, so a short search touches little memory
    NODES_A_TWIN = 4  # of room in the arena, for each entry that the table may grow to


cdef struct Twin:
    uint64_t key
    uint32_t children
    uint32_t count  # 0 in an empty entry


cdef struct Twins:
    Twin* entries
    size_t size  # a power of two
    size_t room
    size_t stored


cdef inline Twins empty_twins(void* memory, size_t room) noexcept nogil:
    """`room` is in entries, and at least 1."""
    cdef Twins twins = Twins(<Twin*>memory, 1, room, 0)
    while twins.size < FIRST_TWINS and 2 * twins.size <= room:
        twins.size *= 2
    memset(memory, 0, twins.size * sizeof(Twin))
    return twins


cdef inline bint join_twin(const Twins* twins, uint64_t key, Node* node) noexcept nogil:
    cdef const Twin* twin = &twins.entries[key & (twins.size - 1)]
    if twin.key != key or not twin.count:
        return False
    node.children = twin.children
    node.count = twin.count
    return True


cdef inline void offer_twin(Twins* twins, uint64_t key, const Node* node) noexcept nogil:
    # On doubling, each entry is copied to both of its possible places. The stray is never found.
    twins.stored += 1
    if 4 * twins.stored > twins.size and 2 * twins.size <= twins.room:
        memcpy(twins.entries + twins.size, twins.entries, twins.size * sizeof(Twin))
        twins.size *= 2
    twins.entries[key & (twins.size - 1)] = Twin(key, node.children, node.count)
