"""Lays out a Bullfrogs table from a sketch, and reads one back in the same shorthand.

A sketch maps cells to pads: {"1,0": "start: rrG", "2,0": "red 3/4"}. Each letter after the colon
is a piece, named by its colour's initial, and a capital is a bullfrog.
"""

from collections import Counter

import frogai
from frogai.v1.bullfrogs_pb2 import BullfrogsPosition

COLOURS = ["red", "green", "blue", "yellow"]
INITIALS = "rgby"
RED, GREEN, BLUE, YELLOW = range(4)
ISAAC = GREEN
CROSS = {"0,-1": "start", "-1,0": "start", "1,0": "start", "0,1": "start"}
FROGS, BULLFROGS, HAND_SIZE = 14, 2, 3


def table(pads, *, log="", players=2, turn=RED, card="4/3", **details):
    """The start of a turn, with `card` in the hand of the player who is about to play.

    `won` maps colours to their score piles and `lost` names bullfrogs that have sunk. `last_round`
    makes this the player's final turn, and `isaac` is the cell of his marker. Other keywords go to
    `load_game`. Supplies, hands, draw piles and discards are filled in to fit.
    """
    won = details.pop("won", {})
    lost = details.pop("lost", "")
    last_round = details.pop("last_round", False)
    isaac = details.pop("isaac", "0,0")
    game = frogai.load_game("bullfrogs", players=players, **details)
    position = BullfrogsPosition(
        setup=game.new_state().to_position().setup,
        turn=turn,
        phase="PHASE_ISAAC_ROLL" if players == 1 and turn == ISAAC else "PHASE_PLAY",
        log=_pieces(log),
        isaac=_cell(isaac) if players == 1 else None,
    )
    in_sight = [name for pile in won.values() for name in pile]
    out_of_supply = Counter(log + lost)
    for cell, sketch in pads.items():
        name, _, letters = sketch.partition(": ")
        position.pads.add(cell=_cell(cell), card=_card(name), pieces=_pieces(letters))
        in_sight.append(name)
        out_of_supply.update(letters)
    for colour, initial in enumerate(INITIALS[: max(players, 2)]):
        position.players.add(
            score_pile=[_card(name) for name in won.get(colour, [])],
            frogs=FROGS - out_of_supply[initial],
            bullfrogs=BULLFROGS - out_of_supply[initial.upper()] if colour < players else 0,
            lost_bullfrogs=lost.count(initial.upper()),
        )
    _account_for_cards(position, in_sight, card, last_round)
    return game.state_from(position)


def play(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def legal(state, prefix=""):
    return {text for text in map(str, state.legal_moves()) if text.startswith(prefix)}


def targets(state, prefix):
    """The cells in which the legal moves that start with `prefix` end."""
    return {text.split()[-1] for text in legal(state, prefix)}


def chances(state):
    return {str(move): probability for move, probability in state.chance_outcomes()}


def phase(state):
    return BullfrogsPosition.Phase.Name(state.to_position().phase).removeprefix("PHASE_")


def army(state, colour):
    return state.to_position().players[colour]


def board(state):
    """The pieces on every card, the Log included: by colour, and frogs before bullfrogs."""
    position = state.to_position()
    cards = {f"{pad.cell.x},{pad.cell.y}": pad.pieces for pad in position.pads}
    return {cell: _letters(pieces) for cell, pieces in (cards | {"0,0": position.log}).items()}


def marker(state):
    cell = state.to_position().isaac
    return f"{cell.x},{cell.y}"


def _account_for_cards(position, in_sight, card, last_round):
    """Fills the hands, and discards whatever else must have been played by now."""
    players = position.setup.players
    deck = Counter({"4/3": 3, "3/4": 3 if players == 4 else 4, "2/5": 3})
    owners = Counter(name.split()[0] for name in in_sight)
    rounds = deck.total() - 1 if last_round else max(3, *(owners[name] for name in COLOURS))
    for _ in range(len(CROSS) - owners["start"]):
        position.discarded.add(kind="KIND_STARTING")
    for colour, owner in enumerate(COLOURS[:players]):
        unseen = deck - Counter(name.split()[1] for name in in_sight if name.startswith(owner))
        cards = sorted(unseen.elements(), key=lambda kind: kind != card)
        unplayed = deck.total() - rounds - (players > 1 and colour < position.turn)
        held = min(unplayed, HAND_SIZE) if players > 1 else int(position.turn != ISAAC)
        player = position.players[colour]
        player.draw_pile = unplayed - held
        for kind in cards[:held]:
            player.hand.add(**_card(f"{owner} {kind}")).ClearField("colour")
        for kind in cards[unplayed:]:
            position.discarded.add(**_card(f"{owner} {kind}"))


def _cell(text):
    x, y = map(int, text.split(","))
    return {"x": x, "y": y}


def _card(name):
    if name == "start":
        return {"kind": "KIND_STARTING"}
    owner, kind = name.split()
    actions, spaces = map(int, kind.split("/"))
    colour = COLOURS.index(owner)
    return {"kind": "KIND_PLAYER", "actions": actions, "spaces": spaces, "colour": colour}


def _pieces(letters):
    return [
        {"colour": colour, "frogs": letters.count(c), "bullfrogs": letters.count(c.upper())}
        for colour, c in enumerate(INITIALS)
        if c in letters.lower()
    ]


def _letters(pieces):
    return "".join(
        INITIALS[each.colour] * each.frogs + INITIALS[each.colour].upper() * each.bullfrogs
        for each in pieces
    )
