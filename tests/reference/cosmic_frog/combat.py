"""Combat and Knockback."""

from dataclasses import dataclass, field

from tests.reference.cosmic_frog import abilities, events, outer_dimensions, raids
from tests.reference.cosmic_frog.abilities import ask, gain, let_act, prices, strength, use, waivers
from tests.reference.cosmic_frog.questions import PASS, Move, decide, roll
from tests.reference.cosmic_frog.table import FULL_OOMPH, GULLET_SLOTS, Frog
from tests.reference.cosmic_frog.terrain import OPPOSITE

OVERPOWER_COST = 2
BOOST_COST = 2


@dataclass
class Side:
    frog: Frog
    overpower: bool = False
    boost: int = 0
    mimic: bool = False
    dice: list = field(default_factory=list)


@dataclass
class Combat:
    attack: Side
    defence: Side
    # None in Aether combat.
    direction: str | None
    cost: int
    passed: bool = False
    nullified: bool = False
    margin: int = 0
    shift: int = 0
    picks: int = 0

    @property
    def arena(self):
        return "shard" if self.direction else "aether"

    def opponent(self, side):
        return self.defence if side is self.attack else self.attack


def declare_attack(table, attacker, defender, direction, cost):
    """Return whether the attack is paid for, since the defender may reveal a toll."""
    combat = table.combat = Combat(Side(attacker), Side(defender), direction, cost)
    yield from ask(
        table, "targeted", defender, lambda: [PASS, *waivers(table, defender, "toll", "evade")]
    )
    cost += strength(table, defender, "toll")
    if cost > table.available_oomph(attacker):
        table.combat = None
        table.seen["attack called off"] += 1
        return False

    table.pay(attacker, cost)
    combat.cost = 0
    let_act(table, defender, "toll")
    if let_act(table, attacker, "nullify"):
        defender.face_up = False
        combat.nullified = True
    return True


def fight(table):
    combat = table.combat
    attacker, defender = combat.attack.frog, combat.defence.frog
    for frog in table.clockwise_from(attacker):
        if frog not in (attacker, defender):
            yield from watch(table, frog)
    for side in (combat.attack, combat.defence):
        yield from commit(table, side)
    for side in (combat.attack, combat.defence):
        yield from get_ready(table, side)
        for _ in range(2 if side.overpower else 1):
            yield from roll_die(table, side)
    yield from reroll_dice(table)

    margin = combat_roll(table, combat.attack) - combat_roll(table, combat.defence)
    winner = attacker if margin > 0 else defender
    winner.regain(gain(table, winner, "combat_reward"))
    if combat.arena == "aether":
        winner.regain(gain(table, winner, "aether_reward"))
    table.seen[f"{combat.arena} combat {'won' if margin > 0 else 'lost'}"] += 1

    if margin > 0:
        combat.margin = margin
        yield from take_knockback(table, combat)
        yield from take_spoils(table, combat)
    else:
        repel_attacker(table, combat)
        table.combat = None


def watch(table, frog):
    def moves():
        return [*abilities.drains(table, frog), PASS]

    yield from ask(table, "bystander", frog, moves, table.options["ask_bystanders"])


def commit(table, side):
    combat = table.combat
    defender = combat.defence.frog

    def commitments():
        evasion = strength(table, defender, "evade") if side is combat.attack else 0
        overpower = OVERPOWER_COST + evasion
        choices = {PASS: (False, 0), Move("overpower", cost=overpower): (True, 0)}
        for boost in range(1, FULL_OOMPH // BOOST_COST + 1):
            cost = boost * BOOST_COST
            choices[Move("boost", boost, cost=cost)] = (False, boost)
            choices[Move("overpower", "boost", boost, overpower + cost)] = (True, boost)
        return choices

    def moves():
        regains = abilities.refreshments if table.corrected else abilities.drains
        return [*commitments(), *regains(table, side.frog)]

    move = yield from ask(table, "commit", side.frog, moves)
    side.overpower, side.boost = commitments()[move]
    if side.overpower and side is combat.attack:
        let_act(table, defender, "evade")


def get_ready(table, side):
    def moves():
        cost = prices(table, side.frog).get("mimic")
        return [PASS] if cost is None or side.mimic else [Move("mimic", cost=cost), PASS]

    while (yield from ask(table, "ready", side.frog, moves)) != PASS:
        use(table, side.frog, "mimic")
        side.mimic = True


def roll_die(table, side):
    model = table.combat.opponent(side) if side.mimic else side
    colour = abilities.die(table, model.frog, table.combat.arena)
    side.dice.append((yield from roll("combat_roll", side.frog, colour)))


def reroll_dice(table):
    combat = table.combat
    side = combat.attack
    while True:
        frog = side.frog
        cost = prices(table, frog).get("combat_reroll")
        numbers = [] if cost is None else sorted(set(side.dice))
        rerolls = table.affordable(frog, [Move("reroll", number, cost=cost) for number in numbers])
        moves = [
            *rerolls,
            *abilities.reveals(table, frog),
            *waivers(table, frog, "combat_bonus"),
            PASS,
        ]
        move = yield from decide(table, "reroll", frog, moves)

        both_passed = combat.passed and move == PASS
        combat.passed = move == PASS and not both_passed
        if both_passed:
            return
        if move.verb in abilities.ASIDES:
            yield from abilities.do_aside(table, "reroll", frog, move)
            continue
        if move.verb == "reroll":
            use(table, frog, "combat_reroll")
            table.pay(frog, move.cost)
            side.dice.remove(move.what)
            yield from roll_die(table, side)
        side = combat.opponent(side)


def combat_roll(table, side):
    bonus = strength(table, side.frog, "combat_bonus")
    let_act(table, side.frog, "combat_bonus")
    return max(side.dice) + side.boost + bonus


def repel_attacker(table, combat):
    if combat.arena == "shard":
        fall_back(table, combat.attack.frog, combat.defence.frog.hex, combat.direction)


def fall_back(table, frog, spot, direction):
    """Put the frog on the facing hex of `spot`, or farther back if that is taken."""
    frog.go_to_aether()
    while table.frog_at(spot):
        spot = spot.step(OPPOSITE[direction])
    table.put(frog, spot)


def take_knockback(table, combat):
    defender = combat.defence.frog
    resistance = table.options["knockback_resistance"]

    def knockback():
        steadfast = strength(table, defender, "steadfast")
        return max(0, max(0, combat.margin - steadfast) + combat.shift)

    def moves():
        brace = prices(table, defender).get("brace")
        choices = [PASS, *waivers(table, defender, "steadfast")]
        if (resistance or brace is not None) and not combat.shift:
            choices += abilities.refreshments(table, defender)
        if brace is not None:
            choices.append(Move("yield", cost=brace))
        if knockback() > 0 and (resistance or brace is not None):
            choices.append(Move("resist", cost=1 if resistance else brace))
        return choices

    while (move := (yield from ask(table, "knockback", defender, moves))) != PASS:
        combat.shift += 1 if move.verb == "yield" else -1
        by_variant = resistance and move.verb == "resist"
        table.seen["variant knockback_resistance" if by_variant else "power brace"] += 1
    distance = knockback()
    let_act(table, defender, "steadfast")
    combat.shift = 0

    if distance == 0:
        table.seen["knockback of 0"] += 1
        repel_attacker(table, combat)
    elif combat.arena == "aether":
        outer_dimensions.knock_out(table, defender, distance)
    else:
        yield from fly_over_shard(table, combat, distance)


def fly_over_shard(table, combat, distance):
    attacker, defender = combat.attack.frog, combat.defence.frog
    start = defender.hex
    landing = start.step(combat.direction, distance)
    attacker.go_to_aether()
    barrens = events.remove_top_tile(table, landing) if landing in table.shard else 0

    blocked = table.frog_at(landing) is not None
    if blocked:
        table.seen["knockback onto a frog"] += 1
    if blocked and distance == 1 and table.options["blocked_knockback_holds"]:
        repel_attacker(table, combat)
    else:
        table.put(attacker, start)
        fall_back(table, defender, landing, combat.direction)
    yield from events.turn_barrens(table, barrens)


def take_spoils(table, combat):
    attacker, defender = combat.attack.frog, combat.defence.frog
    if combat.arena == "shard":
        free_actions = [Move("harvest")]
    else:
        free_actions = raids.raids_on(attacker, defender.vault) or [PASS]

    def moves():
        return [Move("steal"), *free_actions, *waivers(table, attacker, "pick")]

    move = yield from ask(table, "spoils", attacker, moves)

    if move.verb == "steal":
        yield from steal(table, combat)
    table.combat = None
    if move.verb == "harvest" and attacker.on_shard:
        if table.shard[attacker.hex]:
            attacker.swallow(table.shard[attacker.hex].pop())
        elif table.corrected and let_act(table, attacker, "eat_barrens"):
            table.seen["barren as spoils"] += 1
            yield from events.eat_barren(table, attacker)
    elif move.verb == "raid":
        yield from raids.raid_vault(table, attacker, move.what, move.detail)


def steal(table, combat):
    attacker, gullet = combat.attack.frog, combat.defence.frog.gullet
    combat.picks = min(combat.margin, len(gullet))
    is_picking = combat.picks and let_act(table, attacker, "pick")
    while combat.picks:
        height = len(gullet) - 1
        if is_picking:
            picks = [Move("pick", GULLET_SLOTS - filled) for filled in range(len(gullet))]
            height = GULLET_SLOTS - (yield from decide(table, "pick", attacker, picks)).what
        attacker.swallow(gullet.pop(height))
        combat.picks -= 1
