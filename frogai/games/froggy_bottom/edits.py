"""Edits to a position of the race."""

from collections.abc import Callable, Iterator, Mapping

from frogai._model.pictures.editor import Editor, Reader, nudges, number, numbered, one_of, pair
from frogai._model.pictures.sheet import Choice
from frogai.games.froggy_bottom.picture import CELLS, cell_target, frogs_by_seat
from frogai.games.froggy_bottom.setup import HEIGHT, NUMBERS, WIDTH
from frogai.v1.froggy_bottom_pb2 import FroggyBottomCell as Cell
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPad as Pad
from frogai.v1.froggy_bottom_pb2 import FroggyBottomPosition as Position

_PHASES = {"slide": Position.PHASE_SLIDE, "hop": Position.PHASE_FROG, "flip": Position.PHASE_FLIP}
_CORNERS = (CELLS[0], CELLS[-1])  # where a frog waits to be put somewhere


def _read_cell(word: str) -> Cell:
    x, y = pair(number(0, WIDTH - 1), number(0, HEIGHT - 1))(word)
    return Cell(x=x, y=y)


class FroggyBottomEditor(Editor[Position]):
    def clear(self) -> None:
        self._turn(0, Position.PHASE_SLIDE)

    def blanks(self) -> Mapping[str, Reader]:
        return {
            "COLOUR": numbered("colour", self.game.seat_names),
            "X,Y": _read_cell,
            "NUMBER": number(1, NUMBERS - 1),
            "PHASE": one_of("phase", _PHASES),
            "N": number(0, self.position.setup.options.turn_cap),
        }

    def forms(self) -> Mapping[str, Callable[..., None]]:
        return {
            "pad X,Y COLOUR NUMBER": lambda cell, seat, shown: self._put(
                Pad(cell=cell, kind=Pad.KIND_PLAYER, colour=seat, number=shown)
            ),
            "pad X,Y neutral NUMBER": lambda cell, shown: self._put(
                Pad(cell=cell, kind=Pad.KIND_NEUTRAL, number=shown)
            ),
            "pad X,Y COLOUR symbol": lambda cell, seat: self._put(
                Pad(cell=cell, kind=Pad.KIND_PLAYER, colour=seat, symbol_up=True)
            ),
            "pad X,Y COLOUR home": self._home,
            "remove X,Y": self._remove,
            "frog COLOUR X,Y": self._frog,
            "turn COLOUR PHASE": self._turn,
            "set turns N": lambda turns: setattr(self.position, "turns", turns),
        }

    def choices(self) -> Iterator[Choice]:
        position, box = self.position, self.position.setup.components
        faces = [f"neutral {shown}" for shown in sorted(set(box.neutral_coins))]
        for name in self.game.seat_names:
            faces += [
                f"{name} {face}" for face in ("symbol", "home", *sorted(set(box.player_coins)))
            ]
        taken = {cell_target(pad.cell) for pad in position.pads}
        for cell in CELLS:
            at, path = f"{cell.x},{cell.y}", (cell_target(cell),)
            yield from (Choice(f"pad {at} {face}", face.capitalize(), path) for face in faces)
            for name in self.game.seat_names:
                yield Choice(f"frog {name} {at}", f"Put {name}'s frog here", path)
            if path[0] in taken:
                yield Choice(f"remove {at}", "Remove the pad", path)
        for name in self.game.seat_names:
            for phase in _PHASES:
                yield Choice(f"turn {name} {phase}", f"{name.title()} to {phase}", group="Turn")
        yield from nudges("set turns", "Turns", position.turns, position.setup.options.turn_cap - 1)

    def settle(self) -> None:
        self.position.ClearField("history")

    def _remove(self, cell: Cell) -> None:
        self._discard(lambda pad: pad.cell == cell)

    def _discard(self, is_unwanted: Callable[[Pad], bool]) -> None:
        pads = self.position.pads
        for pad in list(filter(is_unwanted, pads)):
            pads.remove(pad)

    def _put(self, pad: Pad) -> None:
        self._remove(pad.cell)
        self.position.pads.append(pad)

    def _home(self, cell: Cell, seat: int) -> None:
        """A seat's first home brings its frog, and a later one replaces it."""

        def is_home(pad: Pad) -> bool:
            return pad.kind == Pad.KIND_HOME and pad.colour == seat

        if not any(map(is_home, self.position.pads)):
            self._frog(seat, cell)
        self._discard(is_home)
        self._put(Pad(cell=cell, kind=Pad.KIND_HOME, colour=seat))

    def _frog(self, seat: int, cell: Cell) -> None:
        self._bring_both_frogs()
        self.position.frogs[seat].CopyFrom(cell)

    def _turn(self, seat: int, phase: Position.Phase.ValueType) -> None:
        self._bring_both_frogs()
        self.position.turn, self.position.phase = seat, phase
        self.position.ClearField("winner")

    def _bring_both_frogs(self) -> None:
        frogs = dict(enumerate(_CORNERS)) | frogs_by_seat(self.position)
        self.position.ClearField("frogs")
        self.position.frogs.extend(frogs.values())


EDITOR = FroggyBottomEditor
