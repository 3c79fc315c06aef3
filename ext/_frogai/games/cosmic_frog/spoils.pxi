# What a combat or a raid would come to: the odds of each margin, and the Land that changes hands.

cdef enum:
    WIDEST_MARGIN = 6  # that is told from a wider one
    RICHEST_RAID = 4  # in points; a higher target seldom pays
    MOST_REROLLS = 3

# The chance that so many dice all show one of their lowest so many faces.
cdef float ALL_WITHIN[MOST_REROLLS + 3][DIE_FACES + 1]
# The chance that one die beats another by at least so much, from -DIE_FACES.
cdef float BEATS_BY[2 * DIE_FACES + 1]
for _dice in range(MOST_REROLLS + 3):
    for _faces in range(DIE_FACES + 1):
        ALL_WITHIN[_dice][_faces] = (_faces / 6.0) ** _dice
for _first in range(DIE_FACES):
    for _second in range(DIE_FACES):
        for _lead in range(_first - _second + DIE_FACES + 1):
            BEATS_BY[_lead] += 1 / 36.0


cdef inline const Face* face_at_hand(
    const Rules* rules, const Table* table, int seat
) noexcept nogil:
    """The card that is in effect for a frog, or that it could reveal."""
    if can_reveal(table, seat):
        return &rules.setup.faces[table.frogs[seat].card.ability]
    return face_of(rules, table, seat)


cdef inline int rerolls_of(const Face* face, int name, int oomph) noexcept nogil:
    if face.prices[name] == ABSENT:
        return 0
    return min(oomph // max(<int>face.prices[name], 1), <int>MOST_REROLLS)


cdef inline float chance_within(int dice, int lowest, int number) noexcept nogil:
    return ALL_WITHIN[dice][min(max(number - lowest + 1, 0), <int>DIE_FACES)]


# ---- Odds

cdef struct Odds:
    float at_least[WIDEST_MARGIN + 2]  # by margin, from 1


# A fighter's roll, as the best of the dice that it has and those that it can still throw.
cdef struct Roll:
    int best
    int dice
    int lowest
    int bonus


cdef inline Roll roll_of(
    const Rules* rules, const Table* table, int seat, bint with_rerolls
) noexcept nogil:
    cdef const Fighter* roller = fighter(table, seat)
    cdef const Face* face = face_at_hand(rules, table, seat)
    cdef int arena = SHARD_COMBAT if table.combat.direction else AETHER_COMBAT
    cdef int rerolls = rerolls_of(face, POWER_COMBAT_REROLL, available(table, seat))
    return Roll(
        best=max(roller.dice[0], roller.dice[1]),
        dice=1 + roller.overpower - roller.rolled + with_rerolls * rerolls,
        lowest=max(combat_die(rules, table, seat), <int>face.dice[arena]),
        bonus=roller.boost + max(<int>face.powers[<int>POWER_COMBAT_BONUS], 0),
    )


cdef inline float at_most(const Roll* roll, int number) noexcept nogil:
    return chance_within(roll.dice, roll.lowest, number) if number >= roll.best else 0


cdef Odds odds_in_combat(const Rules* rules, const Table* table, bint with_rerolls) noexcept nogil:
    """With what has been committed so far."""
    cdef Roll attack = roll_of(rules, table, table.action.actor, with_rerolls)
    cdef Roll defence = roll_of(rules, table, table.combat.defender, with_rerolls)
    cdef int handicap = defence.bonus - attack.bonus
    cdef Odds odds
    cdef float chance
    cdef int number, margin
    for margin in range(WIDEST_MARGIN + 2):
        odds.at_least[margin] = margin <= upto(table.combat.margin, WIDEST_MARGIN)
    for number in range(0 if table.combat.margin else HIGHEST_FACE + 1):
        chance = at_most(&defence, number) - at_most(&defence, number - 1)
        for margin in range(1, WIDEST_MARGIN + 1 if chance else 0):
            odds.at_least[margin] += chance * (1 - at_most(&attack, number + handicap + margin - 1))
    return odds


cdef inline int might_of(const Face* face, int arena, int oomph) noexcept nogil:
    """What a card and some Oomph add to a roll. A second die is worth about 1."""
    cdef int might = face.dice[arena] + max(<int>face.powers[<int>POWER_COMBAT_BONUS], 0)
    return might + (oomph >= OVERPOWER_COST) + (rerolls_of(face, POWER_COMBAT_REROLL, oomph) > 0)


cdef inline Odds odds_with_edge(int edge) noexcept nogil:
    cdef Odds odds
    cdef int margin
    for margin in range(WIDEST_MARGIN + 1):
        odds.at_least[margin] = BEATS_BY[around(margin - edge, DIE_FACES)]
    odds.at_least[WIDEST_MARGIN + 1] = 0
    return odds


# ---- Hauls

# In points, if all Land were banked.
cdef struct Haul:
    float gain  # for the frog that takes it
    float gullet  # these two are the other's losses
    float vault
    float worth  # of all that, to the taker's lead

cdef Haul NO_HAUL = Haul(0, 0, 0, 0)


cdef inline Haul haul_of(const Rules* rules, float gain, float gullet, float vault) noexcept nogil:
    cdef float harm = (SWALLOWED * gullet + vault) / (rules.sides - 1)
    return Haul(gain, gullet, vault, SWALLOWED * gain + harm)


cdef inline Haul plus(Haul haul, float share, Haul other) noexcept nogil:
    return Haul(
        haul.gain + share * other.gain,
        haul.gullet + share * other.gullet,
        haul.vault + share * other.vault,
        haul.worth + share * other.worth,
    )


cdef inline Haul better(Haul haul, Haul other) noexcept nogil:
    return other if other.worth > haul.worth else haul


cdef inline float overflow(
    const Table* table, const Ledger* ledger, int seat, int tile
) noexcept nogil:
    """The worth of what a frog's first, second or later new tile pushes out of its gullet."""
    cdef int level = tile - 1 - empty_slots(&table.frogs[seat])
    return ledger.accounts[seat].tiles[level] if level >= 0 else 0


cdef void appraise_loot(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market, int raider,
    int side, Haul* loot,
) noexcept nogil:
    """The best for each number of points: a knapsack, which may leave several slots half raided."""
    cdef const Inventory* stock = &ledger.stocks[side]
    cdef const float* prices = market.prices[rules.setup.side[raider]]
    cdef float spill = overflow(table, ledger, raider, 1)
    cdef Vault vault = table.vaults[side]
    cdef int placement = best_removal(rules, &vault, stock.key)
    cdef bint is_locked = table.raid.locked and table.raid.vault == side
    cdef Haul without[RICHEST_RAID + 1]
    cdef Haul taken
    cdef uint64_t key
    cdef float gain
    cdef int slot, cost, points, terrain, harm
    for points in range(RICHEST_RAID + 1):
        loot[points] = NO_HAUL
    for slot in range(VAULT_SLOTS):
        if not vault.height[slot] or is_locked and slot != table.raid.slot:
            continue
        memcpy(without, loot, sizeof(without))
        key, gain, cost, harm = stock.key, 0, 0, placement
        while vault.height[slot] and cost + raid_value(exposed(&vault, slot)) <= RICHEST_RAID:
            terrain = terrain_of(exposed(&vault, slot))
            vault.height[slot] -= 1
            key ^= rules.scoring.keys[slot][vault.height[slot]][terrain]
            cost += raid_value(terrain)
            gain += prices[terrain] - spill
            harm += diversity_at_stake(rules, stock, domain_of(terrain))
            taken = haul_of(rules, gain, 0, harm - best_removal(rules, &vault, key))
            for points in range(cost, RICHEST_RAID + 1):
                loot[points] = better(loot[points], plus(without[points - cost], 1, taken))
        vault.height[slot] = table.vaults[side].height[slot]


cdef inline int diversity_at_stake(
    const Rules* rules, const Inventory* stock, int domain
) noexcept nogil:
    cdef const int* points = &rules.setup.diversity_points[count_bits(stock.domains)]
    cdef bint is_last = stock.count[HILL + domain] + stock.count[MOUNTAIN + domain] == 1
    return points[0] - points[-1] if is_last else 0


cdef inline float chance_to_raid(const Face* face, int oomph, int difficulty) noexcept nogil:
    cdef int dice = 1 + rerolls_of(face, POWER_RAID_REROLL, oomph)
    return 1 - chance_within(dice, face.dice[<int>RAIDING], difficulty)


cdef inline void appraise_raids(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market, int raider,
    int side, int oomph, Haul* raids,
) noexcept nogil:
    """What a raid can be expected to take, for each dimension that the vault's owner may be in."""
    cdef const Face* face = face_at_hand(rules, table, raider)
    cdef int target
    appraise_loot(rules, table, ledger, market, raider, side, raids)
    for target in range(1, RICHEST_RAID + 1):
        raids[target] = better(
            raids[target - 1], plus(NO_HAUL, chance_to_raid(face, oomph, target), raids[target])
        )


cdef struct Attack:
    int attacker
    int defender
    int oomph  # that the attacker has left
    bint aloft
    int hex  # that is fought over
    const Odds* odds


cdef Haul appraise_attack(
    const Rules* rules, const Table* table, const Ledger* ledger, const Market* market,
    const Attack* attack,
) noexcept nogil:
    """What it can be expected to take. At each margin the attacker has the better of the spoils."""
    cdef int attacker = attack.attacker
    cdef int defender = attack.defender
    cdef const float* at_least = &attack.odds.at_least[0]
    cdef const Frog* prey = &table.frogs[defender]
    cdef const float* prices = market.prices[rules.setup.side[attacker]]
    cdef const float* losses = &ledger.accounts[defender].tiles[0]
    cdef int steadfast = face_at_hand(rules, table, defender).powers[<int>POWER_STEADFAST]
    cdef Haul raids[RICHEST_RAID + 1]
    cdef Haul expected = NO_HAUL
    cdef Haul stolen = NO_HAUL
    cdef Haul other = NO_HAUL
    cdef float gain
    cdef int margin, level
    if attack.aloft:
        appraise_raids(
            rules, table, ledger, market, attacker, rules.setup.side[defender], attack.oomph, raids
        )
    elif contains(table.landed, attack.hex):
        gain = prices[terrain_of(top_land(table, attack.hex))]
        other = haul_of(rules, gain - overflow(table, ledger, attacker, 1), 0, 0)
    for margin in range(1, WIDEST_MARGIN + 1):
        level = prey.held - margin
        if level >= 0:
            gain = prices[terrain_of(prey.gullet[level])]
            gain -= overflow(table, ledger, attacker, margin)
            stolen = plus(stolen, 1, haul_of(rules, gain, losses[level], 0))
        if attack.aloft:
            other = raids[upto(max(margin - max(steadfast, 0), 0), RICHEST_RAID)]
        expected = plus(expected, at_least[margin] - at_least[margin + 1], better(stolen, other))
    return expected
