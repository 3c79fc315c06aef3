# What a search of Jumping Frog may leave out: other orders of one turn, and needless falls.

cdef inline Cells before_placing(const Rules* rules, const Race* race, Action jump) noexcept nogil:
    """The aims of a jump that cannot as well wait until after the push.

    The last jump of a turn can wait if no push could move a row that it depends on.
    """
    cdef Cells lines = open_lines(rules, race)
    cdef bint push_clears = rules.clear_after_push and count_cells(lines) == WIDTH
    if jumps_left(race) > 1 or push_clears or holds(lines, race.frogs[race.turn]):
        return rules.board
    if jump == SPLASH or jump == LEAP:
        lines |= neighbours(lines)
    return lines | only(rules.pile)


cdef inline Cells before_pushing(const Rules* rules, const Race* race, Action jump) noexcept nogil:
    """The aims of a jump that involves the new tile. Any other could have come before it."""
    cdef Cells new_tile = rules.entries & dry(rules, race)
    if new_tile & occupied(rules, race):
        return rules.board
    return neighbours(new_tile) if jump == SPLASH else new_tile


cdef inline Cells timely_aims(const Rules* rules, const Race* race, Action jump) noexcept nogil:
    cdef Cells cells = aims(rules, race, jump)
    if cells and race.phase == PLACING:
        return cells & before_placing(rules, race, jump)
    if cells and race.phase == PUSHING:
        return cells & before_pushing(rules, race, jump)
    return cells


cdef int list_search_moves(const Rules* rules, const Race* race, Move* moves) noexcept nogil:
    cdef int count = list_duties(rules, race, moves)
    if not may_jump(race):
        return count
    cdef Cells safe = with_room(rules, race)
    cdef Cells plain = timely_aims(rules, race, JUMP)
    cdef Cells falls = plain & ~safe
    # All falls end on the start space. One plain fall stands for the rest and saves a power, and
    # from the start space itself a fall only wastes a fly.
    cdef bint at_start = race.frogs[race.turn] == rules.start
    cdef Cells worthwhile = safe if falls or at_start else rules.board
    if falls and not at_start:
        plain = plain & safe | only(first_cell(falls))
    else:
        plain &= safe
    count = list_cells(JUMP, 0, plain, moves, count)
    count = list_cells(CORNER, 0, timely_aims(rules, race, CORNER) & worthwhile, moves, count)
    count = list_cells(LEAP, 0, timely_aims(rules, race, LEAP) & worthwhile, moves, count)
    return list_cells(SPLASH, 0, timely_aims(rules, race, SPLASH), moves, count)


cdef bint may_end(const Rules* rules, const Race* race) noexcept nogil:
    if race.heat < rules.heats:
        return False
    cdef int rows = jumps_left(race)
    if rows and holds(race.powers[race.turn], LEAP):
        rows += 1
    return race.turns + 1 == rules.turn_cap or row_of(race.frogs[race.turn]) + rows >= PILE_ROW
