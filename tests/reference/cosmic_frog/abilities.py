"""Abilities: the cards, who knows them, and the powers that are not part of one action."""

from tests.reference.cosmic_frog.questions import Move, chance, decide
from tests.reference.cosmic_frog.table import FULL_OOMPH, word

DENIED_TO_PUPPETS = {"possess", "defer", "swap", "blink", "consume", "drain"}


def in_effect(frog):
    return frog.face_up and not frog.dormant


def powers(table, frog):
    """Return the number of each power that the frog may use now."""
    if not in_effect(frog):
        return {}
    printed = table.powers[frog.card.ability]
    if table.is_puppet(frog):
        return {power: printed[power] for power in printed.keys() - DENIED_TO_PUPPETS}
    return printed


def use(table, frog, power):
    """Return the number of a passive power, or 0 if the frog lacks it."""
    if power not in powers(table, frog):
        return 0
    table.seen[f"power {power}"] += 1
    return powers(table, frog)[power]


def die(table, frog, purpose):
    if not in_effect(frog):
        return "white"
    return word(table.faces[frog.card.ability][f"{purpose}_die"])


def reveals(table, frog):
    nullified = table.combat and table.combat.nullified and table.combat.defence.frog is frog
    if not frog.card or frog.face_up or frog.dormant or table.is_puppet(frog) or nullified:
        return []
    return [Move("reveal", frog.card.ability)]


def reveal(table, frog):
    frog.face_up = True
    frog.card.seen_by = set(range(len(table.frogs)))
    table.seen[f"ability {frog.card.ability}"] += 1


def drains(table, frog):
    if "drain" not in powers(table, frog) or frog.drained or frog.oomph == FULL_OOMPH:
        return []
    return [Move("drain", victim) for victim in table.targets(frog) if victim.oomph]


def drain(table, frog, victim):
    oomph = min(use(table, frog, "drain"), victim.oomph, FULL_OOMPH - frog.oomph)
    victim.oomph -= oomph
    frog.oomph += oomph
    frog.drained = True


def ask(table, phase, frog, list_moves, may_reveal=True):
    """Ask until the frog does more than reveal or drain, and charge it for what it chooses."""
    while True:
        moves = table.affordable(frog, list_moves())
        if may_reveal:
            moves += reveals(table, frog)
        move = yield from decide(table, phase, frog, moves)
        if move.verb == "reveal":
            reveal(table, frog)
        elif move.verb == "drain":
            drain(table, frog, move.what)
        else:
            table.pay(frog, move.cost)
            return move


def circle(table, frog):
    if table.dealing or table.options["teammates_see_abilities"]:
        return {owner.seat for owner in frog.vault.owners}
    return {frog.seat}


def look_at(table, verb, frog, card):
    if card.ability:
        candidates = [card.ability]
    else:
        held = [other.card for other in table.frogs if other.card]
        known = {other.ability for other in (*held, *table.offer, *table.ability_deck)}
        candidates = [ability for ability in table.faces if ability not in known]
    move = yield from chance(verb, frog, {Move(verb, ability): 1 for ability in candidates})
    card.ability = move.what
    card.seen_by |= circle(table, frog)


def pick_up(frog):
    card = frog.card
    frog.card, frog.face_up, frog.dormant = None, False, False
    return card


def bury(table, frog):
    table.ability_deck.append(pick_up(frog))


def choose_abilities(table, frogs, draws):
    """Draw cards, let each of the frogs keep one, and bury the rest."""
    table.draws = draws
    while table.draws:
        yield from look_at(table, "draw", frogs[0], table.ability_deck[0])
        table.offer.append(table.ability_deck.popleft())
        table.draws -= 1

    if len(table.offer) == 1:
        frogs[0].card = table.offer.pop()
        return
    for frog in frogs:
        cards = {Move("keep", card.ability): card for card in table.offer}
        move = yield from decide(table, "keep", frog, list(cards))
        for card in table.offer:
            card.seen_by = circle(table, frog)
        frog.card = cards[move]
        table.offer.remove(frog.card)
    table.ability_deck.extend(table.offer)
    table.offer = []


def exchange_cards(frog, other):
    frog.card, other.card = other.card, frog.card
    frog.face_up, other.face_up = other.face_up, frog.face_up
    frog.dormant = other.dormant = False


def look_at_new_cards(table):
    for frog in table.frogs:
        if frog.card and not circle(table, frog) <= frog.card.seen_by:
            yield from look_at(table, "look", frog, frog.card)
