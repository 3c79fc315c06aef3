"""Edits to a position of a heat."""

from collections.abc import Callable, Iterator, Mapping

from frogai._model.pictures.editor import (
    YES_OR_NO,
    Editor,
    Reader,
    nudges,
    number,
    numbered,
    one_of,
    pair,
    switch,
)
from frogai._model.pictures.sheet import Choice
from frogai.games.jumping_frog.picture import POWERS, TILES, cell_target
from frogai.games.jumping_frog.setup import FAR_BANK, LINES, MAX_JUMPS, WIDTH
from frogai.v1 import jumping_frog_pb2 as pb
from frogai.v1.jumping_frog_pb2 import JumpingFrogPosition as Position

Cell = tuple[int, int]

_TILES = {name: tile for tile, name in TILES.items()} | {"none": pb.JUMPING_FROG_TILE_NONE}
_PHASES = {"place": Position.PHASE_PLACE, "push": Position.PHASE_PUSH, "end": Position.PHASE_END}
_COUNTS = {"heat": "heat", "turns": "turns", "jumps": "jumps", "capped": "capped_heats"}
_MOST = 9999


class JumpingFrogEditor(Editor[Position]):
    def clear(self) -> None:
        self.position.CopyFrom(self.game.new_state().to_position())
        self._turn(0, Position.PHASE_PLACE)

    def blanks(self) -> Mapping[str, Reader]:
        column = number(0, WIDTH - 1)
        return {
            "COLOUR": numbered("colour", self.game.seat_names),
            "X,Y": pair(column, number(0, FAR_BANK)),
            "X,LINE": pair(column, number(LINES[0], LINES[-1])),
            "TILE": one_of("tile", _TILES),
            "POWER": one_of("power", {name: power for power, name in POWERS.items()}),
            "YES|NO": YES_OR_NO,
            "PHASE": one_of("phase", _PHASES),
            "COUNT": one_of("count", _COUNTS),
            "N": number(0, _MOST),
        }

    def forms(self) -> Mapping[str, Callable[..., None]]:
        players = self.position.players
        return {
            "tile X,LINE TILE": self._tile,
            "frog COLOUR X,Y": self._frog,
            "set COLOUR flies N": lambda seat, n: setattr(players[seat], "flies", n),
            "set COLOUR golden N": lambda seat, n: setattr(players[seat], "golden_flies", n),
            "set COLOUR POWER YES|NO": self._power,
            "set COUNT N": lambda field, n: setattr(self.position, field, n),
            "turn COLOUR PHASE": self._turn,
        }

    def choices(self) -> Iterator[Choice]:
        position, names = self.position, self.game.seat_names
        for y in range(FAR_BANK + 1):
            for x in range(WIDTH):
                path = (cell_target(x, y),)
                for tile in _TILES if y in LINES else ():
                    yield Choice(
                        f"tile {x},{y} {tile}", tile.replace("none", "no tile").capitalize(), path
                    )
                for name in names:
                    yield Choice(f"frog {name} {x},{y}", f"Put {name}'s frog here", path)
        heats = position.setup.components.heats
        for seat, (name, player) in enumerate(zip(names, position.players, strict=False)):
            path = (f"seat:{seat}",)
            yield from nudges(f"set {name} flies", "Flies", player.flies, _MOST, path)
            yield from nudges(
                f"set {name} golden", "Golden flies", player.golden_flies, heats, path
            )
            for power, word in POWERS.items():
                labels = f"{word.title()} is unused", f"{word.title()} is used"
                yield switch(f"set {name} {word}", power in player.powers, *labels, path)
            for phase in _PHASES:
                yield Choice(f"turn {name} {phase}", f"{name.title()} to {phase}", group="Turn")
        yield from nudges("set heat", "Heat", position.heat, heats)
        yield from nudges("set turns", "Turns", position.turns, position.setup.options.turn_cap - 1)
        yield from nudges("set jumps", "Jumps", position.jumps, MAX_JUMPS)

    def settle(self) -> None:
        self.position.ClearField("spare")

    def _tile(self, cell: Cell, tile: pb.JumpingFrogTile.ValueType) -> None:
        self.position.river[cell[1] - 1].tiles[cell[0]] = tile

    def _frog(self, seat: int, cell: Cell) -> None:
        self.position.players[seat].frog.CopyFrom(pb.JumpingFrogCell(x=cell[0], y=cell[1]))

    def _power(self, seat: int, power: pb.JumpingFrogPower.ValueType, is_unused: bool) -> None:
        powers = self.position.players[seat].powers
        powers[:] = sorted({*powers, power} if is_unused else {*powers} - {power})

    def _turn(self, seat: int, phase: Position.Phase.ValueType) -> None:
        if seat != self.position.turn:
            self.position.jumps = 0
        self.position.turn, self.position.phase, self.position.splashing = seat, phase, False


EDITOR = JumpingFrogEditor
