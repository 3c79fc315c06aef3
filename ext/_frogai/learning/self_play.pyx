"""Games of a network against itself, and the lessons to be drawn from them.

The target for a position is a TD(lambda) return (Sutton, 1988) with the luck taken out. After each
roll, and each move made only to explore, the network's own estimate of what that event gained or
cost is subtracted again. So a target shows what best play would have come to, with little noise.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _frogai.description cimport MAX_FEATURES, Portrait
from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Description, Engine, Move, Outlook, State, copy_state
)
from _frogai.learning.network cimport Network, Verdict, outlook_from
from _frogai.random cimport Random, random_below, random_fraction, scramble, seeded
from _frogai.search.worth cimport utility_of

cpdef enum:
    WIDEST_BEAM = 32
    MOST_FEATURES = MAX_FEATURES

cdef enum:
    LONGEST_TURN = 64  # decisions planned at once
    LONGEST_GAME = 4096  # events remembered; a longer game teaches as if it ended there
    MOST_OUTCOMES = 32  # of a chance event whose luck is worth the cost of measuring
    REPEATS = 2  # of earlier positions, after which a game is taken to go round for ever


# A turn, or the start of one, and where it leads.
cdef struct Line:
    State world
    Verdict verdict
    float utility
    int length
    Move moves[LONGEST_TURN]


cdef struct Beam:
    int count
    Line lines[WIDEST_BEAM]


cdef struct Event:
    Verdict expected  # before it
    Verdict happened  # by the same judge, of what then came about
    uint64_t likeness  # of the position after a turn
    int lessons  # how many had been recorded by then


cdef inline void add_verdict(Verdict* total, const Verdict* verdict, float weight) noexcept nogil:
    cdef int seat
    for seat in range(MAX_SEATS):
        total.points[seat] += weight * verdict.points[seat]
        total.payoff[seat] += weight * verdict.payoff[seat]


@cython.final
@cython.boundscheck(False)
cdef class SelfPlay:
    cdef Engine engine
    cdef Network network
    cdef Random random
    cdef int breadth
    cdef float curiosity
    cdef float trace
    cdef bint can_deadlock

    cdef Beam beams[2]
    cdef Event events[LONGEST_GAME]
    cdef int event_count
    cdef int repeats

    cdef int32_t[::1] starts
    cdef int32_t[::1] indices
    cdef int16_t[::1] amounts
    cdef float[::1] doubts
    cdef float[:, ::1] guesses
    cdef float[:, ::1] points
    cdef float[:, ::1] payoffs

    cdef int lessons

    cdef readonly int games
    cdef readonly double total_score

    def __init__(
        self,
        Engine engine,
        Network network,
        *,
        uint64_t seed,
        int breadth,
        double curiosity,
        double trace,
        bint can_deadlock=False,
    ):
        network.check_fit(engine)
        if not 1 <= breadth <= WIDEST_BEAM:
            raise ValueError(f"the breadth must be from 1 to {WIDEST_BEAM}")
        self.engine = engine
        self.network = network
        self.random = seeded(seed)
        self.breadth = breadth
        self.curiosity = curiosity
        self.trace = trace
        self.can_deadlock = can_deadlock

    def fill(self, lessons):
        self.starts = lessons.starts
        self.indices = lessons.indices
        self.amounts = lessons.amounts
        self.doubts = lessons.doubts
        self.guesses = lessons.guesses
        self.points = lessons.points
        self.payoffs = lessons.payoffs
        self.starts[0] = self.lessons = 0
        with nogil:
            while self.lessons < self.doubts.shape[0]:
                self.play_game()

    # ---- Playing

    cdef void play_game(self) noexcept nogil:
        cdef State world
        cdef int scores[MAX_SEATS]
        cdef int first_lesson = self.lessons
        cdef int viewer = 0
        cdef int player, seat
        memset(&world, 0, sizeof(State))
        self.engine.start(&world)
        self.event_count = self.repeats = 0
        player = self.engine.player(&world)
        while player != NOBODY and self.event_count < LONGEST_GAME and self.repeats < REPEATS:
            if player == CHANCE:
                self.roll(&world, viewer)
            else:
                viewer = player
                self.take_turn(&world, player)
            player = self.engine.player(&world)
        self.set_targets(&world, first_lesson)
        self.engine.scores(&world, scores)
        self.games += 1
        for seat in range(self.engine.players):
            self.total_score += <double>scores[seat] / self.engine.players

    cdef void roll(self, State* world, int viewer) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        cdef State after
        cdef Verdict verdict
        cdef Event* event
        cdef float total = 0
        cdef int count = self.engine.outcomes(world, moves, weights)
        cdef Move outcome = self.engine.roll(world, &self.random)
        cdef int index
        self.record(world)
        if 1 < count <= MOST_OUTCOMES:
            event = self.new_event()
            for index in range(count):
                total += weights[index]
            for index in range(count):
                copy_state(self.engine, &after, world)
                self.engine.apply(&after, moves[index])
                self.assess(&after, viewer, &verdict)
                add_verdict(&event.expected, &verdict, weights[index] / total)
                if moves[index] == outcome:
                    event.happened = verdict
        self.engine.apply(world, outcome)

    cdef void take_turn(self, State* world, int seat) noexcept nogil:
        """Follows the best line to its end, or until curiosity leads off it."""
        cdef Move moves[MAX_MOVES]
        cdef Line best
        cdef bint strays = False
        cdef int index, count
        self.plan(world, seat, &best)
        for index in range(best.length):
            self.record(world)
            if random_fraction(&self.random) < self.curiosity:
                count = self.engine.search_moves(world, moves)
                strays = count > 1
            if strays:
                self.engine.apply(world, moves[random_below(&self.random, count)])
                break
            self.engine.apply(world, best.moves[index])
        cdef Event* event = self.new_event()
        event.expected = event.happened = best.verdict
        if strays:
            self.assess(world, seat, &event.happened)
        if self.can_deadlock:
            event.likeness = self.likeness(world)
            self.repeats = self.repeats + 1 if self.has_recurred(event) else 0

    cdef uint64_t likeness(self, const State* world) noexcept nogil:
        """A hash of what the network sees. A state counts its turns, and so never recurs."""
        cdef Description description
        cdef const Portrait* portrait
        cdef uint64_t digest = 0
        cdef int seat, index
        self.engine.describe(world, 0, &description)
        for seat in range(self.engine.players):
            portrait = &description.seats[seat]
            for index in range(portrait.count):
                digest = scramble(digest + portrait.features[index].index)
                digest += portrait.features[index].amount
        return digest

    cdef bint has_recurred(self, const Event* event) noexcept nogil:
        cdef int index
        for index in range(event - self.events):
            if self.events[index].likeness == event.likeness:
                return True
        return False

    cdef void plan(self, const State* world, int seat, Line* best) noexcept nogil:
        """Beam search: at each decision of the turn only the most promising lines go on."""
        cdef Beam* present = &self.beams[0]
        cdef Beam* following = &self.beams[1]
        cdef int index
        present.count = 1
        present.lines[0].length = 0
        copy_state(self.engine, &present.lines[0].world, world)
        best.utility = -1
        while present.count:
            following.count = 0
            for index in range(present.count):
                self.extend(&present.lines[index], seat, following, best)
            present, following = following, present

    cdef void extend(self, const Line* line, int seat, Beam* beam, Line* best) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Line longer
        cdef Outlook outlook
        cdef int index
        memcpy(longer.moves, line.moves, line.length * sizeof(Move))
        longer.length = line.length + 1
        for index in range(self.engine.search_moves(&line.world, moves)):
            longer.moves[line.length] = moves[index]
            copy_state(self.engine, &longer.world, &line.world)
            self.engine.apply(&longer.world, moves[index])
            self.assess(&longer.world, seat, &longer.verdict)
            outlook_from(self.engine, &longer.verdict, &outlook)
            longer.utility = utility_of(self.engine, outlook.payoff[seat], outlook.margin[seat])
            if self.engine.player(&longer.world) == seat and longer.length < LONGEST_TURN:
                self.offer(beam, &longer)
            elif longer.utility > best.utility:
                best[0] = longer

    cdef inline void offer(self, Beam* beam, const Line* line) noexcept nogil:
        """Lines of just the same utility are transpositions or mirror images, so one will do."""
        cdef Line* worst = beam.lines
        cdef int index
        for index in range(beam.count):
            if beam.lines[index].utility == line.utility:
                return
            if beam.lines[index].utility < worst.utility:
                worst = &beam.lines[index]
        if beam.count < self.breadth:
            beam.lines[beam.count] = line[0]
            beam.count += 1
        elif line.utility > worst.utility:
            worst[0] = line[0]

    cdef void assess(self, const State* world, int viewer, Verdict* verdict) noexcept nogil:
        cdef Description description
        cdef int seat
        memset(verdict, 0, sizeof(Verdict))
        if self.engine.player(world) != NOBODY:
            self.network.judge(self.engine, world, viewer, verdict)
            return
        self.engine.payoffs(world, verdict.payoff)
        self.engine.describe(world, viewer, &description)
        for seat in range(self.engine.players):
            verdict.points[seat] = description.seats[seat].points

    # ---- Recording

    cdef inline Event* new_event(self) noexcept nogil:
        cdef Event* event = &self.events[self.event_count]
        self.event_count += 1
        memset(event, 0, sizeof(Event))
        event.lessons = self.lessons
        return event

    cdef void record(self, const State* world) noexcept nogil:
        """Makes a lesson of a position, as one of the seats sees it."""
        cdef Description description
        cdef const Portrait* portrait
        cdef int seats = self.engine.players
        cdef int seat, index, row, start
        if self.lessons == self.doubts.shape[0]:
            return
        self.engine.describe(world, random_below(&self.random, seats), &description)
        self.doubts[self.lessons] = description.doubt
        for seat in range(seats):
            portrait = &description.seats[seat]
            row = self.lessons * seats + seat
            start = self.starts[row]
            self.guesses[self.lessons, seat] = portrait.points
            self.starts[row + 1] = start + portrait.count
            for index in range(portrait.count):
                self.indices[start + index] = portrait.features[index].index
                self.amounts[start + index] = portrait.features[index].amount
        self.lessons += 1

    cdef void call_a_draw(self, Verdict* verdict) noexcept nogil:
        """No lead counts for anything, so a leader learns to keep out of a deadlock."""
        cdef int seat
        for seat in range(self.engine.players):
            verdict.payoff[seat] = <float>1 / self.engine.players
            verdict.points[seat] = 0

    cdef void set_targets(self, const State* end, int first_lesson) noexcept nogil:
        cdef Verdict target, earlier
        cdef const Event* event
        cdef int pending = self.event_count
        cdef int lesson, seat
        self.assess(end, 0, &target)
        if self.repeats == REPEATS:
            self.call_a_draw(&target)
        for lesson in range(self.lessons - 1, first_lesson - 1, -1):
            while pending and self.events[pending - 1].lessons > lesson:
                pending -= 1
                event = &self.events[pending]
                earlier = event.expected
                add_verdict(&earlier, &target, self.trace)
                add_verdict(&earlier, &event.happened, -self.trace)
                target = earlier
            for seat in range(self.engine.players):
                self.points[lesson, seat] = target.points[seat]
                self.payoffs[lesson, seat] = target.payoff[seat]
