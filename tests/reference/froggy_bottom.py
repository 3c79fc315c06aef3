"""Froggy Bottom in plain Python, from the rulebook and the rulings in its page of the docs."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tests.reference import CHANCE

WIDTH = 8
HEIGHT = 6
SQUARES = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1))
SEATS = (0, 1)
TURNS_REMEMBERED = 40
PLACING = ("place_rival", "place_neutral", "place_home")


class Place(NamedTuple):
    square: tuple

    def __str__(self):
        return f"place {name(self.square)}"


class Slide(NamedTuple):
    source: tuple
    target: tuple

    def __str__(self):
        return f"slide {name(self.source)} to {name(self.target)}"


class Frog(NamedTuple):
    target: tuple

    def __str__(self):
        return f"frog to {name(self.target)}"


class Flip(NamedTuple):
    square: tuple
    number: int

    def __str__(self):
        return f"flip {name(self.square)} shows {self.number}"


@dataclass
class Pad:
    kind: str  # "player", "neutral" or "home"
    colour: int | None = None
    number: int | None = None

    @property
    def symbol_up(self):
        return self.kind != "home" and self.number is None

    def message(self, square):
        fields = {"cell": cell_message(square), "kind": f"KIND_{self.kind.upper()}"}
        if self.colour is not None:
            fields["colour"] = self.colour
        if self.symbol_up:
            fields["symbol_up"] = True
        elif self.number is not None:
            fields["number"] = self.number
        return fields


def name(square):
    return f"{square[0]},{square[1]}"


def cell_message(square):
    return {"x": square[0], "y": square[1]}


def step_message(source, target):
    return {"source": cell_message(source), "target": cell_message(target)}


def in_pond(square):
    return 0 <= square[0] < WIDTH and 0 <= square[1] < HEIGHT


def neighbours(square):
    x, y = square
    return [(x + dx, y + dy) for dx, dy in DIRECTIONS if in_pond((x + dx, y + dy))]


def stop_at_edge(square):
    x, y = square
    return min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)


class Reference:
    def __init__(self, setup):
        self.options = setup["options"]
        self.player_coins = setup["components"]["player_coins"]
        self.neutral_coins = setup["components"]["neutral_coins"]
        # By colour, which is None for the neutral coins.
        self.unseen = {seat: list(self.player_coins) for seat in SEATS}
        self.unseen[None] = list(self.neutral_coins)
        self.pads = {}
        self.frogs = {}
        self.phase = "place_rival"
        self.turn = self.options["first_player"]
        self.turns = 0
        self.winner = None
        # Since the last flip: the position at the start of each turn, and each half of a turn.
        self.starts = []
        self.steps = []
        self.seen = Counter()

    @property
    def player(self):
        if self.phase == "over":
            return None
        if self.phase in ("reveal", "flip"):
            return CHANCE
        if self.phase in PLACING and self.options["random_layout"]:
            return CHANCE
        return self.turn

    def outcomes(self):
        if self.phase in PLACING:
            return [(move, 1) for move in self.moves()]
        if self.phase == "reveal":
            square = next(square for square in SQUARES if self.has_symbol(square, None))
        else:
            square = self.frogs[self.turn]
        numbers = Counter(self.unseen[self.pads[square].colour])
        return [(Flip(square, number), count) for number, count in numbers.items()]

    def moves(self):
        if self.phase in PLACING:
            return [Place(square) for square in SQUARES if square not in self.pads]
        if self.phase == "slide":
            return ["skip", *self.slides()]
        return [Frog(square) for square in sorted(self.swims() | self.hops())]

    def apply(self, move):
        match move:
            case Place(square):
                self.place(square)
            case Slide(source, target):
                self.slide(source, target)
            case "skip":
                self.seen["skip"] += 1
                self.steps.append({})
                self.phase = "frog"
            case Frog(target):
                self.move_frog(target)
            case Flip(square, number):
                self.flip(square, number)
            case _:
                raise ValueError(f"not a move: {move!r}")

    # Setting up

    def place(self, square):
        self.seen["place by chance" if self.options["random_layout"] else "place by a player"] += 1
        if self.phase == "place_rival":
            self.pads[square] = Pad("player", 1 - self.turn)
            kind, total, next_phase = "player", 2 * len(self.player_coins), "place_neutral"
        elif self.phase == "place_neutral":
            self.pads[square] = Pad("neutral")
            kind, total, next_phase = "neutral", len(self.neutral_coins), "place_home"
        else:
            self.pads[square] = Pad("home", self.turn)
            self.frogs[self.turn] = square
            kind, total, next_phase = "home", len(SEATS), "reveal"

        if sum(pad.kind == kind for pad in self.pads.values()) == total:
            self.phase = next_phase
            self.turn = self.options["first_player"]
        else:
            self.turn = 1 - self.turn

    # Pads

    def has_symbol(self, square, colour):
        pad = self.pads.get(square)
        return pad is not None and pad.symbol_up and pad.colour == colour

    def slides(self):
        return [
            Slide(source, target)
            for source, pad in self.pads.items()
            if not pad.symbol_up and source not in self.frogs.values()
            for target in neighbours(source)
            if target not in self.pads
            and (target not in self.frogs.values() or self.options["slide_under_frog"])
        ]

    def slide(self, source, target):
        self.steps.append(step_message(source, target))
        pad = self.pads.pop(source)
        self.pads[target] = pad
        self.seen[f"slide a {pad.kind} pad"] += 1
        if target in self.frogs.values():
            self.seen["slide under a frog"] += 1
        self.phase = "frog"

    def flip(self, square, number):
        pad = self.pads[square]
        pad.number = number
        self.starts = []
        self.unseen[pad.colour].remove(number)
        self.seen[f"flip a {pad.kind} pad"] += 1
        if self.phase == "flip":
            self.end_turn()
        elif not self.unseen[None]:
            self.phase = "slide"
            self.starts.append(self.layout(self.turn))

    # Frogs

    def may_land(self, square):
        return self.options["share_squares"] or square != self.frogs[1 - self.turn]

    def wins(self, square):
        return not self.unseen[self.turn] and self.pads.get(square) == Pad("home", self.turn)

    def may_hop_on(self, square):
        pad = self.pads.get(square)
        if pad is None or self.wins(square):
            return False
        if pad.kind == "home":
            return self.options["chain_on_blanks"]
        if pad.symbol_up:
            return pad.colour != self.turn and self.options["chain_on_rival_symbols"]
        return True

    def swims(self):
        return {square for square in neighbours(self.frogs[self.turn]) if self.may_land(square)}

    def hops(self):
        """The squares where a chain of one or more hops can end."""
        start = self.frogs[self.turn]
        if start not in self.pads:
            return set()
        landings = set()
        visited = {start}
        takeoffs = [start]
        while takeoffs:
            x, y = takeoff = takeoffs.pop()
            length = self.pads[takeoff].number or 1
            for dx, dy in DIRECTIONS:
                aim = (x + length * dx, y + length * dy)
                landing = stop_at_edge(aim)
                if landing == takeoff or not self.may_land(landing):
                    continue
                landings.add(landing)
                if landing == aim and landing not in visited and self.may_hop_on(landing):
                    visited.add(landing)
                    takeoffs.append(landing)
        return landings - {start} if self.options["frog_must_move"] else landings

    def move_frog(self, target):
        source = self.frogs[self.turn]
        distance = abs(target[0] - source[0]) + abs(target[1] - source[1])
        self.seen[{0: "hop in a circle", 1: "swim"}.get(distance, "hop")] += 1
        if target == self.frogs[1 - self.turn]:
            self.seen["share a square"] += 1

        self.frogs[self.turn] = target
        if self.has_symbol(target, self.turn):
            self.phase = "flip"
            self.steps = []
            return
        self.steps.append(step_message(source, target))
        if self.wins(target):
            self.winner = self.turn
        self.end_turn()

    # The ends of a turn and the game

    def end_turn(self):
        self.turns += 1
        self.starts.append(self.layout(1 - self.turn))
        if self.winner is not None:
            self.seen[f"game won by seat {self.winner}"] += 1
            self.phase = "over"
        elif self.turns == self.options["turn_cap"]:
            self.seen["game capped"] += 1
            self.phase = "over"
        elif self.options["repetition_draw"] and self.occurrences() == 3:
            self.seen["game drawn by repetition"] += 1
            self.phase = "over"
        else:
            self.turn = 1 - self.turn
            self.phase = "slide"

    def layout(self, mover):
        """Whose coin a number was makes no difference to play."""
        faces = {at: pad.number or (pad.kind, pad.colour) for at, pad in self.pads.items()}
        return mover, dict(self.frogs), faces

    def occurrences(self):
        return self.starts[-1 - TURNS_REMEMBERED :].count(self.starts[-1])

    def scores(self):
        flipped = [len(self.player_coins) - len(self.unseen[seat]) for seat in SEATS]
        return [flipped[seat] + (seat == self.winner) for seat in SEATS]

    def payoffs(self):
        if self.winner is None:
            return [0.5, 0.5]
        return [float(seat == self.winner) for seat in SEATS]

    def position(self):
        fields = {
            "turn": self.turn,
            "phase": f"PHASE_{self.phase.upper()}",
            "pads": [self.pads[at].message(at) for at in SQUARES if at in self.pads],
            "frogs": [cell_message(self.frogs[seat]) for seat in sorted(self.frogs)],
            "turns": self.turns,
        }
        if self.winner is not None:
            fields["winner"] = self.winner
        fields["history"] = self.steps[-2 * TURNS_REMEMBERED :]
        return fields
