import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

import frogai
from frogai._model.internals import adapter_of, data_of, move_of
from tests import kits

MANUAL = (Path(__file__).parents[2] / "docs/learning.md").read_text("utf-8")


def documented(game, column):
    """The rows of one of a game's tables in the manual: where each starts, its name, its size."""
    section = MANUAL.split(f"### {adapter_of(game).title}\n")[1].split("\n##")[0]
    table = section.split(f"| From | {column} |")[1].split("\n\n")[0]
    rows = re.findall(r"^\| (\d+) \| (.*?) \| ([\d ×]+) \|", table, re.MULTILINE)  # noqa: RUF001
    return [
        (int(start), name, np.prod(list(map(int, re.findall(r"\d+", shape)))))
        for start, name, shape in rows
    ]


def test_moves_and_actions_map_one_to_one_at_every_decision(case):
    for step, (state, move) in enumerate(kits.history(*case)):
        if state.player >= 0:
            view, moves = state.view(state.player), state.legal_moves()
            (actions,) = view.action_mask().nonzero()
            assert len(actions) == len(moves)
            assert view.move_of(view.action_of(move)) == move
            if step % 50 == 0:
                assert set(map(view.move_of, actions)) == set(moves)


def test_an_action_is_always_the_kind_of_move_that_the_manual_says(case):
    game = kits.load(*case)
    words = [
        set(re.findall(r"`([a-z]+)", name))
        for _, name, size in documented(game, "Action")
        for _ in range(size)
    ]
    for state in kits.decisions(*case, 300):
        for action, code in adapter_of(game).encoding.moves_by_action(data_of(state)).items():
            assert move_of(game, code).text.split()[0] in words[action]


def test_the_manual_accounts_for_every_action_and_input(name):
    game = kits.load(name)
    for column, total in (("Action", game.action_count), ("Part", *game.tensor_shape)):
        starts, _, sizes = zip(*documented(game, column), strict=True)
        assert [*starts, total] == [0, *np.cumsum(sizes)]


def test_every_setup_has_the_same_spaces(case):
    game, default = kits.load(*case), kits.load(case[0])
    assert game.action_count == default.action_count < 100_000
    for state, _ in kits.moments(*case, 30):
        view = state.view(game.players - 1)
        assert (view.tensor().shape, view.tensor().dtype) == (default.tensor_shape, np.float32)
        assert view.action_mask().shape == (game.action_count,)
        assert view.action_mask().any() == (state.player == view.seat)
        assert np.abs(view.tensor()).max() <= 10


def test_secrets_cannot_change_a_tensor_or_an_action(case):
    """The core is handed whole worlds here, so it is the core that must not look."""
    encoding = adapter_of(kits.load(*case)).encoding
    for step, (state, _) in enumerate(kits.moments(*case, 40)):
        for seat in range(state.game.players):
            view = state.view(seat)
            for world in map(data_of, (state, view.sample(step))):
                assert encoding.tensor_of(world, seat) == view.tensor().tobytes()
                assert encoding.mask_of(world, seat) == view.action_mask().tobytes()


def test_a_tensor_shows_what_each_move_changed(case):
    for state in kits.decisions(*case, 40):
        views = defaultdict(set)
        for move in state.legal_moves()[:40]:
            after = state.view(state.player)
            after.apply(move)
            views[after.tensor().tobytes()].add(data_of(after))
        assert all(len(alike) == 1 for alike in views.values()), state.situation


def test_only_the_deciding_seat_has_actions():
    state = kits.example_state("bullfrogs")
    move, waiting = state.legal_moves()[0], state.view(1 - state.player)
    with pytest.raises(frogai.WrongMomentError, match="does not decide"):
        waiting.action_of(move)
    with pytest.raises(frogai.WrongMomentError, match="does not decide"):
        waiting.move_of(0)
    with pytest.raises(frogai.IllegalMoveError):
        state.view(state.player).action_of("stop")
