"""The clicks that make each move, and what it costs."""

import functools

from frogai._model.game import Game
from frogai._model.pictures.painter import Gesture
from frogai._model.state import Snapshot
from frogai.games.cosmic_frog.picture import names
from frogai.games.cosmic_frog.picture.names import Hex, frog_target, hex_of, hex_target
from frogai.v1.cosmic_frog_pb2 import CosmicFrogMove as Move
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition as Position

_ON_A_FROG = (Move.KIND_ATTACK, Move.KIND_PULL, Move.KIND_SWAP, Move.KIND_POSSESS, Move.KIND_DRAIN)
_TRAVEL = (
    Move.KIND_DESCEND,
    Move.KIND_SLIPSTREAM,
    Move.KIND_LAND,
    Move.KIND_BLINK,
    Move.KIND_FLOW,
)
# What follows these may change a frog's Oomph, but that is not their price.
_FREE = (
    Move.KIND_PASS,
    Move.KIND_DESCEND,
    Move.KIND_DRIFT,
    Move.KIND_RETURN,
    Move.KIND_REVEAL,
    Move.KIND_WAIVE,
)
_LABELS: dict[int, str] = {
    Move.KIND_STEAL: "Steal from the gullet",
    Move.KIND_YIELD: "Take one more knockback",
    Move.KIND_MUTATE: "Mutate at random",
    Move.KIND_SELECT: "Mutate selectively",
    Move.KIND_RETURN: "Return for two set-aside cards",
    Move.KIND_DEFER: "Set this card aside",
    Move.KIND_RESUME: "Use the set-aside cards",
    Move.KIND_FLUX_CARD: "Aether Flux",
    Move.KIND_SPLINTER_CARD: "Splinter Strike",
}
# What it means to pass, where that is more than doing nothing.
_PASSES: dict[int, str] = {
    Position.PHASE_ACTION: "Take no further action",
    Position.PHASE_DISGORGE: "Stop disgorging",
    Position.PHASE_COMMIT: "Commit no Oomph",
    Position.PHASE_READY: "Roll",
    Position.PHASE_REROLL: "Stand by the roll",
    Position.PHASE_KNOCKBACK: "Take the knockback",
    Position.PHASE_SPOILS: "Take no spoils",
    Position.PHASE_RAID_REROLL: "Give up the raid",
    Position.PHASE_LOOT: "Take no more Land",
    Position.PHASE_DRIFT: "Roll to return",
    Position.PHASE_DISCARD: "Keep the set-aside cards",
    Position.PHASE_ENTER: "Stay in the Aether",
}


class Gestures:
    def __init__(self, game: Game, position: Position) -> None:
        self._game = game
        self._position = position
        self._subject = position.aim.target if position.HasField("aim") else position.subject
        self._costs: dict[tuple[object, ...], str] = {}

    @functools.cached_property
    def _drawn(self) -> set[Hex]:
        return names.drawn_hexes(self._position)

    @functools.cached_property
    def _occupants(self) -> dict[Hex, int]:
        frogs = enumerate(self._position.frogs)
        return {hex_of(frog.hex): seat for seat, frog in frogs if frog.place == frog.PLACE_SHARD}

    def gesture(self, move: Move) -> Gesture:
        position, sides = self._position, self._game.sides
        label = _LABELS.get(move.kind, move.text.replace("_", " ").capitalize())
        here, there = frog_target(position, self._subject), hex_target(hex_of(move.hex))
        if move.HasField("by"):
            card = names.card_name(move.ability)
            return Gesture(label, route=(f"card:{move.by}",), card=card)
        if move.kind == Move.KIND_LEAP:
            return self._leap(move, here)
        if move.kind in _TRAVEL:
            return self._travel(move, here)
        if move.kind in _ON_A_FROG:
            other = frog_target(position, move.frog)
            return Gesture(label, (other,), (here, other))
        if move.ability:
            card = names.card_name(move.ability)
            verb = "It is" if move.kind == Move.KIND_LOOK else names.KINDS[move.kind].title()
            return Gesture(
                f"{verb} {card or 'a hidden card'}", (), (f"card:{self._subject}",), card
            )
        match move.kind:
            case Move.KIND_HARVEST if move.HasField("hex"):
                return Gesture("Harvest", (there,))
            case Move.KIND_HARVEST | Move.KIND_PUNCH:
                return Gesture(label, route=(here,))
            case Move.KIND_DISGORGE if not move.terrain:
                return Gesture("Disgorge", (f"slot:{sides[self._subject]},{move.number}",))
            case Move.KIND_RAID:
                return Gesture(f"Raid for {move.number}", (f"vault:{sides[move.frog]}",))
            case Move.KIND_TAKE:
                return Gesture("Take", (f"slot:{position.raid.vault},{move.number}",))
            case Move.KIND_PICK:
                return Gesture("Steal", (f"gullet:{position.combat.defender}:{move.number}",))
            case Move.KIND_PLACE:
                return Gesture(f"Lay a {names.TERRAINS[move.terrain]}", (there,))
            case Move.KIND_SPLINTER:
                return Gesture(label, (there,))
            case Move.KIND_PASS if not position.HasField("aim"):
                return Gesture(_PASSES.get(position.phase, label))
            case Move.KIND_CARD:
                return Gesture(f"{self._game.seat_names[move.frog].capitalize()}'s card")
            case Move.KIND_BACK | Move.KIND_BARREN:
                return Gesture(names.BACKS[move.back].capitalize())
            case _:
                return Gesture(label)

    def _purpose(self, move: Move) -> str:
        seat = self._occupants.get(hex_of(move.hex), self._subject)
        if seat != self._subject:
            return f" to attack {self._game.seat_names[seat]}"
        return " and smash" * move.smash

    def _travel(self, move: Move, here: str) -> Gesture:
        label, there = names.KINDS[move.kind].title() + self._purpose(move), hex_of(move.hex)
        route = [here, hex_target(there)]
        if move.edge:
            step, side = list(names.DIRECTIONS.items())[move.edge - 1]
            label += f" from the {side}"
            route.insert(1, hex_target((there[0] + step[0], there[1] + step[1])))
        return Gesture(label, (hex_target(there),), tuple(route))

    def _distance(self, move: Move) -> int:
        start = self._position.frogs[self._subject].hex
        across, down = move.hex.q - start.q, move.hex.r - start.r
        return max(abs(across), abs(down), abs(across + down))

    def _leap(self, move: Move, here: str) -> Gesture:
        """A leap out of the picture is made on the last hex of its line that is drawn."""
        start, distance = self._position.frogs[self._subject].hex, self._distance(move)
        dq, dr = (move.hex.q - start.q) // distance, (move.hex.r - start.r) // distance
        line = ((start.q + dq * far, start.r + dr * far) for far in range(distance, 0, -1))
        there = hex_target(next(hex_ for hex_ in line if hex_ in self._drawn))
        return Gesture(f"Leap {distance}{self._purpose(move)}", (there,), (here, there))

    def cost(self, moment: Snapshot, move: Move) -> str:
        """Found by playing the move, once for all the moves that must cost the same."""
        if move.kind in _FREE or move.HasField("by") or moment.player < 0:
            return ""
        alike: tuple[object, ...] = (move.text,)
        if move.HasField("hex"):
            distance = self._distance(move) if move.kind == Move.KIND_LEAP else 0
            alike = move.kind, self._purpose(move), distance
        elif move.kind == Move.KIND_DISGORGE:
            alike = (move.kind,)
        if alike not in self._costs:
            self._costs[alike] = self._paid(moment.copy(), move)
        return self._costs[alike]

    def _paid(self, moment: Snapshot, move: Move) -> str:
        moment.apply(move.text)
        after = moment.to_position()
        if after.phase == Position.PHASE_TARGETED or after.HasField("aim"):
            moment.apply("pass")  # nothing is paid until the target has answered
            after = moment.to_position()
        if after.frogs[self._subject].dimension:
            return ""  # it has lost all its Oomph, whatever it paid
        paid = self._position.frogs[self._subject].oomph - after.frogs[self._subject].oomph
        return f"{'+' * (paid < 0)}{abs(paid)} Oomph" if paid else ""
