"""Stored games played again, to list what the networks are told of them."""

cimport cython
from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

import numpy as np

from _frogai.features cimport (
    MAX_FEATURES, MAX_MOVE_FEATURES, WHOLE, MoveFeatures, SeatFeatures
)
from _frogai.game cimport (
    CHANCE, MAX_MOVES, NOBODY, Engine, Features, Move, State, copy_state
)


cdef inline int place_of(Move move, const Move* moves, int count) noexcept:
    cdef int index
    for index in range(count):
        if moves[index] == move:
            return index
    return -1


@cython.final
cdef class Replay:
    cdef Engine engine
    cdef const uint32_t[::1] moves
    cdef const int[::1] ends
    cdef State world
    cdef int step  # that comes next in `world`
    cdef int game

    def __init__(self, Engine engine, const uint32_t[::1] moves, const int[::1] ends):
        self.engine = engine
        self.moves = moves
        self.ends = ends
        self.begin(0)

    cdef int begin(self, int game) except -1:
        self.game = game
        self.step = self.ends[game - 1] if game else 0
        memset(&self.world, 0, sizeof(State))
        self.engine.start(&self.world)
        return 0

    cdef int go_to(self, int step) except -1:
        cdef int game = self.game if step >= self.step else 0
        while step >= self.ends[game]:
            game += 1
        if game != self.game or step < self.step:
            self.begin(game)
        while self.step < step:
            self.engine.apply(&self.world, self.moves[self.step])
            self.step += 1
        return 0

    def players(self, const int[::1] decisions, const int64_t[:, ::1] weighed):
        cdef int[::1] players = np.empty(len(self.moves), np.intc)
        cdef Move legal[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        cdef int decision = 0
        cdef int step, count, index
        cdef int64_t move
        for step in range(len(self.moves)):
            self.go_to(step)
            players[step] = self.engine.player(&self.world)
            count = 0
            if players[step] == CHANCE:
                count = self.engine.outcomes(&self.world, legal, weights)
            elif players[step] != NOBODY:
                count = self.engine.moves(&self.world, legal)
            if place_of(self.moves[step], legal, count) < 0:
                raise ValueError(step)
            if decision < len(decisions) and decisions[decision] == step:
                for index in range(weighed.shape[1]):
                    move = weighed[decision, index]
                    if players[step] == CHANCE or move >= 0 and place_of(move, legal, count) < 0:
                        raise ValueError(step)
                decision += 1
        return np.asarray(players)

    def positions(
        self, const int64_t[::1] steps, const int64_t[::1] then, const int64_t[::1] viewers,
        int version,
    ):
        cdef Engine engine = self.engine
        cdef Py_ssize_t count = len(steps)
        cdef float[::1] temperatures = np.zeros(count, np.float32)
        cdef float[:, ::1] guesses = np.zeros((count, engine.side_count), np.float32)
        cdef Rows rows = Rows(count * engine.players, 2 * MAX_FEATURES)
        cdef Features features
        cdef State world
        cdef int index, seat
        features.version = version
        for index in range(count):
            self.go_to(steps[index])
            copy_state(engine, &world, &self.world)
            if then[index] >= 0:
                engine.apply(&world, then[index])
            engine.quiesce(&world)
            engine.extract_features(&world, viewers[index], &features)
            if engine.player(&world) != NOBODY:
                temperatures[index] = features.temperature
            for seat in range(engine.players):
                guesses[index, engine.side[seat]] = features.seats[seat].points
                rows.add_seat(&features.seats[seat])
        return np.asarray(temperatures), np.asarray(guesses), rows.arrays()

    def choices(
        self, const int64_t[::1] steps, const int64_t[:, ::1] weighed, const float[:, ::1] shares
    ):
        cdef Engine engine = self.engine
        cdef Py_ssize_t count = len(steps)
        cdef int64_t[::1] sizes = np.empty(count, np.int64)
        cdef Move moves[MAX_MOVES]
        cdef MoveFeatures each[MAX_MOVES]
        cdef MoveFeatures shared
        cdef int index, place, listed
        for index in range(count):
            self.go_to(steps[index])
            sizes[index] = engine.distinct_moves(&self.world, moves)
        cdef Rows rows = Rows(np.sum(sizes), 2 * MAX_MOVE_FEATURES)
        cdef float[::1] targets = np.zeros(np.sum(sizes), np.float32)
        for index in range(count):
            self.go_to(steps[index])
            engine.distinct_moves(&self.world, moves)
            for listed in range(weighed.shape[1]):
                place = place_of(weighed[index, listed], moves, sizes[index])
                if place >= 0 and weighed[index, listed] >= 0:
                    targets[rows.count + place] = shares[index, listed]
            engine.describe_moves(&self.world, moves, sizes[index], &shared, each)
            for place in range(sizes[index]):
                rows.add_move(&shared)
                rows.add_move(&each[place])
                rows.end_row()
        return np.asarray(sizes), np.asarray(targets), rows.arrays()


@cython.final
cdef class Rows:
    """A sparse matrix, in compressed rows."""

    cdef float[::1] amounts
    cdef int[::1] columns
    cdef int[::1] starts
    cdef Py_ssize_t count
    cdef Py_ssize_t size

    def __init__(self, Py_ssize_t count, int longest):
        self.amounts = np.empty(count * longest, np.float32)
        self.columns = np.empty(count * longest, np.intc)
        self.starts = np.zeros(count + 1, np.intc)

    @cython.boundscheck(False)
    @cython.wraparound(False)
    cdef inline void add(self, int column, float amount) noexcept:
        self.columns[self.size] = column
        self.amounts[self.size] = amount
        self.size += 1

    cdef inline void end_row(self) noexcept:
        self.count += 1
        self.starts[self.count] = self.size

    cdef inline void add_seat(self, const SeatFeatures* inputs) noexcept:
        cdef int index
        for index in range(inputs.binary_count):
            self.add(inputs.binary[index], 1)
        for index in range(inputs.scaled_count):
            self.add(inputs.scaled[index].index, <float>inputs.scaled[index].amount / <int>WHOLE)
        self.end_row()

    cdef inline void add_move(self, const MoveFeatures* inputs) noexcept:
        cdef int index
        for index in range(inputs.count):
            self.add(inputs.indices[index], 1)

    cdef tuple arrays(self):
        amounts, columns = np.asarray(self.amounts), np.asarray(self.columns)
        return amounts[:self.size].copy(), columns[:self.size].copy(), np.asarray(self.starts)
