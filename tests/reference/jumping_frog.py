"""Jumping Frog in plain Python, from the rulebook and the rulings in docs/games/jumping-frog.md."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tests.reference import CHANCE

COLOURS = ("red", "green", "blue", "yellow")
POWERS = ("splash", "leap", "corner")
CAPACITY = {"lily": 1, "log": 2, "water": 0}

COLUMNS = range(7)
NEAR_BANK = 0
LINES = range(1, 6)
FAR_BANK = 6
MIDDLE = [(x, y) for y in LINES for x in range(1, 6)]
STRAIGHT = ((0, 1), (0, -1), (1, 0), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class First(NamedTuple):
    seat: int

    def __str__(self):
        return f"first {COLOURS[self.seat]}"


class Lay(NamedTuple):
    tile: str
    cell: tuple

    def __str__(self):
        return f"lay {self.tile} {self.cell[0]},{self.cell[1]}"


class Place(NamedTuple):
    tile: str
    line: int

    def __str__(self):
        return f"place {self.tile} line {self.line}"


class Jump(NamedTuple):
    kind: str  # "jump", or the name of a power
    cell: tuple

    def __str__(self):
        return f"{self.kind} {self.cell[0]},{self.cell[1]}"


class Send(NamedTuple):
    seat: int
    cell: tuple

    def __str__(self):
        return f"send {COLOURS[self.seat]} to {self.cell[0]},{self.cell[1]}"


@dataclass
class Frog:
    cell: tuple
    flies: int
    golden_flies: int
    powers: list

    def score(self):
        return self.flies + self.golden_flies + len(self.powers)


class Reference:
    def __init__(self, setup):
        self.options = setup["options"]
        self.components = setup["components"]
        self.start = (self.components["start_column"], NEAR_BANK)
        self.pile = (self.components["pile_column"], FAR_BANK + 1)
        self.entries = {}
        self.ends = {}
        for line, flow in zip(LINES, self.options["flow"], strict=True):
            left, right = (COLUMNS[0], line), (COLUMNS[-1], line)
            self.entries[line] = left if flow == "FLOW_RIGHT" else right
            self.ends[line] = right if flow == "FLOW_RIGHT" else left

        self.frogs = [
            Frog(self.start, self.components["starting_flies"], 0, list(POWERS))
            for _ in range(setup["players"])
        ]
        self.river = {}
        self.spare = Counter(self.components["tiles"])
        self.phase = "first_player"
        self.first = 0
        self.turn = 0
        self.heat = 1
        self.turns = 0
        self.jumps = 0
        self.splashed = []  # the seats that the splasher has yet to send off
        self.capped_heats = 0
        self.seen = Counter()

    @property
    def player(self):
        if self.phase == "over":
            return None
        if self.phase == "first_player" or (self.phase == "lay" and not self.options["lay_tiles"]):
            return CHANCE
        return self.turn

    def outcomes(self):
        if self.phase == "first_player":
            return [(First(seat), 1) for seat in range(len(self.frogs))]
        cell = MIDDLE[len(self.river)]
        return [(Lay(tile, cell), self.spare[tile]) for tile in self.spare_tiles()]

    def moves(self):
        if self.splashed:
            return [Send(self.splashed[0], cell) for cell in self.splash_landings()]
        if self.phase == "lay":
            empty = [cell for cell in MIDDLE if cell not in self.river]
            return [Lay(tile, cell) for tile in self.spare_tiles() for cell in empty]
        if self.phase == "place":
            lines = [line for line in LINES if self.ends[line] not in self.river]
            places = [Place(tile, line) for tile in self.spare_tiles() for line in lines]
            return places + self.legal_jumps()
        return [self.phase, *self.legal_jumps()]  # "push" or "end"

    def apply(self, move):
        match move:
            case First(seat):
                self.first = self.turn = seat
                self.phase = "lay"
            case Lay(tile, cell):
                self.lay(tile, cell)
            case Place(tile, line):
                self.place(tile, line)
            case Jump(kind, cell):
                self.jump(kind, cell)
            case Send(seat, cell):
                self.send(seat, cell)
            case "push":
                self.push()
            case "end":
                self.end_turn()
            case _:
                raise ValueError(f"not a move: {move!r}")

    # The board

    def on_board(self, cell):
        x, y = cell
        return cell == self.pile or (x in COLUMNS and NEAR_BANK <= y <= FAR_BANK)

    def seats_on(self, cell):
        return [seat for seat, frog in enumerate(self.frogs) if frog.cell == cell]

    def has_room(self, cell):
        capacity = CAPACITY[self.river.get(cell, "water")] if cell[1] in LINES else math.inf
        return len(self.seats_on(cell)) < capacity

    def spare_tiles(self):
        return [tile for tile, count in self.spare.items() if count > 0]

    def next_seat(self):
        return (self.turn + 1) % len(self.frogs)

    # The river

    def lay(self, tile, cell):
        self.spare[tile] -= 1
        self.river[cell] = tile
        if self.options["lay_tiles"]:
            self.seen["lay by a player"] += 1
            self.turn = self.next_seat()
        else:
            self.seen["lay by chance"] += 1
        if len(self.river) == len(MIDDLE):
            self.turn = self.first
            self.phase = "place"

    def place(self, tile, line):
        self.seen["place"] += 1
        self.spare[tile] -= 1
        self.river[self.entries[line]] = tile
        self.phase = "push"

    def push(self):
        self.seen["push"] += 1
        line = next(line for line in LINES if self.entries[line] in self.river)
        step = 1 if self.entries[line] < self.ends[line] else -1
        tiles = {x: self.river.pop((x, line)) for x in COLUMNS if (x, line) in self.river}
        for x, tile in tiles.items():
            self.river[x + step, line] = tile
        for frog in self.frogs:
            x, y = frog.cell
            if y == line:
                self.seen["ride the new tile" if frog.cell == self.entries[line] else "ride"] += 1
                frog.cell = (x + step, y)
        self.phase = "end"
        if self.options["clear_after_push"]:
            self.clear_full_river()

    def clear_full_river(self):
        if not all(end in self.river for end in self.ends.values()):
            return
        self.seen["clear"] += 1
        for end in self.ends.values():
            self.spare[self.river.pop(end)] += 1
            for seat in self.seats_on(end):
                self.seen["washed off an end tile"] += 1
                self.frogs[seat].cell = self.start

    # Jumps

    def legal_jumps(self):
        frog = self.frogs[self.turn]
        if self.jumps == 2 or (self.jumps == 1 and frog.flies + frog.golden_flies == 0):
            return []
        x, y = frog.cell
        jumps = []
        for dx, dy in STRAIGHT:
            neighbour = (x + dx, y + dy)
            jumps.append(Jump("jump", neighbour))
            if self.seats_on(neighbour):
                if "splash" in frog.powers:
                    jumps.append(Jump("splash", neighbour))
                if "leap" in frog.powers:
                    jumps.append(Jump("leap", (x + 2 * dx, y + 2 * dy)))
        if "corner" in frog.powers:
            jumps += [Jump("corner", (x + dx, y + dy)) for dx, dy in DIAGONAL]
        return [jump for jump in jumps if self.on_board(jump.cell)]

    def jump(self, kind, cell):
        self.seen[kind] += 1
        frog = self.frogs[self.turn]
        self.jumps += 1
        if self.jumps == 2:
            self.feed(frog)
        if kind in POWERS:
            frog.powers.remove(kind)

        if kind == "splash":
            self.splashed = self.seats_on(cell)
            frog.cell = cell
            self.settle_splash()
        elif cell == self.pile:
            self.seen[f"heat won by a {kind}"] += 1
            frog.cell = cell
            self.end_heat()
        elif self.has_room(cell):
            frog.cell = cell
        else:
            self.seen["fall off a full tile" if self.seats_on(cell) else "fall in water"] += 1
            frog.cell = self.start

    def feed(self, frog):
        if frog.flies > 0:
            self.seen["second jump for a fly"] += 1
            frog.flies -= 1
        else:
            self.seen["second jump for a golden fly"] += 1
            frog.golden_flies -= 1

    def splash_landings(self):
        x, y = self.frogs[self.turn].cell
        neighbours = [(x + dx, y + dy) for dx, dy in STRAIGHT]
        return [
            cell
            for cell in neighbours
            if self.on_board(cell) and cell != self.pile and self.has_room(cell)
        ]

    def send(self, seat, cell):
        self.seen["send"] += 1
        self.frogs[seat].cell = cell
        self.splashed.remove(seat)
        self.settle_splash()

    def settle_splash(self):
        if self.splashed and not self.splash_landings():
            self.seen["splashed frog stays"] += 1
            self.splashed = []

    # The ends of a turn, a heat and the game

    def end_turn(self):
        self.seen["end"] += 1
        if self.jumps == 0:
            self.seen["rest"] += 1
            self.frogs[self.turn].flies += 1
        self.clear_full_river()
        self.turns += 1
        if self.turns == self.options["turn_cap"]:
            self.seen["heat capped"] += 1
            self.capped_heats += 1
            self.end_heat()
        else:
            self.begin_turn()

    def begin_turn(self):
        self.turn = self.next_seat()
        self.jumps = 0
        self.phase = "place"

    def award(self, cell):
        if cell == self.pile:
            return self.components["pile_award"]
        if cell[1] == FAR_BANK:
            return self.components["far_bank_award"]
        if cell[1] == NEAR_BANK:
            return self.components["near_bank_award"]
        return self.components["line_awards"][cell[1] - 1]

    def end_heat(self):
        for frog in self.frogs:
            frog.flies += self.award(frog.cell)
            if frog.cell == self.pile:
                frog.golden_flies += 1
            frog.cell = self.start
        for cell in [*self.entries.values(), *self.ends.values()]:
            if cell in self.river:
                self.spare[self.river.pop(cell)] += 1
        self.turns = 0
        if self.heat < self.components["heats"]:
            self.heat += 1
            self.begin_turn()
        else:
            self.end_game()

    def end_game(self):
        self.jumps = 0
        self.phase = "over"
        best, second = sorted(self.standings(), reverse=True)[:2]
        grounds = ("won on flies", "won on golden flies", "won on unused powers")
        margins = [ground for ground, a, b in zip(grounds, best, second, strict=True) if a != b]
        self.seen[f"game {margins[0] if margins else 'shared'}"] += 1

    def standings(self):
        return [(frog.score(), frog.golden_flies, len(frog.powers)) for frog in self.frogs]

    def scores(self):
        return [frog.score() for frog in self.frogs]

    def payoffs(self):
        standings = self.standings()
        best = max(standings)
        return [(standing == best) / standings.count(best) for standing in standings]

    def position(self):
        return {
            "turn": self.turn,
            "phase": f"PHASE_{self.phase.upper()}",
            "players": [
                {
                    "frog": {"x": frog.cell[0], "y": frog.cell[1]},
                    "flies": frog.flies,
                    "golden_flies": frog.golden_flies,
                    "powers": [f"JUMPING_FROG_POWER_{power.upper()}" for power in frog.powers],
                }
                for frog in self.frogs
            ],
            "river": [{"tiles": [self.tile_name((x, y)) for x in COLUMNS]} for y in LINES],
            "spare": dict(self.spare),
            "heat": self.heat,
            "turns": self.turns,
            "jumps": self.jumps,
            "splashing": bool(self.splashed),
            "capped_heats": self.capped_heats,
        }

    def tile_name(self, cell):
        return f"JUMPING_FROG_TILE_{self.river.get(cell, 'none').upper()}"
