"""The network's inner loops in AVX2. Import this only on a processor that has it."""

cimport cython
from libc.stdint cimport int16_t, int32_t

from _frogai.features cimport SeatFeatures
from _frogai.game cimport MAX_SEATS, Features
from _frogai.nn.network cimport HIDDEN, WIDTH, Hidden, Network

cdef extern from "<immintrin.h>" nogil:
    ctypedef struct Vector "__m256i":
        pass
    Vector load_vector "_mm256_loadu_si256" (const Vector* source)
    void store_vector "_mm256_storeu_si256" (Vector* target, Vector vector)
    Vector zeros "_mm256_setzero_si256" ()
    Vector repeat_16 "_mm256_set1_epi16" (int16_t number)
    Vector repeat_32 "_mm256_set1_epi32" (int32_t number)
    Vector add_16 "_mm256_add_epi16" (Vector a, Vector b)
    Vector add_32 "_mm256_add_epi32" (Vector a, Vector b)
    Vector max_16 "_mm256_max_epi16" (Vector a, Vector b)
    Vector multiply_rounding "_mm256_mulhrs_epi16" (Vector a, Vector b)
    Vector multiply_pairs "_mm256_madd_epi16" (Vector a, Vector b)
    Vector zip_low "_mm256_unpacklo_epi16" (Vector a, Vector b)
    Vector zip_high "_mm256_unpackhi_epi16" (Vector a, Vector b)
    Vector pick_halves "_mm256_permute2x128_si256" (Vector a, Vector b, int which)

cdef enum:
    LANES = 16  # of 16 bits in a vector
    PAIRS = LANES // 2
    ACCUMULATOR_VECTORS = WIDTH // LANES
    HIDDEN_VECTORS = HIDDEN // PAIRS
    LOW_HALVES = 0x20
    HIGH_HALVES = 0x31


cdef struct Accumulator:
    Vector of[ACCUMULATOR_VECTORS]


cdef inline Vector load(const void* source) noexcept nogil:
    return load_vector(<const Vector*>source)


cdef inline void store(void* target, Vector vector) noexcept nogil:
    store_vector(<Vector*>target, vector)


@cython.final
cdef class Avx2Network(Network):
    cdef void propagate(
        self, const Features* features, int seats, Hidden* hidden
    ) noexcept nogil:
        cdef Accumulator accumulator[MAX_SEATS]
        cdef int32_t pairs[WIDTH]  # a seat's own lane beside its rivals'
        cdef Vector rivals, low, high
        cdef int seat, other, part
        for seat in range(seats):
            self.sum_features(&features.seats[seat], &accumulator[seat])
        for seat in range(seats):
            for part in range(ACCUMULATOR_VECTORS):
                rivals = zeros()
                for other in range(seats):
                    if other != seat:
                        rivals = max_16(rivals, accumulator[other].of[part])
                low = zip_low(accumulator[seat].of[part], rivals)
                high = zip_high(accumulator[seat].of[part], rivals)
                store(&pairs[part * LANES], pick_halves(low, high, LOW_HALVES))
                store(&pairs[part * LANES + PAIRS], pick_halves(low, high, HIGH_HALVES))
            self.mix(pairs, hidden.of[seat])

    cdef inline void sum_features(
        self, const SeatFeatures* inputs, Accumulator* accumulator
    ) noexcept nogil:
        cdef Vector sums[ACCUMULATOR_VECTORS]
        cdef Vector amount
        cdef const int16_t* row
        cdef int index, part
        for part in range(ACCUMULATOR_VECTORS):
            sums[part] = load(&self.layers.trait_bias[part * LANES])
        for index in range(inputs.count):
            row = self.embedding + inputs.active[index].index * WIDTH
            amount = repeat_16(inputs.active[index].amount)
            for part in range(ACCUMULATOR_VECTORS):
                sums[part] = add_16(sums[part], multiply_rounding(load(row + part * LANES), amount))
        for part in range(ACCUMULATOR_VECTORS):
            accumulator.of[part] = max_16(sums[part], zeros())

    cdef inline void mix(self, const int32_t* pairs, int32_t* units) noexcept nogil:
        cdef Vector sums[HIDDEN_VECTORS]
        cdef Vector weights
        cdef int lane, part
        for part in range(HIDDEN_VECTORS):
            sums[part] = load(&self.layers.hidden_bias[part * PAIRS])
        for lane in range(WIDTH):
            for part in range(HIDDEN_VECTORS):
                weights = load(self.layers.mixing[lane][part * PAIRS])
                sums[part] = add_32(sums[part], multiply_pairs(repeat_32(pairs[lane]), weights))
        for part in range(HIDDEN_VECTORS):
            store(units + part * PAIRS, sums[part])
