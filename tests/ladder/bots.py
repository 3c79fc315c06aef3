"""Users' bots, well and badly behaved."""

import ctypes
import os
import signal
import time
from pathlib import Path

import frogai


class First:
    def suggest(self, view, limits, seed):
        return view.legal_moves()[0]


class Greedy:
    def suggest(self, view, limits, seed):
        return [str(move) for move in frogai.suggest(view, "greedy", seed=seed).turn]


class Hinting:
    def suggest(self, view, limits, seed):
        return frogai.suggest(view, "greedy", seed=seed)


class Moody(First):
    """Each start takes the next word of a file, and fails if that is `-`."""

    def __init__(self, script):
        words = Path(script).read_text().split()
        Path(script).write_text(" ".join(words[1:]))
        if words[:1] == ["-"]:
            raise OSError("no GPU")


class Homebound(First):
    """Starts only on a worker that has a variable set."""

    def __init__(self):
        os.environ["HAS_THE_BOT"]


class Stuck:
    """Says who it is, and then holds the GIL."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def suggest(self, view, limits, seed):
        (self.folder / f"waiting-{os.getppid()}-{os.getpid()}").touch()
        ctypes.PyDLL(None).sleep(150)


class Strict(First):
    """Crashes unless it is used as promised."""

    def __init__(self, word):
        assert word == "Hello"
        self.seat = None
        self.seeds = set()

    def suggest(self, view, limits, seed):
        assert type(view) is frogai.View
        assert view.seat == view.player
        assert limits == frogai.Limits(simulations=5, depth=2)
        assert self.seat in (None, view.seat)
        assert seed not in self.seeds
        self.seat = view.seat
        self.seeds.add(seed)
        print("a bot may print")
        return super().suggest(view, limits, seed)


class Faulty(First):
    """Goes wrong in seat 0, and plays properly in any other."""

    def __init__(self, fault):
        self.fault = fault

    def suggest(self, view, limits, seed):
        if view.seat:
            return super().suggest(view, limits, seed)
        return getattr(self, self.fault)(view)

    def raises(self, view):
        raise ValueError("<b>oops</b>\x1b[31m")

    def hangs(self, view):
        time.sleep(600)

    def exits(self, view):
        os._exit(3)

    def dies(self, view):
        os.kill(os.getpid(), signal.SIGKILL)

    def cheats(self, view):
        return "win the game"

    def passes(self, view):
        return []

    def forgets(self, view):
        return None

    def overstays(self, view):
        return [*frogai.suggest(view, "random", seed=1).turn, "more"]


class Gate(First):
    """Plays `after` games on each process. Then it says who it is, and waits for a file `open`."""

    built = 0

    def __init__(self, folder, after):
        self.folder = Path(folder)
        Gate.built += 1
        self.waits = Gate.built > int(after)

    def suggest(self, view, limits, seed):
        while self.waits and not (self.folder / "open").exists():
            (self.folder / f"waiting-{os.getppid()}-{os.getpid()}").touch()
            time.sleep(0.05)
        return super().suggest(view, limits, seed)


class Unlucky:
    """Plays at random, and now and then makes no move at all."""

    def suggest(self, view, limits, seed):
        moves = view.legal_moves()
        return moves[seed % len(moves)] if seed % 31 else []
