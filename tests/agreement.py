"""Plays seeded games on the compiled rules and the reference side by side, comparing every step.

    python -m tests.agreement GAME --games 10000 [--setups 0 1 2] [--first 0]

The games cycle through the kit's setups. Every other cycle is played by a noisy `greedy`.
"""

import argparse
import sys
from collections import Counter

import pytest

import frogai
from frogai._base.messages import to_data
from frogai._model.internals import adapter_of, data_of
from tests import kits

GREED = 0.8


def compare(game, steps):
    """Returns the count of rules that came into play. Raises AssertionError on a difference."""
    reference = kits.reference_type(game.name)(to_data(game.setup))
    played = []
    try:
        for state, move in steps:
            moves = _compare_step(state, reference)
            if move:
                played.append(move.text)
                reference.apply(moves[move.text])
        assert state.payoffs() == pytest.approx(reference.payoffs()), "payoffs differ"
    except Exception as error:
        error.add_note(f"step {len(played)}, after {played[-12:]}\n{state}")
        raise
    return Counter(getattr(reference, "seen", {})) + Counter(steps=len(played))


def _compare_step(state, reference):
    player = None if state.is_over else state.player
    assert player == reference.player, f"{player} decides, but {reference.player} in the reference"
    position = adapter_of(state.game).decode(data_of(state))
    expected = type(position)(**reference.position())
    assert position == expected, _differences(to_data(position), to_data(expected))
    assert state.scores() == reference.scores(), f"{state.scores()} != {reference.scores()}"
    if player is None:
        return {}
    if player == frogai.CHANCE:
        outcomes = reference.outcomes()
        total = sum(weight for _, weight in outcomes)
        theirs = {str(move): round(float(weight / total), 9) for move, weight in outcomes}
        ours = {move.text: round(chance, 9) for move, chance in state.chance_outcomes()}
        assert ours == theirs, f"outcomes {ours}, but {theirs} in the reference"
        return {str(move): move for move, _ in outcomes}
    moves = {str(move): move for move in reference.moves()}
    texts = {move.text for move in state.legal_moves()}
    assert texts == moves.keys(), f"extra {texts - moves.keys()}, missing {moves.keys() - texts}"
    return moves


def _differences(ours, theirs, path="position"):
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return f"{path} is {ours}, but {theirs} in the reference\n"
    keys = [key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key)]
    return "".join(_differences(ours.get(key), theirs.get(key), f"{path}.{key}") for key in keys)


def run(name, seeds, setups=None, steered=False):
    """Yields each game's count of rules."""
    games = [kits.load(name, index) for index in setups or range(len(kits.kit(name).SETUPS))]
    for seed in seeds:
        cycle, index = divmod(seed, len(games))
        game = games[index]
        if steered:
            steps = kits.kit(name).play_steered(game, seed)
        else:
            steps = kits.play(game, seed, GREED * (cycle % 2))
        try:
            yield compare(game, steps)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--setups", type=int, nargs="+", help="only these of the kit's SETUPS")
    parser.add_argument("--steered", action="store_true", help="by the kit's play_steered")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.games)
    games = run(arguments.game, seeds, arguments.setups, arguments.steered)
    seen = Counter()
    for done, counts in enumerate(games, start=1):
        seen += counts
        if done % 250 == 0:
            print(f"{done} games agree", file=sys.stderr, flush=True)
    for rule, count in sorted(seen.items(), key=str):
        print(f"{count:12,} {rule}")
    print(f"{arguments.game}: all {arguments.games} games agree")


if __name__ == "__main__":
    main()
