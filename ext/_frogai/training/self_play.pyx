"""Games of a network against itself, and the samples to be drawn from them.

The target for a position is a TD(lambda) return (Sutton, 1988) with the luck taken out. After each
roll, and each move made only to explore, the network's own estimate of what that event gained or
cost is subtracted again. So a target shows what best play would have come to, with little noise.

Each seat plans by what it knows, but a game's samples and targets are all as one seat sees them.
A target from a rival's view would teach that what the observer holds in secret is worth nothing.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _frogai.features cimport MAX_FEATURES, WHOLE, SeatFeatures
from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Engine, Features, Move, State, Value, copy_state
)
from _frogai.nn.network cimport Network
from _frogai.random cimport Random, random_below, random_fraction, seeded
from _frogai.search.evaluator cimport call_a_draw, count_points, final_value, set_utility

cpdef enum:
    WIDEST_BEAM = 32
    MOST_FEATURES = 2 * MAX_FEATURES
    LONGEST_GAME = 4096  # events remembered; a longer game teaches as if it ended there

cdef enum:
    LONGEST_TURN = 64  # decisions planned at once
    SETUP_SAMPLING = 16  # one in so many steps of dealing the table makes a sample
    MOST_OUTCOMES = 32  # of a chance event whose luck is worth the cost of measuring
    REPEATS = 2  # of earlier positions, after which a game is taken to go round for ever

# The share of turns that are planned among every move, so that the network learns the worth of
# those that a search looks at only when it has time.
cdef float UNPRUNED_TURNS = 0.1
# Where a game can go round in circles, each turn is taken to end it in a draw this often.
# Otherwise a lead that is never made good would be its own target for ever.
cdef float FADING = 0.01


# A turn, or the start of one, and where it leads.
cdef struct Line:
    State world
    Value value
    int length
    Move moves[LONGEST_TURN]


cdef struct Beam:
    int count
    Line lines[WIDEST_BEAM]


cdef struct Event:
    Value expected  # before it
    Value happened  # by the same judge, of what then came about
    uint64_t repetition_key  # of the position after a turn
    int samples  # how many had been recorded by then


cdef inline void add_value(
    Value* total, const Value* value, float weight
) noexcept nogil:
    cdef int seat
    total.draw += weight * value.draw
    for seat in range(MAX_SEATS):
        total.points[seat] += weight * value.points[seat]
        total.payoff[seat] += weight * value.payoff[seat]


@cython.final
@cython.boundscheck(False)
cdef class SelfPlay:
    cdef Engine engine
    cdef Network network
    cdef Network rival  # that plans the turns of all but the observer
    cdef Random random
    cdef int breadth
    cdef float curiosity
    cdef float trace
    cdef int observer  # of the present game
    cdef bint is_unpruned  # the present turn

    cdef Beam beams[2]
    cdef Event events[LONGEST_GAME]
    cdef int event_count
    cdef int repeats

    cdef int32_t[::1] starts
    cdef int32_t[::1] indices
    cdef int16_t[::1] amounts
    cdef float[::1] temperatures
    cdef float[:, ::1] guesses
    cdef float[:, ::1] points
    cdef float[:, ::1] payoffs
    cdef float[::1] draws

    cdef readonly int samples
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
        Network rival=None,
    ):
        self.rival = network if rival is None else rival
        self.rival.check_fit(engine)
        network.check_fit(engine)
        if not 1 <= breadth <= WIDEST_BEAM:
            raise ValueError(f"the breadth must be from 1 to {WIDEST_BEAM}")
        self.engine = engine
        self.network = network
        self.random = seeded(seed)
        self.breadth = breadth
        self.curiosity = curiosity
        self.trace = trace

    def fill(self, samples, int count):
        self.starts = samples.starts
        self.indices = samples.indices
        self.amounts = samples.amounts
        self.temperatures = samples.temperatures
        self.guesses = samples.guesses
        self.points = samples.points
        self.payoffs = samples.payoffs
        self.draws = samples.draws
        self.starts[0] = self.samples = 0
        with nogil:
            while self.samples < min(count, self.temperatures.shape[0]):
                self.play_game()

    # ---- Playing

    cdef void play_game(self) noexcept nogil:
        cdef State world
        cdef int scores[MAX_SEATS]
        cdef int first_sample = self.samples
        cdef int player, seat
        memset(&world, 0, sizeof(State))
        self.engine.start(&world)
        self.event_count = self.repeats = 0
        self.observer = random_below(&self.random, self.engine.players)
        while self.engine.player(&world) == CHANCE:
            if not random_below(&self.random, SETUP_SAMPLING):
                self.record(&world)
            self.engine.apply(&world, self.engine.roll(&world, &self.random))
        player = self.engine.player(&world)
        while player != NOBODY and self.event_count < LONGEST_GAME and self.repeats < REPEATS:
            if player == CHANCE:
                self.roll(&world)
            else:
                self.take_turn(&world, player)
            player = self.engine.player(&world)
        self.set_targets(&world, first_sample)
        self.engine.scores(&world, scores)
        self.games += 1
        for seat in range(self.engine.players):
            self.total_score += <double>scores[seat] / self.engine.players

    cdef void roll(self, State* world) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        cdef State after
        cdef Value value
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
                self.assess(&after, self.observer, &value)
                add_value(&event.expected, &value, weights[index] / total)
                if moves[index] == outcome:
                    event.happened = value
        self.engine.apply(world, outcome)

    cdef void take_turn(self, State* world, int seat) noexcept nogil:
        """Follows the best line to its end, or until curiosity leads off it."""
        cdef Move moves[MAX_MOVES]
        cdef Line best
        cdef bint strays = False
        cdef int index, count
        self.is_unpruned = random_fraction(&self.random) < UNPRUNED_TURNS
        self.plan(world, seat, &best)
        for index in range(best.length):
            self.record(world)
            if random_fraction(&self.random) < self.curiosity:
                count = self.list_moves(world, moves)
                strays = count > 1
            if strays:
                self.engine.apply(world, moves[random_below(&self.random, count)])
                break
            self.engine.apply(world, best.moves[index])
        cdef Event* event = self.new_event()
        if seat != self.observer:
            self.assess(&best.world, self.observer, &best.value)
        event.expected = event.happened = best.value
        if strays:
            self.assess(world, self.observer, &event.happened)
        event.repetition_key = self.engine.repetition_key(world)
        if event.repetition_key:
            self.repeats = self.repeats + 1 if self.has_recurred(event) else 0

    cdef inline int list_moves(self, const State* world, Move* moves) noexcept nogil:
        if self.is_unpruned:
            return self.engine.distinct_moves(world, moves)
        return self.engine.search_moves(world, moves)

    cdef bint has_recurred(self, const Event* event) noexcept nogil:
        cdef int index
        for index in range(event - self.events):
            if self.events[index].repetition_key == event.repetition_key:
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
        best.value.utility[seat] = -1
        while present.count:
            following.count = 0
            for index in range(present.count):
                self.extend(&present.lines[index], seat, following, best)
            present, following = following, present

    cdef void extend(self, const Line* line, int seat, Beam* beam, Line* best) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Line longer
        cdef int count = self.list_moves(&line.world, moves)
        cdef int index
        memcpy(longer.moves, line.moves, line.length * sizeof(Move))
        longer.length = line.length + 1
        for index in range(count):
            longer.moves[line.length] = moves[index]
            copy_state(self.engine, &longer.world, &line.world)
            self.engine.apply(&longer.world, moves[index])
            self.assess(&longer.world, seat, &longer.value)
            if self.engine.player(&longer.world) == seat and longer.length < LONGEST_TURN:
                self.offer(beam, &longer, seat)
            elif longer.value.utility[seat] > best.value.utility[seat]:
                best[0] = longer

    cdef inline void offer(self, Beam* beam, const Line* line, int seat) noexcept nogil:
        """Lines of just the same utility are transpositions or mirror images, so one will do."""
        cdef Line* worst = beam.lines
        cdef float utility = line.value.utility[seat]
        cdef int index
        for index in range(beam.count):
            if beam.lines[index].value.utility[seat] == utility:
                return
            if beam.lines[index].value.utility[seat] < worst.value.utility[seat]:
                worst = &beam.lines[index]
        if beam.count < self.breadth:
            beam.lines[beam.count] = line[0]
            beam.count += 1
        elif utility > worst.value.utility[seat]:
            worst[0] = line[0]

    cdef void assess(self, const State* world, int viewer, Value* value) noexcept nogil:
        memset(value, 0, sizeof(Value))
        if self.engine.player(world) == NOBODY:
            final_value(self.engine, world, value)
            count_points(self.engine, world, value)
        elif viewer == self.observer:
            self.network.predict(self.engine, world, viewer, value)
        else:
            self.rival.predict(self.engine, world, viewer, value)
        set_utility(self.engine, value)

    # ---- Recording

    cdef inline Event* new_event(self) noexcept nogil:
        cdef Event* event = &self.events[self.event_count]
        self.event_count += 1
        memset(event, 0, sizeof(Event))
        event.samples = self.samples
        return event

    cdef void record(self, const State* world) noexcept nogil:
        cdef Features features
        cdef int seats = self.engine.players
        cdef int seat
        if self.samples == self.temperatures.shape[0]:
            return
        features.version = self.network.feature_version
        self.engine.extract_features(world, self.observer, &features)
        self.temperatures[self.samples] = features.temperature
        for seat in range(seats):
            self.guesses[self.samples, self.engine.side[seat]] = features.seats[seat].points
            self.write_row(self.samples * seats + seat, &features.seats[seat])
        self.samples += 1

    cdef inline void write_row(self, int row, const SeatFeatures* inputs) noexcept nogil:
        cdef int place = self.starts[row]
        cdef int index
        for index in range(inputs.binary_count):
            self.indices[place] = inputs.binary[index]
            self.amounts[place] = WHOLE
            place += 1
        for index in range(inputs.scaled_count):
            self.indices[place] = inputs.scaled[index].index
            self.amounts[place] = inputs.scaled[index].amount
            place += 1
        self.starts[row + 1] = place

    cdef void set_targets(self, const State* end, int first_sample) noexcept nogil:
        cdef Value target
        cdef int pending = self.event_count
        cdef int sample, seat
        self.assess(end, self.observer, &target)
        if self.repeats == REPEATS:
            call_a_draw(self.engine, end, &target)
        for sample in range(self.samples - 1, first_sample - 1, -1):
            while pending and self.events[pending - 1].samples > sample:
                pending -= 1
                self.step_back(&target, &self.events[pending])
            self.draws[sample] = target.draw
            for seat in range(self.engine.players):
                self.points[sample, self.engine.side[seat]] = target.points[seat]
                self.payoffs[sample, self.engine.side[seat]] = target.payoff[seat]

    cdef inline void step_back(self, Value* target, const Event* event) noexcept nogil:
        cdef Value earlier = event.expected
        cdef int seat
        add_value(&earlier, target, self.trace)
        add_value(&earlier, &event.happened, -self.trace)
        if event.repetition_key:
            earlier.draw += FADING * (1 - self.trace) * (1 - earlier.draw)
            for seat in range(self.engine.players):
                earlier.payoff[seat] += FADING * (1 - self.trace) * (
                    <float>1 / self.engine.side_count - earlier.payoff[seat]
                )
        target[0] = earlier
