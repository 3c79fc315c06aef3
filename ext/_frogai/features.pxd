# A position as a learned evaluator sees it: for each seat, a first guess and a list of features.

from libc.stdint cimport int16_t, uint16_t

cdef enum:
    MAX_FEATURES = 256  # of one seat at once; any more are dropped
    WHOLE = 4096  # the amount of a feature that is simply present


cdef struct Feature:
    uint16_t index
    int16_t amount


# One seat, seen from its own place at the table, so that every seat shares one set of weights.
cdef struct SeatFeatures:
    float points  # the hand-written guess at its final points, which is exact once the game is over
    int count
    Feature active[MAX_FEATURES]
