# Fixed actions and the observation tensor. The pond has no bounds, so a pad is known by its place
# in reading order, and an empty cell by a side of the first pad that touches it.

cdef enum:
    SITES = MAX_PADS * DIRECTIONS


cdef struct ActionSpace:
    char play[KINDS][SITES]
    char deploy[MAX_PADS][2]
    char redeploy[MAX_PADS][MAX_PADS]
    char sabotage[MAX_PADS][COLOURS - 1][DIRECTIONS]
    char stop
    char battle[MAX_PADS]
    char jump[COLOURS][2][DIRECTIONS]
    char slide[MAX_PADS][SITES]
    char isaac[MAX_PADS]


cdef struct PadTensor:
    float present
    float log
    float x
    float y
    float spaces
    float room
    float points
    float owner[COLOURS]
    float pieces[2][COLOURS]
    float neighbours[DIRECTIONS]
    float connected
    float focus
    float in_line
    float deployed
    float isaac


cdef struct PlayerTensor:
    float present
    float turn
    float winner
    float points
    float supply[2]
    float held
    float hand[KINDS]
    float unplayed[KINDS]


cdef struct Tensor:
    PadTensor pads[MAX_PADS]
    PlayerTensor players[COLOURS]
    float phase[<int>OVER]
    float jumped[DIRECTIONS]
    float actions_left
    float turns_left


cdef ActionSpace ACTION


cdef inline int direction_to(int source, int target) noexcept nogil:
    """DIRECTIONS unless the cells are neighbours."""
    cdef int direction = 0
    while direction < DIRECTIONS and source + STEP[direction] != target:
        direction += 1
    return direction


cdef int site_number(const Table* table, int cell) noexcept nogil:
    """Of an empty cell that touches a pad."""
    cdef int index = 0
    while direction_to(table.pads[index].cell, cell) == DIRECTIONS:
        index += 1
    return index * DIRECTIONS + direction_to(table.pads[index].cell, cell)


cdef const char* action_for(
    const Rules* rules, const Table* table, int seat, Move move
) noexcept nogil:
    cdef int verb = verb_of(move)
    cdef int cell = cell_of(move)
    cdef int detail = detail_of(move)
    cdef int colour = seats_after(detail >> 2, seat, rules.colours)  # if the move names one
    if verb == DO_STOP:
        return &ACTION.stop
    if verb == DO_PLAY:
        return &ACTION.play[detail][site_number(table, cell)]
    if verb == DO_JUMP:
        return &ACTION.jump[colour][detail & 3][direction_to(table.focus, cell)]
    cdef int pad = pad_number(table, cell)
    if verb == DO_DEPLOY:
        return &ACTION.deploy[pad][detail]
    if verb == DO_REDEPLOY:
        return &ACTION.redeploy[pad][pad_number(table, detail)]
    if verb == DO_SABOTAGE:
        return &ACTION.sabotage[pad][colour - 1][detail & 3]
    if verb == DO_SLIDE:
        return &ACTION.slide[pad][site_number(table, detail)]
    return &ACTION.battle[pad] if verb == DO_BATTLE else &ACTION.isaac[pad]


cdef void observe_pad(
    const Rules* rules, const Table* table, const Pad* pad, int seat, PadTensor* seen
) noexcept nogil:
    cdef int colour, place, piece, direction
    seen.present = 1
    seen.log = pad.card == LOG
    seen.x = ratio(pad.cell % ROW - ORIGIN % ROW, 4)
    seen.y = ratio(pad.cell // ROW - ORIGIN // ROW, 4)
    if pad.card != LOG:
        seen.spaces = ratio(pad.spaces, 4)
        seen.room = ratio(pad.room, 4)
        seen.points = ratio(rules.points[pad.card], 4)
    for colour in range(rules.colours):
        place = seats_after(colour, seat, rules.colours)
        seen.owner[place] = pad.card // KINDS == colour
        for piece in range(2):
            seen.pieces[piece][place] = ratio(pad.pieces[piece][colour], 4)
    for direction in range(DIRECTIONS):
        seen.neighbours[direction] = pad.neighbour[direction] != NO_PAD
    seen.focus = pad.cell == table.focus
    seen.in_line = table.phase == ACTIONS and in_line(pad.cell, table.focus)
    seen.deployed = ratio(pad.deployed, DEPLOY_LIMIT)
    seen.isaac = pad.cell == table.isaac


cdef void observe_player(const Table* table, int colour, PlayerTensor* seen) noexcept nogil:
    cdef const Player* player = &table.players[colour]
    cdef int kind
    seen.present = 1
    seen.turn = table.turn == colour
    seen.winner = table.phase == JUMP and table.winner == colour
    seen.points = ratio(player.points, 40)
    seen.supply[FROG] = ratio(player.supply[FROG], 16)
    seen.supply[BULLFROG] = ratio(player.supply[BULLFROG], 4)
    seen.held = ratio(player.held, 4)
    for kind in range(KINDS):
        seen.hand[kind] = ratio(player.hand[kind], 4)
        seen.unplayed[kind] = ratio(player.unplayed[kind], 4)


@cython.final
cdef class BullfrogsEncoding(Encoding):
    cdef const Rules* rules

    def __init__(self, Bullfrogs engine):
        self.declare(engine, sizeof(ActionSpace), sizeof(Tensor))
        self.rules = &engine.rules

    cdef int action(self, const State* view, int seat, Move move) noexcept nogil:
        return action_for(self.rules, <const Table*>view, seat, move) - <const char*>&ACTION

    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil:
        cdef const Table* table = <const Table*>view
        cdef Tensor* seen = <Tensor*>tensor
        cdef uint64_t connected = log_group(table)
        cdef int colours = self.rules.colours
        cdef int index
        for index in range(table.count):
            observe_pad(self.rules, table, &table.pads[index], seat, &seen.pads[index])
            seen.pads[index].connected = connected >> index & 1
        for index in range(colours):
            observe_player(table, (seat + index) % colours, &seen.players[index])
        for index in range(DIRECTIONS):
            seen.jumped[index] = table.jumped >> index & 1
        seen.phase[table.phase - DEAL] = 1
        seen.actions_left = ratio(table.actions_left, 4)
        seen.turns_left = ratio(table.turns_left, 40)
