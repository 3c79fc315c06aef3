# How a seat finds its best turns in self-play.

cpdef enum:
    WIDEST_BEAM = 32

cdef enum:
    LONGEST_TURN = 64  # decisions planned at once


# A turn, or the start of one, and where it leads.
cdef struct Line:
    State world
    Value value
    int length
    Move moves[LONGEST_TURN]


cdef struct Beam:
    int count
    int width
    Line lines[WIDEST_BEAM]


cdef inline Line* place_in(Beam* beam, float utility, int seat) noexcept nogil:
    """Lines of just the same utility are transpositions or mirror images, so one will do."""
    cdef Line* worst = beam.lines
    cdef int index
    for index in range(beam.count):
        if beam.lines[index].value.utility[seat] == utility:
            return NULL
        if beam.lines[index].value.utility[seat] < worst.value.utility[seat]:
            worst = &beam.lines[index]
    if beam.count < beam.width:
        beam.count += 1
        return &beam.lines[beam.count - 1]
    return worst if utility > worst.value.utility[seat] else NULL


@cython.final
cdef class Planner:
    cdef Engine engine
    cdef Network network
    cdef Network rival  # that judges for all but the observer
    cdef int observer  # of the present game
    cdef bint is_unpruned  # the present turn
    cdef Beam beams[2]
    cdef Value values[MAX_MOVES]  # these two are of the moves that were last assessed
    cdef int next_players[MAX_MOVES]

    def __init__(self, Engine engine, Network network, Network rival, int breadth):
        network.check_fit(engine)
        rival.check_fit(engine)
        self.engine = engine
        self.network = network
        self.rival = rival
        self.beams[0].width = self.beams[1].width = breadth

    cdef inline int list_moves(self, const State* world, Move* moves) noexcept nogil:
        if self.is_unpruned:
            return self.engine.distinct_moves(world, moves)
        return self.engine.search_moves(world, moves)

    cdef void plan(self, const State* world, int seat, Beam* turns) noexcept nogil:
        """Beam search: at each decision of the turn only the most promising lines go on."""
        cdef Beam* present = &self.beams[0]
        cdef Beam* following = &self.beams[1]
        cdef int index
        present.count = 1
        present.lines[0].length = turns.count = 0
        copy_state(self.engine, &present.lines[0].world, world)
        while present.count:
            following.count = 0
            for index in range(present.count):
                self.extend(&present.lines[index], seat, following, turns)
            present, following = following, present

    cdef void extend(self, const Line* line, int seat, Beam* beam, Beam* turns) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int count = self.list_moves(&line.world, moves)
        cdef Line* longer
        cdef bint goes_on
        cdef int index
        self.assess_moves(&line.world, moves, count, seat)
        for index in range(count):
            goes_on = self.next_players[index] == seat and line.length + 1 < LONGEST_TURN
            longer = place_in(beam if goes_on else turns, self.values[index].utility[seat], seat)
            if longer:
                copy_state(self.engine, &longer.world, &line.world)
                self.engine.apply(&longer.world, moves[index])
                memcpy(longer.moves, line.moves, line.length * sizeof(Move))
                longer.moves[line.length] = moves[index]
                longer.length = line.length + 1
                longer.value = self.values[index]

    cdef void assess_moves(
        self, const State* world, const Move* moves, int count, int viewer
    ) noexcept nogil:
        cdef State worlds[BATCH]
        cdef int index, place
        for index in range(count):
            place = index % BATCH
            copy_state(self.engine, &worlds[place], world)
            self.engine.apply(&worlds[place], moves[index])
            self.next_players[index] = self.engine.player(&worlds[place])
            self.engine.quiesce(&worlds[place])
            if place == BATCH - 1 or index == count - 1:
                self.assess(worlds, place + 1, viewer, &self.values[index - place])

    cdef void assess(
        self, const State* worlds, int count, int viewer, Value* values
    ) noexcept nogil:
        cdef const State* places[BATCH]
        cdef int index
        memset(values, 0, count * sizeof(Value))
        for index in range(count):
            places[index] = &worlds[index]
        if viewer == self.observer:
            self.network.predict(self.engine, places, count, viewer, values)
        else:
            self.rival.predict(self.engine, places, count, viewer, values)
        for index in range(count):
            if self.engine.player(&worlds[index]) == NOBODY:
                final_value(self.engine, &worlds[index], &values[index])
                count_points(self.engine, &worlds[index], &values[index])
            set_utility(self.engine, &values[index])

    cdef inline void observe(self, const State* world, Value* value) noexcept nogil:
        self.assess(world, 1, self.observer, value)
