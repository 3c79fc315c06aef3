"""Expectimax to a fixed depth, averaged over sampled worlds.

With at most two sides it prunes by alpha-beta, and at chance nodes by Star1 (Ballard, 1983). With
more it is max-n (Luckhardt and Irani, 1986), which cannot prune. Depth counts decisions.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Engine, Move, State, Value, copy_state
)
from _frogai.random cimport Random, random_below, seeded
from _frogai.search.clock cimport Clock, Stop, out_of_time, start_clock
from _frogai.search.evaluator cimport Evaluator

cdef enum:
    MAX_PLY = 256  # decisions and chance events on one path
    FIRST_TABLE = 1024  # entries
    LARGEST_TABLE = 32 << 20  # bytes; doubling a larger one would hold up the clock
    ALL_OUTCOMES = MAX_MOVES  # as `samples`, which no chance node exceeds


cdef struct Result:
    float utility[MAX_SEATS]  # with two sides only the searching seat's is read
    float payoff  # the searching seat's
    uint8_t turns  # whole turns that the best line is sure to cover
    uint8_t estimated  # whether any line below was cut short or sampled


cdef enum Bound:
    EXACT
    AT_LEAST
    AT_MOST


# A result is reused only at its own depth, so the table changes no result. Its move always helps.
cdef struct Entry:
    uint64_t key
    Result result
    Move move
    uint8_t depth  # 0 in an empty entry
    uint8_t bound


# The working space of one level of the recursion.
cdef struct Frame:
    State after
    Move moves[MAX_MOVES]
    uint32_t weights[MAX_MOVES]
    float promise[MAX_MOVES]


cdef inline void bring_forward(Move* moves, int count, Move move) noexcept nogil:
    """Puts a move first, if it is there, and keeps the order of the rest."""
    cdef int index = 0
    while index < count and moves[index] != move:
        index += 1
    if index < count:
        while index:
            moves[index] = moves[index - 1]
            index -= 1
        moves[0] = move


cdef int thin_out(Frame* frame, int count, int samples, uint64_t seed) noexcept nogil:
    """Replaces the outcomes by an evenly spaced sample, weighted by how often each was hit."""
    cdef Random random = seeded(seed)
    cdef uint64_t total = 0
    cdef uint64_t reached = 0
    cdef int kept = 0
    cdef int index, hits
    for index in range(count):
        total += frame.weights[index]
    cdef uint64_t mark = random_below(&random, total)
    for index in range(count):
        reached += <uint64_t>frame.weights[index] * samples
        hits = 0
        while mark < reached:
            mark += total
            hits += 1
        frame.moves[kept] = frame.moves[index]
        frame.weights[kept] = hits
        kept += hits != 0
    return kept


@cython.final
cdef class Expectimax:
    cdef Evaluator evaluator
    cdef Engine engine
    cdef int seat
    cdef int samples
    cdef bint two_sided
    cdef bint pruning
    cdef list worlds
    cdef Frame* frames
    cdef Move killers[MAX_PLY]  # the last move to cause a cut-off at each level
    cdef Clock clock

    cdef unsigned char[::1] arena
    cdef Entry* table  # NULL without one
    cdef uint64_t size  # a power of two
    cdef uint64_t stored
    cdef size_t room  # bytes that it may grow to

    cdef readonly int64_t nodes

    def __cinit__(self):
        self.frames = <Frame*>malloc(MAX_PLY * sizeof(Frame))
        if not self.frames:
            raise MemoryError

    def __dealloc__(self):
        free(self.frames)

    def __init__(
        self,
        Evaluator evaluator,
        list worlds,
        unsigned char[::1] arena,
        *,
        samples,
        bint pruning,
        bint table,
    ):
        self.evaluator = evaluator
        self.engine = evaluator.engine
        self.worlds = worlds
        self.seat = evaluator.seat
        self.samples = ALL_OUTCOMES if samples is None else samples
        self.two_sided = self.engine.side_count <= 2
        self.pruning = pruning and self.two_sided
        self.arena = arena
        if table and <size_t>arena.shape[0] >= FIRST_TABLE * sizeof(Entry):
            self.table = <Entry*>&arena[0]
            self.size = FIRST_TABLE
            self.room = min(arena.shape[0], LARGEST_TABLE)
            memset(self.table, 0, self.size * sizeof(Entry))

    def values(self, list moves, int depth, int exact, double seconds, Stop stop):
        cdef State world
        cdef Result result
        cdef Move move
        cdef float floor = -INFINITY
        cdef double utility, payoff
        cdef list values = []
        cdef list best = []
        self.clock = start_clock(seconds, stop)
        for move in moves:
            utility = payoff = 0
            turns, estimated = 255, False
            for data in self.worlds:
                self.engine.load(data, &world)
                with nogil:
                    self.after_move(&world, self.seat, move, 0, depth, floor, INFINITY, &result)
                if self.clock.expired:
                    return None
                utility += result.utility[self.seat]
                payoff += result.payoff
                turns = min(turns, result.turns)
                estimated |= <bint>result.estimated
            if result.utility[self.seat] <= floor:
                utility = -INFINITY
            values.append((utility / len(self.worlds), payoff / len(self.worlds), turns, estimated))
            # Bounds from different worlds cannot be averaged.
            if self.pruning and len(self.worlds) == 1:
                best = sorted([*best, utility])[-exact:]
                floor = best[0] if len(best) == exact else -INFINITY
        return values

    def line(self, Move move):
        cdef State world
        cdef const Entry* entry
        cdef list moves = [move]
        self.engine.load(self.worlds[0], &world)
        self.engine.apply(&world, move)
        while self.engine.player(&world) == self.seat:
            entry = self.recall(self.engine.hash(&world))
            if not entry or entry.bound == AT_MOST:
                break
            if entry.move not in self.engine.search_moves_of(self.engine.dump(&world)):
                break
            moves.append(entry.move)
            self.engine.apply(&world, entry.move)
        return moves

    def advance(self, Move move):
        self.worlds = [self.engine.after(world, move) for world in self.worlds]

    # ---- The recursion. A result at or beyond alpha or beta is only a bound.

    cdef inline void after_move(
        self, const State* world, int mover, Move move, int ply, int depth,
        float alpha, float beta, Result* result,
    ) noexcept nogil:
        cdef State* after = &self.frames[ply].after
        copy_state(self.engine, after, world)
        self.engine.apply(after, move)
        cdef int player = self.engine.player(after)
        self.search(after, player, ply + 1, depth - 1, self.samples, alpha, beta, result)
        result.turns += player != mover

    cdef inline void search(
        self, const State* world, int player, int ply, int depth, int samples,
        float alpha, float beta, Result* result,
    ) noexcept nogil:
        cdef Value value
        self.nodes += 1
        if out_of_time(&self.clock) or player == NOBODY or not depth or ply == MAX_PLY:
            self.evaluator.appraise(world, &value)
            memcpy(result.utility, value.utility, self.engine.players * sizeof(float))
            result.payoff = value.payoff[self.seat]
            result.turns = 0
            result.estimated = player != NOBODY
        elif player == CHANCE:
            self.average(world, ply, depth, samples, alpha, beta, result)
        else:
            self.decide(world, player, ply, depth, alpha, beta, result)

    cdef void average(
        self, const State* world, int ply, int depth, int samples,
        float alpha, float beta, Result* result,
    ) noexcept nogil:
        """A chance node. A run of them has no more than `samples` leaves in all."""
        cdef Frame* frame = &self.frames[ply]
        cdef int count = self.engine.outcomes(world, frame.moves, frame.weights)
        cdef double sums[MAX_SEATS]
        cdef double payoff = 0
        cdef double total = 0
        cdef double unseen = 1
        cdef double chance
        cdef float low, high
        cdef Result child
        cdef int index, seat
        memset(result, 0, sizeof(Result))
        result.turns = 255
        result.estimated = count > samples
        if count > samples:
            count = thin_out(frame, count, samples, self.engine.hash(world))
        if samples != ALL_OUTCOMES:
            samples //= count
        memset(sums, 0, sizeof(sums))
        for index in range(count):
            total += frame.weights[index]

        for index in range(count):
            # Star1: utilities lie in [0, 1], so this outcome alone may settle the comparison.
            chance = frame.weights[index] / total
            unseen -= chance
            low = (alpha - sums[self.seat] - unseen) / chance
            high = (beta - sums[self.seat]) / chance
            if low > 1 or high < 0:
                result.utility[self.seat] = alpha if low > 1 else beta
                return
            copy_state(self.engine, &frame.after, world)
            self.engine.apply(&frame.after, frame.moves[index])
            self.search(
                &frame.after, self.engine.player(&frame.after), ply + 1, depth, samples,
                low, high, &child,
            )
            result.turns = min(result.turns, child.turns)
            result.estimated |= child.estimated
            if not low < child.utility[self.seat] < high or self.clock.expired:
                result.utility[self.seat] = alpha if child.utility[self.seat] <= low else beta
                return
            payoff += chance * child.payoff
            for seat in range(self.engine.players):
                sums[seat] += chance * child.utility[seat]
        result.payoff = payoff
        for seat in range(self.engine.players):
            result.utility[seat] = sums[seat]

    cdef void decide(
        self, const State* world, int mover, int ply, int depth,
        float alpha, float beta, Result* result,
    ) noexcept nogil:
        # 1. Look in the table.
        cdef uint64_t key = self.engine.hash(world) if self.table else 0
        cdef const Entry* entry = self.recall(key)
        if entry and entry.depth == depth and self.settles(entry, alpha, beta):
            result[0] = entry.result
            return

        # 2. Order the moves, so that pruning comes early.
        cdef Frame* frame = &self.frames[ply]
        cdef int count = self.engine.search_moves(world, frame.moves)
        if self.pruning:
            if depth > 1 and count > 2:
                self.order(frame, count, world, mover)
            else:
                bring_forward(frame.moves, count, self.killers[ply])
            if entry:
                bring_forward(frame.moves, count, entry.move)

        # 3. Try them until one is too good for the other side to allow.
        cdef bint allied = self.engine.side[mover] == self.engine.side[self.seat]
        cdef float low = alpha
        cdef float high = beta
        cdef Move best = frame.moves[0]
        cdef bint estimated = False
        cdef Result child
        cdef int index
        for index in range(count):
            self.after_move(world, mover, frame.moves[index], ply, depth, low, high, &child)
            estimated |= child.estimated
            if not index or self.gain(child.utility, mover) > self.gain(result.utility, mover):
                result[0] = child
                best = frame.moves[index]
            if self.clock.expired:
                return
            if self.pruning:
                if allied:
                    low = max(low, child.utility[self.seat])
                else:
                    high = min(high, child.utility[self.seat])
                if low >= high:
                    self.killers[ply] = best
                    break
        result.estimated = estimated

        # 4. Remember the result.
        if self.table:
            self.remember(key, result, best, depth, alpha, beta)

    cdef inline float gain(self, const float* utility, int mover) noexcept nogil:
        """What the mover maximises."""
        if not self.two_sided:
            return utility[mover]
        if self.engine.side[mover] == self.engine.side[self.seat]:
            return utility[self.seat]
        return -utility[self.seat]

    cdef void order(self, Frame* frame, int count, const State* world, int mover) noexcept nogil:
        """Sorts the moves by the evaluator's opinion of each, best first."""
        cdef Value value
        cdef Move move
        cdef float promise
        cdef int index, place
        for index in range(count):
            move = frame.moves[index]
            copy_state(self.engine, &frame.after, world)
            self.engine.apply(&frame.after, move)
            self.evaluator.appraise(&frame.after, &value)
            promise = self.gain(value.utility, mover)
            place = index
            while place and frame.promise[place - 1] < promise:
                frame.promise[place] = frame.promise[place - 1]
                frame.moves[place] = frame.moves[place - 1]
                place -= 1
            frame.promise[place] = promise
            frame.moves[place] = move

    # ---- The transposition table

    cdef inline const Entry* recall(self, uint64_t key) noexcept nogil:
        if not self.table:
            return NULL
        cdef const Entry* entry = &self.table[key & (self.size - 1)]
        return entry if entry.key == key and entry.depth else NULL

    cdef inline bint settles(self, const Entry* entry, float alpha, float beta) noexcept nogil:
        if entry.bound == AT_LEAST:
            return entry.result.utility[self.seat] >= beta
        if entry.bound == AT_MOST:
            return entry.result.utility[self.seat] <= alpha
        return True

    cdef inline void remember(
        self, uint64_t key, const Result* result, Move move, int depth, float alpha, float beta
    ) noexcept nogil:
        # The table starts small and doubles, so that a short search touches little memory. Each
        # entry is copied to both of its possible places, and the stray copy is never found.
        self.stored += 1
        if self.stored * 2 > self.size and 2 * self.size * sizeof(Entry) <= self.room:
            memcpy(self.table + self.size, self.table, self.size * sizeof(Entry))
            self.size *= 2
        cdef float utility = result.utility[self.seat]
        cdef Bound bound = AT_MOST if utility <= alpha else AT_LEAST if utility >= beta else EXACT
        cdef Entry* entry = &self.table[key & (self.size - 1)]
        entry.key = key
        entry.result = result[0]
        entry.move = move
        entry.depth = depth
        entry.bound = bound
