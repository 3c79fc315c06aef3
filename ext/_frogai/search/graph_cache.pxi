# Evaluations that are kept for when a position comes up again, by another order of moves.
#
# Threads share them without a lock (Hyatt and Mann, 2002). An entry's check is its key mixed with
# its value, so one that is read while it is being written does not pass.

cdef enum:
    CACHED = 4096


cdef struct Cached:
    uint64_t check
    uint32_t bits[MAX_VALUE]


cdef inline uint64_t mixed(uint64_t check, uint32_t bits) noexcept nogil:
    return (check << 9 | check >> 55) ^ bits


cdef inline bint fetch(const Cached* cache, uint64_t key, float* value, int width) noexcept nogil:
    """It may spoil `value` even if it finds nothing."""
    cdef const volatile Cached* entry = &cache[key % CACHED]
    cdef uint32_t* bits = <uint32_t*>value
    cdef int index
    for index in range(width):
        bits[index] = entry.bits[index]
        key = mixed(key, bits[index])
    return entry.check == key


cdef inline void keep(Cached* cache, uint64_t key, const float* value, int width) noexcept nogil:
    cdef volatile Cached* entry = &cache[key % CACHED]
    cdef const uint32_t* bits = <const uint32_t*>value
    cdef int index
    for index in range(width):
        entry.bits[index] = bits[index]
        key = mixed(key, bits[index])
    entry.check = key
