# Combat and knockback. The attacker is the actor.


cdef inline Fighter* fighter(const Table* table, int seat) noexcept nogil:
    return <Fighter*>(
        &table.combat.defence if seat == table.combat.defender else &table.combat.attack
    )


cdef inline int opponent(const Table* table, int seat) noexcept nogil:
    return table.action.actor if seat == table.combat.defender else table.combat.defender


cdef inline int combat_die(const Rules* rules, const Table* table, int seat) noexcept nogil:
    """The lowest number on the die that a fighter would roll now."""
    cdef int owner = opponent(table, seat) if fighter(table, seat).mimic else seat
    cdef int arena = SHARD_COMBAT if table.combat.direction else AETHER_COMBAT
    return face_of(rules, table, owner).dice[arena]


# ---- Declaring and committing

cdef void declare_attack(
    const Rules* rules, Table* table, int defender, int direction, int cost
) noexcept nogil:
    table.combat.active = True
    table.combat.defender = defender
    table.combat.direction = direction
    table.combat.cost = surcharge(rules, table, ATTACK) + cost
    ask(table, PHASE_TARGETED, defender)


cdef void press_attack(const Rules* rules, Table* table) noexcept nogil:
    """The defender has had its chance to reveal, which may have priced the attacker out."""
    cdef int attacker = table.action.actor
    cdef int cost = table.combat.cost + toll(rules, table, table.combat.defender)
    if cost > available(table, attacker):
        memset(&table.combat, 0, sizeof(Combat))
        ask(table, PHASE_ACTION, attacker)
        return
    pay(table, attacker, cost)
    exert(rules, table, table.combat.defender, POWER_TOLL)
    note_action(table, ATTACK)
    table.combat.cost = 0
    if exert(rules, table, attacker, POWER_NULLIFY):
        table.frogs[table.combat.defender].face_up = False
        table.combat.nullified = True
    next_bystander(rules, table, attacker)


cdef void next_bystander(const Rules* rules, Table* table, int previous) noexcept nogil:
    cdef int seat = seat_after(rules, previous, table.action.actor)
    if seat == table.combat.defender:
        seat = seat_after(rules, seat, table.action.actor)
    if seat == NO_FROG:
        ask(table, PHASE_COMMIT, table.action.actor)
    else:
        ask(table, PHASE_BYSTANDER, seat)


cdef inline int overpower_cost(const Rules* rules, const Table* table) noexcept nogil:
    if table.subject == table.combat.defender:
        return OVERPOWER_COST
    return OVERPOWER_COST + effect(rules, table, table.combat.defender, POWER_EVADE)


cdef void list_commitments(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int oomph = available(table, table.subject)
    cdef int boost
    for boost in range(oomph // BOOST_COST + 1):
        if boost:
            add(listed, with_number(MOVE_COMMIT, boost))
        if boost * BOOST_COST + overpower_cost(rules, table) <= oomph:
            add(listed, with_number(MOVE_COMMIT | FLAG, boost))


cdef void commit(const Rules* rules, Table* table, bint overpower, int boost) noexcept nogil:
    cdef int seat = table.subject
    pay(table, seat, overpower * overpower_cost(rules, table) + boost * BOOST_COST)
    fighter(table, seat).overpower = overpower
    fighter(table, seat).boost = boost
    if seat == table.combat.defender:
        ask(table, PHASE_READY, table.action.actor)
        return
    if overpower:
        exert(rules, table, table.combat.defender, POWER_EVADE)
    table.subject = table.combat.defender


# ---- Rolling

cdef void roll_in_combat(Table* table, int number) noexcept nogil:
    cdef Fighter* roller = fighter(table, table.subject)
    roller.dice[roller.rolled] = number
    roller.rolled += 1
    if roller.rolled <= roller.overpower:
        return
    if table.combat.defence.rolled:
        ask(table, PHASE_REROLL, opponent(table, table.subject))
    else:
        ask(table, PHASE_READY, table.combat.defender)


cdef void list_rerolls(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef const Fighter* roller = fighter(table, table.subject)
    if can_use(rules, table, table.subject, POWER_COMBAT_REROLL):
        add(listed, with_number(MOVE_REROLL, roller.dice[0]))
        if roller.overpower and roller.dice[1] != roller.dice[0]:
            add(listed, with_number(MOVE_REROLL, roller.dice[1]))


cdef void reroll_in_combat(const Rules* rules, Table* table, int number) noexcept nogil:
    cdef Fighter* roller = fighter(table, table.subject)
    activate(rules, table, table.subject, POWER_COMBAT_REROLL)
    if roller.dice[0] == number:
        roller.dice[0] = roller.dice[1]
    roller.dice[1] = 0
    roller.rolled -= 1
    table.combat.passed = False
    table.phase = PHASE_COMBAT_ROLL


cdef inline int modifier(const Rules* rules, const Table* table, int seat) noexcept nogil:
    return fighter(table, seat).boost + effect(rules, table, seat, POWER_COMBAT_BONUS)


cdef inline int combat_roll(const Rules* rules, const Table* table, int seat) noexcept nogil:
    cdef const Fighter* roller = fighter(table, seat)
    return max(roller.dice[0], roller.dice[1]) + modifier(rules, table, seat)


cdef void stand_by_roll(const Rules* rules, Table* table) noexcept nogil:
    table.combat.passed = not table.combat.passed
    if table.combat.passed:
        table.subject = opponent(table, table.subject)
    else:
        resolve_combat(rules, table)


cdef void resolve_combat(const Rules* rules, Table* table) noexcept nogil:
    cdef int attacker = table.action.actor
    cdef int defender = table.combat.defender
    cdef int margin = combat_roll(rules, table, attacker) - combat_roll(rules, table, defender)
    cdef int winner = attacker if margin > 0 else defender
    exert(rules, table, attacker, POWER_COMBAT_BONUS)
    exert(rules, table, defender, POWER_COMBAT_BONUS)
    regain(&table.frogs[winner], perk(rules, table, winner, POWER_COMBAT_REWARD))
    if not table.combat.direction:
        regain(&table.frogs[winner], perk(rules, table, winner, POWER_AETHER_REWARD))
    if margin > 0:
        table.combat.margin = margin
        ask(table, PHASE_KNOCKBACK, defender)
    else:
        repel_attacker(rules, table)
        end_combat(rules, table)


cdef inline void end_combat(const Rules* rules, Table* table) noexcept nogil:
    memset(&table.combat, 0, sizeof(Combat))
    end_action(rules, table)


# ---- Knockback

cdef inline int knockback(const Rules* rules, const Table* table) noexcept nogil:
    cdef int steadfast = effect(rules, table, table.combat.defender, POWER_STEADFAST)
    return max(0, max(0, table.combat.margin - steadfast) + table.combat.shift)


cdef inline int resist_cost(const Rules* rules, const Table* table) noexcept nogil:
    if rules.setup.knockback_resistance:
        return RESIST_COST
    return price(rules, table, table.combat.defender, POWER_BRACE)


cdef void list_bracing(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int seat = table.combat.defender
    if knockback(rules, table) and within(resist_cost(rules, table), table.frogs[seat].oomph):
        add(listed, MOVE_RESIST)
    if can_use(rules, table, seat, POWER_BRACE):
        add(listed, MOVE_YIELD)
    list_waiver(rules, table, POWER_STEADFAST, listed)
    if rules.setup.corrected and resist_cost(rules, table) != ABSENT and not table.combat.shift:
        list_refreshments(rules, table, seat, listed)


cdef void fall_back(const Rules* rules, Table* table, int seat, int hex) noexcept nogil:
    """Puts a frog on the hex that faces `hex`, or behind it if that is taken."""
    cdef int backward = opposite(table.combat.direction)
    put_in_aether(&table.frogs[seat])
    cdef HexSet frogs = occupied(rules, table)
    hex = rules.neighbour[hex][backward]
    while contains(frogs, hex):
        hex = rules.neighbour[hex][backward]
    if contains(table.shard, hex):
        put_on_shard(&table.frogs[seat], hex)


cdef inline void repel_attacker(const Rules* rules, Table* table) noexcept nogil:
    if table.combat.direction:
        fall_back(rules, table, table.action.actor, table.frogs[table.combat.defender].hex)


cdef void knock_across_shard(const Rules* rules, Table* table, int distance) noexcept nogil:
    cdef Frog* attacker = &table.frogs[table.action.actor]
    cdef Frog* defender = &table.frogs[table.combat.defender]
    cdef int hex = hex_along(rules, defender.hex, table.combat.direction, distance)
    # An attacker that came round by slipstream has left the hex that it started on.
    put_in_aether(attacker)
    cdef bint blocked = frog_at(rules, table, hex) != NO_FROG and contains(table.landed, hex)
    if contains(table.shard, hex):
        destroy_top(rules, table, hex)
    if blocked and distance == 1 and rules.setup.blocked_knockback_holds:
        repel_attacker(rules, table)
        return
    put_on_shard(attacker, defender.hex)
    if blocked:
        fall_back(rules, table, table.combat.defender, hex)
    elif contains(table.shard, hex):
        put_on_shard(defender, hex)
    else:
        put_in_aether(defender)


cdef void take_knockback(const Rules* rules, Table* table) noexcept nogil:
    cdef int distance = knockback(rules, table)
    exert(rules, table, table.combat.defender, POWER_STEADFAST)
    table.combat.shift = 0
    if distance == 0:
        repel_attacker(rules, table)
    elif table.combat.direction:
        knock_across_shard(rules, table, distance)
    else:
        banish(table, table.combat.defender, distance)
    assess_damage(rules, table)


# ---- Spoils

cdef void list_spoils(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    if table.combat.direction:
        add(listed, MOVE_HARVEST)
    else:
        list_raids(rules, table, rules.setup.side[table.combat.defender], listed)
    if not listed.count:
        add(listed, MOVE_PASS)
    add(listed, MOVE_STEAL)
    list_waiver(rules, table, POWER_PICK, listed)


cdef void harvest_spoils(const Rules* rules, Table* table) noexcept nogil:
    cdef int seat = table.action.actor
    cdef Frog* frog = &table.frogs[seat]
    memset(&table.combat, 0, sizeof(Combat))
    if contains(table.landed, frog.hex):
        swallow(frog, lift_land(table, frog.hex))
    elif frog.place == ON_SHARD and rules.setup.corrected:
        if exert(rules, table, seat, POWER_EAT_BARRENS):
            harvest_barren(rules, table)
    assess_damage(rules, table)


cdef void steal(const Rules* rules, Table* table) noexcept nogil:
    cdef Frog* victim = &table.frogs[table.combat.defender]
    cdef int tiles = min(table.combat.margin, victim.held)
    if tiles and exert(rules, table, table.action.actor, POWER_PICK):
        table.combat.picks = tiles
        table.phase = PHASE_PICK
        return
    for _ in range(tiles):
        swallow(&table.frogs[table.action.actor], cough_up(victim, victim.held - 1))
    end_combat(rules, table)


cdef void list_picks(const Table* table, MoveList* listed) noexcept nogil:
    cdef int level
    for level in range(table.frogs[table.combat.defender].held):
        add(listed, with_number(MOVE_PICK, GULLET_SLOTS - level))


cdef void pick_tile(const Rules* rules, Table* table, int slot) noexcept nogil:
    cdef Tile tile = cough_up(&table.frogs[table.combat.defender], GULLET_SLOTS - slot)
    swallow(&table.frogs[table.action.actor], tile)
    table.combat.picks -= 1
    if not table.combat.picks:
        end_combat(rules, table)
