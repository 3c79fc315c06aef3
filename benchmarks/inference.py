"""What the learned evaluator costs: positions valued a second of CPU time, on one thread.

The positions are middle turns of one quick game.
"""

import argparse
import time
from dataclasses import replace
from statistics import median

import frogai
from _frogai.nn.network import Network
from benchmarks.endgames import last_turns
from frogai._bots.builtin import Bot, resolve_bot
from frogai._nn.weights import network_types
from frogai._search.budget import Budget

ROUNDS = 3
POSITIONS = 8
LIMITS = frogai.Limits(simulations=1000)


def rate(bot: Bot, views: list[frogai.View]) -> float:
    started = time.process_time()
    problems = (bot.problem(view, seed=1, candidates=1) for view in views)
    nodes = sum(bot.plan(each, Budget(LIMITS, frogai.Stop())).effort.nodes for each in problems)
    return nodes / (time.process_time() - started)


def running_on(kind: type[Network], bot: Bot) -> Bot:
    assert bot.weights
    weights = replace(bot.weights)
    vars(weights)["network"] = kind(weights.layers, weights.shape.features)
    return replace(bot, weights=weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", metavar="DIR", help="holds a GAME.weights for each game")
    folder = parser.parse_args().weights
    kinds = network_types()
    print(f"{'':14}" + "".join(f"{each:>11}" for each in ["heuristic", *kinds]))
    for name in ("bullfrogs", "jumping-frog", "froggy-bottom", "cosmic-frog"):
        game = frogai.load_game(name)
        best = f"best:weights={folder}/{name}.weights" if folder else "best"
        learned = resolve_bot(game, best, LIMITS)
        bots = [resolve_bot(game, "graph:eval=heuristic", LIMITS)]
        bots += [running_on(kind, learned) for kind in kinds.values()]
        turns = last_turns(game, seed=1)
        middle = turns[len(turns) // 2 :][:POSITIONS]
        views = [state.view(state.player) for state in middle]
        rounds = [[rate(bot, views) for bot in bots] for _ in range(ROUNDS)]
        medians = [median(rates) for rates in zip(*rounds, strict=True)]
        print(f"{name:14}" + "".join(f"{each:11,.0f}" for each in medians))


if __name__ == "__main__":
    main()
