"""A toy that rewards peeking, with which the tests show that no bot does.

Seat 0 may WALK_AWAY with 0.7, or GAMBLE on which of two shells hides a pea, for 1 or nothing. Only
seat 1 sees the pea go in: by chance or by its own choice, before seat 0 decides or after.
"""

from libc.stdint cimport uint32_t

from _frogai.game cimport CHANCE, NOBODY, Engine, Move, Evaluation, State, UInt8
from _frogai.random cimport Random, random_below

cpdef enum ShellMove:
    LEFT = 1
    RIGHT = 2
    HIDDEN = 3
    WALK_AWAY = 4
    GAMBLE = 5


cdef struct Shells:
    UInt8 pea
    UInt8 choice
    UInt8 guess


cdef class ShellGame(Engine):
    cdef bint hidden_first
    cdef int hider

    def __init__(self, bint hidden_first, bint by_chance):
        self.hidden_first = hidden_first
        self.hider = CHANCE if by_chance else 1
        self.declare(2, sizeof(Shells))

    cdef bint is_hiding(self, const Shells* shells) noexcept nogil:
        return not shells.pea and (self.hidden_first or shells.choice)

    cdef void start(self, State* state) noexcept nogil:
        pass

    cdef int player(self, const State* state) noexcept nogil:
        cdef const Shells* shells = <const Shells*>state
        if shells.guess or shells.choice == WALK_AWAY:
            return NOBODY
        return self.hider if self.is_hiding(shells) else 0

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        cdef const Shells* shells = <const Shells*>state
        moves[0] = LEFT if shells.choice or self.is_hiding(shells) else WALK_AWAY
        moves[1] = moves[0] + 1
        return 2

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        weights[0] = weights[1] = 1
        return self.moves(state, moves)

    cdef void apply(self, State* state, Move move) noexcept nogil:
        cdef Shells* shells = <Shells*>state
        if self.is_hiding(shells):
            shells.pea = move
        elif shells.choice:
            shells.guess = move
        else:
            shells.choice = move

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        scores[0] = scores[1] = 0

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        cdef const Shells* shells = <const Shells*>state
        payoffs[0] = 0.7 if shells.choice == WALK_AWAY else <double>(shells.guess == shells.pea)
        payoffs[1] = 1 - payoffs[0]

    cdef bint has_secrets(self, const State* state) noexcept nogil:
        return True

    cdef uint32_t witnesses(self, const State* state, Move move) noexcept nogil:
        return 2 if self.is_hiding(<const Shells*>state) else 3

    cdef Move mask(self, const State* state, Move move) noexcept nogil:
        return HIDDEN

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        if seat == 0 and (<Shells*>state).pea:
            (<Shells*>state).pea = HIDDEN

    cdef void determinise(self, State* view, Random* random) noexcept nogil:
        if (<Shells*>view).pea == HIDDEN:
            (<Shells*>view).pea = LEFT + random_below(random, 2)

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        evaluation.payoff[0] = evaluation.payoff[1] = 0.5
        evaluation.margin[0] = evaluation.margin[1] = 0.5
