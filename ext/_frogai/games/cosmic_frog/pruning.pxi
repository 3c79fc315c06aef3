# The moves that a search need not weigh. None of this reads a card but the mover's own.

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

cdef int OWN_TURN_POWERS = (
    1 << POWER_BLINK | 1 << POWER_SEND | 1 << POWER_PLUNDER | 1 << POWER_SMASH | 1 << POWER_POSSESS
    | 1 << POWER_PUNCH | 1 << POWER_SWAP | 1 << POWER_REPEAT | 1 << POWER_EAT_BARRENS
    | 1 << POWER_CONSUME | 1 << POWER_SPIT | 1 << POWER_SHARD_SIPHON | 1 << POWER_FLOW
    | 1 << POWER_DEFER | 1 << POWER_DRAIN | 1 << POWER_NULLIFY | 1 << POWER_REACH
)


# What is worked out once to judge all the moves of a list.
cdef struct Sieve:
    Move exit  # the shortest leap into the Aether
    HexSet leapt_to  # the hexes that a leap reaches as cheaply as a slipstream
    HexSet worthwhile  # the hexes that are worth moving to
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


cdef HexSet worthwhile_hexes(const Rules* rules, const Table* table) noexcept nogil:
    """Those with Land or a frog, or Land within a power's reach, and the best of the bare rim."""
    cdef int seat = table.action.actor
    cdef HexSet hexes = table.landed | occupied(rules, table) & ~only(table.frogs[seat].hex)
    cdef HexSet bare = table.shard & ~hexes
    cdef const Face* face = face_of(rules, table, seat)
    cdef bint reaches = max(face.powers[<int>POWER_REACH], face.powers[<int>POWER_BLINK]) != ABSENT
    cdef int refuge = NO_HEX
    cdef int most = -1
    cdef int hex, nearby
    if not reaches:
        bare &= table.rim
    while bare:
        hex = pop_hex(&bare)
        nearby = count_hexes(rules.around[hex] & table.landed)
        if reaches and nearby > 1:
            hexes |= only(hex)
        nearby += count_hexes(rules.in_line[hex] & table.landed)
        if nearby > most and contains(table.rim, hex):
            most = nearby
            refuge = hex
    return hexes | only(refuge)


cdef void study_leaps(
    const Rules* rules, const Table* table, const Move* moves, int count, Sieve* sieve
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[table.action.actor]
    cdef int slipping = surcharge(rules, table, SLIPSTREAM) + slipstream_cost(rules, table)
    cdef int leaping = surcharge(rules, table, LEAP)
    cdef int shortest = ROW
    cdef int index, length, hex
    for index in range(count):
        if kind_of(moves[index]) != MOVE_LEAP:
            continue
        length = leap_length(rules, frog.hex, moves[index])
        hex = target_of(rules, moves[index])
        if contains(table.shard, hex):
            if leaping + leap_cost(frog, length) <= slipping:
                sieve.leapt_to |= only(hex)
        elif length < shortest:
            shortest = length
            sieve.exit = moves[index]


cdef bint is_worth_weighing(
    const Rules* rules, const Table* table, const Sieve* sieve, Move move
) noexcept nogil:
    cdef int kind = kind_of(move)
    cdef int hex = target_of(rules, move)
    cdef const Fighter* roller
    if kind == MOVE_LEAP and not contains(table.shard, hex):
        return move == sieve.exit
    if kind == MOVE_SLIPSTREAM and not detail_of(move) and not is_flagged(move):
        if contains(sieve.leapt_to, hex) or hex == table.frogs[table.action.actor].hex:
            return False
    if kind in (MOVE_LEAP, MOVE_SLIPSTREAM, MOVE_LAND, MOVE_FLOW):
        # Smashing a bare Barren is a way into the Aether, and smashing Land wastes it.
        if is_flagged(move):
            return kind == MOVE_LEAP and not contains(table.landed, hex) and not sieve.exit
        return contains(sieve.worthwhile, hex)
    if kind == MOVE_DISGORGE:
        return is_flagged(move) or not sieve.mirrored >> number_of(move) & 1
    if kind == MOVE_REROLL and table.combat.active:
        roller = fighter(table, table.subject)
        return not roller.overpower or number_of(move) == min(roller.dice[0], roller.dice[1])
    return kind != MOVE_REVEAL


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
    if table.phase == PHASE_ACTION and table.action.slot != CLOSING:
        sieve.worthwhile = worthwhile_hexes(rules, table)
        if frog.place == ON_SHARD:
            study_leaps(rules, table, moves, count, &sieve)
    if frog.held and (table.phase == PHASE_ACTION or table.phase == PHASE_DISGORGE):
        sieve.mirrored = mirrored_slots(&table.vaults[rules.setup.side[table.subject]])
    for index in range(count):
        if is_worth_weighing(rules, table, &sieve, moves[index]):
            moves[kept] = moves[index]
            kept += 1
    return kept if kept else count
