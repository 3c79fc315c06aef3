cimport cython
from libc.stdint cimport uint64_t

from _frogai.search.graph.nodes cimport Address, Edge, Node

cdef enum:
    UNIT = 64  # bytes: a cache line, so that no two nodes share one


# Half of the store's memory.
cdef struct Generation:
    Address* buckets  # of its transposition table
    Address start
    Address end


@cython.final
cdef class Store:
    cdef char* memory
    cdef int width
    cdef bint merges  # transpositions
    cdef uint64_t bucket_mask
    cdef Generation young
    cdef Generation old
    cdef bint has_old
    cdef char gap[UNIT]  # every thread writes `head`, and only reads the rest
    cdef Address head

    cdef void lay_out(self, char* memory, size_t size, int width, bint merges) noexcept nogil
    cdef size_t used(self) noexcept nogil

    # ---- Only while no thread is searching

    cdef void clear(self) noexcept nogil
    # Forgets the old generation, and makes the young one old.
    cdef void age(self) noexcept nogil
    # These two move nothing. They give the latest copy of a node, or NULL.
    cdef const Node* peek(self, uint64_t key) noexcept nogil
    cdef const Node* peek_child(self, const Node* parent, const Edge* edge) noexcept nogil

    # ---- From any thread. Each gives a young node, or NULL if there is none or no room for it.

    cdef bint is_full(self) noexcept nogil
    cdef void* allocate(self, size_t size) noexcept nogil
    # A zeroed node with room for its edges, which no other thread can see until it is published.
    cdef Node* new_node(self, uint64_t key, bint varies, int count) noexcept nogil
    # The node itself, unless another thread has just published one for the same position.
    cdef Node* publish(self, Node* node) noexcept nogil
    cdef Node* find(self, uint64_t key) noexcept nogil
    cdef Node* promote(self, const Node* node) noexcept nogil


cdef inline Node* node_at(Store store, Address address) noexcept nogil:
    return <Node*>(store.memory + <size_t>UNIT * address)


cdef inline Address address_of(Store store, const Node* node) noexcept nogil:
    return (<char*>node - store.memory) // UNIT


cdef inline bint is_young(Store store, Address address) noexcept nogil:
    return store.young.start <= address < store.young.end


cdef inline Node* follow(Store store, Address link) noexcept nogil:
    """The node that an edge of a young node leads to."""
    if is_young(store, link):
        return node_at(store, link)
    return store.promote(node_at(store, link)) if link else NULL
