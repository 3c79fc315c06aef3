"""Bullfrogs for two to four players, and its solitaire game. docs/games/bullfrogs.md has the
rulings."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memmove, memset

from _frogai.bits cimport count_bits, lowest_bit
from _frogai.encoding cimport Encoding, ratio, seats_after
from _frogai.game cimport (
    CHANCE,
    MAX_MOVES,
    NOBODY,
    Engine,
    Evaluation,
    Features,
    Move,
    State,
    UInt8,
    hash_bytes,
)
from _frogai.random cimport Random, random_below, random_index

include "table.pxi"
include "pond.pxi"
include "actions.pxi"
include "battles.pxi"
include "isaac.pxi"
include "turns.pxi"
include "evaluation.pxi"
include "features.pxi"
include "move_features.pxi"
include "encoding.pxi"


@cython.final
cdef class Bullfrogs(Engine):
    cdef Rules rules

    def __init__(self, dict rules):
        self.rules = rules
        self.declare(1 if self.rules.solitaire else self.rules.colours, sizeof(Table))
        self.feature_counts = [index_of(<const char*>FEATURE.setup), *[sizeof(FeatureSpace)] * 2]
        self.move_feature_count = sizeof(MoveSpace)
        if self.rules.solitaire:
            # One side could at most win every card and have every piece on the Log.
            self.max_payoff = (
                DIRECTIONS * self.rules.points[<int>STARTING_PAD]
                + sum([self.rules.copies[kind] * self.rules.points[kind] for kind in range(KINDS)])
                + self.rules.frogs + 2 * self.rules.bullfrogs + LOG_BONUS
            )
            self.min_payoff = -self.max_payoff
            self.swing = self.max_payoff / 4

    def unpack(self, bytes data):
        cdef State state
        self.load(data, &state)
        cdef Table* table = <Table*>&state
        return {
            "phase": table.phase,
            "turn": table.turn,
            "actions_left": table.actions_left,
            "winner": table.winner,
            "jumped": table.jumped,
            "focus": table.focus,
            "isaac": table.isaac,
            "won": table.won,
            "players": [table.players[colour] for colour in range(self.rules.colours)],
            "pads": [table.pads[index] for index in range(table.count)],
        }

    def has_unknown_cards(self, bytes data, int seat):
        cdef State state
        self.load(data, &state)
        return (<Table*>&state).players[seat].unknown != 0

    def pack(self, dict fields):
        cdef State state
        cdef Table* table = <Table*>&state
        cdef Player* player
        cdef Pad pad
        cdef int colour, kind, card
        memset(&state, 0, sizeof(State))
        table.phase = fields["phase"]
        table.turn = fields["turn"]
        table.actions_left = fields["actions_left"]
        table.winner = fields["winner"]
        table.jumped = fields["jumped"]
        table.focus = fields["focus"]
        table.isaac = fields["isaac"]
        table.won = fields["won"]
        for colour, given in enumerate(fields["players"]):
            player = &table.players[colour]
            player.hand = given["hand"]
            player.unknown = given["unknown"]
            player.pile = given["pile"]
            player.unplayed = given["unplayed"]
            player.supply = given["supply"]
            player.lost_bullfrogs = given["lost_bullfrogs"]
            player.held = player.unknown
            for kind in range(KINDS):
                player.held += player.hand[kind]
            for card in range(<int>LOG):
                player.points += table.won[colour][card] * card_value(&self.rules, card, colour)
            table.turns_left += player.held + player.pile
        for given in fields["pads"]:
            memset(&pad, 0, sizeof(Pad))
            pad.cell = given["cell"]
            pad.card = given["card"]
            pad.deployed = given["deployed"]
            pad.pieces = given["pieces"]
            pad.spaces = self.rules.spaces[pad.card]
            pad.room = pad.spaces
            if pad.card != LOG:
                for colour in range(COLOURS):
                    pad.room -= pad.pieces[FROG][colour] + pad.pieces[BULLFROG][colour]
            lay(table, &pad)
        link_neighbours(table)
        return self.dump(&state)

    cdef void start(self, State* state) noexcept nogil:
        set_up(&self.rules, <Table*>state)

    cdef int player(self, const State* state) noexcept nogil:
        return decider(&self.rules, <const Table*>state)

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        return list_moves(&self.rules, <const Table*>state, moves)

    cdef void apply(self, State* state, Move move) noexcept nogil:
        apply_move(&self.rules, <Table*>state, move)

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        final_points(&self.rules, <const Table*>state, scores)
        if self.rules.solitaire:
            scores[0] -= scores[ISAAC]

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        cdef int scores[COLOURS]
        cdef long rank[COLOURS]
        cdef int seat
        self.scores(state, scores)
        if self.rules.solitaire:
            payoffs[0] = scores[0]
            return
        for seat in range(self.players):
            rank[seat] = scores[seat] * 256 + strength_on_pads(<const Table*>state, seat)
        self.share_victory(rank, payoffs)

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        cdef const Table* table = <const Table*>state
        if table.phase == ISAAC_ROLL:
            return list_rolls(&self.rules, moves, weights)
        return list_draws(table, moves, weights)

    cdef int source(self, const State* state) noexcept nogil:
        return (<const Table*>state).turn

    cdef Move roll(self, const State* world, Random* random) noexcept nogil:
        return random_outcome(&self.rules, <const Table*>world, random)

    cdef bint has_secrets(self, const State* state) noexcept nogil:
        cdef int seat
        if not self.rules.solitaire:
            for seat in range(self.players):
                if (<const Table*>state).players[seat].pile:
                    return True
        return False

    cdef uint32_t witnesses(self, const State* state, Move move) noexcept nogil:
        if verb_of(move) == DO_DRAW:
            return 1 << (<const Table*>state).turn
        return (1 << self.players) - 1

    cdef Move mask(self, const State* state, Move move) noexcept nogil:
        return make_move(DO_DRAW, 0, KINDS)

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        cdef Table* table = <Table*>state
        cdef int rival
        for rival in range(self.players):
            if rival != seat:
                memset(table.players[rival].hand, 0, KINDS)
                table.players[rival].unknown = table.players[rival].held

    cdef void determinise(self, State* view, Random* random) noexcept nogil:
        cdef Player* player
        cdef int seat
        for seat in range(self.players):
            player = &(<Table*>view).players[seat]
            while player.unknown:
                player.hand[random_unseen(player, random)] += 1
                player.unknown -= 1

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        cdef const Table* table = <const Table*>world
        cdef float points[COLOURS]
        expect_points(&self.rules, table, points)
        if self.rules.solitaire:
            points[0] -= points[ISAAC]
            evaluation.payoff[0] = min(max(points[0], self.min_payoff), self.max_payoff)
            evaluation.margin[0] = (evaluation.payoff[0] / self.max_payoff + 1) / 2
        else:
            self.forecast(points, temperature_of(table), evaluation)

    cdef void extract_features(
        self, const State* world, int viewer, Features* features
    ) noexcept nogil:
        note_table(&self.rules, <const Table*>world, viewer, features)

    cdef void describe_moves(
        self, const State* world, const Move* moves, int count, MoveFeatures* shared,
        MoveFeatures* each,
    ) noexcept nogil:
        tag_moves(&self.rules, <const Table*>world, moves, count, shared, each)

    cdef int distinct_moves(self, const State* world, Move* moves) noexcept nogil:
        cdef const Table* table = <const Table*>world
        cdef int count = list_moves(&self.rules, table, moves)
        # After the last battle of the game, where a pad slides to changes no score.
        return 1 if table.phase == SLIDE and not table.turns_left else count

    cdef bint chooses_by_secret(self, const State* world) noexcept nogil:
        return (<const Table*>world).phase in (PLAY, DEAL, DRAW) and self.has_secrets(world)

    cdef bint draws_for_later(self, const State* world) noexcept nogil:
        return (<const Table*>world).phase == DRAW and not self.rules.solitaire

    cdef bint may_end_this_turn(self, const State* world) noexcept nogil:
        cdef const Table* table = <const Table*>world
        return table.turns_left <= (table.phase == PLAY)

    cdef bint is_quiet(self, const State* world) noexcept nogil:
        cdef const Table* table = <const Table*>world
        # Between turns the evaluator does not mind where pads lie, but it knows a finished game.
        return table.phase == SLIDE and table.turns_left

    cdef void quiesce(self, State* world) noexcept nogil:
        """Takes the battles in any order, up to a jump that holds a choice."""
        cdef Table* table = <Table*>world
        cdef Move moves[MAX_MOVES]
        while table.phase == BATTLE or table.phase == JUMP:
            if list_moves(&self.rules, table, moves) > 1 and table.phase == JUMP:
                return
            apply_move(&self.rules, table, moves[0])

    cdef void playout(self, State* world, Random* random) noexcept nogil:
        cdef const Rules* rules = &self.rules
        cdef Table* table = <Table*>world
        cdef Move moves[MAX_MOVES]
        cdef Move move
        while table.phase != OVER:
            if decider(rules, table) == CHANCE:
                move = random_outcome(rules, table, random)
            else:
                move = moves[random_below(random, list_moves(rules, table, moves))]
            apply_move(rules, table, move)

    cdef uint64_t hash(self, const State* world) noexcept nogil:
        return hash_bytes(world, bytes_in_use(<const Table*>world))
