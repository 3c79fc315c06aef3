# What a world is worth to each seat: the quantity that every search maximises.

cimport cython
from libc.stdint cimport uint64_t

from _frogai.game cimport MAX_SEATS, Engine, State
from _frogai.nn.network cimport Network


cdef struct Value:
    float utility[MAX_SEATS]  # in [0, 1]: the payoff, with a little of the margin
    float payoff[MAX_SEATS]  # what a hint reports


@cython.final
cdef class Evaluator:
    cdef readonly Engine engine
    cdef readonly int seat  # whose knowledge it has
    cdef Network network  # None for the game's hand-written evaluator
    cdef float blur
    cdef uint64_t seed

    # The worth of any world. True if the game is over, and the payoffs are exact.
    cdef bint appraise(self, const State* world, Value* value) noexcept nogil
    cdef void misjudge(self, const State* world, Value* value) noexcept nogil


cdef inline float scaled(Engine engine, float payoff) noexcept nogil:
    return (payoff - engine.min_payoff) / (engine.max_payoff - engine.min_payoff)


cdef inline float utility_of(Engine engine, float payoff, float margin) noexcept nogil:
    # Small enough that no margin makes up for a win shared six ways.
    cdef float margin_weight = 0.1
    return (1 - margin_weight) * scaled(engine, payoff) + margin_weight * margin


cdef inline void final_value(Engine engine, const State* world, Value* value) noexcept nogil:
    """The worth of a finished game by its payoffs alone."""
    cdef int seat
    engine.payoffs(world, value.payoff)
    for seat in range(engine.players):
        value.utility[seat] = scaled(engine, value.payoff[seat])
