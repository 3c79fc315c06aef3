"""Exact searches of the end of a game in which nothing is hidden. They need no evaluation, and so
visit ten positions in the time that the other searches take over one."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from _frogai.game cimport CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, copy_state
from _frogai.random cimport scramble
from _frogai.search.clock cimport Stop, out_of_time, start_clock


@cython.final
cdef class Solver:
    def __init__(self, Evaluator evaluator):
        self.evaluator = evaluator
        self.engine = evaluator.engine

    def find_ending(self, bytes data, double seconds, int64_t nodes, Stop stop):
        cdef State world
        cdef Clock clock = start_clock(seconds, stop)
        self.engine.load(data, &world)
        with nogil:
            self.begin(&world, nodes, clock)
            self.try_endings(&world, 0)
        return [self.best_line[index] for index in range(self.best_length)]

    def find_forced_win(self, bytes data, double seconds, int64_t nodes, Stop stop):
        cdef State world
        cdef Clock clock = start_clock(seconds, stop)
        self.engine.load(data, &world)
        with nogil:
            self.begin(&world, nodes, clock)
            self.wins(&world, 0, 2)
        return [self.best_line[index] for index in range(self.best_length)]

    cdef bint solve_last_turn(self, const State* world, int64_t nodes, Clock clock) noexcept nogil:
        self.begin(world, nodes, clock)
        self.content_to_win = True
        self.try_endings(world, 0)
        return self.is_won() or self.complete and self.unavoidable

    cdef void begin(self, const State* world, int64_t nodes, Clock clock) noexcept nogil:
        self.seat = self.engine.player(world)
        self.clock = clock
        self.allowance = self.nodes + nodes
        self.salt = scramble(self.salt + 1) << 16  # so where an entry lies never depends on it
        self.best_length = 0
        self.content_to_win = False
        self.complete = self.unavoidable = True

    cdef inline bint may_go_on(self, int length) noexcept nogil:
        if length == DEEPEST or self.nodes >= self.allowance or out_of_time(&self.clock):
            self.complete = False
            return False
        self.nodes += 1
        return True

    # ---- The best way to end the game within this turn

    cdef inline bint is_won(self) noexcept nogil:
        return self.best_length and self.best_value.payoff[self.seat] >= self.engine.max_payoff

    cdef void try_endings(self, const State* world, int length) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef State after
        cdef int player = self.engine.player(world)
        cdef int index
        if player == NOBODY:
            self.weigh(world, length)
            return
        if player != self.seat or not self.engine.may_end_this_turn(world):
            self.unavoidable = False
            return
        cdef uint64_t key = (self.engine.hash(world) + length) ^ self.salt
        if self.table[key % TRANSPOSITIONS] == key:
            return
        self.table[key % TRANSPOSITIONS] = key
        for index in range(self.engine.distinct_moves(world, moves)):
            if self.content_to_win and self.is_won() or not self.may_go_on(length):
                return
            self.line[length] = moves[index]
            copy_state(self.engine, &after, world)
            self.engine.apply(&after, moves[index])
            self.try_endings(&after, length + 1)

    cdef void weigh(self, const State* ending, int length) noexcept nogil:
        cdef Value value
        self.evaluator.appraise(ending, &value)
        cdef float gain = value.utility[self.seat] - self.best_value.utility[self.seat]
        if not self.best_length or gain > 0 or gain == 0 and length < self.best_length:
            self.best_value = value
            self.best_length = length
            memcpy(self.best_line, self.line, length * sizeof(Move))

    # ---- A win that nothing can prevent

    cdef bint wins(self, const State* world, int length, int own_turns) noexcept nogil:
        """Within so many of the seat's turns, counting one that is under way.

        The move that settled the last position at this depth is tried first.
        """
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        cdef float payoffs[MAX_SEATS]
        cdef State after
        cdef int player = self.engine.player(world)
        cdef bint is_own = player == self.seat
        cdef bint ends_turn
        cdef int count, index
        if player == NOBODY:
            self.engine.payoffs(world, payoffs)
            return payoffs[self.seat] >= self.engine.max_payoff
        if not own_turns or is_own and own_turns == 1 and not self.engine.may_end_this_turn(world):
            return False
        cdef uint64_t key = (self.engine.hash(world) + own_turns) ^ self.salt
        cdef uint64_t* entry = &self.table[key % TRANSPOSITIONS]
        if entry[0] >> 1 == key >> 1:
            return entry[0] & 1

        if player == CHANCE:
            count = self.engine.outcomes(world, moves, weights)
        else:
            count = self.engine.distinct_moves(world, moves)
        for index in range(count if length < DEEPEST else 0):
            if moves[index] == self.killers[length]:
                moves[0], moves[index] = moves[index], moves[0]
        for index in range(count):
            if not self.may_go_on(length):
                return False
            self.line[length] = moves[index]
            copy_state(self.engine, &after, world)
            self.engine.apply(&after, moves[index])
            ends_turn = is_own and self.engine.player(&after) != player
            if self.wins(&after, length + 1, own_turns - ends_turn) == is_own:
                if ends_turn and own_turns == 2:
                    self.best_length = length + 1
                    memcpy(self.best_line, self.line, self.best_length * sizeof(Move))
                self.killers[length] = moves[index]
                entry[0] = key & ~1ULL | is_own
                return is_own
        entry[0] = key & ~1ULL | (not is_own)
        return not is_own
