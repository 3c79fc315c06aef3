# The layout of the cards: finding, laying and lifting pads, and what is connected to the Log.

cdef enum:
    MAX_SHORE = 2 * MAX_PADS + 2


cdef inline Pad* pad_at(const Table* table, int cell) noexcept nogil:
    """The pad in a cell that is known to hold one."""
    cdef Pad* pad = <Pad*>table.pads
    while pad.cell != cell:
        pad += 1
    return pad


cdef inline int pad_number(const Table* table, int cell) noexcept nogil:
    return pad_at(table, cell) - table.pads


cdef inline Pad* neighbour(const Table* table, const Pad* pad, int direction) noexcept nogil:
    return <Pad*>&table.pads[pad.neighbour[direction]]


cdef inline bint in_line(int cell, int other) noexcept nogil:
    return (cell ^ other) < ROW or (cell ^ other) & (ROW - 1) == 0


cdef inline void link_neighbours(Table* table) noexcept nogil:
    cdef Pad* pads = table.pads
    cdef int count = table.count
    cdef int below = 0
    cdef int index
    for index in range(count):
        memset(pads[index].neighbour, NO_PAD, DIRECTIONS)
    for index in range(count):
        if pads[index + 1].cell == pads[index].cell + 1:
            pads[index].neighbour[RIGHT] = index + 1
            pads[index + 1].neighbour[LEFT] = index
        while below < count and pads[below].cell < pads[index].cell + ROW:
            below += 1
        if pads[below].cell == pads[index].cell + ROW:
            pads[index].neighbour[DOWN] = below
            pads[below].neighbour[UP] = index


cdef inline void lay(Table* table, const Pad* pad) noexcept nogil:
    """Adds a pad in its place in the order. The caller then links the neighbours."""
    cdef int index = table.count
    while index and table.pads[index - 1].cell > pad.cell:
        table.pads[index] = table.pads[index - 1]
        index -= 1
    table.pads[index] = pad[0]
    table.count += 1


cdef inline void lay_card(const Rules* rules, Table* table, int card, int cell) noexcept nogil:
    cdef Pad pad
    memset(&pad, 0, sizeof(Pad))
    pad.cell = cell
    pad.card = card
    pad.spaces = rules.spaces[card]
    pad.room = pad.spaces
    lay(table, &pad)
    link_neighbours(table)


cdef inline void lift(Table* table, Pad* pad) noexcept nogil:
    """Takes a pad away. The caller then links the neighbours."""
    memmove(pad, pad + 1, (&table.pads[table.count] - pad) * sizeof(Pad))
    table.count -= 1


cdef inline uint64_t every_pad(const Table* table) noexcept nogil:
    return (1ULL << table.count) - 1


cdef inline uint64_t log_group(const Table* table) noexcept nogil:
    """A bit for each pad that is connected to the Log."""
    cdef uint64_t group = 1ULL << (pad_at(table, ORIGIN) - table.pads)
    cdef uint64_t done = 1ULL << NO_PAD
    cdef int index, direction
    while group & ~done:
        index = lowest_bit(group & ~done)
        done |= 1ULL << index
        for direction in range(DIRECTIONS):
            group |= 1ULL << table.pads[index].neighbour[direction]
    return group & every_pad(table)


cdef inline int shore(const Table* table, uint64_t group, int* cells) noexcept nogil:
    """Lists the empty cells that touch a connected group of pads. `cells` needs one to spare."""
    # A group spans under 64 cells each way, so coordinates modulo 64 tell its cells apart.
    cdef uint64_t listed[64]
    cdef const Pad* pad
    cdef uint64_t column
    cdef int direction, cell, row
    cdef int count = 0
    memset(listed, 0, sizeof(listed))
    while group:
        pad = &table.pads[lowest_bit(group)]
        group &= group - 1
        for direction in range(DIRECTIONS):
            cell = pad.cell + STEP[direction]
            row = cell >> 7 & 63
            column = 1ULL << (cell & 63)
            cells[count] = cell
            count += (pad.neighbour[direction] == NO_PAD) & (listed[row] & column == 0)
            listed[row] |= column
    return count
