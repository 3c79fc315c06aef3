# The random generator: SplitMix64 (Steele, Lea and Flood, 2014).
# Any 64-bit value is a good seed, and the whole state fits in a register.

from libc.stdint cimport uint32_t, uint64_t


cdef struct Random:
    uint64_t counter


cdef inline uint64_t scramble(uint64_t bits) noexcept nogil:
    """A bijection in which every output bit depends on every input bit."""
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline Random seeded(uint64_t seed) noexcept nogil:
    cdef Random random
    random.counter = scramble(seed)
    return random


cdef inline uint64_t random_bits(Random* random) noexcept nogil:
    random.counter += 0x9E3779B97F4A7C15ULL
    return scramble(random.counter)


cdef inline uint32_t random_below(Random* random, uint32_t bound) noexcept nogil:
    """A number in [0, bound), with a bias of at most bound / 2^32."""
    return <uint32_t>(((random_bits(random) >> 32) * bound) >> 32)


cdef inline float random_fraction(Random* random) noexcept nogil:
    """A number in [0, 1)."""
    return <float>(random_bits(random) >> 40) / (1 << 24)


cdef inline int random_index(Random* random, const uint32_t* weights, int count) noexcept nogil:
    """An index in [0, count), with a chance in proportion to its weight."""
    cdef uint32_t total = 0
    cdef int index
    for index in range(count):
        total += weights[index]
    cdef uint32_t ticket = random_below(random, total)
    index = 0
    while ticket >= weights[index]:
        ticket -= weights[index]
        index += 1
    return index
