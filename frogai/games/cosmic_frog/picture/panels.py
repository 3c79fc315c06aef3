"""The tracks, any contest under way, and each frog's Oomph, card, gullet and vault."""

from collections.abc import Sequence
from itertools import combinations

from frogai._model.game import Game
from frogai._model.pictures import art
from frogai._model.pictures.pen import INK, PAPER, Pen, Point
from frogai._model.pictures.sheet import PANEL_WIDTH, Sheet
from frogai.games.cosmic_frog.picture import cards, names, tiles
from frogai.games.cosmic_frog.setup import (
    FATAL_FRACTURES,
    GULLET_SLOTS,
    MAX_OOMPH,
    SLOT_HEIGHT,
    VAULT_SLOTS,
)
from frogai.v1 import cosmic_frog_pb2 as pb
from frogai.v1.cosmic_frog_pb2 import CosmicFrogPosition as Position

_HEIGHT = 112
_WELL = "#182530"
_DIE_COLOURS = {"white": "#fff", "yellow": "#f7cf35", "red": "#e5483f"}
_CRACK = "M1-7L-3-1L3 1L-1 7"
_CENTRE_SLOT = 4


def paint(
    sheet: Sheet, game: Game, position: Position, seats: Sequence[int], scores: Sequence[int]
) -> None:
    for seat in seats:
        _Seat(sheet, game, position, seat).paint(scores[seat] if scores else None)
    _tracks(sheet.panel(32), position)
    if contest := _contest(game, position):
        sheet.note(contest)
    if position.struck:
        sheet.note(f"Splinters drawn: {'; '.join(f'{h.q},{h.r}' for h in position.struck)}.")
    if position.quakes or position.vortexes:
        sheet.note(f"Quakes found: {position.quakes}. Vortexes found: {position.vortexes}.")


def _tracks(pen: Pen, position: Position) -> None:
    pen.text(10, 16, "Fractures", 12, art.MUTED, "start")
    for index in range(FATAL_FRACTURES):
        x, is_found = 78 + 20 * index, index < position.fractures
        pen.circle(x, 16, 8.5, "#ff6a5c" if is_found else _WELL)
        if is_found:
            pen.at(x, 16, 0.8).line(_CRACK, INK, 2)
    pen.spot("fractures", f"Fractures: {position.fractures}", 96, 16, 188, 30)
    pen.text(246, 16, "In deck", 12, art.MUTED, "end")
    for x, event in ((270, "flux"), (326, "splinter")):
        if getattr(position, f"{event}_in_deck"):
            pen.text(x, 16, event.title(), 13, font_weight=art.BOLD)
        else:
            pen.text(x, 16, event.title(), 13, art.MUTED, text_decoration="line-through")
    pen.spot("events", "The events in the Action Deck", 280, 16, 164, 30)


def _contest(game: Game, position: Position) -> str:
    """The state of a combat, or the cards on offer."""

    def name(seat: int) -> str:
        return game.seat_names[seat % game.players]

    notes = []
    if position.HasField("combat"):
        combat = position.combat
        for seat, verb, side in (
            (names.attacker(position), "attacks", combat.attack),
            (combat.defender, "defends", combat.defence),
        ):
            facts = ["overpowered"] * side.overpower + [f"boost {side.boost}"] * bool(side.boost)
            facts += [f"rolled {die}" for die in side.dice]
            notes.append(", ".join([f"{name(seat).capitalize()} {verb}", *facts]) + ".")
    if position.offer:
        offer = (names.card_name(card.ability) or "a hidden card" for card in position.offer)
        notes.append(f"On offer: {', '.join(offer)}.")
    return " ".join(notes)


def _slot_centre(slot: int) -> Point:
    return 217 + 58 * (slot % 3), 20 + 36 * (slot // 3)


class _Seat:
    def __init__(self, sheet: Sheet, game: Game, position: Position, seat: int) -> None:
        self._sheet = sheet
        self._game = game
        self._position = position
        self._seat = seat
        self._frog = position.frogs[seat]
        self._name = game.seat_names[seat].capitalize()
        has_turn = position.HasField("turn") and position.turn == seat
        self._pen = sheet.seat_panel(_HEIGHT, seat, self._name, has_turn=has_turn)

    def paint(self, score: int | None) -> None:
        pen, game, side = self._pen, self._game, self._game.sides[self._seat]
        if score is not None:
            pen.text(
                180, 18, art.counted(score, "point"), 14, art.GOLD, "end", font_weight=art.BOLD
            )
        pen.spot(f"seat:{self._seat}", f"{self._name}'s frog", 94, 16, 184, 28)
        self._oomph()
        self._card()
        self._gullet()
        owner = game.sides.index(side)
        if owner != self._seat:
            art.emblem(pen, 275, 42, 12, owner)
            pen.text(275, 70, f"Shares {game.seat_names[owner]}'s vault", 12, art.MUTED)
        elif side < len(self._position.vaults):
            self._vault(side)

    def _oomph(self) -> None:
        pen, frog = self._pen, self._frog
        pen.text(10, 41, "Oomph", 11, art.MUTED, "start")
        for index in range(MAX_OOMPH):
            pen.circle(55 + 12 * index, 41, 5, "#6fe3ff" if index < frog.oomph else _WELL)
        pen.spot(f"oomph:{self._seat}", f"{self._name}'s Oomph: {frog.oomph}", 64, 41, 120, 22)
        pen.text(180, 41, f"{frog.action_cards} in deck", 11, art.MUTED, "end")
        pen.spot(f"deck:{self._seat}", f"{self._name}'s action cards", 155, 41, 58, 22)
        if frog.set_aside:
            pen.text(180, 93, f"{frog.set_aside} aside", 11, art.MUTED, "end")

    def _card(self) -> None:
        frog, pen = self._frog, self._pen
        name = names.card_name(frog.card.ability)
        label = name or ("Hidden card" if frog.HasField("card") else "No card")
        pen.spot(f"card:{self._seat}", f"{self._name}'s ability: {label}", 95, 64, 172, 24)
        if name:
            self._sheet.cards.add(name)
            pen = pen.group(data_card=name)
            pen.add("title", cards.texts(self._game)[name].replace("\n", ". ", 1))
        pen.box(95, 64, 170, 22, PAPER if frog.face_up else _WELL, rx=5)
        ink = INK if frog.face_up else art.MUTED
        pen.text(16, 64, label, 12, ink, "start", font_weight=art.BOLD)
        if frog.dormant or (name and not frog.face_up):
            pen.text(175, 64, "dormant" if frog.dormant else "face down", 10, ink, "end")
        elif name:
            face = getattr(self._position.setup.components.abilities, name.lower())
            for index, (contest, die) in enumerate(cards.dice_of(face).items()):
                x = 132 + 18 * index
                pen.box(x, 64, 15, 15, _DIE_COLOURS[die], rx=3, stroke=INK)
                pen.text(x, 64, contest[0].upper(), 10, INK, font_weight=art.BOLD)

    def _gullet(self) -> None:
        """Its top is on the left, and it fills from the right."""
        pen, held = self._pen, self._frog.gullet[:GULLET_SLOTS]
        name = f"{self._name}'s gullet"
        pen.box(70, 93, 122, 30, "#5b2c43", rx=8)
        if not held:
            pen.text(70, 93, "empty gullet", 11, "#d3a3b9")
        pen.spot(
            f"gullet:{self._seat}", f"{name}: {names.stack_name(held) or 'empty'}", 70, 93, 122, 30
        )
        for slot, tile in enumerate(held, GULLET_SLOTS - len(held) + 1):
            x = 29 * slot - 2.5
            tiles.chip(pen, x, 93, 26, 24, tile)
            pen.spot(
                f"gullet:{self._seat}:{slot}", f"{name}: {names.stack_name([tile])}", x, 93, 29, 30
            )

    def _vault(self, side: int) -> None:
        pen, name = self._pen, f"{self._name}'s vault"
        stacks = [
            slot.lands[:SLOT_HEIGHT] for slot in self._position.vaults[side].slots[:VAULT_SLOTS]
        ]
        stacks += [[]] * (VAULT_SLOTS - len(stacks))
        pen.spot(f"vault:{side}", name, *_slot_centre(_CENTRE_SLOT), PANEL_WIDTH - 190, _HEIGHT - 4)
        for slot, stack in enumerate(stacks):
            x, y = _slot_centre(slot)
            pen.box(x, y, 54, 30, _WELL, rx=5)
            if not stack:
                pen.text(x, y, slot, 10, "#566b7b")
            label = f"{name}, slot {slot}: {names.stack_name(stack) or 'empty'}"
            pen.spot(f"slot:{side},{slot}", label, x, y, 57, 35)
        for first, second in self._lines(stacks):
            ends = "M{} {}L{} {}".format(*_slot_centre(first), *_slot_centre(second))
            pen.line(ends, art.GOLD, 3)
        for slot, stack in enumerate(stacks):
            x, y = _slot_centre(slot)
            x -= 7 * (len(stack) - 1)
            for depth, tile in enumerate(stack):
                left, size = (x + 5 + 14 * depth, (14, 19)) if depth else (x, (24, 26))
                tiles.chip(pen, left, y, *size, tile)

    def _lines(self, stacks: Sequence[Sequence[pb.CosmicFrogTile]]) -> list[tuple[int, int]]:
        """The neighbouring slots whose top Lands are alike."""
        lines = []
        for first, second in combinations([slot for slot, stack in enumerate(stacks) if stack], 2):
            apart = abs(first // 3 - second // 3), abs(first % 3 - second % 3)
            is_short_diagonal = apart == (1, 1) and _CENTRE_SLOT not in (first, second)
            counts = not is_short_diagonal or self._position.setup.options.short_diagonals
            if max(apart) == 1 and counts and stacks[first][0].terrain == stacks[second][0].terrain:
                lines.append((first, second))
        return lines
