"""What a game supplies to be drawn and clicked."""

from typing import Any, ClassVar, Generic, NamedTuple

from frogai._model import registry
from frogai._model.adapter import MoveT, PositionT
from frogai._model.game import Game
from frogai._model.internals import adapter_of, code_of, data_of
from frogai._model.pictures.sheet import Sheet
from frogai._model.state import Move, Snapshot, View


class Gesture(NamedTuple):
    """How a move is made by clicking, and how it is shown."""

    label: str
    path: tuple[str, ...] = ()  # the targets to click
    route: tuple[str, ...] = ()  # the targets that its arrow joins, if they are not the path
    card: str = ""


class Painter(Generic[PositionT, MoveT]):
    """Draws one position. This one shows the terminal's text, for a game that has no art.

    It is given nothing that the picture may not show. A draft has no `moment`, and need not be
    valid.
    """

    # If the game has routine moments, the words on the switch that asks to be stopped at them.
    stops_label: ClassVar[str] = ""

    def __init__(self, game: Game, position: PositionT, moment: Snapshot | None = None) -> None:
        self.game = game
        self.position = position
        self.moment = moment

    @classmethod
    def cards(cls, game: Game) -> dict[str, str]:
        """The text of each card that is too long to draw, by its name."""
        return {}

    @classmethod
    def is_routine(cls, moment: Snapshot) -> bool:
        """Whether people nearly always pass here. It may depend only on what every seat knows."""
        return False

    def paint(self, sheet: Sheet) -> None:
        lines = str(self.moment or self.position).splitlines()
        width = 20 + 8.5 * max([40, *map(len, lines)])
        pen = sheet.board(width, 20 + 20 * len(lines), "none")
        for row, line in enumerate(lines):
            unbroken = line.replace(" ", "\N{NO-BREAK SPACE}")
            pen.text(10, 20 + 20 * row, unbroken, 14, anchor="start", font_family="monospace")

    def gesture(self, move: MoveT) -> Gesture:
        typed: Any = move
        return Gesture(typed.text.capitalize())

    def cost(self, move: MoveT) -> str:
        return ""

    def seats(self, sheet: Sheet, count: int) -> list[int]:
        """The order of the seats' panels. Under the board, a view's own comes first."""
        first = self.moment.seat if sheet.narrow and isinstance(self.moment, View) else 0
        return [(first + index) % count for index in range(count)]

    def typed(self, move: Move) -> MoveT:
        """A legal move's message, without the sentence that is slow to write."""
        assert self.moment
        message: Any = adapter_of(self.game).move_fields(data_of(self.moment), code_of(move))
        message.text = move.text
        typed: MoveT = message
        return typed


def painter_type(game: Game) -> type[Painter[Any, Any]]:
    return getattr(registry.optional_module(game.name, "picture"), "PAINTER", Painter)
