"""Expectimax to a fixed depth, averaged over sampled worlds.

With at most two sides it prunes by alpha-beta, and at chance nodes by Star1 and Star2 (Ballard,
1983). With more it is max-n (Luckhardt and Irani, 1986), which cannot prune.

Depth counts decisions or whole turns. A width is a move filter, as in GNU Backgammon: only so many
of those are deepened, the best at a quick look.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memmove, memset

from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Engine, Move, State, Value, copy_state
)
from _frogai.random cimport Random, random_below, seeded
from _frogai.search.clock cimport Clock, Stop, out_of_time, start_clock
from _frogai.search.evaluator cimport Evaluator

include "beam.pxi"

cdef enum:
    MAX_PLY = 256  # decisions and chance events on one path
    FIRST_TABLE = 1024  # entries
    LARGEST_TABLE = 32 << 20  # bytes; doubling a larger one would hold up the clock
    FEW_MOVES = 2  # among which neither ordering nor probing pays
    ALL_OUTCOMES = MAX_MOVES  # as `samples`, which no chance node exceeds


cdef struct Result:
    float utility[MAX_SEATS]  # with two sides only the searching seat's is read
    float payoff  # the searching seat's
    uint16_t decisions  # that the best line is sure to cover
    uint8_t turns  # the same in whole turns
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


cdef struct Range:
    double least
    double most


# The working space of one level of the recursion.
cdef struct Frame:
    State after
    Move moves[MAX_MOVES]
    uint32_t weights[MAX_MOVES]
    float promise[MAX_MOVES]
    Range ranges[MAX_MOVES]  # of each outcome's utility


cdef inline float gain(Evaluator evaluator, const float* utility, int mover) noexcept nogil:
    """What the mover maximises."""
    if evaluator.engine.side_count > 2:
        return utility[mover]
    if evaluator.engine.side[mover] == evaluator.engine.side[evaluator.seat]:
        return utility[evaluator.seat]
    return -utility[evaluator.seat]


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
    cdef int width
    cdef bint in_turns
    cdef bint pruning
    cdef bint knows_quiet  # whether its evaluator is the one that `Engine.is_quiet` speaks of
    cdef list worlds
    cdef Frame* frames
    cdef Move killers[MAX_PLY]  # the last move to cause a cut-off at each level
    cdef Clock clock

    cdef Beam beam  # None unless it filters whole turns
    cdef Line* shortlists  # `width` lines for each level

    cdef unsigned char[::1] arena
    cdef Entry* table  # NULL without one
    cdef uint64_t size  # a power of two
    cdef uint64_t stored
    cdef size_t room  # bytes that it may grow to

    cdef int64_t visited

    def __cinit__(self):
        self.frames = <Frame*>malloc(MAX_PLY * sizeof(Frame))
        if not self.frames:
            raise MemoryError

    def __dealloc__(self):
        free(self.frames)
        free(self.shortlists)

    def __init__(
        self,
        Evaluator evaluator,
        list worlds,
        unsigned char[::1] arena,
        *,
        samples,
        bint pruning,
        bint table,
        width=None,
        bint in_turns=False,
    ):
        self.evaluator = evaluator
        self.engine = evaluator.engine
        self.worlds = worlds
        self.seat = evaluator.seat
        self.samples = ALL_OUTCOMES if samples is None else samples
        self.width = width or MAX_MOVES
        self.in_turns = in_turns
        self.pruning = pruning and self.engine.side_count <= 2
        self.knows_quiet = evaluator.network is None and not evaluator.blur
        if width and in_turns:
            self.beam = Beam(evaluator, width)
            self.beam.clock = &self.clock
            self.shortlists = <Line*>malloc(MAX_PLY * self.width * sizeof(Line))
            if not self.shortlists:
                raise MemoryError
        self.arena = arena
        if table and <size_t>arena.shape[0] >= FIRST_TABLE * sizeof(Entry):
            self.table = <Entry*>&arena[0]
            self.size = FIRST_TABLE
            self.room = min(arena.shape[0], LARGEST_TABLE)
            memset(self.table, 0, self.size * sizeof(Entry))

    @property
    def nodes(self):
        return self.visited + (self.beam.nodes if self.beam else 0)

    def best_turns(self, int width, int quota, double seconds, Stop stop):
        cdef State world
        cdef Beam beam = Beam(self.evaluator, width)
        cdef bytearray space = bytearray(width * sizeof(Line))
        cdef Shortlist turns = Shortlist(<Line*><char*>space, 0, width, quota)
        self.clock = start_clock(seconds, stop)
        beam.clock = &self.clock
        self.engine.load(self.worlds[0], &world)
        with nogil:
            beam.search(&world, &turns)
        self.visited += beam.nodes
        if self.clock.expired:
            return None
        lines = [
            tuple([turns.lines[place].moves[step] for step in range(turns.lines[place].length)])
            for place in range(turns.count)
        ]
        return lines, beam.dropped

    def values(self, list lines, int depth, int exact, double seconds, Stop stop):
        cdef State world
        cdef Result result
        cdef Move moves[LONGEST_LINE]
        cdef int length = 0
        cdef float floor = -INFINITY
        cdef double utility, payoff
        cdef list values = []
        cdef list best = []
        self.clock = start_clock(seconds, stop)
        for line in lines:
            for length, move in enumerate(line, 1):
                moves[length - 1] = move
            utility = payoff = 0
            decisions, turns, estimated = 0xFFFF, 0xFF, False
            for data in self.worlds:
                self.engine.load(data, &world)
                with nogil:
                    self.after(&world, self.seat, moves, length, 0, depth, floor, INFINITY, &result)
                if self.clock.expired:
                    return None
                utility += result.utility[self.seat]
                payoff += result.payoff
                decisions = min(decisions, result.decisions)
                turns = min(turns, result.turns)
                estimated |= <bint>result.estimated
            if result.utility[self.seat] <= floor:
                utility = -INFINITY
            count = len(self.worlds)
            values.append((utility / count, payoff / count, decisions, turns, estimated))
            # Bounds from different worlds cannot be averaged.
            if self.pruning and count == 1:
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

    cdef inline void after(
        self, const State* world, int mover, const Move* moves, int length, int ply, int depth,
        float alpha, float beta, Result* result,
    ) noexcept nogil:
        cdef State* after = &self.frames[ply].after
        follow(self.engine, after, world, moves, length)
        cdef int player = self.engine.player(after)
        depth -= player != mover or not self.in_turns
        self.search(after, player, ply + 1, depth, self.samples, alpha, beta, result)
        result.decisions += length
        result.turns += player != mover

    cdef inline void search(
        self, const State* world, int player, int ply, int depth, int samples,
        float alpha, float beta, Result* result,
    ) noexcept nogil:
        self.visited += 1
        if out_of_time(&self.clock) or player == NOBODY or not depth or ply == MAX_PLY:
            self.leaf(world, player, result)
        elif player == CHANCE:
            self.average(world, ply, depth, samples, alpha, beta, result)
        elif depth == 1 and self.is_quiet(world):
            self.leaf(world, player, result)  # which stands for all that are within reach
            result.turns = self.in_turns
        else:
            self.decide(world, player, ply, depth, alpha, beta, result)

    cdef inline bint is_quiet(self, const State* world) noexcept nogil:
        return self.knows_quiet and self.engine.is_quiet(world)

    cdef inline void leaf(self, const State* world, int player, Result* result) noexcept nogil:
        cdef Value value
        self.evaluator.appraise(world, &value)
        memcpy(result.utility, value.utility, self.engine.players * sizeof(float))
        result.payoff = value.payoff[self.seat]
        result.decisions = result.turns = 0
        result.estimated = player != NOBODY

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
        cdef Range unseen = Range(0, 1)  # what the outcomes still to be searched can add
        cdef double chance
        cdef float low, high
        cdef Result child
        cdef int index, seat
        memset(result, 0, sizeof(Result))
        result.decisions = 0xFFFF
        result.turns = 0xFF
        result.estimated = count > samples
        if count > samples:
            count = thin_out(frame, count, samples, self.engine.hash(world))
        if samples != ALL_OUTCOMES:
            samples //= count
        memset(sums, 0, sizeof(sums))
        for index in range(count):
            total += frame.weights[index]
            frame.ranges[index] = Range(0, 1)
        # Probing a last turn would cost a beam search, as much as searching it.
        if self.pruning and count > 1 and ply + 1 < MAX_PLY and (self.beam is None or depth > 1):
            if self.probe(world, ply, depth, count, total, alpha, beta, &unseen, result):
                return

        for index in range(count):
            # Star1: the others' utilities are bounded, so this outcome may settle the comparison.
            chance = frame.weights[index] / total
            unseen.least -= chance * frame.ranges[index].least
            unseen.most -= chance * frame.ranges[index].most
            low = (alpha - sums[self.seat] - unseen.most) / chance
            high = (beta - sums[self.seat] - unseen.least) / chance
            if low > 1 or high < 0:
                result.utility[self.seat] = alpha if low > 1 else beta
                return
            follow(self.engine, &frame.after, world, &frame.moves[index], 1)
            self.search(
                &frame.after, self.engine.player(&frame.after), ply + 1, depth, samples,
                low, high, &child,
            )
            result.decisions = min(result.decisions, child.decisions)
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

    cdef bint probe(
        self, const State* world, int ply, int depth, int count, double total,
        float alpha, float beta, Range* mean, Result* result,
    ) noexcept nogil:
        """Star2: any one move after an outcome bounds its utility. Narrows the outcomes' ranges
        and that of their mean, and returns whether that settles the comparison."""
        cdef Frame* frame = &self.frames[ply]
        cdef State* after = &frame.after
        cdef const Entry* entry
        cdef double chance
        cdef float low, high, utility
        cdef bint allied, dropped
        cdef Result child
        cdef int index, mover
        for index in range(count):
            follow(self.engine, after, world, &frame.moves[index], 1)
            mover = self.engine.player(after)
            if mover < 0:
                return False
            allied = self.engine.side[mover] == self.engine.side[self.seat]
            if beta > 1 if allied else alpha < 0:
                return False
            entry = self.recall(self.engine.hash(after))
            if self.list_choices(after, mover, ply + 1, depth, entry, &dropped) <= FEW_MOVES:
                return False
            chance = frame.weights[index] / total
            low = -INFINITY if allied else 1 - (mean.most - alpha) / chance
            high = (beta - mean.least) / chance if allied else INFINITY
            self.try_choice(after, mover, 0, ply + 1, depth, low, high, &child)
            result.estimated |= child.estimated
            utility = child.utility[self.seat]
            if not low < utility < high or self.clock.expired:
                result.utility[self.seat] = beta if allied else alpha
                return True
            frame.ranges[index] = Range(utility, 1) if allied else Range(0, utility)
            mean.least += chance * frame.ranges[index].least
            mean.most -= chance * (1 - frame.ranges[index].most)
        return False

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

        # 2. List the moves or whole turns that pass the filter, the most promising first.
        cdef bint estimated = False
        cdef int count = self.list_choices(world, mover, ply, depth, entry, &estimated)

        # 3. Try them until one is too good for the other side to allow.
        cdef bint allied = self.engine.side[mover] == self.engine.side[self.seat]
        cdef float low = alpha
        cdef float high = beta
        cdef float most = -INFINITY
        cdef Move best = 0
        cdef Move move
        cdef Result child
        cdef int index
        for index in range(count):
            move = self.try_choice(world, mover, index, ply, depth, low, high, &child)
            estimated |= child.estimated
            if not index or gain(self.evaluator, child.utility, mover) > most:
                most = gain(self.evaluator, child.utility, mover)
                result[0] = child
                best = move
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
        if self.table and not self.clock.expired:
            self.remember(key, result, best, depth, alpha, beta)

    # ---- A level's choices: moves in its frame, or with a beam, whole turns in its shortlist

    cdef inline Move try_choice(
        self, const State* world, int mover, int index, int ply, int depth,
        float alpha, float beta, Result* result,
    ) noexcept nogil:
        """Returns the move that it starts with."""
        cdef const Move* moves = &self.frames[ply].moves[index]
        cdef int length = 1
        if self.beam is not None:
            moves = self.shortlists[ply * self.width + index].moves
            length = self.shortlists[ply * self.width + index].length
        self.after(world, mover, moves, length, ply, depth, alpha, beta, result)
        return moves[0]

    cdef inline int list_choices(
        self, const State* world, int mover, int ply, int depth, const Entry* entry, bint* dropped
    ) noexcept nogil:
        if self.beam is not None:
            return self.list_turns(world, ply, depth, dropped)
        cdef Frame* frame = &self.frames[ply]
        cdef int count = self.engine.search_moves(world, frame.moves)
        if depth > 1 and count > self.width:
            self.order(frame, count, world, mover)
            count = self.width
            dropped[0] = True
        elif self.pruning and depth > 1 and count > FEW_MOVES and not self.is_quiet(world):
            self.order(frame, count, world, mover)
        elif self.pruning:
            bring_forward(frame.moves, count, self.killers[ply])
        if self.pruning and entry:
            bring_forward(frame.moves, count, entry.move)
        return count

    cdef int list_turns(self, const State* world, int ply, int depth, bint* dropped) noexcept nogil:
        cdef Shortlist turns = Shortlist(
            &self.shortlists[ply * self.width], 0, self.width, self.width
        )
        self.beam.search(world, &turns)
        # In the last turn the quick look is all that there is to know.
        cdef int count = min(turns.count, 1) if depth == 1 else turns.count
        dropped[0] = self.beam.dropped or count < turns.count
        return count

    cdef void order(self, Frame* frame, int count, const State* world, int mover) noexcept nogil:
        """Sorts the moves by the evaluator's opinion of each, best first."""
        cdef Value value
        cdef Move move
        cdef float promise
        cdef int index, place
        for index in range(count):
            move = frame.moves[index]
            follow(self.engine, &frame.after, world, &move, 1)
            self.evaluator.appraise(&frame.after, &value)
            promise = gain(self.evaluator, value.utility, mover)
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
