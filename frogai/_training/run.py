"""A training run in its folder.

Each round fits the candidate to the window of stored games, while the workers play the next games
with the candidate as it stood. Now and then it meets the folder's weights in a match.
"""

import functools
import math
import random
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import filelock
import numpy as np

from frogai._base.errors import InvalidInputError, in_file, quote, require
from frogai._base.seeds import derive_seed
from frogai._model.game import Game
from frogai._nn.shape import Shape
from frogai._nn.weights import Weights, load_weights
from frogai._training.checkpoint import Checkpoint, load_checkpoint
from frogai._training.fitting import Learner, Progress
from frogai._training.games import SUFFIX, Games, load_games
from frogai._training.gate import Gate
from frogai._training.history import Match, plot
from frogai._training.model import grown, untrained_layers
from frogai._training.recipe import Recipe
from frogai._training.samples import Sampler, Samples
from frogai._training.self_play import SelfPlay
from frogai._training.variation import draw_setup, varied_settings
from frogai._training.window import Window
from frogai._training.workers import Workers

_JOB = 2000  # decisions
_PART = 80_000  # decisions, whose games are judged and shuffled together
_HELD_OUT_SHARE = 0.15  # as many as that of a part, to measure a round by
_LAST_RATE = 0.03  # of the first
_ADVICE = "use another folder"


class Round(NamedTuple):
    number: int
    games: int  # that it was the first to learn from
    mean_score: float  # in those
    losses: dict[str, float]  # on the games that are held out


@dataclass(frozen=True)
class Run:
    folder: Path
    recipe: Recipe
    command: str  # as the weights record it
    shape: Shape
    start: Weights | None = None
    borrowed: Path | None = None  # a folder of games from before this run
    gate: Gate = field(default_factory=Gate)
    # What plays each setup today, which may be stronger there than `start`.
    incumbents: Mapping[Game, Weights] = field(default_factory=dict)

    @property
    def checkpoint(self) -> Path:
        return self.folder / "checkpoint"

    @property
    def weights(self) -> Path:
        return self.folder / f"{self._name}.weights"

    @property
    def candidate(self) -> Path:
        return self.folder / "candidate"

    @property
    def _name(self) -> str:
        return self.recipe.games[0].name

    def finish(self, workers: Workers, report: Callable[[Round | Match], None]) -> list[Match]:
        """Trains on from wherever the folder's checkpoint stands. Returns all of its matches."""
        borrowed = functools.cache(self._borrowed_games)
        if not self.checkpoint.exists():
            borrowed()  # so that a wrong folder is refused before anything is written
        with self._folder_claimed():
            state = self._restored() if self.checkpoint.exists() else self._begun()
            learner = Learner(self.recipe.games[0], state.shape, state.progress, state.steps)
            began = time.monotonic() - state.seconds
            if not self.weights.exists():
                first = None if state.rounds_done else self.start
                (first or self._weights_of(learner, state)).save(self.weights)
            window = Window(self.folder / "games", self._name, self.recipe.window, borrowed)
            while self._is_match_due(state) or state.rounds_done < self.recipe.rounds:
                if self._is_match_due(state):
                    event: Round | Match = self._match(learner, state, workers)
                else:
                    event = self._round(learner, state, window, workers)
                    self._weights_of(learner, state).save(self.candidate)
                state.steps, state.seconds = learner.steps, time.monotonic() - began
                state.save(self.checkpoint)
                window.forget_before(state.rounds_done)
                report(event)
        return state.matches

    def _round(
        self, learner: Learner, state: Checkpoint, window: Window, workers: Workers
    ) -> Round:
        recipe, number = self.recipe, state.rounds_done
        weights = self._weights_of(learner, state)
        window.store(number, workers(self._jobs(number, weights, window)))
        is_last = number + 1 == recipe.rounds
        playing = workers([] if is_last else self._jobs(number + 1, weights, window))
        games, fresh = window.up_to(number), window.new_in(number)
        # The rate falls in a straight line.
        share = 1 - (1 - _LAST_RATE) * number / recipe.rounds
        lots = np.random.default_rng([recipe.seed, number])

        def samples(count: float, *, held_out: bool = False) -> list[Samples]:
            sampler = Sampler(state.shape, learner.network(), recipe.trace, lots, held_out)
            return sampler.draw(games, math.ceil(count))

        count = recipe.reuse * sum(len(each.decisions) for each in fresh)
        parts = math.ceil(count / _PART)
        for _ in range(parts):
            learner.fit(samples(count / parts), recipe.rate, share, lots)
        losses = learner.losses(samples(min(count, _PART) * _HELD_OUT_SHARE, held_out=True))
        window.store(number + 1, playing)
        state.rounds_done += 1
        scores = np.concatenate([each.score_lines.sum(axis=2).mean(axis=1) for each in fresh])
        return Round(state.rounds_done, len(scores), float(scores.mean()), losses)

    def _jobs(self, number: int, weights: Weights, window: Window) -> list[SelfPlay]:
        """Those of a round that are not stored yet. Each setup gets about as much time."""
        recipe = self.recipe
        jobs: list[SelfPlay] = []
        for game in recipe.games:
            share = 1 / game.players / sum(1 / each.players for each in recipe.games)
            count = math.ceil(recipe.positions * share / _JOB)
            for _ in range(count):
                seed = derive_seed("self-play", recipe.seed, number, len(jobs))
                is_varied = random.Random(seed).random() < recipe.vary
                setup = draw_setup(game, derive_seed("setup", seed)) if is_varied else game
                decisions = math.ceil(recipe.positions * share / count)
                jobs.append(SelfPlay(setup, weights, recipe, decisions, seed))
        return jobs[window.count_of(number) :]

    def _is_match_due(self, state: Checkpoint) -> bool:
        done, latest = state.rounds_done, state.matches[-1].round if state.matches else 0
        is_time = done == self.recipe.rounds or done % self.gate.every == 0
        return bool(self.gate.games) and is_time and done > latest

    def _match(self, learner: Learner, state: Checkpoint, workers: Workers) -> Match:
        new = self._weights_of(learner, state)
        rivals = dict.fromkeys(self.recipe.games, load_weights(self.weights, self._name))
        if not any(match.result.won for match in state.matches):
            rivals.update(self.incumbents)
        seed = derive_seed(self.recipe.seed, state.rounds_done)
        result = self.gate.match(new, rivals, seed, workers)
        if result.won:
            new.save(self.weights)
        state.matches.append(Match(state.rounds_done, state.seconds, result))
        plot(state.matches, self.folder / "strength.svg", is_solitaire=new.games[0].players == 1)
        return state.matches[-1]

    def _weights_of(self, learner: Learner, state: Checkpoint) -> Weights:
        is_done = state.rounds_done == self.recipe.rounds
        command = self.command + ("" if is_done else f"  # up to round {state.rounds_done}")
        commands = (*(self.start.commands if self.start else ()), command)
        varied = varied_settings(self._name) if self.recipe.vary else ()
        return Weights(self.recipe.games, varied, commands, *learner.quantised())

    # ---- The folder

    @contextmanager
    def _folder_claimed(self) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                (self.folder / "games").mkdir(parents=True, exist_ok=True)
                stack.enter_context(filelock.FileLock(self.folder / ".lock", timeout=0))
            except filelock.Timeout:
                raise InvalidInputError(str(self.folder), "another run is training there") from None
            except OSError as error:
                cause = f"cannot be used as a folder: {error.strerror}"
                raise InvalidInputError(str(self.folder), cause) from None
            yield

    def _borrowed_games(self) -> list[Games]:
        if not self.borrowed:
            return []
        files = sorted(self.borrowed.rglob(f"*{SUFFIX}"))
        require(files, str(self.borrowed), f"holds no {SUFFIX} file")
        found = [load_games(file, self._name) for file in files]
        tables = {game.sides for game in self.recipe.games}
        fitting = [each for each in found if each.game.sides in tables]
        require(fitting, str(self.borrowed), "has no games for these players and teams")
        return fitting

    def _settings(self) -> dict[str, Any]:
        numbers = {key: value for key, value in self.recipe.numbers().items() if key != "rounds"}
        return {**numbers, "start": self.start and self.start.digest}

    def _begun(self) -> Checkpoint:
        is_used = self.weights.exists() or any((self.folder / "games").iterdir())
        require(
            not is_used, str(self.folder), f"holds weights or games but no checkpoint; {_ADVICE}"
        )
        terms = self.recipe.games[0], self.shape, self.recipe.seed
        layers = grown(self.start.floats(), *terms) if self.start else untrained_layers(*terms)
        state = Checkpoint(
            self.recipe.games, self._settings(), self.shape, Progress.at_rest(layers)
        )
        state.save(self.checkpoint)
        return state

    def _restored(self) -> Checkpoint:
        """All but `--rounds` and the gate must agree. So a run can be extended or cut short."""
        state = load_checkpoint(self.checkpoint, self._name)
        with in_file(self.checkpoint):
            cause = f"is for other players, options or components; {_ADVICE}"
            require(state.games == self.recipe.games, "", cause)
            for key, wanted in self._settings().items():
                found = state.settings.setdefault(key, wanted)
                cause = f"was made with --{key} {quote(found)}, not {quote(wanted)}; {_ADVICE}"
                require(found == wanted, "", cause)
            shape, done = state.shape, state.rounds_done
            cause = f"was made with --width {shape.width} --hidden {shape.hidden}; {_ADVICE}"
            require(shape == self.shape, "", cause)
            require(done <= self.recipe.rounds, "", f"has done {done} rounds, more than --rounds")
        return state
