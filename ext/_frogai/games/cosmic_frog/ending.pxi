# When the game will end: the chance that each Splinter to come shatters the Shard, and so how many
# more turns a frog can count on.

cdef enum:
    ROUNDS_AHEAD = 4

cdef float WEAR = 1.2  # how many more Barrens a Splinter takes with each round, as Land is eaten


cdef void prepare_ending(Rules* rules) noexcept:
    """The backs of Barrens are drawn without replacement, so this is a hypergeometric tail."""
    cdef double found[FATAL_FRACTURES + 1]  # the chance of each number of fractures in all
    cdef double cracks
    cdef int fractures, barrens, turned, count
    for fractures in range(FATAL_FRACTURES):
        for barrens in range(HEXES + 1):
            memset(found, 0, sizeof(found))
            found[fractures] = 1
            for turned in range(MOST_TURNED + 1):
                rules.shatters[fractures][barrens][turned] = found[<int>FATAL_FRACTURES]
                for count in range(FATAL_FRACTURES - 1, -1, -1):
                    cracks = (rules.setup.fractures - count) / <double>max(barrens - turned, 1)
                    cracks = found[count] * min(cracks, 1.0)
                    found[count + 1] += cracks
                    found[count] -= cracks


cdef struct Ending:
    float risk  # that the next Splinter shatters the Shard
    float whole[ROUNDS_AHEAD + 2]  # the chance that it is whole now, and as each round ends
    float begun[ROUNDS_AHEAD + 1]  # that Land is left for each round to begin, from this one
    float turns  # that a frog can expect, on average


cdef inline int barrens_struck(const Rules* rules, const Table* table, int card) noexcept nogil:
    cdef int centre = rules.hex_at[rules.setup.splinters[card]]
    cdef HexSet bare = table.shard & ~table.landed
    return contains(table.shard, centre) + count_hexes(rules.around[centre] & bare)


cdef void foresee_ending(const Rules* rules, const Table* table, Ending* ending) noexcept nogil:
    """The next Splinter's risk is exact, for the Shard as it stands. Later ones are estimated."""
    cdef int waiting = table.upheaval.barrens
    cdef int barrens = min(count_hexes(table.shard) + waiting, <int>HEXES)
    cdef const float* shatters = rules.shatters[min(table.fractures, FATAL_FRACTURES - 1)][barrens]
    cdef float outlasts[ROUNDS_AHEAD + 3]  # so many more Splinters
    cdef float blast = 0
    cdef float turned = waiting
    cdef float part
    cdef int cards = 0
    cdef int index, struck
    ending.risk = 0
    for index in range(rules.setup.splinter_count):
        if not table.struck >> index & 1:
            struck = barrens_struck(rules, table, index)
            ending.risk += shatters[min(waiting + struck, <int>MOST_TURNED)]
            blast += struck
            cards += 1
    ending.risk /= cards
    blast /= cards
    for index in range(ROUNDS_AHEAD + 3):
        struck = min(<int>turned, MOST_TURNED - 1)
        part = min(turned - struck, <float>1)
        outlasts[index] = 1 - (1 - part) * shatters[struck] - part * shatters[struck + 1]
        turned += min(blast + WEAR * index, <float>7)
    outlasts[1] = 1 - ending.risk
    cdef int falling = table.phase == PHASE_SPLINTER
    ending.whole[0] = outlasts[falling]
    for index in range(ROUNDS_AHEAD + 1):
        ending.whole[index + 1] = outlasts[falling + table.splinter_in_deck + index]

    cdef float rounds = rounds_of_land(rules, table)
    cdef float deck = cards_in_deck(rules, table) - table.flux_in_deck - table.splinter_in_deck
    ending.begun[0] = 1
    for index in range(ROUNDS_AHEAD):
        ending.begun[index + 1] = min(max(rounds - index, <float>0), <float>1)
    ending.turns = turns_expected(rules, ending, deck / rules.setup.players)


cdef inline float turns_expected(
    const Rules* rules, const Ending* ending, float cards
) noexcept nogil:
    """For a frog with so many cards in the deck. A Splinter falls halfway, on average."""
    cdef float turns = 0
    cdef int ahead
    for ahead in range(ROUNDS_AHEAD + 1):
        turns += cards * ending.begun[ahead] * (ending.whole[ahead] + ending.whole[ahead + 1]) / 2
        cards = rules.setup.action_cards
    return turns


cdef inline float chance_of_turn(
    const Rules* rules, const Ending* ending, int cards, int turn
) noexcept nogil:
    """That such a frog gets its first, second or later turn from now."""
    cdef int ahead = 0
    if turn <= 0:
        return 1
    while turn > cards:
        turn -= cards
        cards = rules.setup.action_cards
        ahead += 1
    cdef float risk = (ending.whole[ahead] - ending.whole[ahead + 1]) * turn / (cards + 1)
    return ending.begun[ahead] * (ending.whole[ahead] - risk)
