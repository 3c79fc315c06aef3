# Powers that target another frog, and those that may be used out of turn.


cdef inline int frog_asked(const Table* table) noexcept nogil:
    return table.aim.target if table.aim.power else table.subject


# ---- Targeting: `possess`, `swap` and `drain`

cdef inline int toll(const Rules* rules, const Table* table, int target) noexcept nogil:
    return effect(rules, table, target, POWER_TOLL)


cdef inline int toll_on_powers(const Rules* rules, const Table* table, int target) noexcept nogil:
    return toll(rules, table, target) if rules.setup.corrected else 0


cdef inline int budget_to_aim(
    const Rules* rules, const Table* table, int seat, int name
) noexcept nogil:
    """What a frog has left for a toll once it has paid for the power, or less than 0."""
    cdef int cost = price(rules, table, seat, name)
    if cost == ABSENT or is_puppet(table, seat):
        return -1
    if name == POWER_POSSESS:
        return budget_for(rules, table, POSSESS) - cost
    if name == POWER_SWAP and table.first_action == RECOVER:
        return -cost  # a turn in which a frog recovers is one in which it spends nothing
    return table.frogs[seat].oomph - cost


cdef inline void list_targets(
    const Rules* rules, const Table* table, int seat, int name, Move move, MoveList* listed
) noexcept nogil:
    cdef int budget = budget_to_aim(rules, table, seat, name)
    cdef int other
    if budget < 0:
        return
    for other in range(rules.setup.players):
        if can_target(rules, table, seat, other) and toll_on_powers(rules, table, other) <= budget:
            if name != POWER_DRAIN or table.frogs[other].oomph:
                add(listed, with_detail(move, other))


cdef void take_aim(const Rules* rules, Table* table, int name, int target) noexcept nogil:
    if rules.setup.corrected:
        table.aim = Aim(name, target)
    else:
        use_on(rules, table, table.subject, name, target)


cdef int list_search_answers(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    """Search's moves for the target of a power: only a card with a toll is worth revealing."""
    cdef const Face* face = &rules.setup.faces[table.frogs[table.aim.target].card.ability]
    cdef int count = list_moves(rules, table, moves)
    return count if face.powers[<int>POWER_TOLL] != ABSENT else 1


cdef void follow_through(const Rules* rules, Table* table) noexcept nogil:
    """The target has had its chance to reveal, which may have priced the subject out."""
    cdef Aim aim = table.aim
    cdef int budget = budget_to_aim(rules, table, table.subject, aim.power)
    table.aim = Aim(0, 0)
    if toll_on_powers(rules, table, aim.target) <= budget:
        use_on(rules, table, table.subject, aim.power, aim.target)


cdef void use_on(const Rules* rules, Table* table, int seat, int name, int target) noexcept nogil:
    pay(table, seat, toll_on_powers(rules, table, target))
    if rules.setup.corrected:
        exert(rules, table, target, POWER_TOLL)
    if name == POWER_POSSESS:
        possess(rules, table, target)
        return
    activate(rules, table, seat, name)
    if name == POWER_SWAP:
        swap_cards(rules, table, target)
    else:
        drain(rules, table, seat, target)


# ---- Powers that regain Oomph, on any frog's turn

cdef inline void list_drains(
    const Rules* rules, const Table* table, int seat, MoveList* listed
) noexcept nogil:
    if not table.frogs[seat].drained and table.frogs[seat].oomph < MAX_OOMPH:
        list_targets(rules, table, seat, POWER_DRAIN, MOVE_DRAIN, listed)


cdef void drain(const Rules* rules, Table* table, int seat, int other) noexcept nogil:
    cdef Frog* frog = &table.frogs[seat]
    cdef Frog* victim = &table.frogs[other]
    cdef int oomph = power(rules, table, seat, POWER_DRAIN)
    oomph = min(oomph, <int>victim.oomph, MAX_OOMPH - frog.oomph)
    victim.oomph -= oomph
    frog.oomph += oomph
    frog.drained = True


cdef inline void list_refreshments(
    const Rules* rules, const Table* table, int seat, MoveList* listed
) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    if can_use(rules, table, seat, POWER_CONSUME) and not is_puppet(table, seat):
        if frog.oomph < MAX_OOMPH and topmost_barren(frog) != ABSENT:
            add(listed, MOVE_CONSUME)
    list_drains(rules, table, seat, listed)


cdef void consume(const Rules* rules, Table* table, int seat) noexcept nogil:
    cdef Frog* frog = &table.frogs[seat]
    activate(rules, table, seat, POWER_CONSUME)
    cough_up(frog, topmost_barren(frog))
    regain(frog, power(rules, table, seat, POWER_CONSUME))


cdef inline void list_interruptions(
    const Rules* rules, const Table* table, MoveList* listed
) noexcept nogil:
    """What a frog is asked while another's combat begins, or a turn ends."""
    list_drains(rules, table, table.subject, listed)
    if rules.setup.ask_bystanders:
        list_reveals(table, listed)


# ---- Interjections: what a frog at a real table may do at any moment, without being asked

cdef int list_interjections(const Rules* rules, const Table* table, Move* moves) noexcept nogil:
    cdef MoveList listed = MoveList(moves, 0)
    # These are one step in the rulebook, though several moves here.
    cdef bint mid_step = table.aim.power or table.combat.shift or table.combat.picks
    cdef int seat, first, index
    if table.phase == PHASE_BACKS or table.phase == PHASE_OVER:
        return 0
    for seat in range(rules.setup.players):
        first = listed.count
        if can_reveal(table, seat):
            list_identities(table, &table.frogs[seat].card, MOVE_REVEAL, &listed)
        if not mid_step:
            list_refreshments(rules, table, seat, &listed)
        for index in range(first, listed.count):
            moves[index] = with_number(moves[index] | FLAG, seat)
    return listed.count


cdef inline bint is_interjection(Move move) noexcept nogil:
    return is_flagged(move) and kind_of(move) in (MOVE_REVEAL, MOVE_DRAIN, MOVE_CONSUME)


cdef void interject(const Rules* rules, Table* table, Move move) noexcept nogil:
    cdef int seat = number_of(move)
    if kind_of(move) == MOVE_REVEAL:
        reveal(rules, table, seat, detail_of(move))
    elif kind_of(move) == MOVE_DRAIN:
        use_on(rules, table, seat, POWER_DRAIN, detail_of(move))
    else:
        consume(rules, table, seat)
