# Evaluations that are kept for when a position comes up again.
#
# Threads share them without a lock (Hyatt and Mann, 2002). An entry's check is its key mixed with
# its value, so one that is read while it is being written does not pass.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from _frogai.atomics cimport load_relaxed64, store_relaxed64


cdef extern from * nogil:
    void prefetch "__builtin_prefetch" (const void* place)


cdef struct Cache:
    uint64_t* entries  # each is a check, and then a value
    uint64_t count
    int words  # in a value
    uint64_t salt  # makes nothing of what the memory held before


cdef inline Cache cache_in(char* memory, size_t size, int width, uint64_t salt) noexcept nogil:
    cdef int words = width // 2
    return Cache(<uint64_t*>memory, size // ((1 + words) * sizeof(uint64_t)), words, salt)


cdef inline uint64_t* entry_for(const Cache* cache, uint64_t key) noexcept nogil:
    return cache.entries + ((key >> 32) * cache.count >> 32) * (1 + cache.words)


cdef inline uint64_t mixed(uint64_t check, uint64_t bits) noexcept nogil:
    return (check << 9 | check >> 55) ^ bits


cdef inline void expect(const Cache* cache, uint64_t key) noexcept nogil:
    """Starts to load an entry, which is seldom in the processor's own caches."""
    prefetch(entry_for(cache, key))
    prefetch(entry_for(cache, key) + cache.words)


cdef inline bint fetch(const Cache* cache, uint64_t key, float* value) noexcept nogil:
    """It may spoil `value` even if it finds nothing."""
    cdef const uint64_t* entry = entry_for(cache, key)
    cdef uint64_t check = key ^ cache.salt
    cdef uint64_t bits
    cdef int index
    for index in range(cache.words):
        bits = load_relaxed64(&entry[1 + index])
        memcpy(value + 2 * index, &bits, sizeof(bits))
        check = mixed(check, bits)
    return load_relaxed64(entry) == check


cdef inline void keep(const Cache* cache, uint64_t key, const float* value) noexcept nogil:
    cdef uint64_t* entry = entry_for(cache, key)
    cdef uint64_t check = key ^ cache.salt
    cdef uint64_t bits
    cdef int index
    for index in range(cache.words):
        memcpy(&bits, value + 2 * index, sizeof(bits))
        store_relaxed64(&entry[1 + index], bits)
        check = mixed(check, bits)
    store_relaxed64(entry, check)
