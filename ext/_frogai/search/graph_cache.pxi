# Evaluations that are kept for when a position comes up again, by another order of moves.
#
# Threads share them without a lock (Hyatt and Mann, 2002). An entry's check is its key mixed with
# its value, so one that is read while it is being written does not pass.

cdef enum:
    CACHED = 4096


cdef inline int words_in_entry(int width) noexcept nogil:
    """The check, and then the value."""
    return 1 + width // 2


cdef inline uint64_t mixed(uint64_t check, uint64_t bits) noexcept nogil:
    return (check << 9 | check >> 55) ^ bits


cdef inline bint fetch(const uint64_t* cache, uint64_t key, float* value, int width) noexcept nogil:
    """It may spoil `value` even if it finds nothing."""
    cdef const volatile uint64_t* entry = cache + key % CACHED * words_in_entry(width)
    cdef uint64_t bits
    cdef int index
    for index in range(width // 2):
        bits = entry[1 + index]
        memcpy(value + 2 * index, &bits, sizeof(bits))
        key = mixed(key, bits)
    return entry[0] == key


cdef inline void keep(uint64_t* cache, uint64_t key, const float* value, int width) noexcept nogil:
    cdef volatile uint64_t* entry = cache + key % CACHED * words_in_entry(width)
    cdef uint64_t bits
    cdef int index
    for index in range(width // 2):
        memcpy(&bits, value + 2 * index, sizeof(bits))
        entry[1 + index] = bits
        key = mixed(key, bits)
    entry[0] = key
