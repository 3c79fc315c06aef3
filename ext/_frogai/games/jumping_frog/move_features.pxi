# What the policy is told of each move: chiefly how it leaves the way of the mover and of its rival.

cdef enum:
    STEPS = 3  # of a turn: placing, pushing and ending
    KINDS = LAY + 1


cdef struct MoveSpace:
    # The whole list shares these.
    char step[STEPS][MAX_JUMPS + 1][MAX_JUMPS + 1][LINES + 1]  # jumps made and left, open lines
    char rows[ROWS][ROWS]  # the mover's, the rival's
    char purse[4][8][HEATS]  # flies, powers
    char lead[HEATS][9]  # in score, in twos
    # Of one move. `whose` is the mover or the rival, and each change is from -3 to 3.
    char kind[KINDS][STEPS][MAX_JUMPS + 1]
    char distance[2][KINDS][7]  # whose; the change
    char dash[2][MAX_JUMPS + 1][4][4]  # whose, jumps; the rows that they gain, before and after
    char row[2][KINDS][ROWS][7]  # whose; the row before, and the change
    char doom[2][KINDS][2][2]  # whose; before and after
    char drift[2][WIDTH][2][LINES + 1]  # whose; cells from the end, closed, open lines
    char finish[2][MAX_JUMPS + 1][2][2]  # whose, jumps; it can reach the pile, before and after
    char apart[7][7][4]  # the rival's rows and columns away; his Splash and Leap
    char tile[TILE_KINDS][LINES][4]  # spares of the kind
    char tile_by[2][TILE_KINDS][7][WIDTH]  # whose; rows ahead of the frog, and its cells downstream
    char landing[KINDS][3][WIDTH]  # lily, log or other; columns from the pile


include "../move_space.pxi"


# How a frog stands.
cdef struct Footing:
    int cell
    int distance
    int jumps  # that it has for its next chance
    int dash  # the rows that those can gain plainly
    bint finishes
    bint is_doomed


cdef inline Footing footing_of(
    const Rules* rules, const Race* race, const Rings* rings, int seat
) noexcept nogil:
    cdef int cell = race.frogs[seat]
    cdef bint is_moving = seat == race.turn
    cdef int jumps = jumps_left(race) if is_moving else MAX_JUMPS
    cdef Cells room = with_room(rules, race)
    cdef Cells reach = only(cell)
    for _ in range(jumps):
        reach |= neighbours(reach) & room
    return Footing(
        cell=cell,
        distance=distance(rings, only(cell)),
        jumps=jumps,
        dash=highest_row(reach) - row_of(cell),
        finishes=holds(reach, rules.pile),
        is_doomed=holds(doomed(rules, race, is_moving * (rules.players - 1)), cell),
    )


cdef inline int chief_rival(const Rules* rules, const Race* race) noexcept nogil:
    """The foremost. Of several, it is the first to move."""
    cdef int chief = next_seat(rules, race.turn)
    cdef int seat = next_seat(rules, chief)
    while seat != race.turn:
        chief = seat if row_of(race.frogs[seat]) > row_of(race.frogs[chief]) else chief
        seat = next_seat(rules, seat)
    return chief


cdef inline int cells_downstream(const Rules* rules, int row, int column) noexcept nogil:
    return column if holds(rules.entries, ROW * row) else WIDTH - 1 - column


cdef inline void tag_change(
    const Rules* rules, Cells lines, int kind, int whose, Footing was, Footing now,
    MoveFeatures* inputs,
) noexcept nogil:
    cdef int row = row_of(now.cell)
    tag(inputs, &MOVE.distance[whose][kind][around(now.distance - was.distance, 3)])
    tag(inputs, &MOVE.row[whose][kind][row_of(was.cell)][around(row - row_of(was.cell), 3)])
    tag(inputs, &MOVE.dash[whose][now.jumps][was.dash][now.dash])
    if was.is_doomed or now.is_doomed:
        tag(inputs, &MOVE.doom[whose][kind][was.is_doomed][now.is_doomed])
    if was.finishes or now.finishes:
        tag(inputs, &MOVE.finish[whose][now.jumps][was.finishes][now.finishes])
    if 1 <= row <= LINES:
        tag(
            inputs,
            &MOVE.drift[whose][cells_downstream(rules, row, column_of(now.cell))][
                not holds(lines, now.cell)
            ][count_cells(lines & rules.ends)],
        )


cdef inline void tag_target(
    const Rules* rules, const Race* race, const int* seats, Move move, MoveFeatures* inputs
) noexcept nogil:
    cdef int kind = action_of(move)
    cdef int cell = cell_of(move)
    cdef int tile = subject_of(move)
    cdef int whose, frog
    if kind == PLACE or kind == LAY:
        tag(inputs, &MOVE.tile[tile][row_of(cell) - 1][upto(race.spare[tile] - 1, 3)])
        for whose in range(2):
            frog = race.frogs[seats[whose]]
            tag(
                inputs,
                &MOVE.tile_by[whose][tile][around(row_of(cell) - row_of(frog) - 1, 3)][
                    cells_downstream(rules, row_of(cell), column_of(frog))
                ],
            )
    elif kind <= SEND:
        tile = holds(race.tiles[<int>LOG], cell) + 2 * (not holds(tiled(race), cell))
        tag(inputs, &MOVE.landing[kind][tile][abs(column_of(cell) - column_of(rules.pile))])


cdef void tag_moves(
    const Rules* rules, const Race* race, const Move* moves, int count, MoveFeatures* shared,
    MoveFeatures* each,
) noexcept nogil:
    cdef int[2] seats = [race.turn, chief_rival(rules, race)]
    cdef int step = max(race.phase - <int>PLACING, 0)
    cdef int heats = rules.heats - race.heat
    cdef int flies = upto(race.flies[race.turn] + race.golden_flies[race.turn], 3)
    cdef int lead = (score(race, seats[0]) - score(race, seats[1])) // 2
    cdef int lines = count_cells(open_lines(rules, race) & rules.ends)
    cdef Footing before[2]
    cdef Rings rings
    cdef Race after
    cdef Cells footing = dry(rules, race)
    cdef int index, whose, kind, rows, columns
    measure(rules, footing, &rings)
    for whose in range(2):
        before[whose] = footing_of(rules, race, &rings, seats[whose])
    shared.count = 0
    tag(shared, &MOVE.step[step][race.jumps][jumps_left(race)][lines])
    tag(shared, &MOVE.rows[row_of(before[0].cell)][row_of(before[1].cell)])
    tag(shared, &MOVE.purse[flies][race.powers[race.turn]][heats])
    tag(shared, &MOVE.lead[heats][around(lead, 4)])
    for index in range(count):
        kind = action_of(moves[index])
        each[index].count = 0
        tag(&each[index], &MOVE.kind[kind][step][race.jumps])
        tag_target(rules, race, seats, moves[index], &each[index])
        if kind == LAY or kind < SEND and cell_of(moves[index]) == rules.pile:
            continue
        after = race[0]
        if kind == END:
            after.jumps = MAX_JUMPS
        else:
            play(rules, &after, moves[index])
        if after.phase == PUSHING and not after.splashing:
            push(rules, &after)
        if dry(rules, &after) != footing:
            footing = dry(rules, &after)
            measure(rules, footing, &rings)
        for whose in range(2):
            tag_change(
                rules, open_lines(rules, &after), kind, whose, before[whose],
                footing_of(rules, &after, &rings, seats[whose]), &each[index],
            )
        rows = around(row_of(after.frogs[seats[1]]) - row_of(after.frogs[seats[0]]), 3)
        columns = around(column_of(after.frogs[seats[1]]) - column_of(after.frogs[seats[0]]), 3)
        tag(&each[index], &MOVE.apart[rows][columns][after.powers[seats[1]] & 3])
