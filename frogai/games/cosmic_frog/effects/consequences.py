"""What follows from one step of the rules, read from how the table has changed."""

from collections import Counter
from collections.abc import Iterator

from frogai._model.effects import Effect, Motion, Place, Prominence
from frogai._model.narrator import counted
from frogai.games.cosmic_frog.effects.deeds import STEPS
from frogai.games.cosmic_frog.effects.kinds import CosmicFrogEffect as Kind
from frogai.games.cosmic_frog.effects.step import (
    AETHER,
    Step,
    card_name,
    gullet,
    gullet_place,
    tiles_text,
)
from frogai.games.cosmic_frog.phases import Phase
from frogai.games.cosmic_frog.setup import FATAL_FRACTURES, hex_text, terrain_name
from frogai.v1.cosmic_frog_pb2 import CosmicFrogMove as Move
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPower

NOTABLE = Prominence.NOTABLE


def consequences(step: Step) -> Iterator[Effect]:
    seats = step.touched_seats()
    oomph = [effect for seat in seats for effect in _oomph(step, seat)]
    yield from (effect for effect in oomph if effect.kind == Kind.OOMPH_SPENT)
    yield from _declaration(step)
    yield from _combat(step)
    yield from _raid(step)
    yield from _barren(step)
    yield from _terrain(step)
    for seat in seats:
        yield from _displacement(step, seat)
        yield from _gullet(step, seat)
    yield from (effect for effect in oomph if effect.kind != Kind.OOMPH_SPENT)
    yield from _action_cards(step)


# ---- Combat and raids


def _declaration(step: Step) -> Iterator[Effect]:
    """What comes of an attack or a power once its target has had the chance to reveal."""
    old, new, tell = step.old, step.new, step.tell
    is_attack_off = step.passes(Phase.TARGETED) and new["phase"] == Phase.ACTION
    is_answered = old["aim"]["power"] and not new["aim"]["power"]
    if is_attack_off or (is_answered and {**old, "aim": new["aim"]} == new):
        target = step.defender if is_attack_off else old["aim"]["target"]
        cannot = f"cannot pay {tell.name(target)}'s toll, and calls it off"
        yield tell.deed(Kind.CALLED_OFF, new["subject"], cannot, others=(target,))
    if new["combat"]["nullified"] and not old["combat"]["nullified"]:
        yield tell.deed(
            Kind.NULLIFIED,
            step.actor,
            f"keeps {tell.name(step.defender)}'s ability face down for this combat",
            others=(step.defender,),
            harmed=(step.defender,),
            card=card_name(old["frogs"][step.actor]["card"]["ability"]),
        )


def _combat(step: Step) -> Iterator[Effect]:
    if step.passes(Phase.REROLL) and step.new["phase"] != Phase.REROLL:
        yield _outcome(step)
    if step.passes(Phase.KNOCKBACK):
        yield _knockback(step)


def _outcome(step: Step) -> Effect:
    attack, defence = totals = step.tell.queries.combat_totals(step.before)
    has_won, rival = step.new["phase"] == Phase.KNOCKBACK, step.tell.name(step.defender)
    gist = f"beats {rival}" if has_won else f"fails to beat {rival}"
    tie = ", and a tie goes to the defender" * (attack == defence)
    return step.tell.deed(
        Kind.COMBAT_WON if has_won else Kind.COMBAT_LOST,
        step.actor,
        f"{gist}, {attack} against {defence}{tie}",
        others=(step.defender,),
        harmed=(step.defender if has_won else step.actor,),
        places=(step.whereabouts(step.old, step.defender),),
        dice=totals,
        amount=abs(attack - defence),
        prominence=NOTABLE,
        gist=gist,
    )


def _knockback(step: Step) -> Effect:
    seat, tell = step.defender, step.tell
    source, target = (step.whereabouts(table, seat) for table in (step.old, step.new))
    if source == target:
        return tell.deed(Kind.KNOCKBACK, seat, "holds its place", places=(source,))
    if target.area == "dimension":
        kind, [distance] = Kind.BANISHED, target.at
        gist = f"is thrown to Outer Dimension {distance}"
        told = f"{gist}, and loses its ability"
    else:
        kind, distance = Kind.KNOCKBACK, tell.queries.knockback(step.before)
        gist = "is knocked into the Aether" if target == AETHER else "is knocked back"
        told = f"is knocked back {distance} hex{'es' * (distance > 1)}, {_towards(target)}"
    frog = Motion("frog", (source, target), seat)
    return tell.moved(
        kind, seat, told, frog, harmed=(seat,), amount=distance, prominence=NOTABLE, gist=gist
    )


def _raid(step: Step) -> Iterator[Effect]:
    if step.kind != Move.KIND_ROLL or step.old["phase"] != Phase.RAID_ROLL:
        return
    side, needed = step.old["raid"]["vault"], step.tell.queries.raid_difficulty(step.before) + 1
    owners, is_in = tuple(step.box.teams[side]), step.new["phase"] == Phase.LOOT
    gist = f"{'breaks' if is_in else 'fails to break'} into {step.tell.name(owners[0])}'s vault"
    yield step.tell.deed(
        Kind.RAID_SUCCEEDED if is_in else Kind.RAID_FAILED,
        step.actor,
        f"{gist}, which takes a {needed} or more",
        others=owners,
        harmed=owners if is_in else (),
        places=(Place("vault", (side,)),),
        dice=(step.parts.number,),
        amount=needed,
        prominence=NOTABLE,
        gist=gist,
    )


# ---- The Shard


def _barren(step: Step) -> Iterator[Effect]:
    old, new, tell = step.old, step.new, step.tell
    if (fractures := new["fractures"]) > old["fractures"]:
        yield tell.event(
            Kind.FRACTURE,
            f"the Shard fractures: that is {fractures} of the {FATAL_FRACTURES} that shatter it",
            places=(Place("fractures"),),
            amount=fractures,
            prominence=NOTABLE,
        )
    if new["quakes"] > old["quakes"]:
        quake = "a Quake shakes every frog off the Shard"
        yield tell.event(Kind.QUAKE, quake, prominence=NOTABLE)
    if new["vortexes"] > old["vortexes"]:
        vortex = "a Vortex sweeps every frog in the Aether onto the Shard"
        yield tell.event(Kind.VORTEX, vortex, prominence=NOTABLE)


def _terrain(step: Step) -> Iterator[Effect]:
    if step.kind == Move.KIND_HARVEST or not (lifted := step.lifted):
        return
    yield step.tell.event(
        Kind.TERRAIN_DESTROYED,
        f"the Shard loses {tiles_text(tile for tile, _ in lifted)}",
        places=tuple(dict.fromkeys(place for _, place in lifted)),
        motions=tuple(Motion(terrain_name(tile), (at,), vanishes=True) for tile, at in lifted),
        amount=len(lifted),
    )


# ---- Frogs


def _displacement(step: Step, seat: int) -> Iterator[Effect]:
    """Any change of place that neither the move nor a knockback has told."""
    source, target = (step.whereabouts(table, seat) for table in (step.old, step.new))
    if step.kind in STEPS and seat == step.seat and step.new["phase"] != Phase.TARGETED:
        source = step.target
    is_knockback = step.passes(Phase.KNOCKBACK)
    if source == target or (is_knockback and seat == step.defender):
        return
    tell, frog = step.tell, Motion("frog", (source, target), seat)
    if target.area == "dimension":
        closer = f"comes closer, to Outer Dimension {target.at[0]}"
        yield tell.moved(Kind.CLOSER, seat, closer, frog, amount=target.at[0], gist="comes closer")
    elif source.area == "dimension":
        back = "comes back from the Outer Dimensions"
        yield tell.moved(Kind.COME_BACK, seat, back, frog, prominence=NOTABLE, gist=back)
    elif seat != step.actor or not (is_knockback or step.passes(Phase.REROLL)):
        falls = "falls into the Aether"
        yield tell.moved(Kind.FALL, seat, falls, frog, harmed=(seat,), gist=falls)
    elif target == step.whereabouts(step.old, step.defender):
        yield tell.moved(Kind.ADVANCE, seat, f"moves in {_towards(target)}", frog)
    else:
        yield tell.moved(Kind.FALL_BACK, seat, f"falls back {_towards(target)}", frog)


def _towards(place: Place) -> str:
    return "into the Aether" if place == AETHER else f"to {hex_text((place.at[0], place.at[1]))}"


def _gullet(step: Step, seat: int) -> Iterator[Effect]:
    loot = step.loot if seat == step.actor else []
    here = gullet_place(seat)
    if loot and step.kind in (Move.KIND_STEAL, Move.KIND_BARREN):
        victims = (step.defender,) * (step.kind == Move.KIND_STEAL)
        route = (*map(gullet_place, victims), here)
        yield step.tell.deed(
            Kind.SWALLOWED,
            seat,
            f"swallows {tiles_text(loot)}",
            others=victims,
            harmed=victims,
            places=route,
            motions=tuple(Motion(terrain_name(tile), route) for tile in loot),
            amount=len(loot),
            gist=f"steals {tiles_text(loot)}" * bool(victims),
        )
    if not loot and step.kind != Move.KIND_SPLINTER:
        return
    lost = Counter(gullet(step.old, seat) + loot) - Counter(gullet(step.new, seat))
    if lost:
        loses = f"loses {tiles_text(lost.elements())}"
        yield step.tell.deed(
            Kind.TILES_LOST,
            seat,
            f"{loses} from {'the bottom of its overfull' if loot else 'its'} gullet",
            harmed=(seat,),
            places=(here,),
            motions=tuple(Motion(terrain_name(t), (here,), vanishes=True) for t in lost.elements()),
            amount=lost.total(),
            gist=loses,
        )


def _oomph(step: Step, seat: int) -> Iterator[Effect]:
    was, now = (table["frogs"][seat]["oomph"] for table in (step.old, step.new))
    if was == now:
        return
    if now > was:
        is_siphoned = step.old["phase"] in (Phase.SYMBIOSIS, Phase.LOOK) and not step.parts.flag
        kind, verb = (Kind.SIPHON, "siphons") if is_siphoned else (Kind.OOMPH_GAINED, "gains")
    elif _is_robbed(step, seat):
        kind, verb = Kind.OOMPH_LOST, "loses"
    else:
        kind, verb = Kind.OOMPH_SPENT, "pays"
    gist, card = f"{verb} {abs(now - was)} Oomph", ""
    frog = step.new["frogs"][seat]
    if kind == Kind.OOMPH_GAINED and frog["face_up"] and step.kind != Move.KIND_RECOVER:
        card = card_name(frog["card"]["ability"])
    yield step.tell.deed(
        kind,
        seat,
        f"{gist}{f' through {card}' * bool(card)}, and has {now or 'none'}{' left' * (now < was)}",
        harmed=(seat,) * (kind == Kind.OOMPH_LOST),
        places=(Place("oomph", (seat,)),),
        card=card,
        amount=abs(now - was),
        prominence=Prominence.QUIET if step.kind == Move.KIND_RECOVER else Prominence.PLAIN,
        gist=gist * (step.kind != Move.KIND_RECOVER),
    )


def _is_robbed(step: Step, seat: int) -> bool:
    """Whether a frog's Oomph went without its choosing."""
    aim = step.old["aim"]
    return (
        step.kind == Move.KIND_SPLINTER
        or step.new["frogs"][seat]["dimension"] > 0
        or (aim["power"] == CosmicFrogPower.NAME_DRAIN and aim["target"] == seat)
        or (step.kind == Move.KIND_DRAIN and step.parts.detail == seat)
    )


def _action_cards(step: Step) -> Iterator[Effect]:
    old, new = step.old, step.new
    if old["turn"] >= 0:
        was, now = (table["frogs"][old["turn"]]["set_aside"] for table in (old, new))
        if now > was:
            has = f"has {counted(now, 'action card')} set aside"
            yield step.tell.deed(Kind.SET_ASIDE, old["turn"], has, amount=now)
    if new["rounds"] > old["rounds"] and new["phase"] == Phase.CARD:
        number = new["rounds"] + 1
        shuffled = f"the Action Deck is shuffled for round {number}"
        yield step.tell.event(Kind.NEW_ROUND, shuffled, amount=number)
