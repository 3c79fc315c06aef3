"""Taking Your Actions: choosing one, and carrying it out."""

from tests.reference.cosmic_frog import abilities, combat, events, raids
from tests.reference.cosmic_frog.abilities import gain, lose_topmost_barren, prices, use
from tests.reference.cosmic_frog.available_actions import (
    EXTRA_ACTION_COST,
    available_actions,
    defender_of,
    direction_of,
    discounts,
    disgorges,
    is_extra,
    kind_of,
)
from tests.reference.cosmic_frog.questions import PASS, Move, decide
from tests.reference.cosmic_frog.table import FULL_OOMPH
from tests.reference.cosmic_frog.terrain import BARREN


def take_action(table, frog):
    """Play out the current slot of the turn, and return the move that filled it."""
    while True:
        move = yield from decide(table, "action", frog, choices(table, frog))
        if move == PASS:
            return move
        if move.verb == "swap":
            if (yield from abilities.aim(table, "action", frog, move, swap_budget(table, frog))):
                yield from swap(table, frog, move.what)
                return move
        elif move.verb in ("blink", *abilities.ASIDES):
            yield from prepare(table, frog, move)
        elif (yield from pay_for(table, frog, move)):
            yield from carry_out(table, frog, move)
            return move


def choices(table, frog):
    action = table.action
    actions = [] if action.slot == "closing" else available_actions(table, frog)
    may_stop = action.slot == "closing" or is_extra(table, frog)
    must_act = actions and (action.blinked or not may_stop)

    others = abilities.reveals(table, frog) + abilities.drains(table, frog) + blinks(table, frog)
    others += abilities.consumes(table, frog)
    if action.slot != "closing":
        others += abilities.waivers(table, frog, "nullify")
    if not must_act:
        others.append(PASS)
        if may_stop:
            others += abilities.targets(table, frog, "swap", swap_budget(table, frog))
    return actions + table.affordable(frog, others)


def blinks(table, frog):
    cost = prices(table, frog).get("blink")
    if cost is None or not frog.on_shard or table.action.blinked or table.action.slot == "closing":
        return []
    if is_extra(table, frog) and frog.oomph < cost + EXTRA_ACTION_COST:
        return []
    return [Move("blink", spot, cost=cost) for spot in frog.hex.neighbours() if table.is_free(spot)]


def prepare(table, frog, move):
    """Do something that leaves the action still to choose."""
    if move.verb == "blink":
        use(table, frog, "blink")
        table.pay(frog, move.cost)
        table.put(frog, move.what)
        table.action.blinked = True
        return
    yield from abilities.do_aside(table, "action", frog, move)
    if move.verb == "reveal" and table.action.slot == "first" and frog.on_shard:
        frog.regain(gain(table, frog, "shard_siphon"))


def swap_budget(table, frog):
    return 0 if table.first_action == "recover" else frog.oomph


def swap(table, frog, other):
    use(table, frog, "swap")
    abilities.exchange_cards(frog, other)
    frog.dormant = True
    yield from abilities.look_at_new_cards(table)


def pay_for(table, frog, move):
    """Return whether the action goes ahead."""
    kind = kind_of(table, frog, move)
    if kind == "attack":
        defender, direction = defender_of(table, frog, move), direction_of(frog, move)
        if not (yield from combat.declare_attack(table, frog, defender, direction, move.cost)):
            return False
    elif kind == "possess":
        if not (yield from abilities.aim(table, "action", frog, move, frog.oomph)):
            return False
    else:
        table.pay(frog, move.cost)

    if is_extra(table, frog):
        for power in discounts(table, frog, kind):
            use(table, frog, power)
    if table.action.slot == "first" and not table.is_puppet(frog):
        table.first_action = kind
    table.seen[f"action {kind}"] += 1
    table.seen[f"slot {table.action.slot}"] += 1
    return True


def carry_out(table, frog, move):
    match kind_of(table, frog, move):
        case "attack":
            yield from combat.fight(table)
        case "leap" | "slipstream" | "land":
            table.put(frog, move.what)
            if move.detail == "smash":
                use(table, frog, "smash")
                yield from events.turn_barrens(table, events.remove_top_tile(table, move.what))
        case "harvest":
            yield from harvest(table, frog, move.what or frog.hex)
        case "disgorge":
            yield from disgorge(table, frog, move)
        case "raid":
            yield from raids.raid_vault(table, frog, move.what, move.detail)
        case "recover":
            frog.oomph = FULL_OOMPH
        case "flow":
            use(table, frog, "flow")
            table.put(frog, move.what)
        case "punch":
            use(table, frog, "punch")
            events.remove_hex(table, frog.hex)
            yield from events.turn_barrens(table, 1)
        case "spit":
            use(table, frog, "spit")
            lose_topmost_barren(frog)
            yield from events.splinter_strike(table)
        case "defer":
            use(table, frog, "defer")
        case "possess":
            table.action.allowance = use(table, frog, "possess")
            table.action.puppet = move.what
            yield from take_action(table, move.what)


def harvest(table, frog, spot):
    if spot != frog.hex:
        use(table, frog, "reach")
    if table.shard[spot]:
        frog.swallow(table.shard[spot].pop())
    else:
        use(table, frog, "eat_barrens")
        yield from events.eat_barren(table, frog)


def disgorge(table, frog, move):
    if frog.on_shard:
        use(table, frog, "send")
    while move != PASS:
        tile = frog.gullet.pop()
        if tile != BARREN:
            frog.vault.slots[move.what].append(tile)
        move = yield from decide(table, "disgorge", frog, [*disgorges(frog), PASS])
