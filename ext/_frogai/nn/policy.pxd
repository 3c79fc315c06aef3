# The policy: how likely the search is to choose each move. It spares the evaluation of the rest.
#
# A move's features and those that the whole list shares are summed, cut off at zero, and weighed.
# It shares no layer with the value, whose first layer costs as much as thirty moves do here.

from libc.math cimport INFINITY, expf
from libc.stdint cimport int16_t, int32_t, uint32_t
from libc.string cimport memcpy, memset

from _frogai.features cimport MoveFeatures

cdef enum:
    LANES_OF_A_MOVE = 32
    BITS_OF_A_MOVE = 10  # after the point, in both layers


cdef struct Policy:
    const int16_t* embedding  # [features][LANES_OF_A_MOVE], or NULL if there is no policy
    const int16_t* output


cdef inline void add_rows(
    const Policy* policy, const MoveFeatures* inputs, int16_t* sums
) noexcept nogil:
    cdef const int16_t* row
    cdef int index, lane
    for index in range(inputs.count):
        row = policy.embedding + inputs.indices[index] * <int>LANES_OF_A_MOVE
        for lane in range(LANES_OF_A_MOVE):
            sums[lane] += row[lane]


cdef inline float logit_of(
    const Policy* policy, const int16_t* shared, const MoveFeatures* inputs
) noexcept nogil:
    cdef int16_t sums[LANES_OF_A_MOVE]
    cdef uint32_t total = 0
    cdef int lane
    memcpy(sums, shared, sizeof(sums))
    add_rows(policy, inputs, sums)
    for lane in range(LANES_OF_A_MOVE):
        sums[lane] = max(sums[lane], <int16_t>0)
    for lane in range(LANES_OF_A_MOVE):
        total += <uint32_t>(sums[lane] * policy.output[lane])
    return <float><int32_t>total / (1 << 2 * BITS_OF_A_MOVE)


cdef inline void weigh_moves(
    const Policy* policy, const MoveFeatures* shared, const MoveFeatures* each, int count,
    float* shares,
) noexcept nogil:
    """The likeliest move's share is 1."""
    cdef int16_t sums[LANES_OF_A_MOVE]
    cdef float highest = -INFINITY
    cdef int index
    memset(sums, 0, sizeof(sums))
    add_rows(policy, shared, sums)
    for index in range(count):
        shares[index] = logit_of(policy, sums, &each[index])
        highest = max(highest, shares[index])
    for index in range(count):
        shares[index] = expf(shares[index] - highest)
