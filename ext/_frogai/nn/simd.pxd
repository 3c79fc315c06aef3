# A vector is 16 lanes of 16 bits, or 8 of 32. Sums wrap round.

from libc.stdint cimport int16_t, int32_t, uint16_t


cdef extern from "simd.h" nogil:
    ctypedef struct Vector "simd_vector":
        pass
    Vector spread16 "simd_spread16" (int16_t)
    Vector spread32 "simd_spread32" (int32_t)
    Vector add16 "simd_add16" (Vector, Vector)
    Vector max16 "simd_max16" (Vector, Vector)
    Vector add32 "simd_add32" (Vector, Vector)
    Vector max32 "simd_max32" (Vector, Vector)
    Vector product32 "simd_product32" (Vector, Vector)
    Vector shifted32 "simd_shifted32" (Vector, int)
    # Of lanes of 16 bits, over 2^15.
    Vector rounded_product "simd_rounded_product" (Vector, Vector)
    # Multiplies lanes of 16 bits, and adds each two neighbours into one of 32.
    Vector pair_products "simd_pair_products" (Vector, Vector)
    # A bit for each lane that is above zero.
    int positive32 "simd_positive32" (Vector)
    # Adds up the lanes of each of four vectors.
    void sum_each32 "simd_sum_each32" (const Vector* vectors, int32_t* totals)
    # Writes eight numbers, each with the offset added.
    void offset8 "simd_offset8" (uint16_t* sums, const uint16_t* numbers, int offset)
