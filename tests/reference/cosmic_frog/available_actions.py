"""Actions on the Shard and in the Aether: which of them a frog may take, and at what price."""

from tests.reference.cosmic_frog import raids
from tests.reference.cosmic_frog.abilities import powers, prices, strength, toll_on_powers
from tests.reference.cosmic_frog.questions import Move
from tests.reference.cosmic_frog.table import FULL_OOMPH
from tests.reference.cosmic_frog.terrain import BARREN, DIRECTIONS, OPPOSITE

EXTRA_ACTION_COST = 2
SLIPSTREAM_COST = 1


def available_actions(table, frog):
    """Return each action that the frog can pay for. Its cost leaves out any toll."""
    moves = shard_actions(table, frog) if frog.on_shard else aether_actions(table, frog)
    moves += actions_anywhere(table, frog)
    if is_extra(table, frog):
        moves = [
            move._replace(cost=move.cost + extra_cost(table, frog, kind_of(table, frog, move)))
            for move in moves
            if move.verb != "recover"
        ]
    oomph = table.available_oomph(frog)
    return [move for move in moves if move.cost + toll(table, frog, move) <= oomph]


def is_extra(table, frog):
    return table.action.slot == "extra" and not table.is_puppet(frog)


def defender_of(table, frog, move):
    if move.verb == "attack":
        return move.what
    if move.verb in ("leap", "slipstream", "land") and move.what != frog.hex:
        return table.frog_at(move.what)
    return None


def direction_of(frog, move):
    """Return the way that an attacker travels, or None in the Aether."""
    if move.verb == "attack":
        return None
    if move.verb != "leap":
        return OPPOSITE[move.detail.removeprefix("from ")]
    distance = max(abs(move.what.q - frog.hex.q), abs(move.what.r - frog.hex.r))
    return next(way for way in DIRECTIONS if frog.hex.step(way, distance) == move.what)


def kind_of(table, frog, move):
    return "attack" if defender_of(table, frog, move) else move.verb


def toll(table, frog, move):
    if move.verb == "possess":
        return toll_on_powers(table, move.what)
    defender = defender_of(table, frog, move)
    return strength(table, defender, "toll") if defender else 0


def discounts(table, frog, kind):
    applies = {"plunder": kind in ("harvest", "raid"), "repeat": kind == table.first_action}
    own = powers(table, frog).items()
    return {power: max(0, amount - price) for power, (amount, price) in own if applies.get(power)}


def extra_cost(table, frog, kind):
    return max(0, EXTRA_ACTION_COST - sum(discounts(table, frog, kind).values()))


def shard_actions(table, frog):
    own = prices(table, frog)
    moves = leaps(table, frog) + slipstreams(table, frog)
    if table.shard[frog.hex]:
        moves.append(Move("harvest"))
    elif "eat_barrens" in own:
        moves.append(Move("harvest", cost=own["eat_barrens"]))
    if "reach" in own:
        spots = [spot for spot in frog.hex.neighbours() if table.shard.get(spot)]
        moves += [Move("harvest", spot, cost=own["reach"]) for spot in spots]
    if "send" in own:
        moves += disgorges(frog, own["send"])
    if "punch" in own:
        moves.append(Move("punch", cost=own["punch"]))
    if "flow" in own:
        domain = table.shard.top(frog.hex).domain
        spots = [spot for spot in table.shard if table.shard.top(spot).domain == domain]
        moves += [Move("flow", spot, cost=own["flow"]) for spot in spots if table.is_free(spot)]
    return moves


def aether_actions(table, frog):
    own = prices(table, frog)
    moves = drops(table, frog, "land", cost=0) + disgorges(frog)
    moves += [Move("attack", other) for other in table.targets(frog) if other.in_aether]
    for vault in table.vaults:
        moves += raids.raids_on(frog, vault)
    if "spit" in own and BARREN in frog.gullet:
        moves.append(Move("spit", cost=own["spit"]))
    return moves


def actions_anywhere(table, frog):
    own = prices(table, frog)
    moves = []
    if frog.oomph < FULL_OOMPH and not frog.spent:
        moves.append(Move("recover"))
    if "possess" in own:
        moves += [Move("possess", other, cost=own["possess"]) for other in table.targets(frog)]
    may_defer = table.action.slot == "first" and "defer" in own
    if may_defer and frog.set_aside < powers(table, frog)["defer"].amount:
        moves.append(Move("defer", cost=own["defer"]))
    return moves


def leap_cost(frog, distance):
    return max(0, distance - frog.empty_slots())


def leaps(table, frog):
    moves = []
    for direction in DIRECTIONS:
        reach = frog.empty_slots() + frog.oomph
        if table.options["aether_surge"]:
            reach = min(reach, table.shard.distance_to_aether(frog.hex, direction))
        for distance in range(1, reach + 1):
            spot = frog.hex.step(direction, distance)
            leap = Move("leap", spot, cost=leap_cost(frog, distance))
            moves += with_smash(table, frog, leap) if table.is_free(spot) else [leap]
    return moves


def slipstreams(table, frog):
    distance = min(table.shard.distance_to_aether(frog.hex, way) for way in DIRECTIONS)
    cost = SLIPSTREAM_COST + leap_cost(frog, distance)
    return drops(table, frog, "slipstream", cost) if cost <= frog.oomph else []


def drops(table, frog, verb, cost):
    """Return the ways to come out of the Aether onto the rim."""
    moves = []
    for spot in table.shard.rim():
        if table.frog_at(spot) in (None, frog):
            moves += with_smash(table, frog, Move(verb, spot, cost=cost))
        else:
            edges = table.shard.open_edges(spot)
            moves += [Move(verb, spot, f"from {edge}", cost) for edge in edges]
    return moves


def with_smash(table, frog, move):
    cost = prices(table, frog).get("smash")
    return [move] if cost is None else [move, move._replace(detail="smash", cost=move.cost + cost)]


def disgorges(frog, cost=0):
    if not frog.gullet:
        return []
    places = ["barren"] if frog.gullet[-1] == BARREN else frog.vault.open_slots()
    return [Move("disgorge", place, cost=cost) for place in places]
