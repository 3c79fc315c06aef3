"""Jumping Frog, by Lars Wagner Hansen. docs/games/jumping-frog.md gives the rulings."""

from libc.math cimport sqrtf
from libc.stdint cimport int16_t, uint32_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from _frogai.bits cimport highest_bit
from _frogai.encoding cimport Encoding, ratio, seats_after
from _frogai.game cimport (
    CHANCE, MAX_MOVES, NOBODY, Features, Engine, Move, Evaluation, State, UInt8
)
from _frogai.games.bitboard cimport (
    ROW,
    Cells,
    column_of,
    count_cells,
    diagonals,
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
include "pruning.pxi"
include "evaluation.pxi"
include "features.pxi"
include "move_features.pxi"
include "encoding.pxi"


def split_move(Move move):
    return Action(action_of(move)), subject_of(move), cell_of(move)


cdef class JumpingFrog(Engine):
    cdef Rules rules

    def __init__(self, Rules rules):
        self.rules = rules
        self.declare(rules.players, sizeof(Race))
        self.feature_counts = [index_of(<const char*>FEATURE.setup), *[sizeof(FeatureSpace)] * 2]
        self.move_feature_count = sizeof(MoveSpace)

    cdef void start(self, State* state) noexcept nogil:
        cdef Race* race = <Race*>state
        cdef int seat, tile
        for seat in range(self.players):
            race.frogs[seat] = self.rules.start
            race.flies[seat] = self.rules.starting_flies
            race.powers[seat] = 1 << SPLASH | 1 << LEAP | 1 << CORNER
        for tile in range(TILE_KINDS):
            race.spare[tile] = self.rules.tiles[tile]
        race.heat = 1
        race.phase = FIRST_PLAYER

    cdef int player(self, const State* state) noexcept nogil:
        return decider(&self.rules, <const Race*>state)

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        return list_moves(&self.rules, <const Race*>state, moves)

    cdef void apply(self, State* state, Move move) noexcept nogil:
        play(&self.rules, <Race*>state, move)

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        cdef int seat
        for seat in range(self.players):
            scores[seat] = score(<const Race*>state, seat)

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        cdef const Race* race = <const Race*>state
        cdef long rank[MAX_FROGS]
        cdef int seat
        for seat in range(self.players):
            # Golden flies break a tie, then unused powers. Nobody has four of either.
            rank[seat] = 4 * score(race, seat) + race.golden_flies[seat]
            rank[seat] = 4 * rank[seat] + unused_powers(race, seat)
        self.share_victory(rank, payoffs)

    cdef bint capped(self, const State* state) noexcept nogil:
        return (<const Race*>state).capped_heats > 0

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        return list_outcomes(&self.rules, <const Race*>state, moves, weights)

    cdef int source(self, const State* state) noexcept nogil:
        return (<const Race*>state).phase

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        cdef const Race* race = <const Race*>world
        cdef Rings rings
        cdef Runner runners[MAX_FROGS]
        cdef float points[MAX_FROGS]
        cdef int seat
        if race.phase == OVER:
            # A win has the widest margin of all, so that nothing is gained by putting it off.
            self.payoffs(world, evaluation.payoff)
            self.payoffs(world, evaluation.margin)
            return
        self.forecast(points, expect_points(&self.rules, race, &rings, runners, points), evaluation)
        for seat in range(self.players):
            evaluation.payoff[seat] += UPSET * (<float>1 / self.players - evaluation.payoff[seat])

    cdef void extract_features(
        self, const State* world, int viewer, Features* features
    ) noexcept nogil:
        note_race(&self.rules, <const Race*>world, features)

    cdef void describe_moves(
        self, const State* world, const Move* moves, int count, MoveFeatures* shared,
        MoveFeatures* each,
    ) noexcept nogil:
        tag_moves(&self.rules, <const Race*>world, moves, count, shared, each)

    cdef int search_moves(self, const State* world, Move* moves) noexcept nogil:
        return list_search_moves(&self.rules, <const Race*>world, moves)

    cdef bint may_end_this_turn(self, const State* world) noexcept nogil:
        return may_end(&self.rules, <const Race*>world)

    cdef void quiesce(self, State* world) noexcept nogil:
        cdef Race* race = <Race*>world
        if race.splashing:
            return
        if race.phase == PUSHING:
            push(&self.rules, race)
        if race.phase == ENDING and not jumps_left(race):
            end_turn(&self.rules, race)

    cdef void playout(self, State* world, Random* random) noexcept nogil:
        cdef Race* race = <Race*>world
        cdef Move moves[MAX_MOVES]
        cdef int count
        while decider(&self.rules, race) == CHANCE:
            self.apply(world, self.roll(world, random))
        while race.phase != OVER:
            count = list_moves(&self.rules, race, moves)
            play(&self.rules, race, moves[random_below(random, count) if count > 1 else 0])

    # ---- The face to Python: engine.pyi documents it

    def pack(self, Race race):
        cdef State state
        memcpy(&state, &race, sizeof(Race))
        return self.dump(&state)

    def unpack(self, bytes data):
        cdef State state
        self.load(data, &state)
        return (<Race*>&state)[0]

    def room_in(self, bytes data):
        cdef State state
        self.load(data, &state)
        return with_room(&self.rules, <Race*>&state)

    def can_send(self, bytes data):
        cdef State state
        self.load(data, &state)
        return splash_goes_on(&self.rules, <Race*>&state)
