# What the learned evaluator is told. Pads are described by how they stand, never by where they lie.

# When a colour next takes actions.
cdef enum:
    NOW
    NEXT
    LATER
    NEVER
    ROLES = 4

cdef enum:
    RIPE = 2  # the most room that a pad can have and still be filled by one turn's deploys
    HOURS = 10  # the rounds that are left
    STAGES = 5  # the same, two at a time
    ACTION_GRADES = 5  # from 1
    SIZES = 4  # of a pad, from 3 spaces


# A `lead` is over the strongest rival. `by_log` says whether the pad touches the Log.
cdef struct FeatureSpace:
    char term[TERMS]
    char standing[HOURS]  # the hand-written lead
    char clock[HOURS][COLOURS][2]  # turns to wait, whether it is the colour's turn
    char phase[OVER + 1][2]  # whether it is the colour's turn
    char actions[5][HOURS]
    char frogs[10][STAGES]  # in supply
    char bullfrogs[3][HOURS]
    char unplayed[KINDS]
    char in_hand[KINDS]
    char log_lead[13][STAGES]
    char log_neighbours[5][STAGES]
    char empty_pads[2][7][2]  # by_log, spaces, whether this turn's actions reach them
    char pad[4][6][6][6]  # spaces from 3, room, own strength, the rival's
    char prospect[ROLES][5][7][2][3]  # room, lead, by_log, other neighbours with room
    char last_round[ROLES][5][5][2]  # room, lead, by_log
    char in_reach[2][4][3][5][5][3]  # by_log, actions, deploys, room, lead, rival frogs
    char own_card[ROLES][4][3]  # room, lead
    char bullfrog[2][2][4][3][3]  # by_log, more than one, room, lead, own frogs
    char ripe_pair[ROLES][2][RIPE + 1][3][RIPE + 1][3]  # adjacent, then room and lead of each
    char jumpers[2][3][2][5][4][4]  # own turn, lead, Log open, exits, own pieces, rivals'
    char isaac_supply[10][2]  # whether he has frogs on the Log
    char isaac_exits[2][2][5][3]  # he rolls next, he is on the Log, exits, steps to the Log
    char isaac_near[2][3][5][5][2]  # he rolls next, steps from him, room, lead, own frog there
    # Version 2, which knows a card by what is printed on it, and not by `unplayed` and `in_hand`.
    char setup[COLOURS + 1][2]  # players, early redeploys
    char to_come[ACTION_GRADES][SIZES]  # unplayed cards
    char points_to_come
    char held[ROLES][ACTION_GRADES][SIZES]
    char best_held[ROLES][ACTION_GRADES][STAGES]
    char margin[4][21][2]  # rounds left, the lead in points as they stand, whether it is its turn
    char garrison[NEVER][SIZES][2][4][2][4][2]  # by_log, own frogs and bullfrog, the rivals'
    char next_door[NEVER][RIPE + 1][3][3][4][3]  # room, lead, own pieces; a neighbour's room, lead
    char isaac_dice[3][STAGES]  # mean actions, the chance of a wild, and of a blank
    char isaac_actions[MOST_ROLLED_ACTIONS + 1][2]  # whether he is adrift


include "../feature_space.pxi"


# What is worked out once for a pad, and serves every colour.
cdef struct Site:
    const Pad* pad
    bint by_log
    int exits  # neighbours with room, other than the Log
    int rival[COLOURS]  # the highest strength of any other colour


cdef inline int lead_on(const Site* site, int colour) noexcept nogil:
    return strength(site.pad, colour) - site.rival[colour]


cdef inline bint are_neighbours(int cell, int other) noexcept nogil:
    return (abs(cell - other) == 1) | (abs(cell - other) == ROW)


cdef inline bint touches_log(const Pad* pad) noexcept nogil:
    return are_neighbours(pad.cell, ORIGIN)


cdef inline int exits_of(const Table* table, const Pad* pad) noexcept nogil:
    cdef int exits = 0
    cdef int direction
    for direction in range(DIRECTIONS):
        exits += neighbour(table, pad, direction).room != 0
    return exits


cdef inline void survey(const Table* table, const Pad* pad, Site* site) noexcept nogil:
    cdef int first = max(strength(pad, 0), strength(pad, 1))
    cdef int second = max(strength(pad, 2), strength(pad, 3))
    site.pad = pad
    site.by_log = touches_log(pad)
    site.exits = exits_of(table, pad) - site.by_log
    site.rival[0] = max(strength(pad, 1), second)
    site.rival[1] = max(strength(pad, 0), second)
    site.rival[2] = max(strength(pad, 3), first)
    site.rival[3] = max(strength(pad, 2), first)


cdef inline int role_of(const Rules* rules, const Table* table, int colour) noexcept nogil:
    if table.phase == ACTIONS and table.turn == colour:
        return NOW
    if not table.players[colour].held + table.players[colour].pile:
        return NEVER
    if rules.solitaire:
        return NEXT if table.phase == PLAY or table.phase == DRAW or table.turn == ISAAC else LATER
    return NEXT if next_to_act(rules, table) == colour else LATER


cdef inline bint is_in_reach(const Table* table, const Pad* pad) noexcept nogil:
    return (table.phase == ACTIONS) & in_line(pad.cell, table.focus) & (pad.cell != table.focus)


cdef inline void note_player(
    const Rules* rules, const Table* table, int colour, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef const Player* player = &table.players[colour]
    cdef bint own_turn = table.turn == colour
    cdef int wait = colour - next_to_act(rules, table)
    wait += rules.colours * (wait < 0)
    note(inputs, &FEATURE.clock[hour][wait][own_turn])
    note(inputs, &FEATURE.phase[table.phase][own_turn])
    if own_turn and table.phase == ACTIONS:
        note(inputs, &FEATURE.actions[upto(table.actions_left, 4)][hour])
    note(inputs, &FEATURE.frogs[upto(player.supply[FROG], 9)][hour // 2])
    note(inputs, &FEATURE.bullfrogs[upto(player.supply[BULLFROG], 2)][hour])


cdef inline void note_cards_by_kind(
    const Player* player, bint is_viewer, SeatFeatures* inputs
) noexcept nogil:
    cdef int kind
    for kind in range(KINDS):
        if player.unplayed[kind]:
            note_amount(inputs, &FEATURE.unplayed[kind], <float>0.5 * player.unplayed[kind])
        if is_viewer and player.hand[kind]:
            note_amount(inputs, &FEATURE.in_hand[kind], player.hand[kind])


cdef inline int size_of(int spaces) noexcept nogil:
    return upto(max(spaces - 3, 0), SIZES - 1)


cdef inline void note_cards(
    const Rules* rules, const Player* player, bint is_viewer, int role, int hour,
    SeatFeatures* inputs,
) noexcept nogil:
    cdef int best = -1
    cdef int points = 0
    cdef int kind, grade, size
    for kind in range(KINDS):
        if not player.unplayed[kind]:
            continue
        grade = upto(rules.actions[kind], ACTION_GRADES) - 1
        size = size_of(rules.spaces[kind])
        points += player.unplayed[kind] * (rules.points[kind] - rules.spaces[kind])
        note_amount(inputs, &FEATURE.to_come[grade][size], <float>0.5 * player.unplayed[kind])
        if is_viewer and player.hand[kind]:
            note_amount(inputs, &FEATURE.held[role][grade][size], player.hand[kind])
            best = max(best, grade)
    note_amount(inputs, &FEATURE.points_to_come, <float>0.2 * points)
    if best >= 0:
        note(inputs, &FEATURE.best_held[role][best][hour // 2])


cdef inline void note_pad(
    const Rules* rules, const Table* table, const Site* site, int colour, int role,
    SeatFeatures* inputs,
) noexcept nogil:
    cdef const Pad* pad = site.pad
    cdef int own = strength(pad, colour)
    cdef int lead = lead_on(site, colour)
    cdef int room = upto(pad.room, 4)
    cdef int frogs = pad.pieces[FROG][colour]
    cdef int rival_frogs = -frogs
    cdef int size = size_of(pad.spaces)
    cdef bint by_log = site.by_log
    cdef float value = <float>0.25 * card_value(rules, pad.card, colour)
    cdef int other
    cdef const char* feature
    feature = &FEATURE.pad[size][upto(pad.room, 5)][upto(own, 5)][upto(site.rival[colour], 5)]
    note(inputs, feature)
    feature = &FEATURE.prospect[role][room][around(lead, 3)][by_log][upto(site.exits, 2)]
    note_amount(inputs, feature, value)
    if table.turns_left < rules.colours:
        note_amount(inputs, &FEATURE.last_round[role][room][around(lead, 2)][by_log], value)
    if role == NOW and is_in_reach(table, pad):
        for other in range(COLOURS):
            rival_frogs += pad.pieces[FROG][other]
        feature = &FEATURE.in_reach[by_log][upto(table.actions_left, 4) - 1][pad.deployed][room][
            around(lead, 2)
        ][upto(rival_frogs, 2)]
        note_amount(inputs, feature, value)
    if pad.card // KINDS == colour and not rules.solitaire:
        note(inputs, &FEATURE.own_card[role][upto(room, 3)][around(lead, 1)])
    if pad.pieces[BULLFROG][colour]:
        feature = &FEATURE.bullfrog[by_log][pad.pieces[BULLFROG][colour] > 1][upto(room, 3)][
            around(lead, 1)
        ][upto(frogs, 2)]
        note(inputs, feature)


cdef inline void note_garrison(
    const Site* site, int colour, int role, SeatFeatures* inputs
) noexcept nogil:
    """Only frogs can be sabotaged, so the same strength is not always as safe."""
    cdef const Pad* pad = site.pad
    cdef int frogs = pad.pieces[FROG][colour]
    cdef int bullfrogs = pad.pieces[BULLFROG][colour]
    cdef int rival_frogs = -frogs
    cdef int other
    for other in range(COLOURS):
        rival_frogs += pad.pieces[FROG][other]
    cdef int rival_bullfrogs = pad.spaces - pad.room - frogs - bullfrogs - rival_frogs
    note(
        inputs,
        &FEATURE.garrison[upto(role, LATER)][size_of(pad.spaces)][site.by_log][upto(frogs, 3)][
            bullfrogs != 0
        ][upto(rival_frogs, 3)][rival_bullfrogs != 0],
    )


cdef inline void note_next_door(
    const Site* ripe, const Site* other, int colour, int role, SeatFeatures* inputs
) noexcept nogil:
    """The losers of a battle jump next door, and may start the next one."""
    cdef int pieces = ripe.pad.pieces[FROG][colour] + ripe.pad.pieces[BULLFROG][colour]
    note(
        inputs,
        &FEATURE.next_door[upto(role, LATER)][ripe.pad.room][around(lead_on(ripe, colour), 1)][
            upto(pieces, 2)
        ][upto(other.pad.room, 3)][around(lead_on(other, colour), 1)],
    )


cdef inline void note_pair(
    const Site* first, const Site* second, int colour, int role, SeatFeatures* inputs
) noexcept nogil:
    """Ripe pads in one line can fall in one turn, and neighbours can set each other off."""
    cdef int gap = second.pad.cell - first.pad.cell
    cdef bint adjacent = gap == 1 or gap == ROW
    if 64 * (first.pad.room - second.pad.room) > lead_on(second, colour) - lead_on(first, colour):
        first, second = second, first
    note(
        inputs,
        &FEATURE.ripe_pair[role][adjacent][first.pad.room][around(lead_on(first, colour), 1)][
            second.pad.room
        ][around(lead_on(second, colour), 1)],
    )


cdef inline void note_battle(
    const Table* table, const Pad* pad, int colour, SeatFeatures* inputs
) noexcept nogil:
    cdef int exits = open_directions(table, pad)
    cdef int own = pad.pieces[FROG][colour] + pad.pieces[BULLFROG][colour]
    cdef int rivals = pad.spaces - pad.room - own
    cdef int lead = 1 if table.winner == TIE else 2 * (table.winner == colour)
    cdef bint to_log = False
    cdef int direction
    for direction in range(DIRECTIONS):
        to_log |= exits >> direction & (pad.cell + STEP[direction] == ORIGIN)
    note(
        inputs,
        &FEATURE.jumpers[table.turn == colour][lead][to_log][count_bits(exits)][upto(own, 3)][
            upto(rivals, 3)
        ],
    )


cdef inline void note_isaac(const Table* table, SeatFeatures* inputs) noexcept nogil:
    cdef const Player* isaac = &table.players[ISAAC]
    cdef bint rolls_next = table.turn != ISAAC or table.phase == ISAAC_ROLL
    cdef bint on_log = table.isaac == ORIGIN
    cdef const Pad* pad
    cdef int index, steps, lead
    cdef int exits = 0
    cdef int to_log = 0
    for index in range(table.count):
        pad = &table.pads[index]
        steps = abs(pad.cell // ROW - table.isaac // ROW) + abs(pad.cell % ROW - table.isaac % ROW)
        exits += steps == 1
        if pad.card == LOG:
            to_log = upto(steps, 3) - (steps > 0)
            note(
                inputs,
                &FEATURE.isaac_supply[upto(isaac.supply[FROG], 9)][pad.pieces[FROG][ISAAC] != 0],
            )
        elif steps <= 2:
            lead = around(strength(pad, 0) - strength(pad, ISAAC), 2)
            note(
                inputs,
                &FEATURE.isaac_near[rolls_next][steps][upto(pad.room, 4)][lead][
                    pad.pieces[FROG][0] != 0
                ],
            )
    note(inputs, &FEATURE.isaac_exits[rolls_next][on_log][exits][to_log])


cdef inline void note_dice(
    const Rules* rules, const Table* table, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef float movements = 0
    cdef float faces = 0
    cdef float actions = 0
    cdef int face
    for face in range(MOVEMENTS):
        movements += rules.movement_faces[face]
    for face in range(MOST_ROLLED_ACTIONS):
        faces += rules.action_faces[face]
        actions += rules.action_faces[face] * (face - 1)
    note_amount(inputs, &FEATURE.isaac_dice[0][hour // 2], 2 * actions / faces)
    for face in range(WILD, MOVEMENTS):
        note_amount(
            inputs,
            &FEATURE.isaac_dice[1 + face - WILD][hour // 2],
            <int>MOVEMENTS * rules.movement_faces[face] / movements - 1,
        )
    if table.phase == ISAAC_WILD or table.phase == ISAAC_ADRIFT:
        face = upto(table.actions_left, MOST_ROLLED_ACTIONS)
        note(inputs, &FEATURE.isaac_actions[face][table.phase == ISAAC_ADRIFT])


cdef inline void note_ripe_pads(
    const Site* sites, int count, int seats, const int* roles, Features* features
) noexcept nogil:
    """`sites` are the pads that have pieces on them."""
    cdef SeatFeatures* inputs = features.seats
    cdef const Site* ripe
    cdef const Site* other
    cdef int first, second, colour, gap
    for first in range(count):
        ripe = &sites[first]
        if ripe.pad.room > RIPE:
            continue
        for second in range(count):
            other = &sites[second]
            gap = abs(other.pad.cell - ripe.pad.cell)
            if second < first and other.pad.room <= RIPE and in_line(other.pad.cell, ripe.pad.cell):
                for colour in range(seats):
                    note_pair(other, ripe, colour, roles[colour], &inputs[colour])
            if features.version > 1 and (gap == 1 or gap == ROW):
                for colour in range(seats):
                    note_next_door(ripe, other, colour, roles[colour], &inputs[colour])


cdef inline void note_pond(
    const Rules* rules, const Table* table, int seats, const int* roles, int hour,
    Features* features,
) noexcept nogil:
    cdef SeatFeatures* inputs = features.seats
    cdef Site sites[MAX_PADS]
    cdef const Pad* pad
    cdef Site* site
    cdef const char* feature
    cdef int count = 0
    cdef int index, colour
    for index in range(table.count):
        pad = &table.pads[index]
        site = &sites[count]
        if pad.card == LOG:
            survey(table, pad, site)
            for colour in range(seats):
                feature = &FEATURE.log_lead[around(lead_on(site, colour), 6)][hour // 2]
                note(&inputs[colour], feature)
                note(&inputs[colour], &FEATURE.log_neighbours[site.exits][hour // 2])
        elif table.phase == JUMP and pad.cell == table.focus:
            for colour in range(seats):
                note_battle(table, pad, colour, &inputs[colour])
        elif pad.room == pad.spaces:
            colour = table.turn if table.phase == ACTIONS else next_to_act(rules, table)
            feature = &FEATURE.empty_pads[touches_log(pad)][upto(pad.spaces, 6)][
                is_in_reach(table, pad)
            ]
            note(&inputs[colour], feature)
        else:
            survey(table, pad, site)
            count += 1
            for colour in range(seats):
                note_pad(rules, table, site, colour, roles[colour], &inputs[colour])
                if features.version > 1:
                    note_garrison(site, colour, roles[colour], &inputs[colour])
    note_ripe_pads(sites, count, seats, roles, features)


cdef void note_table(
    const Rules* rules, const Table* table, int viewer, Features* features
) noexcept nogil:
    cdef SeatFeatures* inputs
    cdef const Player* player
    cdef Terms terms[COLOURS]
    cdef float points[COLOURS]
    cdef float secured[COLOURS]
    cdef int roles[COLOURS]
    cdef int seats = 1 if rules.solitaire else rules.colours
    cdef int hour = upto((table.turns_left + seats - 1) // seats, HOURS - 1)
    cdef float lead
    cdef int colour, term, margin
    measure(rules, table, terms)
    for colour in range(rules.colours):
        points[colour] = weigh(rules, &terms[colour])
        secured[colour] = terms[colour].of[SECURED] + terms[colour].of[ON_LOG]
    features.temperature = temperature_of(table)
    for colour in range(seats):
        inputs = &features.seats[colour]
        player = &table.players[colour]
        roles[colour] = role_of(rules, table, colour)
        lead = lead_over_rivals(points, rules.colours, colour)
        begin(inputs, lead if rules.solitaire else points[colour])
        if not rules.solitaire:
            note_amount(inputs, &FEATURE.standing[hour], <float>0.5 * (lead / features.temperature))
        for term in range(ON_LOG, TERMS):
            note_amount(inputs, &FEATURE.term[term], <float>0.2 * terms[colour].of[term])
        note_player(rules, table, colour, hour, inputs)
        if features.version == 1:
            note_cards_by_kind(player, colour == viewer, inputs)
            continue
        note_cards(rules, player, colour == viewer, roles[colour], hour, inputs)
        note(inputs, &FEATURE.setup[seats][rules.early_redeploy])
        if hour < 4 and not rules.solitaire:
            margin = around(<int>lead_over_rivals(secured, seats, colour), 10)
            note(inputs, &FEATURE.margin[hour][margin][table.turn == colour])
    note_pond(rules, table, seats, roles, hour, features)
    if rules.solitaire:
        note_isaac(table, features.seats)
        if features.version > 1:
            note_dice(rules, table, hour, features.seats)
