# What the policy is told of each move: chiefly how the pads that it touches stand for the mover.

# What a move has to do with a pad.
cdef enum:
    TAKES_FROG
    TAKES_BULLFROG
    BESIDE_DEPLOY
    GIVES_FROG
    SABOTAGED
    TAKES_SABOTAGED
    FOUGHT_OVER
    TAKES_OWN_JUMPER
    TAKES_RIVAL_JUMPER
    BESIDE_CARD
    SLID
    BESIDE_SLIDE
    TAKES_ISAAC
    USES = 13

# Who leads on a pad once a piece has landed there.
cdef enum:
    MOVER_LEADS
    OWNER_LEADS  # of the piece
    OTHER_LEADS
    NOBODY_LEADS
    LEADERS = 4

cdef enum:
    STANDINGS = 2 * 5 * 7 * 3  # by_log, room, lead, own pieces
    MAKINGS = SIZES * 2 * 3 * 2 * 2  # size, own card, rival frogs, a rival's bullfrog, an own one
    PROSPECTS = 2 * 5 * 5 * 3  # by_log, room, lead, rival frogs


cdef struct MoveSpace:
    # The whole list shares these.
    char phase[OVER][HOURS]
    char table[OVER][COLOURS + 1]
    char means[OVER][5][4][2]  # actions left, frogs in supply, a bullfrog too
    char log_lead[OVER][7][STAGES]
    # Of one move.
    char verb[DO_ISAAC + 1][5][STAGES]  # actions left
    char standing[USES][STANDINGS]
    char making[USES][MAKINGS]
    char log[USES][7]  # the lead there
    char card[ACTION_GRADES][SIZES][HOURS]
    char card_site[SIZES][2][5][5]  # by_log, neighbours, pads in line
    char in_line[ACTION_GRADES][PROSPECTS]
    char capture[2][7][STAGES]  # by_log, the pad's value
    char deploy[2][4][2][PROSPECTS]  # the piece, actions left, one is deployed already
    char sabotage[4][3][PROSPECTS]  # actions left, deploys left
    char victim[2][2][2]  # it is a jumper; he leads on the pad that he leaves; he leads the game
    char landing[3][2][3][LEADERS][2][2]  # how it comes, a bullfrog, room, by_log, in reach
    char slide[2][5][4][3]  # by_log, neighbours, ripe pads in line, own lead on the pad


include "../move_space.pxi"


# How a pad stands for the mover.
cdef struct Standing:
    int lead
    int standing
    int making
    int prospect


cdef inline void size_up(
    const Rules* rules, const Pad* pad, int mover, Standing* seen
) noexcept nogil:
    cdef int rival = 0
    cdef int rival_frogs = 0
    cdef int rival_bullfrogs = 0
    cdef int colour
    for colour in range(rules.colours):
        if colour != mover:
            rival = max(rival, strength(pad, colour))
            rival_frogs += pad.pieces[FROG][colour]
            rival_bullfrogs += pad.pieces[BULLFROG][colour]
    cdef int own = pad.pieces[FROG][mover] + pad.pieces[BULLFROG][mover]
    cdef int place = touches_log(pad) * 5 + upto(pad.room, 4)
    cdef int card = size_of(pad.spaces) * 2 + (pad.card // KINDS == mover)
    cdef int bullfrogs = (rival_bullfrogs != 0) * 2 + (pad.pieces[BULLFROG][mover] != 0)
    seen.lead = strength(pad, mover) - rival
    seen.standing = (place * 7 + around(seen.lead, 3)) * 3 + upto(own, 2)
    seen.making = (card * 3 + upto(rival_frogs, 2)) * 4 + bullfrogs
    seen.prospect = (place * 5 + around(seen.lead, 2)) * 3 + upto(rival_frogs, 2)


# What is worked out once for a whole list of moves.
cdef struct Outlook:
    const Rules* rules
    const Table* table
    int mover
    int hour
    int front_runner  # among the mover's rivals
    Standing pads[MAX_PADS]


cdef inline void tag_pad(
    const Outlook* outlook, int use, int index, MoveFeatures* inputs
) noexcept nogil:
    cdef const Standing* seen = &outlook.pads[index]
    if outlook.table.pads[index].card == LOG:
        tag(inputs, &MOVE.log[use][around(seen.lead, 3)])
        return
    tag(inputs, &MOVE.standing[use][seen.standing])
    if use not in (BESIDE_DEPLOY, BESIDE_CARD, BESIDE_SLIDE):
        tag(inputs, &MOVE.making[use][seen.making])


cdef inline void tag_play(const Outlook* outlook, Move move, MoveFeatures* inputs) noexcept nogil:
    cdef const Rules* rules = outlook.rules
    cdef const Table* table = outlook.table
    cdef int actions = rules.actions[detail_of(move)]
    cdef int grade = upto(actions, ACTION_GRADES) - 1
    cdef int size = size_of(rules.spaces[detail_of(move)])
    cdef int cell = cell_of(move)
    cdef int neighbours = 0
    cdef int lined_up = 0
    cdef const Pad* pad
    cdef int index, value
    tag(inputs, &MOVE.card[grade][size][outlook.hour])
    for index in range(table.count):
        pad = &table.pads[index]
        if not in_line(pad.cell, cell):
            continue
        if are_neighbours(pad.cell, cell):
            neighbours += 1
            tag_pad(outlook, BESIDE_CARD, index, inputs)
        if pad.card == LOG:
            continue
        lined_up += 1
        tag(inputs, &MOVE.in_line[grade][outlook.pads[index].prospect])
        if can_capture(rules, table, pad, outlook.mover, actions, DEPLOY_LIMIT):
            value = upto(card_value(rules, pad.card, outlook.mover), 6)
            tag(inputs, &MOVE.capture[touches_log(pad)][value][outlook.hour // 2])
    tag(inputs, &MOVE.card_site[size][are_neighbours(cell, ORIGIN)][neighbours][upto(lined_up, 4)])


cdef inline void tag_deploy(
    const Outlook* outlook, int piece, int cell, MoveFeatures* inputs
) noexcept nogil:
    cdef int index = pad_number(outlook.table, cell)
    cdef const Pad* pad = &outlook.table.pads[index]
    cdef int actions = upto(outlook.table.actions_left, 4) - 1
    cdef int direction
    tag_pad(outlook, TAKES_FROG + piece, index, inputs)
    tag(inputs, &MOVE.deploy[piece][actions][pad.deployed][outlook.pads[index].prospect])
    for direction in range(DIRECTIONS if pad.room <= RIPE else 0):
        if pad.neighbour[direction] != NO_PAD:
            tag_pad(outlook, BESIDE_DEPLOY, pad.neighbour[direction], inputs)


cdef inline void tag_landing(
    const Outlook* outlook, int use, int colour, int piece, int index, MoveFeatures* inputs
) noexcept nogil:
    """Of a piece that is sabotaged or jumps."""
    cdef Pad after = outlook.table.pads[index]
    put(&after, piece, colour)
    cdef int leader = strongest(&after)
    cdef int way = 0 if use == TAKES_SABOTAGED else 1 + (use == TAKES_RIVAL_JUMPER)
    if leader == outlook.mover or leader == colour:
        leader = MOVER_LEADS if leader == outlook.mover else OWNER_LEADS
    else:
        leader = NOBODY_LEADS if leader == TIE else OTHER_LEADS
    tag_pad(outlook, use, index, inputs)
    if after.card != LOG:
        tag(
            inputs,
            &MOVE.landing[way][piece][upto(after.room, 2)][leader][touches_log(&after)][
                is_in_reach(outlook.table, &after)
            ],
        )


cdef inline void tag_victim(
    const Outlook* outlook, const Pad* pad, int colour, MoveFeatures* inputs
) noexcept nogil:
    cdef bint jumps = outlook.table.phase == JUMP
    tag(inputs, &MOVE.victim[jumps][strongest(pad) == colour][colour == outlook.front_runner])


cdef inline void tag_sabotage(
    const Outlook* outlook, Move move, MoveFeatures* inputs
) noexcept nogil:
    cdef const Table* table = outlook.table
    cdef int index = pad_number(table, cell_of(move))
    cdef const Pad* pad = &table.pads[index]
    cdef int colour = detail_of(move) >> 2
    cdef int actions = upto(table.actions_left, 4) - 1
    cdef int deploys = (DEPLOY_LIMIT - pad.deployed) * (pad.cell != table.focus)
    tag_pad(outlook, SABOTAGED, index, inputs)
    tag(inputs, &MOVE.sabotage[actions][deploys][outlook.pads[index].prospect])
    tag_victim(outlook, pad, colour, inputs)
    tag_landing(outlook, TAKES_SABOTAGED, colour, FROG, pad.neighbour[detail_of(move) & 3], inputs)


cdef inline void tag_jump(const Outlook* outlook, Move move, MoveFeatures* inputs) noexcept nogil:
    cdef const Table* table = outlook.table
    cdef int colour = detail_of(move) >> 2
    cdef int target = pad_number(table, cell_of(move))
    cdef int use = TAKES_OWN_JUMPER if colour == outlook.mover else TAKES_RIVAL_JUMPER
    if colour != outlook.mover:
        tag_victim(outlook, pad_at(table, table.focus), colour, inputs)
    tag_landing(outlook, use, colour, detail_of(move) & 3, target, inputs)


cdef inline void tag_slide(const Outlook* outlook, Move move, MoveFeatures* inputs) noexcept nogil:
    cdef const Table* table = outlook.table
    cdef int source = pad_number(table, cell_of(move))
    cdef int cell = detail_of(move)
    cdef int neighbours = 0
    cdef int ripe = 0
    cdef const Pad* pad
    cdef int index
    tag_pad(outlook, SLID, source, inputs)
    for index in range(table.count):
        pad = &table.pads[index]
        if index != source and in_line(pad.cell, cell):
            ripe += pad.room <= RIPE and pad.card != LOG
            if are_neighbours(pad.cell, cell):
                neighbours += 1
                tag_pad(outlook, BESIDE_SLIDE, index, inputs)
    cdef int lead = around(outlook.pads[source].lead, 1)
    tag(inputs, &MOVE.slide[are_neighbours(cell, ORIGIN)][neighbours][upto(ripe, 3)][lead])


cdef inline void tag_move(const Outlook* outlook, Move move, MoveFeatures* inputs) noexcept nogil:
    cdef const Table* table = outlook.table
    cdef int verb = verb_of(move)
    inputs.count = 0
    tag(inputs, &MOVE.verb[verb][upto(table.actions_left, 4)][outlook.hour // 2])
    if verb == DO_PLAY:
        tag_play(outlook, move, inputs)
    elif verb == DO_DEPLOY:
        tag_deploy(outlook, detail_of(move), cell_of(move), inputs)
    elif verb == DO_REDEPLOY:
        tag_pad(outlook, GIVES_FROG, pad_number(table, cell_of(move)), inputs)
        tag_deploy(outlook, FROG, detail_of(move), inputs)
    elif verb == DO_SABOTAGE:
        tag_sabotage(outlook, move, inputs)
    elif verb == DO_JUMP:
        tag_jump(outlook, move, inputs)
    elif verb == DO_SLIDE:
        tag_slide(outlook, move, inputs)
    elif verb == DO_BATTLE:
        tag_pad(outlook, FOUGHT_OVER, pad_number(table, cell_of(move)), inputs)
    elif verb == DO_ISAAC:
        tag_pad(outlook, TAKES_ISAAC, pad_number(table, cell_of(move)), inputs)


cdef inline int leading_rival(const Rules* rules, const Table* table, int mover) noexcept nogil:
    cdef int leader = mover == 0
    cdef int colour
    for colour in range(rules.colours):
        if colour != mover and table.players[colour].points > table.players[leader].points:
            leader = colour
    return leader


cdef void tag_moves(
    const Rules* rules, const Table* table, const Move* moves, int count, MoveFeatures* shared,
    MoveFeatures* each,
) noexcept nogil:
    cdef int seats = 1 if rules.solitaire else rules.colours
    cdef int mover = decider(rules, table)
    cdef const Player* player = &table.players[mover]
    cdef Outlook outlook
    cdef int index
    outlook.rules = rules
    outlook.table = table
    outlook.mover = mover
    outlook.hour = upto((table.turns_left + seats - 1) // seats, HOURS - 1)
    outlook.front_runner = leading_rival(rules, table, mover)
    for index in range(table.count):
        size_up(rules, &table.pads[index], mover, &outlook.pads[index])
    cdef int log_lead = around(outlook.pads[pad_number(table, ORIGIN)].lead, 3)
    shared.count = 0
    tag(shared, &MOVE.phase[table.phase][outlook.hour])
    tag(shared, &MOVE.table[table.phase][seats])
    tag(shared, &MOVE.log_lead[table.phase][log_lead][outlook.hour // 2])
    tag(
        shared,
        &MOVE.means[table.phase][upto(table.actions_left, 4)][upto(player.supply[FROG], 3)][
            player.supply[BULLFROG] != 0
        ],
    )
    for index in range(count):
        tag_move(&outlook, moves[index], &each[index])
