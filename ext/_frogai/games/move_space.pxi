# How a game describes its moves to the policy.
#
# It declares a struct `MoveSpace` of char arrays, as feature_space.pxi explains for positions.
# Every feature of a move is simply present. Stored weights depend on this struct too.

from _frogai.features cimport MAX_MOVE_FEATURES, MoveFeatures

cdef MoveSpace MOVE


cdef inline void tag(MoveFeatures* inputs, const char* feature) noexcept nogil:
    inputs.indices[inputs.count] = feature - <const char*>&MOVE
    inputs.count = min(inputs.count + 1, MAX_MOVE_FEATURES - 1)
