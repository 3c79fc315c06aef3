# What the learned evaluator is told. Cells are absolute.

# Where a seat stands in the order of play. The mover's role is the jumps that it has used up.
cdef enum:
    NEXT = MAX_JUMPS + 1
    LATER
    ROLES = 5

cdef enum:
    HEATS = 3  # still to come after this one
    ROWS = 7  # that a frog can stand in
    FARTHEST = 9  # in jumps from the pile; any farther counts as this
    LOOKAHEAD = 3  # rows ahead of a frog that are described from where it stands


# A `closed` line is one that cannot be pushed until the river clears.
cdef struct FeatureSpace:
    char standing[HEATS]  # the hand-written lead
    char length[HEATS][ROLES]
    char near_the_cap
    char spares[3][3]  # dry tiles, water
    char cycle[LINES + 1][ROLES][3]  # open lines, step of the turn
    char flies[6][2][HEATS]  # whether any is golden
    char powers[8][HEATS][ROWS]
    char place[ROWS][WIDTH][ROLES][2]  # on a log
    char line[LINES][2][1 << WIDTH]  # closed, its dry cells
    char ahead[ROWS][LOOKAHEAD + 1][2][32]  # row, rows ahead, closed, the five nearest cells
    char drift[WIDTH][2][LINES + 1][ROLES]  # cells from the end, closed, open lines
    char way[ROWS][FARTHEST + 1][ROLES]
    char dash[ROLES][3][4][4][2]  # rows that a turn can gain plainly, by Corner, by Leap; the pile
    char race[FARTHEST + 1][FARTHEST + 1][ROLES]  # own distance, the nearest rival's
    char rows[ROWS][ROWS][HEATS]  # own, the foremost rival's
    char finish[11][6][2]  # in the last heat: the lead on finishing, distance, whether to move
    char rival[7][5][2][2][2]  # rows and columns away, his Splash, own Splash, whether to move
    # Version 2. A line that flows against the default has features of its own.
    char setup[MAX_FROGS + 1][2][2]  # players, clearing after the push, laying tiles
    char turned_line[LINES][2][1 << WIDTH]
    char turned_ahead[ROWS][LOOKAHEAD + 1][2][32]
    char to_pile[ROWS][2 * WIDTH - 1]  # in columns
    char prize[HEATS][ROLES]  # what the pile pays above the frog's row
    char stock[4][4][4]  # spare lilies, logs and water
    char footing[ROLES][2][3][3][3][3]  # on a log; the cells ahead, two ahead, left and right
    char margin[HEATS][21][3]  # the lead if the heat ended here; to move, next or later
    char purse[3][8][ROLES]  # flies that can be spent, up to 2; powers


include "../feature_space.pxi"


cdef inline int role_of(const Rules* rules, const Race* race, int seat) noexcept nogil:
    if seat == race.turn:
        return MAX_JUMPS - jumps_left(race) if race.jumps else 0
    return NEXT if seat == next_seat(rules, race.turn) else LATER


cdef inline int highest_row(Cells cells) noexcept nogil:
    return row_of(highest_bit(cells))


cdef inline void note_river(
    const Rules* rules, const Race* race, int seat, int role, int version, SeatFeatures* inputs
) noexcept nogil:
    cdef Cells footing = dry(rules, race)
    cdef Cells closed = ~open_lines(rules, race) & (MIDDLE | rules.entries | rules.ends)
    cdef int open_count = count_cells(rules.ends & ~closed)
    cdef int frog = race.frogs[seat]
    cdef int column = column_of(frog)
    cdef int row, cells, to_end, rows
    cdef bint is_closed, is_turned
    note(inputs, &FEATURE.cycle[open_count][role][upto(max(race.phase - <int>PLACING, 0), 2)])
    for row in range(1, LINES + 1):
        cells = footing >> ROW * row & 0x7F
        is_closed = holds(closed, ROW * row)
        is_turned = version > 1 and holds(rules.entries, ROW * row) != row % 2
        if is_turned:
            note(inputs, &FEATURE.turned_line[row - 1][is_closed][cells])
        else:
            note(inputs, &FEATURE.line[row - 1][is_closed][cells])
        rows = row - row_of(frog)
        if 0 <= rows <= LOOKAHEAD:
            cells = cells << 2 >> column & 31
            if is_turned:
                note(inputs, &FEATURE.turned_ahead[row_of(frog)][rows][is_closed][cells])
            else:
                note(inputs, &FEATURE.ahead[row_of(frog)][rows][is_closed][cells])
        if row == row_of(frog):
            to_end = WIDTH - 1 - column if holds(rules.entries, ROW * row) else column
            note(inputs, &FEATURE.drift[to_end][is_closed][open_count][role])


cdef inline void note_dash(
    const Rules* rules, const Race* race, int seat, int role, SeatFeatures* inputs
) noexcept nogil:
    """How far the seat's next jumps could go, if the river stood still."""
    cdef Cells room = with_room(rules, race)
    cdef Cells others = occupied(rules, race)
    cdef Cells plain = only(race.frogs[seat])
    cdef Cells by_corner = plain
    cdef Cells by_leap = plain
    cdef int row = row_of(race.frogs[seat])
    for _ in range(MAX_JUMPS - role if role < MAX_JUMPS else MAX_JUMPS):
        by_corner |= neighbours(by_corner) & room
        by_leap |= neighbours(by_leap) & room
        if holds(race.powers[seat], CORNER):
            by_corner |= diagonals(plain) & room
        if holds(race.powers[seat], LEAP):
            by_leap |= leaps(plain, others & ~only(race.frogs[seat])) & room
        plain |= neighbours(plain) & room
    note(
        inputs,
        &FEATURE.dash[role][highest_row(plain) - row][highest_row(by_corner) - row][
            highest_row(by_leap) - row
        ][holds(by_corner | by_leap, rules.pile)],
    )


cdef inline void note_rivals(
    const Rules* rules, const Race* race, const int* distances, int seat, SeatFeatures* inputs
) noexcept nogil:
    cdef int role = role_of(rules, race, seat)
    cdef bint to_move = role < MAX_JUMPS
    cdef int frog = race.frogs[seat]
    cdef int nearest = FARTHEST
    cdef int foremost = 0
    cdef int best_score = 0
    cdef int rival, cell, rows, columns
    for rival in range(rules.players):
        if rival == seat:
            continue
        cell = race.frogs[rival]
        nearest = min(nearest, distances[rival])
        foremost = max(foremost, row_of(cell))
        best_score = max(best_score, score(race, rival) + rules.awards[row_of(cell)])
        rows = row_of(cell) - row_of(frog)
        columns = column_of(cell) - column_of(frog)
        if abs(rows) + abs(columns) <= 3:
            note(
                inputs,
                &FEATURE.rival[around(rows, 3)][around(columns, 2)][
                    holds(race.powers[rival], SPLASH)
                ][holds(race.powers[seat], SPLASH)][to_move],
            )
    note(inputs, &FEATURE.race[distances[seat]][nearest][role])
    note(inputs, &FEATURE.rows[row_of(frog)][foremost][rules.heats - race.heat])
    cdef int lead = score(race, seat) + rules.awards[PILE_ROW] - distances[seat] - best_score
    if race.heat == rules.heats:
        note(inputs, &FEATURE.finish[around(lead, 5)][upto(distances[seat], 5)][to_move])


cdef inline void note_frog(
    const Rules* rules, const Race* race, int seat, int jumps, SeatFeatures* inputs
) noexcept nogil:
    cdef int role = role_of(rules, race, seat)
    cdef int heats = rules.heats - race.heat
    cdef int frog = race.frogs[seat]
    cdef int flies = race.flies[seat] + race.golden_flies[seat]
    cdef bint on_log = holds(race.tiles[<int>LOG], frog)
    note(inputs, &FEATURE.flies[upto(flies, 5)][race.golden_flies[seat] != 0][heats])
    note(inputs, &FEATURE.powers[race.powers[seat]][heats][row_of(frog)])
    note(inputs, &FEATURE.place[row_of(frog)][column_of(frog)][role][on_log])
    note(inputs, &FEATURE.way[row_of(frog)][jumps][role])
    note_dash(rules, race, seat, role, inputs)


cdef inline int footing_at(Cells cell, Cells footing, Cells room) noexcept nogil:
    """None, taken, or free."""
    return (cell & footing != 0) + (cell & room != 0)


cdef inline void note_surroundings(
    const Rules* rules, const Race* race, int seat, int role, SeatFeatures* inputs
) noexcept nogil:
    cdef int frog = race.frogs[seat]
    cdef Cells cell = only(frog)
    cdef Cells footing = dry(rules, race)
    cdef Cells room = with_room(rules, race)
    cdef int offset = column_of(rules.pile) - column_of(frog)
    note(inputs, &FEATURE.to_pile[row_of(frog)][around(offset, WIDTH - 1)])
    note(
        inputs,
        &FEATURE.footing[role][holds(race.tiles[<int>LOG], frog)][
            footing_at(cell << ROW, footing, room)
        ][footing_at(cell << 2 * ROW, footing, room)][footing_at(cell >> 1, footing, room)][
            footing_at(cell << 1, footing, room)
        ],
    )


cdef inline void note_stakes(
    const Rules* rules, const Race* race, int seat, int role, SeatFeatures* inputs
) noexcept nogil:
    cdef float totals[MAX_FROGS]
    cdef int heats = rules.heats - race.heat
    cdef int prize = rules.awards[PILE_ROW] - rules.awards[row_of(race.frogs[seat])]
    cdef int flies = race.flies[seat] + race.golden_flies[seat]
    cdef const UInt8* spare = &race.spare[0]
    cdef int frog
    for frog in range(rules.players):
        totals[frog] = score(race, frog) + rules.awards[row_of(race.frogs[frog])]
    cdef int margin = around(<int>lead_over_rivals(totals, rules.players, seat), 10)
    note(inputs, &FEATURE.setup[rules.players][rules.clear_after_push][rules.lay_tiles])
    note(inputs, &FEATURE.stock[upto(spare[0], 3)][upto(spare[1], 3)][upto(spare[2], 3)])
    note(inputs, &FEATURE.margin[heats][margin][max(role - <int>MAX_JUMPS, 0)])
    note(inputs, &FEATURE.purse[upto(flies, 2)][race.powers[seat]][role])
    note_amount(inputs, &FEATURE.prize[heats][role], <float>0.1 * prize)


cdef void note_race(
    const Rules* rules, const Race* race, Features* features
) noexcept nogil:
    cdef Rings rings
    cdef Runner runners[MAX_FROGS]
    cdef float points[MAX_FROGS]
    cdef int distances[MAX_FROGS]
    cdef SeatFeatures* inputs
    cdef int dry_spares = race.spare[<int>LILY] + race.spare[<int>LOG]
    cdef int heats = rules.heats - race.heat
    cdef float lead
    cdef int seat, role
    features.temperature = expect_points(rules, race, &rings, runners, points)
    for seat in range(rules.players):
        distances[seat] = upto(distance(&rings, only(race.frogs[seat])), FARTHEST)
    for seat in range(rules.players):
        inputs = &features.seats[seat]
        begin(inputs, score(race, seat) if race.phase == OVER else points[seat])
        lead = lead_over_rivals(points, rules.players, seat) / features.temperature
        note_amount(inputs, &FEATURE.standing[heats], <float>0.5 * lead)
        role = role_of(rules, race, seat)
        note_amount(inputs, &FEATURE.length[heats][role], <float>0.2 * runners[seat].length)
        note_amount(inputs, &FEATURE.near_the_cap, <float>race.turns / rules.turn_cap)
        note(inputs, &FEATURE.spares[upto(dry_spares, 2)][upto(race.spare[<int>WATER], 2)])
        note_frog(rules, race, seat, distances[seat], inputs)
        note_rivals(rules, race, distances, seat, inputs)
        note_river(rules, race, seat, role, features.version, inputs)
        if features.version > 1:
            note_surroundings(rules, race, seat, role, inputs)
            note_stakes(rules, race, seat, role, inputs)
