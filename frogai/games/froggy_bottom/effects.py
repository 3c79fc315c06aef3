"""What happens in Froggy Bottom: slides, hops, flips and the way home."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from _frogai.games.froggy_bottom.engine import Action, Phase, split_move
from frogai._model.effects import Effect, Motion, Place, Prominence, ScoreLine
from frogai._model.narrator import Narrator, counted
from frogai.games._grid import ROW, cell_place, cell_text, members
from frogai.games.froggy_bottom.moves import coin_to_place, pad_name
from frogai.games.froggy_bottom.setup import SEATS

if TYPE_CHECKING:
    from _frogai.games.froggy_bottom.engine import Pond


class FroggyBottomEffect(StrEnum):
    PLACE = auto()
    REVEAL = auto()
    SLIDE = auto()
    SKIP = auto()
    SWIM = auto()
    HOP = auto()
    COIN_REACHED = auto()
    FLIP = auto()
    HOME = auto()
    GAME_OVER = auto()


Kind = FroggyBottomEffect


class FroggyBottomNarrator(Narrator):
    kinds = Kind
    points_per_win = 8
    first_weights_count_points = False  # but turns

    def happenings(self, before: bytes, move: int, after: bytes) -> Iterator[Effect]:
        old, new = self.engine.unpack(before), self.engine.unpack(after)
        action, detail, square = split_move(move)
        seat, at, here = old["turn"], cell_text(square), cell_place(square)
        points = self.score_changes(before, after)
        match action:
            case Action.PLACE:
                yield self._placing(before, old, at, here)
            case Action.SLIDE:
                yield self._slide(old, detail, square)
            case Action.SKIP:
                yield self.deed(Kind.SKIP, seat, "slides no pad", prominence=Prominence.QUIET)
            case Action.FROG:
                yield self._journey(old, new, self.engine.path_to(before, square))
                yield from self._arrival(new, seat, here, points)
            case Action.FLIP if old["phase"] == Phase.REVEAL:
                shows = f"the neutral coin at {at} shows {detail}"
                yield self.event(
                    Kind.REVEAL, shows, places=(here,), amount=detail, prominence=Prominence.QUIET
                )
            case Action.FLIP:
                left = new["symbols"][seat].bit_count()
                rest = f"has {counted(left, 'coin')} to go" if left else "has only to get home"
                flips = f"flips the coin, which shows {detail}, and {rest}"
                yield self.deed(Kind.FLIP, seat, flips, points, places=(here,), amount=detail)

    def _placing(self, before: bytes, pond: Pond, at: str, here: Place) -> Effect:
        coin, laid = coin_to_place(pond), Motion("pad", (here,))
        if self.engine.player_of(before) == pond["turn"]:
            return self.moved(Kind.PLACE, pond["turn"], f"places {coin} at {at}", laid)
        falls = f"{coin} is placed at {at}"
        return self.event(
            Kind.PLACE, falls, places=(here,), motions=(laid,), prominence=Prominence.QUIET
        )

    def _slide(self, pond: Pond, source: int, target: int) -> Effect:
        seat, pad = pond["turn"], pad_name(pond, source)
        is_rivals_home = source == pond["homes"][1 - seat]
        return self.moved(
            Kind.SLIDE,
            seat,
            f"slides {pad} from {cell_text(source)} to {cell_text(target)}",
            Motion("pad", (cell_place(source), cell_place(target))),
            others=(1 - seat,) * is_rivals_home,
            gist=f"moves {pad}" * (source in pond["homes"]),
        )

    def _journey(self, old: Pond, new: Pond, landings: list[int]) -> Effect:
        seat = old["turn"]
        start, end = old["frogs"][seat], new["frogs"][seat]
        frog = Motion("frog", tuple(map(cell_place, [start, *(landings or [end])])), seat)
        gain = _distance(old, seat) - _distance(new, seat)
        gist = f"gets {counted(abs(gain), 'square')} {'nearer to' if gain > 0 else 'farther from'}"
        gist = f"{gist} its goal" * (
            gain != 0 and new["phase"] != Phase.FLIPPING and not new["won"]
        )
        if not landings:
            return self.moved(Kind.SWIM, seat, f"swims to {cell_text(end)}", frog, gist=gist)
        hops = f"hops to {', then '.join(map(cell_text, landings))}"
        return self.moved(Kind.HOP, seat, hops, frog, amount=len(landings), gist=gist)

    def _arrival(
        self, pond: Pond, seat: int, here: Place, points: dict[int, int]
    ) -> Iterator[Effect]:
        if pond["won"]:
            kind, gist = Kind.HOME, "gets home"
        elif pond["phase"] == Phase.FLIPPING:
            kind, gist = Kind.COIN_REACHED, "reaches one of its coins"
        else:
            return
        yield self.deed(
            kind, seat, gist, points, places=(here,), prominence=Prominence.NOTABLE, gist=gist
        )

    def score_sheet(self, state: bytes) -> list[list[ScoreLine]]:
        pond = self.engine.unpack(state)
        coins = len(self.game.setup.components.player_coins)
        flipped = [pond["flipped"][seat].bit_count() for seat in SEATS]
        return [
            [
                ScoreLine("Coins visited", flipped[seat], f"{flipped[seat]} of {coins}"),
                ScoreLine("Home again", int(pond["won"] and pond["turn"] == seat)),
            ]
            for seat in SEATS
        ]

    def decision(self, state: bytes) -> str:
        return Phase(self.engine.unpack(state)["phase"]).name.lower()

    def standing(self, state: bytes, seat: int) -> str:
        pond = self.engine.unpack(state)
        if pond["phase"] < Phase.REVEAL:
            return "lays out the pond"
        coins = _to_visit(pond, seat).bit_count()
        goal = {0: "home", 1: "its last coin"}.get(coins, f"the nearest of its {coins} coins")
        return f"stands {counted(_distance(pond, seat), 'square')} from {goal}"


def _to_visit(pond: Pond, seat: int) -> int:
    """The seat's symbols, less one that is about to be flipped."""
    is_flipping = pond["phase"] == Phase.FLIPPING and pond["turn"] == seat
    return pond["symbols"][seat] & ~(is_flipping << pond["frogs"][seat])


def _distance(pond: Pond, seat: int) -> int:
    """Along rows and columns, to the nearest coin that the frog must visit, or else to its home."""
    y, x = divmod(pond["frogs"][seat], ROW)
    goals = members(_to_visit(pond, seat)) or [pond["homes"][seat]]
    return min(abs(goal % ROW - x) + abs(goal // ROW - y) for goal in goals)


NARRATOR = FroggyBottomNarrator
