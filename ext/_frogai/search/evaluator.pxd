# What a world is worth to each seat: the quantity that every search maximises.

from libc.stdint cimport uint64_t

from _frogai.game cimport MAX_SEATS, Engine, Move, State, Value, margin_of
from _frogai.nn.network cimport Network

cdef enum:
    LARGEST_BATCH = 64


cdef class Evaluator:
    cdef readonly Engine engine
    cdef readonly int seat  # whose knowledge it has
    cdef Network network  # None for the game's hand-written evaluator
    cdef float blur
    cdef uint64_t seed
    cdef int batch_size  # that suits `appraise_each`
    cdef bint quiesces  # it is better shown a position after `Engine.quiesce`
    cdef bint is_cacheable  # all worlds that the seat cannot tell apart are worth the same to it

    # The worth of any world. True if the game is over, and the payoffs are exact.
    cdef bint appraise(self, const State* world, Value* value) noexcept nogil
    # The same for up to `batch_size` worlds, and quicker.
    cdef void appraise_each(self, const State** worlds, int count, Value* values) noexcept nogil
    # How likely the mover is to choose each move, up to a common factor. False if it has no policy.
    cdef bint policy(
        self, const State* world, const Move* moves, int count, float* shares
    ) noexcept nogil
    cdef inline void guess(self, const State* world, Value* value) noexcept nogil
    cdef inline void settle(self, const State* world, Value* value) noexcept nogil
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


cdef inline void count_points(Engine engine, const State* world, Value* value) noexcept nogil:
    """Completes the value of a game that ends here with the payoffs that it already has."""
    cdef int scores[MAX_SEATS]
    cdef int seat
    engine.scores(world, scores)
    value.draw = 0
    for seat in range(engine.players):
        value.points[seat] = scores[seat]
        if engine.side_count > 1 and 0 < value.payoff[seat] < 1:
            value.draw = 1


cdef inline void call_a_draw(Engine engine, const State* world, Value* value) noexcept nogil:
    """The value of going round in circles from here."""
    cdef int seat
    for seat in range(engine.players):
        value.payoff[seat] = <float>1 / engine.side_count
        value.utility[seat] = utility_of(engine, value.payoff[seat], 0.5)
    count_points(engine, world, value)


cdef inline void set_utility(Engine engine, Value* value) noexcept nogil:
    """From the payoffs and the points."""
    cdef float rival
    cdef int seat, other
    if engine.players == 1:
        value.utility[0] = scaled(engine, value.payoff[0])
        return
    for seat in range(engine.players):
        rival = -1e9
        for other in range(engine.players):
            if engine.side[other] != engine.side[seat]:
                rival = max(rival, value.points[other])
        value.utility[seat] = utility_of(
            engine, value.payoff[seat], margin_of(value.points[seat] - rival)
        )
