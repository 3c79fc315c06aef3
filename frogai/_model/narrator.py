"""How a game is told and taught. Its `effects` module exports a subclass, `NARRATOR`.

A narrator compares the engine's states before and after a move, so it holds no rule that could
drift from the engine's, and search never runs it. It is given only what its reader may know.
"""

import functools
import importlib
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from importlib import resources
from typing import TYPE_CHECKING, Any, ClassVar

from frogai._model import registry
from frogai._model.effects import Effect, Motion, Prominence, ScoreLine

if TYPE_CHECKING:
    from frogai._model.game import Game


class Narrator(ABC):
    kinds: ClassVar[type[StrEnum]]  # as in the game's proto. One of them is GAME_OVER
    # The kinds by which chance gives `seat` a `card`, and by which a seat chooses one to keep.
    dealing: ClassVar[frozenset[StrEnum]] = frozenset()
    keeping: ClassVar[frozenset[StrEnum]] = frozenset()
    # The points that matter as much, in a level game, as all that lies between losing and winning.
    points_per_win: ClassVar[float] = 100
    # Whether weights of version 1 give their leads in the game's own points.
    first_weights_count_points: ClassVar[bool] = True

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.engine: Any = game._engine
        self.name = game._adapter.seat_name

    @property
    def card_names(self) -> tuple[str, ...]:
        """Every card that an effect may name under this setup."""
        return ()

    @abstractmethod
    def happenings(self, before: bytes, move: int, after: bytes) -> Iterator[Effect]:
        """The move itself, which may be masked, then what it sets off, short of the game's end."""

    @abstractmethod
    def score_sheet(self, state: bytes) -> list[list[ScoreLine]]:
        """Each seat's lines, which add up to its score."""

    def standing(self, state: bytes, seat: int) -> str:
        """A predicate on where a seat stands after its turn, or nothing."""
        return ""

    def decision(self, state: bytes) -> str:
        """The key in `lessons.toml` of the kind of decision that a seat must make here."""
        return "turn"

    @functools.cached_property
    def illustrated_guide(self) -> str:
        """`how_to_play.md` under this setup. `frogai._model.guide` explains its images."""
        import jinja2  # which is slow to import, and seldom needed

        source = resources.files(registry.package_of(self.game.name)) / "how_to_play.md"
        template: jinja2.Template = jinja2.Template(
            source.read_text(encoding="utf-8"), trim_blocks=True, undefined=jinja2.StrictUndefined
        )
        setup = self.game.setup
        return template.render(game=self.game, options=setup.options, components=setup.components)

    @property
    def guide(self) -> str:
        return re.sub(r"^!\[.*\n+", "", self.illustrated_guide, flags=re.MULTILINE) + "\n"

    def effects(self, before: bytes, move: int, after: bytes) -> list[Effect]:
        effects = list(self.happenings(before, move, after))
        if not self.engine.moves_of(after) and not self.engine.outcomes_of(after):
            result = self.game._adapter.situation(after)
            kind = self.kinds["GAME_OVER"]
            effects.append(self.event(kind, result, prominence=Prominence.NOTABLE))
        return effects

    def event(
        self, kind: StrEnum, clause: str, points: Mapping[int, int] | None = None, **fields: Any
    ) -> Effect:
        """An effect that is told by a whole clause. `points` holds the seats that have any."""
        by_seat = tuple((points or {}).get(seat, 0) for seat in range(self.game.players))
        return Effect(kind=kind, description=sentence(clause), points=by_seat, **fields)

    def deed(
        self,
        kind: StrEnum,
        seat: int,
        predicate: str,
        points: Mapping[int, int] | None = None,
        **fields: Any,
    ) -> Effect:
        """An effect whose sentence starts with a name: "wins", or "'s frog jumps".

        The name is a seat's, or that of an opponent whom the rules play, who has no seat.
        """
        name, seated = self.name(seat), seat if seat < self.game.players else None
        clause = name + predicate if predicate.startswith("'") else f"{name} {predicate}"
        return self.event(kind, clause, points, seat=seated, subject=name, **fields)

    def moved(
        self,
        kind: StrEnum,
        seat: int,
        predicate: str,
        motion: Motion,
        points: Mapping[int, int] | None = None,
        **fields: Any,
    ) -> Effect:
        """A deed in which one piece moves. It happens at the piece's places, seats aside."""
        places = tuple(place for place in motion.route if place.area != "seat")
        return self.deed(kind, seat, predicate, points, places=places, motions=(motion,), **fields)

    def score_changes(self, before: bytes, after: bytes) -> dict[int, int]:
        scores = zip(self.engine.scores_of(before), self.engine.scores_of(after), strict=True)
        return {seat: new - old for seat, (old, new) in enumerate(scores) if new != old}


@functools.lru_cache(maxsize=64)
def narrator_of(game: "Game") -> Narrator:
    module = importlib.import_module(f"{registry.package_of(game.name)}.effects")
    narrator: Narrator = module.NARRATOR(game)
    return narrator


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def counted(count: int, noun: str, plural: str = "") -> str:
    article = "an" if noun[0] in "aeiou" else "a"
    return f"{article} {noun}" if count == 1 else f"{count} {plural or noun + 's'}"


def points_text(points: int) -> str:
    return f"{points} point{'s' * (points != 1)}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
