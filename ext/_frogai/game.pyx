"""The defaults of `Engine`, and its face to Python, where a state is an immutable `bytes`."""

from libc.math cimport INFINITY, expf
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport abort
from libc.string cimport memcpy, memset

from _frogai.features cimport WHOLE
from _frogai.random cimport Random, random_below, random_index, scramble, seeded


cdef inline uint64_t stirred(uint64_t digest, uint64_t word) noexcept nogil:
    digest = (digest ^ word) * 0x9E3779B97F4A7C15ULL
    return digest ^ digest >> 29


cdef uint64_t hash_bytes(const void* data, size_t size) noexcept nogil:
    """Whole words, in four chains that a processor works on side by side. `size` is rounded up."""
    cdef const uint64_t* words = <const uint64_t*>data
    cdef uint64_t[4] chains = [size, 1, 2, 3]
    cdef size_t count = (size + 7) // 8
    cdef size_t block, chain
    for block in range(count // 4):
        for chain in range(4):
            chains[chain] = stirred(chains[chain], words[4 * block + chain])
    for block in range(count // 4 * 4, count):
        chains[0] = stirred(chains[0], words[block])
    if count < 4:
        return scramble(chains[0])
    return scramble(stirred(stirred(stirred(chains[1], chains[2]), chains[3]), chains[0]))


cdef class Engine:
    """The rules of one game under one setup. game.pxd states what each method must do."""

    # A game that lacks one of these is a fault in the build, and nothing can raise from here.

    cdef void start(self, State* state) noexcept nogil:
        abort()

    cdef int player(self, const State* state) noexcept nogil:
        abort()

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        abort()

    cdef void apply(self, State* state, Move move) noexcept nogil:
        abort()

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        abort()

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        abort()

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        abort()

    # ---- Defaults

    cdef bint capped(self, const State* state) noexcept nogil:
        return False

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        return 0

    cdef int source(self, const State* state) noexcept nogil:
        return 0

    cdef Move roll(self, const State* world, Random* random) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        cdef int count = self.outcomes(world, moves, weights)
        return moves[random_index(random, weights, count)]

    cdef bint has_secrets(self, const State* state) noexcept nogil:
        return False

    cdef uint32_t witnesses(self, const State* state, Move move) noexcept nogil:
        return (1 << self.players) - 1

    cdef Move mask(self, const State* state, Move move) noexcept nogil:
        return move

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        pass

    cdef void determinise(self, State* view, Random* random) noexcept nogil:
        pass

    cdef void extract_features(
        self, const State* world, int viewer, Features* features
    ) noexcept nogil:
        abort()  # with no features, nothing may ask

    cdef void describe_moves(
        self, const State* world, const Move* moves, int count, MoveFeatures* shared,
        MoveFeatures* each,
    ) noexcept nogil:
        abort()

    cdef int search_moves(self, const State* world, Move* moves) noexcept nogil:
        return self.moves(world, moves)

    cdef int distinct_moves(self, const State* world, Move* moves) noexcept nogil:
        if self.has_secrets(world):
            return self.moves(world, moves)
        return self.search_moves(world, moves)

    cdef bint chooses_by_secret(self, const State* world) noexcept nogil:
        return self.has_secrets(world)

    cdef bint draws_for_later(self, const State* world) noexcept nogil:
        return False

    cdef uint64_t repetition_key(self, const State* world) noexcept nogil:
        return 0

    cdef int history(self, const State* state, uint64_t* keys) noexcept nogil:
        return 0

    cdef int reserves(self, const State* world, int seat) noexcept nogil:
        return 0

    cdef bint may_end_this_turn(self, const State* world) noexcept nogil:
        return True

    cdef bint is_quiet(self, const State* world) noexcept nogil:
        return False

    cdef void quiesce(self, State* world) noexcept nogil:
        pass

    cdef void playout(self, State* world, Random* random) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int player = self.player(world)
        while player != NOBODY:
            if player == CHANCE:
                self.apply(world, self.roll(world, random))
            else:
                self.apply(world, moves[random_below(random, self.moves(world, moves))])
            player = self.player(world)

    cdef uint64_t hash(self, const State* world) noexcept nogil:
        return hash_bytes(world, self.state_size)

    # ---- For games and searches to call

    cdef void declare(self, int players, size_t state_size) noexcept:
        if state_size > sizeof(State) or players > MAX_SEATS:
            abort()
        self.players = players
        self.state_size = (state_size + 7) // 8 * 8
        self.side_count = players
        for seat in range(players):
            self.side[seat] = seat
        self.min_payoff = 0
        self.max_payoff = 1
        self.swing = 1

    cdef void share_victory(self, const long* rank, float* payoffs) noexcept nogil:
        cdef long best = rank[0]
        cdef uint32_t sides = 0
        cdef int seat
        cdef int winners = 0
        for seat in range(self.players):
            best = max(best, rank[seat])
        for seat in range(self.players):
            if rank[seat] == best and not sides >> self.side[seat] & 1:
                sides |= 1 << self.side[seat]
                winners += 1
        for seat in range(self.players):
            payoffs[seat] = <float>1 / winners if rank[seat] == best else 0

    cdef void forecast(
        self, const float* points, float temperature, Evaluation* evaluation
    ) noexcept nogil:
        cdef float odds[MAX_SEATS]
        cdef float best = points[0]
        cdef float second = -1e9
        cdef float total = 0
        cdef float lead
        cdef int leader = self.side[0]
        cdef int seat
        memset(odds, 0, sizeof(odds))
        for seat in range(1, self.players):
            if self.side[seat] == leader:
                continue
            if points[seat] > best:
                second = best
                best = points[seat]
                leader = self.side[seat]
            else:
                second = max(second, points[seat])
        for seat in range(self.players):
            if self.side[seat] == leader:
                odds[leader] = 1
                lead = best - second
            else:
                lead = points[seat] - best
                odds[self.side[seat]] = expf(lead / temperature)
            evaluation.margin[seat] = margin_of(lead)
        for seat in range(self.side_count):
            total += odds[seat]
        for seat in range(self.players):
            evaluation.payoff[seat] = odds[self.side[seat]] / total

    cdef int load(self, bytes data, State* state) except -1:
        if data is None or len(data) != self.state_size:
            raise ValueError(f"a state of this game is {self.state_size} bytes")
        memcpy(state, <const char*>data, self.state_size)
        return 0

    cdef bytes dump(self, const State* state):
        return (<const char*>state)[:self.state_size]

    # ---- The face to Python: game.pyi documents it

    @property
    def sides(self):
        return tuple([self.side[seat] for seat in range(self.players)])

    @property
    def feature_count(self):
        return self.feature_counts[FEATURE_VERSIONS - 1]

    def initial(self):
        cdef State state
        memset(&state, 0, sizeof(State))
        self.start(&state)
        return self.dump(&state)

    def player_of(self, bytes data):
        cdef State state
        self.load(data, &state)
        return self.player(&state)

    def moves_of(self, bytes data):
        cdef State state
        cdef Move moves[MAX_MOVES]
        self.load(data, &state)
        cdef int count = self.moves(&state, moves) if self.player(&state) >= 0 else 0
        return [moves[index] for index in range(count)]

    def search_moves_of(self, bytes data):
        cdef State state
        cdef Move moves[MAX_MOVES]
        self.load(data, &state)
        cdef int count = self.search_moves(&state, moves) if self.player(&state) >= 0 else 0
        return [moves[index] for index in range(count)]

    def distinct_moves_of(self, bytes data):
        cdef State state
        cdef Move moves[MAX_MOVES]
        self.load(data, &state)
        cdef int count = self.distinct_moves(&state, moves) if self.player(&state) >= 0 else 0
        return [moves[index] for index in range(count)]

    def outcomes_of(self, bytes data):
        cdef State state
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        self.load(data, &state)
        if self.player(&state) != CHANCE:
            return []
        cdef int count = self.outcomes(&state, moves, weights)
        return [(moves[index], weights[index]) for index in range(count)]

    def source_of(self, bytes data):
        cdef State state
        self.load(data, &state)
        return self.source(&state)

    def rolled(self, bytes data, uint64_t seed):
        cdef State state
        cdef Random random = seeded(seed)
        self.load(data, &state)
        return self.roll(&state, &random)

    def after(self, bytes data, Move move):
        cdef State state
        self.load(data, &state)
        self.apply(&state, move)
        return self.dump(&state)

    def quiesced(self, bytes data):
        cdef State state
        self.load(data, &state)
        self.quiesce(&state)
        return self.dump(&state)

    def scores_of(self, bytes data):
        cdef State state
        cdef int scores[MAX_SEATS]
        self.load(data, &state)
        self.scores(&state, scores)
        return [scores[seat] for seat in range(self.players)]

    def payoffs_of(self, bytes data):
        cdef State state
        cdef float payoffs[MAX_SEATS]
        self.load(data, &state)
        self.payoffs(&state, payoffs)
        return [payoffs[seat] for seat in range(self.players)]

    def is_capped(self, bytes data):
        cdef State state
        self.load(data, &state)
        return self.player(&state) == NOBODY and self.capped(&state)

    def secrets_remain(self, bytes data):
        cdef State state
        self.load(data, &state)
        return self.has_secrets(&state)

    def is_secret_choice(self, bytes data):
        cdef State state
        self.load(data, &state)
        return self.chooses_by_secret(&state)

    def occurrences_of(self, bytes data):
        cdef State state
        cdef uint64_t keys[MAX_HISTORY]
        self.load(data, &state)
        cdef uint64_t key = self.repetition_key(&state)
        cdef int count = self.history(&state, keys)
        return 1 + sum([keys[index] == key for index in range(count)])

    def hash_of(self, bytes data):
        cdef State state
        self.load(data, &state)
        return self.hash(&state)

    def score_range(self, bytes data, int seat):
        if self.min_payoff == 0 and self.max_payoff == 1:
            return 0, INFINITY
        return self.min_payoff, self.max_payoff

    def may_end(self, bytes data):
        cdef State state
        self.load(data, &state)
        return self.may_end_this_turn(&state)

    def sight(self, bytes data, Move move):
        cdef State state
        self.load(data, &state)
        cdef uint32_t seats = self.witnesses(&state, move) & ((1 << self.players) - 1)
        return seats, move if seats + 1 == 1U << self.players else self.mask(&state, move)

    def view_of(self, bytes data, int seat):
        cdef State state
        self.load(data, &state)
        self.conceal(&state, seat)
        return self.dump(&state)

    def world_of(self, bytes data, uint64_t seed):
        cdef State state
        cdef Random random = seeded(seed)
        self.load(data, &state)
        self.determinise(&state, &random)
        return self.dump(&state)

    def evaluation_of(self, bytes data):
        cdef State state
        cdef Evaluation evaluation
        self.load(data, &state)
        self.evaluate(&state, &evaluation)
        return [(evaluation.payoff[seat], evaluation.margin[seat]) for seat in range(self.players)]

    def features_of(self, bytes data, int viewer, int version=FEATURE_VERSIONS):
        cdef State state
        cdef Features features
        cdef SeatFeatures* inputs
        cdef list seats = []
        self.load(data, &state)
        features.version = version
        self.extract_features(&state, viewer, &features)
        for seat in range(self.players):
            inputs = &features.seats[seat]
            active = [(index, WHOLE) for index in inputs.binary[:inputs.binary_count]]
            active += [(each.index, each.amount) for each in inputs.scaled[:inputs.scaled_count]]
            seats.append((inputs.points, active))
        return features.temperature, seats

    def played_out(self, bytes data, uint64_t seed):
        cdef State state
        cdef Random random = seeded(seed)
        self.load(data, &state)
        with nogil:
            self.playout(&state, &random)
        return self.dump(&state)
