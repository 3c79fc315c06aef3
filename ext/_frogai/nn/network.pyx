"""Inference in integers, on any processor. avx2.pyx gives the same bits faster."""

from libc.math cimport expf
from libc.stdint cimport int64_t, uint32_t, uintptr_t
from libc.string cimport memcpy

from _frogai.features cimport Feature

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
    return <float>total / (1 << ACCUMULATOR_BITS + WEIGHT_BITS)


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

    def prediction_of(self, Engine engine, bytes data, int viewer):
        cdef State world
        cdef Prediction prediction
        self.check_fit(engine)
        engine.load(data, &world)
        self.judge(engine, &world, viewer, &prediction)
        return list(zip(prediction.points, prediction.payoff))[:engine.players]

    cdef int check_fit(self, Engine engine) except -1:
        if not engine.feature_count or engine.feature_count != self.feature_count:
            raise ValueError("the network was not made for this game's features")
        if engine.side_count != engine.players:
            raise ValueError("a network knows nothing of teams")
        return 0

    cdef void propagate(
        self, const Features* features, int seats, Hidden* hidden
    ) noexcept nogil:
        cdef int16_t accumulator[MAX_SEATS][WIDTH]
        cdef uint32_t sums[HIDDEN]
        cdef const int16_t* row
        cdef Feature feature
        cdef int16_t rivals
        cdef int seat, other, index, lane, unit
        for seat in range(seats):
            memcpy(accumulator[seat], self.layers.trait_bias, sizeof(self.layers.trait_bias))
            for index in range(features.seats[seat].count):
                feature = features.seats[seat].active[index]
                row = self.embedding + feature.index * WIDTH
                for lane in range(WIDTH):
                    accumulator[seat][lane] += (row[lane] * feature.amount + (1 << 14)) >> 15
            for lane in range(WIDTH):
                accumulator[seat][lane] = max(accumulator[seat][lane], 0)
        for seat in range(seats):
            memcpy(sums, self.layers.hidden_bias, sizeof(sums))
            for lane in range(WIDTH):
                rivals = 0
                for other in range(seats):
                    if other != seat:
                        rivals = max(rivals, accumulator[other][lane])
                for unit in range(HIDDEN):
                    sums[unit] += accumulator[seat][lane] * self.layers.mixing[lane][unit][0]
                    sums[unit] += rivals * self.layers.mixing[lane][unit][1]
            memcpy(hidden.of[seat], sums, sizeof(sums))

    cdef void judge(
        self, Engine engine, const State* world, int viewer, Prediction* prediction
    ) noexcept nogil:
        cdef Features features
        cdef Hidden hidden
        cdef float log_odds[MAX_SEATS]
        cdef float highest = -1e9
        cdef float total = 0
        cdef float standing
        cdef int seat
        engine.extract_features(world, viewer, &features)
        self.propagate(&features, engine.players, &hidden)
        for seat in range(engine.players):
            standing = features.seats[seat].points / features.temperature
            standing += correction(&self.layers, hidden.of[seat], 0)
            prediction.points[seat] = standing * features.temperature
            log_odds[seat] = standing + correction(&self.layers, hidden.of[seat], 1)
            highest = max(highest, log_odds[seat])
        if engine.players == 1:
            prediction.payoff[0] = max(prediction.points[0], engine.min_payoff)
            prediction.payoff[0] = min(prediction.payoff[0], engine.max_payoff)
            return
        for seat in range(engine.players):
            prediction.payoff[seat] = expf(log_odds[seat] - highest)
            total += prediction.payoff[seat]
        for seat in range(engine.players):
            prediction.payoff[seat] /= total
