# What the learned evaluator is told. The pond is symmetric, so squares are folded into one quarter.

# A seat's part in the present turn.
cdef enum:
    TO_SLIDE
    TO_MOVE
    AWAITING_SLIDE
    AWAITING_MOVE
    ROLES = 4

cdef enum:
    QUARTER = 12  # squares
    LEFT = 6  # the symbols that a seat may have left
    STAGES = 3  # the same, coarsely: none, one or more
    VARIANTS = 6

cdef float TURNS_A_POINT = 2.7


# A `stop` is a symbol or a home. An offset is in columns and rows, without their signs.
cdef struct FeatureSpace:
    char standing[LEFT]  # the hand-written lead
    char turns[LEFT]
    char near_the_cap[4]
    char placing[REVEAL + 1][2][8]  # whether it is the seat's turn, pads placed in this round
    char approaches
    char left[LEFT][LEFT][ROLES]  # own, the rival's
    char unseen[NUMBERS][STAGES]
    char stop[QUARTER][2][5][STAGES]  # home, pads that are one jump from it
    char stop_pair[WIDTH][HEIGHT][2][2][2]  # offset, one is home, both on an edge, few left
    char stop_by_pad[2][WIDTH][2]  # in line with a neutral symbol at a distance; the stop is home
    char stop_company[2][5][5]  # home, pads beside it, pads beside those
    char frog[QUARTER][NUMBERS][2]  # the number under it, whether to move
    char mobility[ROLES][2]  # without a slide, with one
    char goal[WIDTH][HEIGHT][2][ROLES]  # offset from the frog, home
    char guard[4][4][STAGES][2]  # a goal's offset from the rival's frog, whether to move
    char in_reach[ROLES][STAGES][3][4][4]  # goals in reach at once, with a slide, in two turns
    char nearest[ROLES][LEFT][FARTHEST_TURN + 1][2]  # turns, whether a slide is needed
    char blockable[ROLES][STAGES][3][3][3]  # goals in reach; those in the rival's, and with a slide
    char taken[ROLES][STAGES][STAGES][3][3]  # the rival's stage; he can stay, own frog can land
    char siege[ROLES][STAGES][3][4][2]  # ways back, pads that could become one, own frog beside
    char siege_lead[ROLES][STAGES][3]  # he can stay; by the hand-written lead
    char weak_spot[STAGES][2][3][4][3]  # home, ways back, pads that could become one, rival's turns
    char flipping[LEFT][2]  # as it is, then by the chance that the coin leads to the next goal
    # Version 2, whose points are those of the score.
    char setup[VARIANTS][STAGES][2]  # whether a goal is taken
    char coins[LEFT][3]  # of one colour; neutral ones, in three grades
    char threat[ROLES][STAGES][3][STAGES][3]  # how easily each frog reaches a goal
    char take_off[ROLES][5][5][2]  # pads that can slide, beside the frog and beside those; on one
    char landing[STAGES][ROLES][5][5]  # squares beside its goals that it, and the rival, can reach


include "../feature_space.pxi"


cdef inline int folded(int square) noexcept nogil:
    cdef int x = min(column_of(square), WIDTH - 1 - column_of(square))
    return min(row_of(square), HEIGHT - 1 - row_of(square)) * 4 + x


cdef inline bint is_on_edge(int square) noexcept nogil:
    return folded(square) < 4 or folded(square) % 4 == 0


cdef inline int columns_between(int first, int second) noexcept nogil:
    return abs(column_of(first) - column_of(second))


cdef inline int rows_between(int first, int second) noexcept nogil:
    return abs(row_of(first) - row_of(second))


cdef inline int stage_of(const Pond* pond, int seat) noexcept nogil:
    return upto(count_cells(pond.symbols[seat]), STAGES - 1)


# For each square, a count up to four in binary, of the pads whose jump lands there.
cdef struct Traffic:
    Cells ones
    Cells twos
    Cells many


cdef inline Traffic traffic_of(const Pond* pond) noexcept nogil:
    cdef Traffic traffic = Traffic(0, 0, 0)
    cdef Cells pads = pond.pads & ~symbols_up(pond)
    cdef Cells landings, carry
    cdef int square
    while pads:
        square = take_cell(&pads)
        landings = LANDINGS[square][pond.numbers[square]]
        carry = traffic.ones & landings
        traffic.many |= traffic.twos & carry
        traffic.twos ^= carry
        traffic.ones ^= landings
    return traffic


cdef inline int arrivals(const Traffic* traffic, int square) noexcept nogil:
    if holds(traffic.many, square):
        return 4
    return holds(traffic.ones, square) + 2 * holds(traffic.twos, square)


# How well a rival who sat on a square could stay there, by hopping off and straight back.
cdef struct Perch:
    int ways_back  # up to 2
    int reserves  # pads that one slide would make into another, up to 3


cdef inline Cells aces_of(const Pond* pond) noexcept nogil:
    cdef Cells pads = pond.pads
    cdef Cells aces = 0
    cdef int square
    while pads:
        square = take_cell(&pads)
        aces |= <Cells>(pond.numbers[square] == 1) << square
    return aces


cdef inline Perch perch_at(const Pond* pond, Cells aces, int square, int seat) noexcept nogil:
    """An ace leads back from any side. Towards an edge any pad does, by overshooting."""
    cdef Cells usable = pond.pads & ~symbols_up(pond) & ~only(pond.frogs[seat]) & ~only(square)
    cdef Cells beside = neighbours(only(square)) & POND
    cdef Cells inward = 0
    if column_of(square) in (0, WIDTH - 1):
        inward |= beside & whole_row(row_of(square))
    if row_of(square) in (0, HEIGHT - 1):
        inward |= beside & ~whole_row(row_of(square))
    cdef Cells ways_back = usable & (inward | beside & aces)
    cdef Cells reserves = usable & (neighbours(inward) | neighbours(beside) & aces)
    return Perch(upto(count_cells(ways_back), 2), upto(count_cells(reserves), 3))


cdef inline int ease_of(const Reach* reach, Cells squares) noexcept nogil:
    """2 if a frog can land there on its next move, 1 if it needs a slide first, else 0."""
    return (reach.direct[0] & squares != 0) + (reach.aided[0] & squares != 0)


cdef inline void note_sieges(
    const Rules* rules, const Pond* pond, const Reach* reaches, Cells aces, int seat, int role,
    float lead, SeatFeatures* inputs,
) noexcept nogil:
    """Between good players most games turn on these: a siege that holds is a draw."""
    cdef const Reach* rival = &reaches[1 - seat]
    cdef Cells home = only(pond.homes[seat])
    cdef Cells stops = pond.symbols[seat] | home
    cdef Cells taken = goals(pond, seat) & ~open_to(rules, pond, seat)
    cdef int stage = stage_of(pond, seat)
    cdef Perch perch
    cdef int stop, turns, hold
    while stops:
        stop = take_cell(&stops)
        perch = perch_at(pond, aces, stop, seat)
        if holds(taken, stop):
            hold = holds(neighbours(neighbours(taken)) | neighbours(taken), pond.frogs[seat])
            note(inputs, &FEATURE.siege[role][stage][perch.ways_back][perch.reserves][hold])
            continue
        turns = 2 - holds(rival.aided[0], stop) - holds(rival.aided[1], stop)
        note(
            inputs,
            &FEATURE.weak_spot[stage][holds(home, stop)][perch.ways_back][perch.reserves][turns],
        )
    if taken:
        hold = ease_of(rival, taken)
        note(
            inputs,
            &FEATURE.taken[role][stage][stage_of(pond, 1 - seat)][hold][
                ease_of(&reaches[seat], taken)
            ],
        )
        note_amount(inputs, &FEATURE.siege_lead[role][stage][hold], lead)


cdef inline void note_stops(
    const Pond* pond, const Traffic* traffic, int seat, SeatFeatures* inputs
) noexcept nogil:
    cdef Cells home = only(pond.homes[seat]) if has_home(pond, seat) else 0
    cdef Cells stops = pond.symbols[seat] | home
    cdef Cells loose = pond.pads & ~pond.symbols[0] & ~pond.symbols[1]
    cdef bint few = count_cells(stops) <= 3
    cdef int stage = stage_of(pond, seat)
    cdef Cells others, beside
    cdef int stop, other, columns, rows
    cdef bint is_home
    while stops:
        stop = take_cell(&stops)
        is_home = holds(home, stop)
        beside = neighbours(only(stop))
        note(inputs, &FEATURE.stop[folded(stop)][is_home][arrivals(traffic, stop)][stage])
        note(
            inputs,
            &FEATURE.stop_company[is_home][count_cells(beside & loose)][
                upto(count_cells(neighbours(beside & POND) & loose & ~only(stop)), 4)
            ],
        )
        others = stops
        while others:
            other = take_cell(&others)
            note(
                inputs,
                &FEATURE.stop_pair[columns_between(stop, other)][rows_between(stop, other)][
                    is_home or holds(home, other)
                ][is_on_edge(stop) and is_on_edge(other)][few],
            )
        others = pond.symbols[NEUTRAL]
        while others:
            other = take_cell(&others)
            columns, rows = columns_between(stop, other), rows_between(stop, other)
            if not columns or not rows:
                note(inputs, &FEATURE.stop_by_pad[is_on_edge(stop)][columns + rows][is_home])


cdef inline void note_goals(
    const Pond* pond, int seat, int role, SeatFeatures* inputs
) noexcept nogil:
    cdef Cells targets = goals(pond, seat)
    cdef int frog = pond.frogs[seat]
    cdef int rival = pond.frogs[1 - seat]
    cdef int stage = stage_of(pond, seat)
    cdef int goal, columns, rows
    while targets:
        goal = take_cell(&targets)
        columns, rows = columns_between(goal, frog), rows_between(goal, frog)
        note(inputs, &FEATURE.goal[columns][rows][stage == 0][role])
        columns, rows = columns_between(goal, rival), rows_between(goal, rival)
        if columns + rows <= 3:
            note(inputs, &FEATURE.guard[columns][rows][stage][role <= TO_MOVE])


cdef inline void note_reach(
    const Rules* rules, const Pond* pond, const Reach* reaches, int seat, int role,
    SeatFeatures* inputs,
) noexcept nogil:
    cdef const Reach* reach = &reaches[seat]
    cdef const Reach* rival = &reaches[1 - seat]
    cdef Cells targets = goals(pond, seat) & open_to(rules, pond, seat)
    cdef Cells near = targets & reach.aided[0]
    cdef int left = upto(count_cells(pond.symbols[seat]), LEFT - 1)
    cdef int stage = stage_of(pond, seat)
    cdef int turn = 0
    while turn < FARTHEST_TURN and not reach.aided[turn] & targets:
        turn += 1
    cdef bint needs_slide = turn < FARTHEST_TURN and not reach.direct[turn] & targets
    note(inputs, &FEATURE.nearest[role][left][turn][needs_slide])
    note(
        inputs,
        &FEATURE.in_reach[role][stage][upto(count_cells(targets & reach.direct[0]), 2)][
            upto(count_cells(near), 3)
        ][upto(count_cells(targets & reach.aided[1]), 3)],
    )
    near = near if near else targets
    note(
        inputs,
        &FEATURE.blockable[role][stage][upto(count_cells(targets & reach.aided[0]), 2)][
            upto(count_cells(near & rival.direct[0]), 2)
        ][upto(count_cells(near & rival.aided[0]), 2)],
    )
    note_amount(inputs, &FEATURE.mobility[role][0], <float>0.1 * count_cells(reach.direct[0]))
    note_amount(inputs, &FEATURE.mobility[role][1], <float>0.1 * count_cells(reach.aided[0]))


cdef inline void note_racer(
    const Rules* rules, const Pond* pond, int seat, int role, SeatFeatures* inputs
) noexcept nogil:
    cdef int left = upto(count_cells(pond.symbols[seat]), LEFT - 1)
    cdef int rival_left = upto(count_cells(pond.symbols[1 - seat]), LEFT - 1)
    cdef int frog = pond.frogs[seat]
    cdef int64_t turns_left = rules.turn_cap - pond.turns
    cdef int number
    note(inputs, &FEATURE.left[left][rival_left][role])
    note(inputs, &FEATURE.frog[folded(frog)][pond.numbers[frog]][role <= TO_MOVE])
    if turns_left < 32:
        note(inputs, &FEATURE.near_the_cap[turns_left // 8])
    for number in range(1, NUMBERS):
        note_amount(
            inputs, &FEATURE.unseen[number][stage_of(pond, seat)], pond.unseen[seat][number]
        )


cdef inline void note_variants(
    const Rules* rules, const Pond* pond, int seat, SeatFeatures* inputs
) noexcept nogil:
    cdef bint[VARIANTS] in_force = [
        not rules.slide_under_frog,
        rules.share_squares,
        not rules.chain_on_blanks,
        rules.chain_on_rival_symbols,
        rules.frog_must_move,
        rules.repetition_draw,
    ]
    cdef bint is_taken = holds(goals(pond, seat), pond.frogs[1 - seat])
    cdef int grade = around((rules.neutral_coins - 10) // 2, 1)
    cdef int variant
    note(inputs, &FEATURE.coins[upto(rules.player_coins, LEFT - 1)][grade])
    for variant in range(VARIANTS):
        if in_force[variant]:
            note(inputs, &FEATURE.setup[variant][stage_of(pond, seat)][is_taken])


cdef inline void note_contest(
    const Pond* pond, const Reach* reaches, int seat, int role, SeatFeatures* inputs
) noexcept nogil:
    cdef const Reach* own = &reaches[seat]
    cdef const Reach* rival = &reaches[1 - seat]
    cdef int stage = stage_of(pond, seat)
    cdef Cells frog = only(pond.frogs[seat])
    cdef Cells beside = neighbours(frog) & POND
    cdef Cells doorstep = neighbours(goals(pond, seat)) & POND
    note(
        inputs,
        &FEATURE.threat[role][stage][ease_of(own, goals(pond, seat))][stage_of(pond, 1 - seat)][
            ease_of(rival, goals(pond, 1 - seat))
        ],
    )
    note(
        inputs,
        &FEATURE.take_off[role][count_cells(beside & movable(pond))][
            upto(count_cells(neighbours(beside) & movable(pond)), 4)
        ][frog & pond.pads != 0],
    )
    note(
        inputs,
        &FEATURE.landing[stage][role][upto(count_cells(doorstep & own.aided[0]), 4)][
            upto(count_cells(doorstep & rival.aided[0]), 4)
        ],
    )


cdef inline float chance_to_go_on(const Rules* rules, const Pond* pond, int seat) noexcept nogil:
    """That the coin under a frog, whose number is not yet known, leads straight to a goal."""
    cdef int frog = pond.frogs[seat]
    cdef Cells boards = springboards(rules, pond, seat) & ~only(frog)
    cdef Hops hops
    cdef int coins = 0
    cdef int lucky = 0
    cdef int number
    for number in range(1, NUMBERS):
        if pond.unseen[seat][number]:
            hops = Hops(boards, BY_EXACT_COUNT[frog][number], LANDINGS[frog][number])
            hop_from(pond, &hops, hops.exact & boards)
            coins += pond.unseen[seat][number]
            lucky += pond.unseen[seat][number] * (hops.landings & goals(pond, seat) != 0)
    return <float>lucky / coins


cdef void note_pond(
    const Rules* rules, const Pond* actual, Features* features
) noexcept nogil:
    """A coin that is being flipped is described as flipped already, and as showing no number."""
    cdef Pond pond = actual[0]
    cdef Reach reaches[2]
    cdef float turns[2]
    cdef SeatFeatures* inputs
    cdef float lead
    cdef int seat, left, role
    if actual.phase == FLIPPING:
        pond.symbols[pond.turn] ^= only(pond.frogs[pond.turn])
        pond.numbers[pond.frogs[pond.turn]] = 0
        pond.turn = 1 - pond.turn
        pond.phase = SLIDING
    memset(reaches, 0xFF, sizeof(reaches))
    for seat in range(2):
        turns[seat] = turns_to_finish(rules, &pond, seat, &reaches[seat])
    if pond.won:
        turns[pond.turn] = 0
    features.temperature = temperature_of(max(min(turns[0], turns[1]), <float>0))
    cdef Traffic traffic = traffic_of(&pond)
    cdef Cells aces = aces_of(&pond)
    for seat in range(2):
        inputs = &features.seats[seat]
        left = upto(count_cells(pond.symbols[seat]), LEFT - 1)
        lead = (turns[1 - seat] - turns[seat]) / features.temperature
        begin(inputs, -turns[seat])
        note_amount(inputs, &FEATURE.standing[left], <float>0.5 * lead)
        note_amount(inputs, &FEATURE.turns[left], <float>0.5 * (turns[seat] - COIN * left))
        note_stops(&pond, &traffic, seat, inputs)
        if features.version > 1:
            inputs.points = rules.player_coins + 1 - turns[seat] / TURNS_A_POINT
            note_variants(rules, &pond, seat, inputs)
        if pond.phase >= SLIDING:
            role = (pond.phase == MOVING) + 2 * (seat != pond.turn)
            note_racer(rules, &pond, seat, role, inputs)
            note_goals(&pond, seat, role, inputs)
            note_reach(rules, &pond, reaches, seat, role, inputs)
            note_sieges(rules, &pond, reaches, aces, seat, role, lead, inputs)
            if features.version > 1:
                note_contest(&pond, reaches, seat, role, inputs)
            continue
        left = count_cells(pond.pads if pond.phase == PLACE_RIVAL else pond.symbols[NEUTRAL])
        note(inputs, &FEATURE.placing[pond.phase][seat == pond.turn][upto(left // 2, 7)])
        note_amount(inputs, &FEATURE.approaches, <float>0.2 * approaches(&pond, seat))
    if features.version > 1:
        features.temperature /= TURNS_A_POINT
    if actual.phase == FLIPPING:
        inputs = &features.seats[actual.turn]
        left = upto(count_cells(pond.symbols[actual.turn]), LEFT - 1)
        note(inputs, &FEATURE.flipping[left][0])
        note_amount(
            inputs, &FEATURE.flipping[left][1], 2 * chance_to_go_on(rules, &pond, actual.turn)
        )
