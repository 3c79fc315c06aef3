# What the policy is told of each move: chiefly what each frog could reach after it.

cdef enum:
    EASES = 3  # a goal is out of reach, needs a slide first, or is one move away
    FAR = 6  # swims


cdef struct MoveSpace:
    # The whole list shares these.
    char phase[FLIPPING][STAGES][STAGES]  # the mover's stage, the rival's
    char siege[2][2][2]  # moving; the frog sits on a goal of the rival's, and he on one of its
    # Of one move.
    char own_goal[3][EASES][EASES][STAGES]  # skip, slide or hop; before and after
    char rival_goal[3][EASES][EASES][STAGES]
    char block[3][2][2][STAGES]  # the frog can land on a goal of the rival's, before and after
    char mobility[2][9]  # whose; the squares that a slide opens or closes
    char slid[NUMBERS][3][2]  # a plain pad, own home or the rival's; it ends under a frog
    char slid_by[2][2][3][3]  # frogs or goals, whose; its distance before and after
    char slid_onto[2][2][2]  # whose goal is one jump from it, before and after
    char landing[QUARTER][NUMBERS]
    char landing_on[2][2][2][STAGES][STAGES]  # own goal, the rival's, its own square
    char distance[2][FAR + 1][FAR + 1]  # from whose nearest goal, before and after
    char to_rival[FAR + 1]
    char place[REVEAL][QUARTER][5]  # pads beside it
    char place_by[REVEAL][2][FAR + 1][4]  # from whose nearest symbol; how many are in line


include "../move_space.pxi"


cdef inline int swims_to(Cells squares, int start) noexcept nogil:
    cdef int nearest = FAR
    while squares:
        nearest = min(nearest, swims_between(start, take_cell(&squares)))
    return nearest


# Where a frog could land on its next move.
cdef struct Range:
    Cells direct
    Cells aided  # by a slide, if it has one to come


cdef inline Range range_of(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    cdef Cells frog = only(pond.frogs[seat])
    cdef Hops hops = Hops(springboards(rules, pond, seat), 0, 0)
    hop_from(pond, &hops, frog & pond.pads)
    cdef Cells direct = hops.landings | neighbours(frog) & POND
    if not (seat == pond.turn and pond.phase == MOVING or direct & goals(pond, seat)):
        slide_and_hop(pond, &hops, movable(pond), (hops.exact | frog) & berths(rules, pond))
    return Range(direct, direct | hops.landings)


cdef inline int ease_within(const Range* within, Cells squares) noexcept nogil:
    return (within.direct & squares != 0) + (within.aided & squares != 0)


cdef inline void tag_contest(
    const Pond* pond, const Pond* after, const Range* ranges, const Range* later, int kind,
    MoveFeatures* inputs,
) noexcept nogil:
    cdef int seat = pond.turn
    cdef int rival = 1 - seat
    cdef int was = ease_within(&ranges[seat], goals(pond, seat))
    cdef int now = ease_within(&later[seat], goals(after, seat))
    tag(inputs, &MOVE.own_goal[kind][was][now][stage_of(pond, seat)])
    was = ease_within(&ranges[rival], goals(pond, rival))
    now = ease_within(&later[rival], goals(after, rival) & ~only(after.frogs[seat]))
    tag(inputs, &MOVE.rival_goal[kind][was][now][stage_of(pond, rival)])
    was = ranges[seat].direct & goals(pond, rival) != 0
    now = later[seat].direct & goals(after, rival) != 0
    tag(inputs, &MOVE.block[kind][was][now][stage_of(pond, rival)])


cdef inline void tag_slide(
    const Pond* pond, const Range* ranges, const Range* later, Move move, MoveFeatures* inputs
) noexcept nogil:
    cdef int source = detail_of(move)
    cdef int target = square_of(move)
    cdef int number = pond.numbers[source]
    cdef int kind = (source == pond.homes[pond.turn]) + 2 * (source == pond.homes[1 - pond.turn])
    cdef Cells marks
    cdef int whose, seat, change, is_goal
    tag(inputs, &MOVE.slid[number][kind][holds(frog_squares(pond), target)])
    for whose in range(2):
        seat = pond.turn ^ whose
        change = count_cells(later[seat].direct) - count_cells(ranges[seat].direct)
        tag(inputs, &MOVE.mobility[whose][around(change, 4)])
        for is_goal in range(2):
            marks = goals(pond, seat) if is_goal else only(pond.frogs[seat])
            tag(
                inputs,
                &MOVE.slid_by[is_goal][whose][around(swims_to(marks, source) - 2, 1)][
                    around(swims_to(marks, target) - 2, 1)
                ],
            )
        tag(
            inputs,
            &MOVE.slid_onto[whose][LANDINGS[source][number] & marks != 0][
                LANDINGS[target][number] & marks != 0
            ],
        )


cdef inline void tag_hop(const Pond* pond, int square, MoveFeatures* inputs) noexcept nogil:
    cdef int seat = pond.turn
    cdef int frog = pond.frogs[seat]
    cdef Cells marks
    cdef int whose
    tag(inputs, &MOVE.landing[folded(square)][pond.numbers[square]])
    tag(inputs, &MOVE.to_rival[swims_to(only(pond.frogs[1 - seat]), square)])
    tag(
        inputs,
        &MOVE.landing_on[holds(goals(pond, seat), square)][holds(goals(pond, 1 - seat), square)][
            square == frog
        ][stage_of(pond, seat)][stage_of(pond, 1 - seat)],
    )
    for whose in range(2):
        marks = goals(pond, seat ^ whose)
        tag(inputs, &MOVE.distance[whose][swims_to(marks, frog)][swims_to(marks, square)])


cdef inline void tag_placement(const Pond* pond, int square, MoveFeatures* inputs) noexcept nogil:
    cdef Cells lines = whole_row(row_of(square)) | <Cells>0x010101010101 << column_of(square)
    cdef int beside = count_cells(neighbours(only(square)) & pond.pads)
    cdef Cells symbols
    cdef int whose
    tag(inputs, &MOVE.place[pond.phase][folded(square)][beside])
    for whose in range(2):
        symbols = pond.symbols[pond.turn ^ whose]
        tag(
            inputs,
            &MOVE.place_by[pond.phase][whose][swims_to(symbols, square)][
                upto(count_cells(symbols & lines), 3)
            ],
        )


cdef inline void tag_step(
    const Rules* rules, const Pond* pond, const Range* ranges, Move move, MoveFeatures* inputs
) noexcept nogil:
    cdef Action action = action_of(move)
    cdef Pond after = pond[0]
    cdef Range later[2]
    cdef int seat
    if action == FROG:
        after.frogs[pond.turn] = square_of(move)
        after.phase = SLIDING
    else:
        play(rules, &after, move)
    for seat in range(2):
        later[seat] = range_of(rules, &after, seat)
    tag_contest(pond, &after, ranges, later, (action != SKIP) + (action == FROG), inputs)
    if action == FROG:
        tag_hop(pond, square_of(move), inputs)
    elif action == SLIDE:
        tag_slide(pond, ranges, later, move, inputs)


cdef void tag_moves(
    const Rules* rules, const Pond* pond, const Move* moves, int count, MoveFeatures* shared,
    MoveFeatures* each,
) noexcept nogil:
    cdef int seat = pond.turn
    cdef Range ranges[2]
    cdef int index
    shared.count = 0
    tag(shared, &MOVE.phase[pond.phase][stage_of(pond, seat)][stage_of(pond, 1 - seat)])
    for index in range(count):
        each[index].count = 0
    if pond.phase < REVEAL:
        for index in range(count):
            tag_placement(pond, square_of(moves[index]), &each[index])
        return
    tag(
        shared,
        &MOVE.siege[pond.phase == MOVING][holds(goals(pond, 1 - seat), pond.frogs[seat])][
            holds(goals(pond, seat), pond.frogs[1 - seat])
        ],
    )
    for index in range(2):
        ranges[index] = range_of(rules, pond, index)
    for index in range(count):
        tag_step(rules, pond, ranges, moves[index], &each[index])
