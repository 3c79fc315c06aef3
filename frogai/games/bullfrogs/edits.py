"""Edits to the pond, the hands and the score piles."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from frogai._base.errors import InvalidInputError, require
from frogai._model.pictures.editor import Editor, Reader, nudges, number, numbered, one_of, pair
from frogai._model.pictures.sheet import Choice
from frogai.games.bullfrogs.picture import (
    LOG,
    Cell,
    card_name,
    cell_of,
    cell_target,
    colour_names,
    kind_of,
)
from frogai.games.bullfrogs.setup import DEPLOY_LIMIT, HAND_SIZE, ISAAC
from frogai.v1.bullfrogs_pb2 import BullfrogsCard as Card
from frogai.v1.bullfrogs_pb2 import BullfrogsCell, BullfrogsPad
from frogai.v1.bullfrogs_pb2 import BullfrogsPosition as Position

_FARTHEST = 40
_PIECES = {"frog": "frogs", "bullfrog": "bullfrogs"}
_PHASES = {
    "play": Position.PHASE_PLAY,
    "battle": Position.PHASE_BATTLE,
    "slide": Position.PHASE_SLIDE,
    "draw": Position.PHASE_DRAW,
}
_STARTING = Card(kind=Card.KIND_STARTING)


def _text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _message(cell: Cell) -> BullfrogsCell:
    return BullfrogsCell(x=cell[0], y=cell[1])


class BullfrogsEditor(Editor[Position]):
    def clear(self) -> None:
        self.position.CopyFrom(self.game.new_state().to_position())
        self._turn(0, Position.PHASE_PLAY)

    def blanks(self) -> Mapping[str, Reader]:
        position, names = self.position, self._colours
        piles = {name: p.score_pile for name, p in zip(names, position.players, strict=False)}
        return {
            "COLOUR": numbered("colour", names),
            "X,Y": pair(number(-_FARTHEST, _FARTHEST), number(-_FARTHEST, _FARTHEST)),
            "KIND": one_of("kind of card", self._kinds),
            "PIECE": one_of("piece", _PIECES),
            "WINNER": one_of("winner", piles | {"nobody": position.discarded}),
            "PHASE": one_of("phase", _PHASES),
            "N": number(0, 9),
        }

    def forms(self) -> Mapping[str, Callable[..., None]]:
        forms: dict[str, Callable[..., None]] = {
            **_with_card("pad X,Y", self._lay),
            "remove X,Y": self._remove,
            "add COLOUR PIECE X,Y": partial(self._change_pieces, 1),
            "take COLOUR PIECE X,Y": partial(self._change_pieces, -1),
            "hand COLOUR add KIND": self._deal,
            "hand COLOUR take KIND": self._take_from_hand,
            **_with_card("won WINNER add", lambda pile, card: pile.append(card)),
            **_with_card("won WINNER take", _take),
            "set COLOUR lost N": self._lose_bullfrogs,
            "turn COLOUR PHASE": self._turn,
            "played X,Y actions N": self._played,
            "deployed X,Y N": self._deployed,
        }
        if self.game.players == 1:
            forms["isaac X,Y"] = self._move_isaac
            forms["turn isaac roll"] = partial(self._turn, ISAAC, Position.PHASE_ISAAC_ROLL)
        return forms

    def settle(self) -> None:
        for player in self.position.players:
            for field in ("frogs", "bullfrogs", "draw_pile"):
                player.ClearField(field)
            for card in [card for card in player.hand if card.kind == Card.KIND_UNKNOWN]:
                player.hand.remove(card)

    @property
    def _colours(self) -> list[str]:
        return [name.lower() for name in colour_names(self.game)]

    @property
    def _kinds(self) -> dict[str, Card]:
        """The cards of a hand, by their actions and spaces: 4/3."""
        deck = self.position.setup.components.deck
        cards = (Card(kind=Card.KIND_PLAYER, actions=k.actions, spaces=k.spaces) for k in deck)
        return {kind_of(card): card for card in cards}

    @property
    def _cards(self) -> dict[str, Card]:
        """The cards that can lie face up: red 4/3."""
        return {"starting": _STARTING} | {
            f"{name} {kind}": _owned(card, seat)
            for seat, name in enumerate(self.game.seat_names)
            for kind, card in self._kinds.items()
        }

    # ---- Changes

    def _pad(self, cell: Cell) -> BullfrogsPad:
        for pad in self.position.pads:
            if cell_of(pad.cell) == cell:
                return pad
        raise InvalidInputError("", f"there is no pad at {_text(cell)}")

    def _lay(self, cell: Cell, card: Card) -> None:
        require(cell != LOG, "", f"the Log lies at {_text(LOG)}")
        if all(cell_of(pad.cell) != cell for pad in self.position.pads):
            self.position.pads.add(cell=_message(cell))
        self._pad(cell).card.CopyFrom(card)

    def _remove(self, cell: Cell) -> None:
        self.position.pads.remove(self._pad(cell))

    def _change_pieces(self, step: int, colour: int, field: str, cell: Cell) -> None:
        groups = self.position.log if cell == LOG else self._pad(cell).pieces
        group = next((g for g in groups if g.colour == colour), None) or groups.add(colour=colour)
        count = getattr(group, field) + step
        require(count >= 0, "", f"{self._colours[colour]} has no {field} at {_text(cell)}")
        setattr(group, field, count)

    def _deal(self, colour: int, card: Card) -> None:
        hand = self.position.players[colour].hand
        known = sum(held.kind == Card.KIND_PLAYER for held in hand)
        require(known < HAND_SIZE, "", f"a hand holds {HAND_SIZE} cards, so take one away first")
        hand.append(card)

    def _take_from_hand(self, colour: int, card: Card) -> None:
        _take(self.position.players[colour].hand, card)

    def _lose_bullfrogs(self, colour: int, count: int) -> None:
        self.position.players[colour].lost_bullfrogs = count

    def _move_isaac(self, cell: Cell) -> None:
        self.position.isaac.CopyFrom(_message(cell))

    def _deployed(self, cell: Cell, count: int) -> None:
        self._pad(cell).deployed = count

    def _turn(self, colour: int, phase: Position.Phase.ValueType) -> None:
        position = self.position
        position.turn, position.phase, position.actions_left = colour, phase, 0
        position.ClearField("played")
        position.ClearField("battle")
        for pad in position.pads:
            pad.deployed = 0

    def _played(self, cell: Cell, actions: int) -> None:
        position = self.position
        if not position.HasField("played") or cell_of(position.played) != cell:
            self._turn(self._pad(cell).card.colour, Position.PHASE_ACTIONS)
        position.played.CopyFrom(_message(cell))
        position.actions_left = actions

    # ---- Clicks

    def choices(self) -> Iterator[Choice]:
        position = self.position
        cards = {word: _card_label(word) for word in self._cards}
        pads = {cell_of(pad.cell): pad for pad in position.pads}
        near = {(x + dx, y + dy) for x, y in (LOG, *pads) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        for cell in sorted(near):
            if cell == LOG or cell in pads:
                yield from self._piece_choices(
                    cell, pads[cell].pieces if cell in pads else position.log
                )
            else:
                for word, label in cards.items():
                    yield Choice(f"pad {_text(cell)} {word}", f"Lay {label}", (cell_target(cell),))
        for pad in pads.values():
            yield from self._pad_choices(pad)
        for colour, player in enumerate(position.players[: len(self._colours)]):
            name, path = self._colours[colour], (f"seat:{colour}",)
            if colour < self.game.players:
                yield from self._hand_choices(colour)
            yield from self._pile_choices(name, player.score_pile, path, "")
        yield from self._pile_choices("nobody", position.discarded, (), "Sunk in a tie")
        for name in self.game.seat_names:
            for phase in _PHASES:
                yield Choice(f"turn {name} {phase}", f"{name.title()} to {phase}", group="Turn")
        if self.game.players == 1:
            for phase in ("roll", "battle", "slide"):
                yield Choice(f"turn isaac {phase}", f"Isaac to {phase}", group="Turn")

    def _piece_choices(self, cell: Cell, groups: Any) -> Iterator[Choice]:
        at, path = _text(cell), (cell_target(cell),)
        for colour, name in enumerate(self._colours):
            for piece, field in _PIECES.items():
                if colour < self.game.players or piece == "frog":
                    yield Choice(f"add {name} {piece} {at}", f"{name.title()} {piece} +1", path)
                if any(group.colour == colour and getattr(group, field) > 0 for group in groups):
                    yield Choice(f"take {name} {piece} {at}", f"{name.title()} {piece} -1", path)
        if self.game.players == 1:
            yield Choice(f"isaac {at}", "Put Isaac here", path)

    def _pad_choices(self, pad: BullfrogsPad) -> Iterator[Choice]:
        at, path = _text(cell_of(pad.cell)), (cell_target(cell_of(pad.cell)),)
        yield Choice(f"remove {at}", "Remove the pad", path)
        for left in range(min(pad.card.actions, 9), 0, -1):
            yield Choice(f"played {at} actions {left}", f"Just played, {left} left", path)
        if self.position.phase == Position.PHASE_ACTIONS:
            yield from nudges(
                f"deployed {at}", "Deployed this turn", pad.deployed, DEPLOY_LIMIT, path
            )

    def _hand_choices(self, colour: int) -> Iterator[Choice]:
        name, player, path = (
            self._colours[colour],
            self.position.players[colour],
            (f"seat:{colour}",),
        )
        held = [kind_of(card) for card in player.hand if card.kind == Card.KIND_PLAYER]
        for kind, card in self._kinds.items():
            if len(held) < HAND_SIZE:
                yield Choice(f"hand {name} add {kind}", f"Holds {card_name(card)}", path)
            if kind in held:
                yield Choice(f"hand {name} take {kind}", "Take it away", (f"hand:{colour}:{kind}",))
        most = self.position.setup.components.bullfrogs
        yield from nudges(f"set {name} lost", "Lost bullfrogs", player.lost_bullfrogs, most, path)

    def _pile_choices(
        self, winner: str, pile: Any, path: tuple[str, ...], group: str
    ) -> Iterator[Choice]:
        verb = "Won" if path else "Add"
        for word, card in self._cards.items():
            label = _card_label(word)
            yield Choice(f"won {winner} add {word}", f"{verb} {label}", path, group=group)
            if any(_is_alike(card, held) for held in pile):
                yield Choice(f"won {winner} take {word}", f"Take back {label}", path, group=group)


def _owned(card: Card, colour: int) -> Card:
    return Card(kind=card.kind, actions=card.actions, spaces=card.spaces, colour=colour)


def _with_card(form: str, change: Callable[[Any, Card], None]) -> dict[str, Callable[..., None]]:
    """The two ways to end a form with a card that lies face up."""
    return {
        f"{form} COLOUR KIND": lambda where, colour, card: change(where, _owned(card, colour)),
        f"{form} starting": lambda where: change(where, _STARTING),
    }


def _card_label(word: str) -> str:
    return "a starting pad" if word == "starting" else f"a {word}"


def _is_alike(wanted: Card, held: Card) -> bool:
    is_its_colour = not wanted.HasField("colour") or wanted.colour == held.colour
    return wanted.kind == held.kind and kind_of(wanted) == kind_of(held) and is_its_colour


def _take(cards: Any, wanted: Card) -> None:
    held = [card for card in cards if _is_alike(wanted, card)]
    require(held, "", "there is no such card to take")
    cards.remove(held[0])


EDITOR = BullfrogsEditor
