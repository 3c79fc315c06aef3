"""The judge at the leaves of one seat's search: hand-written or learned, sharp or blurred."""

from libc.math cimport expf

from _frogai.game cimport NOBODY, Evaluation
from _frogai.nn.network cimport BATCH
from _frogai.random cimport Random, random_fraction, seeded


cdef class Evaluator:
    def __init__(
        self, Engine engine, int seat, Network network=None, *, double blur=0, uint64_t seed=0
    ):
        if network is not None:
            network.check_fit(engine)
        self.engine = engine
        self.seat = seat
        self.network = network
        self.blur = blur * engine.swing / (engine.max_payoff - engine.min_payoff)
        self.seed = seed
        self.batch_size = BATCH
        self.quiesces = True
        self.is_cacheable = network is not None and not blur

    @property
    def identity(self):
        return self.network if self.is_cacheable and self.network is not None else self

    def value_of(self, bytes data):
        cdef State world
        cdef Value value
        self.engine.load(data, &world)
        self.appraise(&world, &value)
        return value.utility[self.seat], value.payoff[self.seat]

    def forecast_of(self, bytes data):
        cdef State world
        cdef Value value
        self.engine.load(data, &world)
        self.appraise(&world, &value)
        seats = range(self.engine.players)
        payoffs = [value.payoff[seat] for seat in seats]
        return payoffs, [value.points[seat] for seat in seats], value.draw

    cdef bint appraise(self, const State* world, Value* value) noexcept nogil:
        if self.engine.player(world) == NOBODY:
            self.settle(world, value)
            return True
        if self.network is None:
            self.guess(world, value)
        else:
            self.network.predict(self.engine, &world, 1, self.seat, value)
            set_utility(self.engine, value)
        if self.blur:
            self.misjudge(world, value)
        return False

    cdef void appraise_each(self, const State** worlds, int count, Value* values) noexcept nogil:
        cdef bint is_plain = self.network is not None and not self.blur
        cdef int index
        if is_plain:
            self.network.predict(self.engine, worlds, count, self.seat, values)
        for index in range(count):
            if is_plain and self.engine.player(worlds[index]) != NOBODY:
                set_utility(self.engine, &values[index])
            else:
                self.appraise(worlds[index], &values[index])

    cdef bint policy(
        self, const State* world, const Move* moves, int count, float* shares
    ) noexcept nogil:
        if self.network is None:
            return False
        return self.network.weigh(self.engine, world, moves, count, shares)

    cdef inline void guess(self, const State* world, Value* value) noexcept nogil:
        cdef Evaluation evaluation
        cdef int seat
        self.engine.evaluate(world, &evaluation)
        value.draw = 0
        for seat in range(self.engine.players):
            value.payoff[seat] = evaluation.payoff[seat]
            value.points[seat] = 0
            value.utility[seat] = utility_of(
                self.engine, evaluation.payoff[seat], evaluation.margin[seat]
            )

    cdef inline void settle(self, const State* world, Value* value) noexcept nogil:
        cdef Evaluation evaluation
        cdef int seat
        self.engine.evaluate(world, &evaluation)
        final_value(self.engine, world, value)
        count_points(self.engine, world, value)
        for seat in range(self.engine.players):
            value.utility[seat] = utility_of(
                self.engine, value.payoff[seat], evaluation.margin[seat]
            )

    cdef void misjudge(self, const State* world, Value* value) noexcept nogil:
        """Shifts each seat's log-odds by up to the blur, and alike whenever the world recurs.

        So close calls go either way, and blunders are rare in proportion to their cost. Payoffs
        are left alone, which keeps the reported value honest.
        """
        cdef Random random = seeded(self.engine.hash(world) ^ self.seed)
        cdef float error, odds
        cdef int seat
        for seat in range(self.engine.players):
            error = self.blur * (random_fraction(&random) - random_fraction(&random))
            odds = value.utility[seat] * expf(error)
            value.utility[seat] = odds / (odds + (1 - value.utility[seat]))
