"""Raiding Vaults."""

from dataclasses import dataclass

from tests.reference.cosmic_frog import abilities, outer_dimensions
from tests.reference.cosmic_frog.questions import PASS, Move, decide, roll
from tests.reference.cosmic_frog.table import Vault


@dataclass
class Raid:
    vault: Vault
    points: int
    roll: int | None = None
    taken: int = 0
    slot: int | None = None


def raids_on(frog, vault):
    if vault is frog.vault:
        return []
    farthest = max(owner.dimension for owner in vault.owners)
    return [Move("raid", vault, target) for target in range(1, farthest + 1)]


def raid_vault(table, frog, vault, target):
    raid = table.raid = Raid(vault, target)
    if (yield from break_in(table, frog, raid)):
        yield from loot(table, frog, raid)
    if not raid.taken:
        table.raid = None
        return

    absent = [owner for owner in vault.owners if owner.is_out]
    pulled = absent[0]
    if len(absent) > 1:
        pulls = [Move("pull", owner) for owner in absent]
        pulled = (yield from decide(table, "pull", absent[0], pulls)).what
    table.raid = None
    yield from outer_dimensions.come_closer(table, pulled, raid.taken)


def break_in(table, frog, raid):
    def rerolls():
        cost = abilities.prices(table, frog).get("raid_reroll")
        return [PASS] if cost is None else [Move("reroll", raid.roll, cost=cost), PASS]

    guards = sum(owner.in_aether for owner in raid.vault.owners)
    while True:
        number = yield from roll("raid_roll", frog, abilities.die(table, frog, "raid"))
        if number - guards > raid.points:
            return True
        raid.roll = number
        move = yield from abilities.ask(table, "raid_reroll", frog, rerolls)
        raid.roll = None
        if move == PASS:
            return False
        abilities.use(table, frog, "raid_reroll")


def loot(table, frog, raid):
    while True:
        takes = [
            Move("take", number)
            for number, slot in enumerate(raid.vault.slots)
            if slot and slot[-1].raid_points <= raid.points and raid.slot in (None, number)
        ]
        move = yield from decide(table, "loot", frog, [*takes, PASS])
        if move == PASS:
            raid.slot = None
            return
        slot = raid.vault.slots[move.what]
        land = slot.pop()
        frog.swallow(land)
        raid.points -= land.raid_points
        raid.taken += 1
        raid.slot = move.what if slot else None
