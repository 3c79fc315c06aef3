# The rules of Froggy Bottom: the state, the legal moves, and what each does.

cdef enum:
    WIDTH = 8
    HEIGHT = 6
    SQUARES = WIDTH * HEIGHT
    NUMBERS = 8  # a coin shows 1 to 7
    NEUTRAL = 2  # the third colour of coins, after the two seats'
    COLOURS = 3

cpdef enum Phase:
    PLACE_RIVAL
    PLACE_NEUTRAL
    PLACE_HOME
    REVEAL
    SLIDING
    MOVING
    FLIPPING
    OVER

cpdef enum Action:
    PLACE
    SLIDE
    SKIP
    FROG
    FLIP

cdef Cells POND = (<Cells>1 << SQUARES) - 1


cdef struct Rules:
    int coins[COLOURS][NUMBERS]  # how many show each number
    int player_coins  # of one colour, in all
    int neutral_coins
    int turn_cap
    int first_player
    bint random_layout
    bint slide_under_frog
    bint share_squares
    bint chain_on_blanks
    bint chain_on_rival_symbols
    bint frog_must_move
    bint repetition_draw


cdef struct Pond:
    Cells pads
    Cells symbols[COLOURS]  # the coins that are symbol-up
    UInt8 numbers[SQUARES]  # the jump from each square: 1 from a symbol or home, 0 from water
    UInt8 unseen[COLOURS][NUMBERS]
    UInt8 homes[2]  # these two are 0 until the seat has placed its home
    UInt8 frogs[2]
    UInt8 turn
    UInt8 phase
    UInt8 won  # by the seat whose turn it is
    UInt8 homes_placed
    int64_t turns
    # Whose coin each flipped pad was. It has no effect on play, so it comes last and is not hashed.
    Cells flipped[2]


cdef inline Move make_move(Action action, int detail, int square) noexcept nogil:
    """`detail` is the source of a SLIDE, or the number of a FLIP."""
    return action << 16 | detail << 8 | square


cdef inline Action action_of(Move move) noexcept nogil:
    return <Action>(move >> 16)


cdef inline int detail_of(Move move) noexcept nogil:
    return move >> 8 & 0xFF


cdef inline int square_of(Move move) noexcept nogil:
    return move & 0xFF


# ---- Hops

# Where one jump of each length from each square lands. Both are empty for length 0.
cdef Cells BY_EXACT_COUNT[SQUARES][NUMBERS]
cdef Cells LANDINGS[SQUARES][NUMBERS]  # those too that stop short at the edge


cdef void tabulate_jumps():
    cdef int square, number, step, room
    for square in range(SQUARES):
        x, y = column_of(square), row_of(square)
        for step, room in (-1, x), (1, WIDTH - 1 - x), (-ROW, y), (ROW, HEIGHT - 1 - y):
            for number in range(1, NUMBERS):
                if number <= room:
                    BY_EXACT_COUNT[square][number] |= only(square + step * number)
                if room:
                    LANDINGS[square][number] |= only(square + step * min(number, room))


tabulate_jumps()


cdef inline Cells symbols_up(const Pond* pond) noexcept nogil:
    return pond.symbols[0] | pond.symbols[1] | pond.symbols[NEUTRAL]


cdef inline bint has_home(const Pond* pond, int seat) noexcept nogil:
    """While one home is down, it is the turn of the seat that has none."""
    return pond.homes_placed > (seat == pond.turn)


cdef inline Cells goals(const Pond* pond, int seat) noexcept nogil:
    """What a frog has yet to reach next: any of its symbols, or after the last its home."""
    return pond.symbols[seat] if pond.symbols[seat] else only(pond.homes[seat])


cdef inline Cells open_to(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    return POND if rules.share_squares else POND & ~only(pond.frogs[1 - seat])


cdef inline Cells springboards(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    """The pads from which a frog that lands by exact count may hop on."""
    cdef Cells pads = pond.pads & open_to(rules, pond, seat) & ~goals(pond, seat)
    if not rules.chain_on_blanks:
        pads &= ~(only(pond.homes[0]) | only(pond.homes[1]))
    if not rules.chain_on_rival_symbols:
        pads &= ~pond.symbols[1 - seat]
    return pads


# A search through chains of hops, in which each pad is left at most once.
cdef struct Hops:
    Cells untried  # springboards
    Cells exact  # the squares landed on by exact count
    Cells landings


cdef inline void hop_from(const Pond* pond, Hops* hops, Cells takeoffs) noexcept nogil:
    cdef int square
    while takeoffs:
        hops.untried &= ~takeoffs
        while takeoffs:
            square = take_cell(&takeoffs)
            hops.exact |= BY_EXACT_COUNT[square][pond.numbers[square]]
            hops.landings |= LANDINGS[square][pond.numbers[square]]
        takeoffs = hops.exact & hops.untried


cdef inline Cells destinations(const Rules* rules, const Pond* pond) noexcept nogil:
    cdef Cells frog = only(pond.frogs[pond.turn])
    cdef Hops hops = Hops(springboards(rules, pond, pond.turn), 0, 0)
    hop_from(pond, &hops, frog)
    if rules.frog_must_move:
        hops.landings &= ~frog
    return (hops.landings | neighbours(frog)) & open_to(rules, pond, pond.turn)


# ---- Legal moves. Each `list_` function appends to `moves` and returns the new count.

cdef inline Cells frog_squares(const Pond* pond) noexcept nogil:
    return only(pond.frogs[0]) | only(pond.frogs[1])


cdef inline Cells movable(const Pond* pond) noexcept nogil:
    return pond.pads & ~symbols_up(pond) & ~frog_squares(pond)


cdef inline Cells berths(const Rules* rules, const Pond* pond) noexcept nogil:
    """The squares that a pad may slide to."""
    cdef Cells water = POND & ~pond.pads
    return water if rules.slide_under_frog else water & ~frog_squares(pond)


cdef inline int list_squares(Action action, Cells squares, Move* moves, int count) noexcept nogil:
    while squares:
        moves[count] = make_move(action, 0, take_cell(&squares))
        count += 1
    return count


cdef inline int list_slides(Cells targets, int step, Move* moves, int count) noexcept nogil:
    cdef int target
    while targets:
        target = take_cell(&targets)
        moves[count] = make_move(SLIDE, target - step, target)
        count += 1
    return count


cdef inline int list_moves(const Rules* rules, const Pond* pond, Move* moves) noexcept nogil:
    if pond.phase == MOVING:
        return list_squares(FROG, destinations(rules, pond), moves, 0)
    if pond.phase != SLIDING:
        return list_squares(PLACE, POND & ~pond.pads, moves, 0)
    cdef Cells pads = movable(pond)
    cdef Cells water = berths(rules, pond)
    moves[0] = make_move(SKIP, 0, 0)
    cdef int count = list_slides(pads >> ROW & water, -ROW, moves, 1)
    count = list_slides(leftward(pads) & water, -1, moves, count)
    count = list_slides(rightward(pads) & water, 1, moves, count)
    return list_slides(pads << ROW & water, ROW, moves, count)


cdef inline int decider(const Rules* rules, const Pond* pond) noexcept nogil:
    if pond.phase == SLIDING or pond.phase == MOVING:
        return pond.turn
    if pond.phase == OVER:
        return NOBODY
    if pond.phase < REVEAL and not rules.random_layout:
        return pond.turn
    return CHANCE


cdef inline int colour_to_flip(const Pond* pond) noexcept nogil:
    return NEUTRAL if pond.phase == REVEAL else pond.turn


cdef int list_outcomes(
    const Rules* rules, const Pond* pond, Move* moves, uint32_t* weights
) noexcept nogil:
    cdef int count = 0
    cdef int index, number
    if pond.phase < REVEAL:
        count = list_moves(rules, pond, moves)
        for index in range(count):
            weights[index] = 1
        return count
    cdef int colour = colour_to_flip(pond)
    cdef int square = first_cell(pond.symbols[NEUTRAL]) if colour == NEUTRAL else pond.frogs[colour]
    for number in range(1, NUMBERS):
        if pond.unseen[colour][number]:
            moves[count] = make_move(FLIP, number, square)
            weights[count] = pond.unseen[colour][number]
            count += 1
    return count


# ---- What moves do

cdef void place(const Rules* rules, Pond* pond, int square) noexcept nogil:
    cdef bint round_over
    pond.pads |= only(square)
    pond.numbers[square] = 1
    if pond.phase == PLACE_RIVAL:
        pond.symbols[1 - pond.turn] |= only(square)
        round_over = count_cells(pond.pads) == 2 * rules.player_coins
    elif pond.phase == PLACE_NEUTRAL:
        pond.symbols[NEUTRAL] |= only(square)
        round_over = count_cells(pond.symbols[NEUTRAL]) == rules.neutral_coins
    else:
        pond.homes[pond.turn] = square
        pond.frogs[pond.turn] = square
        pond.homes_placed += 1
        round_over = pond.homes_placed == 2
    pond.turn = rules.first_player if round_over else 1 - pond.turn
    pond.phase += round_over


cdef inline void slide(Pond* pond, int source, int target) noexcept nogil:
    cdef Cells both = only(source) | only(target)
    cdef int seat
    pond.pads ^= both
    pond.numbers[target] = pond.numbers[source]
    pond.numbers[source] = 0
    for seat in range(2):
        if pond.homes[seat] == source:
            pond.homes[seat] = target
        if holds(pond.flipped[seat], source):
            pond.flipped[seat] ^= both


cdef inline void end_turn(const Rules* rules, Pond* pond) noexcept nogil:
    pond.turns += 1
    if pond.won or pond.turns == rules.turn_cap:
        pond.phase = OVER
    else:
        pond.turn = 1 - pond.turn
        pond.phase = SLIDING


cdef inline void move_frog(const Rules* rules, Pond* pond, int square) noexcept nogil:
    pond.frogs[pond.turn] = square
    if holds(pond.symbols[pond.turn], square):
        pond.phase = FLIPPING
    else:
        pond.won = holds(goals(pond, pond.turn), square)
        end_turn(rules, pond)


cdef void flip(const Rules* rules, Pond* pond, int square, int number) noexcept nogil:
    cdef int colour = colour_to_flip(pond)
    pond.symbols[colour] ^= only(square)
    pond.unseen[colour][number] -= 1
    pond.numbers[square] = number
    if colour != NEUTRAL:
        pond.flipped[colour] |= only(square)
        end_turn(rules, pond)
    elif not pond.symbols[NEUTRAL]:
        pond.phase = SLIDING


cdef inline void play(const Rules* rules, Pond* pond, Move move) noexcept nogil:
    cdef Action action = action_of(move)
    if action == FROG:
        move_frog(rules, pond, square_of(move))
    elif action == FLIP:
        flip(rules, pond, square_of(move), detail_of(move))
    elif action == PLACE:
        place(rules, pond, square_of(move))
    else:
        if action == SLIDE:
            slide(pond, detail_of(move), square_of(move))
        pond.phase = MOVING
