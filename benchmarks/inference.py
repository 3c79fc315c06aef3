"""What the learned evaluator costs: simulations a second on each game's example, on one thread."""

from dataclasses import replace
from statistics import median

import frogai
from _frogai.nn.network import Network, has_avx2
from frogai._bots.builtin import Bot, resolve_bot
from frogai._nn.choice import shipped_weights
from frogai._search.budget import Budget

ROUNDS = 5
LIMITS = frogai.Limits(simulations=5000)


def rate(bot: Bot, view: frogai.View) -> float:
    budget = Budget(LIMITS, frogai.Stop())
    plan = bot.plan(bot.problem(view, seed=1, candidates=1), budget)
    return plan.effort.simulations / budget.elapsed


def main() -> None:
    print(f"AVX2 is {'in use' if has_avx2() else 'absent'}")
    print(f"{'':14}{'heuristic':>10}{'learned':>10}{'portable':>10}")
    for name in ("bullfrogs", "jumping-frog", "froggy-bottom", "cosmic-frog"):
        example = frogai.load_example(name)
        game = example.game
        weights = shipped_weights(game)
        portable = replace(weights)
        vars(portable)["network"] = Network(weights.layers, weights.shape.features)
        learned = resolve_bot(game, "mcts:eval=learned", LIMITS)
        bots = [
            resolve_bot(game, "mcts:eval=heuristic,table=on", LIMITS),
            learned,
            replace(learned, weights=portable),
        ]
        view = game.view_from(example.to_position())
        rounds = [[rate(bot, view) for bot in bots] for _ in range(ROUNDS)]
        medians = [median(rates) for rates in zip(*rounds, strict=True)]
        print(f"{name:14}" + "".join(f"{each:10,.0f}" for each in medians))


if __name__ == "__main__":
    main()
