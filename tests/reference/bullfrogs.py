"""Bullfrogs and its solitaire game, step by step as the rulebooks tell them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.reference import CHANCE

COLOURS = ["red", "green", "blue", "yellow"]
FROG, BULLFROG = "frog", "bullfrog"
STRENGTH = {FROG: 1, BULLFROG: 2}
ARROWS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
PLAYER, ISAAC = 0, 1
HAND_SIZE = 3
DEPLOYS_PER_PAD = 2
LOG_BONUS = 3


class Cell(NamedTuple):
    x: int
    y: int

    def __str__(self):
        return f"{self.x},{self.y}"

    def towards(self, arrow):
        dx, dy = ARROWS[arrow]
        return Cell(self.x + dx, self.y + dy)

    def neighbours(self):
        return [self.towards(arrow) for arrow in ARROWS]


LOG = Cell(0, 0)


class Card(NamedTuple):
    actions: int
    spaces: int
    points: int
    colour: int | None = None  # None on a starting pad

    def __str__(self):
        return f"{self.actions}/{self.spaces}"


class Piece(NamedTuple):
    colour: int
    kind: str


class Move(NamedTuple):
    """A text, and the method of `Reference` that plays it, with its arguments."""

    text: str
    method: str
    arguments: tuple = ()

    def __str__(self):
        return self.text


@dataclass
class Place:
    """A lily pad on the table, or the Log, which has no card."""

    card: Card | None = None
    pieces: list = field(default_factory=list)

    def open_spaces(self):
        return self.card.spaces - len(self.pieces)

    def has_room(self):
        return self.card is None or self.open_spaces() > 0

    def strength(self, colour):
        return sum(STRENGTH[piece.kind] for piece in self.pieces if piece.colour == colour)

    def strongest(self):
        """The one colour with the highest strength, or None."""
        strengths = {piece.colour: self.strength(piece.colour) for piece in self.pieces}
        leaders = [c for c in strengths if strengths[c] == max(strengths.values())]
        return leaders[0] if len(leaders) == 1 else None


@dataclass
class Army:
    supply: dict
    draw_pile: list
    hand: list = field(default_factory=list)
    score_pile: list = field(default_factory=list)
    lost_bullfrogs: int = 0


@dataclass
class Battle:
    cell: Cell
    winner: int | None
    jumped_to: list = field(default_factory=list)


class Reference:
    def __init__(self, setup):
        self.seats = setup["players"]
        self.solitaire = self.seats == 1
        self.early_redeploy = setup["options"]["early_redeploy"]
        self.components = box = setup["components"]
        self.armies = [
            Army({FROG: box["frogs"], BULLFROG: box["bullfrogs"]}, self.deck(colour))
            for colour in range(self.seats)
        ]
        starting_pad = Card(0, box["starting_pad_spaces"], box["starting_pad_points"])
        self.table = {LOG: Place()} | {cell: Place(starting_pad) for cell in LOG.neighbours()}
        self.discarded = []
        self.played = None
        self.actions_left = 0
        self.deployed = Counter()
        self.battle = None
        self.isaac = None
        self.turn, self.phase = setup["options"]["first_player"], "DEAL"
        self.seen = Counter()
        if self.solitaire:
            self.armies.append(Army({FROG: box["frogs"], BULLFROG: 0}, []))
            self.isaac = LOG
            self.turn, self.phase = ISAAC, "ISAAC_ROLL"

    def deck(self, colour):
        cards = [
            Card(kind["actions"], kind["spaces"], kind["points"], colour)
            for kind in self.components["deck"]
            for _ in range(kind["copies"])
        ]
        if self.seats == 4:
            cards.remove(next(card for card in cards if card.actions == 3))
        return cards

    @property
    def player(self):
        if self.phase == "OVER":
            return None
        if self.phase in ("DEAL", "DRAW", "ISAAC_ROLL"):
            return CHANCE
        return PLAYER if self.solitaire else self.turn

    @property
    def active(self):
        return self.armies[self.turn]

    def moves(self):
        match self.phase:
            case "PLAY":
                return self.plays()
            case "ACTIONS":
                return [*self.deploys(), *self.sabotages(), Move("stop", "stop")]
            case "BATTLE":
                return [Move(f"battle {cell}", "fight", (cell,)) for cell in self.full_pads()]
            case "JUMP":
                return self.jumps()
            case "SLIDE":
                return self.slides()
            case "ISAAC_WILD" | "ISAAC_ADRIFT":
                return [Move(f"isaac to {c}", "move_isaac", (c,)) for c in self.isaac_choices()]
        return []

    def outcomes(self):
        if self.phase == "ISAAC_ROLL":
            return [
                (Move(f"roll {face} {actions}", "roll", (face, actions)), faces * action_faces)
                for face, faces in self.components["movement_die"].items()
                for actions, action_faces in Counter(self.components["action_die"]).items()
                if faces
            ]
        pile = Counter(self.active.draw_pile)
        return [(Move(f"draw {card}", "draw", (card,)), copies) for card, copies in pile.items()]

    def apply(self, move):
        self.seen[move.text.split()[0]] += 1
        getattr(self, move.method)(*move.arguments)

    # The table

    def pads(self):
        return [cell for cell in self.table if cell != LOG]

    def adjacent_cards(self, cell):
        return [other for other in cell.neighbours() if other in self.table]

    def adjacent_with_room(self, cell):
        return [other for other in self.adjacent_cards(cell) if self.table[other].has_room()]

    def empty_cells_around(self, cells):
        around = {other for cell in cells for other in cell.neighbours()}
        return sorted(around - self.table.keys())

    def move_piece(self, piece, source, target):
        self.table[source].pieces.remove(piece)
        self.table[target].pieces.append(piece)

    # 1. Play a lily pad card

    def plays(self):
        cells = self.empty_cells_around(self.table)
        return [
            Move(f"play {card} {cell}", "play", (card, cell))
            for card in dict.fromkeys(self.active.hand)
            for cell in cells
        ]

    def play(self, card, cell):
        self.active.hand.remove(card)
        self.table[cell] = Place(card)
        self.played = cell
        self.actions_left = card.actions
        self.phase = "ACTIONS"

    # 2. Take actions

    def pads_in_line(self):
        return [c for c in self.pads() if c.x == self.played.x or c.y == self.played.y]

    def deploys(self):
        targets = [
            cell
            for cell in self.pads_in_line()
            if cell != self.played
            and self.table[cell].has_room()
            and self.deployed[cell] < DEPLOYS_PER_PAD
        ]
        supply = self.active.supply
        moves = [
            Move(f"deploy {kind} {target}", "deploy", (kind, target))
            for kind in supply
            if supply[kind]
            for target in targets
        ]
        if not supply[FROG] and (self.early_redeploy or not supply[BULLFROG]):
            moves += [
                Move(f"redeploy {source} to {target}", "redeploy", (source, target))
                for source, place in self.table.items()
                if Piece(self.turn, FROG) in place.pieces
                for target in targets
                if target != source
            ]
        return moves

    def sabotages(self):
        return [
            Move(f"sabotage {COLOURS[p.colour]} {source} to {to}", "sabotage", (p, source, to))
            for source in self.pads_in_line()
            for p in dict.fromkeys(self.table[source].pieces)
            if p.kind == FROG and p.colour != self.turn
            for to in self.adjacent_with_room(source)
        ]

    def deploy(self, kind, target):
        self.active.supply[kind] -= 1
        self.table[target].pieces.append(Piece(self.turn, kind))
        self.deployed[target] += 1
        self.spend_action()

    def redeploy(self, source, target):
        if self.active.supply[BULLFROG]:
            self.seen["redeploy with a bullfrog in supply"] += 1
        self.move_piece(Piece(self.turn, FROG), source, target)
        self.deployed[target] += 1
        self.spend_action()

    def sabotage(self, piece, source, target):
        if not self.table[source].has_room():
            self.seen["sabotage off a full pad"] += 1
        self.move_piece(piece, source, target)
        self.spend_action()

    def spend_action(self):
        self.actions_left -= 1
        if not self.actions_left:
            self.stop()

    def stop(self):
        self.played = None
        self.actions_left = 0
        self.deployed.clear()
        self.score_pads()

    # 3. Score lily pad cards

    def full_pads(self):
        return [cell for cell in self.pads() if not self.table[cell].has_room()]

    def score_pads(self):
        if self.full_pads():
            self.phase = "BATTLE"
        elif len(log_group(self.table)) < len(self.table):
            self.phase = "SLIDE"
        else:
            self.end_turn()

    def fight(self, cell):
        self.battle = Battle(cell, self.table[cell].strongest())
        self.phase = "JUMP"
        if not self.jumps():
            self.seen["battle with nowhere to jump"] += 1
            self.sink()

    def jumps(self):
        battle = self.battle
        jumps_last = self.turn if battle.winner is None else battle.winner

        def priority(piece):
            return (piece.colour == jumps_last, piece.kind == BULLFROG)

        pieces = dict.fromkeys(self.table[battle.cell].pieces)
        first = min(map(priority, pieces), default=None)
        return [
            Move(f"jump {COLOURS[piece.colour]} {piece.kind} to {target}", "jump", (piece, target))
            for piece in pieces
            if priority(piece) == first
            for target in self.adjacent_with_room(battle.cell)
            if target not in battle.jumped_to
        ]

    def jump(self, piece, target):
        self.move_piece(piece, self.battle.cell, target)
        self.battle.jumped_to.append(target)
        if not self.table[target].has_room():
            self.seen["jump fills a pad"] += 1
        if not self.jumps():
            self.sink()

    def sink(self):
        battle, self.battle = self.battle, None
        pad = self.table.pop(battle.cell)
        for piece in pad.pieces:
            if piece.kind == FROG:
                self.armies[piece.colour].supply[FROG] += 1
            else:
                self.seen["bullfrog lost"] += 1
                self.armies[piece.colour].lost_bullfrogs += 1
        if battle.winner is None:
            self.seen["tied battle"] += 1
            self.discarded.append(pad.card)
        else:
            self.armies[battle.winner].score_pile.append(pad.card)
        if self.isaac == battle.cell:
            self.seen["Isaac adrift"] += 1
            if not self.adjacent_cards(self.isaac):
                self.seen["Isaac adrift with no neighbour"] += 1
            self.phase = "ISAAC_ADRIFT"
        else:
            self.score_pads()

    def slides(self):
        group = log_group(self.table)
        targets = self.empty_cells_around(group)
        slides = [(pad, target) for pad in self.pads() if pad not in group for target in targets]
        crooked = [slide for slide in slides if not self.ends_in_a_line(*slide)]
        return [Move(f"slide {a} to {b}", "slide", (a, b)) for a, b in crooked or slides]

    def ends_in_a_line(self, source, target):
        cells = self.table.keys() - {source} | {target}
        straight = all(cell.x == 0 for cell in cells) or all(cell.y == 0 for cell in cells)
        return straight and log_group(cells) == cells

    def slide(self, source, target):
        if self.ends_in_a_line(source, target):
            self.seen["slide into a line, for want of another"] += 1
        self.table[target] = self.table.pop(source)
        if self.isaac == source:
            self.seen["Isaac rides a slide"] += 1
            self.isaac = target
        self.score_pads()

    # 4. Draw a lily pad card

    def end_turn(self):
        if not any(army.hand or army.draw_pile for army in self.armies):
            self.phase = "OVER"
        elif self.solitaire and self.turn == PLAYER:
            self.turn, self.phase = ISAAC, "ISAAC_ROLL"
        elif self.solitaire:
            self.turn, self.phase = PLAYER, "DRAW"
        elif self.active.draw_pile:
            self.phase = "DRAW"
        else:
            self.pass_turn()

    def pass_turn(self):
        self.turn = (self.turn + 1) % self.seats
        self.phase = "PLAY"

    def draw(self, card):
        self.active.draw_pile.remove(card)
        self.active.hand.append(card)
        if self.solitaire:
            self.phase = "PLAY"
        elif self.phase == "DRAW":
            self.pass_turn()
        elif len(self.active.hand) == HAND_SIZE:
            self.pass_turn()
            if not self.active.hand:
                self.phase = "DEAL"

    # Isaac's turn

    def roll(self, face, actions):
        self.actions_left = actions
        if face == "wild" and self.adjacent_cards(self.isaac):
            self.phase = "ISAAC_WILD"
            return
        if face == "wild":
            self.seen["wild roll with no neighbour"] += 1
        if face in ARROWS and self.isaac.towards(face) in self.table:
            self.isaac = self.isaac.towards(face)
        self.take_isaac_actions()

    def isaac_choices(self):
        if adjacent := self.adjacent_cards(self.isaac):
            return adjacent
        room = {cell: self.table[cell].open_spaces() for cell in self.pads()}
        return [cell for cell in room if room[cell] == max(room.values())] or [LOG]

    def move_isaac(self, cell):
        self.isaac = cell
        if self.phase == "ISAAC_WILD":
            self.take_isaac_actions()
        else:
            self.score_pads()

    def take_isaac_actions(self):
        place = self.table[self.isaac]
        supply = self.armies[ISAAC].supply
        frog = Piece(ISAAC, FROG)
        if Piece(PLAYER, FROG) in place.pieces:
            self.seen["Isaac bumps"] += 1
            place.pieces.remove(Piece(PLAYER, FROG))
            self.armies[PLAYER].supply[FROG] += 1
            self.actions_left -= 1
        for _ in range(min(self.actions_left, DEPLOYS_PER_PAD)):
            if not place.has_room():
                break
            if supply[FROG]:
                supply[FROG] -= 1
                place.pieces.append(frog)
            elif self.isaac != LOG and frog in self.table[LOG].pieces:
                self.seen["Isaac deploys from the Log"] += 1
                self.move_piece(frog, LOG, self.isaac)
        self.stop()

    # Final scoring

    def points(self, colour):
        won = self.armies[colour].score_pile
        points = sum(card.points for card in won) + self.table[LOG].strength(colour)
        if not self.solitaire:
            points += sum(card.colour == colour for card in won)
        if self.table[LOG].strongest() == colour:
            points += LOG_BONUS
        return points

    def scores(self):
        if self.solitaire:
            return [self.points(PLAYER) - self.points(ISAAC)]
        return [self.points(colour) for colour in range(self.seats)]

    def payoffs(self):
        if self.solitaire:
            return self.scores()
        standings = [
            (self.points(colour), sum(self.table[cell].strength(colour) for cell in self.pads()))
            for colour in range(self.seats)
        ]
        best = max(standings)
        return [1 / standings.count(best) if each == best else 0 for each in standings]

    # The position message

    def position(self):
        position = {
            "turn": self.turn,
            "phase": f"PHASE_{self.phase}",
            "players": [self.army_message(army) for army in self.armies],
            "pads": [self.pad_message(cell) for cell in by_row(self.pads())],
            "log": pieces_message(self.table[LOG].pieces),
            "discarded": [card_message(card) for card in self.in_order(self.discarded)],
            "actions_left": self.actions_left,
        }
        if self.played is not None:
            position["played"] = self.played._asdict()
        if self.isaac is not None:
            position["isaac"] = self.isaac._asdict()
        if self.battle is not None:
            position["battle"] = {
                "cell": self.battle.cell._asdict(),
                "winner": self.battle.winner,
                "jumped_to": [cell._asdict() for cell in by_row(self.battle.jumped_to)],
            }
        return position

    def army_message(self, army):
        return {
            "hand": [card_message(card) | {"colour": None} for card in self.in_order(army.hand)],
            "draw_pile": len(army.draw_pile),
            "score_pile": [card_message(card) for card in self.in_order(army.score_pile)],
            "frogs": army.supply[FROG],
            "bullfrogs": army.supply[BULLFROG],
            "lost_bullfrogs": army.lost_bullfrogs,
        }

    def pad_message(self, cell):
        return {
            "cell": cell._asdict(),
            "card": card_message(self.table[cell].card),
            "pieces": pieces_message(self.table[cell].pieces),
            "deployed": self.deployed[cell],
        }

    def in_order(self, cards):
        kinds = [(kind["actions"], kind["spaces"]) for kind in self.components["deck"]]

        def rank(card):
            if card.colour is None:
                return (-1, 0)
            return (card.colour, kinds.index((card.actions, card.spaces)))

        return sorted(cards, key=rank)


def log_group(cells):
    """Those of the cells that are joined to the Log."""
    group, frontier = {LOG}, [LOG]
    while frontier:
        for cell in frontier.pop().neighbours():
            if cell in cells and cell not in group:
                group.add(cell)
                frontier.append(cell)
    return group


def by_row(cells):
    return sorted(cells, key=lambda cell: (cell.y, cell.x))


def card_message(card):
    if card.colour is None:
        return {"kind": "KIND_STARTING"}
    return {
        "kind": "KIND_PLAYER",
        "actions": card.actions,
        "spaces": card.spaces,
        "colour": card.colour,
    }


def pieces_message(pieces):
    return [
        {
            "colour": colour,
            "frogs": pieces.count(Piece(colour, FROG)),
            "bullfrogs": pieces.count(Piece(colour, BULLFROG)),
        }
        for colour in sorted({piece.colour for piece in pieces})
    ]
