# The rules of Jumping Frog: the state, the legal moves, and what each does.

cdef enum:
    MAX_FROGS = 4
    WIDTH = 7
    LINES = 5  # in rows 1 to 5; a line has as many middle cells
    FAR_BANK = 6
    PILE_ROW = 7
    TILE_KINDS = 3
    MAX_JUMPS = 2

cpdef enum Tile:
    LILY
    LOG
    WATER

cpdef enum Phase:
    FIRST_PLAYER
    LAYING
    PLACING
    PUSHING
    ENDING
    OVER

# The kinds of move. A power is also the number of its bit in `Race.powers`.
cpdef enum Action:
    SPLASH
    LEAP
    CORNER
    JUMP
    SEND
    PLACE
    PUSH
    END
    LAY
    FIRST

cdef Cells BANKS = 0x007F00000000007FULL
cdef Cells MIDDLE = 0x00003E3E3E3E3E00ULL


cdef struct Rules:
    int players
    int start
    int pile
    int heats
    int turn_cap
    int starting_flies
    int tiles[TILE_KINDS]
    int awards[PILE_ROW + 1]  # by row, the golden fly included
    bint clear_after_push
    bint lay_tiles
    Cells entries  # the entry cell of each line
    Cells ends
    Cells board


cdef struct Race:
    Cells tiles[TILE_KINDS]
    int16_t flies[MAX_FROGS]  # plain ones
    UInt8 golden_flies[MAX_FROGS]
    UInt8 frogs[MAX_FROGS]
    UInt8 powers[MAX_FROGS]  # a bit for each that is unused
    UInt8 spare[TILE_KINDS]
    UInt8 phase
    int16_t turns  # completed in this heat
    int16_t heat  # from 1
    UInt8 turn
    UInt8 jumps
    UInt8 splashing
    UInt8 capped_heats


cdef inline Move make_move(Action action, int subject, int cell) noexcept nogil:
    """`subject` is a tile or a seat. A PLACE has the entry cell of its line."""
    return action << 16 | subject << 8 | cell


cdef inline Action action_of(Move move) noexcept nogil:
    return <Action>(move >> 16)


cdef inline int subject_of(Move move) noexcept nogil:
    return move >> 8 & 0xFF


cdef inline int cell_of(Move move) noexcept nogil:
    return move & 0xFF


# ---- The board

cdef inline Cells tiled(const Race* race) noexcept nogil:
    return race.tiles[<int>LILY] | race.tiles[<int>LOG] | race.tiles[<int>WATER]


cdef inline Cells dry(const Rules* rules, const Race* race) noexcept nogil:
    return BANKS | only(rules.pile) | race.tiles[<int>LILY] | race.tiles[<int>LOG]


cdef inline Cells occupied(const Rules* rules, const Race* race) noexcept nogil:
    cdef Cells cells = 0
    cdef int seat
    for seat in range(rules.players):
        cells |= only(race.frogs[seat])
    return cells


cdef inline Cells with_room(const Rules* rules, const Race* race) noexcept nogil:
    """Where one more frog can land: a lily holds one, a log two, and grass any number."""
    cdef Cells one_frog = 0
    cdef Cells two_frogs = 0
    cdef int seat
    for seat in range(rules.players):
        two_frogs |= one_frog & only(race.frogs[seat])
        one_frog |= only(race.frogs[seat])
    cdef Cells full = race.tiles[<int>LILY] & one_frog | race.tiles[<int>LOG] & two_frogs
    return dry(rules, race) & ~full


cdef inline Cells open_lines(const Rules* rules, const Race* race) noexcept nogil:
    """Every cell of the lines whose end cell is empty."""
    cdef Cells free_ends = rules.ends & ~tiled(race)
    cdef Cells row_marks = (free_ends | free_ends >> WIDTH - 1) & 0x0101010101010101ULL
    return row_marks * 0x7F


cdef inline int next_seat(const Rules* rules, int seat) noexcept nogil:
    return 0 if seat + 1 == rules.players else seat + 1


cdef inline int unused_powers(const Race* race, int seat) noexcept nogil:
    return count_cells(race.powers[seat])


cdef inline int score(const Race* race, int seat) noexcept nogil:
    return race.flies[seat] + race.golden_flies[seat] + unused_powers(race, seat)


# ---- Legal moves. Each `list_` function appends to `moves` and returns the new count.

cdef inline int jumps_left(const Race* race) noexcept nogil:
    """Those that the mover can still make this turn, and pay for."""
    if race.flies[race.turn] == 0 and race.golden_flies[race.turn] == 0:
        return race.jumps == 0
    return MAX_JUMPS - race.jumps


cdef inline Cells leaps(Cells frog, Cells frogs) noexcept nogil:
    return (
        leftward(leftward(frog) & frogs)
        | rightward(rightward(frog) & frogs)
        | (frog << ROW & frogs) << ROW
        | (frog >> ROW & frogs) >> ROW
    )


cdef inline Cells aims(const Rules* rules, const Race* race, Action jump) noexcept nogil:
    """The cells that the mover may aim one kind of jump at, safe or not."""
    cdef Cells frog = only(race.frogs[race.turn])
    if jump == JUMP:
        return neighbours(frog) & rules.board
    if not holds(race.powers[race.turn], jump):
        return 0
    if jump == SPLASH:
        return neighbours(frog) & occupied(rules, race)
    if jump == LEAP:
        return leaps(frog, occupied(rules, race)) & rules.board
    return diagonals(frog) & rules.board


cdef inline int splashed_seat(const Rules* rules, const Race* race) noexcept nogil:
    """The lowest other seat whose frog shares the mover's cell, or NOBODY."""
    cdef int seat
    for seat in range(rules.players):
        if seat != race.turn and race.frogs[seat] == race.frogs[race.turn]:
            return seat
    return NOBODY


cdef inline Cells refuges(const Rules* rules, const Race* race) noexcept nogil:
    """Where a frog that the mover has splashed may be sent."""
    return neighbours(only(race.frogs[race.turn])) & with_room(rules, race) & ~only(rules.pile)


cdef inline int list_cells(
    Action action, int subject, Cells cells, Move* moves, int count
) noexcept nogil:
    while cells:
        moves[count] = make_move(action, subject, take_cell(&cells))
        count += 1
    return count


cdef inline int list_tiles(
    const Race* race, Action action, Cells cells, Move* moves, int count
) noexcept nogil:
    cdef int tile
    for tile in range(TILE_KINDS):
        if race.spare[tile]:
            count = list_cells(action, tile, cells, moves, count)
    return count


cdef inline int list_duties(const Rules* rules, const Race* race, Move* moves) noexcept nogil:
    """Lists the moves that are not jumps, from the start of `moves`."""
    if race.splashing:
        return list_cells(SEND, splashed_seat(rules, race), refuges(rules, race), moves, 0)
    if race.phase == LAYING:
        return list_tiles(race, LAY, MIDDLE & ~tiled(race), moves, 0)
    if race.phase == PLACING:
        return list_tiles(race, PLACE, rules.entries & open_lines(rules, race), moves, 0)
    moves[0] = make_move(PUSH if race.phase == PUSHING else END, 0, 0)
    return 1


cdef inline bint may_jump(const Race* race) noexcept nogil:
    return race.phase != LAYING and not race.splashing and jumps_left(race)


cdef inline int list_moves(const Rules* rules, const Race* race, Move* moves) noexcept nogil:
    cdef int count = list_duties(rules, race, moves)
    if may_jump(race):
        count = list_cells(JUMP, 0, aims(rules, race, JUMP), moves, count)
        count = list_cells(SPLASH, 0, aims(rules, race, SPLASH), moves, count)
        count = list_cells(LEAP, 0, aims(rules, race, LEAP), moves, count)
        count = list_cells(CORNER, 0, aims(rules, race, CORNER), moves, count)
    return count


cdef inline int decider(const Rules* rules, const Race* race) noexcept nogil:
    if race.phase == OVER:
        return NOBODY
    if race.phase == FIRST_PLAYER or (race.phase == LAYING and not rules.lay_tiles):
        return CHANCE
    return race.turn


cdef int list_outcomes(
    const Rules* rules, const Race* race, Move* moves, uint32_t* weights
) noexcept nogil:
    cdef int index
    if race.phase == FIRST_PLAYER:
        for index in range(rules.players):
            moves[index] = make_move(FIRST, index, 0)
            weights[index] = 1
        return rules.players
    cdef int count = list_tiles(race, LAY, only(first_cell(MIDDLE & ~tiled(race))), moves, 0)
    for index in range(count):
        weights[index] = race.spare[subject_of(moves[index])]
    return count


# ---- What moves do

cdef void remove_tiles(const Rules* rules, Race* race, Cells cells) noexcept nogil:
    """Returns tiles to the spares, and washes the frogs on them back to the start."""
    cdef int tile, seat
    for tile in range(TILE_KINDS):
        race.spare[tile] += count_cells(race.tiles[tile] & cells)
        race.tiles[tile] &= ~cells
    for seat in range(rules.players):
        if holds(cells, race.frogs[seat]):
            race.frogs[seat] = rules.start


cdef inline void clear_full_river(const Rules* rules, Race* race) noexcept nogil:
    if not rules.ends & ~tiled(race):
        remove_tiles(rules, race, rules.ends)


cdef inline void pass_turn(const Rules* rules, Race* race) noexcept nogil:
    race.turn = next_seat(rules, race.turn)
    race.phase = PLACING
    race.jumps = 0


cdef void end_heat(const Rules* rules, Race* race) noexcept nogil:
    cdef int seat
    cdef bint finished
    for seat in range(rules.players):
        finished = race.frogs[seat] == rules.pile
        race.flies[seat] += rules.awards[row_of(race.frogs[seat])] - finished
        race.golden_flies[seat] += finished
        race.frogs[seat] = rules.start
    remove_tiles(rules, race, rules.entries | rules.ends)
    race.turns = 0
    if race.heat == rules.heats:
        race.jumps = 0
        race.phase = OVER
    else:
        race.heat += 1
        pass_turn(rules, race)


cdef inline void end_turn(const Rules* rules, Race* race) noexcept nogil:
    if race.jumps == 0:
        race.flies[race.turn] += 1
    clear_full_river(rules, race)
    race.turns += 1
    if race.turns == rules.turn_cap:
        race.capped_heats += 1
        end_heat(rules, race)
    else:
        pass_turn(rules, race)


cdef inline void push(const Rules* rules, Race* race) noexcept nogil:
    cdef int entry = first_cell(rules.entries & tiled(race))
    cdef Cells line = whole_row(row_of(entry))
    cdef bint flows_right = column_of(entry) == 0
    cdef Cells moving
    cdef int tile, seat
    for tile in range(TILE_KINDS):
        moving = race.tiles[tile] & line
        race.tiles[tile] ^= moving ^ (moving << 1 if flows_right else moving >> 1)
    for seat in range(rules.players):
        if holds(line, race.frogs[seat]):
            race.frogs[seat] += 1 if flows_right else -1
    if rules.clear_after_push:
        clear_full_river(rules, race)
    race.phase = ENDING


cdef inline void feed_frog(Race* race) noexcept nogil:
    if race.flies[race.turn]:
        race.flies[race.turn] -= 1
    else:
        race.golden_flies[race.turn] -= 1


cdef inline bint splash_goes_on(const Rules* rules, const Race* race) noexcept nogil:
    return splashed_seat(rules, race) != NOBODY and refuges(rules, race) != 0


cdef inline void jump_frog(const Rules* rules, Race* race, Action jump, int cell) noexcept nogil:
    if race.jumps:
        feed_frog(race)
    race.jumps += 1
    if jump != JUMP:
        race.powers[race.turn] ^= 1 << jump
    if jump == SPLASH:
        race.frogs[race.turn] = cell
        race.splashing = splash_goes_on(rules, race)
        return
    race.frogs[race.turn] = cell if holds(with_room(rules, race), cell) else rules.start
    if cell == rules.pile:
        end_heat(rules, race)


cdef inline void put_tile(Race* race, int tile, int cell) noexcept nogil:
    race.spare[tile] -= 1
    race.tiles[tile] |= only(cell)


cdef inline void lay(const Rules* rules, Race* race, int tile, int cell) noexcept nogil:
    put_tile(race, tile, cell)
    # Two, three and four all divide 24, so the first player lays the 25th tile and keeps the turn.
    if tiled(race) == MIDDLE:
        race.phase = PLACING
    elif rules.lay_tiles:
        race.turn = next_seat(rules, race.turn)


cdef inline void play(const Rules* rules, Race* race, Move move) noexcept nogil:
    cdef Action action = action_of(move)
    if action == PLACE:
        put_tile(race, subject_of(move), cell_of(move))
        race.phase = PUSHING
    elif action == PUSH:
        push(rules, race)
    elif action == END:
        end_turn(rules, race)
    elif action == SEND:
        race.frogs[subject_of(move)] = cell_of(move)
        race.splashing = splash_goes_on(rules, race)
    elif action == LAY:
        lay(rules, race, subject_of(move), cell_of(move))
    elif action == FIRST:
        race.turn = subject_of(move)
        race.phase = LAYING
    else:
        jump_frog(rules, race, action, cell_of(move))
