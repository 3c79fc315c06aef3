# Fixed actions and the observation tensor.

cdef enum:
    PLANE = (PILE_ROW + 1) * WIDTH
    POWER_KINDS = 3


cdef struct ActionSpace:
    char jump[<int>SEND + 1][HEADINGS]  # by `Action`: the powers, the plain jump, and a send
    char place[TILE_KINDS][LINES]
    char push
    char end
    char lay[TILE_KINDS][LINES][LINES]


cdef struct FrogTensor:
    float present
    float turn
    float flies
    float golden_flies
    float powers[POWER_KINDS]


cdef struct Tensor:
    float tiles[TILE_KINDS][PLANE]
    float banks[PLANE]
    float pile[PLANE]
    float entries[PLANE]
    float frogs[MAX_FROGS][PLANE]
    FrogTensor players[MAX_FROGS]
    float spare[TILE_KINDS]
    float phase[<int>OVER + 1]
    float jumps
    float splashing
    float turns
    float heats_left


cdef ActionSpace ACTION


cdef const char* action_for(const Race* race, Move move) noexcept nogil:
    cdef Action action = action_of(move)
    cdef int cell = cell_of(move)
    cdef int frog = race.frogs[race.turn]
    if action == PUSH:
        return &ACTION.push
    if action == END:
        return &ACTION.end
    if action == PLACE:
        return &ACTION.place[subject_of(move)][row_of(cell) - 1]
    if action == LAY:
        return &ACTION.lay[subject_of(move)][row_of(cell) - 1][column_of(cell) - 1]
    if action == CORNER:
        return &ACTION.jump[<int>CORNER][2 * (cell > frog) + (column_of(cell) > column_of(frog))]
    return &ACTION.jump[<int>action][heading(frog, cell)]


cdef void observe_frog(const Race* race, int seat, FrogTensor* seen) noexcept nogil:
    cdef int power
    seen.present = 1
    seen.turn = race.turn == seat
    seen.flies = ratio(race.flies[seat], 40)
    seen.golden_flies = race.golden_flies[seat]
    for power in range(POWER_KINDS):
        seen.powers[power] = holds(race.powers[seat], power)


cdef class JumpingFrogEncoding(Encoding):
    cdef const Rules* rules

    def __init__(self, JumpingFrog engine):
        self.declare(engine, sizeof(ActionSpace), sizeof(Tensor))
        self.rules = &engine.rules

    cdef int action(self, const State* view, int seat, Move move) noexcept nogil:
        return action_for(<const Race*>view, move) - <const char*>&ACTION

    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil:
        cdef const Rules* rules = self.rules
        cdef const Race* race = <const Race*>view
        cdef Tensor* seen = <Tensor*>tensor
        cdef int tile, frog, place
        for tile in range(TILE_KINDS):
            paint(seen.tiles[tile], WIDTH, race.tiles[tile])
            seen.spare[tile] = ratio(race.spare[tile], 4)
        paint(seen.banks, WIDTH, BANKS)
        paint(seen.pile, WIDTH, only(rules.pile))
        paint(seen.entries, WIDTH, rules.entries)
        for frog in range(rules.players):
            place = seats_after(frog, seat, rules.players)
            paint(seen.frogs[place], WIDTH, only(race.frogs[frog]))
            observe_frog(race, frog, &seen.players[place])
        seen.phase[race.phase] = 1
        seen.jumps = race.jumps
        seen.splashing = race.splashing
        seen.turns = ratio(race.turns, rules.turn_cap)
        seen.heats_left = rules.heats - race.heat
