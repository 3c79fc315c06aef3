"""What happens in Bullfrogs: actions, battles, sunken pads, the Log and Isaac."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any

from _frogai.games.bullfrogs.engine import Verb
from frogai._model.effects import Effect, Motion, Place, Prominence, ScoreLine
from frogai._model.game import Game
from frogai._model.narrator import Narrator, counted, listed, points_text
from frogai.games.bullfrogs.moves import PIECES, card_name, place_name, split_move
from frogai.games.bullfrogs.setup import (
    ISAAC,
    KINDS,
    LOG,
    MOVEMENTS,
    ORIGIN,
    STEPS,
    TIE,
    Box,
    cell_message,
    cell_text,
)
from frogai.v1.bullfrogs_pb2 import BullfrogsPosition as Position

if TYPE_CHECKING:
    from _frogai.games.bullfrogs.engine import Pad, Table

FROG, BULLFROG = range(2)
_STRENGTHS = (1, 2)  # of each piece, and so its points on the Log


class BullfrogsEffect(StrEnum):
    DRAW = auto()
    PLAY = auto()
    DEPLOY = auto()
    REDEPLOY = auto()
    SABOTAGE = auto()
    STOP = auto()
    PAD_FULL = auto()
    BATTLE = auto()
    TIED_BATTLE = auto()
    JUMP = auto()
    SINK = auto()
    BULLFROG_LOST = auto()
    PAD_WON = auto()
    LOG_LEAD = auto()
    SLIDE = auto()
    ISAAC_ROLL = auto()
    ISAAC_MOVE = auto()
    ISAAC_BUMP = auto()
    ISAAC_DEPLOY = auto()
    GAME_OVER = auto()


Kind = BullfrogsEffect


class BullfrogsNarrator(Narrator):
    kinds = Kind
    dealing = frozenset({Kind.DRAW})
    points_per_win = 30

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._box = Box(game.setup)
        self._card_points = self._box.rules()["points"]
        self._colours = range(self._box.colours)
        self._table = functools.lru_cache(4)(self.engine.unpack)

    @property
    def card_names(self) -> tuple[str, ...]:
        return tuple(map(self._box.kind_text, range(len(self._box.deck))))

    def happenings(self, before: bytes, move: int, after: bytes) -> Iterator[Effect]:
        old, new = self._table(before), self._table(after)
        verb, cell, detail = split_move(move)
        if verb in (Verb.DO_ROLL, Verb.DO_ISAAC):
            yield from self._isaac(old, new, verb, detail)
        elif verb in (Verb.DO_BATTLE, Verb.DO_JUMP):
            yield from self._fight(old, new, verb, cell, detail)
        else:
            yield self._own_move(old, verb, cell, detail)
        if verb != Verb.DO_SLIDE:
            yield from self._filled_pads(old, new)
        if _pad_at(old, ORIGIN)["pieces"] != _pad_at(new, ORIGIN)["pieces"]:
            yield from self._log_lead(before, after)

    # ---- A player's own moves

    def _own_move(self, table: Table, verb: Verb, cell: int, detail: int) -> Effect:
        seat = 0 if self._box.solitaire else table["turn"]
        match verb:
            case Verb.DO_DRAW:
                card = "" if detail == KINDS else self._box.kind_text(detail)
                draws = f"draws {card_name(self._box, detail) if card else 'a card'}"
                at = (_supply(seat),)
                return self.deed(
                    Kind.DRAW, seat, draws, card=card, places=at, prominence=Prominence.QUIET
                )
            case Verb.DO_PLAY:
                plays = f"plays {card_name(self._box, detail)} at {cell_text(cell)}"
                laid = Motion("pad", (_supply(seat), _cell(cell)), seat)
                return self.moved(Kind.PLAY, seat, plays, laid, card=self._box.kind_text(detail))
            case Verb.DO_DEPLOY:
                deploys = f"deploys a {PIECES[detail]} to {place_name(cell)}"
                piece = Motion(PIECES[detail], (_supply(seat), _cell(cell)), seat)
                return self.moved(Kind.DEPLOY, seat, deploys, piece)
            case Verb.DO_REDEPLOY:
                redeploys = f"redeploys a frog from {place_name(cell)} to {place_name(detail)}"
                frog = Motion("frog", (_cell(cell), _cell(detail)), seat)
                points = self._on_log(cell, seat, -_STRENGTHS[FROG])
                return self.moved(Kind.REDEPLOY, seat, redeploys, frog, points)
            case Verb.DO_SABOTAGE:
                victim, direction = divmod(detail, 4)
                return self._sabotage(seat, victim, cell, cell + STEPS[direction])
            case Verb.DO_SLIDE:
                slides = f"slides {place_name(cell)} to {cell_text(detail)}"
                pad = Motion("pad", (_cell(cell), _cell(detail)))
                return self.moved(Kind.SLIDE, seat, slides, pad)
            case _:
                unused = table["actions_left"]
                stops = f"stops with {unused} action{'s' * (unused > 1)} unused"
                return self.deed(Kind.STOP, seat, stops, amount=unused)

    def _sabotage(self, seat: int, victim: int, source: int, target: int) -> Effect:
        way = f"from {place_name(source)} to {place_name(target)}"
        return self.moved(
            Kind.SABOTAGE,
            seat,
            f"sabotages {self.name(victim)}'s frog, pushing it {way}",
            Motion("frog", (_cell(source), _cell(target)), victim),
            self._on_log(target, victim, _STRENGTHS[FROG]),
            others=self._seats([victim]),
            harmed=self._seats([victim]),
            gist=f"sabotages {self.name(victim)}",
        )

    # ---- Battles

    def _filled_pads(self, old: Table, new: Table) -> Iterator[Effect]:
        was_full = {pad["cell"] for pad in old["pads"] if not pad["room"]}
        for pad in new["pads"]:
            if not pad["room"] and pad["cell"] not in was_full:
                full = f"{place_name(pad['cell'])} is full, so a battle is due there"
                yield self.event(
                    Kind.PAD_FULL, f"{full}: {self._tally(pad)}", places=(_cell(pad["cell"]),)
                )

    def _fight(
        self, old: Table, new: Table, verb: Verb, cell: int, detail: int
    ) -> Iterator[Effect]:
        pad = _pad_at(old, cell if verb == Verb.DO_BATTLE else old["focus"])
        has_sunk = len(new["pads"]) < len(old["pads"])
        piles = zip(old["won"], new["won"], strict=True)
        winner = next((n for n, (was, now) in enumerate(piles) if was != now), new["winner"])
        if verb == Verb.DO_BATTLE:
            yield self._battle(pad, winner)
        else:
            yield self._jump(pad["cell"], cell, *divmod(detail, 4))
        if has_sunk:
            yield from self._sinking(old, new, pad, winner)

    def _battle(self, pad: Pad, winner: int) -> Effect:
        battle = f"the battle on {place_name(pad['cell'])}"
        others = self._seats(c for c in self._colours if _strength(pad, c) and c != winner)
        shared: dict[str, Any] = {"others": others, "places": (_cell(pad["cell"]),)}
        if winner == TIE:
            tie = f"nobody wins {battle}: {self._tally(pad)}"
            return self.event(Kind.TIED_BATTLE, tie, prominence=Prominence.NOTABLE, **shared)
        return self.deed(
            Kind.BATTLE,
            winner,
            f"wins {battle}: {self._tally(pad)}",
            harmed=others,
            amount=_strength(pad, winner),
            prominence=Prominence.NOTABLE,
            **shared,
        )

    def _jump(self, source: int, target: int, colour: int, piece: int) -> Effect:
        return self.moved(
            Kind.JUMP,
            colour,
            f"'s {PIECES[piece]} jumps to {place_name(target)}",
            Motion(PIECES[piece], (_cell(source), _cell(target)), colour),
            self._on_log(target, colour, _STRENGTHS[piece]),
            gist=f"gets a {PIECES[piece]} onto the Log" * (target == ORIGIN),
        )

    def _sinking(self, old: Table, new: Table, pad: Pad, winner: int) -> Iterator[Effect]:
        here = _cell(pad["cell"])
        players = list(enumerate(zip(old["players"], new["players"], strict=True)))
        frogs = {c: now["supply"][FROG] - was["supply"][FROG] for c, (was, now) in players}
        returned = [f"{n} of {self.name(c)}'s frogs" for c, n in frogs.items() if n]
        sinks = f"{place_name(pad['cell'])} sinks" + " unclaimed" * (winner == TIE)
        if returned:
            sinks += f", sending {listed(returned)} back to the supply"
        motions = [Motion("frog", (here, _supply(c)), c, True) for c, n in frogs.items() if n]
        if winner == TIE:
            motions.append(Motion("pad", (here,), vanishes=True))
        yield self.event(
            Kind.SINK, sinks, places=(here,), motions=tuple(motions), amount=sum(frogs.values())
        )
        for colour, (was, now) in players:
            if lost := now["lost_bullfrogs"] - was["lost_bullfrogs"]:
                loses = f"loses {counted(lost, 'bullfrog')}"
                yield self.moved(
                    Kind.BULLFROG_LOST,
                    colour,
                    f"{loses} for good",
                    Motion("bullfrog", (here,), colour, vanishes=True),
                    harmed=(colour,),
                    amount=lost,
                    gist=loses,
                )
            if colour == winner:
                yield self._prize(pad, winner, now["points"] - was["points"])

    def _prize(self, pad: Pad, winner: int, worth: int) -> Effect:
        bonus = worth - self._card_points[pad["card"]]
        return self.moved(
            Kind.PAD_WON,
            winner,
            f"takes the pad for {points_text(worth)}"
            + f", of which {bonus} is for its colour" * bool(bonus),
            Motion("pad", (_cell(pad["cell"]), _supply(winner)), vanishes=True),
            self._points(winner, worth),
            amount=worth,
            prominence=Prominence.NOTABLE,
            gist=f"wins a pad worth {points_text(worth)}",
        )

    def _tally(self, pad: Pad) -> str:
        """Each colour's strength, the strongest first."""
        colours = sorted(self._colours, key=lambda colour: -_strength(pad, colour))
        return ", ".join(f"{self.name(c)} {n}" for c in colours if (n := _strength(pad, c)))

    # ---- Isaac

    def _isaac(self, old: Table, new: Table, verb: Verb, detail: int) -> Iterator[Effect]:
        source, target = old["isaac"], new["isaac"]
        if verb == Verb.DO_ROLL:
            movement, actions = divmod(detail, 4)
            rolls = f"rolls {MOVEMENTS[movement]} and {actions} action{'s' * (actions > 1)}"
            yield self.deed(Kind.ISAAC_ROLL, ISAAC, rolls, dice=(actions,), places=(_cell(source),))
        if source != target:
            marker = Motion("isaac", (_cell(source), _cell(target)), ISAAC)
            yield self.moved(Kind.ISAAC_MOVE, ISAAC, f"moves to {place_name(target)}", marker)
        was, now = (_pad_at(table, target)["pieces"][FROG] for table in (old, new))
        if now[0] < was[0]:
            yield self.moved(
                Kind.ISAAC_BUMP,
                ISAAC,
                f"bumps {self.name(0)}'s frog off {place_name(target)}",
                Motion("frog", (_cell(target), _supply(0)), 0, vanishes=True),
                self._on_log(target, 0, -_STRENGTHS[FROG]),
                others=(0,),
                harmed=(0,),
                gist="bumps a frog",
            )
        if frogs := now[ISAAC] - was[ISAAC]:
            onto_log = _strength(_pad_at(new, ORIGIN), ISAAC) - _strength(
                _pad_at(old, ORIGIN), ISAAC
            )
            yield self.moved(
                Kind.ISAAC_DEPLOY,
                ISAAC,
                f"deploys {counted(frogs, 'frog')} to {place_name(target)}"
                + f", taking {-onto_log} from the Log" * (onto_log < 0),
                Motion(
                    "frog",
                    (_cell(ORIGIN) if onto_log < 0 else _supply(ISAAC), _cell(target)),
                    ISAAC,
                ),
                self._points(ISAAC, onto_log),
                amount=frogs,
            )

    # ---- Points

    def _log_lead(self, before: bytes, after: bytes) -> Iterator[Effect]:
        old, new = self._lead_bonuses(before), self._lead_bonuses(after)
        changes = [(now - was, c) for c, (was, now) in enumerate(zip(old, new, strict=True))]
        for change, colour in sorted(each for each in changes if each[0]):
            gist = f"{'takes' if change > 0 else 'loses'} the lead on the Log"
            yield self.deed(
                Kind.LOG_LEAD,
                colour,
                f"{gist}, which is worth {points_text(abs(change))}",
                self._points(colour, change),
                harmed=self._seats([colour] * (change < 0)),
                places=(_cell(ORIGIN),),
                prominence=Prominence.NOTABLE,
                gist=gist,
            )

    def _lead_bonuses(self, state: bytes) -> list[int]:
        """By colour, what the engine counts besides the score pile and the pieces on the Log."""
        table, scores = self._table(state), self.engine.scores_of(state)
        log = _pad_at(table, ORIGIN)
        earned = [table["players"][c]["points"] + _strength(log, c) for c in self._colours]
        if self._box.solitaire:
            net = scores[0] - earned[0] + earned[ISAAC]
            return [max(net, 0), max(-net, 0)]
        return [score - points for score, points in zip(scores, earned, strict=True)]

    def score_sheet(self, state: bytes) -> list[list[ScoreLine]]:
        table, bonuses = self._table(state), self._lead_bonuses(state)
        sheets = [self._lines(table, colour, bonuses[colour]) for colour in self._colours]
        if not self._box.solitaire:
            return sheets
        (pads, _, *on_log), (his_pads, _, his_frogs, _, his_lead) = sheets
        against = [
            ScoreLine(f"Isaac's {label[0].lower()}{label[1:]}", -points, detail)
            for label, points, detail in (his_pads, his_frogs, his_lead)
        ]
        return [[pads, *on_log, *against]]

    def _lines(self, table: Table, colour: int, bonus: int) -> list[ScoreLine]:
        won = [
            self._card_points[card] for card, n in enumerate(table["won"][colour]) for _ in range(n)
        ]
        frogs, bullfrogs = (pieces[colour] for pieces in _pad_at(table, ORIGIN)["pieces"])
        return [
            ScoreLine("Pads won", sum(won), " + ".join(map(str, won))),
            ScoreLine("Pads of own colour", table["players"][colour]["points"] - sum(won)),
            ScoreLine("Frogs on the Log", frogs * _STRENGTHS[FROG]),
            ScoreLine("Bullfrogs on the Log", bullfrogs * _STRENGTHS[BULLFROG]),
            ScoreLine("Lead on the Log", bonus),
        ]

    def standing(self, state: bytes, seat: int) -> str:
        rivals = [colour for colour in self._colours if colour != seat]
        led = [
            self._card_points[pad["card"]]
            + (pad["card"] // KINDS == seat and not self._box.solitaire)
            for pad in self._table(state)["pads"]
            if pad["card"] != LOG and all(_strength(pad, seat) > _strength(pad, c) for c in rivals)
        ]
        worth = f"{counted(len(led), 'pad')} worth {points_text(sum(led))}"
        return f"leads on {worth if led else 'no pad'}"

    def decision(self, state: bytes) -> str:
        return Position.Phase.Name(self._table(state)["phase"]).removeprefix("PHASE_").lower()

    def _on_log(self, cell: int, colour: int, points: int) -> dict[int, int]:
        return self._points(colour, points) if cell == ORIGIN else {}

    def _points(self, colour: int, points: int) -> dict[int, int]:
        """Isaac's count against the player."""
        return {0: -points} if self._box.is_isaac(colour) else {colour: points}

    def _seats(self, colours: Iterable[int]) -> tuple[int, ...]:
        return tuple(colour for colour in colours if not self._box.is_isaac(colour))


def _pad_at(table: Table, cell: int) -> Pad:
    return next(pad for pad in table["pads"] if pad["cell"] == cell)


def _strength(pad: Pad, colour: int) -> int:
    frogs, bullfrogs = pad["pieces"]
    return frogs[colour] * _STRENGTHS[FROG] + bullfrogs[colour] * _STRENGTHS[BULLFROG]


@functools.cache
def _cell(cell: int) -> Place:
    at = cell_message(cell)
    return Place("cell", (at.x, at.y))


def _supply(colour: int) -> Place:
    return Place("seat", (colour,))


NARRATOR = BullfrogsNarrator
