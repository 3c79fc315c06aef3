"""Games of a network against itself, and the samples to be drawn from them.

The target for a position is a TD(lambda) return (Sutton, 1988) with the luck taken out. After each
roll, and each move made only to explore, the network's own estimate of what that event gained or
cost is subtracted again. So a target shows what best play would have come to, with little noise.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from _frogai.features cimport MAX_FEATURES, SeatFeatures
from _frogai.game cimport (
    CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Features, Engine, Move, Evaluation, State, copy_state
)
from _frogai.nn.network cimport Network, Prediction, evaluation_from
from _frogai.random cimport Random, random_below, random_fraction, scramble, seeded
from _frogai.search.evaluator cimport utility_of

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
    Prediction prediction
    float utility
    int length
    Move moves[LONGEST_TURN]


cdef struct Beam:
    int count
    Line lines[WIDEST_BEAM]


cdef struct Event:
    Prediction expected  # before it
    Prediction happened  # by the same judge, of what then came about
    uint64_t likeness  # of the position after a turn
    int samples  # how many had been recorded by then


cdef inline void add_prediction(
    Prediction* total, const Prediction* prediction, float weight
) noexcept nogil:
    cdef int seat
    for seat in range(MAX_SEATS):
        total.points[seat] += weight * prediction.points[seat]
        total.payoff[seat] += weight * prediction.payoff[seat]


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
    cdef float[::1] temperatures
    cdef float[:, ::1] guesses
    cdef float[:, ::1] points
    cdef float[:, ::1] payoffs

    cdef int samples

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

    def fill(self, samples):
        self.starts = samples.starts
        self.indices = samples.indices
        self.amounts = samples.amounts
        self.temperatures = samples.temperatures
        self.guesses = samples.guesses
        self.points = samples.points
        self.payoffs = samples.payoffs
        self.starts[0] = self.samples = 0
        with nogil:
            while self.samples < self.temperatures.shape[0]:
                self.play_game()

    # ---- Playing

    cdef void play_game(self) noexcept nogil:
        cdef State world
        cdef int scores[MAX_SEATS]
        cdef int first_sample = self.samples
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
        self.set_targets(&world, first_sample)
        self.engine.scores(&world, scores)
        self.games += 1
        for seat in range(self.engine.players):
            self.total_score += <double>scores[seat] / self.engine.players

    cdef void roll(self, State* world, int viewer) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        cdef State after
        cdef Prediction prediction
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
                self.assess(&after, viewer, &prediction)
                add_prediction(&event.expected, &prediction, weights[index] / total)
                if moves[index] == outcome:
                    event.happened = prediction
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
        event.expected = event.happened = best.prediction
        if strays:
            self.assess(world, seat, &event.happened)
        if self.can_deadlock:
            event.likeness = self.likeness(world)
            self.repeats = self.repeats + 1 if self.has_recurred(event) else 0

    cdef uint64_t likeness(self, const State* world) noexcept nogil:
        """A hash of what the network sees. A state counts its turns, and so never recurs."""
        cdef Features features
        cdef const SeatFeatures* inputs
        cdef uint64_t digest = 0
        cdef int seat, index
        self.engine.extract_features(world, 0, &features)
        for seat in range(self.engine.players):
            inputs = &features.seats[seat]
            for index in range(inputs.count):
                digest = scramble(digest + inputs.active[index].index)
                digest += inputs.active[index].amount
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
        cdef Evaluation evaluation
        cdef int index
        memcpy(longer.moves, line.moves, line.length * sizeof(Move))
        longer.length = line.length + 1
        for index in range(self.engine.search_moves(&line.world, moves)):
            longer.moves[line.length] = moves[index]
            copy_state(self.engine, &longer.world, &line.world)
            self.engine.apply(&longer.world, moves[index])
            self.assess(&longer.world, seat, &longer.prediction)
            evaluation_from(self.engine, &longer.prediction, &evaluation)
            longer.utility = utility_of(
                self.engine, evaluation.payoff[seat], evaluation.margin[seat]
            )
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

    cdef void assess(self, const State* world, int viewer, Prediction* prediction) noexcept nogil:
        cdef Features features
        cdef int seat
        memset(prediction, 0, sizeof(Prediction))
        if self.engine.player(world) != NOBODY:
            self.network.judge(self.engine, world, viewer, prediction)
            return
        self.engine.payoffs(world, prediction.payoff)
        self.engine.extract_features(world, viewer, &features)
        for seat in range(self.engine.players):
            prediction.points[seat] = features.seats[seat].points

    # ---- Recording

    cdef inline Event* new_event(self) noexcept nogil:
        cdef Event* event = &self.events[self.event_count]
        self.event_count += 1
        memset(event, 0, sizeof(Event))
        event.samples = self.samples
        return event

    cdef void record(self, const State* world) noexcept nogil:
        """Makes a sample of a position, as one of the seats sees it."""
        cdef Features features
        cdef const SeatFeatures* inputs
        cdef int seats = self.engine.players
        cdef int seat, index, row, start
        if self.samples == self.temperatures.shape[0]:
            return
        self.engine.extract_features(world, random_below(&self.random, seats), &features)
        self.temperatures[self.samples] = features.temperature
        for seat in range(seats):
            inputs = &features.seats[seat]
            row = self.samples * seats + seat
            start = self.starts[row]
            self.guesses[self.samples, seat] = inputs.points
            self.starts[row + 1] = start + inputs.count
            for index in range(inputs.count):
                self.indices[start + index] = inputs.active[index].index
                self.amounts[start + index] = inputs.active[index].amount
        self.samples += 1

    cdef void call_a_draw(self, Prediction* prediction) noexcept nogil:
        """No lead counts for anything, so a leader learns to keep out of a deadlock."""
        cdef int seat
        for seat in range(self.engine.players):
            prediction.payoff[seat] = <float>1 / self.engine.players
            prediction.points[seat] = 0

    cdef void set_targets(self, const State* end, int first_sample) noexcept nogil:
        cdef Prediction target, earlier
        cdef const Event* event
        cdef int pending = self.event_count
        cdef int sample, seat
        self.assess(end, 0, &target)
        if self.repeats == REPEATS:
            self.call_a_draw(&target)
        for sample in range(self.samples - 1, first_sample - 1, -1):
            while pending and self.events[pending - 1].samples > sample:
                pending -= 1
                event = &self.events[pending]
                earlier = event.expected
                add_prediction(&earlier, &target, self.trace)
                add_prediction(&earlier, &event.happened, -self.trace)
                target = earlier
            for seat in range(self.engine.players):
                self.points[sample, seat] = target.points[seat]
                self.payoffs[sample, seat] = target.payoff[seat]
