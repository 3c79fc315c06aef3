"""Where a graph's nodes live: two generations of memory, each with a transposition table.

Threads search only young nodes, which stay where they are. When the young generation is full it
becomes the old one, which nobody writes, and a node there is copied back when a simulation next
reaches it. So the store forgets what was least recently used, and never pauses to collect.
"""

cimport cython
from libc.string cimport memcpy, memset

from _frogai.atomics cimport fetch_add32, load32, replace32
from _frogai.search.graph.nodes cimport edges_size, header_size

cdef enum:
    BYTES_A_BUCKET = 2048  # of a generation: room for a node or two
    RESERVE = 16  # one part in so many is left for the simulations that are under way


@cython.final
cdef class Store:
    cdef void lay_out(self, char* memory, size_t size, int width, bint merges) noexcept nogil:
        cdef size_t half = min(size // 2, <size_t>UNIT << 30) // UNIT * UNIT
        cdef size_t buckets = UNIT
        while 2 * buckets * BYTES_A_BUCKET <= half:
            buckets *= 2
        cdef Address table = buckets * sizeof(Address) // UNIT
        cdef Address middle = half // UNIT
        self.memory = memory
        self.width = width
        self.merges = merges
        self.bucket_mask = buckets - 1
        self.young = Generation(<Address*>memory, table, middle)
        self.old = Generation(<Address*>(memory + half), middle + table, 2 * middle)
        self.clear()

    cdef size_t used(self) noexcept nogil:
        return <size_t>UNIT * (min(load32(&self.head), self.young.end) - self.young.start)

    cdef void clear(self) noexcept nogil:
        memset(self.young.buckets, 0, (self.bucket_mask + 1) * sizeof(Address))
        self.head = self.young.start
        self.has_old = False

    cdef void age(self) noexcept nogil:
        self.young, self.old = self.old, self.young
        self.clear()
        self.has_old = True

    cdef const Node* peek(self, uint64_t key) noexcept nogil:
        return look_up(self, &self.young, key) or look_up_old(self, key)

    cdef const Node* peek_child(self, const Node* parent, const Edge* edge) noexcept nogil:
        if not edge.child:
            return NULL
        if not is_young(self, edge.child):
            return self.peek(node_at(self, edge.child).key)
        return node_at(self, edge.child) if is_young(self, address_of(self, parent)) else NULL

    cdef bint is_full(self) noexcept nogil:
        return load32(&self.head) > self.young.end - (self.young.end - self.young.start) // RESERVE

    cdef void* allocate(self, size_t size) noexcept nogil:
        cdef Address units = (size + UNIT - 1) // UNIT
        cdef Address address = fetch_add32(&self.head, units)
        return node_at(self, address) if address + units <= self.young.end else NULL

    cdef Node* new_node(self, uint64_t key, bint varies, int count) noexcept nogil:
        cdef size_t size = header_size(self.width, varies)
        cdef Node* node = <Node*>self.allocate(size + edges_size(self.width, count))
        if node:
            memset(node, 0, sizeof(Node))
            node.key = key
            node.edges = <Edge*>(<char*>node + size)
            node.count = count
            node.width = self.width
            node.varies = varies
        return node

    cdef Node* publish(self, Node* node) noexcept nogil:
        cdef Address* bucket = &self.young.buckets[node.key & self.bucket_mask]
        cdef Address first = load32(bucket)
        cdef Node* twin
        while True:
            twin = in_chain(self, first, node.key) if self.merges else NULL
            if twin:
                return twin
            node.next = first
            if replace32(bucket, &first, address_of(self, node)):
                return node

    cdef Node* find(self, uint64_t key) noexcept nogil:
        cdef Node* node = look_up(self, &self.young, key)
        if node:
            return node
        node = look_up_old(self, key)
        return self.promote(node) if node else NULL

    cdef Node* promote(self, const Node* node) noexcept nogil:
        cdef Node* copy = look_up(self, &self.young, node.key)
        cdef Edge* edges
        cdef int index
        if copy:
            return copy
        copy = self.new_node(node.key, node.varies, node.count)
        if not copy:
            return NULL
        edges = copy.edges
        memcpy(copy, node, header_size(self.width, node.varies))
        memcpy(edges, node.edges, edges_size(self.width, node.count))
        copy.edges = edges
        for index in range(node.count):
            # What lay there when this node was young has since been forgotten.
            if is_young(self, edges[index].child):
                edges[index].child = 0
        return self.publish(copy)


cdef inline Node* in_chain(Store store, Address address, uint64_t key) noexcept nogil:
    while address and node_at(store, address).key != key:
        address = node_at(store, address).next
    return node_at(store, address) if address else NULL


cdef inline Node* look_up(Store store, const Generation* generation, uint64_t key) noexcept nogil:
    return in_chain(store, load32(&generation.buckets[key & store.bucket_mask]), key)


cdef inline Node* look_up_old(Store store, uint64_t key) noexcept nogil:
    return look_up(store, &store.old, key) if store.has_old else NULL
