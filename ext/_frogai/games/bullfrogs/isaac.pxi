# The solitaire opponent: his dice, his marker, and his two actions.


cdef inline int list_rolls(const Rules* rules, Move* moves, uint32_t* weights) noexcept nogil:
    cdef int count = 0
    cdef int movement, actions
    for movement in range(MOVEMENTS):
        for actions in range(MOST_ROLLED_ACTIONS):
            moves[count] = make_move(DO_ROLL, 0, movement * 4 + actions + 1)
            weights[count] = rules.movement_faces[movement] * rules.action_faces[actions]
            count += weights[count] != 0
    return count


cdef void isaac_acts(const Rules* rules, Table* table) noexcept nogil:
    cdef Pad* pad = pad_at(table, table.isaac)
    cdef Pad* log = pad_at(table, ORIGIN)
    cdef Player* isaac = &table.players[ISAAC]
    cdef int actions = table.actions_left
    if pad.pieces[FROG][0]:
        take(pad, FROG, 0)
        table.players[0].supply[FROG] += 1
        actions -= 1
    for _ in range(min(actions, <int>DEPLOY_LIMIT)):
        if not pad.room:
            break
        if isaac.supply[FROG]:
            isaac.supply[FROG] -= 1
        elif pad != log and log.pieces[FROG][ISAAC]:
            take(log, FROG, ISAAC)
        else:
            break
        put(pad, FROG, ISAAC)
    table.actions_left = 0
    settle(rules, table)


cdef inline void isaac_rolls(
    const Rules* rules, Table* table, int movement, int actions
) noexcept nogil:
    table.actions_left = actions
    # The pond is in one piece, so Isaac has a neighbour unless the Log is alone.
    if movement == WILD and table.count > 1:
        table.phase = ISAAC_WILD
        return
    if movement < DIRECTIONS and pad_at(table, table.isaac).neighbour[movement] != NO_PAD:
        table.isaac += STEP[movement]
    isaac_acts(rules, table)


cdef int list_isaac_moves(const Table* table, Move* moves) noexcept nogil:
    """The cards next to his cell; with none, the pads with most room; with no pad, the Log."""
    cdef const Pad* pad
    cdef int count = 0
    cdef int most_room = 0
    cdef int index, distance
    for index in range(table.count):
        pad = &table.pads[index]
        distance = abs(pad.cell - table.isaac)
        if distance == 1 or distance == ROW:
            moves[count] = make_move(DO_ISAAC, pad.cell, 0)
            count += 1
        if pad.card != LOG:
            most_room = max(most_room, pad.room)
    if count:
        return count
    for index in range(table.count):
        pad = &table.pads[index]
        if table.count == 1 or (pad.card != LOG and pad.room == most_room):
            moves[count] = make_move(DO_ISAAC, pad.cell, 0)
            count += 1
    return count


cdef inline void move_isaac(const Rules* rules, Table* table, int cell) noexcept nogil:
    table.isaac = cell
    if table.phase == ISAAC_WILD:
        isaac_acts(rules, table)
    else:
        settle(rules, table)
