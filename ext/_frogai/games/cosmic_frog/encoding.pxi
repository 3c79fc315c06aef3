# Fixed actions and the observation tensor. A hex is known by its place in the mat's reading order.

cdef enum:
    WAYS = DIRECTIONS - 1
    LANDINGS = 2 + WAYS  # plain, with a smash, and to attack by each edge
    LARGEST_BOOST = 3
    PLAIN_MOVE_COUNT = 17

cdef Move[PLAIN_MOVE_COUNT] PLAIN_MOVES = [
    MOVE_PASS, MOVE_HARVEST, MOVE_DISGORGE | FLAG, MOVE_RECOVER, MOVE_RESIST, MOVE_YIELD,
    MOVE_STEAL, MOVE_DRIFT, MOVE_RETURN, MOVE_MUTATE, MOVE_SELECT, MOVE_PUNCH, MOVE_MIMIC,
    MOVE_CONSUME, MOVE_SPIT, MOVE_DEFER, MOVE_RESUME,
]


cdef struct ActionSpace:
    char plain[PLAIN_MOVE_COUNT]
    char reveal[ABILITIES]
    char keep[ABILITIES]
    char leap[WAYS][LONGEST_LEAP][2]
    char slipstream[HEXES][LANDINGS]
    char land[HEXES][LANDINGS]
    char descend[HEXES]
    char harvest[HEXES]
    char blink[HEXES]
    char flow[HEXES]
    char attack[MAX_SEATS]
    char pull[MAX_SEATS]
    char swap[MAX_SEATS]
    char possess[MAX_SEATS]
    char drain[MAX_SEATS]
    char raid[MAX_SEATS][FARTHEST_DIMENSION]
    char disgorge[VAULT_SLOTS]
    char take[VAULT_SLOTS]
    char commit[2][LARGEST_BOOST + 1]
    char reroll[HIGHEST_FACE + 1]
    char pick[GULLET_SLOTS]
    char discard[MAX_OFFER - 1]
    char waive[POWERS]


cdef struct TileTensor:
    float domain[DOMAINS]
    float highland
    float barren
    float abundant
    float harmonious


cdef struct HexTensor:
    float shard
    float rim
    float splinter
    float frogs[MAX_SEATS]
    TileTensor lands[2]


cdef struct FrogTensor:
    float place[OUT_OF_PLAY]
    float ally
    float score
    float dimension
    float oomph
    float action_cards
    float set_aside
    float queue
    float spent
    float drained
    float dormant
    float face_up
    float ability[UNKNOWN]
    float seen_by[MAX_SEATS]
    float waived[POWERS]
    float turn
    float asked
    float acting
    float actor
    float defender
    float raided
    TileTensor gullet[GULLET_SLOTS]
    TileTensor vault[VAULT_SLOTS][SLOT_HEIGHT]


cdef struct FighterTensor:
    float overpower
    float boost
    float mimic
    float rolled
    float dice[2]


cdef struct CombatTensor:
    FighterTensor attack
    FighterTensor defence
    float direction[WAYS]
    float cost
    float passed
    float nullified
    float margin
    float shift
    float picks


cdef struct RaidTensor:
    float points
    float roll
    float taken
    float locked[VAULT_SLOTS]


cdef struct Tensor:
    HexTensor hexes[HEXES]
    FrogTensor frogs[MAX_SEATS]
    float deck[ABILITIES]
    float offer[ABILITIES]
    float phase[PHASE_OVER]
    float slot[SET_ASIDE + 1]
    float first_action[DEFER + 1]
    float aim[3]
    float blinked
    float allowance
    CombatTensor combat
    RaidTensor raid
    float fractures
    float quakes
    float vortexes
    float flux_in_deck
    float splinter_in_deck
    float rounds


cdef ActionSpace ACTION


# ---- Actions

cdef const char* action_at_hex(const Rules* rules, const Table* table, Move move) noexcept nogil:
    cdef int kind = kind_of(move)
    cdef int hex = target_of(rules, move)
    cdef int landing = 1 + detail_of(move) if detail_of(move) else is_flagged(move)
    cdef int start, way
    if kind == MOVE_LEAP:  # which may end off the mat
        start = table.frogs[table.action.actor].hex
        way = leap_direction(rules, start, move) - EAST
        return &ACTION.leap[way][leap_length(rules, start, move) - 1][landing]
    if kind == MOVE_SLIPSTREAM:
        return &ACTION.slipstream[hex][landing]
    if kind == MOVE_LAND:
        return &ACTION.land[hex][landing]
    if kind == MOVE_DESCEND:
        return &ACTION.descend[hex]
    if kind == MOVE_HARVEST:
        return &ACTION.harvest[hex]
    return &ACTION.blink[hex] if kind == MOVE_BLINK else &ACTION.flow[hex]


cdef const char* action_on_frog(int kind, int frog, int number) noexcept nogil:
    if kind == MOVE_RAID:
        return &ACTION.raid[frog][number - 1]
    if kind == MOVE_ATTACK:
        return &ACTION.attack[frog]
    if kind == MOVE_PULL:
        return &ACTION.pull[frog]
    if kind == MOVE_SWAP:
        return &ACTION.swap[frog]
    return &ACTION.possess[frog] if kind == MOVE_POSSESS else &ACTION.drain[frog]


cdef const char* action_for(
    const Rules* rules, const Table* table, int seat, Move move
) noexcept nogil:
    cdef int kind = kind_of(move)
    cdef int detail = detail_of(move)
    cdef int number = number_of(move)
    cdef int index
    if cell_of(move):
        return action_at_hex(rules, table, move)
    for index in range(PLAIN_MOVE_COUNT):
        if move == PLAIN_MOVES[index]:
            return &ACTION.plain[index]
    if kind == MOVE_WAIVE:
        return &ACTION.waive[detail]
    if kind == MOVE_REVEAL:
        return &ACTION.reveal[detail - 1]
    if kind == MOVE_KEEP:
        return &ACTION.keep[detail - 1]
    if kind == MOVE_DISGORGE:
        return &ACTION.disgorge[number]
    if kind == MOVE_TAKE:
        return &ACTION.take[number]
    if kind == MOVE_COMMIT:
        return &ACTION.commit[<int>is_flagged(move)][number]
    if kind == MOVE_REROLL:
        return &ACTION.reroll[number]
    if kind == MOVE_PICK:
        return &ACTION.pick[number - 1]
    if kind == MOVE_DISCARD:
        return &ACTION.discard[number - 1]
    return action_on_frog(kind, seats_after(detail, seat, rules.setup.players), number)


# ---- The tensor

cdef void observe_tile(Tile tile, TileTensor* seen) noexcept nogil:
    if terrain_of(tile) == BARREN:
        seen.barren = 1
    elif tile != NO_TILE:
        seen.domain[domain_of(tile)] = 1
        seen.highland = is_highland(tile)
        seen.abundant = back_of(tile) == ABUNDANT
        seen.harmonious = back_of(tile) == HARMONIOUS


cdef void observe_shard(const Rules* rules, const Table* table, HexTensor* seen) noexcept nogil:
    cdef int hex, card
    for hex in range(HEXES):
        seen[hex].shard = contains(table.shard, hex)
        seen[hex].rim = contains(table.rim, hex)
        observe_tile(table.lowland[hex], &seen[hex].lands[0])
        observe_tile(table.highland[hex], &seen[hex].lands[1])
    for card in range(rules.setup.splinter_count):
        hex = rules.hex_at[rules.setup.splinters[card]]
        if hex != NO_HEX and not table.struck >> card & 1:
            seen[hex].splinter = 1


cdef void observe_frog(
    const Rules* rules, const Table* table, int seat, int viewer, FrogTensor* seen
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    cdef int players = rules.setup.players
    cdef int index
    seen.place[frog.place - WAITING] = 1
    seen.ally = rules.setup.side[seat] == rules.setup.side[viewer]
    seen.dimension = ratio(frog.dimension, FARTHEST_DIMENSION)
    seen.oomph = ratio(frog.oomph, MAX_OOMPH)
    seen.action_cards = ratio(frog.action_cards, 4)
    seen.set_aside = ratio(frog.set_aside, 4)
    seen.queue = place_in_queue(table, seat) + 1
    seen.spent = frog.spent
    seen.drained = frog.drained
    seen.dormant = frog.dormant
    seen.face_up = frog.face_up
    if frog.card.ability != NO_CARD:
        seen.ability[frog.card.ability - 1] = 1
    for index in range(players):
        seen.seen_by[seats_after(index, viewer, players)] = frog.card.seen_by >> index & 1
    for index in range(POWERS):
        seen.waived[index] = table.waived[seat] >> index & 1
    for index in range(frog.held):
        observe_tile(frog.gullet[index], &seen.gullet[index])


cdef void observe_roles(
    const Rules* rules, const Table* table, int seat, FrogTensor* seen
) noexcept nogil:
    seen.turn = table.turn == seat
    seen.asked = frog_asked(table) == seat
    seen.acting = table.action.slot != NO_ACTION and table.action.frog == seat
    seen.actor = table.action.slot != NO_ACTION and table.action.actor == seat
    seen.defender = table.combat.active and table.combat.defender == seat
    seen.raided = (
        PHASE_RAID_ROLL <= table.phase <= PHASE_PULL and table.raid.vault == rules.setup.side[seat]
    )


cdef void observe_vault(const Rules* rules, const Vault* vault, FrogTensor* seen) noexcept nogil:
    cdef int slot, level
    seen.score = ratio(vault_score(rules, vault), 40)
    for slot in range(VAULT_SLOTS):
        for level in range(vault.height[slot]):
            observe_tile(vault.lands[slot][level], &seen.vault[slot][level])


cdef void observe_cards(const Table* table, Tensor* seen) noexcept nogil:
    cdef int index
    for index in range(table.deck_size):
        if table.deck[index].ability != UNKNOWN:
            seen.deck[table.deck[index].ability - 1] = ratio(index + 1, ABILITIES)
    for index in range(table.offer_size):
        if table.offer[index].ability != UNKNOWN:
            seen.offer[table.offer[index].ability - 1] = 1


cdef void observe_fighter(const Fighter* roller, FighterTensor* seen) noexcept nogil:
    seen.overpower = roller.overpower
    seen.boost = roller.boost
    seen.mimic = roller.mimic
    seen.rolled = roller.rolled
    seen.dice[0] = ratio(roller.dice[0], 4)
    seen.dice[1] = ratio(roller.dice[1], 4)


cdef void observe_combat(const Combat* combat, CombatTensor* seen) noexcept nogil:
    observe_fighter(&combat.attack, &seen.attack)
    observe_fighter(&combat.defence, &seen.defence)
    if combat.direction != NO_DIRECTION:
        seen.direction[combat.direction - EAST] = 1
    seen.cost = ratio(combat.cost, MAX_OOMPH)
    seen.passed = combat.passed
    seen.nullified = combat.nullified
    seen.margin = ratio(combat.margin, 4)
    seen.shift = ratio(combat.shift, 4)
    seen.picks = combat.picks


cdef void observe_raid(const Raid* raid, RaidTensor* seen) noexcept nogil:
    seen.points = ratio(raid.points, 4)
    seen.roll = ratio(raid.roll, 4)
    seen.taken = raid.taken
    seen.locked[raid.slot] = raid.locked


cdef void observe_moment(const Rules* rules, const Table* table, Tensor* seen) noexcept nogil:
    seen.phase[table.phase - PHASE_PLACE] = 1
    seen.slot[table.action.slot] = 1
    seen.first_action[table.first_action] = 1
    seen.aim[0] = table.aim.power == POWER_POSSESS
    seen.aim[1] = table.aim.power == POWER_SWAP
    seen.aim[2] = table.aim.power == POWER_DRAIN
    seen.blinked = table.action.blinked
    seen.allowance = ratio(table.action.allowance, MAX_OOMPH)
    seen.fractures = ratio(table.fractures, FATAL_FRACTURES)
    seen.quakes = table.quakes
    seen.vortexes = table.vortexes
    seen.flux_in_deck = table.flux_in_deck
    seen.splinter_in_deck = table.splinter_in_deck
    seen.rounds = ratio(table.rounds, rules.setup.round_cap)


@cython.final
cdef class CosmicFrogEncoding(Encoding):
    cdef const Rules* rules

    def __init__(self, CosmicFrog engine):
        self.declare(engine, sizeof(ActionSpace), sizeof(Tensor))
        self.rules = &engine.rules

    cdef int action(self, const State* view, int seat, Move move) noexcept nogil:
        return action_for(self.rules, <const Table*>view, seat, move) - <const char*>&ACTION

    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil:
        cdef const Rules* rules = self.rules
        cdef const Table* table = <const Table*>view
        cdef Tensor* seen = <Tensor*>tensor
        cdef int frog, place
        observe_shard(rules, table, seen.hexes)
        for frog in range(rules.setup.players):
            place = seats_after(frog, seat, rules.setup.players)
            observe_frog(rules, table, frog, seat, &seen.frogs[place])
            observe_roles(rules, table, frog, &seen.frogs[place])
            observe_vault(rules, &table.vaults[rules.setup.side[frog]], &seen.frogs[place])
            if table.frogs[frog].hex != NO_HEX:
                seen.hexes[table.frogs[frog].hex].frogs[place] = 1
        observe_cards(table, seen)
        observe_combat(&table.combat, &seen.combat)
        observe_raid(&table.raid, &seen.raid)
        observe_moment(rules, table, seen)
