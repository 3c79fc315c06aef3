# The one network that serves every game. frogai/_training/model.py is its twin in floating point.
#
#   1. Each seat's features are summed into an accumulator of WIDTH lanes, cut off at zero.
#   2. That, beside the max-pool of its rivals' accumulators, gives HIDDEN units, likewise cut.
#   3. Those give two corrections: to the seat's expected points, and to its log-odds of winning.
#
# Seats share the weights and rivals are pooled, so one network serves any number of players.

from libc.stdint cimport int16_t, int32_t

from _frogai.game cimport MAX_SEATS, Features, Engine, Evaluation, State, margin_of

cpdef enum:
    WIDTH = 64
    HIDDEN = 16
    OUTPUTS = 2

# Fixed point: how many bits of each kind of number lie after the point.
cpdef enum:
    AMOUNT_BITS = 12
    EMBEDDING_BITS = 13
    ACCUMULATOR_BITS = 10  # the two above less 15, as a rounding multiplication leaves them
    WEIGHT_BITS = 12


cdef struct Layers:
    int16_t trait_bias[WIDTH]
    int16_t mixing[WIDTH][HIDDEN][2]  # for a seat's own lane, then for its rivals'
    int32_t hidden_bias[HIDDEN]
    int16_t output[OUTPUTS][HIDDEN]
    int32_t output_bias[OUTPUTS]


cdef struct Hidden:
    int32_t of[MAX_SEATS][HIDDEN]  # before the cut, with ACCUMULATOR_BITS + WEIGHT_BITS


cdef struct Prediction:
    float points[MAX_SEATS]
    float payoff[MAX_SEATS]


cdef class Network:
    cdef readonly int feature_count
    cdef object storage
    cdef const int16_t* embedding  # WIDTH numbers for each feature
    cdef Layers layers

    # Steps 1 and 2, which are nearly all of the work. Sums wrap round, as a processor's do.
    cdef void propagate(
        self, const Features* features, int seats, Hidden* hidden
    ) noexcept nogil
    # For an unfinished game, by what the viewer knows.
    cdef void judge(
        self, Engine engine, const State* world, int viewer, Prediction* prediction
    ) noexcept nogil
    cdef int check_fit(self, Engine engine) except -1


cdef inline void evaluation_from(
    Engine engine, const Prediction* prediction, Evaluation* evaluation
) noexcept nogil:
    cdef float rival
    cdef int seat, other
    for seat in range(engine.players):
        rival = -1e9 if engine.players > 1 else 0
        for other in range(engine.players):
            if other != seat:
                rival = max(rival, prediction.points[other])
        evaluation.payoff[seat] = prediction.payoff[seat]
        evaluation.margin[seat] = margin_of(prediction.points[seat] - rival)
    if engine.players == 1:
        evaluation.margin[0] = (prediction.payoff[0] / engine.max_payoff + 1) / 2
