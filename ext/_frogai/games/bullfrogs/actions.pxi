# The first two steps of a turn: playing a card, then deploying and sabotaging.


cdef inline bint may_hold(const Player* player, int kind) noexcept nogil:
    return player.hand[kind] or (player.unknown and player.unplayed[kind])


cdef inline int list_plays(const Table* table, Move* moves) noexcept nogil:
    cdef int cells[MAX_SHORE + 1]
    cdef int cell_count = shore(table, every_pad(table), cells)
    cdef int count = 0
    cdef int kind, index
    for kind in range(KINDS):
        if may_hold(&table.players[table.turn], kind):
            for index in range(cell_count):
                moves[count + index] = make_move(DO_PLAY, cells[index], kind)
            count += cell_count
    return count


cdef inline void play_card(const Rules* rules, Table* table, int kind, int cell) noexcept nogil:
    cdef Player* player = &table.players[table.turn]
    if player.hand[kind]:
        player.hand[kind] -= 1
    else:
        player.unknown -= 1
    player.held -= 1
    player.unplayed[kind] -= 1
    table.turns_left -= 1
    lay_card(rules, table, table.turn * KINDS + kind, cell)
    table.phase = ACTIONS
    table.focus = cell
    table.actions_left = rules.actions[kind]


cdef inline bint may_redeploy(const Rules* rules, const Player* player) noexcept nogil:
    return not player.supply[FROG] and (rules.early_redeploy or not player.supply[BULLFROG])


cdef inline bint takes_deploy(const Table* table, const Pad* pad) noexcept nogil:
    """Whether a pad in line with the card just played can be deployed to."""
    return (pad.room != 0) & (pad.deployed < DEPLOY_LIMIT) & (pad.cell != table.focus)


cdef inline int list_redeploys(const Table* table, const Pad* target, Move* moves) noexcept nogil:
    cdef int count = 0
    cdef int index
    for index in range(table.count):
        moves[count] = make_move(DO_REDEPLOY, table.pads[index].cell, target.cell)
        count += (table.pads[index].pieces[FROG][table.turn] != 0) & (&table.pads[index] != target)
    return count


cdef inline int list_sabotages(
    const Rules* rules, const Table* table, const Pad* pad, Move* moves
) noexcept nogil:
    cdef int count = 0
    cdef int colour, direction
    for colour in range(rules.colours):
        if colour != table.turn and pad.pieces[FROG][colour]:
            for direction in range(DIRECTIONS):
                moves[count] = make_move(DO_SABOTAGE, pad.cell, colour * 4 + direction)
                count += neighbour(table, pad, direction).room != 0
    return count


cdef inline int list_actions(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    cdef const Player* player = &table.players[table.turn]
    cdef bint redeploys = may_redeploy(rules, player)
    cdef uint64_t lined_up = 0
    cdef const Pad* pad
    cdef bint is_open
    cdef int count = 0
    cdef int index, piece
    for index in range(table.count):
        pad = &table.pads[index]
        lined_up |= <uint64_t>(in_line(pad.cell, table.focus) & (pad.card != LOG)) << index
    while lined_up:
        pad = &table.pads[lowest_bit(lined_up)]
        lined_up &= lined_up - 1
        is_open = takes_deploy(table, pad)
        for piece in range(2):
            moves[count] = make_move(DO_DEPLOY, pad.cell, piece)
            count += is_open & (player.supply[piece] != 0)
        if redeploys and is_open:
            count += list_redeploys(table, pad, moves + count)
        count += list_sabotages(rules, table, pad, moves + count)
    moves[count] = make_move(DO_STOP, 0, 0)
    return count + 1


cdef inline void deploy(Table* table, int piece, int cell) noexcept nogil:
    cdef Pad* pad = pad_at(table, cell)
    table.players[table.turn].supply[piece] -= 1
    put(pad, piece, table.turn)
    pad.deployed += 1


cdef inline void redeploy(Table* table, int source, int target) noexcept nogil:
    take(pad_at(table, source), FROG, table.turn)
    table.players[table.turn].supply[FROG] += 1
    deploy(table, FROG, target)


cdef inline void sabotage(Table* table, int cell, int colour, int direction) noexcept nogil:
    cdef Pad* pad = pad_at(table, cell)
    take(pad, FROG, colour)
    put(neighbour(table, pad, direction), FROG, colour)


cdef inline void end_actions(const Rules* rules, Table* table) noexcept nogil:
    cdef int index
    for index in range(table.count):
        table.pads[index].deployed = 0
    table.actions_left = 0
    table.focus = 0
    settle(rules, table)


cdef inline void spend_action(const Rules* rules, Table* table) noexcept nogil:
    table.actions_left -= 1
    if not table.actions_left:
        end_actions(rules, table)
