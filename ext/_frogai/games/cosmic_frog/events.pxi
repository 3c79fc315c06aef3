# Aether Flux, Splinter Strikes, the Shard Integrity Track, Quakes and Vortexes.


cdef void spread_flux(const Rules* rules, Table* table, int first) noexcept nogil:
    cdef int seat
    for seat in range(first, rules.setup.players):
        if in_play(&table.frogs[seat]):
            regain(&table.frogs[seat], perk(rules, table, seat, POWER_FLUX_FEED))
            ask(table, PHASE_FLUX, seat)
            return
    next_card(rules, table)


cdef void list_mutations(const Table* table, MoveList* listed) noexcept nogil:
    add(listed, MOVE_MUTATE)
    if table.frogs[table.subject].oomph >= RESIST_COST:
        add(listed, MOVE_RESIST)
    if table.frogs[table.subject].oomph >= SELECT_COST:
        add(listed, MOVE_SELECT)


cdef void mutate_randomly(Table* table) noexcept nogil:
    bury(table, give_up_card(&table.frogs[table.subject]))
    start_drawing(table, table.subject, 1)


cdef void resist_mutation(const Rules* rules, Table* table) noexcept nogil:
    pay(table, table.subject, RESIST_COST)
    spread_flux(rules, table, table.subject + 1)


cdef void mutate_selectively(Table* table) noexcept nogil:
    pay(table, table.subject, SELECT_COST)
    put_on_offer(table, give_up_card(&table.frogs[table.subject]))
    start_drawing(table, table.subject, 1)


# ---- Splinter Strikes

cdef void list_splinters(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int card
    for card in range(rules.setup.splinter_count):
        if not table.struck >> card & 1:
            add(listed, with_cell(MOVE_SPLINTER, rules.setup.splinters[card]))


cdef void strike(const Rules* rules, Table* table, int cell) noexcept nogil:
    cdef int centre = rules.hex_at[cell]
    cdef HexSet ring = rules.around[centre] & table.shard
    cdef Frog* frog
    cdef int index
    for index in range(rules.setup.splinter_count):
        table.struck |= (rules.setup.splinters[index] == cell) << index
    if count_bits(table.struck) == rules.setup.splinter_count:
        table.struck = 0
    for index in range(rules.setup.players):
        frog = &table.frogs[index]
        if frog.hex == centre:
            frog.oomph = 0
            frog.held = 0
            memset(frog.gullet, NO_TILE, sizeof(frog.gullet))
        elif contains(ring, frog.hex):
            put_in_aether(frog)
    destroy_hex(rules, table, centre)
    while ring:
        destroy_top(rules, table, pop_hex(&ring))
    assess_damage(rules, table)


# ---- The backs of Barrens

cdef void assess_damage(const Rules* rules, Table* table) noexcept nogil:
    """Turns any Barrens that have left the Shard, and then goes back to what removed them."""
    if table.upheaval.barrens:
        ask(table, PHASE_BARREN, NO_FROG)
    elif table.combat.active:
        ask(table, PHASE_SPOILS, table.action.actor)
    elif table.action.slot:
        end_action(rules, table)
    else:
        next_card(rules, table)


cdef void count_barren_backs(const Rules* rules, const Table* table, uint32_t* left) noexcept nogil:
    left[<int>FRACTURE] = rules.setup.fractures - table.fractures
    left[<int>QUAKE] = rules.setup.quakes - table.quakes
    left[<int>VORTEX] = rules.setup.vortexes - table.vortexes
    left[<int>BLANK] = count_hexes(table.shard) + table.upheaval.barrens
    left[<int>BLANK] -= left[<int>FRACTURE] + left[<int>QUAKE] + left[<int>VORTEX]


cdef void turn_barren(const Rules* rules, Table* table, int back) noexcept nogil:
    table.upheaval.barrens -= 1
    if back == FRACTURE:
        table.fractures += 1
    elif table.upheaval.harvested:
        swallow(&table.frogs[table.action.actor], BARREN)
    if back == QUAKE:
        table.quakes += 1
        table.upheaval.quake = True
    elif back == VORTEX:
        table.vortexes += 1
        table.upheaval.vortex = True
    if table.fractures == FATAL_FRACTURES:
        end_game(rules, table)
    elif not table.upheaval.barrens:
        end_upheaval(rules, table)


cdef void end_upheaval(const Rules* rules, Table* table) noexcept nogil:
    cdef Upheaval upheaval = table.upheaval
    cdef int seat
    memset(&table.upheaval, 0, sizeof(Upheaval))
    if upheaval.quake:
        for seat in range(rules.setup.players):
            if table.frogs[seat].place == ON_SHARD:
                put_in_aether(&table.frogs[seat])
    if upheaval.vortex:
        spin_vortex(rules, table, table.action.actor)
    else:
        assess_damage(rules, table)


cdef void spin_vortex(const Rules* rules, Table* table, int seat) noexcept nogil:
    """The round begins with the actor, which is seat 0 while there is no action."""
    while seat != NO_FROG and table.frogs[seat].place != IN_AETHER:
        seat = seat_after(rules, seat, table.action.actor)
    if seat == NO_FROG:
        assess_damage(rules, table)
    else:
        ask(table, PHASE_VORTEX, seat)
