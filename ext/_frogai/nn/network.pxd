# The one network that serves every game. frogai/_training/model.py is the same in floating point.
#
#   1. Each seat's features are summed into an accumulator, which is cut off at zero.
#   2. That, beside the max-pool of its rivals' accumulators, gives a hidden layer, likewise cut.
#   3. That gives the seat's outputs, which are summed over a side or over the table.
#
# Seats share the weights and rivals are pooled, so one network serves any players and teams.

from libc.stdint cimport int16_t, int32_t, uint32_t

from _frogai.game cimport MAX_SEATS, Engine, Features, Move, State, Value
from _frogai.nn.policy cimport Policy

cpdef enum:
    WIDTH_STEP = 64  # an accumulator's width is a multiple of this
    MAX_WIDTH = 512
    HIDDEN_STEP = 8
    MAX_HIDDEN = 64

# The first two correct a side's hand-written guess, in temperatures. Version 1 has no others.
cpdef enum Output:
    LEAD
    WIN  # added to the lead, the log-odds of winning
    DRAW  # the log-odds of a shared first place, as a mean over the seats
    LEVEL  # what all sides will gain alike, in LEVEL_POINTS, likewise
    OUTPUTS

cpdef enum:
    LEVEL_POINTS = 10

cdef enum:
    BATCH = 16

# Fixed point: how many bits of each kind of number lie after the point.
cpdef enum:
    AMOUNT_BITS = 12
    EMBEDDING_BITS = 13
    ACCUMULATOR_BITS = 10  # the two above less 15, as a rounding multiplication leaves them
    WEIGHT_BITS = 12


cdef struct Layers:
    int width
    int hidden
    int outputs
    const int16_t* embedding  # [features][width]
    const int16_t* binary_embedding  # the same, already multiplied by an amount of 1
    const int16_t* accumulator_bias  # [width]
    const int16_t* mixing  # as `Network.arranged` lays it out
    const int32_t* hidden_bias  # [hidden]
    const int32_t* output  # [OUTPUTS][hidden]
    const int32_t* output_bias  # [OUTPUTS]


cdef struct Outputs:
    float of[MAX_SEATS][<int>OUTPUTS]


cdef class Network:
    cdef readonly int feature_count
    cdef readonly int feature_version
    cdef readonly int move_feature_count
    cdef list arrays  # that `layers` points into
    cdef Layers layers
    cdef Policy policy

    # These two take up to BATCH positions. Each step is done for all of them before the next, so
    # that its weights stay in the processor's nearest cache.

    # Nearly all of the work. Sums wrap round, as a processor's do.
    cdef void propagate(
        self, Engine engine, const Features* features, int count, Outputs* outputs
    ) noexcept nogil
    # All but the utility of unfinished games, by what the viewer knows.
    cdef void predict(
        self, Engine engine, const State** worlds, int count, int viewer, Value* values
    ) noexcept nogil
    # How likely the mover is to choose each move, up to a common factor, if there is a policy.
    cdef bint weigh(
        self, Engine engine, const State* world, const Move* moves, int count, float* shares
    ) noexcept nogil
    cdef int check_fit(self, Engine engine) except -1
    cdef arranged(self, mixing)
    cdef const void* keep(self, array, dtype) except NULL


cdef inline float as_output(const Layers* layers, int output, uint32_t total) noexcept nogil:
    """32 bits hold up to 512 either way, which is far beyond any log-odds or lead."""
    total += <uint32_t>layers.output_bias[output]
    return <float><int32_t>total / (1 << ACCUMULATOR_BITS + WEIGHT_BITS)
