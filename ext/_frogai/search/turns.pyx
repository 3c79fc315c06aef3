"""Searches that look no further than the end of the mover's turn.

Such a turn reveals nothing, so any one world that fits the view serves for all of them.
"""

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from _frogai.game cimport MAX_MOVES, NOBODY, Engine, Move, State, Value, copy_state
from _frogai.random cimport Random, random_below, seeded
from _frogai.search.clock cimport Clock, Stop, out_of_time, start_clock
from _frogai.search.evaluator cimport Evaluator

cdef enum:
    DEEPEST_ENDING = 64  # decisions; it bounds the stack
    TRANSPOSITIONS = 1 << 16


cdef Move best_step(
    Evaluator evaluator, const State* world, const Move* moves, int count
) noexcept nogil:
    cdef State after
    cdef Value value
    cdef Move best = moves[0]
    cdef float best_utility = -1
    cdef int index
    for index in range(count if count > 1 else 0):
        copy_state(evaluator.engine, &after, world)
        evaluator.engine.apply(&after, moves[index])
        evaluator.appraise(&after, &value)
        if value.utility[evaluator.seat] > best_utility:
            best_utility = value.utility[evaluator.seat]
            best = moves[index]
    return best


def finish_turn(Evaluator evaluator, bytes data, list start):
    cdef Engine engine = evaluator.engine
    cdef State world
    cdef Move moves[MAX_MOVES]
    cdef Move move
    cdef int count
    cdef int choices = 0
    cdef list turn = []
    engine.load(data, &world)
    while engine.player(&world) == evaluator.seat:
        count = engine.search_moves(&world, moves)
        choices += count > 1
        if len(turn) < len(start):
            move = start[len(turn)]
        else:
            move = best_step(evaluator, &world, moves, count)
        engine.apply(&world, move)
        turn.append(move)
    return turn, choices, engine.dump(&world)


def sample_turns(Evaluator evaluator, bytes data, int count, uint64_t seed):
    cdef Engine engine = evaluator.engine
    cdef int seat = evaluator.seat
    cdef State start, world
    cdef Move moves[MAX_MOVES]
    cdef Move move
    cdef Value value
    cdef Random random = seeded(seed)
    cdef list samples = []
    engine.load(data, &start)
    for _ in range(count):
        turn = []
        copy_state(engine, &world, &start)
        while engine.player(&world) == seat:
            move = moves[random_below(&random, engine.moves(&world, moves))]
            engine.apply(&world, move)
            turn.append(move)
        evaluator.appraise(&world, &value)
        samples.append((value.utility[seat], value.payoff[seat], turn))
    return samples


cdef class Endings:
    """Walks the whole tree of one turn, for the best way to end the game within it."""

    cdef Evaluator evaluator
    cdef Engine engine
    cdef int seat
    cdef Clock clock
    cdef int64_t allowance
    cdef Move line[DEEPEST_ENDING]
    cdef Move best_line[DEEPEST_ENDING]
    cdef int best_length
    cdef float best_utility
    cdef uint64_t* walked  # hashes of positions, with the length of the way to each mixed in
    cdef readonly int64_t nodes
    cdef readonly bint complete
    cdef readonly bint unavoidable

    def __init__(self, Evaluator evaluator, bytes data, double seconds, int64_t nodes, Stop stop):
        cdef State world
        self.evaluator = evaluator
        self.engine = evaluator.engine
        self.seat = evaluator.seat
        self.engine.load(data, &world)
        self.clock = start_clock(seconds, stop)
        self.allowance = nodes
        self.best_utility = -1
        self.complete = True
        self.unavoidable = True
        self.walked = <uint64_t*>calloc(TRANSPOSITIONS, sizeof(uint64_t))
        if not self.walked:
            raise MemoryError
        with nogil:
            self.walk(&world, 0)
        free(self.walked)

    @property
    def best(self):
        return [self.best_line[index] for index in range(self.best_length)]

    cdef void walk(self, const State* world, int length) noexcept nogil:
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
        cdef uint64_t key = self.engine.hash(world) + length
        if self.walked[key % TRANSPOSITIONS] == key:
            return
        self.walked[key % TRANSPOSITIONS] = key
        for index in range(self.engine.distinct_moves(world, moves)):
            if length == DEEPEST_ENDING or self.nodes >= self.allowance or out_of_time(&self.clock):
                self.complete = False
                return
            self.nodes += 1
            self.line[length] = moves[index]
            copy_state(self.engine, &after, world)
            self.engine.apply(&after, moves[index])
            self.walk(&after, length + 1)

    cdef void weigh(self, const State* ending, int length) noexcept nogil:
        cdef Value value
        self.evaluator.appraise(ending, &value)
        cdef float utility = value.utility[self.seat]
        cdef bint shorter = utility == self.best_utility and length < self.best_length
        if utility > self.best_utility or shorter:
            self.best_utility = utility
            self.best_length = length
            memcpy(self.best_line, self.line, length * sizeof(Move))
