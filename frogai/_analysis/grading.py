"""Grades a turn against the one that a search prefers.

The search's own values would not be fair: it looks hardest at its favourite, and picks the turn
whose estimate was luckiest. So both turns are valued afresh, by the same trials. A trial guesses
the secrets from the seat's view, plays the turn, lets chance and the other seats reply, and takes
the value of a small search at the seat's next decision. The two turns meet the same guesses and
the same luck, so the spread of their differences tells a real loss from noise.
"""

from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from statistics import fmean, stdev

from frogai._analysis.hint import suggest
from frogai._analysis.turns import Turn
from frogai._base.seeds import derive_seed
from frogai._model.dealer import Dealer
from frogai._model.game import Game
from frogai._model.internals import engine_of
from frogai._model.state import Move, View
from frogai._nn.weights import is_learnable

TRIALS = 12
_REPLY_SHARE = 32  # a search within a trial has this fraction of the simulations
_CERTAINTY = 2  # standard errors, by which a loss must stand clear of zero


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss that earns each, as a share of the gap between winning and losing.
FAULTS = {Grade.BLUNDER: 0.20, Grade.MISTAKE: 0.10, Grade.INACCURACY: 0.04}


def reviewing_bot(game: Game) -> str:
    """The strongest that a count of simulations can limit."""
    return "best" if is_learnable(game) else "mcts"


@dataclass(frozen=True)
class Verdict:
    turn: Turn
    grade: Grade
    value: float  # the payoff that the seat could expect after the turn that it played
    better: list[Move] | None = None
    loss: float = 0.0
    error: float = 0.0  # the standard error of the loss


@dataclass(frozen=True)
class Judge:
    bot: str
    simulations: int
    seed: int

    def grade(self, turn: Turn) -> Verdict:
        view = turn.view
        seed = derive_seed(self.seed, turn.after)
        rival = suggest(view, self.bot, simulations=self.simulations, seed=seed, candidates=1).turn
        played = self._trials(view, turn.moves, seed)
        value = fmean(played)
        if _after(view, rival) == _after(view, turn.moves):
            return Verdict(turn, Grade.BEST, value)
        losses = [a - b for a, b in zip(self._trials(view, rival, seed), played, strict=True)]
        loss, error = fmean(losses), stdev(losses) / sqrt(TRIALS)
        if loss <= 0:
            return Verdict(turn, Grade.BEST, value)
        proven = loss / engine_of(view.game).swing if loss > _CERTAINTY * error else 0
        grade = next((fault for fault, least in FAULTS.items() if proven >= least), Grade.GOOD)
        return Verdict(turn, grade, value, rival, loss, error)

    def _trials(self, view: View, moves: list[Move], seed: int) -> list[float]:
        return [self._trial(view, moves, derive_seed(seed, trial)) for trial in range(TRIALS)]

    def _trial(self, view: View, moves: list[Move], seed: int) -> float:
        state = _after(view, moves).sample(seed)
        dealer = Dealer(seed)
        simulations = max(1, self.simulations // _REPLY_SHARE)
        bot = reviewing_bot(view.game)
        dealer.settle(state)
        while not state.is_over:
            mover = state.view(state.player)
            moves = mover.legal_moves()
            if len(moves) > 1:
                hint = suggest(mover, bot, simulations=simulations, seed=seed, candidates=1)
                if mover.seat == view.seat:
                    return hint.value
                moves = hint.turn
            for move in moves:
                state.apply(move)
            dealer.settle(state)
        return state.payoffs()[view.seat]


def _after(view: View, moves: list[Move]) -> View:
    view = view.copy()
    for move in moves:
        view.apply(move)
    return view
