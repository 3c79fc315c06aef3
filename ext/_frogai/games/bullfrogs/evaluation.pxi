# The hand-written evaluator: the points that each colour can expect to end with.
#
# That is a weighted sum of the terms below. The first three weights are the rules'. The rest are a
# temporal-difference fit of the final lead, over self-play with some random moves mixed in.

cdef enum:
    SECURED  # points won, or sure to be in this turn's battles
    ON_LOG  # strength there
    LOG_LEAD  # how sure the Log's bonus is
    STAKE  # each open pad's value, by the part of it that the colour's strength fills
    LEAD  # the value of each open pad that it leads, by how full that is
    BULLFROGS_IN_SUPPLY
    FROGS_IN_SUPPLY  # up to the few that one turn can use
    JUMPERS  # strength on lost pads, which will mostly land somewhere useful
    ACTIONS_NOW
    CAPTURE_NOW  # the best pad that this turn's actions could still win
    ACTIONS_TO_COME  # on unplayed cards
    TURNS_TO_COME
    CAPTURE_NEXT  # the best pad within reach, for the colour that acts next
    CAPTURES_NEXT  # and all of them
    CAPTURE_LATER  # the best pad within reach, for the other colours
    ACTS_NEXT
    TERMS = 16

cdef struct Terms:
    float of[TERMS]

# Against other players, and in solitaire.
cdef float WEIGHTS[2][TERMS]
WEIGHTS[0][:] = [
    1, 1, 3, 1.18, 0.2, 3.39, -0.35, 0.83, 1.25, 0.27, 1.15, -0.38, 0.08, 0.06, 0.06, 0.36
]
WEIGHTS[1][:] = [
    1, 1, 3, 0.88, 0.24, 1.85, -0.39, 0.71, 0.86, 0.42, 0.83, -0.35, 0.1, 0.1, 0, 2.37
]

cdef int USUAL_ACTIONS = 3


cdef inline void raise_to(Terms* terms, int term, float value) noexcept nogil:
    terms.of[term] = max(terms.of[term], value)


cdef inline bint can_capture(
    const Rules* rules, const Table* table, const Pad* pad, int colour, int actions, int deploys
) noexcept nogil:
    """Whether deploys, and sabotages that make room for them, could fill a pad and win it."""
    if pad.room > min(deploys, actions):
        return False
    cdef int swaps = min(deploys - pad.room, (actions - pad.room) >> 1)
    cdef int own = strength(pad, colour) + pad.room + swaps
    cdef int rival
    own += table.players[colour].supply[BULLFROG] != 0
    for rival in range(rules.colours):
        if rival != colour and strength(pad, rival) - min(swaps, pad.pieces[FROG][rival]) >= own:
            return False
    return True


cdef inline int next_to_act(const Rules* rules, const Table* table) noexcept nogil:
    """Whose card is played next."""
    if rules.solitaire or table.phase == DEAL:
        return 0
    if table.phase == PLAY:
        return table.turn
    return table.turn + 1 if table.turn + 1 < rules.colours else 0


cdef inline void measure_log(
    const Rules* rules, const Pad* log, float time, Terms* terms
) noexcept nogil:
    """The bonus is surer the larger the lead and the later the hour."""
    cdef int leader = strongest(log)
    cdef int lead = 255
    cdef int colour
    for colour in range(rules.colours):
        terms[colour].of[ON_LOG] = strength(log, colour)
        if leader != TIE and colour != leader:
            lead = min(lead, strength(log, leader) - strength(log, colour))
    if leader != TIE:
        terms[leader].of[LOG_LEAD] = lead / (lead + time / 3)


cdef inline void measure_battle(
    const Rules* rules, const Pad* pad, int winner, Terms* terms
) noexcept nogil:
    cdef int colour
    for colour in range(rules.colours):
        if colour == winner:
            terms[colour].of[SECURED] += card_value(rules, pad.card, winner)
        else:
            terms[colour].of[JUMPERS] += strength(pad, colour)


cdef inline void measure_open_pad(
    const Rules* rules, const Pad* pad, float horizon, Terms* terms
) noexcept nogil:
    cdef float a_space = horizon * rules.points[pad.card] / pad.spaces
    cdef int leader = strongest(pad)
    cdef int colour
    for colour in range(rules.colours):
        terms[colour].of[STAKE] += a_space * strength(pad, colour)
    if leader != TIE:
        terms[leader].of[LEAD] += a_space * (pad.spaces - pad.room)


cdef inline void measure_captures(
    const Rules* rules, const Table* table, const Pad* pad, int up_next, Terms* terms
) noexcept nogil:
    """A pad that this turn can still win is no chance for a later one."""
    cdef int colour = table.turn
    cdef int deploys = DEPLOY_LIMIT - pad.deployed
    cdef float value = card_value(rules, pad.card, colour)
    if table.phase == ACTIONS and pad.cell != table.focus and in_line(pad.cell, table.focus):
        if can_capture(rules, table, pad, colour, table.actions_left, deploys):
            raise_to(&terms[colour], CAPTURE_NOW, value)
            return
    for colour in range(rules.colours):
        if not table.players[colour].held + table.players[colour].pile:
            continue
        if can_capture(rules, table, pad, colour, USUAL_ACTIONS, DEPLOY_LIMIT):
            value = card_value(rules, pad.card, colour)
            raise_to(&terms[colour], CAPTURE_NEXT if colour == up_next else CAPTURE_LATER, value)
            terms[colour].of[CAPTURES_NEXT] += value * (colour == up_next)


cdef inline void measure_player(
    const Rules* rules, const Player* player, float horizon, Terms* terms
) noexcept nogil:
    cdef int actions = 0
    cdef int kind
    for kind in range(KINDS):
        actions += player.unplayed[kind] * rules.actions[kind]
    terms.of[SECURED] = player.points
    terms.of[BULLFROGS_IN_SUPPLY] = horizon * player.supply[BULLFROG]
    terms.of[FROGS_IN_SUPPLY] = horizon * min(player.supply[FROG], 4)
    terms.of[ACTIONS_TO_COME] = actions
    terms.of[TURNS_TO_COME] = player.held + player.pile


cdef inline void measure(const Rules* rules, const Table* table, Terms* terms) noexcept nogil:
    cdef bint acting = table.phase == ACTIONS
    cdef float time = table.turns_left + <float>0.5 * acting
    # Pieces on open pads are worth less and less as the chance to finish them runs out.
    cdef float horizon = time / (time + 1)
    cdef int up_next = next_to_act(rules, table)
    cdef const Pad* pad
    cdef int index, colour
    memset(terms, 0, rules.colours * sizeof(Terms))
    for colour in range(rules.colours):
        measure_player(rules, &table.players[colour], horizon, &terms[colour])
    terms[up_next].of[ACTS_NEXT] = horizon
    if acting:
        terms[table.turn].of[ACTIONS_NOW] = table.actions_left
    for index in range(table.count):
        pad = &table.pads[index]
        if pad.card == LOG:
            measure_log(rules, pad, time, terms)
        elif table.phase == JUMP and pad.cell == table.focus:
            measure_battle(rules, pad, table.winner, terms)
        elif not pad.room:
            measure_battle(rules, pad, strongest(pad), terms)
        elif pad.room < pad.spaces:
            measure_open_pad(rules, pad, horizon, terms)
            if pad.room <= DEPLOY_LIMIT:
                measure_captures(rules, table, pad, up_next, terms)


cdef inline float weigh(const Rules* rules, const Terms* terms) noexcept nogil:
    cdef float points = 0
    cdef int term
    for term in range(TERMS):
        points += WEIGHTS[rules.solitaire][term] * terms.of[term]
    return points


cdef void expect_points(const Rules* rules, const Table* table, float* points) noexcept nogil:
    cdef Terms terms[COLOURS]
    cdef int colour
    measure(rules, table, terms)
    for colour in range(rules.colours):
        points[colour] = weigh(rules, &terms[colour])


cdef inline float temperature_of(const Table* table) noexcept nogil:
    return 1 + <float>1.3 * sqrtf(table.turns_left)
