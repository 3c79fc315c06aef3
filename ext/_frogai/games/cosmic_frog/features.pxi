# What the learned evaluator is told.

# What a frog is in the midst of.
cdef enum:
    IDLE
    ABOUT_TO_ACT
    MAY_ACT_AGAIN
    DISGORGING
    BUSY
    MOMENTS = 5

cdef enum:
    HOURS = 8  # how much of the game is left, from none
    STAGES = 4  # the same, two at a time
    LOADS = GULLET_SLOTS + 1
    OOMPHS = MAX_OOMPH + 1
    PLACES = 4  # from WAITING
    VARIANTS = 12
    ENDINGS = 10  # how many turns each frog can expect, from none
    REACHES = 4
    HAULS = 3  # one side's gain, and the other's losses from its gullet and its vault
    BOUT_PARTS = 13

# The parts of the hand-written estimate.
cdef enum:
    STANDING
    BANKED
    CARGO
    VIGOUR
    DANGER
    AT_RISK
    PROSPECTS
    PARTS = 7

cdef float[HOURS] TURNS_AT_HOUR = [0, 0.75, 1.5, 3, 5, 8, 12, 17]


# `aloft` means in the Aether. A `load` is the number of tiles in a gullet.
cdef struct FeatureSpace:
    char part[PARTS][HOURS]
    char table[MAX_SEATS + 1][HOURS]  # players
    char phase[PHASE_OVER + 1][2][2]  # it is asked, it is its turn
    char fractures[FATAL_FRACTURES + 1][2][2]  # the Splinter card is to come, aloft; by the cargo
    char body[PLACES][LOADS][OOMPHS][3]  # turns in hand
    char schedule[PLACES][LOADS][5][3]  # turns in hand, rounds to come
    char moment[MOMENTS][2][LOADS][OOMPHS][2]  # aloft, then whether the end is near
    char ability[UNKNOWN + 1][2][STAGES]  # face up
    char ability_use[UNKNOWN + 1][2][2][3]  # aloft, laden, Oomph
    char flux[UNKNOWN + 1]  # the Flux card is to come
    char exile[FARTHEST_DIMENSION + 1][4][3]  # cards set aside, cards in the deck
    char exposure[FARTHEST_DIMENSION + 1][3]  # raiders aloft; by the size of the vault
    char ground[3][2][3][5][2]  # Lands underfoot, rim, empty slots, Lands around, to act
    char underfoot[MOMENTS][LOADS]  # by the worth of the Land
    char way_out[5][LOADS][3]  # hexes to the Aether, Oomph
    char threat[2][2][LOADS][3][3][2]  # aloft, rival aloft, load, each one's Oomph, he has a turn
    char prey[2][2][LOADS][3][3][2]  # aloft, prey aloft, his load, empty slots, his Oomph, to act
    char barrens[LOADS]
    char terrain[2][7][4][2][2]  # highland, banked, swallowed, a line can be finished, early
    char domains[DOMAINS + 1][DOMAINS + 1][STAGES]  # banked, with the gullet
    char vault_size[10][STAGES]
    char siphons[4][HOURS]
    char siphon_begun[2][3][STAGES]  # its tiles in place less 1, and those swallowed for it
    char fight[2][2][3][9][3]  # attacker, aloft, step, edge, the defender's load
    char commitment[2][2][3][OOMPHS]  # attacker, overpower, boost
    char victory[2][2][7][LOADS]  # attacker, aloft, margin, the defender's load
    char raid[2][2][7][3]  # raider, looting, points, the die
    # Version 2, which knows a card by its dice and powers, and not by `ability` and its fellows.
    char setup[VARIANTS][STAGES]
    char team[MAX_SEATS][MAX_SEATS + 1][STAGES]  # members, sides
    char card[3][STAGES][2]  # unknown, face down or face up; the Flux card is to come
    char card_worth[HOURS][2]  # by the hand-written guess; the Flux card is to come
    char die[PROWESSES][3][2][2]  # aloft, laden
    char power[POWERS][STAGES][2]  # face up
    char power_use[POWERS][2][2][3]  # aloft, laden, Oomph
    char power_amount[POWERS]
    char power_price[POWERS]
    char margin[HOURS][17]  # the hand-written lead, in twos
    char deck[8][4][2]  # cards in it, in twos; the frog's own; whether the end is near
    char lands_left[8][STAGES]  # hexes, in sixes
    char nearby[2][MOMENTS][LOADS]  # the best Land next door, and all of them; by their worth
    char blast[3][2][LOADS]  # clear of, in the ring of, or under a Splinter to come; its card is in
    char top_tile[2][LOADS][4]  # aloft, its line's length in the vault or a Barren
    char openings[2][3][4][STAGES]  # highland, a line's length, slots that would make it a triple
    char supply[2][2][6][STAGES]  # highland, a line's length less 1, such Lands left on the Shard
    char scarce_domain[4][STAGES]  # Lands left of one that the side lacks
    char best_land[PLACES][MOMENTS][LOADS]  # by the worth of the best that lies on top anywhere
    char all_land[HOURS]  # by the mean worth of what is left
    char last_lands[6][2][LOADS]  # hexes with Land, aloft
    char spoils[2][2][3][2]  # aloft, prey aloft, empty slots, to act; by his gullet's worth
    char peril[2][2][2]  # aloft, rival aloft, he has a turn; by the cargo
    char stakes[2][2][2]  # attacker, aloft, decided; by the gullet's worth and the chance
    # Version 3, which counts the risk of the end, and looks as far as a frog can leap.
    char ending[ENDINGS][PLACES][LOADS]
    char ending_means[ENDINGS][MOMENTS][OOMPHS]
    char ending_lands[ENDINGS][PLACES]  # by the gullet's worth
    char own_turns[ENDINGS]  # by how many more it can expect than the others
    char risk[2][PLACES][LOADS]  # the Splinter card is to come; by the chance that it is the last
    char last_turn[PLACES][MOMENTS][LOADS]  # by the chance that it does not get two more
    char way_to_bank[PLACES][MOMENTS][LOADS][7]  # the Oomph to spare after banking in one turn
    char bankable[PLACES][4]  # turns to bank; by the worth that it will have time for
    char doomed[PLACES][4]  # and by the rest
    char sure_lead[ENDINGS][17]
    char leads[ENDINGS][3]  # by that, by the hand-written lead, and by its prospects
    char choice[2][6][3]  # aloft, Lands within a free leap, empty slots
    char reach[REACHES][2][MOMENTS][LOADS]  # aloft; by the best Land near, stacked, far, on the rim
    char beneath[MOMENTS][LOADS][2]  # it can pay for an extra action; by the lowland's worth
    char grasp[2][MOMENTS][3][2]  # it blinks, empty slots; by the best two Lands next door
    char coveted[MOMENTS][2]  # it is its turn; by the best card that it could swap for
    char quarry[PROWESSES][2][MOMENTS][2]  # aloft, laden; by the most that one promises
    char hunted[PLACES][MOMENTS][LOADS]  # by the chance that it is beaten before it acts
    char hunted_lands[PLACES][MOMENTS][HAULS]
    char hunted_card[1]
    char prize[2][2][2][2][HAULS]  # attacker, aloft, decided, the attacker can act again
    char bout[2][2][2][BOUT_PARTS]
    char might[2][2][3][3]  # attacker, aloft, the commitments open to each; by the stakes
    char plunder[2][3][2][HAULS]  # raider, step, the raider can act again
    char pulled[2][FARTHEST_DIMENSION + 1][3]  # raider, tiles taken; by the chance of any
    char guess[2][PROWESSES]  # attacker; by what the hand-written guess makes of it


include "../feature_space.pxi"


cdef inline int hour_of(const Horizon* horizon) noexcept nogil:
    cdef int hour = 0
    cdef int index
    for index in range(1, HOURS):
        hour += horizon.turns >= TURNS_AT_HOUR[index]
    return hour


cdef inline int vigour_of(const Frog* frog) noexcept nogil:
    """Oomph in three grades: for nothing, for one extra, for more."""
    return upto(frog.oomph // 2, 2)


cdef inline int moment_of(const Table* table, int seat) noexcept nogil:
    if table.subject == seat:
        if is_about_to_act(table):
            return ABOUT_TO_ACT
        if table.phase == PHASE_DISGORGE:
            return DISGORGING
        if table.phase == PHASE_ACTION and table.action.slot == EXTRA:
            return MAY_ACT_AGAIN
    return BUSY if table.turn == seat and table.action.slot == FIRST else IDLE


include "land_features.pxi"
include "spoils.pxi"
include "outlook_features.pxi"


cdef inline void note_estimate(
    const Ledger* ledger, int seat, int side, float lead, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef const Account* account = &ledger.accounts[seat]
    cdef float banked = ledger.stocks[side].points
    note_amount(inputs, &FEATURE.part[<int>STANDING][hour], <float>0.5 * lead)
    note_amount(inputs, &FEATURE.part[<int>BANKED][hour], <float>0.05 * banked)
    note_amount(inputs, &FEATURE.part[<int>PROSPECTS][hour], (ledger.vaults[side] - banked) / 3)
    note_amount(inputs, &FEATURE.part[<int>CARGO][hour], account.cargo / 3)
    note_amount(inputs, &FEATURE.part[<int>VIGOUR][hour], account.vigour / 8)
    note_amount(inputs, &FEATURE.part[<int>DANGER][hour], 2 * account.danger)
    note_amount(inputs, &FEATURE.part[<int>AT_RISK][hour], account.danger * account.cargo)


cdef inline void note_body(
    const Table* table, const Ledger* ledger, int seat, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef int place = frog.place - WAITING
    cdef bint aloft = frog.place == IN_AETHER
    cdef int turns = turns_in_hand(table, seat)
    cdef int rounds = (ledger.horizon.rounds > 0) + (ledger.horizon.rounds > 1)
    cdef int moment = moment_of(table, seat)
    note(inputs, &FEATURE.phase[table.phase][table.subject == seat][table.turn == seat])
    note(inputs, &FEATURE.body[place][frog.held][frog.oomph][upto(turns, 2)])
    note(inputs, &FEATURE.schedule[place][frog.held][upto(turns, 4)][rounds])
    if moment != IDLE:
        note(inputs, &FEATURE.moment[moment][aloft][frog.held][frog.oomph][hour < 3])
    note_amount(
        inputs,
        &FEATURE.fractures[upto(table.fractures, FATAL_FRACTURES)][table.splinter_in_deck][aloft],
        (1 + ledger.accounts[seat].cargo) / 3,
    )


cdef inline int ability_in_hand(const Table* table, int seat) noexcept nogil:
    if table.subject == seat and table.offer_size:
        return table.offer[0].ability
    return table.frogs[seat].card.ability


cdef inline void note_card_by_name(
    const Table* table, int seat, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef bint aloft = frog.place == IN_AETHER
    cdef int ability = ability_in_hand(table, seat)
    note(inputs, &FEATURE.ability[ability][frog.face_up][hour // 2])
    note(inputs, &FEATURE.ability_use[ability][aloft][frog.held > 1][vigour_of(frog)])
    if table.flux_in_deck:
        note(inputs, &FEATURE.flux[ability])


cdef inline void note_card(
    const Rules* rules, const Table* table, int seat, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef int ability = ability_in_hand(table, seat)
    cdef const Face* face = &rules.setup.faces[ability]
    cdef bint is_known = ability != NO_CARD and ability != UNKNOWN
    cdef bint aloft = frog.place == IN_AETHER
    cdef bint laden = frog.held > 1
    cdef float edge = rules.card_worth[ability] - rules.card_worth[<int>UNKNOWN]
    cdef int index
    note(inputs, &FEATURE.card[is_known * (1 + frog.face_up)][hour // 2][table.flux_in_deck])
    if not is_known:
        return
    note_amount(inputs, &FEATURE.card_worth[hour][table.flux_in_deck], edge)
    for index in range(PROWESSES):
        note(inputs, &FEATURE.die[index][face.dice[index]][aloft][laden])
    for index in range(POWER_BLINK, POWERS):
        if face.powers[index] != ABSENT:
            note(inputs, &FEATURE.power[index][hour // 2][frog.face_up])
            note(inputs, &FEATURE.power_use[index][aloft][laden][vigour_of(frog)])
            note_amount(inputs, &FEATURE.power_amount[index], <float>0.5 * face.powers[index])
            note_amount(inputs, &FEATURE.power_price[index], <float>0.5 * face.prices[index])


cdef inline void note_rules(
    const Rules* rules, const Table* table, int seat, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef const Setup* setup = &rules.setup
    cdef bint[VARIANTS] in_force = [
        setup.land_backs == BACKS_HIDDEN,
        setup.land_backs == BACKS_OPEN,
        setup.aether_surge,
        setup.bounce_back,
        setup.dimensional_decisions,
        setup.knockback_resistance,
        setup.symbiotic_teammates,
        setup.quakes != 0,
        setup.vortexes != 0,
        not setup.blocked_knockback_holds,
        setup.fresh_set_aside_actions,
        not setup.short_diagonals,
    ]
    cdef int members = count_bits(rules.members[setup.side[seat]])
    cdef int cards = upto(cards_in_deck(rules, table) // 2, 7)
    cdef int variant
    for variant in range(VARIANTS):
        if in_force[variant]:
            note(inputs, &FEATURE.setup[variant][hour // 2])
    note(inputs, &FEATURE.team[members][rules.sides][hour // 2])
    note(inputs, &FEATURE.deck[cards][upto(table.frogs[seat].action_cards, 3)][hour < 3])
    note(inputs, &FEATURE.lands_left[upto((count_hexes(table.landed) + 5) // 6, 7)][hour // 2])


cdef inline void note_exile(
    const Rules* rules, const Table* table, int seat, int banked, SeatFeatures* inputs
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef int raiders = 0
    cdef int rival
    for rival in range(rules.setup.players):
        raiders += table.frogs[rival].place == IN_AETHER
    note(
        inputs,
        &FEATURE.exile[frog.dimension][upto(frog.set_aside, 3)][upto(frog.action_cards, 2)],
    )
    note_amount(inputs, &FEATURE.exposure[frog.dimension][upto(raiders, 2)], banked / <float>15)


cdef inline void note_targets(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market, int seat,
    Features* features,
) noexcept nogil:
    """Each frog that this one could attack, and the worth of its gullet, in the inputs of both."""
    cdef SeatFeatures* inputs = features.seats
    cdef const Frog* frog = &table.frogs[seat]
    cdef const Frog* prey
    cdef bint aloft = frog.place == IN_AETHER
    cdef bint to_act = moment_of(table, seat) in (ABOUT_TO_ACT, MAY_ACT_AGAIN)
    cdef bint has_turn = to_act or frog.action_cards != 0
    cdef int room = upto(empty_slots(frog), 2)
    cdef int side = rules.setup.side[seat]
    cdef bint prey_aloft
    cdef int other
    for other in range(rules.setup.players):
        if not can_target(rules, table, seat, other):
            continue
        prey = &table.frogs[other]
        prey_aloft = prey.place == IN_AETHER
        note(
            &inputs[seat],
            &FEATURE.prey[aloft][prey_aloft][prey.held][room][vigour_of(prey)][to_act],
        )
        note(
            &inputs[other],
            &FEATURE.threat[prey_aloft][aloft][prey.held][vigour_of(prey)][vigour_of(frog)][
                has_turn
            ],
        )
        if features.version > 1 and prey.held and rules.setup.side[other] != side:
            note_amount(
                &inputs[seat],
                &FEATURE.spoils[aloft][prey_aloft][room][to_act],
                spoils_worth(prey, market.prices[side]) / 6,
            )
            note_amount(
                &inputs[other],
                &FEATURE.peril[prey_aloft][aloft][has_turn],
                ledger.accounts[other].cargo / 4,
            )


cdef inline void note_stakes(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market, float edge,
    SeatFeatures* inputs,
) noexcept nogil:
    """What the defender's gullet is worth to each fighter, by the chance that it changes hands."""
    cdef int attacker = table.action.actor
    cdef int defender = table.combat.defender
    cdef bint aloft = not table.combat.direction
    cdef bint is_won = table.combat.margin != 0
    cdef float chance = 1 if is_won else chance_to_win(edge)
    cdef const float* prices = market.prices[rules.setup.side[attacker]]
    cdef float gain = spoils_worth(&table.frogs[defender], prices)
    cdef float loss = ledger.accounts[defender].cargo
    note_amount(&inputs[attacker], &FEATURE.stakes[True][aloft][is_won], chance * gain / 4)
    note_amount(&inputs[defender], &FEATURE.stakes[False][aloft][is_won], chance * loss / 3)


cdef inline void note_combat(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market,
    Features* features,
) noexcept nogil:
    cdef SeatFeatures* inputs = features.seats
    cdef int attacker = table.action.actor
    cdef int defender = table.combat.defender
    cdef int load = table.frogs[defender].held
    cdef bint aloft = not table.combat.direction
    cdef float edge = expected_roll(rules, table, attacker) - expected_roll(rules, table, defender)
    cdef int grade = around(<int>floorf(edge + <float>0.5), 4)
    cdef int step = (table.phase >= PHASE_READY) + (table.phase >= PHASE_REROLL)
    cdef int margin = upto(table.combat.margin, 6)
    cdef const Fighter* roller
    cdef int attacks, seat
    if features.version > 1:
        note_stakes(rules, table, ledger, market, edge, inputs)
    for attacks in range(2):
        seat = attacker if attacks else defender
        roller = fighter(table, seat)
        if margin:
            note(&inputs[seat], &FEATURE.victory[attacks][aloft][margin][load])
            continue
        note(&inputs[seat], &FEATURE.fight[attacks][aloft][step][grade][(load + 1) // 2])
        note(
            &inputs[seat],
            &FEATURE.commitment[attacks][roller.overpower][upto(roller.boost, 2)][
                table.frogs[seat].oomph
            ],
        )


cdef inline void note_raid(
    const Rules* rules, const Table* table, SeatFeatures* inputs
) noexcept nogil:
    cdef bint looting = table.phase == PHASE_LOOT
    cdef int points = upto(table.raid.points, 6)
    cdef int die = upto(face_of(rules, table, table.action.actor).dice[<int>RAIDING], 2)
    cdef int owner = lowest_bit(rules.members[table.raid.vault])
    note(&inputs[table.action.actor], &FEATURE.raid[True][looting][points][die])
    note(&inputs[owner], &FEATURE.raid[False][looting][points][die])


cdef void note_table(
    const Rules* rules, const Table* actual, int viewer, Features* features
) noexcept nogil:
    cdef Table view = actual[0]
    cdef const Table* table = &view
    cdef SeatFeatures* inputs = features.seats
    cdef Ledger ledger
    cdef Market market
    cdef float points[MAX_SEATS]
    cdef int players = rules.setup.players
    cdef const Frog* frog
    cdef const Inventory* stock
    cdef float lead
    cdef int seat, side
    hide_cards(&view, viewer)
    if table.phase in (PHASE_BACKS, PHASE_OVER):
        features.temperature = 1
        for seat in range(players):
            begin(&inputs[seat], vault_score(rules, &table.vaults[rules.setup.side[seat]]))
        return
    features.temperature = appraise(rules, table, &ledger, points)
    cdef int hour = hour_of(&ledger.horizon)
    if features.version > 1:
        survey_market(rules, table, &ledger, &market)
    for seat in range(players):
        begin(&inputs[seat], points[rules.setup.side[seat]])
    for seat in range(players):
        frog = &table.frogs[seat]
        side = rules.setup.side[seat]
        stock = &ledger.stocks[side]
        lead = lead_over_rivals(points, rules.sides, side)
        note(&inputs[seat], &FEATURE.table[players][hour])
        note_estimate(&ledger, seat, side, lead / features.temperature, hour, &inputs[seat])
        note_body(table, &ledger, seat, hour, &inputs[seat])
        note_lands(rules, table, stock, seat, hour, &inputs[seat])
        note_targets(rules, table, &ledger, &market, seat, features)
        if frog.place == ON_SHARD:
            note_ground(rules, table, &ledger, seat, &inputs[seat])
        elif frog.place == OUT_OF_PLAY:
            note_exile(rules, table, seat, stock.points, &inputs[seat])
        if features.version == 1:
            note_card_by_name(table, seat, hour, &inputs[seat])
            continue
        note(&inputs[seat], &FEATURE.margin[hour][around(<int>floorf(lead / 2), 8)])
        note_card(rules, table, seat, hour, &inputs[seat])
        note_rules(rules, table, seat, hour, &inputs[seat])
        note_lines(rules, frog, stock, hour, &inputs[seat])
        note_supply(table, &market, stock, seat, side, hour, &inputs[seat])
        if frog.place == ON_SHARD:
            note_neighbourhood(rules, table, &ledger, seat, &inputs[seat])
    if features.version > 2:
        note_outlook(rules, table, &ledger, &market, points, features)
    if table.combat.active:
        note_combat(rules, table, &ledger, &market, features)
    elif table.phase == PHASE_RAID_ROLL or table.phase == PHASE_LOOT:
        note_raid(rules, table, inputs)
