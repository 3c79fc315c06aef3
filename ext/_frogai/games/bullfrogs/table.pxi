# The pieces of the game, and how a move is packed into a number.

cdef enum:
    COLOURS = 4
    KINDS = 6  # of card in a deck
    HAND_SIZE = 3
    DEPLOY_LIMIT = 2  # on one pad in one turn
    LOG_BONUS = 3
    MAX_PADS = 41  # the Log, 4 starting pads and 4 decks of 9
    NO_PAD = MAX_PADS  # a pad that is always empty and has no room, which spares a test
    TIE = COLOURS  # in place of a winner's colour
    ISAAC = 1  # his colour

# A card is colour * KINDS + kind, or one of these.
cpdef enum Card:
    STARTING_PAD = 24
    LOG = 25

# The numbers are those of BullfrogsPosition.Phase.
cdef enum Phase:
    DEAL = 1
    PLAY
    ACTIONS
    BATTLE
    JUMP
    SLIDE
    DRAW
    ISAAC_ROLL
    ISAAC_WILD
    ISAAC_ADRIFT
    OVER

# The first four are directions. With the last two they are the faces of Isaac's movement die.
cdef enum:
    UP
    RIGHT
    DOWN
    LEFT
    WILD
    BLANK
    DIRECTIONS = 4
    MOVEMENTS = 6
    MOST_ROLLED_ACTIONS = 3

cdef enum:
    FROG
    BULLFROG

# A cell is (y + 64) * ROW + x + 64, so cells sort by row and then by column.
cdef enum:
    ROW = 128
    ORIGIN = 64 * ROW + 64

cdef int STEP[DIRECTIONS]
STEP[:] = [-ROW, 1, ROW, -1]


cdef packed struct Pad:
    uint16_t cell
    UInt8 card
    UInt8 deployed  # this turn
    UInt8 pieces[2][COLOURS]  # frogs, then bullfrogs
    # Derived:
    UInt8 spaces
    UInt8 room  # open spaces; the Log always has one
    UInt8 neighbour[DIRECTIONS]  # an index, or NO_PAD


cdef packed struct Player:
    UInt8 hand[KINDS]
    UInt8 unknown  # cards in hand besides those
    UInt8 pile
    UInt8 unplayed[KINDS]  # the hand and the pile together
    UInt8 supply[2]
    UInt8 lost_bullfrogs
    # Derived:
    UInt8 held  # the size of the hand
    int16_t points  # in the score pile


# A field that means nothing in the present phase is zero.
cdef packed struct Table:
    UInt8 phase
    UInt8 turn
    UInt8 actions_left
    UInt8 winner  # of the battle on the sinking pad
    UInt8 jumped  # a bit for each direction that has had its jumper
    UInt8 count  # of pads, the Log among them
    uint16_t focus  # the cell of the card just played, or of the sinking pad
    uint16_t isaac
    UInt8 won[COLOURS + 1][STARTING_PAD + 1]  # by winner or TIE, then by card
    UInt8 turns_left  # derived: cards still to be played
    Player players[COLOURS]
    Pad pads[MAX_PADS + 1]  # in order of cell


cdef struct Rules:
    int colours
    bint solitaire
    bint early_redeploy
    int first_player  # of a new game
    int frogs
    int bullfrogs
    int copies[KINDS]
    int actions[KINDS]
    int spaces[LOG + 1]  # by card
    int points[LOG + 1]
    int movement_faces[MOVEMENTS]
    int action_faces[MOST_ROLLED_ACTIONS]


# A move is a verb in 4 bits, a cell in 14, and a detail in 14.
cpdef enum Verb:
    DO_PLAY = 1  # detail: the kind of card
    DO_DEPLOY = 2  # detail: the piece
    DO_REDEPLOY = 3  # from the cell; detail: the target cell
    DO_SABOTAGE = 4  # from the cell; detail: colour * 4 + direction
    DO_STOP = 5
    DO_BATTLE = 6
    DO_JUMP = 7  # to the cell; detail: colour * 4 + piece
    DO_SLIDE = 8  # from the cell; detail: the target cell
    DO_DRAW = 9  # detail: the kind of card, or KINDS when masked
    DO_ROLL = 10  # detail: movement * 4 + actions
    DO_ISAAC = 11


cdef inline Move make_move(Verb verb, int cell, int detail) noexcept nogil:
    return <Move>verb | <Move>cell << 4 | <Move>detail << 18


cdef inline int verb_of(Move move) noexcept nogil:
    return move & 15


cdef inline int cell_of(Move move) noexcept nogil:
    return move >> 4 & 0x3FFF


cdef inline int detail_of(Move move) noexcept nogil:
    return move >> 18


cdef inline int strength(const Pad* pad, int colour) noexcept nogil:
    return pad.pieces[FROG][colour] + 2 * pad.pieces[BULLFROG][colour]


cdef inline int strongest(const Pad* pad) noexcept nogil:
    """The one colour with the most strength on a pad, or TIE."""
    cdef int winner = TIE
    cdef int best = 0
    cdef int colour
    for colour in range(COLOURS):
        if strength(pad, colour) > best:
            best = strength(pad, colour)
            winner = colour
        elif strength(pad, colour) == best:
            winner = TIE
    return winner


cdef inline void put(Pad* pad, int piece, int colour) noexcept nogil:
    pad.pieces[piece][colour] += 1
    pad.room -= pad.card != LOG


cdef inline void take(Pad* pad, int piece, int colour) noexcept nogil:
    pad.pieces[piece][colour] -= 1
    pad.room += pad.card != LOG


cdef inline size_t bytes_in_use(const Table* table) noexcept nogil:
    return <const char*>&table.pads[table.count] - <const char*>table
