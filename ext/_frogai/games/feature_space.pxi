# How a game lists its features for the learned evaluator.
#
# It declares a struct `FeatureSpace` of char arrays, one for each family. A feature's index is
# its place in that struct, so `note(inputs, &FEATURE.pad[room][lead])` needs no arithmetic by
# hand, and a checked build tests every subscript. Stored weights depend on the struct, and on what
# each feature means: see docs/training.md before changing either.

from _frogai.features cimport MAX_FEATURES, WHOLE, Feature, SeatFeatures

cdef FeatureSpace FEATURE


cdef inline void begin(SeatFeatures* inputs, float points) noexcept nogil:
    inputs.points = points
    inputs.count = 0


cdef inline void note_exactly(SeatFeatures* inputs, const char* feature, int amount) noexcept nogil:
    if inputs.count < MAX_FEATURES:
        inputs.active[inputs.count] = Feature(feature - <const char*>&FEATURE, amount)
        inputs.count += amount != 0


cdef inline void note(SeatFeatures* inputs, const char* feature) noexcept nogil:
    note_exactly(inputs, feature, WHOLE)


cdef inline void note_amount(
    SeatFeatures* inputs, const char* feature, float amount
) noexcept nogil:
    """Amounts should be near 1. They are cut off at 8 either way."""
    note_exactly(inputs, feature, <int>max(min(amount * <int>WHOLE, <float>32767), <float>-32767))


cdef inline int upto(int number, int most) noexcept nogil:
    return min(number, most)


cdef inline int around(int number, int most) noexcept nogil:
    """A subscript for a number from -most to most."""
    return min(max(number, -most), most) + most


cdef inline float lead_over_rivals(const float* points, int seats, int seat) noexcept nogil:
    cdef float best = -1e9
    cdef int rival
    for rival in range(seats):
        if rival != seat:
            best = max(best, points[rival])
    return points[seat] - best
