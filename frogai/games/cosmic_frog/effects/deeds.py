"""A move as the first of its effects: its English, with what moves and whom it touches."""

from dataclasses import replace

from frogai._model.effects import Effect, Motion, Place, Prominence
from frogai._model.narrator import points_text, sentence
from frogai.games.cosmic_frog import moves
from frogai.games.cosmic_frog.effects.kinds import CosmicFrogEffect as Kind
from frogai.games.cosmic_frog.effects.step import (
    AETHER,
    BARREN,
    Step,
    card_name,
    gullet,
    gullet_place,
    tiles_text,
)
from frogai.games.cosmic_frog.phases import Phase
from frogai.games.cosmic_frog.setup import back_of, terrain_name, word
from frogai.v1.cosmic_frog_pb2 import CosmicFrogMove as Move
from frogai.v1.cosmic_frog_pb2 import CosmicFrogTile

STEPS = (*moves.TRAVEL, Move.KIND_DESCEND, Move.KIND_BLINK, Move.KIND_FLOW)

_DICE = ("white", "yellow", "red")  # by their lowest number
_QUIET = {Kind.PASS, Kind.PLACE, Kind.WAIVE}
_NOTABLE = {Kind.FLUX_CARD, Kind.SPLINTER, Kind.RAID, Kind.REVEAL}
# The moves that only a card's power allows.
_POWERS = {
    *(Kind.BLINK, Kind.POSSESS, Kind.PUNCH, Kind.MIMIC, Kind.CONSUME, Kind.SPIT, Kind.FLOW),
    *(Kind.DEFER, Kind.DRAIN, Kind.REROLL, Kind.YIELD, Kind.PICK),
}
_GISTS = {
    Kind.RECOVER: "recovers",
    Kind.MUTATE: "mutates",
    Kind.SELECT: "mutates selectively",
    Kind.RESIST: "resists",
    Kind.REROLL: "rerolls",
    Kind.PUNCH: "punches through the Shard",
    Kind.SPIT: "calls down a Splinter",
    Kind.DEFER: "saves its card for later",
    Kind.COMMIT: "strengthens its roll",
    Kind.DRAIN: "drains {other}",
    Kind.POSSESS: "takes over {other}",
    Kind.SWAP: "swaps abilities with {other}",
    Kind.RAID: "raids {other}'s vault",
    Kind.REVEAL: "reveals {card}",
    Kind.KEEP: "keeps {card}",
}


def the_move(step: Step, *, is_last: bool) -> Effect:
    """`is_last` if no further step follows unasked."""
    effect = _bare(step)
    if step.new["phase"] == Phase.TARGETED and step.old["phase"] == Phase.ACTION:
        return _attack(step, effect, is_unpaid=is_last)
    if step.kind in STEPS:
        return _journey(step, effect)
    match step.kind:
        case Move.KIND_HARVEST | Move.KIND_PICK | Move.KIND_TAKE:
            return _taking(step, effect)
        case Move.KIND_DISGORGE:
            return _disgorging(step, effect)
        case Move.KIND_ROLL:
            return _roll(step, effect)
        case Move.KIND_PLACE:
            laid = Motion(terrain_name(step.parts.detail), (step.target,))
            return replace(effect, places=laid.route, motions=(laid,))
        case Move.KIND_SPLINTER if step.parts.hex:
            effect = _extended(effect, ", where only Aether is left" * (not step.lifted))
            return replace(effect, places=(Place("hex", step.parts.hex),))
        case Move.KIND_CARD:
            return replace(effect, description=f"It is {effect.subject}'s turn.")
        case Move.KIND_BACK:
            return _back(step, effect)
        case Move.KIND_BARREN:
            return replace(effect, prominence=Prominence.QUIET)
    return effect


def _bare(step: Step) -> Effect:
    """What every kind of move has."""
    kind, seat = Kind(word(Move.Kind, step.kind)), step.seat
    others, card = _others(step), ""
    if kind in (Kind.REVEAL, Kind.KEEP, Kind.DRAW, Kind.LOOK):
        card = card_name(step.parts.detail)
    elif kind in _POWERS and step.old["frogs"][seat]["face_up"]:
        card = card_name(step.old["frogs"][seat]["card"]["ability"])
    points = step.tell.score_changes(step.before, step.after)
    is_quiet, is_notable = kind in _QUIET, kind in _NOTABLE
    return Effect(
        kind=kind,
        description=moves.Describer(step.box, step.old).english(step.move),
        points=tuple(points.get(each, 0) for each in range(step.box.players)),
        seat=seat if seat >= 0 else None,
        others=others,
        harmed=others if kind in (Kind.TAKE, Kind.PICK, Kind.POSSESS) else (),
        card=card,
        prominence=Prominence(Prominence.PLAIN - is_quiet + is_notable),
        subject=step.tell.name(seat) if seat >= 0 else "",
        gist=_GISTS.get(kind, "").format(
            other=step.tell.name(others[0]) if others else "", card=card or "a card"
        ),
    )


def _others(step: Step) -> tuple[int, ...]:
    match step.kind:
        case Move.KIND_SWAP | Move.KIND_POSSESS | Move.KIND_DRAIN | Move.KIND_PULL:
            return (step.parts.detail,)
        case Move.KIND_RAID:
            return tuple(step.box.teams[step.box.sides[step.parts.detail]])
        case Move.KIND_TAKE:
            return tuple(step.box.teams[step.old["raid"]["vault"]])
        case Move.KIND_STEAL | Move.KIND_PICK:
            return (step.defender,)
    return ()


def _extended(effect: Effect, clause: str) -> Effect:
    return replace(effect, description=f"{effect.description[:-1]}{clause}.")


def _attack(step: Step, effect: Effect, *, is_unpaid: bool) -> Effect:
    defender, cost = step.new["combat"]["defender"], step.new["combat"]["cost"]
    return replace(
        _extended(effect, f", which will cost {cost} Oomph" * (is_unpaid and cost > 0)),
        kind=Kind.ATTACK,
        others=(defender,),
        places=tuple(step.whereabouts(step.old, seat) for seat in (step.actor, defender)),
        amount=cost,
        prominence=Prominence.NOTABLE,
        gist=f"attacks {step.tell.name(defender)}",
    )


def _journey(step: Step, effect: Effect) -> Effect:
    route = step.whereabouts(step.old, step.seat), step.target
    gist = "moves across the Shard"
    if AETHER in route:
        gist = "goes into the Aether" if step.target == AETHER else "comes onto the Shard"
    return replace(effect, places=route, motions=(Motion("frog", route, step.seat),), gist=gist)


def _taking(step: Step, effect: Effect) -> Effect:
    if step.kind == Move.KIND_HARVEST:
        verb, taken = "harvests", step.lifted
    elif step.kind == Move.KIND_PICK:
        verb, taken = "steals", [(step.loot[0], gullet_place(step.defender))]
    else:
        slot = Place("slot", (step.old["raid"]["vault"], step.parts.number))
        verb, taken = "loots", [(step.loot[0], slot)]
        loss = -effect.points[effect.others[0]]
        effect = _extended(effect, f", which costs the vault {points_text(loss)}" * (loss > 0))
    if not taken:
        return effect
    [(tile, source)] = taken
    route = (source,) if tile == BARREN else (source, gullet_place(step.actor))
    return replace(
        effect,
        places=(source,),
        motions=(Motion(terrain_name(tile), route, vanishes=tile == BARREN),),
        gist=f"{verb} {tiles_text([tile])}",
    )


def _disgorging(step: Step, effect: Effect) -> Effect:
    tile, source = gullet(step.old, step.actor)[-1], gullet_place(step.actor)
    if tile == BARREN:
        return replace(effect, motions=(Motion(terrain_name(tile), (source,), vanishes=True),))
    slot = Place("slot", (step.box.sides[step.actor], step.parts.number))
    gain = effect.points[step.actor]
    worth = f" for {points_text(gain)}" if gain >= 0 else f" at a loss of {points_text(-gain)}"
    return replace(
        _extended(effect, f",{worth}"),
        places=(slot,),
        motions=(Motion(terrain_name(tile), (source, slot)),),
        amount=gain,
        gist=f"banks {tiles_text([tile])}{worth}",
    )


def _roll(step: Step, effect: Effect) -> Effect:
    faces = (moves.Parts.of(move).number for move, _ in step.tell.engine.outcomes_of(step.before))
    die = f" on the {_DICE[min(faces)]} die"
    return replace(_extended(effect, die), dice=(step.parts.number,))


def _back(step: Step, effect: Effect) -> Effect:
    back = word(CosmicFrogTile.Back, step.parts.detail)
    is_normal = step.parts.detail == CosmicFrogTile.BACK_NORMAL
    land, where, place = next(
        new
        for old, new in zip(_lands(step, False), _lands(step, True), strict=True)
        if back_of(old[0]) != back_of(new[0])
    )
    gain = max(effect.points)
    told = f"a {terrain_name(land)} {where} is {back if is_normal else back.title()}"
    return replace(
        effect,
        description=sentence(told + f", for {points_text(gain)}" * bool(gain)),
        places=(place,),
        prominence=Prominence.PLAIN if gain else Prominence.QUIET,
    )


def _lands(step: Step, is_after: bool) -> list[tuple[int, str, Place]]:
    """Every place for a Land on the Shard and in the vaults, with the Land there or 0."""
    table, box = step.new if is_after else step.old, step.box
    on_shard = [
        (land, f"at {box.hex_texts[hex_]}", step.hex_place(hex_))
        for layer in (table["highland"], table["lowland"])
        for hex_, land in enumerate(layer)
    ]
    in_vaults = [
        (land, f"in {step.tell.name(team[0])}'s vault", Place("slot", (side, slot)))
        for side, team in enumerate(box.teams)
        for slot, stack in enumerate(table["vaults"][side]["lands"])
        for land in stack
    ]
    return on_shard + in_vaults
