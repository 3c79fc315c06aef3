# Ability cards: how they change hands, and who knows which is where.

cdef enum:
    CARD_PLACES = MAX_SEATS + ABILITIES + MAX_OFFER


cdef inline Card* card_at(const Table* table, int place) noexcept nogil:
    """Numbers the places for a card: with the frogs, in the deck and on offer."""
    if place < MAX_SEATS:
        return <Card*>&table.frogs[place].card
    if place < MAX_SEATS + ABILITIES:
        return <Card*>&table.deck[place - MAX_SEATS]
    return <Card*>&table.offer[place - MAX_SEATS - ABILITIES]


cdef inline int audience(const Rules* rules, const Table* table) noexcept nogil:
    """The subject's circle. A team chooses its first cards together, whatever it hides later."""
    if table.frogs[table.subject].place == WAITING:
        return rules.members[rules.setup.side[table.subject]]
    return rules.circle[table.subject]


# ---- Knowledge

cdef void list_unplaced(const Table* table, Move move, MoveList* listed) noexcept nogil:
    """Lists a move for each ability that an unknown card could be."""
    cdef int placed = 0
    cdef int index
    for index in range(CARD_PLACES):
        placed |= 1 << card_at(table, index).ability
    for index in range(1, ABILITIES + 1):
        if not placed >> index & 1:
            add(listed, with_detail(move, index))


cdef inline void list_identities(
    const Table* table, const Card* card, Move move, MoveList* listed
) noexcept nogil:
    if card.ability == UNKNOWN:
        list_unplaced(table, move, listed)
    else:
        add(listed, with_detail(move, card.ability))


cdef inline void show(Card* card, int ability, int seats) noexcept nogil:
    """The ability is UNKNOWN in a masked move, which tells nothing new."""
    card.seen_by |= seats
    if ability != UNKNOWN:
        card.ability = ability


cdef inline const Card* card_in_question(const Table* table) noexcept nogil:
    """The card that is being drawn or looked at."""
    if table.phase == PHASE_DRAW:
        return &table.deck[0]
    return &table.frogs[table.subject].card


cdef inline void hide_card(Card* card, UInt8 viewer) noexcept nogil:
    cdef bint is_hidden = (card.ability != NO_CARD) & (card.seen_by & viewer == 0)
    card.ability = UNKNOWN if is_hidden else card.ability


cdef void hide_cards(Table* table, int seat) noexcept nogil:
    """Not by `card_at`, so that it is done without branches."""
    cdef int place
    for place in range(MAX_SEATS):
        hide_card(&table.frogs[place].card, 1 << seat)
    for place in range(ABILITIES):
        hide_card(&table.deck[place], 1 << seat)
    for place in range(MAX_OFFER):
        hide_card(&table.offer[place], 1 << seat)


cdef void guess_cards(Table* table, Random* random) noexcept nogil:
    """Names each unknown card that someone has seen. The rest are left to chance."""
    cdef Move unplaced[ABILITIES]
    cdef MoveList pool = MoveList(&unplaced[0], 0)
    cdef Card* card
    cdef int place, pick
    list_unplaced(table, 0, &pool)
    for place in range(CARD_PLACES):
        card = card_at(table, place)
        if card.ability == UNKNOWN and card.seen_by:
            pick = random_below(random, pool.count)
            card.ability = detail_of(unplaced[pick])
            pool.count -= 1
            unplaced[pick] = unplaced[pool.count]


# ---- Revealing

cdef inline bint can_reveal(const Table* table, int seat) noexcept nogil:
    cdef const Frog* frog = &table.frogs[seat]
    if frog.face_up or frog.dormant or frog.card.ability == NO_CARD:
        return False
    return not (table.combat.nullified and seat == table.combat.defender)


cdef inline void list_reveals(const Table* table, MoveList* listed) noexcept nogil:
    """A puppet's decisions are its possessor's, who cannot turn its card."""
    cdef int seat = frog_asked(table)
    if can_reveal(table, seat) and not is_puppet(table, seat):
        list_identities(table, &table.frogs[seat].card, MOVE_REVEAL, listed)


cdef void reveal(const Rules* rules, Table* table, int seat, int ability) noexcept nogil:
    cdef Frog* frog = &table.frogs[seat]
    frog.face_up = True
    show(&frog.card, ability, rules.everyone)
    table.combat.passed = False
    if seat != table.subject or is_puppet(table, seat):
        return
    # These two gains come just before the frog is asked, so it may still claim them.
    if table.phase == PHASE_ACTION and table.action.slot == FIRST:
        tap_shard(rules, table, seat)
    elif table.phase == PHASE_FLUX:
        regain(frog, perk(rules, table, seat, POWER_FLUX_FEED))


# ---- Drawing, keeping and burying

cdef inline Card take_card(Card* cards, UInt8* count, int index) noexcept nogil:
    cdef Card card = cards[index]
    count[0] -= 1
    memmove(cards + index, cards + index + 1, (count[0] - index) * sizeof(Card))
    cards[count[0]] = Card(NO_CARD, 0)
    return card


cdef inline Card give_up_card(Frog* frog) noexcept nogil:
    cdef Card card = frog.card
    frog.card = Card(NO_CARD, 0)
    frog.face_up = False
    frog.dormant = False
    return card


cdef inline void bury(Table* table, Card card) noexcept nogil:
    table.deck[table.deck_size] = card
    table.deck_size += 1


cdef inline void put_on_offer(Table* table, Card card) noexcept nogil:
    table.offer[table.offer_size] = card
    table.offer_size += 1


cdef inline void start_drawing(Table* table, int seat, int draws) noexcept nogil:
    table.draws = draws
    ask(table, PHASE_DRAW, seat)


cdef void draw_card(const Rules* rules, Table* table, int ability) noexcept nogil:
    show(&table.deck[0], ability, audience(rules, table))
    put_on_offer(table, take_card(table.deck, &table.deck_size, 0))
    table.draws -= 1
    if table.draws:
        return
    if table.offer_size == 1:
        hand_over(rules, table, 0)
    else:
        table.phase = PHASE_KEEP


cdef void list_keeps(const Table* table, MoveList* listed) noexcept nogil:
    cdef bint any_unknown = False
    cdef int index
    for index in range(table.offer_size):
        if table.offer[index].ability == UNKNOWN:
            any_unknown = True
        else:
            add(listed, with_detail(MOVE_KEEP, table.offer[index].ability))
    if any_unknown:
        list_unplaced(table, MOVE_KEEP, listed)


cdef inline int find_on_offer(const Table* table, int ability) noexcept nogil:
    cdef int index
    for index in range(table.offer_size):
        if table.offer[index].ability == ability:
            return index
    return ABSENT


cdef void keep_card(const Rules* rules, Table* table, int ability) noexcept nogil:
    # Nobody outside the circle can follow a card through the choice.
    cdef int index
    for index in range(table.offer_size):
        table.offer[index].seen_by = audience(rules, table)
        if ability == UNKNOWN:
            table.offer[index].ability = UNKNOWN
    index = find_on_offer(table, ability)
    if index == ABSENT:
        index = find_on_offer(table, UNKNOWN)
        table.offer[index].ability = ability
    hand_over(rules, table, index)


cdef void hand_over(const Rules* rules, Table* table, int index) noexcept nogil:
    """Gives the subject a card from the offer, and goes back to whatever called for one."""
    cdef int seat = table.subject
    cdef int side = rules.setup.side[seat]
    cdef bint dealing = table.frogs[seat].place == WAITING
    cdef int later_teammates = rules.members[side] >> seat + 1
    table.frogs[seat].card = take_card(table.offer, &table.offer_size, index)
    if dealing and later_teammates:
        table.subject = seat + 1 + lowest_bit(later_teammates)
        return
    while table.offer_size:
        bury(table, take_card(table.offer, &table.offer_size, 0))
    if dealing:
        deal(rules, table, side + 1)
    elif table.turn == NO_FROG:
        spread_flux(rules, table, seat + 1)
    else:
        ask(table, PHASE_ENTER, seat)


# ---- Swapping

cdef void swap_cards(const Rules* rules, Table* table, int other) noexcept nogil:
    cdef Frog* frog = &table.frogs[table.subject]
    cdef Frog* partner = &table.frogs[other]
    frog.card, partner.card = partner.card, frog.card
    frog.face_up, partner.face_up = partner.face_up, frog.face_up
    frog.dormant = table.phase == PHASE_ACTION  # by the power, and not by symbiosis
    partner.dormant = False
    next_look(rules, table)


cdef void next_look(const Rules* rules, Table* table) noexcept nogil:
    cdef const Card* card
    cdef int seat
    for seat in range(rules.setup.players):
        card = &table.frogs[seat].card
        if card.ability != NO_CARD and rules.circle[seat] & ~card.seen_by:
            ask(table, PHASE_LOOK, seat)
            return
    if table.action.slot:
        close_turn(table)
    else:
        start_acting(rules, table)


cdef void look(const Rules* rules, Table* table, int ability) noexcept nogil:
    show(&table.frogs[table.subject].card, ability, rules.circle[table.subject])
    next_look(rules, table)
