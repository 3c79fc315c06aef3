"""Trains a masked PPO agent until it beats `random` at Jumping Frog, and enters it in a ladder.

From the repository's root, with the extra `pettingzoo` and the package sb3-contrib installed:

python -m examples.learning.masked_ppo
"""

import functools
import random
from pathlib import Path
from typing import Any

import gymnasium
import torch
from sb3_contrib import MaskablePPO  # type: ignore[import-not-found]

import frogai
import frogai.pettingzoo
from frogai.ladder import Ladder

GAME = frogai.load_game("jumping-frog", turn_cap=40)  # random frogs seldom finish a heat
MODEL = Path("masked-ppo.zip")
AGENT = "python:examples.learning.masked_ppo.Agent"
STEPS_A_ROUND = 8192
MOST_ROUNDS = 20

torch.set_num_threads(1)


class AgainstRandom(gymnasium.Env[Any, int]):
    """One seat of the game, as a single agent's environment. It is paid as its lead grows."""

    def __init__(self) -> None:
        self.table = frogai.pettingzoo.env(GAME)
        self.observation_space = self.table.observation_space("player_0")["observation"]
        self.action_space = self.table.action_space("player_0")

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        self.table.reset(seed=seed)
        self.view = self.let_the_rival_play()
        return self.view.tensor(), {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        before = self.lead()
        self.table.step(action)
        self.view = self.let_the_rival_play()
        reward, is_capped = (self.lead() - before) / 10, self.view.is_capped
        return self.view.tensor(), reward, self.view.is_over and not is_capped, is_capped, {}

    def action_masks(self) -> Any:
        return self.view.action_mask()

    def lead(self) -> int:
        own, rival = self.view.scores()
        return own - rival

    def let_the_rival_play(self) -> frogai.View:
        while (rival := self.table.view("player_1")).player == rival.seat:
            self.table.step(rival.action_of(random.choice(rival.legal_moves())))
        view: frogai.View = self.table.view("player_0")
        return view


@functools.cache
def saved_model() -> Any:
    return MaskablePPO.load(MODEL)


class Agent:
    """The saved model as a frogai bot. Tensors count seats from the viewer's, so it takes any."""

    def __init__(self) -> None:
        self.model = saved_model()  # here and not in `suggest`, which is on the clock

    def suggest(self, view: frogai.View, limits: frogai.Limits, seed: int) -> frogai.Move:
        mask = view.action_mask()
        action, _ = self.model.predict(view.tensor(), action_masks=mask, deterministic=True)
        return view.move_of(action)


def wins_out_of(games: int, model: Any) -> float:
    """It samples its actions here, so that an untrained model is no better than `random`."""
    environment, wins = AgainstRandom(), 0.0
    for seed in range(games):
        environment.reset(seed=seed)
        while not (view := environment.view).is_over:
            environment.step(model.predict(view.tensor(), action_masks=view.action_mask())[0])
        wins += view.payoffs()[view.seat]
    return wins


def train() -> None:
    model = MaskablePPO("MlpPolicy", AgainstRandom(), n_epochs=4, batch_size=256, seed=1)
    for _ in range(MOST_ROUNDS):
        wins = wins_out_of(20, model)
        print(f"after {model.num_timesteps:,} steps it wins {wins:g} of 20 games", flush=True)
        if wins >= 18:
            break
        model.learn(STEPS_A_ROUND, reset_num_timesteps=False)
    model.save(MODEL)


def compete() -> None:
    results = Ladder(GAME, ["random", AGENT, "greedy"], games=20).run(workers=1)
    for standing in results.standings:
        assert standing.elo
        print(f"{standing.elo.value:6.0f} Elo  {standing.name}")


if __name__ == "__main__":
    train()
    compete()
