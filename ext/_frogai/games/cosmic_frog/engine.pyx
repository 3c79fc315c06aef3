"""Cosmic Frog, by Jim Felli: giant frogs harvest a shattered world, and rob each other of it.

Three to six frogs, with all sixteen abilities and all eight variants. The parts follow the
rulebook's chapters, and docs/games/cosmic-frog-play.md gives the order of play that they share.
"""

cimport cython
from libc.math cimport INFINITY, floorf, sqrtf
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcmp, memcpy, memmove, memset

from _frogai.atomics cimport load_relaxed64, store_relaxed64
from _frogai.bits cimport count_bits, lowest_bit
from _frogai.encoding cimport Encoding, ratio, seats_after
from _frogai.game cimport (
    CHANCE,
    MAX_MOVES,
    MAX_SEATS,
    NOBODY,
    Engine,
    Evaluation,
    Features,
    Int8,
    Move,
    State,
    UInt8,
)
from _frogai.random cimport Random, random_below, random_index, scramble

include "table.pxi"
include "rules.pxi"
include "frogs.pxi"
include "shard.pxi"
include "setup.pxi"
include "abilities.pxi"
include "powers.pxi"
include "turns.pxi"
include "actions.pxi"
include "combat.pxi"
include "raids.pxi"
include "events.pxi"
include "scoring.pxi"
include "phases.pxi"
include "evaluation.pxi"
include "ending.pxi"
include "features.pxi"
include "pruning.pxi"
include "encoding.pxi"
include "queries.pxi"


@cython.final
cdef class CosmicFrog(Engine):
    cdef Rules rules

    def __init__(self, Setup setup):
        self.rules.setup = setup
        prepare_seats(&self.rules)
        prepare_cards(&self.rules)
        prepare_mat(&self.rules)
        prepare_scoring(&self.rules.setup, &self.rules.scoring)
        prepare_evaluation(&self.rules)
        prepare_ending(&self.rules)
        self.declare(setup.players, sizeof(Table))
        self.side = setup.side
        self.side_count = self.rules.sides
        self.has_reserves = True
        self.feature_counts = [
            index_of(<const char*>FEATURE.setup),
            index_of(<const char*>FEATURE.ending),
            sizeof(FeatureSpace),
        ]

    def pack(self, Table fields):
        survey(&self.rules, &fields)
        return self.dump(<State*>&fields)

    def unpack(self, bytes data):
        cdef State state
        self.load(data, &state)
        return (<Table*>&state)[0]

    def names_all_seen_by(self, bytes data, int seat):
        cdef State state
        cdef const Card* card
        cdef int place
        self.load(data, &state)
        for place in range(CARD_PLACES):
            card = card_at(<const Table*>&state, place)
            if card.ability == UNKNOWN and card.seen_by >> seat & 1:
                return False
        return True

    def interjections_of(self, bytes data):
        cdef State state
        cdef Move moves[MAX_MOVES]
        self.load(data, &state)
        cdef int count = list_interjections(&self.rules, <const Table*>&state, moves)
        return [moves[index] for index in range(count)]

    # ---- Rules

    cdef void start(self, State* state) noexcept nogil:
        set_table(&self.rules, <Table*>state)

    cdef int player(self, const State* state) noexcept nogil:
        return to_move(<const Table*>state)

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        return list_moves(&self.rules, <const Table*>state, moves)

    cdef void apply(self, State* state, Move move) noexcept nogil:
        play(&self.rules, <Table*>state, move)

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        cdef int seat
        for seat in range(self.players):
            scores[seat] = vault_score(&self.rules, &(<const Table*>state).vaults[self.side[seat]])

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        cdef int scores[MAX_SEATS]
        cdef long rank[MAX_SEATS]
        cdef int seat
        self.scores(state, scores)
        for seat in range(self.players):
            rank[seat] = scores[seat]
        self.share_victory(rank, payoffs)

    cdef bint capped(self, const State* state) noexcept nogil:
        return (<const Table*>state).rounds == self.rules.setup.round_cap

    # ---- Chance

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        return list_outcomes(&self.rules, <const Table*>state, moves, weights)

    cdef int source(self, const State* state) noexcept nogil:
        cdef const Table* table = <const Table*>state
        if table.phase in (PHASE_COMBAT_ROLL, PHASE_RAID_ROLL, PHASE_RETURN_ROLL):
            return PHASE_OVER + table.subject
        return table.phase

    # ---- Secrets

    cdef bint has_secrets(self, const State* state) noexcept nogil:
        return True

    cdef uint32_t witnesses(self, const State* state, Move move) noexcept nogil:
        cdef const Table* table = <const Table*>state
        if kind_of(move) == MOVE_KEEP:
            return audience(&self.rules, table)
        if kind_of(move) == MOVE_DRAW or kind_of(move) == MOVE_LOOK:
            return audience(&self.rules, table) | card_in_question(table).seen_by
        return self.rules.everyone

    cdef Move mask(self, const State* state, Move move) noexcept nogil:
        if kind_of(move) in (MOVE_KEEP, MOVE_DRAW, MOVE_LOOK):
            return with_detail(kind_of(move), UNKNOWN)
        return move

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        hide_cards(<Table*>state, seat)

    cdef void determinise(self, State* view, Random* random) noexcept nogil:
        guess_cards(<Table*>view, random)

    # ---- Aids to search

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        cdef const Table* table = <const Table*>world
        cdef Ledger ledger
        cdef float by_side[MAX_SEATS]
        cdef float points[MAX_SEATS]
        cdef float temperature = 1
        cdef int index
        if table.phase in (PHASE_BACKS, PHASE_OVER):
            for index in range(self.side_count):
                by_side[index] = vault_score(&self.rules, &table.vaults[index])
        else:
            temperature = appraise(&self.rules, table, &ledger, by_side)
        for index in range(self.players):
            points[index] = by_side[self.side[index]]
        self.forecast(points, temperature, evaluation)
        if table.phase == PHASE_OVER:
            self.payoffs(world, evaluation.payoff)

    cdef void extract_features(
        self, const State* world, int viewer, Features* features
    ) noexcept nogil:
        note_table(&self.rules, <const Table*>world, viewer, features)

    cdef int search_moves(self, const State* world, Move* moves) noexcept nogil:
        cdef const Table* table = <const Table*>world
        if table.aim.power:
            return list_search_answers(&self.rules, table, moves)
        return list_search_moves(&self.rules, table, moves)

    cdef bint chooses_by_secret(self, const State* world) noexcept nogil:
        cdef const Table* table = <const Table*>world
        cdef int player = to_move(table)
        if table.phase in (PHASE_DRAW, PHASE_LOOK, PHASE_KEEP):
            return True
        if player < 0:
            return False
        return not table.frogs[player].face_up or not table.frogs[frog_asked(table)].face_up

    cdef bint may_end_this_turn(self, const State* world) noexcept nogil:
        return cards_in_deck(&self.rules, <const Table*>world) == 0

    cdef int reserves(self, const State* world, int seat) noexcept nogil:
        cdef const Frog* frog = &(<const Table*>world).frogs[seat]
        return frog.oomph + (not frog.face_up)

    cdef void playout(self, State* world, Random* random) noexcept nogil:
        cdef Table* table = <Table*>world
        cdef Move moves[MAX_MOVES]
        cdef uint32_t weights[MAX_MOVES]
        cdef int choice
        while table.phase != PHASE_OVER:
            if to_move(table) == CHANCE:
                choice = list_outcomes(&self.rules, table, moves, weights)
                choice = random_index(random, weights, choice)
            else:
                choice = random_below(random, list_moves(&self.rules, table, moves))
            play(&self.rules, table, moves[choice])
