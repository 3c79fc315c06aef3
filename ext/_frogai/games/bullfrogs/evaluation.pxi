# The hand-written evaluator: the points that each colour can expect to end with.

cdef float PRESENCE = 0.55  # the part of a pad's points that filling it alone would promise
cdef float THREAT = 0.7  # the part of the best pad within reach that the next to act will get
cdef float ACTION = 0.55  # points for an action still in hand
cdef float SPARE_BULLFROG = 1.0  # points for a bullfrog still in supply
cdef float SOLITAIRE_TURN = 3.5  # net points that a solitaire turn brings
cdef int USUAL_ACTIONS = 3


cdef inline bint can_capture(
    const Rules* rules, const Table* table, const Pad* pad, int colour, int actions
) noexcept nogil:
    """Whether deploys, and sabotages that make room for them, could fill a pad and win it."""
    cdef int deploys = DEPLOY_LIMIT - pad.deployed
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


cdef inline float stake(const Rules* rules, const Pad* pad, int colour) noexcept nogil:
    """What a colour's pieces on an open pad are worth, with plenty of turns to come."""
    return PRESENCE * card_value(rules, pad.card, colour) * strength(pad, colour) / pad.spaces


cdef inline void add_battle(
    const Rules* rules, const Table* table, const Pad* pad, int winner, float* points
) noexcept nogil:
    """Counts a pad that is full or sinking, whose pieces will mostly land somewhere useful."""
    cdef int colour
    if winner != TIE:
        points[winner] += card_value(rules, pad.card, winner)
    for colour in range(rules.colours):
        if colour != winner:
            points[colour] += PRESENCE * strength(pad, colour)


cdef inline float best_capture(
    const Rules* rules, const Table* table, int colour, int actions, int line
) noexcept nogil:
    """The most that capturing one pad would add to a colour's stake. `line` is a cell, or 0."""
    cdef const Pad* pad
    cdef float best = 0
    cdef int index
    for index in range(table.count):
        pad = &table.pads[index]
        if pad.card == LOG or not pad.room or pad.room > DEPLOY_LIMIT:
            continue
        if line and (pad.cell == line or not in_line(pad.cell, line)):
            continue
        if can_capture(rules, table, pad, colour, actions):
            best = max(best, card_value(rules, pad.card, colour) - stake(rules, pad, colour))
    return best


cdef inline void add_log(
    const Rules* rules, const Pad* log, float time, float* points
) noexcept nogil:
    """Counts the Log, whose bonus is surer the larger the lead and the later the hour."""
    cdef int leader = strongest(log)
    cdef int lead = 255
    cdef int colour
    for colour in range(rules.colours):
        points[colour] += strength(log, colour)
        if leader != TIE and colour != leader:
            lead = min(lead, strength(log, leader) - strength(log, colour))
    if leader != TIE:
        points[leader] += LOG_BONUS * lead / (lead + time / 3)


cdef void expect_points(const Rules* rules, const Table* table, float* points) noexcept nogil:
    cdef bint acting = table.phase == ACTIONS
    cdef float time = table.turns_left + <float>0.5 * acting
    # Pieces on open pads are worth less and less as the chance to finish them runs out.
    cdef float horizon = time / (time + 1)
    cdef const Pad* pad
    cdef int index, colour
    for colour in range(rules.colours):
        points[colour] = table.players[colour].points
        points[colour] += SPARE_BULLFROG * horizon * table.players[colour].supply[BULLFROG]
    for index in range(table.count):
        pad = &table.pads[index]
        if pad.card == LOG:
            add_log(rules, pad, time, points)
        elif table.phase == JUMP and pad.cell == table.focus:
            add_battle(rules, table, pad, table.winner, points)
        elif not pad.room:
            add_battle(rules, table, pad, strongest(pad), points)
        elif pad.room < pad.spaces:
            for colour in range(rules.colours):
                points[colour] += horizon * stake(rules, pad, colour)

    if acting:
        points[table.turn] += ACTION * table.actions_left + THREAT * best_capture(
            rules, table, table.turn, table.actions_left, table.focus
        )
    if not table.turns_left:
        return
    cdef int up_next = 0
    if table.phase == PLAY:
        up_next = table.turn
    elif table.phase != DEAL and not rules.solitaire:
        up_next = (table.turn + 1) % rules.colours
    points[up_next] += THREAT * best_capture(rules, table, up_next, USUAL_ACTIONS, 0)
    if rules.solitaire:
        points[0] += SOLITAIRE_TURN * table.turns_left
        return
    for colour in range(rules.colours):
        points[colour] += (
            ACTION * USUAL_ACTIONS * (table.players[colour].held + table.players[colour].pile)
        )
