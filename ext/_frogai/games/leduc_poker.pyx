"""Leduc poker for two, with OpenSpiel's rules. It is the smallest example of a game with secrets.

The deck is two jacks, two queens and two kings. Each player antes 1 and gets one card. There are
two rounds of betting, with one public card between them. Seat 0 opens both; a round allows two
raises, of 2 in the first and 4 in the second. A pair with the public card wins, or else the higher
card. The payoff is chips won.
"""

cimport cython
from libc.stdint cimport uint32_t

from _frogai.encoding cimport Encoding, ratio
from _frogai.game cimport CHANCE, NOBODY, Engine, Move, Evaluation, State, UInt8
from _frogai.random cimport Random, random_below

# The numbers of cards and bets are those in leduc_poker.proto.
cdef enum:
    JACK = 1
    KING = 3
    UNKNOWN = 4
    PUBLIC = 2  # the index of the public card
    COPIES = 2
    DECK = 6
    MOST_RAISES = 2
    MOST_CHIPS = 13

# A move is a bet, or one of the last two plus a card.
cpdef enum LeducMove:
    FOLD = 1
    CALL = 2
    RAISE = 3
    DEAL = 8
    SHOW = 16

cdef enum Phase:
    DEALING
    BETTING
    SHOWING
    SHOWN
    FOLDED


cdef packed struct Deal:
    UInt8 cards[3]  # 0 until dealt
    UInt8 dealt
    UInt8 bets[8]
    UInt8 bet_count
    UInt8 shown
    UInt8 phase
    UInt8 turn
    UInt8 raises  # this round
    UInt8 chips[2]  # in the pot


cdef inline int copies_unseen(const Deal* deal, int card) noexcept nogil:
    return COPIES - (deal.cards[0] == card) - (deal.cards[1] == card) - (deal.cards[2] == card)


cdef inline int random_unseen(const Deal* deal, Random* random) noexcept nogil:
    cdef int jacks = copies_unseen(deal, JACK)
    cdef int below_kings = jacks + copies_unseen(deal, JACK + 1)
    cdef int ticket = random_below(random, below_kings + copies_unseen(deal, KING))
    return JACK + (ticket >= jacks) + (ticket >= below_kings)


cdef inline int showdown(int first, int second, int public) noexcept nogil:
    """1 if the first card wins, -1 if the second does, and 0 for a split pot."""
    first += KING * (first == public)
    second += KING * (second == public)
    return (first > second) - (first < second)


cdef inline void bet(Deal* deal, Move move) noexcept nogil:
    # Seat 0 checks only as a round's first bet; every other call closes the round.
    cdef bint opening_check = deal.turn == 0 and not deal.raises
    deal.bets[deal.bet_count] = move
    deal.bet_count += 1
    if move == FOLD:
        deal.phase = FOLDED
        return
    deal.chips[deal.turn] = deal.chips[deal.turn ^ 1]
    if move == RAISE:
        deal.chips[deal.turn] += 4 if deal.cards[PUBLIC] else 2
        deal.raises += 1
    deal.turn ^= 1
    if move == CALL and not opening_check:
        deal.phase = SHOWING if deal.cards[PUBLIC] else DEALING
        deal.turn = 0
        deal.raises = 0


@cython.final
cdef class LeducPoker(Engine):
    def __init__(self):
        self.declare(2, sizeof(Deal))
        self.min_payoff = -MOST_CHIPS
        self.max_payoff = MOST_CHIPS
        self.swing = MOST_CHIPS

    def unpack(self, bytes data):
        cdef State state
        self.load(data, &state)
        return (<Deal*>&state)[0]

    cdef void start(self, State* state) noexcept nogil:
        (<Deal*>state).chips[0] = (<Deal*>state).chips[1] = 1

    cdef int player(self, const State* state) noexcept nogil:
        cdef const Deal* deal = <const Deal*>state
        if deal.phase == BETTING:
            return deal.turn
        return NOBODY if deal.phase >= SHOWN else CHANCE

    cdef int moves(self, const State* state, Move* moves) noexcept nogil:
        cdef const Deal* deal = <const Deal*>state
        cdef int count = deal.raises != 0
        moves[0] = FOLD
        moves[count] = CALL
        moves[count + 1] = RAISE
        return count + 1 + (deal.raises < MOST_RAISES)

    cdef int outcomes(self, const State* state, Move* moves, uint32_t* weights) noexcept nogil:
        cdef const Deal* deal = <const Deal*>state
        cdef int count = 0
        cdef int card
        if deal.phase == SHOWING and deal.cards[deal.shown] != UNKNOWN:
            moves[0] = SHOW + deal.cards[deal.shown]
            weights[0] = 1
            return 1
        for card in range(JACK, KING + 1):
            moves[count] = (SHOW if deal.phase == SHOWING else DEAL) + card
            weights[count] = copies_unseen(deal, card)
            count += weights[count] != 0
        return count

    cdef int source(self, const State* state) noexcept nogil:
        return (<const Deal*>state).phase

    cdef Move roll(self, const State* world, Random* random) noexcept nogil:
        cdef const Deal* deal = <const Deal*>world
        if deal.phase == SHOWING:
            return SHOW + deal.cards[deal.shown]
        return DEAL + random_unseen(deal, random)

    cdef void apply(self, State* state, Move move) noexcept nogil:
        cdef Deal* deal = <Deal*>state
        if move > SHOW:
            deal.cards[deal.shown] = move - SHOW
            deal.shown += 1
            deal.phase = SHOWN if deal.shown == 2 else SHOWING
        elif move > DEAL:
            deal.cards[deal.dealt] = move - DEAL
            deal.dealt += 1
            deal.phase = DEALING if deal.dealt == 1 else BETTING
        else:
            bet(deal, move)

    cdef void scores(self, const State* state, int* scores) noexcept nogil:
        cdef const Deal* deal = <const Deal*>state
        scores[0] = 0
        if deal.phase == FOLDED:
            scores[0] = deal.chips[1] if deal.turn else -deal.chips[0]
        elif deal.phase == SHOWN:
            scores[0] = deal.chips[0] * showdown(deal.cards[0], deal.cards[1], deal.cards[PUBLIC])
        scores[1] = -scores[0]

    cdef void payoffs(self, const State* state, float* payoffs) noexcept nogil:
        cdef int scores[2]
        self.scores(state, scores)
        payoffs[0] = scores[0]
        payoffs[1] = scores[1]

    cdef bint has_secrets(self, const State* state) noexcept nogil:
        return (<const Deal*>state).phase != SHOWN

    cdef uint32_t witnesses(self, const State* state, Move move) noexcept nogil:
        cdef const Deal* deal = <const Deal*>state
        return 1 << deal.dealt if deal.dealt < PUBLIC else 3

    cdef Move mask(self, const State* state, Move move) noexcept nogil:
        return DEAL + UNKNOWN

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        cdef Deal* deal = <Deal*>state
        if deal.shown <= seat ^ 1 < deal.dealt:
            deal.cards[seat ^ 1] = UNKNOWN

    cdef void determinise(self, State* view, Random* random) noexcept nogil:
        cdef Deal* deal = <Deal*>view
        cdef int seat
        for seat in range(2):
            if deal.cards[seat] == UNKNOWN:
                deal.cards[seat] = random_unseen(deal, random)

    cdef void evaluate(self, const State* world, Evaluation* evaluation) noexcept nogil:
        """What seat 0 would win on average if both players called from here on."""
        cdef const Deal* deal = <const Deal*>world
        cdef float edge = 0
        cdef int card
        if deal.dealt > PUBLIC:
            edge = showdown(deal.cards[0], deal.cards[1], deal.cards[PUBLIC])
        elif deal.dealt == PUBLIC:
            for card in range(JACK, KING + 1):
                edge += copies_unseen(deal, card) * showdown(deal.cards[0], deal.cards[1], card)
            edge /= DECK - PUBLIC
        evaluation.payoff[0] = edge * max(deal.chips[0], deal.chips[1])
        evaluation.payoff[1] = -evaluation.payoff[0]
        if deal.phase == FOLDED:
            self.payoffs(world, evaluation.payoff)
        evaluation.margin[0] = (1 + evaluation.payoff[0] / MOST_CHIPS) / 2
        evaluation.margin[1] = 1 - evaluation.margin[0]

    cdef void playout(self, State* world, Random* random) noexcept nogil:
        cdef Move moves[3]
        while self.player(world) != NOBODY:
            if self.player(world) == CHANCE:
                self.apply(world, self.roll(world, random))
            else:
                bet(<Deal*>world, moves[random_below(random, self.moves(world, moves))])


cdef struct Tensor:
    float seat[2]
    float cards[3][KING]
    float chips[2]
    float bets[8][<int>RAISE]


@cython.final
cdef class LeducPokerEncoding(Encoding):
    def __init__(self, LeducPoker engine):
        self.declare(engine, RAISE, sizeof(Tensor))

    cdef int action(self, const State* view, int seat, Move move) noexcept nogil:
        return move - FOLD

    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil:
        cdef const Deal* deal = <const Deal*>view
        cdef Tensor* seen = <Tensor*>tensor
        cdef int index, card
        seen.seat[seat] = 1
        for index in range(3):
            card = deal.cards[index if index == PUBLIC else index ^ seat]
            if JACK <= card <= KING:
                seen.cards[index][card - JACK] = 1
        for index in range(2):
            seen.chips[index] = ratio(deal.chips[index ^ seat], MOST_CHIPS)
        for index in range(deal.bet_count):
            seen.bets[index][deal.bets[index] - FOLD] = 1
