# What the learned evaluator is told of the turns to come: how many there will be, what Land a frog
# can reach and bank in them.

cdef float[ENDINGS] TURNS_AT_ENDING = [0, 0.6, 1.2, 2, 3, 4, 5.5, 7.5, 10, 13]


# What a frog has to work with at its next chance to act.
cdef struct Means:
    int moment
    int oomph  # with what its Siphons will give
    int exit_cost  # of a leap into the Aether
    int turns_to_bank  # besides one that it is in the midst of
    float banks  # the chance that the game lasts for those


cdef inline Means means_of(
    const Rules* rules, const Table* table, const Ending* ending, int seat
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef Means means = Means(moment_of(table, seat), frog.oomph, 0, 1, 0)
    if means.moment == IDLE:
        means.oomph = min(frog.oomph + usable_siphons(rules, table, seat), <int>MAX_OOMPH)
    cdef bint has_extra = frog.oomph >= EXTRA_ACTION_COST and means.moment in (MAY_ACT_AGAIN, BUSY)
    if frog.place == ON_SHARD:
        means.exit_cost = leap_cost(frog, distance_to_aether(rules, table, frog.hex))
        means.turns_to_bank += means.oomph < means.exit_cost + EXTRA_ACTION_COST
    elif frog.place == OUT_OF_PLAY:
        means.turns_to_bank = 2 + (frog.dimension > 2)
    if means.moment == ABOUT_TO_ACT:
        means.turns_to_bank -= 1
    elif means.moment == DISGORGING or has_extra and frog.place == IN_AETHER:
        means.turns_to_bank = 0
    means.banks = chance_of_turn(rules, ending, frog.action_cards, means.turns_to_bank)
    return means


cdef inline void note_ending(
    const Rules* rules, const Table* table, const Ledger* ledger, const Ending* ending,
    const Means* means, int seat, int grade, SeatFeatures* inputs,
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef float lands = ledger.accounts[seat].lands
    cdef int place = frog.place - WAITING
    cdef int wait = means.turns_to_bank
    cdef int spare = around(means.oomph - means.exit_cost - EXTRA_ACTION_COST, 3)
    cdef float turns = turns_expected(rules, ending, frog.action_cards) + frog.set_aside
    cdef float two_more = chance_of_turn(rules, ending, frog.action_cards, 2)
    note(inputs, &FEATURE.ending[grade][place][frog.held])
    note(inputs, &FEATURE.ending_means[grade][means.moment][means.oomph])
    note_amount(inputs, &FEATURE.own_turns[grade], turns - ending.turns)
    note_amount(inputs, &FEATURE.ending_lands[grade][place], lands / 4)
    note_amount(inputs, &FEATURE.risk[table.splinter_in_deck][place][frog.held], 2 * ending.risk)
    note_amount(inputs, &FEATURE.last_turn[place][means.moment][frog.held], 2 - 2 * two_more)
    if frog.held:
        note(inputs, &FEATURE.way_to_bank[place][means.moment][frog.held][spare])
        note_amount(inputs, &FEATURE.bankable[place][wait], means.banks * lands / 4)
        note_amount(inputs, &FEATURE.doomed[place][wait], (1 - means.banks) * lands)


cdef inline void note_standing(
    const Rules* rules, const float* points, const float* sure, int side, int grade,
    SeatFeatures* inputs,
) noexcept nogil:
    """The sooner the end, the more a lead counts, and the less of it may be mere prospects."""
    cdef float lead = lead_over_rivals(sure, rules.sides, side)
    note(inputs, &FEATURE.sure_lead[grade][around(<int>floorf(lead / <float>1.5), 8)])
    note_amount(inputs, &FEATURE.leads[grade][0], lead / 6)
    note_amount(inputs, &FEATURE.leads[grade][1], lead_over_rivals(points, rules.sides, side) / 6)
    note_amount(inputs, &FEATURE.leads[grade][2], (points[side] - sure[side]) / 8)


# ---- Land within reach

cdef inline float best_among(
    const Market* market, const float* prices, HexSet hexes
) noexcept nogil:
    cdef float best = 0
    cdef int terrain
    for terrain in range(HILL, BARREN):
        best = max(best, prices[terrain] * (market.tops[terrain] & hexes != 0))
    return best


cdef inline void note_reach(
    const Rules* rules, const Table* table, const Market* market, const Means* means, int seat,
    SeatFeatures* inputs,
) noexcept nogil:
    """`near` costs nothing to reach. `far` leaves enough for the extra action that harvests it."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef const float* prices = market.prices[rules.setup.side[seat]]
    cdef HexSet free = table.landed & ~occupied(rules, table)
    cdef int budget = means.oomph - EXTRA_ACTION_COST
    cdef bint aloft = frog.place == IN_AETHER
    cdef HexSet near = table.rim
    cdef HexSet far = table.rim
    if not aloft:
        near = rules.leaps[frog.hex][empty_slots(frog)]
        far = rules.leaps[frog.hex][empty_slots(frog) + max(budget, 0)]
        if budget >= SLIPSTREAM_COST + means.exit_cost:
            far |= table.rim
    near &= free
    far &= free
    cdef HexSet[REACHES] reaches = [near, near & market.stacks, far, far & table.rim]
    cdef int reach
    note(inputs, &FEATURE.choice[aloft][upto(count_hexes(near), 5)][upto(empty_slots(frog), 2)])
    for reach in range(REACHES if budget >= 0 else 2):
        note_amount(
            inputs,
            &FEATURE.reach[reach][aloft][means.moment][frog.held],
            best_among(market, prices, reaches[reach]) / 3,
        )
    if not aloft and table.highland[frog.hex]:
        note_amount(
            inputs,
            &FEATURE.beneath[means.moment][frog.held][budget >= 0],
            prices[terrain_of(table.lowland[frog.hex])] / 3,
        )


cdef inline void note_powers(
    const Rules* rules, const Table* table, const Market* market, const Means* means, int seat,
    float scale, SeatFeatures* inputs,
) noexcept nogil:
    """What a card puts within reach: the Land next door, or a better card."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef const Face* face = &rules.setup.faces[frog.card.ability]
    cdef const float* prices = market.prices[rules.setup.side[seat]]
    cdef bint blinks = face.powers[<int>POWER_BLINK] != ABSENT
    cdef int room = upto(empty_slots(frog), 2)
    cdef float best = 0
    cdef float second = 0
    cdef float worth
    cdef HexSet nearby
    cdef int other
    if frog.place == ON_SHARD and (blinks or face.powers[<int>POWER_REACH] != ABSENT):
        nearby = (rules.around[frog.hex] | only(frog.hex)) & table.landed
        while nearby:
            worth = prices[terrain_of(top_land(table, pop_hex(&nearby)))]
            best, second = max(best, worth), max(second, min(best, worth))
        note_amount(inputs, &FEATURE.grasp[blinks][means.moment][room][0], scale * best)
        note_amount(inputs, &FEATURE.grasp[blinks][means.moment][room][1], scale * second)
    if face.powers[<int>POWER_SWAP] != ABSENT:
        best = 0
        for other in range(rules.setup.players):
            if can_target(rules, table, seat, other):
                best = max(best, rules.card_worth[table.frogs[other].card.ability])
        note_amount(inputs, &FEATURE.coveted[means.moment][table.turn == seat], best / 2)


include "combat_features.pxi"


cdef void note_outlook(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market,
    const float* points, Features* features,
) noexcept nogil:
    cdef SeatFeatures* inputs = features.seats
    cdef float scale = 2 / features.temperature
    cdef Ending ending
    cdef Means means[MAX_SEATS]
    cdef float sure[MAX_SEATS]  # by side: the score, with the Land that there is time to bank
    cdef int grade = 0
    cdef int seat, side
    foresee_ending(rules, table, &ending)
    while grade + 1 < ENDINGS and ending.turns >= TURNS_AT_ENDING[grade + 1]:
        grade += 1
    for side in range(rules.sides):
        sure[side] = ledger.stocks[side].points
    for seat in range(rules.setup.players):
        means[seat] = means_of(rules, table, &ending, seat)
        sure[rules.setup.side[seat]] += ALOFT * means[seat].banks * ledger.accounts[seat].lands
    for seat in range(rules.setup.players):
        note_ending(rules, table, ledger, &ending, &means[seat], seat, grade, &inputs[seat])
        note_standing(rules, points, sure, rules.setup.side[seat], grade, &inputs[seat])
        if in_play(&table.frogs[seat]):
            note_reach(rules, table, market, &means[seat], seat, &inputs[seat])
            note_powers(rules, table, market, &means[seat], seat, scale, &inputs[seat])
    note_hunts(rules, table, ledger, market, means, scale, inputs)
    if table.combat.active:
        note_bout(rules, table, ledger, market, scale, inputs)
    elif PHASE_RAID_ROLL <= table.phase <= PHASE_LOOT:
        note_plunder(rules, table, ledger, market, scale, inputs)
