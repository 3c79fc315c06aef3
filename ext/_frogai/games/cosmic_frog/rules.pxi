# What never changes in a game: its options and components, and tables that follow from them.

cdef enum:
    MAX_LINES = 37
    ALL_SLOTS = 511
    LONGEST_LEAP = GULLET_SLOTS + MAX_OOMPH
    MOST_TURNED = 31  # Barrens, for which the risk of the end is tabulated

cdef enum:
    BACKS_IGNORED = 1
    BACKS_HIDDEN, BACKS_OPEN


# What is printed on an ability card.
cdef struct Face:
    UInt8 dice[PROWESSES]  # each die's lowest number: white 0, yellow 1, red 2
    Int8 powers[POWERS]  # each power's amount, or ABSENT
    Int8 prices[POWERS]  # what each use of it costs, or ABSENT


cdef struct Setup:
    int players
    int side[MAX_SEATS]
    int action_cards  # for each frog
    int lowlands  # of each type
    int highlands
    int boxed_lowlands  # of each type, among which the backs are shared out
    int boxed_highlands
    int fractures
    int quakes
    int vortexes
    int land_backs
    int abundant_lands
    int harmonious_lands
    int round_cap
    bint corrected  # false for a game that was stored under edition 1 of frogai's rules
    bint aether_surge
    bint bounce_back
    bint dimensional_decisions
    bint knockback_resistance
    bint symbiotic_teammates
    bint teammates_see_abilities
    bint blocked_knockback_holds
    bint fresh_set_aside_actions
    bint short_diagonals
    bint ask_bystanders
    int cells[HEXES]  # in rising order
    int splinter_count
    int splinters[MAX_SPLINTERS]  # cells too
    int line_points[2][SLOT_HEIGHT + 1]  # for lowlands and highlands, by length
    int diversity_points[DOMAINS + 1]
    Face faces[UNKNOWN + 1]  # those of NO_CARD and UNKNOWN are blank


# Tables for scoring a vault. A set of its slots has a bit for each, row by row.
cdef struct Scoring:
    int line_count
    int lines[MAX_LINES]  # of one, two and three slots
    int collinear[VAULT_SLOTS]  # the other slots that share a line with each
    uint16_t completing[ALL_SLOTS + 1]  # the slots that make a triple with two of a set
    # A vault's key is `empty_key` and those of its Lands, combined by exclusive or. All depend on
    # the rules of scoring, since engines share the cache.
    uint64_t empty_key
    uint64_t keys[VAULT_SLOTS][SLOT_HEIGHT][BARREN]


cdef struct Rules:
    Setup setup
    int sides
    int everyone  # this and the next two have a bit for each seat
    int members[MAX_SEATS]  # by side
    int circle[MAX_SEATS]  # who sees a seat's cards
    UInt8 hex_at[ROW * ROW]
    UInt8 neighbour[HEXES][DIRECTIONS]
    HexSet around[HEXES]
    HexSet in_line[HEXES]
    HexSet leaps[HEXES][LONGEST_LEAP + 1]  # those in line that lie within each distance
    HexSet border  # the hexes at the edge of the mat
    bint free_swap  # some card swaps for nothing
    Scoring scoring
    float card_worth[UNKNOWN + 1]
    # The chance of the last fracture, by the fractures so far, the Barrens left and those turned.
    float shatters[FATAL_FRACTURES][HEXES + 1][MOST_TURNED + 1]


# What a step in each direction adds to a cell.
cdef int[DIRECTIONS] STEP = [0, 1, 1 - ROW, -ROW, -1, ROW - 1, ROW]


cdef inline int opposite(int direction) noexcept nogil:
    return direction + 3 if direction < WEST else direction - 3


cdef inline int hex_along(const Rules* rules, int hex, int direction, int distance) noexcept nogil:
    cdef int cell = rules.setup.cells[hex]
    cdef int q = cell % ROW + distance * ((STEP[direction] + ROW + 1) % ROW - 1)
    cell += distance * STEP[direction]
    if q < 0 or q >= ROW or cell < 0 or cell >= ROW * ROW:
        return NO_HEX
    return rules.hex_at[cell]


cdef inline int target_of(const Rules* rules, Move move) noexcept nogil:
    return rules.hex_at[cell_of(move)]


cdef inline int seat_after(const Rules* rules, int seat, int first) noexcept nogil:
    """The next seat in a round that began at `first`, or NO_FROG if that was all of them."""
    seat = seat + 1 if seat + 1 < rules.setup.players else 0
    return NO_FROG if seat == first else seat


cdef inline bint are_teammates(const Rules* rules, int seat, int other) noexcept nogil:
    return seat != other and rules.setup.side[seat] == rules.setup.side[other]


cdef void prepare_seats(Rules* rules) noexcept:
    cdef int seat
    rules.everyone = (1 << rules.setup.players) - 1
    for seat in range(rules.setup.players):
        rules.sides = max(rules.sides, rules.setup.side[seat] + 1)
        rules.members[rules.setup.side[seat]] |= 1 << seat
    for seat in range(rules.setup.players):
        rules.circle[seat] = 1 << seat
        if rules.setup.teammates_see_abilities:
            rules.circle[seat] = rules.members[rules.setup.side[seat]]


cdef void prepare_cards(Rules* rules) noexcept:
    cdef int ability
    for ability in range(1, ABILITIES + 1):
        rules.free_swap |= rules.setup.faces[ability].prices[<int>POWER_SWAP] == 0


cdef void prepare_mat(Rules* rules) noexcept:
    cdef int hex, direction, distance, length, other
    memset(rules.hex_at, NO_HEX, sizeof(rules.hex_at))
    for hex in range(HEXES):
        rules.hex_at[rules.setup.cells[hex]] = hex
    for hex in range(HEXES):
        for direction in range(EAST, DIRECTIONS):
            other = hex_along(rules, hex, direction, 1)
            rules.neighbour[hex][direction] = other
            if other == NO_HEX:
                rules.border |= only(hex)
            else:
                rules.around[hex] |= only(other)
            for distance in range(1, ORIGIN):
                other = hex_along(rules, hex, direction, distance)
                if other != NO_HEX:
                    rules.in_line[hex] |= only(other)
                    for length in range(distance, LONGEST_LEAP + 1):
                        rules.leaps[hex][length] |= only(other)
