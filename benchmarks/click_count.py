"""How many clicks a four-player game of Cosmic Frog takes: python -m benchmarks.click_count

Seeded games are played by three kinds of player. Each decision is counted as a mouse makes it on
the board: the places of the move's path, and a button unless the path alone settles it. The count
is made with routine passes left to the board, and with "Stop whenever" on, which asks every time.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable

import frogai
from frogai._model import pictures
from frogai._model.pictures.painter import painter_type

Person = Callable[[frogai.View, int], frogai.Move]


def bot(view: frogai.View, seed: int) -> frogai.Move:
    return frogai.suggest(view, "best:level=3", seed=seed).turn[0]


def secretive(view: frogai.View, seed: int) -> frogai.Move:
    """The same, but it keeps its card face down."""
    ranked = frogai.suggest(view, "best:level=3", seed=seed).candidates
    moves = [*(candidate.turn[0] for candidate in ranked), *view.legal_moves()]
    return next(move for move in moves if not move.text.startswith("reveal"))


def careless(view: frogai.View, seed: int) -> frogai.Move:
    return random.Random(seed).choice(view.legal_moves())


def clicks_for(view: frogai.View, move: frogai.Move) -> int:
    choices = pictures.draw(view).choices
    path = next(choice.path for choice in choices if choice.text == move.text)
    is_settled = sum(choice.path[: len(path)] == path for choice in choices) == 1
    return len(path) + (not is_settled)


def count(game: frogai.Game, person: Person, seed: int) -> Counter[str]:
    state, dealer = game.new_state(), frogai.Dealer(seed)
    chooser, counts = random.Random(seed), Counter[str]()
    while dealer.settle(state) is not None and not state.is_over:
        view, (move, *others) = state.view(state.player), state.legal_moves()
        if others:
            move = person(view, chooser.getrandbits(32))
            clicks = clicks_for(view, move)
            counts["every decision"] += clicks
            counts["of them passes"] += move.text == "pass"
            is_automatic = move.text == "pass" and painter_type(game).is_routine(state)
            counts["by default"] += 0 if is_automatic else clicks
        state.apply(move)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4, help="for each kind of player")
    games, game = parser.parse_args().games, frogai.load_game("cosmic-frog", 4)
    for person in (bot, secretive, careless):
        counts = sum((count(game, person, seed) for seed in range(games)), Counter[str]())
        each = ", ".join(f"{name} {n / games / game.players:.0f}" for name, n in counts.items())
        share = counts["by default"] / counts["every decision"]
        print(f"{person.__name__:10} clicks a seat a game: {each}: {share:.0%}", flush=True)


if __name__ == "__main__":
    main()
