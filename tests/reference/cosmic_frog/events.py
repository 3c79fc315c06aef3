"""Aether Flux, Splinter Strikes and the Shard Integrity Track."""

from dataclasses import dataclass

from tests.reference.cosmic_frog import abilities
from tests.reference.cosmic_frog.questions import PASS, Move, chance, decide
from tests.reference.cosmic_frog.terrain import BARREN

INTEGRITY_SLOTS = 6


class ShatteredError(Exception):
    """The Shard Integrity Track is full, and whatever was happening stops."""


@dataclass
class Upheaval:
    barrens: int
    harvested: bool
    quake: bool = False
    vortex: bool = False


def aether_flux(table):
    for frog in table.frogs:
        if frog.in_play:
            yield from mutate(table, frog)


def mutate(table, frog):
    frog.regain(abilities.gain(table, frog, "flux_feed"))
    choices = [Move("mutate"), Move("resist", cost=1), Move("select", cost=2)]
    while True:
        moves = table.affordable(frog, choices + abilities.refreshments(table, frog))
        move = yield from decide(table, "flux", frog, moves + abilities.reveals(table, frog))
        if move.verb not in abilities.ASIDES:
            break
        yield from abilities.do_aside(table, "flux", frog, move)
        if move.verb == "reveal":
            frog.regain(abilities.gain(table, frog, "flux_feed"))

    table.pay(frog, move.cost)
    if move.verb == "resist":
        return
    if move.verb == "mutate":
        abilities.bury(table, frog)
    else:
        table.offer.append(abilities.pick_up(frog))
    yield from abilities.choose_abilities(table, [frog], draws=1)


def splinter_strike(table):
    cards = {Move("splinter", spot): 1 for spot in table.splinters if spot not in table.struck}
    centre = (yield from chance("splinter", None, cards)).what
    table.struck.append(centre)
    if len(table.struck) == len(table.splinters):
        table.struck = []
        table.seen["splinters reshuffled"] += 1

    ring = centre.neighbours()
    for frog in table.frogs:
        if frog.hex == centre:
            frog.gullet = []
            frog.oomph = 0
            table.seen["frog on strike hex"] += 1
        if frog.hex == centre or frog.hex in ring:
            frog.go_to_aether()

    barrens = 0
    if centre in table.shard:
        del table.shard[centre]
        barrens += 1
    barrens += sum(remove_top_tile(table, spot) for spot in ring if spot in table.shard)
    yield from turn_barrens(table, barrens)


def remove_top_tile(table, spot):
    """Return how many Barrens went."""
    if table.shard[spot]:
        table.shard[spot].pop()
        return 0
    remove_hex(table, spot)
    return 1


def remove_hex(table, spot):
    del table.shard[spot]
    if frog := table.frog_at(spot):
        frog.go_to_aether()


def eat_barren(table, frog):
    remove_hex(table, frog.hex)
    yield from turn_barrens(table, 1, eater=frog)


def turn_barrens(table, count, eater=None):
    upheaval = table.upheaval = Upheaval(count, harvested=eater is not None)
    while upheaval.barrens:
        unturned = {
            back: total - table.turned_barrens[back]
            for back, total in table.special_barrens.items()
        }
        unturned["blank"] = len(table.shard) + upheaval.barrens - sum(unturned.values())
        backs = {Move("barren", back): number for back, number in unturned.items()}
        back = (yield from chance("barren", None, backs)).what

        upheaval.barrens -= 1
        table.turned_barrens[back] += 1
        table.seen[f"barren {back}"] += 1
        if table.turned_barrens["fracture"] == INTEGRITY_SLOTS:
            raise ShatteredError
        upheaval.quake |= back == "quake"
        upheaval.vortex |= back == "vortex"
        if eater and back != "fracture":
            eater.swallow(BARREN)
    table.upheaval = None

    if upheaval.quake:
        for frog in table.frogs:
            if frog.on_shard:
                frog.go_to_aether()
    if upheaval.vortex:
        for frog in table.clockwise_from(table.action.actor if table.action else table.frogs[0]):
            if frog.in_aether:
                yield from descend(table, "vortex", frog)


def descend(table, phase, frog, optional=False):
    spots = [spot for spot in table.shard.rim() if not table.shard[spot] and table.is_free(spot)]
    moves = [Move("descend", spot) for spot in spots]
    if optional or not moves:
        moves.append(PASS)
    move = yield from decide(table, phase, frog, moves)
    if move != PASS:
        table.put(frog, move.what)
