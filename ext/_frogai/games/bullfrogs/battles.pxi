# The third step of a turn: battles on full pads, jumps, sinking, and sliding the pond together.


cdef void settle(const Rules* rules, Table* table) noexcept nogil:
    """Goes on to the next battle, or else the next slide, or else the end of the turn."""
    cdef int index
    for index in range(table.count):
        if not table.pads[index].room:
            table.phase = BATTLE
            return
    if log_group(table) != every_pad(table):
        table.phase = SLIDE
    else:
        end_turn(rules, table)


cdef inline int list_battles(const Table* table, Move* moves) noexcept nogil:
    cdef int count = 0
    cdef int index
    for index in range(table.count):
        moves[count] = make_move(DO_BATTLE, table.pads[index].cell, 0)
        count += table.pads[index].room == 0
    return count


cdef inline void start_battle(const Rules* rules, Table* table, int cell) noexcept nogil:
    cdef Pad* pad = pad_at(table, cell)
    table.phase = JUMP
    table.focus = cell
    table.winner = strongest(pad)
    sink_after_last_jump(rules, table, pad)


cdef inline int open_directions(const Table* table, const Pad* sinking) noexcept nogil:
    """A bit for each neighbour that can still take a jumper."""
    cdef int directions = 0
    cdef int direction
    for direction in range(DIRECTIONS):
        directions |= (neighbour(table, sinking, direction).room != 0) << direction
    return directions & ~table.jumped


cdef inline int next_jumpers(const Table* table, const Pad* sinking, int* jumpers) noexcept nogil:
    """Lists, as colour * 4 + piece, the pieces of the class that has priority."""
    cdef int last = table.turn if table.winner == TIE else table.winner
    cdef int count = 0
    cdef int piece, colour
    for piece in range(2):
        for colour in range(COLOURS):
            jumpers[count] = colour * 4 + piece
            count += (colour != last) & (sinking.pieces[piece][colour] != 0)
        if count:
            return count
    jumpers[0] = last * 4 + (FROG if sinking.pieces[FROG][last] else BULLFROG)
    return 1


cdef inline int list_jumps(const Table* table, Move* moves) noexcept nogil:
    cdef const Pad* sinking = pad_at(table, table.focus)
    cdef int jumpers[COLOURS]
    cdef int directions = open_directions(table, sinking)
    cdef int count = 0
    cdef int index, direction
    for index in range(next_jumpers(table, sinking, jumpers)):
        for direction in range(DIRECTIONS):
            moves[count] = make_move(DO_JUMP, sinking.cell + STEP[direction], jumpers[index])
            count += directions >> direction & 1
    return count


cdef inline void jump(
    const Rules* rules, Table* table, int colour, int piece, int target
) noexcept nogil:
    cdef Pad* sinking = pad_at(table, table.focus)
    cdef int direction = 0
    while sinking.cell + STEP[direction] != target:
        direction += 1
    take(sinking, piece, colour)
    put(neighbour(table, sinking, direction), piece, colour)
    table.jumped |= 1 << direction
    sink_after_last_jump(rules, table, sinking)


cdef inline int card_value(const Rules* rules, int card, int winner) noexcept nogil:
    """A card's points, with the bonus for one's own colour."""
    return rules.points[card] + (card // KINDS == winner and not rules.solitaire)


cdef void sink_after_last_jump(const Rules* rules, Table* table, Pad* pad) noexcept nogil:
    if pad.room < pad.spaces and open_directions(table, pad):
        return
    cdef bint under_isaac = pad.cell == table.isaac
    cdef int colour
    for colour in range(COLOURS):
        table.players[colour].supply[FROG] += pad.pieces[FROG][colour]
        table.players[colour].lost_bullfrogs += pad.pieces[BULLFROG][colour]
    table.won[table.winner][pad.card] += 1
    if table.winner != TIE:
        table.players[table.winner].points += card_value(rules, pad.card, table.winner)
    table.focus = table.winner = table.jumped = 0
    lift(table, pad)
    link_neighbours(table)
    if under_isaac:
        table.phase = ISAAC_ADRIFT
    else:
        settle(rules, table)


cdef bint completes_a_line(const Table* table, int source, int target) noexcept nogil:
    """Whether a slide would leave all the cards in one unbroken row or column."""
    cdef int low = target
    cdef int high = target
    cdef int differences = 0
    cdef int index, cell
    for index in range(table.count):
        cell = table.pads[index].cell
        if cell != source:
            differences |= cell ^ target
            low = min(low, cell)
            high = max(high, cell)
    if differences < ROW:
        return high - low == table.count - 1
    return differences & (ROW - 1) == 0 and high - low == (table.count - 1) * ROW


cdef inline bint nearly_a_line(const Table* table) noexcept nogil:
    """Whether at most one pad lies off the Log's row, or off its column."""
    cdef int off_row = 0
    cdef int off_column = 0
    cdef int index
    for index in range(table.count):
        off_row += (table.pads[index].cell ^ ORIGIN) >= ROW
        off_column += (table.pads[index].cell ^ ORIGIN) & (ROW - 1) != 0
    return min(off_row, off_column) <= 1


cdef inline int list_slides(const Table* table, Move* moves) noexcept nogil:
    cdef uint64_t group = log_group(table)
    cdef uint64_t detached = every_pad(table) & ~group
    cdef int cells[MAX_SHORE + 1]
    cdef int cell_count = shore(table, group, cells)
    # The Log and one pad cannot help being a line.
    cdef bint beware = table.count > 2 and nearly_a_line(table)
    cdef int count = 0
    cdef int source, index
    while detached:
        source = table.pads[lowest_bit(detached)].cell
        detached &= detached - 1
        for index in range(cell_count):
            moves[count] = make_move(DO_SLIDE, source, cells[index])
            count += not (beware and completes_a_line(table, source, cells[index]))
    return count


cdef inline void slide(const Rules* rules, Table* table, int source, int target) noexcept nogil:
    cdef Pad* place = pad_at(table, source)
    cdef Pad pad = place[0]
    lift(table, place)
    pad.cell = target
    lay(table, &pad)
    link_neighbours(table)
    if table.isaac == source:
        table.isaac = target
    settle(rules, table)
