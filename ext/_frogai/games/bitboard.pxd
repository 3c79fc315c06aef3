# Sets of cells on a board of at most 8 by 8. Cell x,y is bit 8 * y + x.

from libc.stdint cimport uint64_t

from _frogai.bits cimport count_bits, lowest_bit

ctypedef uint64_t Cells

cdef enum:
    ROW = 8  # the step from a cell to the one in the next row


cdef inline Cells only(int cell) noexcept nogil:
    return <Cells>1 << cell


cdef inline bint holds(Cells cells, int cell) noexcept nogil:
    return cells >> cell & 1


cdef inline int count_cells(Cells cells) noexcept nogil:
    return count_bits(cells)


cdef inline int first_cell(Cells cells) noexcept nogil:
    """Of a set that is not empty."""
    return lowest_bit(cells)


cdef inline int take_cell(Cells* cells) noexcept nogil:
    """Removes and returns the first cell of a set that is not empty."""
    cdef int cell = first_cell(cells[0])
    cells[0] &= cells[0] - 1
    return cell


cdef inline int row_of(int cell) noexcept nogil:
    return cell >> 3


cdef inline int column_of(int cell) noexcept nogil:
    return cell & 7


cdef inline Cells whole_row(int row) noexcept nogil:
    return <Cells>0xFF << ROW * row


# The shifts below never wrap round, but may leave a board that is smaller than 8 by 8.

cdef inline Cells leftward(Cells cells) noexcept nogil:
    return cells >> 1 & 0x7F7F7F7F7F7F7F7FULL


cdef inline Cells rightward(Cells cells) noexcept nogil:
    return cells << 1 & 0xFEFEFEFEFEFEFEFEULL


cdef inline Cells neighbours(Cells cells) noexcept nogil:
    return leftward(cells) | rightward(cells) | cells << ROW | cells >> ROW


cdef inline Cells diagonals(Cells cells) noexcept nogil:
    cdef Cells beside = leftward(cells) | rightward(cells)
    return beside << ROW | beside >> ROW
