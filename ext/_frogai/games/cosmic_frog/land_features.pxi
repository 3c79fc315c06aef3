# What the learned evaluator is told of Land: in a vault, in a gullet and on the Shard.

# The Land that is still to be had, by type.
cdef struct Market:
    UInt8 left[BARREN]
    HexSet tops[BARREN]  # where each type lies on top
    HexSet stacks  # where a highland does
    float prices[MAX_SEATS][BARREN + 1]  # what one more would be worth to each side


cdef inline void survey_market(
    const Rules* rules, const Table* table, const Ledger* ledger, Market* market
) noexcept nogil:
    cdef HexSet landed = table.landed
    cdef int hex, side, terrain
    memset(market, 0, sizeof(Market))
    while landed:
        hex = pop_hex(&landed)
        market.left[terrain_of(table.lowland[hex])] += 1
        market.left[terrain_of(table.highland[hex])] += 1
        market.tops[terrain_of(top_land(table, hex))] |= only(hex)
    for terrain in range(MOUNTAIN, BARREN):
        market.stacks |= market.tops[terrain]
    for side in range(rules.sides):
        for terrain in range(HILL, BARREN):
            market.prices[side][terrain] = land_worth(
                rules, &ledger.stocks[side], &ledger.horizon, terrain
            )


cdef inline float spoils_worth(const Frog* prey, const float* prices) noexcept nogil:
    cdef float worth = 0
    cdef int level
    for level in range(prey.held):
        worth += prices[terrain_of(prey.gullet[level])]
    return worth


cdef inline void note_supply(
    const Table* table, const Market* market, const Inventory* stock, int seat, int side, int hour,
    SeatFeatures* inputs,
) noexcept nogil:
    """Whether the Land that a side needs is still on the Shard."""
    cdef const float* prices = market.prices[side]
    cdef const Frog* frog = &table.frogs[seat]
    cdef int hexes = count_hexes(table.landed)
    cdef int place = frog.place - WAITING
    cdef int stage = hour // 2
    cdef float best = 0
    cdef float total = 0
    cdef int terrain, domain, length, left
    for terrain in range(HILL, BARREN):
        length = stock.count[terrain] % SLOT_HEIGHT
        left = market.left[terrain]
        if length:
            note(inputs, &FEATURE.supply[is_highland(terrain)][length - 1][upto(left, 5)][stage])
        total += left * prices[terrain]
        best = max(best, prices[terrain] * (market.tops[terrain] != 0))
    for domain in range(DOMAINS):
        left = market.left[HILL + domain] + market.left[MOUNTAIN + domain]
        if left < 4 and not stock.domains >> domain & 1:
            note(inputs, &FEATURE.scarce_domain[left][stage])
    note_amount(inputs, &FEATURE.best_land[place][moment_of(table, seat)][frog.held], best / 3)
    note_amount(inputs, &FEATURE.all_land[hour], total / (2 * hexes + 4))
    if hexes < 6:
        note(inputs, &FEATURE.last_lands[hexes][frog.place == IN_AETHER][frog.held])


cdef inline void note_neighbourhood(
    const Rules* rules, const Table* table, const Ledger* ledger, int seat, SeatFeatures* inputs
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef const Inventory* stock = &ledger.stocks[rules.setup.side[seat]]
    cdef HexSet nearby = rules.around[frog.hex] & table.landed
    cdef int moment = moment_of(table, seat)
    cdef float best = 0
    cdef float total = 0
    cdef float worth
    cdef int exposure = 0
    cdef int card, centre
    while nearby:
        worth = land_worth(rules, stock, &ledger.horizon, top_land(table, pop_hex(&nearby)))
        best = max(best, worth)
        total += worth
    note_amount(inputs, &FEATURE.nearby[0][moment][frog.held], best / 3)
    note_amount(inputs, &FEATURE.nearby[1][moment][frog.held], total / 10)
    for card in range(rules.setup.splinter_count):
        centre = rules.hex_at[rules.setup.splinters[card]]
        if not table.struck >> card & 1 and contains(rules.around[centre] | only(centre), frog.hex):
            exposure = max(exposure, 1 + <int>(centre == frog.hex))
    note(inputs, &FEATURE.blast[exposure][table.splinter_in_deck][frog.held])


cdef inline void note_lines(
    const Rules* rules, const Frog* frog, const Inventory* stock, int hour, SeatFeatures* inputs
) noexcept nogil:
    """How near the vault is to its next triples, and what would go into it first."""
    cdef int terrain, length, slots
    for terrain in range(HILL, BARREN):
        length = count_bits(stock.slots[terrain])
        if length > 1:
            slots = count_bits(rules.scoring.completing[stock.slots[terrain]] & stock.open_slots)
            note(
                inputs,
                &FEATURE.openings[is_highland(terrain)][length % 3][upto(slots, 3)][hour // 2],
            )
    if frog.held:
        terrain = terrain_of(frog.gullet[frog.held - 1])
        length = 3 if terrain == BARREN else count_bits(stock.slots[terrain]) % 3
        note(inputs, &FEATURE.top_tile[frog.place == IN_AETHER][frog.held][length])


cdef inline void note_ground(
    const Rules* rules, const Table* table, const Ledger* ledger, int seat, SeatFeatures* inputs
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef int lands = (table.lowland[frog.hex] != 0) + (table.highland[frog.hex] != 0)
    cdef int around_it = upto(count_hexes(rules.around[frog.hex] & table.landed), 4)
    cdef int moment = moment_of(table, seat)
    cdef int way_out = upto(distance_to_aether(rules, table, frog.hex), 4)
    cdef const Inventory* stock = &ledger.stocks[rules.setup.side[seat]]
    cdef float worth
    note(
        inputs,
        &FEATURE.ground[lands][way_out == 1][upto(empty_slots(frog), 2)][around_it][moment != IDLE],
    )
    note(inputs, &FEATURE.way_out[way_out][frog.held][vigour_of(frog)])
    if lands:
        worth = land_worth(rules, stock, &ledger.horizon, top_land(table, frog.hex))
        note_amount(inputs, &FEATURE.underfoot[moment][frog.held], worth / 3)


cdef inline void note_lands(
    const Rules* rules, const Table* table, const Inventory* stock, int seat, int hour,
    SeatFeatures* inputs,
) noexcept nogil:
    """The inventory counts the gullet in with the vault."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef UInt8 swallowed[BARREN + 1]
    cdef int domains = 0
    cdef int size = 0
    cdef int index, banked
    cdef bint can_finish
    memset(swallowed, 0, sizeof(swallowed))
    for index in range(frog.held):
        swallowed[terrain_of(frog.gullet[index])] += 1
    note_amount(inputs, &FEATURE.barrens[frog.held], swallowed[<int>BARREN])
    for index in range(HILL, BARREN):
        if not stock.count[index]:
            continue
        banked = stock.count[index] - swallowed[index]
        size += banked
        domains |= (banked != 0) << domain_of(index)
        can_finish = rules.scoring.completing[stock.slots[index]] & stock.open_slots != 0
        note(
            inputs,
            &FEATURE.terrain[is_highland(index)][upto(banked, 6)][upto(swallowed[index], 3)][
                can_finish
            ][hour > 3],
        )
    note(inputs, &FEATURE.domains[count_bits(domains)][count_bits(stock.domains)][hour // 2])
    note(inputs, &FEATURE.vault_size[upto(size // 3, 9)][hour // 2])
    note_siphons(&table.vaults[rules.setup.side[seat]], swallowed, hour, inputs)


cdef inline void note_siphons(
    const Vault* vault, const UInt8* swallowed, int hour, SeatFeatures* inputs
) noexcept nogil:
    cdef int slot, lowland, ready
    note(inputs, &FEATURE.siphons[upto(operating_siphons(vault), 3)][hour])
    for slot in range(VAULT_SLOTS):
        lowland = terrain_of(vault.lands[slot][0])
        if vault.height[slot] == 1 and not is_highland(lowland):
            if swallowed[lowland + DOMAINS]:
                ready = 1 + (swallowed[lowland] != 0)
                note(inputs, &FEATURE.siphon_begun[0][ready][hour // 2])
        elif vault.height[slot] == 2 and terrain_of(vault.lands[slot][1]) == lowland + DOMAINS:
            note(inputs, &FEATURE.siphon_begun[1][swallowed[lowland] != 0][hour // 2])
