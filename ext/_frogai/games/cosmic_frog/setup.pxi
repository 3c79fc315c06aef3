# Game setup: laying the Lands, turning their backs, and dealing the first abilities.


cdef void set_table(const Rules* rules, Table* table) noexcept nogil:
    cdef int index
    table.shard = only(HEXES) - 1
    survey(rules, table)
    for index in range(rules.setup.players):
        table.frogs[index].place = WAITING
        table.frogs[index].hex = NO_HEX
        table.frogs[index].oomph = MAX_OOMPH
        table.frogs[index].action_cards = rules.setup.action_cards
    for index in range(ABILITIES):
        table.deck[index].ability = UNKNOWN
    table.deck_size = ABILITIES
    table.turn = NO_FROG
    ask(table, PHASE_PLACE, NO_FROG)


cdef int next_land(const Rules* rules, const Table* table) noexcept nogil:
    """The type of Land to lay next, which is BARREN once all are laid."""
    cdef int laid = count_hexes(table.landed)
    cdef int hex
    if laid < DOMAINS * rules.setup.lowlands:
        return HILL + laid // rules.setup.lowlands
    laid = 0
    for hex in range(HEXES):
        laid += table.highland[hex] != NO_TILE
    return MOUNTAIN + laid // rules.setup.highlands


cdef void list_placements(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int land = next_land(rules, table)
    cdef int under = land - DOMAINS if is_highland(land) else NO_TILE
    cdef int hex
    for hex in range(HEXES):
        if top_land(table, hex) == under:
            add(listed, with_cell(with_detail(MOVE_PLACE, land), rules.setup.cells[hex]))


cdef void place_land(const Rules* rules, Table* table, int land, int hex) noexcept nogil:
    if is_highland(land):
        table.highland[hex] = land
    else:
        table.lowland[hex] = land
        table.landed |= only(hex)
    if land != FOREST or next_land(rules, table) != BARREN:
        return
    if rules.setup.land_backs == BACKS_OPEN:
        ask(table, PHASE_BACKS, NO_FROG)
    else:
        deal(rules, table, 0)


cdef void deal(const Rules* rules, Table* table, int side) noexcept nogil:
    if side == rules.sides:
        next_card(rules, table)
    else:
        start_drawing(table, lowest_bit(rules.members[side]), count_bits(rules.members[side]) + 1)


# ---- Abundant and Harmonious Lands

cdef enum:
    TILE_PLACES = 2 * HEXES + MAX_SEATS * VAULT_SLOTS * SLOT_HEIGHT


cdef inline Tile* tile_at(const Table* table, int place) noexcept nogil:
    """Numbers the places for a Land on the Shard and then in the vaults, each stack top first."""
    if place < 2 * HEXES and place % 2:
        return <Tile*>&table.lowland[place // 2]
    if place < 2 * HEXES:
        return <Tile*>&table.highland[place // 2]
    place -= 2 * HEXES
    cdef int level = SLOT_HEIGHT - 1 - place % SLOT_HEIGHT
    place //= SLOT_HEIGHT
    return <Tile*>&table.vaults[place // VAULT_SLOTS].lands[place % VAULT_SLOTS][level]


cdef Tile* next_unturned(const Rules* rules, const Table* table) noexcept nogil:
    """The Land whose back is due, or NULL. Hidden backs are turned only in the vaults."""
    cdef Tile* tile
    cdef int place
    for place in range(0 if rules.setup.land_backs == BACKS_OPEN else 2 * HEXES, TILE_PLACES):
        tile = tile_at(table, place)
        if tile[0] and back_of(tile[0]) == UNTURNED:
            return tile
    return NULL


cdef void count_land_backs(const Rules* rules, const Table* table, uint32_t* left) noexcept nogil:
    """Counts, by back, the unturned Lands of the type that is due, with those left in the box."""
    cdef Tile land = next_unturned(rules, table)[0]
    cdef Tile tile
    cdef int place
    left[<int>ABUNDANT] = rules.setup.abundant_lands
    left[<int>HARMONIOUS] = rules.setup.harmonious_lands
    left[<int>NORMAL] = (
        rules.setup.boxed_highlands if is_highland(land) else rules.setup.boxed_lowlands
    )
    left[<int>NORMAL] -= rules.setup.abundant_lands + rules.setup.harmonious_lands
    for place in range(TILE_PLACES):
        tile = tile_at(table, place)[0]
        if terrain_of(tile) == land and back_of(tile) != UNTURNED:
            left[back_of(tile)] -= 1


cdef void turn_land(const Rules* rules, Table* table, int back) noexcept nogil:
    cdef Tile* land = next_unturned(rules, table)
    land[0] |= back << 4
    if next_unturned(rules, table):
        return
    if rules.setup.land_backs == BACKS_OPEN:
        deal(rules, table, 0)
    else:
        ask(table, PHASE_OVER, NO_FROG)
