# How a game lists its features for the learned evaluator.
#
# It declares a struct `Features` of char arrays, one array for each family. A feature's index is
# its place in that struct, so `note(portrait, &FEATURE.pad[room][lead])` needs no arithmetic by
# hand, and a checked build tests every subscript. Stored weights depend on the struct, and on what
# each feature means: see docs/training.md before changing either.

from _frogai.description cimport MAX_FEATURES, WHOLE, Feature, Portrait

cdef Features FEATURE


cdef inline void begin(Portrait* portrait, float points) noexcept nogil:
    portrait.points = points
    portrait.count = 0


cdef inline void note_exactly(Portrait* portrait, const char* feature, int amount) noexcept nogil:
    if portrait.count < MAX_FEATURES:
        portrait.features[portrait.count] = Feature(feature - <const char*>&FEATURE, amount)
        portrait.count += amount != 0


cdef inline void note(Portrait* portrait, const char* feature) noexcept nogil:
    note_exactly(portrait, feature, WHOLE)


cdef inline void note_amount(Portrait* portrait, const char* feature, float amount) noexcept nogil:
    """Amounts should be near 1. They are cut off at 8 either way."""
    note_exactly(portrait, feature, <int>max(min(amount * <int>WHOLE, <float>32767), <float>-32767))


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
