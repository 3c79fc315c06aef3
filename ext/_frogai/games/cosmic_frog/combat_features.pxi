# What the learned evaluator is told of combats and raids: those under way, and those that may come.
#
# The network answers in temperatures, so points are given to it times `scale`, which falls as the
# temperature rises.


cdef inline void note_haul(
    SeatFeatures* inputs, const char* parts, Haul haul, float scale
) noexcept nogil:
    note_amount(inputs, &parts[0], scale * haul.gain)
    note_amount(inputs, &parts[1], scale * haul.gullet)
    note_amount(inputs, &parts[2], scale * haul.vault)


cdef inline float card_edge(const Rules* rules, const Frog* frog) noexcept nogil:
    return rules.card_worth[frog.card.ability] - rules.card_worth[<int>UNKNOWN]


# ---- Who can get at whom

cdef inline int attack_cost(
    const Rules* rules, const Table* table, const Means* means, int seat, int other
) noexcept nogil:
    """The least Oomph with which a frog could attack or raid another in one turn."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef const Frog* target = &table.frogs[other]
    cdef int on_rim = contains(table.rim, target.hex)
    cdef int cost
    if frog.place == IN_AETHER:
        return 0 if on_rim or target.place != ON_SHARD else EXTRA_ACTION_COST + 1
    if target.place != ON_SHARD:
        return means.exit_cost + EXTRA_ACTION_COST
    cdef int most = SLIPSTREAM_COST + means.exit_cost if on_rim else EXTRA_ACTION_COST + 1
    for cost in range(min(most, <int>MAX_OOMPH)):
        if contains(rules.leaps[frog.hex][empty_slots(frog) + cost], target.hex):
            return cost
    return most


cdef inline float chance_to_act_first(
    const Table* table, const Means* means, int seat, int other
) noexcept nogil:
    cdef float cards = table.frogs[seat].action_cards + <float>0.2
    if means[seat].moment == ABOUT_TO_ACT or means[other].moment == ABOUT_TO_ACT:
        return means[seat].moment == ABOUT_TO_ACT
    return cards / (cards + table.frogs[other].action_cards + <float>0.2)


cdef void note_hunts(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market,
    const Means* means, float scale, SeatFeatures* inputs,
) noexcept nogil:
    cdef float safety[MAX_SEATS]
    cdef Haul losses[MAX_SEATS]
    cdef float promises[PROWESSES]  # the most that one attack in each arena does, or one raid
    cdef Haul raids[RICHEST_RAID + 1]
    cdef Haul haul
    cdef Attack attack
    cdef Odds odds
    cdef const Frog* frog
    cdef const Frog* prey
    cdef float first
    cdef int seat, other, spare, arena, moment, edge
    for seat in range(rules.setup.players):
        safety[seat] = 1
        losses[seat] = NO_HAUL
    for seat in range(rules.setup.players):
        frog = &table.frogs[seat]
        if not in_play(frog):
            continue
        memset(promises, 0, sizeof(promises))
        for other in range(rules.setup.players):
            prey = &table.frogs[other]
            if rules.setup.side[other] == rules.setup.side[seat] or prey.place == WAITING:
                continue
            spare = means[seat].oomph - attack_cost(rules, table, &means[seat], seat, other)
            if spare < 0:
                continue
            first = chance_to_act_first(table, means, seat, other)
            if prey.place == OUT_OF_PLAY:
                arena = RAIDING
                appraise_raids(
                    rules, table, ledger, market, seat, rules.setup.side[other], spare, raids
                )
                haul = raids[upto(prey.dimension, RICHEST_RAID)]
            else:
                arena = AETHER_COMBAT if prey.place == IN_AETHER else SHARD_COMBAT
                edge = might_of(&rules.setup.faces[frog.card.ability], arena, spare)
                edge -= might_of(&rules.setup.faces[prey.card.ability], arena, prey.oomph)
                odds = odds_with_edge(edge)
                attack = Attack(seat, other, spare, arena, prey.hex, &odds)
                haul = appraise_attack(rules, table, ledger, market, &attack)
                safety[other] *= 1 - first * odds.at_least[1]
            promises[arena] = max(promises[arena], first * haul.worth)
            losses[other] = plus(losses[other], first, haul)
        for arena in range(PROWESSES):
            note_amount(
                &inputs[seat],
                &FEATURE.quarry[arena][frog.place == IN_AETHER][means[seat].moment][frog.held > 1],
                2 * scale * promises[arena],
            )
    for seat in range(rules.setup.players):
        frog = &table.frogs[seat]
        moment = means[seat].moment
        arena = frog.place - WAITING
        note_amount(&inputs[seat], &FEATURE.hunted[arena][moment][frog.held], 2 - 2 * safety[seat])
        note_haul(&inputs[seat], FEATURE.hunted_lands[arena][moment], losses[seat], scale)
        if frog.place == IN_AETHER:
            note_amount(
                &inputs[seat], FEATURE.hunted_card, (1 - safety[seat]) * card_edge(rules, frog)
            )


# ---- What is under way

cdef inline int commitments_open(const Table* table, int seat) noexcept nogil:
    """How many a fighter can still pay for, up to 2."""
    cdef bint is_past = table.phase > PHASE_COMMIT or table.combat.margin
    is_past |= table.phase == PHASE_COMMIT and table.subject != seat == table.action.actor
    cdef int cost = table.combat.cost if seat == table.action.actor else 0
    return 0 if is_past else upto(max(available(table, seat) - cost, 0) // BOOST_COST, 2)


cdef void note_bout(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market, float scale,
    SeatFeatures* inputs,
) noexcept nogil:
    cdef int attacker = table.action.actor
    cdef int defender = table.combat.defender
    cdef const Frog* prey = &table.frogs[defender]
    cdef bint aloft = not table.combat.direction
    cdef int oomph = max(available(table, attacker) - table.combat.cost, 0)
    cdef bint acts_again = table.action.slot == FIRST and oomph >= EXTRA_ACTION_COST
    cdef Odds odds = odds_in_combat(rules, table, True)
    cdef float chance = odds.at_least[1]
    cdef float rerolled = chance - odds_in_combat(rules, table, False).at_least[1]
    cdef bint is_knocked = table.phase > PHASE_KNOCKBACK  # so the attacker stands on the prize
    cdef int hex = table.frogs[attacker if is_knocked else defender].hex
    cdef Attack attack = Attack(attacker, defender, oomph, aloft, hex, &odds)
    cdef Haul haul = appraise_attack(rules, table, ledger, market, &attack)
    cdef float knockback = 0
    cdef float thrown_off = 0
    cdef float cracks = 0
    cdef float share
    cdef int margin, attacks, part
    for margin in range(1, WIDEST_MARGIN + 1):
        knockback += odds.at_least[margin]
        if not (aloft or is_knocked):
            hex = hex_along(rules, prey.hex, table.combat.direction, margin)
            share = odds.at_least[margin] - odds.at_least[margin + 1]
            thrown_off += share * (not contains(table.shard, hex))
            cracks += share * contains(table.shard & ~table.landed, hex)
    cdef float[BOUT_PARTS] parts = [
        2 * chance,
        knockback / 2,
        scale * knockback * haul.vault / 2,
        scale * chance * ledger.accounts[defender].lands,
        scale * chance * ledger.accounts[attacker].lands,
        chance * card_edge(rules, prey),
        chance * prey.oomph / 3,
        chance * turns_in_hand(table, defender) / 2,
        3 * max(rerolled, <float>0),
        3 * max(-rerolled, <float>0),
        scale * thrown_off * ledger.accounts[defender].lands,
        2 * cracks * (table.fractures == FATAL_FRACTURES - 1),
        scale * table.combat.cost,
    ]
    cdef int own = commitments_open(table, attacker)
    cdef int other = commitments_open(table, defender)
    cdef float stake = scale * haul.worth / max(chance, <float>0.05)
    cdef bint is_won = table.combat.margin != 0
    cdef SeatFeatures* fighter_inputs
    for attacks in range(2):
        fighter_inputs = &inputs[attacker if attacks else defender]
        note_haul(fighter_inputs, FEATURE.prize[attacks][aloft][is_won][acts_again], haul, scale)
        for part in range(BOUT_PARTS):
            note_amount(fighter_inputs, &FEATURE.bout[attacks][aloft][is_won][part], parts[part])
        note_amount(
            fighter_inputs,
            &FEATURE.guess[attacks][aloft],
            scale * ledger.accounts[attacker if attacks else defender].pending,
        )
        if own or other:
            note_amount(fighter_inputs, &FEATURE.might[attacks][aloft][own][other], stake)


cdef void note_plunder(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market, float scale,
    SeatFeatures* inputs,
) noexcept nogil:
    cdef int raider = table.action.actor
    cdef int owner = lowest_bit(rules.members[table.raid.vault])
    cdef const Face* face = face_at_hand(rules, table, raider)
    cdef int oomph = available(table, raider)
    cdef int step = (table.phase >= PHASE_RAID_REROLL) + (table.phase == PHASE_LOOT)
    cdef bint acts_again = table.action.slot == FIRST and oomph >= EXTRA_ACTION_COST
    cdef int dice = (step == 0) + rerolls_of(face, POWER_RAID_REROLL, oomph)
    cdef float chance = 1
    cdef Haul loot[RICHEST_RAID + 1]
    cdef float pending
    cdef int raids, seat
    if table.phase != PHASE_LOOT:
        chance -= chance_within(dice, face.dice[<int>RAIDING], raid_difficulty(rules, table))
    appraise_loot(rules, table, ledger, market, raider, table.raid.vault, loot)
    cdef Haul haul = plus(NO_HAUL, chance, loot[upto(table.raid.points, RICHEST_RAID)])
    for raids in range(2):
        seat = raider if raids else owner
        note_haul(&inputs[seat], FEATURE.plunder[raids][step][acts_again], haul, scale)
        pending = ledger.accounts[seat].pending
        note_amount(&inputs[seat], &FEATURE.guess[raids][<int>RAIDING], scale * pending)
        note_amount(
            &inputs[seat],
            &FEATURE.pulled[raids][table.frogs[owner].dimension][upto(table.raid.taken, 2)],
            chance * (haul.gain > 0 or table.raid.taken != 0),
        )
