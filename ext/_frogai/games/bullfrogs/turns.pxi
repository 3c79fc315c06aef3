# The course of the game: setup, drawing, passing the turn, and final scoring.


cdef void set_up(const Rules* rules, Table* table) noexcept nogil:
    cdef Player* player
    cdef int colour, kind, direction
    for colour in range(rules.colours):
        player = &table.players[colour]
        player.supply[FROG] = rules.frogs
        if rules.solitaire and colour == ISAAC:
            continue
        player.supply[BULLFROG] = rules.bullfrogs
        for kind in range(KINDS):
            player.unplayed[kind] = rules.copies[kind]
            player.pile += rules.copies[kind]
        table.turns_left += player.pile
    lay_card(rules, table, LOG, ORIGIN)
    for direction in range(DIRECTIONS):
        lay_card(rules, table, STARTING_PAD, ORIGIN + STEP[direction])
    table.phase = DEAL
    table.turn = rules.first_player
    if rules.solitaire:
        table.phase = ISAAC_ROLL
        table.turn = ISAAC
        table.isaac = ORIGIN


cdef inline void pass_turn(const Rules* rules, Table* table) noexcept nogil:
    table.turn = table.turn + 1 if table.turn + 1 < rules.colours else 0
    table.phase = PLAY


cdef inline void end_turn(const Rules* rules, Table* table) noexcept nogil:
    if not table.turns_left:
        table.phase = OVER
    elif rules.solitaire:
        pass_turn(rules, table)
        table.phase = ISAAC_ROLL if table.turn == ISAAC else DRAW
    elif table.players[table.turn].pile:
        table.phase = DRAW
    else:
        pass_turn(rules, table)


cdef inline int list_draws(const Table* table, Move* moves, uint32_t* weights) noexcept nogil:
    cdef const Player* player = &table.players[table.turn]
    cdef int count = 0
    cdef int kind
    for kind in range(KINDS):
        moves[count] = make_move(DO_DRAW, 0, kind)
        weights[count] = player.unplayed[kind] - player.hand[kind]
        count += weights[count] != 0
    return count


cdef inline int random_unseen(const Player* player, Random* random) noexcept nogil:
    """The kind of one of the cards that are neither played nor known to be in the hand."""
    cdef int ticket = random_below(random, player.pile + player.unknown)
    cdef int kind = -1
    while ticket >= 0:
        kind += 1
        ticket -= player.unplayed[kind] - player.hand[kind]
    return kind


cdef inline void draw(const Rules* rules, Table* table, int kind) noexcept nogil:
    cdef Player* player = &table.players[table.turn]
    if kind == KINDS:
        player.unknown += 1
    else:
        player.hand[kind] += 1
    player.held += 1
    player.pile -= 1
    if rules.solitaire:
        table.phase = PLAY
    elif table.phase == DRAW:
        pass_turn(rules, table)
    elif player.held == HAND_SIZE:
        pass_turn(rules, table)
        if not table.players[table.turn].held:
            table.phase = DEAL


cdef inline void final_points(const Rules* rules, const Table* table, int* points) noexcept nogil:
    cdef const Pad* log = pad_at(table, ORIGIN)
    cdef int leader = strongest(log)
    cdef int colour
    for colour in range(rules.colours):
        points[colour] = table.players[colour].points + strength(log, colour)
    if leader != TIE:
        points[leader] += LOG_BONUS


cdef inline int strength_on_pads(const Table* table, int colour) noexcept nogil:
    """The tie-break."""
    cdef int total = 0
    cdef int index
    for index in range(table.count):
        if table.pads[index].card != LOG:
            total += strength(&table.pads[index], colour)
    return total


cdef inline int decider(const Rules* rules, const Table* table) noexcept nogil:
    if table.phase == OVER:
        return NOBODY
    if table.phase == DEAL or table.phase == DRAW or table.phase == ISAAC_ROLL:
        return CHANCE
    return 0 if rules.solitaire else table.turn


cdef inline int list_moves(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    if table.phase == ACTIONS:
        return list_actions(rules, table, moves)
    if table.phase == PLAY:
        return list_plays(table, moves)
    if table.phase == JUMP:
        return list_jumps(table, moves)
    if table.phase == BATTLE:
        return list_battles(table, moves)
    if table.phase == SLIDE:
        return list_slides(table, moves)
    return list_isaac_moves(table, moves)


cdef inline Move random_outcome(
    const Rules* rules, const Table* table, Random* random
) noexcept nogil:
    cdef Move rolls[MOVEMENTS * MOST_ROLLED_ACTIONS]
    cdef uint32_t weights[MOVEMENTS * MOST_ROLLED_ACTIONS]
    if table.phase == ISAAC_ROLL:
        return rolls[random_index(random, weights, list_rolls(rules, rolls, weights))]
    return make_move(DO_DRAW, 0, random_unseen(&table.players[table.turn], random))


cdef inline void apply_move(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef int verb = verb_of(move)
    cdef int cell = cell_of(move)
    cdef int detail = detail_of(move)
    if verb == DO_PLAY:
        play_card(rules, table, detail, cell)
    elif verb == DO_DEPLOY:
        deploy(table, detail, cell)
        spend_action(rules, table)
    elif verb == DO_REDEPLOY:
        redeploy(table, cell, detail)
        spend_action(rules, table)
    elif verb == DO_SABOTAGE:
        sabotage(table, cell, detail >> 2, detail & 3)
        spend_action(rules, table)
    elif verb == DO_STOP:
        end_actions(rules, table)
    elif verb == DO_BATTLE:
        start_battle(rules, table, cell)
    elif verb == DO_JUMP:
        jump(rules, table, detail >> 2, detail & 3, cell)
    elif verb == DO_SLIDE:
        slide(rules, table, cell, detail)
    elif verb == DO_DRAW:
        draw(rules, table, detail)
    elif verb == DO_ROLL:
        isaac_rolls(rules, table, detail >> 2, detail & 3)
    else:
        move_isaac(rules, table, cell)
