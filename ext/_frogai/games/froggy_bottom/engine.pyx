"""Froggy Bottom, by Clay Blankenship. docs/games/froggy-bottom.md gives the rulings."""

from libc.math cimport expf, fabsf, sqrtf
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memmove, memset

from _frogai.encoding cimport Encoding, ratio, seats_after
from _frogai.game cimport (
    CHANCE,
    MAX_MOVES,
    NOBODY,
    Features,
    Engine,
    Move,
    Evaluation,
    State,
    UInt8,
    hash_bytes,
)
from _frogai.games.bitboard cimport (
    ROW,
    Cells,
    column_of,
    count_cells,
    first_cell,
    holds,
    leftward,
    neighbours,
    only,
    rightward,
    row_of,
    take_cell,
    whole_row,
)
from _frogai.games.planes cimport HEADINGS, heading, paint
from _frogai.random cimport Random, random_below

include "rules.pxi"
include "repetition.pxi"
include "pruning.pxi"
include "evaluation.pxi"
include "features.pxi"
include "move_features.pxi"
include "encoding.pxi"


def split_move(Move move):
    return Action(action_of(move)), detail_of(move), square_of(move)


cdef class FroggyBottom(Engine):
    cdef Rules rules

    def __init__(self, Rules rules):
        self.rules = rules
        self.declare(2, sizeof(PondWithHistory))
        self.feature_counts = [index_of(<const char*>FEATURE.setup), *[sizeof(FeatureSpace)] * 2]
        self.move_feature_count = sizeof(MoveSpace)

    cdef void start(self, State* state) noexcept nogil:
        cdef Pond* pond = <Pond*>state
        cdef int colour, number
        for colour in range(COLOURS):
            for number in range(NUMBERS):
                pond.unseen[colour][number] = self.rules.coins[colour][number]
        pond.phase = PLACE_RIVAL
        pond.turn = self.rules.first_player

    cdef int player(self, const State* state) noexcept nogil:
        return decider(&self.rules, <const Pond*>state)

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        return list_moves(&self.rules, <const Pond*>state, moves)

    cdef void apply(self, State* state, Move move) noexcept nogil:
        play_with_history(&self.rules, <PondWithHistory*>state, move)

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        cdef const Pond* pond = <const Pond*>state
        scores[0] = count_cells(pond.flipped[0])
        scores[1] = count_cells(pond.flipped[1])
        scores[pond.turn] += pond.won

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        cdef const Pond* pond = <const Pond*>state
        payoffs[pond.turn] = 1 if pond.won else 0.5
        payoffs[1 - pond.turn] = 1 - payoffs[pond.turn]

    cdef bint capped(self, const State* state) noexcept nogil:
        cdef const Pond* pond = <const Pond*>state
        return not pond.won and pond.turns == self.rules.turn_cap

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        return list_outcomes(&self.rules, <const Pond*>state, moves, weights)

    cdef int source(self, const State* state) noexcept nogil:
        cdef const Pond* pond = <const Pond*>state
        return COLOURS if pond.phase < REVEAL else colour_to_flip(pond)

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        cdef Prospect red = red_prospect(&self.rules, <const Pond*>world)
        evaluation.payoff[0] = red.payoff
        evaluation.payoff[1] = 1 - red.payoff
        evaluation.margin[0] = red.margin
        evaluation.margin[1] = 1 - red.margin

    cdef void extract_features(
        self, const State* world, int viewer, Features* features
    ) noexcept nogil:
        note_pond(&self.rules, <const Pond*>world, features)

    cdef void describe_moves(
        self, const State* world, const Move* moves, int count, MoveFeatures* shared,
        MoveFeatures* each,
    ) noexcept nogil:
        tag_moves(&self.rules, <const Pond*>world, moves, count, shared, each)

    cdef int search_moves(self, const State* world, Move* moves) noexcept nogil:
        return list_search_moves(&self.rules, <const Pond*>world, moves)

    cdef uint64_t repetition_key(self, const State* world) noexcept nogil:
        return repetition_key_of(<const Pond*>world)

    cdef int history(self, const State* state, uint64_t* keys) noexcept nogil:
        return list_earlier_turns(<const PondWithHistory*>state, keys)

    cdef bint may_end_this_turn(self, const State* world) noexcept nogil:
        if self.rules.repetition_draw and may_repeat(&(<const PondWithHistory*>world).history):
            return True
        return may_end(&self.rules, <const Pond*>world)

    cdef void playout(self, State* world, Random* random) noexcept nogil:
        cdef Pond* pond = <Pond*>world
        cdef Move moves[MAX_MOVES]
        cdef Move move
        while pond.phase != OVER:
            if decider(&self.rules, pond) == CHANCE:
                move = self.roll(world, random)
            else:
                move = moves[random_below(random, list_moves(&self.rules, pond, moves))]
            if self.rules.repetition_draw:
                play_with_history(&self.rules, <PondWithHistory*>world, move)
            else:
                play(&self.rules, pond, move)
        if not self.rules.repetition_draw:
            forget(&(<PondWithHistory*>world).history)

    cdef uint64_t hash(self, const State* world) noexcept nogil:
        cdef uint64_t key = hash_bytes(world, sizeof(Pond) - sizeof((<const Pond*>world).flipped))
        if self.rules.repetition_draw:
            key ^= hash_bytes(&(<const PondWithHistory*>world).history, sizeof(History))
        return key

    # ---- The face to Python: engine.pyi documents it

    def pack(self, Pond pond):
        cdef State state
        memset(&state, 0, self.state_size)
        memcpy(&state, &pond, sizeof(Pond))
        return self.dump(&state)

    def unpack(self, bytes data):
        cdef State state
        self.load(data, &state)
        return (<Pond*>&state)[0]

    def history_of(self, bytes data):
        cdef State state
        self.load(data, &state)
        cdef History* history = &(<PondWithHistory*>&state).history
        return [(step.source, step.target) for step in history.steps[:history.count]]

    def score_range(self, bytes data, int seat):
        return self.scores_of(data)[seat], self.rules.player_coins + 1

    def with_history(self, bytes data, list steps):
        cdef State state
        cdef Move legal[MAX_MOVES]
        cdef Move move
        self.load(data, &state)
        cdef Pond* pond = <Pond*>&state
        cdef Pond end = pond[0]
        if pond.phase == OVER:
            pond.won = False
            pond.turn = 1 - pond.turn
            pond.phase = SLIDING
        moves = [take_back(pond, Step(source, target)) for source, target in reversed(steps)]
        for index, move in enumerate(reversed(moves)):
            if not is_among(move, legal, self.moves(&state, legal) * (self.player(&state) >= 0)):
                raise ValueError(index, move)
            self.apply(&state, move)
        return self.dump(&state) if memcmp(pond, &end, sizeof(Pond)) == 0 else None

    def path_to(self, bytes data, int target):
        cdef State state
        self.load(data, &state)
        cdef const Pond* pond = <const Pond*>&state
        cdef Cells untried = springboards(&self.rules, pond, pond.turn)
        cdef Cells onward
        cdef int square
        if holds(neighbours(only(pond.frogs[pond.turn])), target):
            return []
        queue = [(pond.frogs[pond.turn], [])]
        for square, path in queue:
            if holds(LANDINGS[square][pond.numbers[square]], target):
                return [*path, target]
            onward = BY_EXACT_COUNT[square][pond.numbers[square]] & untried
            untried ^= onward
            while onward:
                square = take_cell(&onward)
                queue.append((square, [*path, square]))
        raise ValueError(f"the frog cannot reach square {target}")
