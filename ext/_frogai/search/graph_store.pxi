# Where a graph's nodes live: a ring of memory, and a transposition table into it.
#
# New nodes overwrite the oldest. A node that is still in use is copied to the front before its
# turn comes, so the ring forgets what was least recently used, and never pauses to collect.

# A place in the endless sequence that the ring holds the end of, in units of 16 bytes. 0 is none.
ctypedef uint32_t Address

# Values are short, so they are handled four floats at a time, and not by vectorised loops.
cdef extern from * nogil:
    """
    typedef float frogai_quad __attribute__((vector_size(16), aligned(4)));
    #define frogai_sum_of(total, weight, value) ((total) + (weight) * (value))
    """
    ctypedef struct Quad "frogai_quad":
        pass
    Quad sum_of "frogai_sum_of" (Quad total, float weight, Quad value)

cdef enum:
    QUAD = 4
    UNIT = 16
    OPTION_SETS = 16  # that one node tells apart; a bit for each in `Edge.sets`
    BUCKET = 4  # entries
    FIRST_BUCKETS = 256  # the table starts small, so a short search touches little memory


cdef struct Edge:
    Move move  # as the searching seat observes it
    uint32_t visits
    float rank  # the mover's utility; a proved win lies above all others, and a proved loss below
    float prior  # at chance its probability, and otherwise its first utility
    Address child
    uint16_t sets  # the option sets that it belongs to
    uint8_t is_closed  # nothing more can be learned of it
    uint8_t walkers  # that have gone down it and are not yet back


# The moves that a rival has in some worlds, and how often they have come about.
cdef struct OptionSet:
    uint32_t key
    uint32_t draws


# After it come any option sets, then the edges, then a value for each and one for the node.
cdef struct Node:
    uint64_t key
    Address moved_to
    uint32_t visits
    float top_prior
    uint16_t count  # of edges
    int8_t side  # that decides, or CHANCE
    uint8_t set_count
    uint8_t varies  # what can happen here differs between worlds
    uint8_t draws_for_later
    uint8_t is_whole  # no move has been pruned but by proof
    uint8_t is_closed
    uint8_t is_solved  # by an exact search, so that its edges no longer matter
    uint8_t solver_tries


cdef struct Entry:
    uint32_t tag  # the low bits of the key
    Address address


cdef struct Store:
    char* ring
    uint32_t capacity  # in units
    Address lap  # that of the ring's first unit
    Address head
    int width  # of a value, in floats
    Entry* table
    uint32_t buckets  # a power of two
    uint32_t most_buckets
    uint64_t entries


cdef inline Store empty_store(char* memory, size_t size, int width) noexcept nogil:
    cdef size_t for_table = min(size // 32, <size_t>1 << 30) // 64 * 64
    cdef Store store
    store.table = <Entry*>memory
    store.buckets = FIRST_BUCKETS
    store.most_buckets = for_table // (BUCKET * sizeof(Entry))
    store.entries = 0
    store.ring = memory + for_table
    store.capacity = min((size - for_table) // UNIT, <size_t>1 << 29)
    store.lap = store.head = 1
    store.width = width
    memset(store.table, 0, FIRST_BUCKETS * BUCKET * sizeof(Entry))
    return store


# ---- A node's parts

cdef inline OptionSet* sets_of(const Node* node) noexcept nogil:
    return <OptionSet*>(node + 1)


cdef inline Edge* edges_of(const Node* node) noexcept nogil:
    return <Edge*>(sets_of(node) + node.varies * OPTION_SETS)


cdef inline float* value_at(const Store* store, const Node* node, int edge) noexcept nogil:
    """With `node.count` for the edge, the node's own."""
    return <float*>(edges_of(node) + node.count) + edge * store.width


cdef inline int edge_for(const Node* node, Move move, int guess) noexcept nogil:
    """Its index, or -1. The search starts at the index `guess`."""
    cdef const Edge* edges = edges_of(node)
    cdef int index
    for index in range(guess, node.count):
        if edges[index].move == move:
            return index
    for index in range(min(guess, node.count)):
        if edges[index].move == move:
            return index
    return -1


# ---- The ring

cdef inline bint is_alive(const Store* store, Address address) noexcept nogil:
    return address and <Address>(store.head - 1 - address) < store.capacity


cdef inline Node* node_at(const Store* store, Address address) noexcept nogil:
    cdef int32_t offset = address - store.lap
    return <Node*>(store.ring + <size_t>UNIT * (offset if offset >= 0 else offset + store.capacity))


cdef inline Node* follow(const Store* store, Address* address) noexcept nogil:
    """The node that was at an address, wherever it is now. NULL if it has been forgotten."""
    if not is_alive(store, address[0]):
        return NULL
    cdef Node* node = node_at(store, address[0])
    while node.moved_to:
        address[0] = node.moved_to
        node = node_at(store, node.moved_to)
    return node


cdef inline bint is_ageing(const Store* store, Address address) noexcept nogil:
    return <Address>(store.head - address) > store.capacity // 2


cdef inline Node* allocate(Store* store, bint varies, int count, Address* address) noexcept nogil:
    cdef size_t size = sizeof(Node) + varies * OPTION_SETS * sizeof(OptionSet)
    size += count * sizeof(Edge) + (count + 1) * store.width * sizeof(float)
    cdef uint32_t units = (size + UNIT - 1) // UNIT
    store.head += not store.head
    if <Address>(store.head - store.lap) + units > store.capacity:
        store.lap += store.capacity
        store.head = store.lap + (not store.lap)
    address[0] = store.head
    store.head += units
    return node_at(store, address[0])


cdef Node* move_node(Store* store, Address* address, int more_edges) noexcept nogil:
    """Copies a node to the front, with blank room for more edges. NULL if it was too late."""
    cdef Address old_address = address[0]
    cdef Node* old = node_at(store, old_address)
    cdef int count = old.count
    cdef Node* node = allocate(store, old.varies, count + more_edges, address)
    cdef Edge* edges
    cdef int index
    if not is_alive(store, old_address):
        address[0] = 0
        return NULL
    memcpy(node, old, <char*>(edges_of(old) + count) - <char*>old)
    node.count += more_edges
    memcpy(value_at(store, node, 0), value_at(store, old, 0), count * store.width * sizeof(float))
    copy_value(store, value_at(store, node, node.count), value_at(store, old, count))
    edges = edges_of(node)
    for index in range(count):
        # Addresses come round again in the end, so no dead one may be kept for long.
        if not is_alive(store, edges[index].child):
            edges[index].child = 0
    old.moved_to = address[0]
    enter(store, node.key, address[0])
    return node


cdef inline void copy_value(const Store* store, float* copy, const float* value) noexcept nogil:
    cdef int index
    for index in range(store.width // QUAD):
        (<Quad*>copy)[index] = (<const Quad*>value)[index]


# ---- The transposition table

cdef inline Entry* bucket_of(const Store* store, uint64_t key) noexcept nogil:
    return store.table + <size_t>BUCKET * (key & store.buckets - 1)


cdef inline Address look_up(const Store* store, uint64_t key) noexcept nogil:
    cdef const Entry* bucket = bucket_of(store, key)
    cdef int index
    for index in range(BUCKET):
        if bucket[index].tag == <uint32_t>key and is_alive(store, bucket[index].address):
            if node_at(store, bucket[index].address).key == key:
                return bucket[index].address
    return 0


cdef inline void enter(Store* store, uint64_t key, Address address) noexcept nogil:
    """In place of the same key, or else of the oldest in its bucket."""
    store.entries += 1
    if store.entries > 2 * store.buckets and 2 * store.buckets <= store.most_buckets:
        double_table(store)
    cdef Entry* bucket = bucket_of(store, key)
    cdef Entry* oldest = bucket
    cdef int index
    for index in range(BUCKET):
        if bucket[index].tag == <uint32_t>key or not bucket[index].address:
            oldest = &bucket[index]
            break
        if <int32_t>(bucket[index].address - oldest.address) < 0:
            oldest = &bucket[index]
    oldest[0] = Entry(key, address)


cdef void double_table(Store* store) noexcept nogil:
    cdef size_t size = <size_t>BUCKET * store.buckets
    cdef size_t index
    memset(store.table + size, 0, size * sizeof(Entry))
    for index in range(size):
        if store.table[index].tag & store.buckets:
            store.table[size + index] = store.table[index]
            store.table[index] = Entry(0, 0)
    store.buckets *= 2
