# A game as a learner sees it: a fixed range of actions, and a view as a fixed number of floats.
#
# A game declares two structs, whose layouts docs/learning.md gives and users' models depend on.
# `ActionSpace` has a char for each action, whose number is its place there. `Tensor` has floats.
# Neither depends on the setup.

from _frogai.game cimport Engine, Move, State


cdef class Encoding:
    cdef Engine engine
    cdef readonly int action_count
    cdef readonly int tensor_size

    # The number of a move that is listed in the view of the seat that decides.
    cdef int action(self, const State* view, int seat, Move move) noexcept nogil
    # Writes a seat's view into a zeroed `Tensor`.
    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil

    cdef void declare(self, Engine engine, size_t action_bytes, size_t tensor_bytes) noexcept
    cdef int list_actions(self, bytes data, Move* moves, int* actions) except -1


cdef inline int seats_after(int seat, int viewer, int players) noexcept nogil:
    """Actions and tensors count seats from the viewer's, in the order of play."""
    return (seat - viewer + players) % players


cdef inline float ratio(float number, float scale) noexcept nogil:
    return number / scale
