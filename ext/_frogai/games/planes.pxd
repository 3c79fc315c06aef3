# What the encodings of games on a bitboard share.

from _frogai.games.bitboard cimport Cells, column_of, row_of, take_cell

cdef enum:
    HEADINGS = 4


cdef inline int heading(int source, int target) noexcept nogil:
    """Of a step along a row or column: 0 to a lower y, 1 to a higher x, and so on round."""
    if row_of(source) == row_of(target):
        return 1 if target > source else 3
    return 2 if target > source else 0


cdef inline void paint(float* plane, int width, Cells cells) noexcept nogil:
    """A plane runs row by row."""
    cdef int cell
    while cells:
        cell = take_cell(&cells)
        plane[row_of(cell) * width + column_of(cell)] = 1
