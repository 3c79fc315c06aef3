"""Abilities: the cards, who knows them, and the powers that are not part of one action."""

from tests.reference.cosmic_frog.questions import PASS, Move, chance, decide
from tests.reference.cosmic_frog.table import FULL_OOMPH, word
from tests.reference.cosmic_frog.terrain import BARREN

DENIED_TO_PUPPETS = {"possess", "defer", "swap", "blink", "consume", "drain"}


def in_effect(frog):
    return frog.face_up and not frog.dormant


def powers(table, frog):
    """Return the amount and price of each power that the frog may use now."""
    if not in_effect(frog):
        return {}
    printed = table.powers[frog.card.ability]
    if table.is_puppet(frog):
        return {power: printed[power] for power in printed.keys() - DENIED_TO_PUPPETS}
    return printed


def prices(table, frog):
    return {power: terms.price for power, terms in powers(table, frog).items()}


def use(table, frog, power):
    """Return the amount of a power, or 0 if the frog lacks it."""
    if power not in powers(table, frog):
        return 0
    table.seen[f"power {power}"] += 1
    return powers(table, frog)[power].amount


def gain(table, frog, power):
    """Return the Oomph that a power yields once its price is taken off."""
    return max(0, use(table, frog, power) - prices(table, frog).get(power, 0))


def would_act(table, frog, power):
    """Return whether a power that needs no move would act now."""
    price = prices(table, frog).get(power)
    return price is not None and price <= table.available_oomph(frog) and power not in frog.waived


def strength(table, frog, power):
    return powers(table, frog)[power].amount if would_act(table, frog, power) else 0


def let_act(table, frog, power):
    if not would_act(table, frog, power):
        return False
    use(table, frog, power)
    table.pay(frog, prices(table, frog)[power])
    return True


def waivers(table, frog, *names):
    acting = [power for power in names if would_act(table, frog, power)]
    return [Move("waive", power) for power in acting if prices(table, frog)[power]]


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


def toll_on_powers(table, target):
    return strength(table, target, "toll") if table.corrected else 0


def targets(table, frog, power, oomph):
    """Return the moves that use a power on another frog. Their cost leaves out any toll."""
    cost = prices(table, frog).get(power)
    if cost is None:
        return []
    others = [o for o in table.targets(frog) if cost + toll_on_powers(table, o) <= oomph]
    return [Move(power, other, cost=cost) for other in others]


def aim(table, phase, frog, move, oomph):
    """Return whether a power on another frog is paid for, since that frog may reveal a toll."""
    target = move.what
    if table.corrected:
        table.aim = move
        answer = yield from decide(table, phase, target, [PASS, *reveals(table, target)], frog)
        table.aim = None
        if answer != PASS:
            reveal(table, target)
    cost = move.cost + toll_on_powers(table, target)
    if cost > oomph:
        table.seen["power called off"] += 1
        return False
    table.pay(frog, cost)
    if table.corrected and let_act(table, target, "toll"):
        table.seen[f"toll on {move.verb}"] += 1
    return True


def drains(table, frog):
    if frog.drained or frog.oomph == FULL_OOMPH:
        return []
    return [move for move in targets(table, frog, "drain", frog.oomph) if move.what.oomph]


def drain(table, phase, frog, move):
    if (yield from aim(table, phase, frog, move, frog.oomph)):
        victim = move.what
        oomph = min(use(table, frog, "drain"), victim.oomph, FULL_OOMPH - frog.oomph)
        victim.oomph -= oomph
        frog.oomph += oomph
        frog.drained = True


def consumes(table, frog):
    cost = prices(table, frog).get("consume")
    if cost is None or frog.oomph == FULL_OOMPH or BARREN not in frog.gullet:
        return []
    return [Move("consume", cost=cost)]


def refreshments(table, frog):
    """Return the ways to regain Oomph just before spending it out of turn."""
    return drains(table, frog) + consumes(table, frog) if table.corrected else []


def lose_topmost_barren(frog):
    del frog.gullet[max(height for height, tile in enumerate(frog.gullet) if tile == BARREN)]


ASIDES = ("reveal", "drain", "consume", "waive")


def do_aside(table, phase, frog, move):
    """Do something after which the same question comes again."""
    match move.verb:
        case "reveal":
            reveal(table, frog)
        case "drain":
            yield from drain(table, phase, frog, move)
        case "consume":
            table.pay(frog, move.cost)
            lose_topmost_barren(frog)
            frog.regain(use(table, frog, "consume"))
        case "waive":
            frog.waived.add(move.what)


def ask(table, phase, frog, list_moves, may_reveal=True):
    """Ask until the frog does more than an aside, and charge it for what it chooses."""
    while True:
        moves = table.affordable(frog, list_moves())
        if may_reveal:
            moves += reveals(table, frog)
        move = yield from decide(table, phase, frog, moves)
        if move.verb not in ASIDES:
            table.pay(frog, move.cost)
            return move
        yield from do_aside(table, phase, frog, move)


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
