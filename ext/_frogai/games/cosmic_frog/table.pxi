# What is on the table, and how a move is written as a number.
#
# Every enum that cosmic_frog.proto also has is numbered as it is there. Whatever is not in use
# is zero, or NO_FROG or NO_HEX, so that equal positions have equal bytes.

cdef extern from * nogil:
    """
    typedef unsigned __int128 __attribute__((aligned(8))) HexSet;
    _Static_assert(_Alignof(struct { HexSet hexes; }) == 8, "a state is aligned to 8 bytes only");
    """
    # A bit for each hex of the mat.
    ctypedef unsigned long long HexSet

cdef enum:
    HEXES = 84
    NO_HEX = 84  # anywhere off the mat
    NO_FROG = -1
    ABSENT = -1  # the amount of a power that a frog lacks
    MAX_SPLINTERS = 16
    MAX_OFFER = 7
    MAX_OOMPH = 6
    GULLET_SLOTS = 4
    VAULT_SLOTS = 9
    SLOT_HEIGHT = 3
    DOMAINS = 4
    FARTHEST_DIMENSION = 6
    FATAL_FRACTURES = 6
    DIE_FACES = 6
    HIGHEST_FACE = 7  # of a red die

# Prices in Oomph, and the last in set-aside cards.
cdef enum:
    EXTRA_ACTION_COST = 2
    SLIPSTREAM_COST = 1
    OVERPOWER_COST = 2
    BOOST_COST = 2
    RESIST_COST = 1
    SELECT_COST = 2
    RETURN_CARDS = 2

# Abilities run from 1 to ABILITIES.
cdef enum:
    NO_CARD = 0
    ABILITIES = 16
    UNKNOWN = 17

cdef enum:  # directions
    NO_DIRECTION, EAST, NORTH_EAST, NORTH_WEST, WEST, SOUTH_WEST, SOUTH_EAST, DIRECTIONS

cdef enum:  # terrain
    NO_TILE, HILL, DESERT, SWAMP, MEADOW, MOUNTAIN, MESA, LAKE, FOREST, BARREN

cdef enum:  # backs
    UNTURNED, NORMAL, ABUNDANT, HARMONIOUS, BLANK, FRACTURE, QUAKE, VORTEX

cdef enum:  # places
    WAITING = 1
    ON_SHARD, IN_AETHER, OUT_OF_PLAY

cdef enum:  # slots for an action
    NO_ACTION, FIRST, EXTRA, CLOSING, SET_ASIDE

cdef enum:  # kinds of action
    ATTACK = 1
    HARVEST, LEAP, RECOVER, SLIPSTREAM, DISGORGE, LAND, RAID, POSSESS, PUNCH, SPIT, FLOW, DEFER

cdef enum:  # what a die is rolled for
    SHARD_COMBAT, AETHER_COMBAT, RAIDING, PROWESSES

cdef enum:
    POWER_BLINK = 2
    POWER_SEND, POWER_TOLL, POWER_COMBAT_REROLL, POWER_RAID_REROLL, POWER_AETHER_REWARD
    POWER_PLUNDER, POWER_STEADFAST, POWER_BRACE, POWER_SMASH, POWER_POSSESS, POWER_PUNCH
    POWER_FLUX_FEED, POWER_SWAP, POWER_MIMIC, POWER_REPEAT, POWER_EVADE, POWER_EAT_BARRENS
    POWER_CONSUME, POWER_SPIT, POWER_SHARD_SIPHON, POWER_FLOW, POWER_DEFER, POWER_DRAIN
    POWER_NULLIFY, POWER_COMBAT_BONUS, POWER_COMBAT_REWARD, POWER_REACH, POWER_PICK, POWERS

cdef enum:
    PHASE_PLACE = 1
    PHASE_BACKS, PHASE_CARD, PHASE_DRAW, PHASE_LOOK, PHASE_KEEP, PHASE_ARRIVE, PHASE_SYMBIOSIS
    PHASE_ACTION, PHASE_DISGORGE, PHASE_TARGETED, PHASE_BYSTANDER, PHASE_COMMIT, PHASE_READY
    PHASE_COMBAT_ROLL, PHASE_REROLL, PHASE_KNOCKBACK, PHASE_SPOILS, PHASE_PICK, PHASE_RAID_ROLL
    PHASE_RAID_REROLL, PHASE_LOOT, PHASE_PULL, PHASE_DRIFT, PHASE_RETURN_ROLL, PHASE_DISCARD
    PHASE_ENTER, PHASE_TURN_END, PHASE_FLUX, PHASE_SPLINTER, PHASE_BARREN, PHASE_VORTEX, PHASE_OVER

cdef enum:
    MOVE_PASS = 1
    MOVE_REVEAL, MOVE_KEEP, MOVE_DESCEND, MOVE_LEAP, MOVE_SLIPSTREAM, MOVE_LAND, MOVE_ATTACK
    MOVE_HARVEST, MOVE_DISGORGE, MOVE_RAID, MOVE_RECOVER, MOVE_COMMIT, MOVE_REROLL, MOVE_RESIST
    MOVE_YIELD, MOVE_STEAL, MOVE_PICK, MOVE_TAKE, MOVE_PULL, MOVE_DRIFT, MOVE_DISCARD, MOVE_RETURN
    MOVE_MUTATE, MOVE_SELECT, MOVE_SWAP, MOVE_BLINK, MOVE_POSSESS, MOVE_PUNCH, MOVE_MIMIC
    MOVE_CONSUME, MOVE_SPIT, MOVE_FLOW, MOVE_DEFER, MOVE_RESUME, MOVE_DRAIN, MOVE_PLACE, MOVE_BACK
    MOVE_CARD, MOVE_FLUX_CARD, MOVE_SPLINTER_CARD, MOVE_DRAW, MOVE_LOOK, MOVE_ROLL, MOVE_SPLINTER
    MOVE_BARREN, MOVE_WAIVE


# ---- The state

# The terrain in the low four bits, and the back above them.
ctypedef UInt8 Tile


cdef struct Card:
    UInt8 ability
    UInt8 seen_by  # a bit for each seat; with none, the ability is UNKNOWN even in a world


cdef struct Frog:
    UInt8 place
    UInt8 hex
    UInt8 dimension
    UInt8 oomph
    UInt8 held
    Tile gullet[GULLET_SLOTS]  # from the bottom up
    Card card
    UInt8 face_up
    UInt8 action_cards
    UInt8 set_aside
    UInt8 spent
    UInt8 drained
    UInt8 dormant


cdef struct Vault:
    UInt8 height[VAULT_SLOTS]
    Tile lands[VAULT_SLOTS][SLOT_HEIGHT]  # from the bottom up


cdef struct Action:
    UInt8 slot
    UInt8 frog
    UInt8 actor  # the puppet, or else the frog itself
    UInt8 blinked
    UInt8 allowance


cdef struct Fighter:
    UInt8 overpower
    UInt8 boost
    UInt8 mimic
    UInt8 rolled
    UInt8 dice[2]


cdef struct Combat:
    UInt8 active
    UInt8 defender
    UInt8 direction
    UInt8 cost
    Fighter attack
    Fighter defence
    UInt8 passed
    UInt8 nullified
    UInt8 margin
    Int8 shift
    UInt8 picks


cdef struct Raid:
    UInt8 vault
    UInt8 points
    UInt8 roll
    UInt8 taken
    UInt8 locked  # into `slot`
    UInt8 slot


cdef struct Upheaval:
    UInt8 barrens
    UInt8 harvested
    UInt8 quake
    UInt8 vortex


# A power that is declared against another frog, which may yet reveal a toll.
cdef struct Aim:
    UInt8 power
    UInt8 target


cdef struct Table:
    HexSet shard  # the hexes that have their Barren
    HexSet rim  # those of them that touch Aether
    HexSet landed  # those of them that have Land
    uint32_t waived[MAX_SEATS]  # a bit for each power that a frog will not pay for in this action
    uint16_t struck  # a bit for each Splinter card
    Tile lowland[HEXES]
    Tile highland[HEXES]
    Frog frogs[MAX_SEATS]
    Vault vaults[MAX_SEATS]  # by side
    Card deck[ABILITIES]  # from the top down
    Card offer[MAX_OFFER]
    UInt8 deck_size
    UInt8 offer_size
    UInt8 draws
    UInt8 queue[MAX_SEATS]
    UInt8 queue_size
    UInt8 phase
    Int8 turn
    Int8 subject
    UInt8 first_action
    UInt8 fractures
    UInt8 quakes
    UInt8 vortexes
    UInt8 flux_in_deck
    UInt8 splinter_in_deck
    UInt8 rounds  # that are finished
    Action action
    Combat combat
    Raid raid
    Upheaval upheaval
    Aim aim


# ---- Moves
#
# From the low bits up: the kind; a cell; a detail, which is a frog, an edge, an ability, a
# power, a terrain or a back; a number; and a flag, which means smash, overpower, a harvest from a
# neighbour or a Barren disgorged. A cell is q and r, each offset by ORIGIN, in six bits each. A
# reveal, drain or consume with the flag is made out of turn, by the frog that its number names.

cdef enum:
    ORIGIN = 32
    ROW = 64
    CELL_SHIFT = 6
    DETAIL_SHIFT = 18
    NUMBER_SHIFT = 23
    FLAG = 1 << 28


cdef struct MoveList:
    Move* moves
    int count


cdef inline void add(MoveList* listed, Move move) noexcept nogil:
    listed.moves[listed.count] = move
    listed.count += 1


cdef inline Move with_cell(Move move, int cell) noexcept nogil:
    return move | cell << CELL_SHIFT


cdef inline Move with_detail(Move move, int detail) noexcept nogil:
    return move | detail << DETAIL_SHIFT


cdef inline Move with_number(Move move, int number) noexcept nogil:
    return move | number << NUMBER_SHIFT


cdef inline int kind_of(Move move) noexcept nogil:
    return move & 63


cdef inline int cell_of(Move move) noexcept nogil:
    return move >> CELL_SHIFT & ROW * ROW - 1


cdef inline int detail_of(Move move) noexcept nogil:
    return move >> DETAIL_SHIFT & 31


cdef inline int number_of(Move move) noexcept nogil:
    return move >> NUMBER_SHIFT & 31


cdef inline bint is_flagged(Move move) noexcept nogil:
    return move & FLAG != 0


# ---- Tiles and sets of hexes

cdef inline int terrain_of(Tile tile) noexcept nogil:
    return tile & 15


cdef inline int back_of(Tile tile) noexcept nogil:
    return tile >> 4


cdef inline int domain_of(Tile land) noexcept nogil:
    return (terrain_of(land) - HILL) % DOMAINS


cdef inline bint is_highland(Tile land) noexcept nogil:
    return terrain_of(land) >= MOUNTAIN


cdef inline HexSet only(int hex) noexcept nogil:
    return <HexSet>1 << hex


cdef inline bint contains(HexSet hexes, int hex) noexcept nogil:
    return <uint64_t>(hexes >> 64 if hex & 64 else hexes) >> (hex & 63) & 1


cdef inline int count_hexes(HexSet hexes) noexcept nogil:
    return count_bits(<uint64_t>hexes) + count_bits(<uint64_t>(hexes >> 64))


cdef inline int pop_hex(HexSet* hexes) noexcept nogil:
    """Takes the first hex out of a set that is not empty."""
    cdef uint64_t low = <uint64_t>hexes[0]
    cdef int hex = lowest_bit(low) if low else 64 + lowest_bit(<uint64_t>(hexes[0] >> 64))
    hexes[0] &= hexes[0] - 1
    return hex


cdef inline void ask(Table* table, int phase, int subject) noexcept nogil:
    table.phase = phase
    table.subject = subject
