# Raiding vaults. The raider is the actor.


cdef inline int owners_at(
    const Rules* rules, const Table* table, int side, int place
) noexcept nogil:
    """A bit for each owner of a vault that is in one kind of place."""
    cdef int owners = 0
    cdef int seat
    for seat in range(rules.setup.players):
        owners |= (table.frogs[seat].place == place) << seat
    return owners & rules.members[side]


cdef inline int highest_target(const Rules* rules, const Table* table, int side) noexcept nogil:
    """The farthest dimension of a vault's owners, which is 0 while it is locked."""
    cdef int farthest = 0
    cdef int seat
    for seat in range(rules.setup.players):
        if rules.setup.side[seat] == side:
            farthest = max(farthest, <int>table.frogs[seat].dimension)
    return farthest


cdef inline int raid_value(Tile land) noexcept nogil:
    return 2 if is_highland(land) else 1


cdef inline void list_raids(
    const Rules* rules, const Table* table, int side, MoveList* listed
) noexcept nogil:
    cdef Move raid = with_detail(MOVE_RAID, lowest_bit(rules.members[side]))
    cdef int target
    if side != rules.setup.side[table.action.actor]:
        for target in range(1, highest_target(rules, table, side) + 1):
            add(listed, with_number(raid, target))


cdef void start_raid(const Rules* rules, Table* table, int owner, int target) noexcept nogil:
    if table.phase == PHASE_SPOILS:
        memset(&table.combat, 0, sizeof(Combat))
    else:
        pay_for_action(rules, table, RAID, 0)
    table.raid.vault = rules.setup.side[owner]
    table.raid.points = target
    table.phase = PHASE_RAID_ROLL


cdef inline int raid_difficulty(const Rules* rules, const Table* table) noexcept nogil:
    """The number that the die must exceed."""
    return table.raid.points + count_bits(owners_at(rules, table, table.raid.vault, IN_AETHER))


cdef void roll_for_raid(const Rules* rules, Table* table, int number) noexcept nogil:
    if number > raid_difficulty(rules, table):
        table.phase = PHASE_LOOT
    else:
        table.raid.roll = number
        table.phase = PHASE_RAID_REROLL


cdef void reroll_raid(const Rules* rules, Table* table) noexcept nogil:
    activate(rules, table, table.subject, POWER_RAID_REROLL)
    table.raid.roll = 0
    table.phase = PHASE_RAID_ROLL


cdef void list_loot(const Table* table, MoveList* listed) noexcept nogil:
    cdef const Raid* raid = &table.raid
    cdef const Vault* vault = &table.vaults[raid.vault]
    cdef int slot
    for slot in range(VAULT_SLOTS):
        if vault.height[slot] and (slot == raid.slot or not raid.locked):
            if raid_value(exposed(vault, slot)) <= raid.points:
                add(listed, with_number(MOVE_TAKE, slot))


cdef void take_loot(Table* table, int slot) noexcept nogil:
    cdef Raid* raid = &table.raid
    cdef Tile land = withdraw(&table.vaults[raid.vault], slot)
    swallow(&table.frogs[table.action.actor], land)
    raid.points -= raid_value(land)
    raid.taken += 1
    raid.locked = table.vaults[raid.vault].height[slot] > 0
    raid.slot = slot if raid.locked else 0


cdef void end_raid(const Rules* rules, Table* table) noexcept nogil:
    cdef int owners = owners_at(rules, table, table.raid.vault, OUT_OF_PLAY)
    if table.raid.taken and count_bits(owners) > 1:
        table.raid.locked = False
        table.raid.slot = 0
        ask(table, PHASE_PULL, lowest_bit(owners))
    else:
        pull(rules, table, lowest_bit(owners))


cdef void list_pulls(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int owners = owners_at(rules, table, table.raid.vault, OUT_OF_PLAY)
    while owners:
        add(listed, with_detail(MOVE_PULL, lowest_bit(owners)))
        owners &= owners - 1


cdef void pull(const Rules* rules, Table* table, int owner) noexcept nogil:
    cdef int taken = table.raid.taken
    memset(&table.raid, 0, sizeof(Raid))
    come_closer(rules, table, owner, taken)
