# What a world is worth to each seat: the quantity that every search maximises.

from _frogai.game cimport MAX_SEATS, NOBODY, Engine, Outlook, State


cdef struct Worth:
    float utility[MAX_SEATS]  # in [0, 1]: the payoff, with a little of the margin
    float payoff[MAX_SEATS]  # what a hint reports


cdef inline float scaled(Engine engine, float payoff) noexcept nogil:
    return (payoff - engine.min_payoff) / (engine.max_payoff - engine.min_payoff)


cdef inline void final_worth(Engine engine, const State* world, Worth* worth) noexcept nogil:
    """The worth of a finished game by its payoffs alone."""
    cdef int seat
    engine.payoffs(world, worth.payoff)
    for seat in range(engine.players):
        worth.utility[seat] = scaled(engine, worth.payoff[seat])


cdef inline bint appraise(Engine engine, const State* world, Worth* worth) noexcept nogil:
    """The worth of any world by the evaluator. True if the game is over, and payoffs are exact."""
    # Small enough that no margin makes up for a win shared six ways.
    cdef float margin_weight = 0.1
    cdef Outlook outlook
    cdef int seat
    cdef bint over = engine.player(world) == NOBODY
    engine.evaluate(world, &outlook)
    if over:
        engine.payoffs(world, outlook.payoff)
    for seat in range(engine.players):
        worth.payoff[seat] = outlook.payoff[seat]
        worth.utility[seat] = (
            (1 - margin_weight) * scaled(engine, outlook.payoff[seat])
            + margin_weight * outlook.margin[seat]
        )
    return over
