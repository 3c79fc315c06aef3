# Bit tricks that GCC and Clang turn into single instructions.

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    # The index of the lowest set bit. Undefined for zero.
    int lowest_bit "__builtin_ctzll" (uint64_t bits)
    int leading_zeros "__builtin_clzll" (uint64_t bits)
    int count_bits "__builtin_popcountll" (uint64_t bits)


cdef inline int highest_bit(uint64_t bits) noexcept nogil:
    """Undefined for zero."""
    return 63 - leading_zeros(bits)
