"""Steps a second of each PettingZoo environment, against PettingZoo's own Connect Four.

python -m benchmarks.environment

Each runs the loop in PettingZoo's manual, with its usual wrappers: observe, sample from the mask,
step. Connect Four imports pygame, so this needs `pettingzoo[classic]` or pygame itself.
"""

import time
from typing import Any

from pettingzoo.classic.connect_four import connect_four  # type: ignore[import-untyped]

from frogai.pettingzoo import env

GAMES = ["bullfrogs", "jumping-frog", "froggy-bottom", "cosmic-frog"]
ROUNDS = 5
SECONDS = 0.3  # of processor time, for each environment in each round


def play(environment: Any) -> int:
    """Plays one game at random, and counts the actions."""
    actions = 0
    environment.reset()
    for agent in environment.agent_iter():
        seen, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            environment.step(None)
        else:
            environment.step(environment.action_space(agent).sample(seen["action_mask"]))
            actions += 1
    return actions


def steps_a_second(environment: Any) -> float:
    started, steps = time.process_time(), 0
    while (elapsed := time.process_time() - started) < SECONDS:
        steps += play(environment)
    return steps / elapsed


def main() -> None:
    environments = {"connect four": connect_four.env(), **{name: env(name) for name in GAMES}}
    rates = dict.fromkeys(environments, 0.0)
    for _ in range(ROUNDS):
        for name, environment in environments.items():
            rates[name] += steps_a_second(environment) / ROUNDS
    print(f"{'game':15}{'steps a second':>15}{'ratio':>7}")
    for name, rate in rates.items():
        print(f"{name:15}{rate:15,.0f}{rate / rates['connect four']:7.2f}")


if __name__ == "__main__":
    main()
