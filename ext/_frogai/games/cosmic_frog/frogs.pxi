# The main game elements: Oomph, abilities, gullets, vaults and Siphons.


cdef inline bint in_play(const Frog* frog) noexcept nogil:
    return frog.place == ON_SHARD or frog.place == IN_AETHER


cdef inline bint is_puppet(const Table* table, int seat) noexcept nogil:
    return seat == table.action.actor and seat != table.action.frog


# ---- Abilities

cdef inline const Face* face_of(const Rules* rules, const Table* table, int seat) noexcept nogil:
    """The card that is in effect for a frog, or a blank one."""
    cdef const Frog* frog = &table.frogs[seat]
    if frog.face_up and not frog.dormant:
        return &rules.setup.faces[frog.card.ability]
    return &rules.setup.faces[<int>NO_CARD]


cdef inline int power(const Rules* rules, const Table* table, int seat, int name) noexcept nogil:
    """A power's amount, or ABSENT."""
    return face_of(rules, table, seat).powers[name]


cdef inline int perk(const Rules* rules, const Table* table, int seat, int name) noexcept nogil:
    """A power's amount, or 0."""
    return max(0, power(rules, table, seat, name))


cdef inline int price(const Rules* rules, const Table* table, int seat, int name) noexcept nogil:
    """What each use of a power costs, or ABSENT."""
    return face_of(rules, table, seat).prices[name]


cdef inline bint within(int cost, int budget) noexcept nogil:
    """Whether a frog has the power that costs this, and can pay for it."""
    return ABSENT < cost <= budget


# ---- Oomph

cdef inline int available(const Table* table, int seat) noexcept nogil:
    if is_puppet(table, seat):
        return min(table.frogs[seat].oomph, table.action.allowance)
    return table.frogs[seat].oomph


cdef inline bint can_use(const Rules* rules, const Table* table, int seat, int name) noexcept nogil:
    return within(price(rules, table, seat, name), available(table, seat))


cdef inline void pay(Table* table, int seat, int cost) noexcept nogil:
    if cost == 0:
        return
    table.frogs[seat].oomph -= cost
    table.frogs[seat].spent = True
    if is_puppet(table, seat):
        table.action.allowance -= cost


cdef inline void activate(const Rules* rules, Table* table, int seat, int name) noexcept nogil:
    pay(table, seat, price(rules, table, seat, name))


cdef inline void regain(Frog* frog, int oomph) noexcept nogil:
    frog.oomph = min(<int>MAX_OOMPH, frog.oomph + oomph)


# ---- Powers that act by themselves. Any price is paid as they do, unless the frog waives them.

cdef inline bint will_act(
    const Rules* rules, const Table* table, int seat, int name
) noexcept nogil:
    return can_use(rules, table, seat, name) and not table.waived[seat] >> name & 1


cdef inline int effect(const Rules* rules, const Table* table, int seat, int name) noexcept nogil:
    return power(rules, table, seat, name) if will_act(rules, table, seat, name) else 0


cdef inline bint exert(const Rules* rules, Table* table, int seat, int name) noexcept nogil:
    """Pays for a power if it will act, and says whether it does."""
    if not will_act(rules, table, seat, name):
        return False
    activate(rules, table, seat, name)
    return True


cdef inline void list_waiver(
    const Rules* rules, const Table* table, int name, MoveList* listed
) noexcept nogil:
    if price(rules, table, table.subject, name) > 0 and will_act(rules, table, table.subject, name):
        add(listed, with_detail(MOVE_WAIVE, name))


cdef inline void waive(Table* table, int name) noexcept nogil:
    table.waived[table.subject] |= 1 << name
    table.combat.passed = False


cdef inline void forget_waivers(Table* table) noexcept nogil:
    memset(table.waived, 0, sizeof(table.waived))


# ---- Gullets

cdef inline int empty_slots(const Frog* frog) noexcept nogil:
    return GULLET_SLOTS - frog.held


cdef inline Tile cough_up(Frog* frog, int level) noexcept nogil:
    """Takes a tile out of a gullet. Those above it fall."""
    cdef Tile tile = frog.gullet[level]
    frog.held -= 1
    memmove(frog.gullet + level, frog.gullet + level + 1, frog.held - level)
    frog.gullet[frog.held] = NO_TILE
    return tile


cdef inline void swallow(Frog* frog, Tile tile) noexcept nogil:
    if frog.held == GULLET_SLOTS:
        cough_up(frog, 0)
    frog.gullet[frog.held] = tile
    frog.held += 1


cdef inline int topmost_barren(const Frog* frog) noexcept nogil:
    """Its level in the gullet, or ABSENT."""
    cdef int level = frog.held - 1
    while level >= 0 and frog.gullet[level] != BARREN:
        level -= 1
    return level


# ---- Vaults and Siphons

cdef inline Tile exposed(const Vault* vault, int slot) noexcept nogil:
    return vault.lands[slot][vault.height[slot] - 1]


cdef inline void bank(Vault* vault, int slot, Tile land) noexcept nogil:
    vault.lands[slot][vault.height[slot]] = land
    vault.height[slot] += 1


cdef inline Tile withdraw(Vault* vault, int slot) noexcept nogil:
    cdef Tile land = exposed(vault, slot)
    vault.height[slot] -= 1
    vault.lands[slot][vault.height[slot]] = NO_TILE
    return land


cdef int operating_siphons(const Vault* vault) noexcept nogil:
    cdef int domains = 0
    cdef int slot, lowland
    for slot in range(VAULT_SLOTS):
        if vault.height[slot] < SLOT_HEIGHT:
            continue
        lowland = terrain_of(vault.lands[slot][2])
        if (
            lowland == terrain_of(vault.lands[slot][0])
            and lowland + DOMAINS == terrain_of(vault.lands[slot][1])
        ):
            domains |= 1 << lowland
    return count_bits(domains)


cdef int usable_siphons(const Rules* rules, const Table* table, int seat) noexcept nogil:
    cdef int siphons = operating_siphons(&table.vaults[rules.setup.side[seat]])
    cdef int other
    for other in range(rules.setup.players):
        siphons -= are_teammates(rules, seat, other) and in_play(&table.frogs[other])
    return max(0, siphons)


cdef inline void tap_shard(const Rules* rules, Table* table, int seat) noexcept nogil:
    if table.frogs[seat].place == ON_SHARD:
        regain(&table.frogs[seat], perk(rules, table, seat, POWER_SHARD_SIPHON))
