"""Games of a network against itself, and the samples to be drawn from them.

The target for a position is a TD(lambda) return (Sutton, 1988) with the luck taken out. After each
roll, and each move made only to explore, the network's own estimate of what that event gained or
cost is subtracted again. So a target shows what best play would have come to, with little noise.

Each seat plans by what it knows, but a game's samples and targets are all as one seat sees them.
A target from a rival's view would teach that what the observer holds in secret is worth nothing.

With a shortlist, a seat plans the reply to each of its best few turns before it chooses. Those side
lines are samples too, as in TreeStrap (Veness, Silver, Uther and Blair, 2009).
"""

cimport cython
from libc.math cimport NAN, isnan
from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _frogai.features cimport MAX_FEATURES, WHOLE, SeatFeatures
from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Engine, Features, Move, State, Value, copy_state
)
from _frogai.nn.network cimport BATCH, Network
from _frogai.random cimport Random, random_below, random_fraction, seeded
from _frogai.search.evaluator cimport (
    call_a_draw,
    count_points,
    fade_to_a_draw,
    final_value,
    set_utility,
)

include "planning.pxi"

cpdef enum:
    MOST_FEATURES = 2 * MAX_FEATURES
    LONGEST_GAME = 4096  # events remembered; a longer game teaches as if it ended there

cdef enum:
    SETUP_SAMPLING = 16  # one in so many steps of dealing the table makes a sample
    MOST_OUTCOMES = 32  # of a chance event whose luck is worth the cost of measuring
    REPEATS = 2  # of earlier positions, after which a game is taken to go round for ever

# The share of turns that are planned among every move, so that the network learns the worth of
# those that a search looks at only when it has time.
cdef float UNPRUNED_TURNS = 0.1
# Where a game can go round in circles, each turn is taken to end it in a draw this often.
# Otherwise a lead that is never made good would be its own target for ever.
cdef float FADING = 0.01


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
    cdef Planner planner
    cdef int feature_version
    cdef Random random
    cdef float curiosity
    cdef float trace

    cdef Beam turns
    cdef Beam replies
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
        int shortlist=1,
        Network rival=None,
    ):
        if not (1 <= breadth <= WIDEST_BEAM and 1 <= shortlist <= WIDEST_BEAM):
            raise ValueError(f"the breadth and the shortlist must be from 1 to {WIDEST_BEAM}")
        self.engine = engine
        self.planner = Planner(engine, network, network if rival is None else rival, breadth)
        self.feature_version = network.feature_version
        self.random = seeded(seed)
        self.turns.width = shortlist
        self.replies.width = 1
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
        self.planner.observer = random_below(&self.random, self.engine.players)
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
            self.planner.assess_moves(world, moves, count, self.planner.observer)
            for index in range(count):
                add_value(&event.expected, &self.planner.values[index], weights[index] / total)
                if moves[index] == outcome:
                    event.happened = self.planner.values[index]
        self.engine.apply(world, outcome)

    cdef void take_turn(self, State* world, int seat) noexcept nogil:
        """Follows the best line to its end, or until curiosity leads off it."""
        cdef Move moves[MAX_MOVES]
        cdef bint strays = False
        cdef int index, count
        self.planner.is_unpruned = random_fraction(&self.random) < UNPRUNED_TURNS
        self.planner.plan(world, seat, &self.turns)
        cdef Line* best = self.choose(world, seat)
        for index in range(best.length):
            self.record(world)
            if random_fraction(&self.random) < self.curiosity:
                count = self.planner.list_moves(world, moves)
                strays = count > 1
            if strays:
                self.engine.apply(world, moves[random_below(&self.random, count)])
                break
            self.engine.apply(world, best.moves[index])
        cdef Event* event = self.new_event()
        if seat != self.planner.observer:
            self.planner.observe(&best.world, &best.value)
        event.expected = event.happened = best.value
        if strays:
            self.planner.observe(world, &event.happened)
        cdef uint64_t key = self.engine.repetition_key(world)
        if key:
            self.repeats = self.repeats + 1 if self.has_recurred(key) else 0
        event.repetition_key = key

    cdef Line* choose(self, const State* world, int seat) noexcept nogil:
        """The turn that is best after its reply, in one world that the seat thinks possible."""
        cdef Line* best = self.turns.lines
        cdef float best_utility = -1
        cdef State imagined
        cdef float utility
        cdef int index
        if self.turns.count == 1:
            return best
        copy_state(self.engine, &imagined, world)
        self.engine.conceal(&imagined, seat)
        self.engine.determinise(&imagined, &self.random)
        for index in range(self.turns.count):
            utility = self.look_ahead(&imagined, &self.turns.lines[index], seat)
            if utility > best_utility:
                best_utility = utility
                best = &self.turns.lines[index]
        return best

    cdef float look_ahead(self, const State* start, const Line* turn, int seat) noexcept nogil:
        """A turn's utility, with what the reply changes of it and none of the luck between."""
        cdef Line* reply = self.replies.lines
        cdef State world
        cdef Value before, after
        cdef int index
        copy_state(self.engine, &world, start)
        for index in range(turn.length):
            self.engine.apply(&world, turn.moves[index])
        if self.has_recurred(self.engine.repetition_key(&world)):
            call_a_draw(self.engine, &world, &after)
            return after.utility[seat]
        while self.engine.player(&world) == CHANCE:
            self.engine.apply(&world, self.engine.roll(&world, &self.random))
        if self.engine.player(&world) == NOBODY:
            return turn.value.utility[seat]
        self.planner.plan(&world, self.engine.player(&world), &self.replies)
        self.planner.assess(&world, 1, seat, &before)
        self.planner.assess(&reply.world, 1, seat, &after)
        self.record_side_line(&world, reply)
        return turn.value.utility[seat] + after.utility[seat] - before.utility[seat]

    cdef bint has_recurred(self, uint64_t key) noexcept nogil:
        cdef int index
        for index in range(self.event_count if key else 0):
            if self.events[index].repetition_key == key:
                return True
        return False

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
        features.version = self.feature_version
        self.engine.extract_features(world, self.planner.observer, &features)
        self.temperatures[self.samples] = features.temperature
        self.draws[self.samples] = NAN  # until it has a target
        for seat in range(seats):
            self.guesses[self.samples, self.engine.side[seat]] = features.seats[seat].points
            self.write_row(self.samples * seats + seat, &features.seats[seat])
        self.samples += 1

    cdef void record_side_line(self, State* world, const Line* line) noexcept nogil:
        cdef int first_sample = self.samples
        cdef Value target
        cdef int index
        for index in range(line.length):
            self.record(world)
            self.engine.apply(world, line.moves[index])
        self.planner.observe(world, &target)
        if self.engine.repetition_key(world):
            fade_to_a_draw(self.engine, &target, FADING)
        for index in range(first_sample, self.samples):
            self.set_target(index, &target)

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
        cdef int sample
        self.planner.observe(end, &target)
        if self.repeats == REPEATS:
            call_a_draw(self.engine, end, &target)
        for sample in range(self.samples - 1, first_sample - 1, -1):
            while pending and self.events[pending - 1].samples > sample:
                pending -= 1
                self.step_back(&target, &self.events[pending])
            if isnan(self.draws[sample]):
                self.set_target(sample, &target)

    cdef inline void set_target(self, int sample, const Value* target) noexcept nogil:
        cdef int seat
        self.draws[sample] = target.draw
        for seat in range(self.engine.players):
            self.points[sample, self.engine.side[seat]] = target.points[seat]
            self.payoffs[sample, self.engine.side[seat]] = target.payoff[seat]

    cdef inline void step_back(self, Value* target, const Event* event) noexcept nogil:
        cdef Value earlier = event.expected
        add_value(&earlier, target, self.trace)
        add_value(&earlier, &event.happened, -self.trace)
        if event.repetition_key:
            fade_to_a_draw(self.engine, &earlier, FADING * (1 - self.trace))
        target[0] = earlier
