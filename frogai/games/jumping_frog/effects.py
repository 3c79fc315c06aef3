"""What happens in Jumping Frog: jumps, the push, frogs washed away, and the heats' awards."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from _frogai.games.jumping_frog.engine import Action, Phase, split_move
from frogai._model.effects import Effect, Motion, Prominence, ScoreLine
from frogai._model.game import Game
from frogai._model.narrator import Narrator, counted, listed
from frogai.games._grid import ROW, cell_place, cell_text, holds, members
from frogai.games.jumping_frog.moves import line_to_push, place_name
from frogai.games.jumping_frog.setup import (
    FAR_BANK,
    LINES,
    PILE_ROW,
    TILE_NAMES,
    Board,
    tile_at,
    unused_powers,
)

if TYPE_CHECKING:
    from _frogai.games.jumping_frog.engine import Race

_VERBS = {
    Action.JUMP: "jumps to",
    Action.SPLASH: "uses up its Splash to land on",
    Action.LEAP: "uses up its Leap to jump to",
    Action.CORNER: "uses up its Corner to jump to",
}


class JumpingFrogEffect(StrEnum):
    FIRST_PLAYER = auto()
    LAY = auto()
    PLACE = auto()
    PUSH = auto()
    JUMP = auto()
    SPLASH = auto()
    LEAP = auto()
    CORNER = auto()
    FEED = auto()
    FALL = auto()
    SEND = auto()
    END_TURN = auto()
    REST = auto()
    CLEAR = auto()
    WASHED_AWAY = auto()
    HEAT_END = auto()
    AWARD = auto()
    GAME_OVER = auto()


Kind = JumpingFrogEffect


class JumpingFrogNarrator(Narrator):
    kinds = Kind
    points_per_win = 40

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._board = Board(game.setup)
        self._awards = self._board.rules()["awards"]
        self._seats = range(game.players)

    @property
    def card_names(self) -> tuple[str, ...]:
        return "Splash", "Leap", "Corner"

    def happenings(self, before: bytes, move: int, after: bytes) -> Iterator[Effect]:
        old, new = self.engine.unpack(before), self.engine.unpack(after)
        action, subject, cell = split_move(move)
        match action:
            case Action.FIRST:
                yield self.deed(Kind.FIRST_PLAYER, subject, "goes first")
            case Action.LAY | Action.PLACE:
                yield self._tile(old, action, subject, cell)
            case Action.PUSH:
                yield from self._push(old, new)
            case Action.SEND:
                yield self._send(old, subject, cell)
            case Action.END:
                yield from self._turn_end(old, new)
            case _:
                yield from self._jump(old, new, action, cell)

    # ---- The river

    def _tile(self, race: Race, action: Action, tile: int, cell: int) -> Effect:
        name, laid = TILE_NAMES[tile], Motion(TILE_NAMES[tile], (cell_place(cell),))
        if action == Action.PLACE:
            places = f"places a {name} tile on the arrow of line {cell // ROW}"
            return self.moved(Kind.PLACE, race["turn"], places, laid)
        if self._board.options.lay_tiles:
            return self.moved(
                Kind.LAY, race["turn"], f"lays a {name} tile at {cell_text(cell)}", laid
            )
        is_laid = f"a {name} tile is laid at {cell_text(cell)}"
        return self.event(
            Kind.LAY, is_laid, places=laid.route, motions=(laid,), prominence=Prominence.QUIET
        )

    def _push(self, old: Race, new: Race) -> Iterator[Effect]:
        line = line_to_push(self._board, old)
        step = 1 if self._board.flows_right(line) else -1
        tiles = {
            c: tile for c in range(line * ROW, (line + 1) * ROW) if (tile := _tile_name(old, c))
        }
        frogs = {seat: old["frogs"][seat] for seat in self._seats}
        riders = {seat: cell for seat, cell in frogs.items() if cell in tiles}
        pushes = f"pushes line {line} to the {'right' if step > 0 else 'left'}"
        whose = ["its own" if seat == old["turn"] else f"{self.name(seat)}'s" for seat in riders]
        carrying = f"carrying {listed(whose)} frog along" if riders else ""
        others = tuple(seat for seat in riders if seat != old["turn"])
        pieces = [(name, cell, None) for cell, name in tiles.items()]
        yield self.deed(
            Kind.PUSH,
            old["turn"],
            ", ".join(filter(None, (pushes, carrying))),
            others=others,
            places=tuple(cell_place(cell + step) for cell in tiles),
            motions=tuple(
                Motion(name, (cell_place(cell), cell_place(cell + step)), colour)
                for name, cell, colour in [*pieces, *(("frog", c, s) for s, c in riders.items())]
            ),
            amount=line,
            gist=f"pushes {listed(map(self.name, others))} along" if others else "",
        )
        if not self._end_tiles(new):
            tiles = self._end_tiles(old) | {cell + step: name for cell, name in tiles.items()}
            frogs |= {seat: cell + step for seat, cell in riders.items()}
            yield from self._clearing(tiles, frogs)

    def _clearing(self, tiles: dict[int, str], frogs: dict[int, int]) -> Iterator[Effect]:
        ends = members(self._board.ends)
        yield self.event(
            Kind.CLEAR,
            "every line is full, so the tiles at their ends are taken off",
            places=tuple(map(cell_place, ends)),
            motions=tuple(Motion(tiles[cell], (cell_place(cell),), vanishes=True) for cell in ends),
        )
        for seat, cell in frogs.items():
            if cell in ends:
                yield self._washed_back(Kind.WASHED_AWAY, seat, cell, "loses its tile")

    def _washed_back(self, kind: Kind, seat: int, cell: int, cause: str) -> Effect:
        gist = "is washed back to the start"
        return self.moved(
            kind,
            seat,
            f"{cause}, and {gist}",
            Motion("frog", (cell_place(cell), cell_place(self._board.start)), seat),
            harmed=(seat,),
            prominence=Prominence.NOTABLE,
            gist=gist,
        )

    def _end_tiles(self, race: Race) -> dict[int, str]:
        return {
            cell: name for cell in members(self._board.ends) if (name := _tile_name(race, cell))
        }

    # ---- Frogs

    def _jump(self, old: Race, new: Race, action: Action, cell: int) -> Iterator[Effect]:
        seat = old["turn"]
        source, is_plain = old["frogs"][seat], action == Action.JUMP
        falls = new["frogs"][seat] != cell and cell != self._board.pile
        there = tuple(s for s in self._seats if s != seat and old["frogs"][s] == cell)
        victims = there if action == Action.SPLASH else ()
        power = "" if is_plain else action.name.capitalize()
        rows = 0 if falls else cell // ROW - source // ROW
        progress = f"{'advances' if rows > 0 else 'goes back'} {counted(abs(rows), 'row')}"
        yield self.moved(
            self.kinds[action.name],
            seat,
            f"{_VERBS[action]} {place_name(self._board, old, cell)}"
            + (f", splashing {listed(map(self.name, victims))}" if victims else ""),
            Motion("frog", (cell_place(source), cell_place(cell)), seat),
            {seat: len(unused_powers(new, seat)) - len(unused_powers(old, seat))},
            others=victims,
            harmed=victims,
            card=power,
            prominence=Prominence.PLAIN if is_plain else Prominence.NOTABLE,
            gist=(f"{progress} with its {power}" if rows else f"uses up its {power}")
            if power
            else progress * bool(rows),
        )
        if old["jumps"]:
            pays = f"pays a {'fly' if old['flies'][seat] else 'golden fly'}"
            yield self.deed(Kind.FEED, seat, f"{pays} for this second jump", {seat: -1}, gist=pays)
        if falls:
            cause = "finds no room" if there else "falls in"
            yield self._washed_back(Kind.FALL, seat, cell, cause)
        if cell == self._board.pile:
            frogs = {each: old["frogs"][each] for each in self._seats} | {seat: cell}
            yield from self._heat_end(old, frogs, f"{self.name(seat)} has reached the flies")

    def _send(self, race: Race, victim: int, cell: int) -> Effect:
        return self.moved(
            Kind.SEND,
            race["turn"],
            f"sends {self.name(victim)}'s frog to {place_name(self._board, race, cell)}",
            Motion("frog", (cell_place(race["frogs"][victim]), cell_place(cell)), victim),
            others=(victim,),
            harmed=(victim,),
            gist=f"splashes {self.name(victim)} away",
        )

    # ---- The end of a turn, and of a heat

    def _turn_end(self, old: Race, new: Race) -> Iterator[Effect]:
        seat = old["turn"]
        if old["jumps"]:
            yield self.deed(Kind.END_TURN, seat, "ends the turn", prominence=Prominence.QUIET)
        else:
            rests = "earns a fly by resting"
            yield self.deed(Kind.REST, seat, rests, {seat: 1}, gist=rests)
        frogs = {each: old["frogs"][each] for each in self._seats}
        if len(tiles := self._end_tiles(old)) == len(LINES):
            yield from self._clearing(tiles, frogs)
            frogs |= {s: self._board.start for s, c in frogs.items() if holds(self._board.ends, c)}
        if new["capped_heats"] > old["capped_heats"]:
            yield from self._heat_end(old, frogs, "it has reached the turn cap")

    def _heat_end(self, race: Race, frogs: dict[int, int], cause: str) -> Iterator[Effect]:
        heat, start = race["heat"], cell_place(self._board.start)
        ends = f"heat {heat} of {self._board.components.heats} ends, as {cause}"
        yield self.event(Kind.HEAT_END, ends, amount=heat, prominence=Prominence.NOTABLE)
        for seat in sorted(frogs, key=lambda seat: -(frogs[seat] // ROW)):
            row = frogs[seat] // ROW
            award = self._awards[row]
            gets = f"gets {counted(award, 'fly', 'flies') if award else 'no flies'}"
            yield self.moved(
                Kind.AWARD,
                seat,
                f"{gets}{', one of them golden,' * (row == PILE_ROW)} on {_row_name(row)}",
                Motion("frog", (cell_place(frogs[seat]), start), seat),
                {seat: award},
                amount=award,
                prominence=Prominence.NOTABLE,
                gist=f"{'wins the heat with' if row == PILE_ROW else 'ends the heat with'}"
                + gets.removeprefix("gets"),
            )

    def score_sheet(self, state: bytes) -> list[list[ScoreLine]]:
        race = self.engine.unpack(state)
        sheets = []
        for seat in self._seats:
            powers = [power.name.capitalize() for power in unused_powers(race, seat)]
            sheets.append(
                [
                    ScoreLine("Flies", race["flies"][seat]),
                    ScoreLine("Golden flies", race["golden_flies"][seat]),
                    ScoreLine("Unused power jumps", len(powers), ", ".join(powers)),
                ]
            )
        return sheets

    def decision(self, state: bytes) -> str:
        race = self.engine.unpack(state)
        return "splashing" if race["splashing"] else Phase(race["phase"]).name.lower()

    def standing(self, state: bytes, seat: int) -> str:
        race = self.engine.unpack(state)
        if race["phase"] == Phase.LAYING:
            return "lays out the river"
        return f"stands on {_row_name(race['frogs'][seat] // ROW)}"


def _tile_name(race: Race, cell: int) -> str:
    tile = tile_at(race, cell)
    return "" if tile is None else TILE_NAMES[tile]


def _row_name(row: int) -> str:
    names = {0: "the near bank", FAR_BANK: "the far bank", PILE_ROW: "the pile"}
    return names.get(row, f"line {row}")


NARRATOR = JumpingFrogNarrator
