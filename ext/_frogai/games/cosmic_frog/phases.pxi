# The switchboard: which rule lists and plays the moves of each phase.


cdef inline int to_move(const Table* table) noexcept nogil:
    cdef int phase = table.phase
    if phase == PHASE_OVER:
        return NOBODY
    if table.aim.power:
        return table.action.frog if is_puppet(table, table.aim.target) else table.aim.target
    if phase in (
        PHASE_PLACE, PHASE_BACKS, PHASE_CARD, PHASE_DRAW, PHASE_LOOK, PHASE_COMBAT_ROLL,
        PHASE_RAID_ROLL, PHASE_RETURN_ROLL, PHASE_SPLINTER, PHASE_BARREN,
    ):
        return CHANCE
    return table.action.frog if is_puppet(table, table.subject) else table.subject


# ---- Decisions

cdef void list_window(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    """Lists what a frog may do in a phase in which it may always pass."""
    cdef int phase = table.phase
    cdef int seat = table.subject
    if phase == PHASE_TURN_END:
        list_turn_end(rules, table, listed)
    elif phase == PHASE_SYMBIOSIS:
        list_symbioses(rules, table, listed)
    elif phase == PHASE_DISGORGE:
        list_disgorges(rules, table, listed)
    elif phase == PHASE_TARGETED:
        list_waiver(rules, table, POWER_TOLL, listed)
        list_waiver(rules, table, POWER_EVADE, listed)
        list_reveals(table, listed)
    elif phase == PHASE_BYSTANDER:
        list_interruptions(rules, table, listed)
    elif phase == PHASE_COMMIT:
        list_commitments(rules, table, listed)
        if rules.setup.corrected:
            list_refreshments(rules, table, seat, listed)
        else:
            list_drains(rules, table, seat, listed)
        list_reveals(table, listed)
    elif phase == PHASE_READY:
        if can_use(rules, table, seat, POWER_MIMIC) and not fighter(table, seat).mimic:
            add(listed, MOVE_MIMIC)
        list_reveals(table, listed)
    elif phase == PHASE_REROLL:
        list_rerolls(rules, table, listed)
        list_waiver(rules, table, POWER_COMBAT_BONUS, listed)
        list_reveals(table, listed)
    elif phase == PHASE_KNOCKBACK:
        list_bracing(rules, table, listed)
        list_reveals(table, listed)
    elif phase == PHASE_RAID_REROLL:
        if can_use(rules, table, seat, POWER_RAID_REROLL):
            add(listed, with_number(MOVE_REROLL, table.raid.roll))
        list_reveals(table, listed)
    elif phase == PHASE_LOOT:
        list_loot(table, listed)
    elif phase == PHASE_DRIFT:
        if rules.setup.dimensional_decisions:
            add(listed, MOVE_DRIFT)
    elif phase == PHASE_DISCARD:
        list_discards(rules, table, listed)
    elif phase == PHASE_ENTER:
        list_descents(rules, table, listed)


cdef int list_moves(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    cdef MoveList listed = MoveList(moves, 0)
    cdef int phase = table.phase
    if table.aim.power:
        add(&listed, MOVE_PASS)
        list_reveals(table, &listed)
    elif phase == PHASE_ACTION:
        list_action_phase(rules, table, &listed)
    elif phase == PHASE_KEEP:
        list_keeps(table, &listed)
    elif phase == PHASE_ARRIVE or phase == PHASE_VORTEX:
        list_descents(rules, table, &listed)
        if not listed.count:
            add(&listed, MOVE_PASS)
    elif phase == PHASE_SPOILS:
        list_spoils(rules, table, &listed)
        list_reveals(table, &listed)
    elif phase == PHASE_PICK:
        list_picks(table, &listed)
    elif phase == PHASE_PULL:
        list_pulls(rules, table, &listed)
    elif phase == PHASE_FLUX:
        list_mutations(table, &listed)
        if rules.setup.corrected:
            list_refreshments(rules, table, table.subject, &listed)
        list_reveals(table, &listed)
    else:
        add(&listed, MOVE_PASS)
        list_window(rules, table, &listed)
    return listed.count


cdef void move_on(const Rules* rules, Table* table) noexcept nogil:
    """Leaves a phase, as `pass` does."""
    cdef int phase = table.phase
    if table.aim.power:
        follow_through(rules, table)
    elif phase == PHASE_TURN_END:
        continue_turn_end(rules, table)
    elif phase == PHASE_ACTION:
        if action_is_optional(table):
            close_turn(table)
        else:
            end_action(rules, table)
    elif phase == PHASE_ARRIVE:
        table.phase = PHASE_SYMBIOSIS
    elif phase == PHASE_SYMBIOSIS:
        start_acting(rules, table)
    elif phase == PHASE_DISGORGE:
        end_action(rules, table)
    elif phase == PHASE_TARGETED:
        press_attack(rules, table)
    elif phase == PHASE_BYSTANDER:
        next_bystander(rules, table, table.subject)
    elif phase == PHASE_COMMIT:
        commit(rules, table, False, 0)
    elif phase == PHASE_READY:
        table.phase = PHASE_COMBAT_ROLL
    elif phase == PHASE_REROLL:
        stand_by_roll(rules, table)
    elif phase == PHASE_KNOCKBACK:
        take_knockback(rules, table)
    elif phase == PHASE_SPOILS:
        end_combat(rules, table)
    elif phase == PHASE_RAID_REROLL or phase == PHASE_LOOT:
        end_raid(rules, table)
    elif phase == PHASE_DRIFT:
        table.phase = PHASE_RETURN_ROLL
    elif phase == PHASE_DISCARD:
        discard_for_draws(table, 0)
    elif phase == PHASE_ENTER:
        finish_return(rules, table)
    elif phase == PHASE_VORTEX:
        spin_vortex(rules, table, seat_after(rules, table.subject, table.action.actor))


cdef void take_action(const Rules* rules, Table* table, Move move) noexcept nogil:
    """Plays a move that belongs to PHASE_ACTION alone."""
    cdef int kind = kind_of(move)
    if kind == MOVE_LEAP:
        leap(rules, table, move)
    elif kind == MOVE_SLIPSTREAM:
        land(rules, table, move, SLIPSTREAM, slipstream_cost(rules, table))
    elif kind == MOVE_LAND:
        land(rules, table, move, LAND, 0)
    elif kind == MOVE_ATTACK:
        declare_attack(rules, table, detail_of(move), NO_DIRECTION, 0)
    elif kind == MOVE_HARVEST:
        harvest(rules, table, move)
    elif kind == MOVE_RECOVER:
        recover(rules, table)
    elif kind == MOVE_POSSESS:
        take_aim(rules, table, POWER_POSSESS, detail_of(move))
    elif kind == MOVE_PUNCH:
        punch(rules, table)
    elif kind == MOVE_SPIT:
        spit(rules, table)
    elif kind == MOVE_FLOW:
        flow(rules, table, target_of(rules, move))
    elif kind == MOVE_DEFER:
        defer(rules, table)
    elif kind == MOVE_BLINK:
        blink(rules, table, target_of(rules, move))
    elif kind == MOVE_SWAP:
        take_aim(rules, table, POWER_SWAP, detail_of(move))


cdef void fight(const Rules* rules, Table* table, Move move) noexcept nogil:
    """Plays a move that belongs to combat alone."""
    cdef int kind = kind_of(move)
    if kind == MOVE_COMMIT:
        commit(rules, table, is_flagged(move), number_of(move))
    elif kind == MOVE_MIMIC:
        activate(rules, table, table.subject, POWER_MIMIC)
        fighter(table, table.subject).mimic = True
    elif kind == MOVE_REROLL:
        reroll_in_combat(rules, table, number_of(move))
    elif kind == MOVE_RESIST:
        pay(table, table.subject, resist_cost(rules, table))
        table.combat.shift -= 1
    elif kind == MOVE_YIELD:
        activate(rules, table, table.subject, POWER_BRACE)
        table.combat.shift += 1
    elif kind == MOVE_HARVEST:
        harvest_spoils(rules, table)
    elif kind == MOVE_STEAL:
        steal(rules, table)
    elif kind == MOVE_PICK:
        pick_tile(rules, table, number_of(move))


cdef void decide(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef int kind = kind_of(move)
    if kind == MOVE_PASS:
        move_on(rules, table)
    elif kind == MOVE_REVEAL:
        reveal(rules, table, frog_asked(table), detail_of(move))
    elif kind == MOVE_DRAIN:
        take_aim(rules, table, POWER_DRAIN, detail_of(move))
    elif kind == MOVE_CONSUME:
        consume(rules, table, table.subject)
    elif kind == MOVE_WAIVE:
        waive(table, detail_of(move))
    elif table.phase == PHASE_SYMBIOSIS:
        swap_cards(rules, table, detail_of(move))
    elif kind == MOVE_DISGORGE:
        disgorge(rules, table, number_of(move))
    elif kind == MOVE_RAID:
        start_raid(rules, table, detail_of(move), number_of(move))
    elif kind == MOVE_DESCEND:
        put_on_shard(&table.frogs[table.subject], target_of(rules, move))
        move_on(rules, table)
    elif table.phase == PHASE_ACTION:
        take_action(rules, table, move)
    elif table.combat.active:
        fight(rules, table, move)
    elif kind == MOVE_KEEP:
        keep_card(rules, table, detail_of(move))
    elif kind == MOVE_REROLL:
        reroll_raid(rules, table)
    elif kind == MOVE_TAKE:
        take_loot(table, number_of(move))
    elif kind == MOVE_PULL:
        pull(rules, table, detail_of(move))
    elif kind == MOVE_DRIFT:
        come_closer(rules, table, table.subject, 1)
    elif kind == MOVE_DISCARD:
        discard_for_draws(table, number_of(move))
    elif kind == MOVE_RETURN:
        table.frogs[table.subject].set_aside -= RETURN_CARDS
        come_back(table, table.subject)
    elif kind == MOVE_RESUME:
        join_queue(table, table.subject)
        move_on(rules, table)
    elif kind == MOVE_MUTATE:
        mutate_randomly(table)
    elif kind == MOVE_RESIST:
        resist_mutation(rules, table)
    elif kind == MOVE_SELECT:
        mutate_selectively(table)


# ---- Chance

cdef inline void add_outcome(
    MoveList* listed, uint32_t* weights, Move move, uint32_t weight
) noexcept nogil:
    if weight:
        weights[listed.count] = weight
        add(listed, move)


cdef void list_action_cards(
    const Rules* rules, const Table* table, MoveList* listed, uint32_t* weights
) noexcept nogil:
    cdef int seat
    for seat in range(rules.setup.players):
        add_outcome(listed, weights, with_detail(MOVE_CARD, seat), table.frogs[seat].action_cards)
    add_outcome(listed, weights, MOVE_FLUX_CARD, table.flux_in_deck)
    add_outcome(listed, weights, MOVE_SPLINTER_CARD, table.splinter_in_deck)


cdef void list_backs(
    const Rules* rules, const Table* table, MoveList* listed, uint32_t* weights
) noexcept nogil:
    cdef uint32_t left[VORTEX + 1]
    cdef Move move = MOVE_BARREN if table.phase == PHASE_BARREN else MOVE_BACK
    cdef int back
    memset(left, 0, sizeof(left))
    if table.phase == PHASE_BARREN:
        count_barren_backs(rules, table, left)
    else:
        count_land_backs(rules, table, left)
    for back in range(NORMAL, VORTEX + 1):
        add_outcome(listed, weights, with_detail(move, back), left[back])


cdef inline int die_in_hand(const Rules* rules, const Table* table) noexcept nogil:
    """The lowest number on the die that is being rolled."""
    if table.phase == PHASE_COMBAT_ROLL:
        return combat_die(rules, table, table.subject)
    if table.phase == PHASE_RAID_ROLL:
        return face_of(rules, table, table.subject).dice[<int>RAIDING]
    return 0


cdef void list_even_chances(
    const Rules* rules, const Table* table, MoveList* listed
) noexcept nogil:
    cdef int face
    if table.phase == PHASE_PLACE:
        list_placements(rules, table, listed)
    elif table.phase == PHASE_DRAW:
        list_identities(table, card_in_question(table), MOVE_DRAW, listed)
    elif table.phase == PHASE_LOOK:
        list_identities(table, card_in_question(table), MOVE_LOOK, listed)
    elif table.phase == PHASE_SPLINTER:
        list_splinters(rules, table, listed)
    else:
        for face in range(DIE_FACES):
            add(listed, with_number(MOVE_ROLL, die_in_hand(rules, table) + face))


cdef int list_outcomes(
    const Rules* rules, const Table* table, Move* moves, uint32_t* weights
) noexcept nogil:
    cdef MoveList listed = MoveList(moves, 0)
    cdef int index
    if table.phase == PHASE_CARD:
        list_action_cards(rules, table, &listed, weights)
    elif table.phase == PHASE_BARREN or table.phase == PHASE_BACKS:
        list_backs(rules, table, &listed, weights)
    else:
        list_even_chances(rules, table, &listed)
        for index in range(listed.count):
            weights[index] = 1
    return listed.count


cdef void befall(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef int kind = kind_of(move)
    if kind == MOVE_CARD:
        begin_turn(rules, table, detail_of(move))
    elif kind == MOVE_FLUX_CARD:
        table.flux_in_deck = False
        spread_flux(rules, table, 0)
    elif kind == MOVE_SPLINTER_CARD:
        table.splinter_in_deck = False
        table.phase = PHASE_SPLINTER
    elif kind == MOVE_SPLINTER:
        strike(rules, table, cell_of(move))
    elif kind == MOVE_BARREN:
        turn_barren(rules, table, detail_of(move))
    elif kind == MOVE_PLACE:
        place_land(rules, table, detail_of(move), target_of(rules, move))
    elif kind == MOVE_BACK:
        turn_land(rules, table, detail_of(move))
    elif kind == MOVE_DRAW:
        draw_card(rules, table, detail_of(move))
    elif kind == MOVE_LOOK:
        look(rules, table, detail_of(move))
    elif table.phase == PHASE_COMBAT_ROLL:
        roll_in_combat(table, number_of(move))
    elif table.phase == PHASE_RAID_ROLL:
        roll_for_raid(rules, table, number_of(move))
    else:
        come_closer(rules, table, table.subject, number_of(move))


# ---- Both

cdef inline bint can_only_pass(const Rules* rules, const Table* table) noexcept nogil:
    """This rests on public facts alone: a face-down card can be revealed whatever it is."""
    cdef Move moves[MAX_MOVES]
    if to_move(table) < 0:
        return False
    if table.phase == PHASE_ACTION and not table.aim.power and can_surely_move(table):
        return False
    return list_moves(rules, table, moves) == 1 and moves[0] == MOVE_PASS


cdef inline void take_step(const Rules* rules, Table* table, Move move) noexcept nogil:
    if MOVE_PLACE <= kind_of(move) <= MOVE_BARREN:
        befall(rules, table, move)
    elif is_interjection(move):
        interject(rules, table, move)
    else:
        decide(rules, table, move)


cdef void play(const Rules* rules, Table* table, Move move) noexcept nogil:
    take_step(rules, table, move)
    while can_only_pass(rules, table):
        move_on(rules, table)
