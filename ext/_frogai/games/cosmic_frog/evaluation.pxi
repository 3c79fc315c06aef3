# The hand-written evaluator: each side's expected final score, less what all sides will gain alike.
#
# The weights are in points. A Land is worth what it would add to the vault, and counts for more
# with each step that brings it there: underfoot, in the gullet, in the Aether, banked. The main
# weights come from regressing the scores of self-play games on random changes to them.

cdef float UNDERFOOT = 0.11
cdef float BENEATH = 0.05  # the lowland under a highland underfoot
cdef float SWALLOWED = 0.47
cdef float ALOFT = 0.82
cdef float TURN_WORTH = 1.3
cdef float OOMPH_WORTH = 0.21
cdef float SIPHON_WORTH = 0.08  # for each turn left
cdef float STEP_COST = 0.27  # for each hex between a frog and the Aether that it would pay for
cdef float EXPOSURE = 0.65  # for each dimension that a vault's owner is out
cdef float PERIL = 0.78  # how much of a gullet a rival that can attack first will win, if it wins
cdef float BANISHMENT = 0.4  # what it costs to be knocked out of the Aether, besides the gullet
cdef float DOUBT = 1.4  # for the root of each turn left
cdef float DIVERSITY_HOPE = 0.45  # how much of the missing diversity will come by itself
cdef float HARVEST_RATE = 0.5  # Lands that leave the Shard for each action card
cdef float[SLOT_HEIGHT] LINE_HOPE = [0, 0.6, 0.8]  # for a line that has this many of its three

# What a power is worth over a long game, as is a step up in one die.
cdef float DIE_WORTH = 0.3
cdef float PLAIN_POWER_WORTH = 0.4
cdef float THRIFTY_POWER_WORTH = 1.6  # one that saves actions or Oomph turn after turn


# How much of the game is left.
cdef struct Horizon:
    float rounds  # after this one
    float turns  # for each frog
    float hope  # from 0 to 1: how far plans for Land that is still on the Shard can be trusted
    float safety  # the chance that the Shard outlasts the next few turns


cdef void prepare_evaluation(Rules* rules) noexcept:
    cdef const Face* face
    cdef float worth
    cdef int ability, index
    for ability in range(1, ABILITIES + 1):
        face = &rules.setup.faces[ability]
        worth = 0
        for index in range(PROWESSES):
            worth += DIE_WORTH * face.dice[index]
        for index in range(POWERS):
            if face.powers[index] != ABSENT:
                worth += THRIFTY_POWER_WORTH if is_thrifty(index) else PLAIN_POWER_WORTH
        rules.card_worth[ability] = worth
        rules.card_worth[<int>UNKNOWN] += worth / ABILITIES
    rules.card_worth[<int>NO_CARD] = rules.card_worth[<int>UNKNOWN]


cdef inline bint is_thrifty(int name) noexcept:
    return name in (
        POWER_BLINK, POWER_REACH, POWER_PLUNDER, POWER_REPEAT, POWER_SHARD_SIPHON, POWER_DRAIN
    )


cdef inline float rounds_of_land(const Rules* rules, const Table* table) noexcept nogil:
    """How many rounds after this one it will take to strip the Shard."""
    cdef float deck = cards_in_deck(rules, table)
    cdef float lands = <float>1.6 * count_hexes(table.landed)
    cdef float harvest = HARVEST_RATE * rules.setup.players * rules.setup.action_cards
    if not table.landed:
        return 0
    return max(<float>0.2, (lands - HARVEST_RATE * deck) / harvest + <float>0.4)


cdef Horizon horizon_of(const Rules* rules, const Table* table) noexcept nogil:
    cdef Horizon horizon
    cdef float deck = cards_in_deck(rules, table)
    cdef float lands = <float>1.6 * count_hexes(table.landed)
    cdef int sound = FATAL_FRACTURES - table.fractures
    horizon.rounds = rounds_of_land(rules, table)
    if table.landed:
        horizon.rounds = min(horizon.rounds, sound - <float>0.6 * table.splinter_in_deck)
    horizon.turns = deck / rules.setup.players + horizon.rounds * rules.setup.action_cards
    horizon.hope = min(<float>1, horizon.turns / 8, lands / 12)
    horizon.safety = 1 - (<float>0.1 + <float>0.25 * table.splinter_in_deck) / (sound * sound)
    return horizon


cdef inline int diversity_gain(
    const Rules* rules, const Inventory* stock, int domains
) noexcept nogil:
    cdef int after = rules.setup.diversity_points[count_bits(stock.domains | domains)]
    return after - rules.setup.diversity_points[count_bits(stock.domains)]


cdef float vault_worth(
    const Rules* rules, const Inventory* stock, const Horizon* horizon
) noexcept nogil:
    cdef float hope = DIVERSITY_HOPE * diversity_gain(rules, stock, (1 << DOMAINS) - 1)
    cdef int terrain, started
    for terrain in range(HILL, BARREN):
        started = stock.count[terrain] % SLOT_HEIGHT
        if started == 1 or rules.scoring.completing[stock.slots[terrain]] & stock.open_slots:
            hope += LINE_HOPE[started]
    return stock.points + horizon.hope * hope


cdef inline float land_worth(
    const Rules* rules, const Inventory* stock, const Horizon* horizon, Tile tile
) noexcept nogil:
    """What a tile would add to a vault if it were well placed."""
    if tile == BARREN or not stock.open_slots:
        return 0
    cdef const int* points = &rules.setup.line_points[is_highland(tile)][0]
    cdef int started = stock.count[terrain_of(tile)] % SLOT_HEIGHT
    cdef int diversity = diversity_gain(rules, stock, 1 << domain_of(tile))
    cdef float worth = points[started + 1] - points[started]
    worth += horizon.hope * (LINE_HOPE[(started + 1) % SLOT_HEIGHT] - LINE_HOPE[started])
    worth += diversity * (1 - DIVERSITY_HOPE * horizon.hope)
    return worth + back_points(stock, tile)


cdef inline float add_land(
    const Rules* rules, Inventory* stock, const Horizon* horizon, Tile tile
) noexcept nogil:
    """Counts a tile into an inventory, and returns its worth."""
    cdef float worth = land_worth(rules, stock, horizon, tile)
    if tile != BARREN:
        stock.count[terrain_of(tile)] += 1
        stock.domains |= 1 << domain_of(tile)
    return worth


cdef inline bint is_about_to_act(const Table* table) noexcept nogil:
    """Whether the subject has an action coming that it need not pay for."""
    if table.phase == PHASE_ACTION:
        return not action_is_optional(table)
    return table.phase == PHASE_ARRIVE or table.phase == PHASE_SYMBIOSIS


cdef inline int turns_in_hand(const Table* table, int seat) noexcept nogil:
    """The turns and set-aside actions that a frog has yet to begin in this round."""
    cdef int turns = table.frogs[seat].action_cards + table.frogs[seat].set_aside
    return turns + (table.subject == seat and is_about_to_act(table))


cdef inline bint has_extra_action(const Table* table, int seat) noexcept nogil:
    if table.turn != seat or table.frogs[seat].oomph < EXTRA_ACTION_COST:
        return False
    return table.action.slot == FIRST or table.action.slot == EXTRA and table.phase == PHASE_ACTION


cdef inline float add_gullet(
    const Rules* rules, const Frog* frog, Inventory* stock, const Horizon* horizon, float* tiles
) noexcept nogil:
    """Returns their worth, and fills in each one's."""
    cdef float worth = 0
    cdef int level
    for level in range(frog.held):
        tiles[level] = add_land(rules, stock, horizon, frog.gullet[level])
        worth += tiles[level]
    return worth


cdef float cargo_worth(
    const Rules* rules, const Table* table, int seat, const Inventory* stock,
    const Horizon* horizon, float worth,
) noexcept nogil:
    """What a frog has under its feet, and in a gullet that would have some `worth` if banked."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef int turns = turns_in_hand(table, seat)
    cdef float actions = turns + min(turns, frog.oomph // EXTRA_ACTION_COST)
    actions += has_extra_action(table, seat) + 4 * horizon.rounds
    if table.phase == PHASE_DISGORGE and table.subject == seat:
        return ALOFT * worth
    if frog.place == IN_AETHER:
        return ALOFT * worth * horizon.safety * min(<float>1, actions)
    if frog.place != ON_SHARD:
        return SWALLOWED * worth * horizon.safety * min(<float>1, actions / 3)
    worth *= SWALLOWED
    if frog.held > 1 and not contains(table.rim, frog.hex):
        worth -= STEP_COST * leap_cost(frog, distance_to_aether(rules, table, frog.hex))
    if empty_slots(frog) and actions >= 3 and contains(table.landed, frog.hex):
        worth += UNDERFOOT * land_worth(rules, stock, horizon, top_land(table, frog.hex))
        if empty_slots(frog) > 1 and table.highland[frog.hex]:
            worth += BENEATH * land_worth(rules, stock, horizon, table.lowland[frog.hex])
    return worth * horizon.safety * min(<float>1, max(<float>0, actions - 1))


cdef float vigour_worth(
    const Rules* rules, const Table* table, int seat, const Horizon* horizon
) noexcept nogil:
    """What a frog has to act with: turns, Oomph, Siphons and its ability."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef int ability = frog.card.ability
    # A set-aside card gives an action, which is less than a turn.
    cdef float turns = turns_in_hand(table, seat) - <float>0.4 * frog.set_aside
    cdef float worth = OOMPH_WORTH * frog.oomph * min(<float>1, horizon.turns / 2)
    if frog.place == OUT_OF_PLAY:
        worth = -EXPOSURE * frog.dimension
    elif has_extra_action(table, seat):
        turns += <float>0.2
    if table.subject == seat and table.offer_size:
        ability = table.offer[0].ability
    worth += horizon.hope * (TURN_WORTH * turns + rules.card_worth[ability])
    return worth + SIPHON_WORTH * horizon.turns * horizon.hope * usable_siphons(rules, table, seat)


# ---- Combats that may come

cdef inline float chance_to_win(float edge) noexcept nogil:
    """For an attacker whose roll is expected to be higher by `edge`."""
    return min(<float>1, max(<float>0, <float>0.42 + <float>0.14 * edge))


cdef float access(const Rules* rules, const Table* table, int seat, int other) noexcept nogil:
    """How readily a frog could attack another in one turn, from 0 to 1."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef const Frog* target = &table.frogs[other]
    if frog.place == IN_AETHER:
        return 1 if can_target(rules, table, seat, other) else 0.15
    if frog.place != ON_SHARD:
        return 0.3
    if target.place == IN_AETHER:
        return 0.5 if frog.oomph >= EXTRA_ACTION_COST else 0.1
    if contains(table.rim, target.hex) and frog.oomph or can_target(rules, table, seat, other):
        return 0.7
    return 0.15


cdef inline float prowess(const Rules* rules, const Frog* frog, int arena) noexcept nogil:
    """What a frog's card and Oomph could add to a roll. A face-down card would be revealed."""
    return rules.setup.faces[frog.card.ability].dice[arena] + <float>0.4 * frog.oomph


cdef float danger(const Rules* rules, const Table* table, int seat) noexcept nogil:
    """The chance that a frog loses a combat before it acts again."""
    cdef const Frog* frog = &table.frogs[seat]
    cdef int arena = AETHER_COMBAT if frog.place == IN_AETHER else SHARD_COMBAT
    cdef float own_cards = frog.action_cards + <float>0.3
    cdef float escape = 1
    cdef float cards, sooner, edge
    cdef int rival
    if not in_play(frog) or table.subject == seat and is_about_to_act(table):
        return 0
    for rival in range(rules.setup.players):
        if rules.setup.side[rival] != rules.setup.side[seat]:
            cards = table.frogs[rival].action_cards + <float>0.3
            edge = prowess(rules, &table.frogs[rival], arena) - prowess(rules, frog, arena)
            sooner = cards / (cards + own_cards)
            escape *= 1 - sooner * access(rules, table, rival, seat) * chance_to_win(edge)
    return 1 - escape


# ---- Combats and raids that are under way

cdef float expected_roll(const Rules* rules, const Table* table, int seat) noexcept nogil:
    cdef const Fighter* roller = fighter(table, seat)
    if roller.rolled > roller.overpower:
        return combat_roll(rules, table, seat)
    # The better of two dice is about one more than a single die.
    cdef int extra = combat_die(rules, table, seat) + roller.overpower
    return <float>2.5 + extra + modifier(rules, table, seat)


cdef void settle_combat(const Rules* rules, const Table* table, float* points) noexcept nogil:
    cdef int attacker = table.action.actor
    cdef int defender = table.combat.defender
    cdef const Frog* victim = &table.frogs[defender]
    cdef float edge = expected_roll(rules, table, attacker) - expected_roll(rules, table, defender)
    cdef float chance = chance_to_win(edge)
    cdef float tiles = max(<float>1, <float>2.2 + edge / 2)
    if table.combat.margin:
        chance = 1
        tiles = table.combat.picks if table.combat.picks else table.combat.margin
    elif table.phase == PHASE_REROLL:
        chance = edge > 0
        tiles = edge
    elif table.phase == PHASE_TARGETED:
        points[rules.setup.side[attacker]] -= OOMPH_WORTH * table.combat.cost
    tiles = min(tiles, <float>victim.held)
    cdef float loss = TURN_WORTH * tiles
    cdef float gain = TURN_WORTH * min(tiles, <float>empty_slots(&table.frogs[attacker]))
    if victim.place == IN_AETHER and not table.combat.direction:
        loss += TURN_WORTH
    points[rules.setup.side[attacker]] += chance * gain
    points[rules.setup.side[defender]] -= chance * loss


cdef void settle_raid(const Rules* rules, const Table* table, float* points) noexcept nogil:
    cdef const Vault* vault = &table.vaults[table.raid.vault]
    cdef float loot = 0
    cdef int slot, successes
    for slot in range(VAULT_SLOTS):
        loot += vault.height[slot]
    loot = min(loot, <float>table.raid.points)
    if table.phase == PHASE_RAID_ROLL:
        successes = die_in_hand(rules, table) + DIE_FACES - 1 - raid_difficulty(rules, table)
        loot *= <float>min(<int>DIE_FACES, max(0, successes)) / DIE_FACES
    points[rules.setup.side[table.action.actor]] += SWALLOWED * loot
    points[table.raid.vault] -= loot


# ---- The sum

cdef struct Account:
    float lands  # in the gullet, if they were banked
    float tiles[GULLET_SLOTS]  # the same, one by one
    float cargo
    float vigour
    float danger  # 0 for a frog with nothing to lose
    float pending  # for its side, from a combat or a raid that is under way


# The working behind an estimate.
cdef struct Ledger:
    Horizon horizon
    Inventory stocks[MAX_SEATS]  # by side, with its gullets counted in
    float vaults[MAX_SEATS]  # by side
    Account accounts[MAX_SEATS]  # by seat


cdef float appraise(
    const Rules* rules, const Table* table, Ledger* ledger, float* points
) noexcept nogil:
    """Fills in each side's points in an unfinished game, and returns how doubtful they are."""
    cdef const Horizon* horizon = &ledger.horizon
    cdef Account* account
    cdef Inventory* stock
    cdef float settled[MAX_SEATS]
    cdef float stake
    cdef int side, seat
    ledger.horizon = horizon_of(rules, table)
    for side in range(rules.sides):
        take_inventory(rules, &table.vaults[side], &ledger.stocks[side])
        points[side] = ledger.vaults[side] = vault_worth(rules, &ledger.stocks[side], horizon)
    for seat in range(rules.setup.players):
        side = rules.setup.side[seat]
        account = &ledger.accounts[seat]
        stock = &ledger.stocks[side]
        account.lands = add_gullet(rules, &table.frogs[seat], stock, horizon, account.tiles)
        account.cargo = cargo_worth(rules, table, seat, stock, horizon, account.lands)
        account.vigour = vigour_worth(rules, table, seat, horizon)
        stake = PERIL * account.cargo * (table.frogs[seat].held > 0)
        stake += BANISHMENT * (table.frogs[seat].place == IN_AETHER)
        account.danger = danger(rules, table, seat) if stake > 0 else 0
        points[side] += account.cargo + account.vigour
        points[side] -= stake * account.danger
    memcpy(settled, points, rules.sides * sizeof(float))
    if table.combat.active:
        settle_combat(rules, table, points)
    elif table.phase == PHASE_RAID_ROLL or table.phase == PHASE_LOOT:
        settle_raid(rules, table, points)
    for seat in range(rules.setup.players):
        side = rules.setup.side[seat]
        ledger.accounts[seat].pending = points[side] - settled[side]
    return <float>1.5 + DOUBT * sqrtf(horizon.turns)
