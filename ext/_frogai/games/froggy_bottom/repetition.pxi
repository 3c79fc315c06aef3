# The history of a race. Search avoids going round in circles by it, and under the option
# `repetition_draw` the third time that a turn starts from one position is a draw.
#
# Earlier positions are found by taking back moves, so the test is exact and a position message
# can carry the history in plain terms.

cdef enum:
    REMEMBERED_STEPS = 80  # two to a turn
    DRAWING_OCCURRENCES = 3
    SHORTEST_CYCLE = 4  # steps: each frog hops back to where it stood


# A slide, a skip (from square 0 to square 0), or the move of a frog.
cdef struct Step:
    UInt8 source
    UInt8 target


# The latest steps since a coin was flipped, which nothing can undo. The oldest comes first.
cdef struct History:
    int64_t count
    Step steps[REMEMBERED_STEPS]


cdef struct PondWithHistory:
    Pond pond
    History history


cdef inline Move take_back(Pond* pond, Step step) noexcept nogil:
    """Undoes the last step, in a race that goes on, and returns it as a move."""
    if pond.phase == SLIDING:
        pond.turns -= 1
        pond.turn = 1 - pond.turn
        pond.phase = MOVING
        pond.frogs[pond.turn] = step.source
        return make_move(FROG, 0, step.target)
    pond.phase = SLIDING
    if step.source == step.target:
        return make_move(SKIP, 0, 0)
    slide(pond, step.target, step.source)
    return make_move(SLIDE, step.source, step.target)


cdef inline bint is_same_position(const Pond* first, const Pond* second) noexcept nogil:
    """Of two ponds with no flip between them. Pads that show the same number are alike."""
    return (
        first.pads == second.pads
        and first.phase == second.phase
        and first.turn == second.turn
        and memcmp(first.frogs, second.frogs, sizeof(first.frogs)) == 0
        and memcmp(first.homes, second.homes, sizeof(first.homes)) == 0
        and memcmp(first.numbers, second.numbers, sizeof(first.numbers)) == 0
    )


cdef inline int occurrences(const Pond* pond, const History* history) noexcept nogil:
    cdef Pond earlier = pond[0]
    cdef int count = 1
    cdef int index
    for index in range(history.count - 1, -1, -1):
        take_back(&earlier, history.steps[index])
        count += is_same_position(&earlier, pond)
    return count


cdef inline uint64_t repetition_key_of(const Pond* pond) noexcept nogil:
    if pond.phase != SLIDING:
        return 0
    return hash_bytes(pond, <const char*>&pond.turns - <const char*>pond) | 1


cdef int list_earlier_turns(const PondWithHistory* state, uint64_t* keys) noexcept nogil:
    cdef Pond earlier = state.pond
    cdef int count = 0
    cdef int index
    for index in range(state.history.count - 1 if earlier.phase != OVER else -1, -1, -1):
        take_back(&earlier, state.history.steps[index])
        keys[count] = repetition_key_of(&earlier)
        count += keys[count] != 0
    return count


cdef inline void remember(History* history, int source, int target) noexcept nogil:
    if history.count == REMEMBERED_STEPS:
        history.count -= 1
        memmove(&history.steps[0], &history.steps[1], history.count * sizeof(Step))
    history.steps[history.count] = Step(source, target)
    history.count += 1


cdef inline void forget(History* history) noexcept nogil:
    if history.count:
        memset(history, 0, sizeof(History))


cdef void play_with_history(const Rules* rules, PondWithHistory* state, Move move) noexcept nogil:
    cdef Pond* pond = &state.pond
    cdef bint is_step = pond.phase == SLIDING or pond.phase == MOVING
    cdef int source = pond.frogs[pond.turn] if pond.phase == MOVING else detail_of(move)
    play(rules, pond, move)
    if not is_step or pond.phase == FLIPPING:
        forget(&state.history)
        return
    remember(&state.history, source, square_of(move))
    if not rules.repetition_draw or pond.phase != SLIDING:
        return
    if occurrences(pond, &state.history) >= DRAWING_OCCURRENCES:
        pond.turn = 1 - pond.turn
        pond.phase = OVER


cdef inline bint may_repeat(const History* history) noexcept nogil:
    """Whether the two steps of this turn could complete a draw."""
    return history.count + 2 >= SHORTEST_CYCLE * (DRAWING_OCCURRENCES - 1)


cdef inline bint is_among(Move move, const Move* moves, int count) noexcept nogil:
    cdef int index
    for index in range(count):
        if moves[index] == move:
            return True
    return False
