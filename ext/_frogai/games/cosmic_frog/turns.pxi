# Playing the game: the Action Deck, the course of a turn, and the Outer Dimensions.


cdef inline int cards_in_deck(const Rules* rules, const Table* table) noexcept nogil:
    cdef int cards = table.flux_in_deck + table.splinter_in_deck
    cdef int seat
    for seat in range(rules.setup.players):
        cards += table.frogs[seat].action_cards
    return cards


cdef inline void forget_spending(const Rules* rules, Table* table) noexcept nogil:
    cdef int seat
    for seat in range(rules.setup.players):
        table.frogs[seat].spent = False


cdef inline void forget_turn(const Rules* rules, Table* table) noexcept nogil:
    table.turn = NO_FROG
    table.first_action = 0
    forget_spending(rules, table)


cdef void next_card(const Rules* rules, Table* table) noexcept nogil:
    cdef int seat
    forget_turn(rules, table)
    ask(table, PHASE_CARD, NO_FROG)
    if cards_in_deck(rules, table):
        return
    table.rounds += table.landed != 0
    if not table.landed or table.rounds == rules.setup.round_cap:
        end_game(rules, table)
        return
    table.flux_in_deck = True
    table.splinter_in_deck = True
    for seat in range(rules.setup.players):
        table.frogs[seat].action_cards = rules.setup.action_cards - table.frogs[seat].set_aside


cdef void end_game(const Rules* rules, Table* table) noexcept nogil:
    forget_turn(rules, table)
    forget_waivers(table)
    table.queue_size = 0
    memset(table.queue, 0, sizeof(table.queue))
    memset(&table.action, 0, sizeof(Action))
    memset(&table.combat, 0, sizeof(Combat))
    memset(&table.upheaval, 0, sizeof(Upheaval))
    if rules.setup.land_backs == BACKS_HIDDEN and next_unturned(rules, table):
        ask(table, PHASE_BACKS, NO_FROG)
    else:
        ask(table, PHASE_OVER, NO_FROG)


# ---- A turn

cdef inline void offer_action(Table* table, int seat, int slot) noexcept nogil:
    table.action = Action(slot, seat, seat, False, 0)
    ask(table, PHASE_ACTION, seat)


cdef void begin_turn(const Rules* rules, Table* table, int seat) noexcept nogil:
    cdef Frog* frog = &table.frogs[seat]
    table.turn = seat
    frog.action_cards -= 1
    frog.drained = False
    frog.dormant = False
    if frog.place == OUT_OF_PLAY:
        offer_action(table, seat, FIRST)
        if rules.setup.bounce_back:
            come_back(table, seat)
        else:
            ask(table, PHASE_DRIFT, seat)
    elif frog.place == WAITING:
        put_in_aether(frog)
        ask(table, PHASE_ARRIVE, seat)
    else:
        ask(table, PHASE_SYMBIOSIS, seat)


cdef void list_symbioses(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int other
    if not rules.setup.symbiotic_teammates:
        return
    for other in range(rules.setup.players):
        if are_teammates(rules, table.turn, other) and can_target(rules, table, table.turn, other):
            add(listed, with_detail(MOVE_SWAP, other))


cdef void start_acting(const Rules* rules, Table* table) noexcept nogil:
    regain(&table.frogs[table.turn], usable_siphons(rules, table, table.turn))
    tap_shard(rules, table, table.turn)
    offer_action(table, table.turn, FIRST)


cdef void end_action(const Rules* rules, Table* table) noexcept nogil:
    forget_waivers(table)
    if table.action.slot == SET_ASIDE:
        next_set_aside_action(rules, table)
    elif not in_play(&table.frogs[table.turn]):
        close_turn(table)
    else:
        offer_action(table, table.turn, EXTRA if table.action.slot == FIRST else CLOSING)


cdef void end_turn_early(const Rules* rules, Table* table, bint might_swap) noexcept nogil:
    """After a first action that allows no extra one."""
    if might_swap and rules.setup.corrected:
        forget_waivers(table)
        offer_action(table, table.turn, CLOSING)
    else:
        close_turn(table)


cdef void close_turn(Table* table) noexcept nogil:
    forget_waivers(table)
    memset(&table.action, 0, sizeof(Action))
    if table.frogs[table.turn].place == OUT_OF_PLAY or table.first_action == DEFER:
        table.frogs[table.turn].set_aside += 1
    ask(table, PHASE_TURN_END, table.turn)


cdef void list_turn_end(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int seat = table.subject
    cdef const Frog* frog = &table.frogs[seat]
    cdef bint just_deferred = seat == table.turn and table.first_action == DEFER
    if frog.place == OUT_OF_PLAY and frog.set_aside >= RETURN_CARDS:
        add(listed, MOVE_RETURN)
    if frog.set_aside and in_play(frog) and not just_deferred:
        if place_in_queue(table, seat) == ABSENT:
            add(listed, MOVE_RESUME)
    list_interruptions(rules, table, listed)


cdef void continue_turn_end(const Rules* rules, Table* table) noexcept nogil:
    cdef int seat = seat_after(rules, table.subject, table.turn)
    if seat == NO_FROG:
        next_set_aside_action(rules, table)
    else:
        ask(table, PHASE_TURN_END, seat)


# ---- Set-aside cards. A frog in the queue is in play and has at least one.

cdef inline int place_in_queue(const Table* table, int seat) noexcept nogil:
    cdef int place
    for place in range(table.queue_size):
        if table.queue[place] == seat:
            return place
    return ABSENT


cdef inline void join_queue(Table* table, int seat) noexcept nogil:
    table.queue[table.queue_size] = seat
    table.queue_size += 1


cdef void leave_queue(Table* table, int seat) noexcept nogil:
    cdef int place = place_in_queue(table, seat)
    if place != ABSENT:
        table.queue_size -= 1
        memmove(table.queue + place, table.queue + place + 1, table.queue_size - place)
        table.queue[table.queue_size] = 0


cdef void next_set_aside_action(const Rules* rules, Table* table) noexcept nogil:
    if not table.queue_size:
        memset(&table.action, 0, sizeof(Action))
        next_card(rules, table)
        return
    cdef int seat = table.queue[0]
    cdef Frog* frog = &table.frogs[seat]
    frog.set_aside -= 1
    if not frog.set_aside:
        leave_queue(table, seat)
    if rules.setup.fresh_set_aside_actions:
        forget_spending(rules, table)
    offer_action(table, seat, SET_ASIDE)


# ---- The Outer Dimensions

cdef void banish(Table* table, int seat, int knockback) noexcept nogil:
    cdef Frog* frog = &table.frogs[seat]
    frog.place = OUT_OF_PLAY
    frog.dimension = min(knockback, <int>FARTHEST_DIMENSION)
    frog.oomph = 0
    bury(table, give_up_card(frog))
    leave_queue(table, seat)


cdef void come_closer(const Rules* rules, Table* table, int seat, int dimensions) noexcept nogil:
    if dimensions >= table.frogs[seat].dimension:
        come_back(table, seat)
    else:
        table.frogs[seat].dimension -= dimensions
        end_action(rules, table)


cdef void come_back(Table* table, int seat) noexcept nogil:
    cdef Frog* frog = &table.frogs[seat]
    put_in_aether(frog)
    frog.dimension = 0
    frog.oomph = MAX_OOMPH
    ask(table, PHASE_DISCARD, seat)


cdef void list_discards(const Rules* rules, const Table* table, MoveList* listed) noexcept nogil:
    cdef int cards
    if rules.setup.dimensional_decisions:
        for cards in range(1, table.frogs[table.subject].set_aside + 1):
            add(listed, with_number(MOVE_DISCARD, cards))


cdef inline void discard_for_draws(Table* table, int cards) noexcept nogil:
    table.frogs[table.subject].set_aside -= cards
    start_drawing(table, table.subject, 1 + cards)


cdef void finish_return(const Rules* rules, Table* table) noexcept nogil:
    if table.frogs[table.subject].set_aside:
        join_queue(table, table.subject)
    if table.action.slot:
        end_action(rules, table)
    else:
        continue_turn_end(rules, table)
