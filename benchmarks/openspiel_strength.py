"""`mcts:eval=rollout` against OpenSpiel's C++ bots at equal simulations. Needs frogai[openspiel].

    python -m benchmarks.openspiel_strength [--pig DEALS] [--leduc DEALS]

Each deal is played twice with the seats swapped, and counts as one sample.
"""

import argparse
import statistics
from collections.abc import Callable
from typing import Any, NamedTuple

import pyspiel

import frogai
from benchmarks.openspiel_speed import BASELINE, leduc_bot, pig_bot

_RANKS = ("jack", "queen", "king")


def pig_action(state: Any, text: str) -> int:
    return int(text) - 1 if state.is_chance_node() else ("roll", "hold").index(text)


def leduc_action(state: Any, text: str) -> int:
    if not state.is_chance_node():
        return ("fold", "call", "raise").index(text)
    rank = _RANKS.index(text.split()[1])
    return int(next(card for card in state.legal_actions() if card // 2 == rank))


class Yardstick(NamedTuple):
    name: str
    their_name: str
    action: Callable[[Any, str], int]  # OpenSpiel's action for a move's text
    their_bot: Callable[[int, int], Any]
    simulations: int


PIG = Yardstick("pig", "pig", pig_action, pig_bot, 200)
LEDUC = Yardstick("leduc-poker", "leduc_poker", leduc_action, leduc_bot, 500)


def play(yardstick: Yardstick, deal: int, our_seat: int) -> float:
    """Plays one game in both libraries at once, and returns our payoff."""
    state = frogai.load_game(yardstick.name).new_state()
    mirror = pyspiel.load_game(yardstick.their_name).new_initial_state()
    rival = yardstick.their_bot(yardstick.simulations, 2 * deal + our_seat)
    dealer = frogai.Dealer(deal)
    while not mirror.is_terminal():
        if state.player == frogai.CHANCE:
            move = dealer.draw(state)
        elif state.player == our_seat:
            view, seed = state.view(our_seat), deal << 16 | mirror.move_number()
            move = frogai.suggest(
                view, BASELINE, simulations=yardstick.simulations, seed=seed
            ).turn[0]
        else:
            action = rival.step(mirror)
            move = next(
                m for m in state.legal_moves() if yardstick.action(mirror, m.text) == action
            )
        mirror.apply_action(yardstick.action(mirror, move.text))
        state.apply(move)
    dealer.settle(state)
    return state.payoffs()[our_seat]


def main() -> None:
    parser = argparse.ArgumentParser(description="Strength against OpenSpiel's C++ bots.")
    parser.add_argument("--pig", type=int, default=250, metavar="DEALS")
    parser.add_argument("--leduc", type=int, default=5000, metavar="DEALS")
    arguments = parser.parse_args()
    for yardstick, deals in [(LEDUC, arguments.leduc), (PIG, arguments.pig)]:
        if deals > 1:
            means = [
                (play(yardstick, deal, 0) + play(yardstick, deal, 1)) / 2 for deal in range(deals)
            ]
            error = 1.96 * statistics.stdev(means) / deals**0.5
            print(
                f"{yardstick.name}, {yardstick.simulations} simulations, {2 * deals:,} games: "
                f"our mean payoff is {statistics.mean(means):.3f} ± {error:.3f}"
            )


if __name__ == "__main__":
    main()
