"""The Outer Dimensions: being knocked into them, and the ways back."""

from tests.reference.cosmic_frog import abilities, events
from tests.reference.cosmic_frog.questions import PASS, Move, decide, roll
from tests.reference.cosmic_frog.table import FULL_OOMPH

FARTHEST_DIMENSION = 6


def knock_out(table, frog, knockback):
    frog.place = "outer_dimension"
    frog.dimension = min(knockback, FARTHEST_DIMENSION)
    frog.oomph = 0
    abilities.bury(table, frog)
    if frog in table.queue:
        table.queue.remove(frog)
        table.seen["knocked out with actions owed"] += 1


def try_to_return(table, frog):
    if table.options["bounce_back"]:
        table.seen["variant bounce_back"] += 1
        yield from return_to_play(table, frog)
        return
    drifts = [Move("drift")] if table.options["dimensional_decisions"] else []
    move = yield from decide(table, "drift", frog, [*drifts, PASS])
    dimensions = (yield from roll("return_roll", frog, "white")) if move == PASS else 1
    yield from come_closer(table, frog, dimensions)


def come_closer(table, frog, dimensions):
    if dimensions < frog.dimension:
        frog.dimension -= dimensions
    else:
        yield from return_to_play(table, frog)


def return_to_play(table, frog):
    frog.go_to_aether()
    frog.oomph = FULL_OOMPH

    tradable = frog.set_aside if table.options["dimensional_decisions"] else 0
    discards = [Move("discard", count) for count in range(1, tradable + 1)]
    move = yield from decide(table, "discard", frog, [*discards, PASS])
    discarded = 0 if move == PASS else move.what
    frog.set_aside -= discarded
    yield from abilities.choose_abilities(table, [frog], draws=1 + discarded)

    yield from events.descend(table, "enter", frog, optional=True)
    if frog.set_aside:
        table.queue.append(frog)
