"""Game Setup, and the backs of the Lands."""

from collections import Counter

from tests.reference.cosmic_frog import abilities
from tests.reference.cosmic_frog.questions import Move, chance
from tests.reference.cosmic_frog.terrain import HIGHLANDS, LOWLANDS, Tile


def set_up(table):
    for lowland in LOWLANDS:
        yield from place_all(table, lowland, [])
    for lowland, highland in zip(LOWLANDS, HIGHLANDS, strict=True):
        yield from place_all(table, highland, [Tile(lowland)])
    if table.options["land_backs"] == "LAND_BACKS_OPEN":
        yield from turn_backs(table, table.shard.values())
    for vault in table.vaults:
        yield from abilities.choose_abilities(table, vault.owners, len(vault.owners) + 1)
    table.dealing = False


def place_all(table, terrain, beneath):
    for _ in range(table.land_counts[terrain]):
        spots = [spot for spot, lands in table.shard.items() if lands == beneath]
        move = yield from chance("place", None, {Move("place", terrain, spot): 1 for spot in spots})
        table.shard[move.detail].append(Tile(terrain))


def turn_backs(table, stacks):
    special = {
        "abundant": table.components["abundant_lands"],
        "harmonious": table.components["harmonious_lands"],
    }
    counts = table.box_counts if table.corrected else table.land_counts
    unturned = {
        terrain: Counter(special, normal=count - sum(special.values()))
        for terrain, count in counts.items()
    }
    for stack in stacks:
        for height in reversed(range(len(stack))):
            terrain = stack[height].terrain
            backs = {Move("back", back): count for back, count in unturned[terrain].items()}
            move = yield from chance("backs", None, backs)
            unturned[terrain][move.what] -= 1
            stack[height] = Tile(terrain, move.what)
