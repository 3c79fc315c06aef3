# What a search of Froggy Bottom may leave out: mirrored placements, and all else beside a win.

cdef enum:
    LEFT_TO_RIGHT = 1
    TOP_TO_BOTTOM = 2
    HALF_TURN = LEFT_TO_RIGHT | TOP_TO_BOTTOM


cdef inline int mirrored(int square, int mirror) noexcept nogil:
    cdef int x = WIDTH - 1 - column_of(square) if mirror & LEFT_TO_RIGHT else column_of(square)
    cdef int y = HEIGHT - 1 - row_of(square) if mirror & TOP_TO_BOTTOM else row_of(square)
    return ROW * y + x


cdef inline bint is_symmetric(Cells squares, int mirror) noexcept nogil:
    cdef Cells unchecked = squares
    while unchecked:
        if not holds(squares, mirrored(take_cell(&unchecked), mirror)):
            return False
    return True


cdef Cells distinct_placements(const Pond* pond) noexcept nogil:
    """The empty squares, but only the first of those that a symmetry of the pond makes alike."""
    cdef Cells squares = POND & ~pond.pads
    cdef int mirror, square
    for mirror in range(LEFT_TO_RIGHT, HALF_TURN + 1):
        if (
            is_symmetric(pond.symbols[0], mirror)
            and is_symmetric(pond.symbols[1], mirror)
            and is_symmetric(pond.pads, mirror)
            and not pond.homes_placed
        ):
            for square in range(SQUARES):
                if mirrored(square, mirror) < square:
                    squares &= ~only(square)
    return squares


cdef int list_search_moves(const Rules* rules, const Pond* pond, Move* moves) noexcept nogil:
    cdef int home = pond.homes[pond.turn]
    if pond.phase < REVEAL:
        return list_squares(PLACE, distinct_placements(pond), moves, 0)
    if not pond.symbols[pond.turn] and holds(destinations(rules, pond), home):
        moves[0] = make_move(SKIP, 0, 0) if pond.phase == SLIDING else make_move(FROG, 0, home)
        return 1
    return list_moves(rules, pond, moves)


cdef bint may_end(const Rules* rules, const Pond* pond) noexcept nogil:
    if pond.phase < SLIDING:
        return False
    return not pond.symbols[pond.turn] or pond.turns + 1 == rules.turn_cap
