"""Positions as people write them: in the notation, and without what follows from the rest."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from frogai._base.blanks import Blanks
from frogai.games._notation import cell, parts_of, point_text, seat_reader, tidy
from frogai.games.bullfrogs.setup import COLOUR_NAMES, HAND_SIZE, ISAAC, Box
from frogai.v1.bullfrogs_pb2 import BullfrogsCard, BullfrogsPieces, BullfrogsPlayer
from frogai.v1.bullfrogs_pb2 import BullfrogsPosition as Position

_PLAIN_CARDS = {"starting": "starting", "unknown": "unknown", "?": "unknown"}


def _card(text: str) -> dict[str, Any]:
    if kind := _PLAIN_CARDS.get(tidy(text)):
        return {"kind": kind}
    example = "a card such as '4/3', 'red 4/3', 'starting' or '?'"
    colour, actions, spaces = parts_of(text, r"(?:(\w+) )?(\d+)/(\d+)", example)
    return {"kind": "player", "actions": actions, "spaces": spaces, "colour": colour or None}


def _pieces(text: str) -> dict[str, Any]:
    example = "pieces such as '2 red frogs' or 'green bullfrog'"
    count, colour, piece = parts_of(text, r"(?:(\d+) )?([a-z]+) (frog|bullfrog)s?", example)
    return {"colour": colour, f"{piece}s": count or 1}


_colour = seat_reader(COLOUR_NAMES, isaac=ISAAC)

NOTATION = {
    "BullfrogsCell": cell,
    "BullfrogsCard": _card,
    "BullfrogsPieces": _pieces,
    "BullfrogsCard.colour": _colour,
    "BullfrogsPieces.colour": _colour,
    "BullfrogsBattle.winner": _colour,
    "BullfrogsPosition.turn": _colour,
    "BullfrogsOptions.first_player": _colour,
    "ToMove.seat": _colour,
}

FIELD_NOTES = {
    "turn": "Whose turn it is. In turn order the seats are red, green, blue and yellow, and any "
    "may have started. In solitaire you are red.",
    "pads": "Every card in the pond but the Log, which is at 0,0. x grows to the right and y "
    'downward. A card is "starting", or a colour and actions/spaces, as in "green 3/4". Pieces '
    'are written like ["2 red frogs", "1 green bullfrog"].',
    "log": "The pieces on the Log.",
    "players": 'One for each colour. Only your own hand is needed. A score pile is like ["starting"'
    ', "red 4/3"]. Lost bullfrogs went down with a pad. Supplies and draw piles are worked out.',
    "discarded": "Cards that sank in a tie.",
    "isaac": "In solitaire, the cell of Isaac's marker.",
    "played": "In the middle of a turn, the cell of the card just played. Give actions_left too, "
    "and `deployed` on each pad that has taken pieces this turn.",
}


def players_in(position: Position) -> int:
    return 1 if position.HasField("isaac") else max(len(position.players), 2)


def complete(box: Box, position: Position, blanks: Blanks) -> None:
    while len(position.players) < box.colours:
        position.players.add()
    piles = [card for player in position.players for card in player.score_pile]
    face_up = [*(pad.card for pad in position.pads), *piles, *position.discarded]
    for card in [*face_up, *(card for player in position.players for card in player.hand)]:
        if card.actions and not card.kind:
            card.kind = BullfrogsCard.KIND_PLAYER
    played = [card for card in face_up if card.kind == BullfrogsCard.KIND_PLAYER]
    is_over = len(played) == box.deck_size * box.setup.players
    blanks.fill(position, phase=_phase_of(position, is_over))
    pieces = [*position.log, *(group for pad in position.pads for group in pad.pieces)]
    for colour, player in enumerate(position.players[: box.colours]):
        _fill_supply(
            box, player, colour, [each for each in pieces if each.colour == colour], blanks
        )
        if not box.is_isaac(colour):
            unplayed = Counter({kind: box.copies[index] for kind, index in box.kinds.items()})
            unplayed -= Counter((c.actions, c.spaces) for c in played if c.colour == colour)
            _fill_cards(box, player, unplayed, _hand_size(box, position, colour), blanks)


def _phase_of(position: Position, is_over: bool) -> int:
    if position.HasField("played"):
        return Position.PHASE_ACTIONS
    if position.HasField("battle"):
        return Position.PHASE_JUMP
    return Position.PHASE_OVER if is_over else Position.PHASE_PLAY


def _fill_supply(
    box: Box, player: BullfrogsPlayer, colour: int, in_pond: list[BullfrogsPieces], blanks: Blanks
) -> None:
    frogs = box.components.frogs - sum(pieces.frogs for pieces in in_pond)
    blanks.fill(player, frogs=_within(frogs, box.components.frogs))
    total = 0 if box.is_isaac(colour) else box.components.bullfrogs
    elsewhere = total - sum(pieces.bullfrogs for pieces in in_pond)
    blanks.fill(player, bullfrogs=_within(elsewhere - player.lost_bullfrogs, total))
    blanks.fill(player, lost_bullfrogs=_within(elsewhere - player.bullfrogs, total))


def _within(remainder: int, total: int) -> int:
    """A remainder that cannot be is left for validation, which counts the pieces."""
    return remainder if 0 <= remainder <= total else 0


def _hand_size(box: Box, position: Position, colour: int) -> int:
    """While the draw pile lasts. During the deal nothing tells."""
    if box.solitaire or position.phase == Position.PHASE_DEAL:
        return int(position.phase == Position.PHASE_PLAY)
    return HAND_SIZE - (colour == position.turn and position.phase != Position.PHASE_PLAY)


def _fill_cards(
    box: Box, player: BullfrogsPlayer, unplayed: Counter[tuple[int, int]], size: int, blanks: Blanks
) -> None:
    """The rest of a hand is hidden, unless no draw pile is left to hide it among."""
    missing = min(size, unplayed.total()) - len(player.hand)
    unlisted = unplayed - Counter((card.actions, card.spaces) for card in player.hand)
    if unlisted.total() == missing:
        player.hand.extend(box.kind_message(box.kinds[kind]) for kind in unlisted.elements())
    elif not box.solitaire:
        player.hand.extend([BullfrogsCard(kind=BullfrogsCard.KIND_UNKNOWN)] * missing)
    blanks.fill(player, draw_pile=max(unplayed.total() - len(player.hand), 0))


def short_form(position: Position) -> dict[str, Any]:
    pads = [
        {"cell": point_text(pad.cell), "card": _card_text(pad.card), "pieces": _texts(pad.pieces)}
        for pad in position.pads
    ]
    return {
        "turn": COLOUR_NAMES[position.turn],
        "pads": pads,
        "log": _texts(position.log),
        "players": [_short_player(player) for player in position.players],
        "discarded": [*map(_card_text, position.discarded)],
        "isaac": point_text(position.isaac) if position.HasField("isaac") else None,
    }


def _short_player(player: BullfrogsPlayer) -> dict[str, Any]:
    known = [_card_text(card) for card in player.hand if card.kind == BullfrogsCard.KIND_PLAYER]
    return ({"hand": known} if known else {}) | {
        "score_pile": [*map(_card_text, player.score_pile)],
        "lost_bullfrogs": player.lost_bullfrogs,
    }


def _card_text(card: BullfrogsCard) -> str:
    if card.kind == BullfrogsCard.KIND_STARTING:
        return "starting"
    colour = f"{COLOUR_NAMES[card.colour]} " if card.HasField("colour") else ""
    return f"{colour}{card.actions}/{card.spaces}"


def _texts(listed: Iterable[BullfrogsPieces]) -> list[str]:
    return [
        f"{count} {COLOUR_NAMES[pieces.colour]} {piece}{'s' * (count > 1)}"
        for pieces in listed
        for piece, count in (("frog", pieces.frogs), ("bullfrog", pieces.bullfrogs))
        if count
    ]
