"""Inference in integers, on any processor. avx2.pyx gives the same bits faster."""

from libc.math cimport expf
from libc.stdint cimport int64_t, uint32_t, uintptr_t
from libc.string cimport memcpy

from _frogai.description cimport Feature

cdef extern from *:
    """
    #ifdef __x86_64__
    #define frogai_has_avx2() __builtin_cpu_supports("avx2")
    #else
    #define frogai_has_avx2() 0
    #endif
    """
    int frogai_has_avx2()

cdef enum:
    CACHE_LINE = 64


def has_avx2():
    return frogai_has_avx2() != 0


cdef int fill(void* target, size_t size, bytes source) except -1:
    if <size_t>len(source) != size:
        raise ValueError(f"expected {size} bytes, not {len(source)}")
    memcpy(target, <const char*>source, size)
    return 0


cdef inline float correction(const Layers* layers, const int32_t* units, int output) noexcept nogil:
    """Step 3."""
    cdef int64_t total = layers.output_bias[output]
    cdef int unit
    for unit in range(HIDDEN):
        total += <int64_t>(max(units[unit], 0) >> WEIGHT_BITS) * layers.output[output][unit]
    return <float>total / (1 << TRAIT_BITS + WEIGHT_BITS)


cdef class Network:
    def __init__(
        self,
        *,
        bytes embedding,
        bytes trait_bias,
        bytes mixing,
        bytes hidden_bias,
        bytes output,
        bytes output_bias,
    ):
        cdef Layers* layers = &self.layers
        self.feature_count = len(embedding) // sizeof(layers.trait_bias)
        self.storage = bytearray(len(embedding) + CACHE_LINE)
        cdef char* start = self.storage
        start += -<uintptr_t>start % CACHE_LINE
        self.embedding = <const int16_t*>start
        fill(start, self.feature_count * sizeof(layers.trait_bias), embedding)
        fill(layers.trait_bias, sizeof(layers.trait_bias), trait_bias)
        fill(layers.mixing, sizeof(layers.mixing), mixing)
        fill(layers.hidden_bias, sizeof(layers.hidden_bias), hidden_bias)
        fill(layers.output, sizeof(layers.output), output)
        fill(layers.output_bias, sizeof(layers.output_bias), output_bias)

    def verdict_of(self, Engine engine, bytes data, int viewer):
        cdef State world
        cdef Verdict verdict
        self.check_fit(engine)
        engine.load(data, &world)
        self.judge(engine, &world, viewer, &verdict)
        return [(verdict.points[seat], verdict.payoff[seat]) for seat in range(engine.players)]

    cdef int check_fit(self, Engine engine) except -1:
        if not engine.feature_count or engine.feature_count != self.feature_count:
            raise ValueError("the network was not made for this game's features")
        if engine.side_count != engine.players:
            raise ValueError("a network knows nothing of teams")
        return 0

    cdef void propagate(
        self, const Description* description, int seats, Hidden* hidden
    ) noexcept nogil:
        cdef int16_t traits[MAX_SEATS][WIDTH]
        cdef uint32_t sums[HIDDEN]
        cdef const int16_t* row
        cdef Feature feature
        cdef int16_t rivals
        cdef int seat, other, index, trait, unit
        for seat in range(seats):
            memcpy(traits[seat], self.layers.trait_bias, sizeof(self.layers.trait_bias))
            for index in range(description.seats[seat].count):
                feature = description.seats[seat].features[index]
                row = self.embedding + feature.index * WIDTH
                for trait in range(WIDTH):
                    traits[seat][trait] += (row[trait] * feature.amount + (1 << 14)) >> 15
            for trait in range(WIDTH):
                traits[seat][trait] = max(traits[seat][trait], 0)
        for seat in range(seats):
            memcpy(sums, self.layers.hidden_bias, sizeof(sums))
            for trait in range(WIDTH):
                rivals = 0
                for other in range(seats):
                    if other != seat:
                        rivals = max(rivals, traits[other][trait])
                for unit in range(HIDDEN):
                    sums[unit] += traits[seat][trait] * self.layers.mixing[trait][unit][0]
                    sums[unit] += rivals * self.layers.mixing[trait][unit][1]
            memcpy(hidden.of[seat], sums, sizeof(sums))

    cdef void judge(
        self, Engine engine, const State* world, int viewer, Verdict* verdict
    ) noexcept nogil:
        cdef Description description
        cdef Hidden hidden
        cdef float log_odds[MAX_SEATS]
        cdef float highest = -1e9
        cdef float total = 0
        cdef float standing
        cdef int seat
        engine.describe(world, viewer, &description)
        self.propagate(&description, engine.players, &hidden)
        for seat in range(engine.players):
            standing = description.seats[seat].points / description.doubt
            standing += correction(&self.layers, hidden.of[seat], 0)
            verdict.points[seat] = standing * description.doubt
            log_odds[seat] = standing + correction(&self.layers, hidden.of[seat], 1)
            highest = max(highest, log_odds[seat])
        if engine.players == 1:
            verdict.payoff[0] = min(max(verdict.points[0], engine.min_payoff), engine.max_payoff)
            return
        for seat in range(engine.players):
            verdict.payoff[seat] = expf(log_odds[seat] - highest)
            total += verdict.payoff[seat]
        for seat in range(engine.players):
            verdict.payoff[seat] /= total
