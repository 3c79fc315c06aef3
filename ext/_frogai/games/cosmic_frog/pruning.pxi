# The moves that a search need not weigh. None of this reads a card but the mover's own.
#
# Besides merging transpositions, this cuts the dozens of hexes that a frog could move to down to
# a shortlist. That is a judgement and no proof, but it lets a search see several turns ahead.

cdef enum:
    SHORTLIST = 4

# The vault's seven reflections and rotations, as the slot that each slot goes to.
cdef int[7][VAULT_SLOTS] SYMMETRIES = [
    [2, 1, 0, 5, 4, 3, 8, 7, 6],
    [6, 7, 8, 3, 4, 5, 0, 1, 2],
    [0, 3, 6, 1, 4, 7, 2, 5, 8],
    [8, 5, 2, 7, 4, 1, 6, 3, 0],
    [2, 5, 8, 1, 4, 7, 0, 3, 6],
    [8, 7, 6, 5, 4, 3, 2, 1, 0],
    [6, 3, 0, 7, 4, 1, 8, 5, 2],
]

# What a hex's appeal loses for each Oomph that the trip costs, and gains for being on the rim.
cdef float FARE = 0.6
cdef float RIM_APPEAL = 0.2

cdef int OWN_TURN_POWERS = (
    1 << POWER_BLINK | 1 << POWER_SEND | 1 << POWER_PLUNDER | 1 << POWER_SMASH | 1 << POWER_POSSESS
    | 1 << POWER_PUNCH | 1 << POWER_SWAP | 1 << POWER_REPEAT | 1 << POWER_EAT_BARRENS
    | 1 << POWER_CONSUME | 1 << POWER_SPIT | 1 << POWER_SHARD_SIPHON | 1 << POWER_FLOW
    | 1 << POWER_DEFER | 1 << POWER_DRAIN | 1 << POWER_NULLIFY | 1 << POWER_REACH
)


# What is worked out once to judge all the moves of a list.
cdef struct Sieve:
    Move exit  # the shortest leap into the Aether
    int slipping  # what a slipstream costs
    HexSet leapt_to  # the hexes that a leap reaches as cheaply
    HexSet attacked  # the hexes of the frogs that a move already kept attacks
    int mirrored  # the vault slots that are the image of an earlier one


cdef bint is_time_to_reveal(const Rules* rules, const Table* table) noexcept nogil:
    """A card stays hidden until it could be of use. Weighing both ways would double the tree."""
    cdef const Frog* frog = &table.frogs[table.subject]
    cdef const Face* face = &rules.setup.faces[frog.card.ability]
    cdef int index
    if table.phase == PHASE_FLUX:
        return face.powers[<int>POWER_FLUX_FEED] != ABSENT
    if table.phase == PHASE_TURN_END or table.phase == PHASE_BYSTANDER:
        return face.powers[<int>POWER_DRAIN] != ABSENT
    if table.phase != PHASE_ACTION:
        return True
    for index in range(POWERS):
        if face.powers[index] != ABSENT and OWN_TURN_POWERS >> index & 1:
            return True
    if frog.place == IN_AETHER and face.dice[<int>RAIDING]:
        for index in range(rules.setup.players):
            if table.frogs[index].place == OUT_OF_PLAY:
                return True
    return False


cdef int mirrored_slots(const Vault* vault) noexcept nogil:
    cdef int mirrored = 0
    cdef int symmetry, slot, image, later
    for symmetry in range(7):
        later = 0
        for slot in range(VAULT_SLOTS):
            image = SYMMETRIES[symmetry][slot]
            if memcmp(vault.lands[slot], vault.lands[image], SLOT_HEIGHT):
                break
            later |= (image < slot) << slot
        else:
            mirrored |= later
    return mirrored


cdef void study_leaps(
    const Rules* rules, const Table* table, const Move* moves, int count, Sieve* sieve
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.subject]
    cdef int spare = sieve.slipping - surcharge(rules, table, LEAP)
    cdef int shortest = ROW
    cdef int index, length, hex
    for index in range(count):
        if kind_of(moves[index]) != MOVE_LEAP:
            continue
        length = leap_length(rules, frog.hex, moves[index])
        hex = target_of(rules, moves[index])
        if contains(table.shard, hex):
            if leap_cost(frog, length) <= spare:
                sieve.leapt_to |= only(hex)
        elif length < shortest:
            shortest = length
            sieve.exit = moves[index]


cdef bint is_worth_the_trip(
    const Rules* rules, const Table* table, Sieve* sieve, Move move
) noexcept nogil:
    cdef int kind = kind_of(move)
    cdef int hex = target_of(rules, move)
    if not contains(table.shard, hex):
        return move == sieve.exit
    # Smashing a bare Barren is a way into the Aether, and smashing Land wastes it.
    if is_flagged(move):
        return kind == MOVE_LEAP and not contains(table.landed, hex) and not sieve.exit
    if kind == MOVE_SLIPSTREAM and contains(sieve.leapt_to, hex):
        return False
    cdef int defender = frog_at(rules, table, hex)
    if defender == NO_FROG:
        return True
    if defender == table.subject or contains(sieve.attacked, hex):
        return False
    if kind != MOVE_LEAP:
        sieve.attacked |= only(hex)
    return table.frogs[defender].held or contains(table.landed, hex)


cdef bint is_worth_weighing(
    const Rules* rules, const Table* table, Sieve* sieve, Move move
) noexcept nogil:
    cdef int kind = kind_of(move)
    cdef const Fighter* roller
    cdef int die
    if kind in (MOVE_LEAP, MOVE_SLIPSTREAM, MOVE_LAND):
        return is_worth_the_trip(rules, table, sieve, move)
    if kind == MOVE_DISGORGE:
        return is_flagged(move) or not sieve.mirrored >> number_of(move) & 1
    if kind == MOVE_RAID:
        die = face_of(rules, table, table.subject).dice[<int>RAIDING]
        return number_of(move) < die + DIE_FACES - 1
    if kind == MOVE_REROLL and table.combat.active:
        roller = fighter(table, table.subject)
        return not roller.overpower or number_of(move) == min(roller.dice[0], roller.dice[1])
    return kind != MOVE_REVEAL


# ---- The shortlist of hexes

cdef void price_lands(const Rules* rules, const Table* table, float* prices) noexcept nogil:
    """What one more Land of each type would be worth to the mover."""
    cdef const Frog* frog = &table.frogs[table.subject]
    cdef Horizon horizon = horizon_of(rules, table)
    cdef Inventory stock
    cdef float tiles[GULLET_SLOTS]
    cdef int index
    take_inventory(rules, &table.vaults[rules.setup.side[table.subject]], &stock)
    add_gullet(rules, frog, &stock, &horizon, tiles)
    prices[<int>NO_TILE] = 0
    for index in range(HILL, BARREN):
        prices[index] = land_worth(rules, &stock, &horizon, index) if empty_slots(frog) else 0


cdef float appeal(
    const Rules* rules, const Table* table, const Sieve* sieve, const float* prices, Move move
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.subject]
    cdef const Face* face = face_of(rules, table, table.subject)
    cdef bint reaches = max(face.powers[<int>POWER_REACH], face.powers[<int>POWER_BLINK]) != ABSENT
    cdef int hex = target_of(rules, move)
    cdef HexSet nearby = rules.around[hex] & table.landed
    cdef float worth = prices[terrain_of(top_land(table, hex))]
    cdef float neighbours = 0
    if table.highland[hex] and empty_slots(frog) > 1:
        worth += prices[terrain_of(table.lowland[hex])] / 2
    while nearby:
        neighbours += prices[terrain_of(top_land(table, pop_hex(&nearby)))]
    worth += neighbours / (3 if reaches else 16)
    if kind_of(move) == MOVE_LEAP:
        worth -= FARE * leap_cost(frog, leap_length(rules, frog.hex, move))
    elif kind_of(move) == MOVE_SLIPSTREAM:
        worth -= FARE * (sieve.slipping - surcharge(rules, table, LEAP))
    return worth + RIM_APPEAL * contains(table.rim, hex)


cdef int cut_to_shortlist(
    const Rules* rules, const Table* table, const Sieve* sieve, Move* moves, int count
) noexcept nogil:
    """Of the moves to a free hex, keeps the most appealing."""
    cdef HexSet free = table.shard & ~occupied(rules, table)
    cdef Move trips[MAX_MOVES]
    cdef float appeals[MAX_MOVES]
    cdef float prices[BARREN]
    cdef int trip_count = 0
    cdef int kept = 0
    cdef int index, best
    for index in range(count):
        if is_trip(moves[index]) and contains(free, target_of(rules, moves[index])):
            trips[trip_count] = moves[index]
            trip_count += 1
        else:
            moves[kept] = moves[index]
            kept += 1
    if trip_count:
        price_lands(rules, table, prices)
    for index in range(trip_count):
        appeals[index] = appeal(rules, table, sieve, prices, trips[index])
    for _ in range(min(trip_count, <int>SHORTLIST)):
        best = 0
        for index in range(trip_count):
            if appeals[index] > appeals[best]:
                best = index
        moves[kept] = trips[best]
        kept += 1
        appeals[best] = -INFINITY
    return kept


cdef inline bint is_trip(Move move) noexcept nogil:
    if is_flagged(move):
        return False
    return kind_of(move) in (MOVE_LEAP, MOVE_SLIPSTREAM, MOVE_LAND, MOVE_FLOW, MOVE_DESCEND)


cdef int list_search_moves(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    cdef int count = list_moves(rules, table, moves)
    cdef const Frog* frog = &table.frogs[table.subject]
    cdef Sieve sieve
    cdef int kept = 0
    cdef int index
    # A reveal is always listed last.
    if kind_of(moves[count - 1]) == MOVE_REVEAL and is_time_to_reveal(rules, table):
        moves[0] = moves[count - 1]
        return 1
    memset(&sieve, 0, sizeof(Sieve))
    if table.phase == PHASE_ACTION and frog.place == ON_SHARD:
        sieve.slipping = surcharge(rules, table, SLIPSTREAM) + slipstream_cost(rules, table)
        study_leaps(rules, table, moves, count, &sieve)
    if frog.held and (table.phase == PHASE_ACTION or table.phase == PHASE_DISGORGE):
        sieve.mirrored = mirrored_slots(&table.vaults[rules.setup.side[table.subject]])
    for index in range(count):
        if is_worth_weighing(rules, table, &sieve, moves[index]):
            moves[kept] = moves[index]
            kept += 1
    if kept > SHORTLIST:
        return cut_to_shortlist(rules, table, &sieve, moves, kept)
    # If nothing was worth weighing, nothing was overwritten either.
    return max(1, kept)
