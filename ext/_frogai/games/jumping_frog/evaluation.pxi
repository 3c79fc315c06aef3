# The hand-written evaluator of Jumping Frog.
#
# It finds each frog's distance to the pile in jumps, lets the nearest finish the heat, and pays
# the others for how far they get in that time.

cdef enum:
    WET_STEP = 3  # a cell with no footing counts as this many jumps: the river must bring one
    MAX_DISTANCE = WET_STEP * (PILE_ROW + WIDTH)

# These were fitted to the results of self-play. Lengths are in jumps, and worths in flies.
cdef float DETOUR = 0.55  # a jump that gains no row counts for less: the river keeps changing
cdef float ROUND_OF_WAITING = 0.8  # the length that a frog loses by moving a whole round later
cdef float SLOWEST_PACE = 1.3  # the least that a jump is worth, since a stuck frog can rest
cdef float JUMP_TO_GO = 0.1  # what each costs besides, so that even a stuck frog has a way to go
cdef float GOLDEN_PREMIUM = 0.4  # these four are above the face value of one fly
cdef float SPLASH_PREMIUM = 0.7
cdef float LEAP_PREMIUM = 1.1
cdef float CORNER_PREMIUM = 1.2
cdef float HALF_PREMIUM_HEATS = 0.5  # with so many heats to go, a power keeps half its premium
cdef float LAST_VARIANCE = 0.5  # the square of `forecast`'s temperature, at the finish
cdef float VARIANCE_A_HEAT = 7.5

# No lead is quite as good as a win, so that a leader finishes.
cdef float UPSET = 0.02


# The cells within each number of jumps of the pile, up to the number that covers the board.
cdef struct Rings:
    Cells within[MAX_DISTANCE + 1]


cdef inline void measure(const Rules* rules, Cells footing, Rings* rings) noexcept nogil:
    cdef Cells wet = rules.board & ~footing
    cdef Cells reached = only(rules.pile)
    cdef Cells landings
    cdef int jumps = 0
    rings.within[0] = reached
    while reached != rules.board:
        jumps += 1
        landings = reached & footing
        if jumps >= WET_STEP:
            landings |= rings.within[jumps - WET_STEP] & wet
        reached |= neighbours(landings) & rules.board
        rings.within[jumps] = reached


cdef inline int distance(const Rings* rings, Cells cells) noexcept nogil:
    cdef int jumps = 0
    while not cells & rings.within[jumps]:
        jumps += 1
    return jumps


cdef inline int nearest(const Rings* rings, Cells cells) noexcept nogil:
    """The cell nearest to the pile, of a set that is not empty."""
    return first_cell(cells & rings.within[distance(rings, cells)])


cdef inline Cells doomed(const Rules* rules, const Race* race, int rival_turns) noexcept nogil:
    """Where a frog is sure to be washed back, if it waits out this turn and some of its rivals'."""
    cdef Cells lines = open_lines(rules, race)
    cdef int pushes = rival_turns + (race.phase != ENDING)
    if count_cells(rules.ends & lines) > pushes:
        return 0
    return rules.ends | neighbours(rules.ends) & MIDDLE & lines


cdef inline int run_ahead(
    const Rules* rules, const Race* race, const Rings* rings, float* flies
) noexcept nogil:
    """Where the mover's plain jumps can best end this turn. Adds what they cost to `flies`."""
    cdef Cells room = with_room(rules, race)
    cdef Cells lasting = ~doomed(rules, race, rules.players - 1)
    cdef Cells reach = only(race.frogs[race.turn])
    cdef int best = race.frogs[race.turn] if reach & lasting else rules.start
    cdef int best_jumps = 0
    cdef int jumps, cell
    for jumps in range(1, jumps_left(race) + 1):
        reach = neighbours(reach) & room
        if reach & lasting:
            cell = nearest(rings, reach & lasting)
            if distance(rings, only(cell)) + jumps <= distance(rings, only(best)) + best_jumps:
                best = cell
                best_jumps = jumps
    # The first jump forgoes the fly for resting, so each jump costs one.
    flies[0] += (race.jumps == 0) - best_jumps
    return best


cdef inline float power_premium(const Race* race, int seat) noexcept nogil:
    """What a seat's powers are worth above their face value, while there is time to use them."""
    return (
        SPLASH_PREMIUM * holds(race.powers[seat], SPLASH)
        + LEAP_PREMIUM * holds(race.powers[seat], LEAP)
        + CORNER_PREMIUM * holds(race.powers[seat], CORNER)
    )


# A frog at the end of this turn.
cdef struct Runner:
    float flies  # its score, and any premium for golden flies
    int row
    float length  # of the way to the pile
    float delay  # before it can set off


cdef inline Runner runner_of(
    const Rules* rules, const Race* race, const Rings* rings, int seat, int wait
) noexcept nogil:
    """`wait` is the number of turns between this one and the seat's next."""
    cdef Runner runner
    cdef int cell = race.frogs[seat]
    runner.flies = score(race, seat) + GOLDEN_PREMIUM * race.golden_flies[seat]
    if seat == race.turn and race.phase >= PLACING:
        cell = run_ahead(rules, race, rings, &runner.flies)
    elif holds(doomed(rules, race, wait), cell):
        cell = rules.start
    runner.row = row_of(cell)
    cdef int rows = PILE_ROW - runner.row
    runner.length = rows + DETOUR * (distance(rings, only(cell)) - rows)
    runner.delay = ROUND_OF_WAITING * wait / rules.players if rows else 0
    return runner


cdef inline float expected_award(const Rules* rules, Runner runner, float horizon) noexcept nogil:
    """What a frog is paid if the heat ends after `horizon` more jumps by each player."""
    cdef float award = rules.awards[runner.row]
    if runner.row == PILE_ROW:
        return award + GOLDEN_PREMIUM
    cdef float prize = rules.awards[PILE_ROW] - award
    cdef float pace = max(prize / runner.length, SLOWEST_PACE)
    award += min(prize, pace * max(horizon - runner.delay, <float>0))
    return award - JUMP_TO_GO * runner.length * horizon / (horizon + MAX_JUMPS)


cdef float expect_points(
    const Rules* rules, const Race* race, Rings* rings, Runner* runners, float* points
) noexcept nogil:
    """Writes each seat's expected final points, less a common sum. Returns the temperature.

    It leaves its working in `rings` and `runners`.
    """
    cdef Cells unlaid = MIDDLE & ~tiled(race)
    measure(rules, dry(rules, race) | unlaid, rings)

    # The heat lasts until the first frog finishes, or until the cap.
    cdef float horizon = <float>MAX_JUMPS * (rules.turn_cap - race.turns - 1) / rules.players
    cdef int seat = race.turn
    cdef int wait
    for wait in range(rules.players):
        seat = next_seat(rules, seat)
        runners[seat] = runner_of(rules, race, rings, seat, wait)
        horizon = min(horizon, runners[seat].length + runners[seat].delay)

    cdef float heats_left = rules.heats - race.heat + min(horizon / PILE_ROW, <float>1)
    cdef float premium_left = heats_left / (heats_left + HALF_PREMIUM_HEATS)
    for seat in range(rules.players):
        points[seat] = runners[seat].flies + expected_award(rules, runners[seat], horizon)
        points[seat] += premium_left * power_premium(race, seat)
    return sqrtf(LAST_VARIANCE + VARIANCE_A_HEAT * heats_left)
