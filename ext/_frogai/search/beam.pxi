# The quick look of the move filter: a beam search to the end of one seat's turn.

cdef enum:
    LONGEST_LINE = 62  # decisions; a longer turn is taken in parts
    SEEN_POSITIONS = 4096


cdef struct Line:
    float gain
    int length
    Move moves[LONGEST_LINE]


# The best lines so far, best first.
cdef struct Shortlist:
    Line* lines
    int count
    int width
    int quota  # the most that may start with one move


cdef inline bint admit(Shortlist* kept, const Line* line) noexcept nogil:
    """Returns whether it had to drop a line, be it this one or another."""
    cdef int dropped = min(kept.count, kept.width - 1)  # or else the first free place
    cdef int alike = 0
    cdef int place
    if kept.count == kept.width and kept.lines[dropped].gain >= line.gain:
        return True
    for place in range(kept.count):
        alike += kept.lines[place].moves[0] == line.moves[0]
        if alike == kept.quota:
            dropped = place
            break
    cdef bint drops = dropped < kept.count
    if drops and kept.lines[dropped].gain >= line.gain:
        return True
    place = dropped
    while place and kept.lines[place - 1].gain < line.gain:
        place -= 1
    memmove(kept.lines + place + 1, kept.lines + place, (dropped - place) * sizeof(Line))
    kept.lines[place] = line[0]
    kept.count += not drops
    return drops


cdef inline void follow(
    Engine engine, State* after, const State* world, const Move* moves, int length
) noexcept nogil:
    cdef int index
    copy_state(engine, after, world)
    for index in range(length):
        engine.apply(after, moves[index])


@cython.final
cdef class Beam:
    cdef Evaluator evaluator
    cdef Engine engine
    cdef Clock* clock
    cdef Line* space  # for the lines of two lengths
    cdef uint64_t seen[SEEN_POSITIONS]  # hashes, salted anew for each length of line
    cdef uint64_t salt
    cdef int64_t nodes
    cdef bint dropped  # whether the last search left any line out

    def __cinit__(self, Evaluator evaluator, int widest):
        self.evaluator = evaluator
        self.engine = evaluator.engine
        self.space = <Line*>malloc(2 * widest * sizeof(Line))
        if not self.space:
            raise MemoryError

    def __dealloc__(self):
        free(self.space)

    cdef void search(self, const State* world, Shortlist* turns) noexcept nogil:
        """Fills an empty list with whole turns, under whose width and quota it also searches."""
        cdef Shortlist shorter = Shortlist(self.space, 1, turns.width, turns.quota)
        cdef Shortlist longer = Shortlist(self.space + turns.width, 0, turns.width, turns.quota)
        cdef int index
        self.dropped = False
        shorter.lines[0].length = 0
        while shorter.count and not self.clock.expired:
            self.salt += 1
            for index in range(shorter.count):
                self.extend(world, shorter.lines[index], &longer, turns)
            shorter, longer = longer, shorter
            longer.count = 0

    cdef void extend(
        self, const State* start, Line line, Shortlist* unfinished, Shortlist* finished
    ) noexcept nogil:
        cdef State world, after
        cdef Move moves[MAX_MOVES]
        cdef Value value
        cdef int mover = self.engine.player(start)
        cdef bint goes_on
        cdef int index
        follow(self.engine, &world, start, line.moves, line.length)
        line.length += 1
        for index in range(self.engine.search_moves(&world, moves)):
            if out_of_time(self.clock):
                return
            follow(self.engine, &after, &world, &moves[index], 1)
            if self.is_new(&after):
                self.nodes += 1
                self.evaluator.appraise(&after, &value)
                line.gain = gain(self.evaluator, value.utility, mover)
                line.moves[line.length - 1] = moves[index]
                goes_on = self.engine.player(&after) == mover and line.length < LONGEST_LINE
                self.dropped |= admit(unfinished if goes_on else finished, &line)

    cdef inline bint is_new(self, const State* world) noexcept nogil:
        cdef uint64_t key = self.engine.hash(world)
        cdef uint64_t* place = &self.seen[key % SEEN_POSITIONS]
        cdef bint is_new = place[0] != key ^ self.salt
        place[0] = key ^ self.salt
        return is_new
