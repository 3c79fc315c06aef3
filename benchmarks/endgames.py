"""Whether `best` plays late positions perfectly, by solvers that share nothing with its search.

The positions come from quick games on fresh deals. Those that are lost anyway do not count.
"""

import argparse
import itertools
from collections.abc import Callable, Iterator

import frogai
from _frogai.game import Engine
from frogai._model.internals import data_of, engine_of

_MOST_POSITIONS = 400_000  # in one exact solution; a larger ending is passed over


class TooLargeError(Exception):
    pass


def exact_payoff(engine: Engine, start: bytes, seat: int) -> float:
    """By minimax, for an ending without chance, with one or two players."""
    known: dict[bytes, float] = {}

    def payoff(world: bytes) -> float:
        player = engine.player_of(world)
        if player == frogai.NOBODY:
            return engine.payoffs_of(world)[seat]
        if world not in known:
            if len(known) > _MOST_POSITIONS:
                raise TooLargeError
            pick, ideal = (max, engine.max_payoff) if player == seat else (min, engine.min_payoff)
            best = engine.min_payoff if player == seat else engine.max_payoff
            for move in engine.distinct_moves_of(world):
                best = pick(best, payoff(engine.after(world, move)))
                if best == ideal:
                    break
            known[world] = best
        return known[world]

    return payoff(start)


def wins_in_two(engine: Engine, world: bytes, seat: int, spent: int = 0) -> bool:
    """Whether a seat that has `spent` some of its two turns wins in them, whatever happens."""
    player = engine.player_of(world)
    if player == frogai.NOBODY:
        return engine.payoffs_of(world)[seat] == 1
    if spent == 2 or (player == seat and spent == 1 and not engine.may_end(world)):
        return False
    moves = engine.moves_of(world) or [move for move, _ in engine.outcomes_of(world)]
    results = (engine.after(world, move) for move in moves)
    if player != seat:
        return all(wins_in_two(engine, each, seat, spent) for each in results)
    return any(
        wins_in_two(engine, each, seat, spent + (engine.player_of(each) != seat))
        for each in results
    )


def last_turns(game: frogai.Game, seed: int) -> list[frogai.State]:
    """The start of each turn of a quick game, from the last to the first."""
    state, dealer = game.new_state(), frogai.Dealer(seed)
    starts = []
    dealer.settle(state)
    while not state.is_over:
        starts.append(state.copy())
        for move in frogai.suggest(state.view(state.player), "best:level=7", seed=seed).turn:
            state.apply(move)
        dealer.settle(state)
    return starts[::-1]


def _problems(
    game: frogai.Game, back: int, solve: Callable[[Engine, bytes, int, int], float]
) -> Iterator[tuple[frogai.State, float]]:
    """Positions `back` turns before the last, with their values, unless they are lost."""
    for seed in itertools.count(7_000_000):
        state = last_turns(game, seed)[back]
        try:
            value = solve(engine_of(game), data_of(state), state.player, 0)
        except TooLargeError:
            continue
        if value > game.payoff_range[0]:
            yield state, value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="of each kind")
    parser.add_argument("--seconds", type=float, default=1)
    flags = parser.parse_args()

    def by_minimax(engine: Engine, world: bytes, seat: int, _: int) -> float:
        return exact_payoff(engine, world, seat)

    kinds: dict[str, tuple[frogai.Game, int, Callable[[Engine, bytes, int, int], float]]] = {
        "solitaire, the last turn": (frogai.load_game("bullfrogs", 1), 0, by_minimax),
        "Bullfrogs, the last two turns": (frogai.load_game("bullfrogs"), 1, by_minimax),
        "Froggy Bottom, a win in two": (frogai.load_game("froggy-bottom"), 2, wins_in_two),
    }
    for title, (game, back, solve) in kinds.items():
        right = 0
        for state, value in itertools.islice(_problems(game, back, solve), flags.positions):
            seat = state.player
            for move in frogai.suggest(state.view(seat), seconds=flags.seconds, seed=1).turn:
                state.apply(move)
            right += solve(engine_of(game), data_of(state), seat, 1) == value
        print(f"{title}: {right} of {flags.positions} right", flush=True)


if __name__ == "__main__":
    main()
