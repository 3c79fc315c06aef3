"""An evaluator that is written in Python."""

cimport cython

from _frogai.encoding cimport Encoding
from _frogai.game cimport NOBODY, Engine, Move, State, Value, copy_state
from _frogai.search.clock cimport Stop
from _frogai.search.evaluator cimport LARGEST_BATCH, Evaluator, utility_of


@cython.final
cdef class CallbackEvaluator(Evaluator):
    cdef Encoding encoding
    cdef object judge
    cdef Stop stop
    cdef readonly object error

    def __init__(self, Engine engine, Encoding encoding, int seat, judge, Stop stop):
        Evaluator.__init__(self, engine, seat)
        self.encoding = encoding
        self.judge = judge
        self.stop = stop
        self.batch_size = LARGEST_BATCH
        self.quiesces = False
        self.is_cacheable = True

    cdef bint appraise(self, const State* world, Value* value) noexcept nogil:
        if self.engine.player(world) == NOBODY:
            return Evaluator.appraise(self, world, value)
        self.appraise_each(&world, 1, value)
        return False

    cdef void appraise_each(self, const State** worlds, int count, Value* values) noexcept nogil:
        cdef int index, seat
        with gil:
            views = [self.view_of(worlds[index]) for index in range(count)]
            payoffs = self.ask(self.judge.payoffs, views)
            for index in range(count):
                values[index].draw = 0
                for seat in range(self.engine.players):
                    values[index].payoff[seat] = payoffs[index][seat] if payoffs else 0
                    values[index].points[seat] = 0
                    values[index].utility[seat] = utility_of(
                        self.engine, values[index].payoff[seat], 0.5
                    )

    cdef bint policy(
        self, const State* world, const Move* moves, int count, float* shares
    ) noexcept nogil:
        cdef int mover = self.engine.player(world)
        cdef State view
        cdef int index
        copy_state(self.engine, &view, world)
        self.engine.conceal(&view, mover)
        with gil:
            actions = [self.encoding.action(&view, mover, moves[index]) for index in range(count)]
            priors = self.ask(self.judge.priors, (self.view_of(world), actions))
            for index in range(count if priors else 0):
                shares[index] = priors[index]
            return bool(priors)

    cdef bytes view_of(self, const State* world):
        cdef State view
        copy_state(self.engine, &view, world)
        self.engine.conceal(&view, self.seat)
        return self.engine.dump(&view)

    cdef ask(self, method, question):
        """Nothing can raise through a search, so an error stops it and waits in `error`."""
        if self.error is None:
            try:
                return method(question)
            except BaseException as error:
                self.error = error
                self.stop.raised = True
