# A position as a learned evaluator sees it: for each seat, a first guess and a list of features.

from libc.stdint cimport int16_t, uint16_t

cdef enum:
    FEATURE_VERSIONS = 3  # stored weights depend on a version's features, so none ever changes
    MAX_FEATURES = 256  # of each kind for one seat at once; any more are dropped
    MAX_MOVE_FEATURES = 31  # likewise, of one move
    WHOLE = 4096  # an amount of 1


cdef struct Feature:
    uint16_t index
    int16_t amount


# One seat, seen from its own place at the table, so that every seat shares one set of weights.
cdef struct SeatFeatures:
    float points  # the hand-written guess at its side's final points
    int binary_count
    int scaled_count
    uint16_t binary[MAX_FEATURES]  # those that are simply present
    Feature scaled[MAX_FEATURES]


# One move as the policy sees it, or what a whole list of them shares.
cdef struct MoveFeatures:
    uint16_t count
    uint16_t indices[MAX_MOVE_FEATURES]
