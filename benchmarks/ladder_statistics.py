"""Checks a ladder's statistics on simulated games between bots of known strength.

python -m benchmarks.ladder_statistics [--ladders 1000] [--tests 1000]

With `--resample RUN` it draws its ladders from the deals of a real one instead, and also says how
many times fewer games the correction for luck needs there.
"""

import argparse
from dataclasses import astuple, dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from frogai._nn.luck import Floats, less_luck
from frogai.ladder._log import LOG_NAME, read_log
from frogai.ladder._plan import Rotation, alternate, rotate
from frogai.ladder._ratings import (
    ELO_PER_LOGIT,
    Estimate,
    Evidence,
    design_of,
    fit_ratings,
    mean_of,
    softmax,
)
from frogai.ladder._sprt import SequentialTest, Sprt
from frogai.ladder._tally import Tally

_FIRST_SEAT = 80.0  # its advantage, in Elo
_BATCH = 256  # deals simulated at once for a sequential test
_RESAMPLED_DEALS = 100


@dataclass(frozen=True)
class World:
    """Bots whose ratings are the truth, and luck that ties a deal's games together.

    In a fraction `seat_luck` of the deals each seat has the same luck in every game, as with a
    strong hand. In a fraction `bot_luck` one result repeats, as with a deal that suits one style.
    The judge of luck sees it through a `blur`, and knows nothing of the ratings.
    """

    name: str
    sides: tuple[int, ...]
    elos: tuple[float, ...]
    deals: int
    table: tuple[int, ...] | None = None  # one line-up, in place of a round robin
    seat_luck: float = 0.3
    bot_luck: float = 0.3
    ties: float = 0.1
    blur: float = 0.5

    def rotations(self) -> list[Rotation]:
        if self.table:
            return [rotate(self.sides, self.table)]
        return [alternate(self.sides, *pair) for pair in combinations(range(len(self.elos)), 2)]

    def play(self, rotation: Rotation, random: np.random.Generator) -> Evidence:
        design = design_of(rotation, self.sides, len(self.elos))
        games, sides, _ = design.shape
        truth = np.array([*self.elos, _FIRST_SEAT, *[0] * (sides - 1)]) / ELO_PER_LOGIT
        # A tie is two draws of the winner that differ, which keeps the expected shares exact.
        noises = [self._noise(games, sides, random) for _ in range(2)]
        # The strongest side after Gumbel noise has exactly the chances of Luce.
        first, second = (np.eye(sides)[np.argmax(design @ truth + each, 2)] for each in noises)
        split = random.random((self.deals, games, 1)) < self.ties
        luck = softmax(random.normal(noises[0], self.blur)) - 1 / sides
        return Evidence(design, np.where(split, (first + second) / 2, first), luck)

    def _noise(self, games: int, sides: int, random: np.random.Generator) -> Floats:
        noise = random.gumbel(size=(self.deals, games, sides))
        by_seat = noise[:, :1]
        by_bot = np.stack([np.roll(noise[:, 0], game, axis=1) for game in range(games)], axis=1)
        kind = random.random((self.deals, 1, 1))
        kinds = [kind < self.seat_luck, kind > 1 - self.bot_luck]
        return np.select(kinds, [by_seat, by_bot], noise)


TWO, THREE, FOUR, TEAMS = (0, 1), (0, 1, 2), (0, 1, 2, 3), (0, 1, 0, 1)
WORLDS = [
    World("2 seats, 2 bots", TWO, (0, 100), 50),
    World("2 seats, 4 bots", TWO, (0, 60, 200, 400), 50),
    World("2 seats, 10 deals", TWO, (0, 100), 10),
    World("2 seats, luck mostly by seat", TWO, (0, 50), 100, seat_luck=0.8, bot_luck=0),
    World("2 seats, luck mostly by bot", TWO, (0, 50), 100, seat_luck=0, bot_luck=0.8),
    World("2 seats, a bot against itself", TWO, (0, 0), 50),
    World("2 seats, a judge that sees nothing", TWO, (0, 100), 50, blur=100),
    World("3 seats, 3 bots", THREE, (0, 100, 250), 20),
    World("4 seats, 3 bots", FOUR, (0, 100, 250), 50),
    World("4 seats, one line-up of 4 bots", FOUR, (0, 50, 120, 200), 50, (0, 1, 2, 3)),
    World("4 seats, one against three", FOUR, (0, 200), 25, (1, 0, 0, 0)),
    World("4 seats, 2 teams", TEAMS, (0, 100, 250), 50),
]


def coverage(world: World, ladders: int, seed: int = 1) -> float:
    """The fraction of the 95% intervals, anchored on the first bot, that hold the truth."""
    random = np.random.default_rng(seed)
    bots = len(world.elos)
    covered = 0
    for _ in range(ladders):
        fit = fit_ratings(
            [world.play(each, random).corrected(bots) for each in world.rotations()], bots
        )
        unit = np.eye(len(fit.parameters))
        for bot in range(1, bots):
            found = fit.estimate(unit[bot] - unit[0])
            assert found.low is not None
            assert found.high is not None
            covered += found.low <= world.elos[bot] - world.elos[0] <= found.high
    return covered / (ladders * (bots - 1))


def error_rate(
    sprt: Sprt, sides: tuple[int, ...], truth: str, tests: int, seed: int = 1
) -> tuple[float, float]:
    """The fraction of tests that reject the true hypothesis, and their mean length in games."""
    random = np.random.default_rng(seed)
    world = World("", sides, (sprt.elo0 if truth == "H0" else sprt.elo1, 0), _BATCH)
    (rotation,) = world.rotations()
    errors = deals = 0
    for _ in range(tests):
        test = SequentialTest(sprt, design_of(rotation, sides, 2)[..., 0])
        while not test.accepted:
            batch = world.play(rotation, random)
            for shares, luck in zip(batch.shares, batch.luck, strict=True):
                test.add(shares, luck)
                if test.accepted:
                    break
        errors += test.accepted != truth
        deals += len(test.trace)
    return errors / tests, deals * len(rotation) / tests


def first_bots_strength(evidence: Evidence, *, corrected: bool) -> Estimate:
    """Its Elo over the second, or in solitaire its mean score."""
    _, sides, parameters = evidence.design.shape
    if sides == 1:
        scores, luck = evidence.shares[:, 0, 0], evidence.luck[:, 0, 0]
        return mean_of(less_luck(scores, luck) if corrected else scores, 1)
    bots, unit = parameters - sides, np.eye(parameters)
    fit = fit_ratings([evidence.corrected(bots) if corrected else evidence], bots)
    return fit.estimate(unit[0] - unit[1])


def resample(run: Path, ladders: int, seed: int = 1) -> str:
    """Treats the deals of a run's first line-up as all that there are."""
    with read_log(run / LOG_NAME) as (plan, outcomes):
        tally = Tally(plan)
        for outcome in outcomes:
            tally.add(outcome)
    real = tally.evidence()[0]
    luck = real.luck - real.luck.mean(axis=0)  # as it is over all possible deals
    truth = first_bots_strength(real, corrected=False).value
    draws = np.random.default_rng(seed).integers(len(luck), size=(ladders, _RESAMPLED_DEALS))
    samples = [Evidence(real.design, real.shares[deals], luck[deals]) for deals in draws]
    raw, corrected = (
        np.array([astuple(first_bots_strength(each, corrected=way)) for each in samples]).T
        for way in (False, True)
    )
    (values, lows, highs), shifts = corrected, corrected[0] - raw[0]
    return (
        f"{run}, {tally.games:,} games: {np.mean((lows <= truth) & (truth <= highs)):.1%} covered, "
        f"bias {shifts.mean():+.2f} ± {2 * shifts.std() / ladders**0.5:.2f}, "
        f"{raw[0].var() / values.var():.2f} times fewer games"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladders", type=int, default=1000, help="for each world")
    parser.add_argument("--tests", type=int, default=1000, help="for each hypothesis")
    parser.add_argument("--resample", type=Path, nargs="+", metavar="RUN")
    arguments = parser.parse_args()
    if arguments.resample:
        for run in arguments.resample:
            print(resample(run, arguments.ladders), flush=True)
        return
    for world in WORLDS if arguments.ladders else ():
        print(f"{world.name}: {coverage(world, arguments.ladders):.1%} covered", flush=True)
    for sprt, sides in [(Sprt(0, 50), TWO), (Sprt(0, 50), FOUR)] if arguments.tests else ():
        for truth in ("H0", "H1"):
            rate, games = error_rate(sprt, sides, truth, arguments.tests)
            print(f"{sprt}, {len(sides)} seats, {truth} true: {rate:.1%} wrong, {games:.0f} games")


if __name__ == "__main__":
    main()
