# How a game lists its features for the learned evaluator.
#
# It declares a struct `FeatureSpace` of char arrays, one for each family. A feature's index is
# its place in that struct, so `note(inputs, &FEATURE.pad[room][lead])` needs no arithmetic by
# hand, and a checked build tests every subscript. Stored weights depend on the struct, and on what
# each feature means. So a new version adds families at the end, and may stop using older ones.

from _frogai.features cimport MAX_FEATURES, WHOLE, Feature, SeatFeatures

cdef FeatureSpace FEATURE


cdef inline int index_of(const char* feature) noexcept nogil:
    return feature - <const char*>&FEATURE


cdef inline void begin(SeatFeatures* inputs, float points) noexcept nogil:
    inputs.points = points
    inputs.binary_count = inputs.scaled_count = 0


cdef inline void note(SeatFeatures* inputs, const char* feature) noexcept nogil:
    cdef int count = inputs.binary_count
    inputs.binary[count] = index_of(feature)
    inputs.binary_count = min(count + 1, MAX_FEATURES - 1)


cdef inline void note_amount(
    SeatFeatures* inputs, const char* feature, float amount
) noexcept nogil:
    """Amounts should be near 1. They are cut off at 8 either way."""
    cdef int count = inputs.scaled_count
    cdef long long fixed = max(min(<long long>(amount * <int>WHOLE), 32767), -32767)
    inputs.scaled[count] = Feature(index_of(feature), fixed)
    inputs.scaled_count = min(count + (fixed != 0), MAX_FEATURES - 1)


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
