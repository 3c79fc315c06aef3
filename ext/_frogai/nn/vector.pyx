"""The network for AVX2 and for NEON. Import this only on a processor that has one of them.

Most lanes of an accumulator are cut off at zero, so the hidden layer is fed only the pairs of lanes
that are not, as in Stockfish's sparse affine layer.
"""

cimport cython
from libc.stdint cimport int32_t, uint16_t

import numpy as np

from _frogai.features cimport SeatFeatures
from _frogai.game cimport MAX_SEATS, Engine, Features
from _frogai.nn.network cimport (
    BATCH, MAX_HIDDEN, MAX_WIDTH, OUTPUTS, WEIGHT_BITS, Layers, Network, Outputs, as_output
)
from _frogai.nn.simd cimport (
    Vector,
    add16,
    add32,
    max16,
    max32,
    offset8,
    pair_products,
    positive32,
    product32,
    rounded_product,
    shifted32,
    spread16,
    spread32,
    sum_each32,
)

cdef enum:
    LANES = 16  # of 16 bits, in a vector
    PAIRS = 8  # of those; and so also its hidden units
    MOST_REGISTERS = 12  # that sums may take up
    WIDEST = <int>MAX_WIDTH >> 4  # these two are in vectors
    MOST_UNITS = <int>MAX_HIDDEN >> 3

cdef uint16_t PLACES_OF_BITS[1 << PAIRS][PAIRS]
cdef int COUNT_OF_BITS[1 << PAIRS]
for _mask in range(1 << PAIRS):
    for _place in np.flatnonzero(_mask >> np.arange(PAIRS) & 1):
        PLACES_OF_BITS[_mask][COUNT_OF_BITS[_mask]] = _place
        COUNT_OF_BITS[_mask] += 1


# A seat's accumulator, or the pool of its rivals'.
cdef struct Lanes:
    Vector vectors[WIDEST]
    int live_count
    uint16_t live[(WIDEST + 1) * PAIRS]  # the pairs that are not both zero


cdef inline Vector zeros() noexcept nogil:
    return spread16(0)


cdef inline void accumulate_block(
    const Layers* layers, const SeatFeatures* inputs, size_t start, int size, Vector* accumulator
) noexcept nogil:
    """`size` is a constant, so that the sums stay in registers."""
    cdef Vector sums[MOST_REGISTERS]
    cdef size_t stride = layers.width // LANES
    cdef const Vector* row = <const Vector*>layers.accumulator_bias + start
    cdef Vector amount
    cdef int index, part
    for part in range(size):
        sums[part] = row[part]
    for index in range(inputs.binary_count):
        row = <const Vector*>layers.binary_embedding + inputs.binary[index] * stride + start
        for part in range(size):
            sums[part] = add16(sums[part], row[part])
    for index in range(inputs.scaled_count):
        row = <const Vector*>layers.embedding + inputs.scaled[index].index * stride + start
        amount = spread16(inputs.scaled[index].amount)
        for part in range(size):
            sums[part] = add16(sums[part], rounded_product(row[part], amount))
    for part in range(size):
        accumulator[start + part] = max16(sums[part], zeros())


cdef inline void accumulate(
    const Layers* layers, const SeatFeatures* inputs, Vector* accumulator
) noexcept nogil:
    cdef int left = layers.width // LANES
    while left >= MOST_REGISTERS:
        left -= MOST_REGISTERS
        accumulate_block(layers, inputs, left, MOST_REGISTERS, accumulator)
    if left == 8:
        accumulate_block(layers, inputs, 0, 8, accumulator)
    elif left:
        accumulate_block(layers, inputs, 0, 4, accumulator)


cdef inline void find_live(const Layers* layers, Lanes* lanes) noexcept nogil:
    cdef int count = 0
    cdef int part, mask
    for part in range(layers.width // LANES):
        mask = positive32(lanes.vectors[part])
        offset8(&lanes.live[count], PLACES_OF_BITS[mask], PAIRS * part)
        count += COUNT_OF_BITS[mask]
    lanes.live_count = count


cdef inline void mix_block(
    const Lanes* lanes, const Vector* weights, size_t stride, int size, Vector* units
) noexcept nogil:
    cdef Vector sums[MOST_REGISTERS]
    cdef const Vector* row
    cdef Vector pair
    cdef int index, part
    for part in range(size):
        sums[part] = zeros()
    for index in range(lanes.live_count):
        row = weights + lanes.live[index] * stride
        pair = spread32((<const int32_t*>lanes.vectors)[lanes.live[index]])
        for part in range(size):
            sums[part] = add32(sums[part], pair_products(pair, row[part]))
    for part in range(size):
        units[part] = sums[part]


cdef inline void mix(
    const Layers* layers, const Lanes* lanes, int start, int end, Vector* units
) noexcept nogil:
    """What the lanes add to some hidden units: a seat's own come first, and then its rival's."""
    cdef const Vector* weights = <const Vector*>layers.mixing
    cdef size_t stride = 2 * layers.hidden // PAIRS
    while end - start >= 8:
        mix_block(lanes, weights + start, stride, 8, units + start)
        start += 8
    if end - start >= 4:
        mix_block(lanes, weights + start, stride, 4, units + start)
        start += 4
    if end - start >= 2:
        mix_block(lanes, weights + start, stride, 2, units + start)
        start += 2
    if end > start:
        mix_block(lanes, weights + start, stride, 1, units + start)


cdef inline void pool_rivals(
    const Layers* layers, const Lanes* lanes, const int* side, int seats, int seat, Lanes* pool
) noexcept nogil:
    cdef Vector highest
    cdef int part, other
    for part in range(layers.width // LANES):
        highest = zeros()
        for other in range(seats):
            if side[other] != side[seat]:
                highest = max16(highest, lanes[other].vectors[part])
        pool.vectors[part] = highest
    find_live(layers, pool)


cdef inline void read_out(const Layers* layers, const Vector* units, float* outputs) noexcept nogil:
    cdef const Vector* weights = <const Vector*>layers.output
    cdef int size = layers.hidden // PAIRS
    cdef Vector sums[<int>OUTPUTS]
    cdef Vector term
    cdef int32_t totals[<int>OUTPUTS]
    cdef int output, part
    for output in range(<int>OUTPUTS):
        sums[output] = zeros()
    for part in range(size):
        for output in range(<int>OUTPUTS):
            term = product32(units[part], weights[output * size + part])
            sums[output] = add32(sums[output], term)
    sum_each32(sums, totals)
    for output in range(<int>OUTPUTS):
        outputs[output] = as_output(layers, output, totals[output])


cdef inline void conclude(
    const Layers* layers, const Lanes* lanes, const int* side, int seats, Outputs* outputs
) noexcept nogil:
    cdef Lanes pool
    cdef Vector sums[MAX_SEATS][2 * MOST_UNITS]
    cdef Vector units[MOST_UNITS]
    cdef const Vector* bias = <const Vector*>layers.hidden_bias
    cdef const Vector* from_rivals
    cdef int size = layers.hidden // PAIRS
    # Between two seats, each one's accumulator is the other's pool.
    cdef bint is_duel = seats == 2 and side[0] != side[1]
    cdef Vector total
    cdef int seat, part
    for seat in range(seats):
        mix(layers, &lanes[seat], 0, (1 + is_duel) * size, sums[seat])
        if not is_duel:
            pool_rivals(layers, lanes, side, seats, seat, &pool)
            mix(layers, &pool, size, 2 * size, sums[seat])
    for seat in range(seats):
        from_rivals = sums[seat ^ is_duel] + size
        for part in range(size):
            total = add32(add32(sums[seat][part], from_rivals[part]), bias[part])
            units[part] = shifted32(max32(total, zeros()), WEIGHT_BITS)
        read_out(layers, units, outputs.of[seat])


@cython.final
cdef class VectorNetwork(Network):
    cdef arranged(self, mixing):
        """By pair of lanes, then whose lanes they are, hidden unit, and lane of the pair."""
        return mixing.reshape(-1, 2, *mixing.shape[1:]).transpose(0, 3, 2, 1)

    cdef void propagate(
        self, Engine engine, const Features* features, int count, Outputs* outputs
    ) noexcept nogil:
        cdef const Layers* layers = &self.layers
        cdef Lanes lanes[BATCH][MAX_SEATS]
        cdef int index, seat
        for seat in range(engine.players):
            for index in range(count):
                accumulate(layers, &features[index].seats[seat], lanes[index][seat].vectors)
        for index in range(count):
            for seat in range(engine.players):
                find_live(layers, &lanes[index][seat])
        for index in range(count):
            conclude(layers, lanes[index], engine.side, engine.players, &outputs[index])
