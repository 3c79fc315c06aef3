# Vault scoring. Placement points are the most that any order of removal gives.

cdef enum:
    POINTS_MASK = 1023
    HEIGHT_BITS = 2
    CACHE_SIZE = 1 << HEIGHT_BITS * VAULT_SLOTS
    TRIPLES = 8
    ABUNDANT_POINTS = 2

# A vault's key, with its placement points in place of the low bits. All threads share it.
cdef uint64_t placement_cache[CACHE_SIZE]

# The rows, the columns and the two long diagonals.
cdef int[TRIPLES] TRIPLE = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]


cdef bint is_line(const Setup* setup, int slots) noexcept:
    cdef int index
    if count_bits(slots) == 2:
        return are_adjacent(setup, lowest_bit(slots), lowest_bit(slots & slots - 1))
    for index in range(TRIPLES):
        if slots == TRIPLE[index]:
            return True
    return count_bits(slots) == 1


cdef bint are_adjacent(const Setup* setup, int slot, int other) noexcept:
    cdef int across = abs(slot % 3 - other % 3)
    cdef int down = abs(slot // 3 - other // 3)
    if across == 1 and down == 1:
        return setup.short_diagonals or slot == 4 or other == 4
    return across + down == 1


cdef void prepare_scoring(const Setup* setup, Scoring* scoring) noexcept:
    cdef int slots, slot, index, level, terrain, length
    for slots in range(1, ALL_SLOTS + 1):
        for index in range(TRIPLES):
            if count_bits(slots & TRIPLE[index]) == 2:
                scoring.completing[slots] |= TRIPLE[index] & ~slots
        if is_line(setup, slots):
            scoring.lines[scoring.line_count] = slots
            scoring.line_count += 1
            for slot in range(VAULT_SLOTS):
                if slots >> slot & 1:
                    scoring.collinear[slot] |= slots & ~(1 << slot)
    cdef uint64_t key = 1 + setup.short_diagonals
    for index in range(2):
        for length in range(1, SLOT_HEIGHT + 1):
            key = scramble(key + setup.line_points[index][length])
    scoring.empty_key = key
    for slot in range(VAULT_SLOTS):
        for level in range(SLOT_HEIGHT):
            for terrain in range(HILL, BARREN):
                key = scramble(key + 1)
                scoring.keys[slot][level][terrain] = land_key(key, slot, level)


cdef inline uint64_t land_key(uint64_t noise, int slot, int level) noexcept:
    """Any two remainders of one vault have different places in the cache, so each is scored once.

    A slot has two bits of the place. They follow its height, and only later slots put noise there.
    """
    cdef int shift = HEIGHT_BITS * slot
    cdef uint64_t quiet = CACHE_SIZE - (1 << shift)
    return (noise & ~quiet) | (level ^ (level + 1)) << shift


cdef int slots_to_settle(const Scoring* scoring, const Vault* vault, int* tops) noexcept nogil:
    """A small set of slots, such that some best order begins by removing the top of one.

    A top Land can only be waiting for a Land of its type that is buried in line with it. So if
    a set holds every slot that its tops wait for, the first removal to touch it is possible
    now, and loses nothing by coming first. Also fills `tops` with the slots that show each type.
    """
    cdef int buried[BARREN]
    cdef int awaited[VAULT_SLOTS]
    cdef int filled = 0
    cdef int slot, level, group, visited, rest
    memset(buried, 0, sizeof(buried))
    for slot in range(VAULT_SLOTS):
        if vault.height[slot]:
            filled |= 1 << slot
            tops[terrain_of(exposed(vault, slot))] |= 1 << slot
            for level in range(vault.height[slot] - 1):
                buried[terrain_of(vault.lands[slot][level])] |= 1 << slot
    for slot in range(VAULT_SLOTS):
        if vault.height[slot]:
            awaited[slot] = buried[terrain_of(exposed(vault, slot))] & scoring.collinear[slot]
            if not awaited[slot]:
                return 1 << slot
    cdef int smallest = filled
    while filled:
        group = filled & -filled
        filled ^= group
        visited = 0
        while group != visited:
            rest = group & ~visited
            visited |= rest & -rest
            group |= awaited[lowest_bit(rest)]
        if count_bits(group) < count_bits(smallest):
            smallest = group
    return smallest


cdef int best_removal(const Rules* rules, Vault* vault, uint64_t key) noexcept nogil:
    """Reads only as far up each slot as `vault.height`, which it lowers and restores."""
    cdef const Scoring* scoring = &rules.scoring
    if key == scoring.empty_key:
        return 0
    cdef uint64_t* place = &placement_cache[key % CACHE_SIZE]
    cdef uint64_t entry = load_relaxed64(place)
    if entry ^ key <= POINTS_MASK:
        return entry & POINTS_MASK
    cdef int tops[BARREN]
    memset(tops, 0, sizeof(tops))
    cdef int pressing = slots_to_settle(scoring, vault, tops)
    cdef int best = 0
    cdef int index, line, terrain
    for index in range(scoring.line_count):
        line = scoring.lines[index]
        if line & pressing:
            terrain = terrain_of(exposed(vault, lowest_bit(line & pressing)))
            if line & tops[terrain] == line:
                best = max(best, remove_line(rules, vault, key, line, terrain))
    store_relaxed64(place, key & ~<uint64_t>POINTS_MASK | best)
    return best


cdef int remove_line(
    const Rules* rules, Vault* vault, uint64_t key, int line, int terrain
) noexcept nogil:
    """The points for a line, and the most that the rest of the vault then gives."""
    cdef int points = rules.setup.line_points[is_highland(terrain)][count_bits(line)]
    cdef int slots = line
    cdef int slot
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        vault.height[slot] -= 1
        key ^= rules.scoring.keys[slot][vault.height[slot]][terrain]
    points += best_removal(rules, vault, key)
    while line:
        vault.height[lowest_bit(line)] += 1
        line &= line - 1
    return points


# What a vault holds.
cdef struct Inventory:
    uint64_t key
    int points
    int domains  # a bit for each
    int open_slots  # the set of those with room
    UInt8 count[BARREN]  # by type
    uint16_t slots[BARREN]  # the set of those that hold each type


cdef void take_inventory(const Rules* rules, const Vault* vault, Inventory* stock) noexcept nogil:
    cdef Vault scratch = vault[0]
    cdef uint64_t key = rules.scoring.empty_key
    cdef int slot, level, terrain
    memset(stock, 0, sizeof(Inventory))
    for slot in range(VAULT_SLOTS):
        stock.open_slots |= (vault.height[slot] < SLOT_HEIGHT) << slot
        for level in range(vault.height[slot]):
            terrain = terrain_of(vault.lands[slot][level])
            stock.count[terrain] += 1
            stock.slots[terrain] |= 1 << slot
            stock.domains |= 1 << domain_of(terrain)
            key ^= rules.scoring.keys[slot][level][terrain]
    stock.key = key
    stock.points = best_removal(rules, &scratch, key)
    stock.points += rules.setup.diversity_points[count_bits(stock.domains)]
    if rules.setup.land_backs != BACKS_IGNORED:
        for slot in range(VAULT_SLOTS):
            for level in range(vault.height[slot]):
                stock.points += back_points(stock, vault.lands[slot][level])


cdef inline int back_points(const Inventory* stock, Tile land) noexcept nogil:
    if back_of(land) == HARMONIOUS:
        return stock.count[terrain_of(land)]
    return ABUNDANT_POINTS if back_of(land) == ABUNDANT else 0


cdef inline int vault_score(const Rules* rules, const Vault* vault) noexcept nogil:
    cdef Inventory stock
    take_inventory(rules, vault, &stock)
    return stock.points
