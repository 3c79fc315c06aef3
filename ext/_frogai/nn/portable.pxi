# The network's arithmetic for any processor, as plain loops in the shapes that compilers vectorise.

from libc.stdint cimport int16_t, int32_t, uint16_t, uint32_t

from _frogai.features cimport SeatFeatures
from _frogai.game cimport MAX_SEATS, Features
from _frogai.nn.network cimport (
    HIDDEN_STEP, MAX_HIDDEN, MAX_WIDTH, OUTPUTS, WEIGHT_BITS, WIDTH_STEP, Layers, Outputs, as_output
)

# GCC would fuse two features' loops into one that it then fails to vectorise.
cdef extern from *:
    """
    #ifndef __clang__
    #pragma GCC optimize("no-loop-unroll-and-jam")
    #endif
    """


cdef inline int16_t rounded_product(int16_t weight, int16_t amount) noexcept nogil:
    """Over 2^15, from the product's two halves, so that no lane needs more than 16 bits."""
    cdef int16_t high = weight * amount >> 16
    cdef uint16_t low = weight * amount
    return 2 * high + (((low >> 14) + 1) >> 1)


cdef void accumulate(
    const Layers* layers, const SeatFeatures* inputs, int16_t* accumulator
) noexcept nogil:
    """A block of lanes at a time, which stays in registers."""
    cdef int16_t sums[WIDTH_STEP]
    cdef const int16_t* row
    cdef size_t width = layers.width
    cdef size_t block, start
    cdef int16_t amount
    cdef int index, lane
    for block in range(width // <size_t>WIDTH_STEP):
        start = block * <size_t>WIDTH_STEP
        for lane in range(WIDTH_STEP):
            sums[lane] = layers.accumulator_bias[start + lane]
        for index in range(inputs.binary_count):
            row = layers.binary_embedding + inputs.binary[index] * width + start
            for lane in range(WIDTH_STEP):
                sums[lane] += row[lane]
        for index in range(inputs.scaled_count):
            row = layers.embedding + inputs.scaled[index].index * width + start
            amount = inputs.scaled[index].amount
            for lane in range(WIDTH_STEP):
                sums[lane] += rounded_product(row[lane], amount)
        for lane in range(WIDTH_STEP):
            accumulator[start + lane] = max(sums[lane], <int16_t>0)


cdef void mix(const Layers* layers, const int16_t* inputs, int32_t* units) noexcept nogil:
    """Several dot products at a time, which share their loads of the inputs."""
    cdef size_t length = layers.width // <int>WIDTH_STEP * 2 * <size_t>WIDTH_STEP
    cdef const int16_t* rows = layers.mixing
    cdef int32_t sums[HIDDEN_STEP]
    cdef size_t lane
    cdef int unit, block, row
    for block in range(layers.hidden // <int>HIDDEN_STEP):
        for row in range(HIDDEN_STEP):
            sums[row] = 0
        for lane in range(length):
            for row in range(HIDDEN_STEP):
                sums[row] += inputs[lane] * rows[row * length + lane]
        for row in range(HIDDEN_STEP):
            units[block * <int>HIDDEN_STEP + row] = sums[row]
        rows += <size_t>HIDDEN_STEP * length
    for unit in range(layers.hidden):
        units[unit] = max(units[unit] + layers.hidden_bias[unit], 0) >> WEIGHT_BITS


cdef void read_out(const Layers* layers, const int32_t* units, float* outputs) noexcept nogil:
    cdef const int32_t* row = layers.output
    cdef uint32_t total
    cdef int output, unit
    for output in range(<int>OUTPUTS):
        total = 0
        for unit in range(layers.hidden):
            total += <uint32_t>units[unit] * <uint32_t>row[unit]
        outputs[output] = as_output(layers, output, total)
        row += layers.hidden


cdef void forward(
    const Layers* layers, const Features* features, const int* side, int seats, Outputs* outputs
) noexcept nogil:
    cdef int16_t inputs[MAX_SEATS][2 * <int>MAX_WIDTH]  # an accumulator, then the rivals' pool
    cdef int32_t units[<int>MAX_HIDDEN]
    cdef int width = layers.width // <int>WIDTH_STEP * <int>WIDTH_STEP
    cdef int16_t* pool
    cdef int seat, other, lane
    for seat in range(seats):
        accumulate(layers, &features.seats[seat], inputs[seat])
    for seat in range(seats):
        pool = inputs[seat] + width
        for lane in range(width):
            pool[lane] = 0
        for other in range(seats):
            if side[other] != side[seat]:
                for lane in range(width):
                    pool[lane] = max(pool[lane], inputs[other][lane])
        mix(layers, inputs[seat], units)
        read_out(layers, units, outputs.of[seat])
