# Fixed actions and the observation tensor.

cdef struct ActionSpace:
    char place[SQUARES]
    char skip
    char slide[SQUARES][HEADINGS]
    char frog[SQUARES]


cdef struct Tensor:
    float pads[SQUARES]
    float numbers[NUMBERS - 1][SQUARES]
    float symbols[COLOURS][SQUARES]
    float homes[2][SQUARES]
    float frogs[2][SQUARES]
    float unseen[COLOURS][NUMBERS - 1]
    float phase[<int>OVER + 1]
    float turn
    float turns
    float occurrences


cdef ActionSpace ACTION


cdef const char* action_for(Move move) noexcept nogil:
    cdef Action action = action_of(move)
    cdef int square = square_of(move)
    if action == SLIDE:
        return &ACTION.slide[detail_of(move)][heading(detail_of(move), square)]
    if action == SKIP:
        return &ACTION.skip
    return &ACTION.frog[square] if action == FROG else &ACTION.place[square]


cdef void observe_pond(const Pond* pond, int seat, Tensor* seen) noexcept nogil:
    cdef Cells pads = pond.pads
    cdef int square, colour, place, number
    while pads:
        square = take_cell(&pads)
        seen.pads[square] = 1
        seen.numbers[pond.numbers[square] - 1][square] = 1
    for colour in range(COLOURS):
        place = NEUTRAL if colour == NEUTRAL else seats_after(colour, seat, 2)
        paint(seen.symbols[place], WIDTH, pond.symbols[colour])
        for number in range(1, NUMBERS):
            seen.unseen[place][number - 1] = pond.unseen[colour][number]
        if colour != NEUTRAL and has_home(pond, colour):
            seen.homes[place][pond.homes[colour]] = 1
            seen.frogs[place][pond.frogs[colour]] = 1
    seen.phase[pond.phase] = 1
    seen.turn = pond.turn == seat


cdef class FroggyBottomEncoding(Encoding):
    cdef const Rules* rules

    def __init__(self, FroggyBottom engine):
        self.declare(engine, sizeof(ActionSpace), sizeof(Tensor))
        self.rules = &engine.rules

    cdef int action(self, const State* view, int seat, Move move) noexcept nogil:
        return action_for(move) - <const char*>&ACTION

    cdef void observe(self, const State* view, int seat, void* tensor) noexcept nogil:
        cdef const Pond* pond = <const Pond*>view
        cdef Tensor* seen = <Tensor*>tensor
        observe_pond(pond, seat, seen)
        seen.turns = ratio(pond.turns, self.rules.turn_cap)
        if self.rules.repetition_draw and pond.phase == SLIDING:
            seen.occurrences = occurrences(pond, &(<const PondWithHistory*>view).history)
