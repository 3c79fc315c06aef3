# The hand-written evaluator of Froggy Bottom: how many turns each frog needs to finish.
#
# The nearest goal costs the turns that it takes to get there, with a slide on each. The later
# ones cost more the farther they lie from the frog and from each other.

cdef enum:
    FARTHEST_TURN = 4  # a goal that takes longer counts as taking one turn more than this
    MAX_STOPS = 6  # five symbols and a home

# Costs, in turns. A coin costs more than it takes on average: reaching one must beat waiting
# beside it, even when the next is far away.
cdef float COIN = 2.2
cdef float TURN_TO_NEAREST = 0.55  # each after the first; the pads will have moved by then
cdef float TURN_TO_HOME = 0.9
cdef float TURN_TO_ANY = 0.06
cdef float SLIDE_NOW = 0.2  # for a way that needs the slide that the mover still has
cdef float SLIDE_LATER = 0.25
cdef float SLIDE_TO_ANY = 0.08
cdef float OPEN_TO_SPOILING = 0.4  # if the rival moves first, shared among the goals in reach
cdef float GOAL_TAKEN = 0.2  # the rival sits on a goal
cdef float ONLY_GOAL_TAKEN = 0.6
cdef float GAP = 0.35  # between two stops that are not a swim apart
cdef float GAP_SQUARE = 0.06
cdef float UNPLACED_STOP = 0.5

# Gains, in turns.
cdef float SLIDE_IN_HAND = 0.3  # for the mover, before its slide
cdef float MOVE_IN_HAND = 0.15  # and after it
cdef float APPROACH = 0.1  # a pad that is one jump from a symbol

# A lead of the root of this variance makes a seat e times as likely to win as its rival.
cdef float LAST_VARIANCE = 0.2
cdef float VARIANCE_A_TURN = 0.6
cdef float SIEGE_BROKEN = 0.7  # the chance that a besieged leader gets to finish
cdef float MARGIN_TURNS = 4


# ---- The layout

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
            turns += GAP + GAP_SQUARE * (gaps[closest] - 2)
        joined = squares[closest]
        count -= 1
        squares[closest] = squares[count]
        gaps[closest] = gaps[count]
    return turns


cdef float mean_hits(const Pond* pond, int square, int colour, Cells targets) noexcept nogil:
    """How many targets are one jump from a coin that is symbol-up, over the numbers it may hide."""
    cdef int hits = 0
    cdef int coins = 0
    cdef int number
    for number in range(1, NUMBERS):
        coins += pond.unseen[colour][number]
        if LANDINGS[square][number] & targets:
            hits += pond.unseen[colour][number] * count_cells(LANDINGS[square][number] & targets)
    return <float>hits / coins


cdef float approaches(const Pond* pond, int seat) noexcept nogil:
    """How many jumps can be expected to lead from a pad to one of a seat's symbols."""
    cdef Cells targets = pond.symbols[seat]
    cdef Cells pads = pond.pads & ~pond.symbols[1 - seat]
    cdef float total = 0
    cdef int square
    while pads:
        square = take_cell(&pads)
        if holds(targets, square):
            total += mean_hits(pond, square, seat, targets)
        elif holds(pond.symbols[NEUTRAL], square):
            total += mean_hits(pond, square, NEUTRAL, targets)
        else:
            total += count_cells(LANDINGS[square][pond.numbers[square]] & targets)
    return total


cdef float turns_in_prospect(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    """The turns that a seat will need, judged before the race."""
    cdef Cells stops = pond.symbols[seat]
    if has_home(pond, seat):
        stops |= only(pond.homes[seat])
    cdef int unplaced = rules.player_coins + 1 - count_cells(stops)
    cdef float turns = COIN * (rules.player_coins + 1) + UNPLACED_STOP * unplaced
    return turns + tour_length(stops) - APPROACH * approaches(pond, seat)


# ---- The race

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


# Where a frog can get to, turn by turn, if the rival does nothing.
cdef struct Reach:
    Cells direct[FARTHEST_TURN]  # with no slide on that turn
    Cells aided[FARTHEST_TURN]  # with or without one


cdef inline void explore(
    const Rules* rules, const Pond* pond, int seat, Cells targets, Reach* reach
) noexcept nogil:
    """Fills in `reach` up to the turn by which every target is in it."""
    cdef Cells water = berths(rules, pond)
    cdef Cells pads = movable(pond)
    # A home that can slide is as good as reached from the water beside it.
    cdef Cells home_berths = neighbours(targets & pads) & water
    cdef Hops hops = Hops(springboards(rules, pond, seat), 0, 0)
    cdef Cells reached = only(pond.frogs[seat])
    cdef Cells takeoffs = reached
    cdef Cells landings, wet_takeoffs
    cdef bint slide_spent = seat == pond.turn and pond.phase == MOVING
    cdef int turn
    for turn in range(FARTHEST_TURN):
        hop_from(pond, &hops, takeoffs & pond.pads)
        landings = hops.landings | neighbours(reached) & POND
        reach.direct[turn] = landings
        if turn or not slide_spent:
            if landings & home_berths:
                landings |= targets
            wet_takeoffs = (hops.exact | takeoffs) & water
            water ^= wet_takeoffs
            slide_and_hop(pond, &hops, pads, wet_takeoffs)
            landings |= hops.landings
        reach.aided[turn] = landings
        targets &= ~landings
        if not targets:
            return
        takeoffs = landings & open_to(rules, pond, seat) & ~reached
        reached |= takeoffs


cdef inline float turns_to_nearest(
    const Pond* pond, int seat, Cells targets, const Reach* reach
) noexcept nogil:
    cdef float each_turn = TURN_TO_NEAREST if pond.symbols[seat] else TURN_TO_HOME
    cdef float turns = 1
    cdef int turn = 0
    while not reach.aided[turn] & targets:
        turns += each_turn
        turn += 1
        if turn == FARTHEST_TURN:
            return turns + SLIDE_LATER + OPEN_TO_SPOILING
    cdef bint needs_slide = not reach.direct[turn] & targets
    if seat == pond.turn and turn == 0:
        return turns + SLIDE_NOW * needs_slide
    turns += OPEN_TO_SPOILING / count_cells(reach.aided[turn] & targets)
    return turns + SLIDE_LATER * needs_slide


cdef inline float turns_to_each(Cells targets, const Reach* reach) noexcept nogil:
    cdef float turns = 0
    cdef int turn
    for turn in range(FARTHEST_TURN):
        turns += SLIDE_TO_ANY * count_cells(targets & reach.aided[turn] & ~reach.direct[turn])
        targets &= ~reach.aided[turn]
        if not targets:
            break
        turns += TURN_TO_ANY * count_cells(targets)
    return turns


cdef float turns_to_finish(
    const Rules* rules, const Pond* pond, int seat, Reach* reach
) noexcept nogil:
    """Once the race has begun, it leaves its working in `reach`."""
    if pond.phase < SLIDING:
        return turns_in_prospect(rules, pond, seat) - SLIDE_IN_HAND * (seat == rules.first_player)
    cdef Cells targets = goals(pond, seat)
    cdef Cells free_targets = targets & open_to(rules, pond, seat)
    cdef float turns = 0
    if not free_targets:
        # Only a frog that keeps the goal in reach can take it when the rival has to leave.
        turns += ONLY_GOAL_TAKEN
    elif free_targets != targets:
        turns += GOAL_TAKEN
        targets = free_targets
    explore(rules, pond, seat, targets, reach)
    turns += turns_to_nearest(pond, seat, targets, reach) + turns_to_each(targets, reach)
    if pond.symbols[seat]:
        turns += COIN * count_cells(pond.symbols[seat])
        turns += tour_length(pond.symbols[seat] | only(pond.homes[seat]))
    if seat == pond.turn:
        turns -= SLIDE_IN_HAND if pond.phase == SLIDING else MOVE_IN_HAND
    return turns


cdef inline bint is_besieged(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    """Whether the rival sits on a seat's goal, and can stay by hopping off and back on."""
    cdef Cells sitter = goals(pond, seat) & ~open_to(rules, pond, seat)
    cdef Hops hops = Hops(springboards(rules, pond, 1 - seat), 0, 0)
    hop_from(pond, &hops, sitter)
    return (hops.landings & sitter) != 0


# ---- The evaluation

cdef inline float temperature_of(float turns_left) noexcept nogil:
    return sqrtf(LAST_VARIANCE + VARIANCE_A_TURN * turns_left)


# Red's half of it. Green's mirrors it.
cdef struct Prospect:
    float payoff
    float margin


cdef Prospect race_prospect(const Rules* rules, const Pond* pond) noexcept nogil:
    cdef Reach reach
    cdef float red = turns_to_finish(rules, pond, 0, &reach)
    cdef float green = turns_to_finish(rules, pond, 1, &reach)
    cdef float lead = green - red
    cdef float sooner = max(min(red, green), <float>0)
    cdef float edge = 2 / (1 + expf(-lead / temperature_of(sooner))) - 1

    # A draw grows likely under siege, and as the cap comes within the turns that the leader needs.
    cdef float turns_left = <float>(rules.turn_cap - pond.turns + 1) / 2
    edge *= min(turns_left / (sooner + 1), <float>1)
    if pond.phase >= SLIDING and is_besieged(rules, pond, lead < 0):
        edge *= SIEGE_BROKEN
    return Prospect((1 + edge) / 2, (1 + lead / (fabsf(lead) + sooner + MARGIN_TURNS)) / 2)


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
