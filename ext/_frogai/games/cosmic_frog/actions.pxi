# Actions on the Shard and in the Aether, with the powers that are used as or beside one.
#
# A budget is the Oomph that the actor has left for an action once any extra action is paid for.
# It is negative if the actor cannot take that kind of action at all.


cdef inline int surcharge(const Rules* rules, const Table* table, int kind) noexcept nogil:
    cdef int seat = table.action.actor
    cdef int cost = EXTRA_ACTION_COST
    if table.action.slot != EXTRA or is_puppet(table, seat):
        return 0
    if kind == HARVEST or kind == RAID:
        cost -= perk(rules, table, seat, POWER_PLUNDER)
    if kind == table.first_action:
        cost -= perk(rules, table, seat, POWER_REPEAT)
    return max(0, cost)


cdef inline int budget_for(const Rules* rules, const Table* table, int kind) noexcept nogil:
    return available(table, table.action.actor) - surcharge(rules, table, kind)


cdef inline bint can_act(const Rules* rules, const Table* table, int name, int kind) noexcept nogil:
    """Whether the actor has a power, and can pay for it as an action of this kind."""
    cdef int cost = price(rules, table, table.action.actor, name)
    return cost != ABSENT and cost <= budget_for(rules, table, kind)


cdef inline void note_action(Table* table, int kind) noexcept nogil:
    if table.action.slot == FIRST and table.action.actor == table.action.frog:
        table.first_action = kind


cdef inline void pay_for_action(
    const Rules* rules, Table* table, int kind, int cost
) noexcept nogil:
    pay(table, table.action.actor, surcharge(rules, table, kind) + cost)
    note_action(table, kind)


cdef inline void act_by_power(const Rules* rules, Table* table, int name, int kind) noexcept nogil:
    pay_for_action(rules, table, kind, price(rules, table, table.action.actor, name))


cdef inline int leap_cost(const Frog* frog, int distance) noexcept nogil:
    return max(0, distance - empty_slots(frog))


cdef inline int slipstream_cost(const Rules* rules, const Table* table) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.action.actor]
    return SLIPSTREAM_COST + leap_cost(frog, distance_to_aether(rules, table, frog.hex))


cdef inline int leap_length(const Rules* rules, int hex, Move leap) noexcept nogil:
    cdef int start = rules.setup.cells[hex]
    cdef int cell = cell_of(leap)
    return max(abs(cell % ROW - start % ROW), abs(cell // ROW - start // ROW))


cdef int leap_direction(const Rules* rules, int hex, Move leap) noexcept nogil:
    cdef int step = (cell_of(leap) - rules.setup.cells[hex]) // leap_length(rules, hex, leap)
    cdef int direction = EAST
    while STEP[direction] != step:
        direction += 1
    return direction


# ---- Listing

cdef void list_leaps(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.action.actor]
    cdef HexSet frogs = occupied(rules, table)
    cdef int leaping = budget_for(rules, table, LEAP)
    cdef int attacking = budget_for(rules, table, ATTACK)
    cdef int smash = price(rules, table, table.action.actor, POWER_SMASH)
    cdef int budget = max(leaping, attacking)
    cdef int direction, distance, cell, hex, cost
    if budget < 0:
        return
    for direction in range(EAST, DIRECTIONS):
        cell = rules.setup.cells[frog.hex]
        for distance in range(1, empty_slots(frog) + budget + 1):
            cell += STEP[direction]
            hex = rules.hex_at[cell]
            cost = leap_cost(frog, distance)
            if contains(frogs, hex):
                if cost + toll(rules, table, frog_at(rules, table, hex)) <= attacking:
                    add(listed, with_cell(MOVE_LEAP, cell))
            elif cost <= leaping:
                add(listed, with_cell(MOVE_LEAP, cell))
                if within(smash, leaping - cost) and contains(table.shard, hex):
                    add(listed, with_cell(MOVE_LEAP | FLAG, cell))
            if rules.setup.aether_surge and not contains(table.shard, hex):
                break


cdef void list_landings(
    const Rules* rules, const Table* table, Move move, int kind, int cost, MoveList* listed
) noexcept nogil:
    """Lists the ways onto the rim, by LAND or at the end of a SLIPSTREAM."""
    cdef int seat = table.action.actor
    cdef HexSet others = occupied(rules, table) & ~only(table.frogs[seat].hex)
    cdef int budget = budget_for(rules, table, kind) - cost
    cdef int hex, edge
    if budget >= 0:
        list_hexes(rules, table.rim & ~others, move, listed)
    if within(price(rules, table, seat, POWER_SMASH), budget):
        list_hexes(rules, table.rim & ~others, move | FLAG, listed)
    budget = budget_for(rules, table, ATTACK) - cost
    others &= table.rim
    while others:
        hex = pop_hex(&others)
        if toll(rules, table, frog_at(rules, table, hex)) > budget:
            continue
        for edge in range(EAST, DIRECTIONS):
            if not contains(table.shard, rules.neighbour[hex][edge]):
                add(listed, with_detail(with_cell(move, rules.setup.cells[hex]), edge))


cdef void list_disgorges(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.action.actor]
    cdef const Vault* vault = &table.vaults[rules.setup.side[table.action.actor]]
    cdef int slot
    if not frog.held:
        return
    if frog.gullet[frog.held - 1] == BARREN:
        add(listed, MOVE_DISGORGE | FLAG)
        return
    for slot in range(VAULT_SLOTS):
        if vault.height[slot] < SLOT_HEIGHT:
            add(listed, with_number(MOVE_DISGORGE, slot))


cdef HexSet like_terrain(const Table* table, int start) noexcept nogil:
    cdef HexSet landed = table.landed
    cdef HexSet alike = 0
    cdef int hex
    if not contains(landed, start):
        return table.shard & ~landed
    while landed:
        hex = pop_hex(&landed)
        if domain_of(table.lowland[hex]) == domain_of(table.lowland[start]):
            alike |= only(hex)
    return alike


cdef void list_shard_actions(
    const Rules* rules, const Table* table, MoveList* listed
) noexcept nogil:
    cdef int hex = table.frogs[table.action.actor].hex
    if contains(table.landed, hex):
        if budget_for(rules, table, HARVEST) >= 0:
            add(listed, MOVE_HARVEST)
    elif can_act(rules, table, POWER_EAT_BARRENS, HARVEST):
        add(listed, MOVE_HARVEST)
    if can_act(rules, table, POWER_REACH, HARVEST):
        list_hexes(rules, rules.around[hex] & table.landed, MOVE_HARVEST | FLAG, listed)
    list_leaps(rules, table, listed)
    if available(table, table.action.actor) >= SLIPSTREAM_COST:
        list_landings(
            rules, table, MOVE_SLIPSTREAM, SLIPSTREAM, slipstream_cost(rules, table), listed
        )
    if can_act(rules, table, POWER_SEND, DISGORGE):
        list_disgorges(rules, table, listed)
    if can_act(rules, table, POWER_PUNCH, PUNCH):
        add(listed, MOVE_PUNCH)
    if can_act(rules, table, POWER_FLOW, FLOW):
        list_hexes(rules, like_terrain(table, hex) & ~occupied(rules, table), MOVE_FLOW, listed)


cdef void list_aether_actions(
    const Rules* rules, const Table* table, MoveList* listed
) noexcept nogil:
    cdef int seat = table.action.actor
    cdef int attacking = budget_for(rules, table, ATTACK)
    cdef int other, side
    if budget_for(rules, table, DISGORGE) >= 0:
        list_disgorges(rules, table, listed)
    list_landings(rules, table, MOVE_LAND, LAND, 0, listed)
    for other in range(rules.setup.players):
        if other != seat and table.frogs[other].place == IN_AETHER:
            if toll(rules, table, other) <= attacking:
                add(listed, with_detail(MOVE_ATTACK, other))
    if budget_for(rules, table, RAID) >= 0:
        for side in range(rules.sides):
            list_raids(rules, table, side, listed)
    if can_act(rules, table, POWER_SPIT, SPIT) and topmost_barren(&table.frogs[seat]) != ABSENT:
        add(listed, MOVE_SPIT)


cdef inline bint action_is_optional(const Table* table) noexcept nogil:
    cdef const Action* action = &table.action
    return action.actor == action.frog and (action.slot == EXTRA or action.slot == CLOSING)


cdef void list_actions(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int seat = table.action.actor
    cdef const Frog* frog = &table.frogs[seat]
    if frog.place == ON_SHARD:
        list_shard_actions(rules, table, listed)
    else:
        list_aether_actions(rules, table, listed)
    if frog.oomph < MAX_OOMPH and not frog.spent and not action_is_optional(table):
        add(listed, MOVE_RECOVER)
    if is_puppet(table, seat):
        return
    list_targets(rules, table, seat, POWER_POSSESS, MOVE_POSSESS, listed)
    if table.action.slot == FIRST and frog.set_aside < power(rules, table, seat, POWER_DEFER):
        if can_use(rules, table, seat, POWER_DEFER):
            add(listed, MOVE_DEFER)


cdef void list_blinks(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.action.actor]
    cdef int cost = price(rules, table, table.action.actor, POWER_BLINK)
    cdef int budget = frog.oomph - (EXTRA_ACTION_COST if table.action.slot == EXTRA else 0)
    cdef HexSet free
    if within(cost, budget) and frog.place == ON_SHARD and not table.action.blinked:
        free = table.shard & ~occupied(rules, table)
        list_hexes(rules, rules.around[frog.hex] & free, MOVE_BLINK, listed)


cdef void list_action_phase(
    const Rules* rules, const Table* table, MoveList* listed
) noexcept nogil:
    cdef int seat = table.action.actor
    cdef bint optional = action_is_optional(table)
    if table.action.slot != CLOSING:
        list_actions(rules, table, listed)
    if not listed.count or optional and not table.action.blinked:
        add(listed, MOVE_PASS)
        if optional:
            list_targets(rules, table, seat, POWER_SWAP, MOVE_SWAP, listed)
    if table.action.slot != CLOSING:
        list_waiver(rules, table, POWER_NULLIFY, listed)
        if not is_puppet(table, seat):
            list_blinks(rules, table, listed)
    list_refreshments(rules, table, seat, listed)
    list_reveals(table, listed)


cdef inline bint can_surely_move(const Table* table) noexcept nogil:
    """A quick test that spares listing the actions only to learn that there is one."""
    cdef const Frog* frog = &table.frogs[table.action.actor]
    cdef int budget = available(table, table.action.actor)
    if action_is_optional(table):
        budget -= EXTRA_ACTION_COST
    if table.action.slot == CLOSING or budget < 0:
        return False
    # Five other frogs can fill neither six neighbours nor six hexes of rim.
    if frog.place == ON_SHARD:
        return empty_slots(frog) + budget > 0
    return count_hexes(table.rim) >= MAX_SEATS


# ---- Playing

cdef void touch_down(
    const Rules* rules, Table* table, Move move, int kind, int cost
) noexcept nogil:
    """Ends a LEAP, SLIPSTREAM or LAND that attacks nobody."""
    cdef int seat = table.action.actor
    cdef int hex = target_of(rules, move)
    if is_flagged(move):
        cost += price(rules, table, seat, POWER_SMASH)
    pay_for_action(rules, table, kind, cost)
    if contains(table.shard, hex):
        put_on_shard(&table.frogs[seat], hex)
    else:
        put_in_aether(&table.frogs[seat])
    if is_flagged(move):
        destroy_top(rules, table, hex)
    assess_damage(rules, table)


cdef void leap(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.action.actor]
    cdef int cost = leap_cost(frog, leap_length(rules, frog.hex, move))
    cdef int defender = frog_at(rules, table, target_of(rules, move))
    if defender == NO_FROG:
        touch_down(rules, table, move, LEAP, cost)
    else:
        declare_attack(rules, table, defender, leap_direction(rules, frog.hex, move), cost)


cdef void land(const Rules* rules, Table* table, Move move, int kind, int cost) noexcept nogil:
    cdef int edge = detail_of(move)
    if edge == NO_DIRECTION:
        touch_down(rules, table, move, kind, cost)
    else:
        declare_attack(
            rules, table, frog_at(rules, table, target_of(rules, move)), opposite(edge), cost
        )


cdef void harvest(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef Frog* frog = &table.frogs[table.action.actor]
    if is_flagged(move):
        act_by_power(rules, table, POWER_REACH, HARVEST)
        swallow(frog, lift_land(table, target_of(rules, move)))
    elif contains(table.landed, frog.hex):
        pay_for_action(rules, table, HARVEST, 0)
        swallow(frog, lift_land(table, frog.hex))
    else:
        act_by_power(rules, table, POWER_EAT_BARRENS, HARVEST)
        harvest_barren(rules, table)
    assess_damage(rules, table)


cdef inline void harvest_barren(const Rules* rules, Table* table) noexcept nogil:
    destroy_top(rules, table, table.frogs[table.action.actor].hex)
    table.upheaval.harvested = True


cdef void disgorge(const Rules* rules, Table* table, int slot) noexcept nogil:
    cdef int seat = table.action.actor
    cdef Frog* frog = &table.frogs[seat]
    if table.phase == PHASE_ACTION and frog.place == ON_SHARD:
        act_by_power(rules, table, POWER_SEND, DISGORGE)
    elif table.phase == PHASE_ACTION:
        pay_for_action(rules, table, DISGORGE, 0)
    cdef Tile tile = cough_up(frog, frog.held - 1)
    if tile != BARREN:
        bank(&table.vaults[rules.setup.side[seat]], slot, tile)
    table.phase = PHASE_DISGORGE


cdef void recover(const Rules* rules, Table* table) noexcept nogil:
    table.frogs[table.action.actor].oomph = MAX_OOMPH
    note_action(table, RECOVER)
    if table.action.slot == FIRST and table.first_action == RECOVER:
        # Even a face-down card might swap for nothing.
        end_turn_early(rules, table, rules.free_swap)
    else:
        end_action(rules, table)


cdef void possess(const Rules* rules, Table* table, int puppet) noexcept nogil:
    act_by_power(rules, table, POWER_POSSESS, POSSESS)
    table.action.allowance = power(rules, table, table.action.frog, POWER_POSSESS)
    table.action.actor = puppet
    table.subject = puppet


cdef void punch(const Rules* rules, Table* table) noexcept nogil:
    act_by_power(rules, table, POWER_PUNCH, PUNCH)
    destroy_hex(rules, table, table.frogs[table.action.actor].hex)
    assess_damage(rules, table)


cdef void spit(const Rules* rules, Table* table) noexcept nogil:
    cdef Frog* frog = &table.frogs[table.action.actor]
    act_by_power(rules, table, POWER_SPIT, SPIT)
    cough_up(frog, topmost_barren(frog))
    ask(table, PHASE_SPLINTER, NO_FROG)


cdef void flow(const Rules* rules, Table* table, int hex) noexcept nogil:
    act_by_power(rules, table, POWER_FLOW, FLOW)
    put_on_shard(&table.frogs[table.action.actor], hex)
    end_action(rules, table)


cdef void defer(const Rules* rules, Table* table) noexcept nogil:
    act_by_power(rules, table, POWER_DEFER, DEFER)
    end_turn_early(rules, table, can_use(rules, table, table.turn, POWER_SWAP))


cdef void blink(const Rules* rules, Table* table, int hex) noexcept nogil:
    activate(rules, table, table.subject, POWER_BLINK)
    put_on_shard(&table.frogs[table.subject], hex)
    table.action.blinked = True
