# The hand-written evaluator of Jumping Frog.
#
# It finds each frog's distance to the pile in jumps, lets the nearest finish the heat, and pays
# the others for how far they get in that time.

cdef enum:
    WET_STEP = 3  # a cell with no footing counts as this many jumps: the river must bring one
    MAX_DISTANCE = WET_STEP * (PILE_ROW + WIDTH)

cdef float W[16]
W[:] = [0.6, 0.5, 1.1, 1.0, 0.5, 0.5, 0.8, 1.2, 1.0, 6.0, 0.6, 0.5, 0.3, 0, 0, 0]


def tune(values):
    for index, value in enumerate(values):
        W[index] = value
    return [W[index] for index in range(16)]


# The cells within each number of jumps of the pile, as far out as any frog.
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


cdef inline int nearest(const Rings* rings, Cells cells) noexcept nogil:
    """The cell nearest to the pile, of a set that is not empty."""
    return first_cell(cells & rings.within[distance(rings, cells)])


cdef inline int distance(const Rings* rings, Cells cells) noexcept nogil:
    cdef int jumps = 0
    while not cells & rings.within[jumps]:
        jumps += 1
    return jumps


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
        W[5] * holds(race.powers[seat], SPLASH)
        + W[6] * holds(race.powers[seat], LEAP)
        + W[7] * holds(race.powers[seat], CORNER)
    )


cdef float expect_points(const Rules* rules, const Race* race, float* points) noexcept nogil:
    """Writes each seat's expected final points, less a sum common to all. Returns their doubt."""
    cdef Rings rings
    cdef int cells[MAX_FROGS]
    cdef float delays[MAX_FROGS]
    cdef float distances[MAX_FROGS]
    cdef Cells unlaid = MIDDLE & ~tiled(race)
    measure(rules, dry(rules, race) | unlaid, &rings)

    # The heat lasts until the first frog finishes, or the cap. Time is counted in jumps.
    cdef float horizon = <float>MAX_JUMPS * (rules.turn_cap - race.turns - 1) / rules.players
    cdef int seat = race.turn
    cdef int wait, row
    cdef float lateness
    for wait in range(rules.players):
        seat = next_seat(rules, seat)
        lateness = <float>wait / rules.players
        points[seat] = score(race, seat) + W[12] * race.golden_flies[seat] - W[3] * lateness
        cells[seat] = race.frogs[seat]
        if seat == race.turn and race.phase >= PLACING:
            cells[seat] = run_ahead(rules, race, &rings, &points[seat])
            if race.phase == PLACING:
                points[seat] += W[13]
        elif holds(doomed(rules, race, wait), cells[seat]):
            cells[seat] = rules.start
        # A detour counts for less than a row, since the river keeps changing.
        row = row_of(cells[seat])
        distances[seat] = PILE_ROW - row
        distances[seat] += W[0] * (distance(&rings, only(cells[seat])) - distances[seat])
        delays[seat] = W[4] * MAX_JUMPS * lateness if row < PILE_ROW else 0
        horizon = min(horizon, distances[seat] + delays[seat])

    cdef float heats_left = rules.heats - race.heat + min(horizon / PILE_ROW, <float>1)
    cdef float award, prize, pace
    for seat in range(rules.players):
        award = rules.awards[row_of(cells[seat])]
        prize = rules.awards[PILE_ROW] - award
        if distances[seat] == 0:
            points[seat] += W[12]
        else:
            # A frog that gains less than a jump costs rests instead.
            pace = max(prize / distances[seat], W[2])
            award += min(prize, pace * max(horizon - delays[seat], <float>0))
        points[seat] += award + power_premium(race, seat) * heats_left / (heats_left + W[8])
        points[seat] -= W[14] * distances[seat] * horizon / (horizon + 2)
    return sqrtf(W[10] + W[9] * heats_left)
