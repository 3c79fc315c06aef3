# The hand-written evaluator of Froggy Bottom: how many turns each frog needs to finish.
#
# The next goal costs the turns that it takes to get there, with a slide on each. The later ones
# cost more the farther they lie from each other, and the fewer pads lead to them.

cdef float W[24]
W[:] = [
    1.3, 0.9, 0.15, 0.3, 0.15, 0.08, 0.1, 0.05, 0.5, 0.6, 0.25, 0.1,
    0.15, 0.3, 0.1, 0.5, 0.1, 0.3, 0, 0, 0, 0, 0, 0,
]


def tune(values):
    for index, value in enumerate(values):
        W[index] = value
    return [W[index] for index in range(24)]


cdef enum:
    FARTHEST_TURN = 4  # a goal that is farther than this counts as one turn farther
    MAX_STOPS = 6  # five symbols and a home


cdef inline int swims_between(int first, int second) noexcept nogil:
    return abs(column_of(first) - column_of(second)) + abs(row_of(first) - row_of(second))


cdef float tour_length(Cells stops) noexcept nogil:
    """The turns lost between stops, along their shortest spanning tree (Prim, 1957)."""
    cdef int squares[MAX_STOPS]
    cdef int gaps[MAX_STOPS]
    cdef int count = 0
    cdef int index, closest
    cdef float turns = 0
    if not stops:
        return 0
    cdef int joined = take_cell(&stops)
    while stops:
        squares[count] = take_cell(&stops)
        gaps[count] = SQUARES
        count += 1
    while count:
        closest = 0
        for index in range(count):
            gaps[index] = min(gaps[index], swims_between(joined, squares[index]))
            if gaps[index] < gaps[closest]:
                closest = index
        if gaps[closest] > 1:
            turns += W[3] + W[5] * (gaps[closest] - 2)
        joined = squares[closest]
        count -= 1
        squares[closest] = squares[count]
        gaps[closest] = gaps[count]
    return turns


cdef inline void slide_and_hop(
    const Pond* pond, Hops* hops, Cells pads, Cells water
) noexcept nogil:
    """Adds the hops that open if one of `pads` slides onto water where the frog can take off.

    It overlooks that the pad has then left its own square.
    """
    cdef Cells targets = water & neighbours(pads)
    cdef Cells sources
    cdef int target, number
    while targets:
        target = take_cell(&targets)
        sources = neighbours(only(target)) & pads
        while sources:
            number = pond.numbers[take_cell(&sources)]
            hops.exact |= BY_EXACT_COUNT[target][number]
            hops.landings |= LANDINGS[target][number]
    hop_from(pond, hops, hops.exact & hops.untried)


cdef float turns_to_goals(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    """The turns to the nearest goal, and a share of those to the others."""
    cdef Cells targets = goals(pond, seat)
    cdef Cells water = berths(rules, pond)
    cdef Cells pads = movable(pond)
    cdef Cells reached = only(pond.frogs[seat])
    cdef Cells takeoffs = reached
    cdef Cells tried_water = 0
    cdef Cells direct, fresh
    cdef Hops hops = Hops(springboards(rules, pond, seat), 0, 0)
    cdef bint moves_now = seat == pond.turn
    cdef bint may_slide = not (moves_now and pond.phase == MOVING)
    # A home that can slide is as good as reached from the water beside it.
    cdef Cells home_berths = neighbours(targets & pads) & water
    cdef float nearest = 0
    cdef float others = 0
    cdef float cost
    cdef int turn, found
    for turn in range(FARTHEST_TURN):
        hop_from(pond, &hops, takeoffs & pond.pads)
        direct = hops.landings | neighbours(reached) & POND
        fresh = direct
        if may_slide:
            if direct & home_berths:
                fresh |= targets
            water &= ~tried_water
            tried_water = (hops.exact | takeoffs) & water
            slide_and_hop(pond, &hops, pads, tried_water)
            fresh |= hops.landings
        may_slide = True
        fresh &= open_to(rules, pond, seat)
        if fresh & targets:
            found = count_cells(fresh & targets)
            others += W[4] * turn * found + W[6] * count_cells(fresh & targets & ~direct)
            if nearest == 0:
                nearest = 1 + W[1] * turn
                if not direct & targets:
                    nearest += W[2] if moves_now and turn == 0 else W[13]
                if not moves_now or turn > 0:
                    nearest += W[10] / found
                if not pond.symbols[seat]:
                    nearest += W[18] * turn + (W[19] if not moves_now or turn > 0 else 0)
            targets &= ~fresh
            if not targets:
                return nearest + others
        takeoffs = fresh & ~reached
        reached |= fresh
    if nearest == 0:
        nearest = 1 + W[1] * FARTHEST_TURN + W[10]
    return nearest + others + W[4] * FARTHEST_TURN * count_cells(targets)


cdef float approaches(const Pond* pond, int seat) noexcept nogil:
    """How many pads can be expected to be one jump from a seat's symbols, whatever they hide."""
    cdef Cells pads = pond.pads & ~pond.symbols[1 - seat]
    cdef int colour, square, number, hits, coins
    cdef float total = 0
    while pads:
        square = take_cell(&pads)
        colour = seat if holds(pond.symbols[seat], square) else NEUTRAL
        if not holds(pond.symbols[colour], square):
            total += count_cells(LANDINGS[square][pond.numbers[square]] & pond.symbols[seat])
            continue
        hits = 0
        coins = 0
        for number in range(1, NUMBERS):
            if LANDINGS[square][number] & pond.symbols[seat]:
                hits += pond.unseen[colour][number] * count_cells(
                    LANDINGS[square][number] & pond.symbols[seat]
                )
            coins += pond.unseen[colour][number]
        total += <float>hits / coins
    return total


cdef float turns_in_prospect(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    """The turns that a seat will need, judged before the numbers are known."""
    cdef Cells stops = pond.symbols[seat]
    if seat < pond.homes_placed:
        stops |= only(pond.homes[seat])
    cdef int unplaced = rules.player_coins + 1 - count_cells(stops)
    cdef float turns = W[0] * (rules.player_coins + 1) + W[15] * unplaced
    return turns + W[20] * tour_length(stops) + tour_length(stops) - W[16] * approaches(pond, seat)


cdef float turns_to_finish(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    if pond.phase < SLIDING:
        return turns_in_prospect(rules, pond, seat) - W[8] * (seat == 0)
    cdef float turns = turns_to_goals(rules, pond, seat) - W[8] * (seat == pond.turn)
    if seat == pond.turn and pond.phase == MOVING:
        turns += W[21]
    if pond.symbols[seat]:
        turns += W[0] * count_cells(pond.symbols[seat]) + W[22]
        turns += tour_length(pond.symbols[seat] | only(pond.homes[seat]))
    return turns


# Red's half of an outlook. Green's mirrors it.
cdef struct Prospect:
    float payoff
    float margin


cdef Prospect race_prospect(const Rules* rules, const Pond* pond) noexcept nogil:
    cdef float red = turns_to_finish(rules, pond, 0)
    cdef float green = turns_to_finish(rules, pond, 1)
    cdef float lead = green - red
    cdef float sooner = max(min(red, green), <float>0)
    cdef float doubt = sqrtf(W[11] + W[12] * sooner)
    # As the cap comes within the turns that the leader needs, a draw grows likely.
    cdef float turns_left = <float>(rules.turn_cap - pond.turns + 1) / 2
    cdef float decisive = min(turns_left / (sooner + 1), <float>1)
    return Prospect(
        (1 + decisive * (2 / (1 + expf(-lead / doubt)) - 1)) / 2,
        (1 + lead / (fabsf(lead) + sooner + 4)) / 2,
    )


cdef Prospect flip_prospect(const Rules* rules, const Pond* pond) noexcept nogil:
    """The mean over the numbers that the coin under the mover's frog may show."""
    cdef Prospect mean = Prospect(0, 0)
    cdef Prospect outcome
    cdef Pond after
    cdef int coins = count_cells(pond.symbols[pond.turn])
    cdef int number, copies
    for number in range(1, NUMBERS):
        copies = pond.unseen[pond.turn][number]
        if copies:
            after = pond[0]
            flip(rules, &after, pond.frogs[pond.turn], number)
            outcome = red_prospect(rules, &after)
            mean.payoff += outcome.payoff * copies
            mean.margin += outcome.margin * copies
    return Prospect(mean.payoff / coins, mean.margin / coins)


cdef Prospect red_prospect(const Rules* rules, const Pond* pond) noexcept nogil:
    if pond.phase == FLIPPING:
        return flip_prospect(rules, pond)
    if pond.phase != OVER:
        return race_prospect(rules, pond)
    # A win has the widest margin of all, so that nothing is gained by putting it off.
    cdef float payoff = 1 - pond.turn if pond.won else 0.5
    return Prospect(payoff, payoff)
