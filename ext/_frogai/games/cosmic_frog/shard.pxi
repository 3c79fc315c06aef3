# The Shard: who stands where, what can be targeted, and how terrain leaves it.


cdef inline void put_on_shard(Frog* frog, int hex) noexcept nogil:
    frog.place = ON_SHARD
    frog.hex = hex


cdef inline void put_in_aether(Frog* frog) noexcept nogil:
    frog.place = IN_AETHER
    frog.hex = NO_HEX


cdef inline HexSet occupied(const Rules* rules, const Table* table) noexcept nogil:
    cdef HexSet hexes = 0
    cdef int seat
    for seat in range(rules.setup.players):
        hexes |= only(table.frogs[seat].hex)
    return hexes & table.shard


cdef inline int frog_at(const Rules* rules, const Table* table, int hex) noexcept nogil:
    cdef int seat
    for seat in range(rules.setup.players):
        if table.frogs[seat].hex == hex and hex != NO_HEX:
            return seat
    return NO_FROG


cdef bint can_target(const Rules* rules, const Table* table, int seat, int other) noexcept nogil:
    """Whether another frog is targetable."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef const Frog* target = &table.frogs[other]
    if frog.place == ON_SHARD:
        return contains(rules.in_line[frog.hex], target.hex)
    if frog.place != IN_AETHER or other == seat:
        return False
    return target.place == IN_AETHER or contains(table.rim, target.hex)


cdef int distance_to_aether(const Rules* rules, const Table* table, int start) noexcept nogil:
    cdef int nearest = HEXES
    cdef int direction, distance, hex
    if contains(table.rim, start):
        return 1
    for direction in range(EAST, DIRECTIONS):
        hex = start
        distance = 0
        while distance < nearest and contains(table.shard, hex):
            hex = rules.neighbour[hex][direction]
            distance += 1
        nearest = distance
    return nearest


cdef inline void list_hexes(
    const Rules* rules, HexSet hexes, Move move, MoveList* listed
) noexcept nogil:
    while hexes:
        add(listed, with_cell(move, rules.setup.cells[pop_hex(&hexes)]))


cdef inline void list_descents(
    const Rules* rules, const Table* table, MoveList* listed
) noexcept nogil:
    list_hexes(rules, table.rim & ~table.landed & ~occupied(rules, table), MOVE_DESCEND, listed)


# ---- Terrain

cdef inline Tile top_land(const Table* table, int hex) noexcept nogil:
    return table.highland[hex] if table.highland[hex] else table.lowland[hex]


cdef inline Tile lift_land(Table* table, int hex) noexcept nogil:
    cdef Tile land = top_land(table, hex)
    if table.highland[hex]:
        table.highland[hex] = NO_TILE
    else:
        table.lowland[hex] = NO_TILE
        table.landed &= ~only(hex)
    return land


cdef void destroy_top(const Rules* rules, Table* table, int hex) noexcept nogil:
    """A Barren takes any frog with it, and waits in the upheaval for its back to be turned."""
    if contains(table.landed, hex):
        lift_land(table, hex)
        return
    cdef int seat = frog_at(rules, table, hex)
    if seat != NO_FROG:
        put_in_aether(&table.frogs[seat])
    table.shard &= ~only(hex)
    table.rim = (table.rim | rules.around[hex]) & table.shard
    table.upheaval.barrens += 1


cdef inline void destroy_hex(const Rules* rules, Table* table, int hex) noexcept nogil:
    while contains(table.shard, hex):
        destroy_top(rules, table, hex)


cdef void survey(const Rules* rules, Table* table) noexcept nogil:
    """Works out the sets of hexes that follow from the rest of the table."""
    cdef int hex
    table.rim = rules.border
    table.landed = 0
    for hex in range(HEXES):
        if not contains(table.shard, hex):
            table.rim |= rules.around[hex]
        if table.lowland[hex]:
            table.landed |= only(hex)
    table.rim &= table.shard
