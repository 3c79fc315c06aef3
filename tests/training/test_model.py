"""The floats that PyTorch fits, and the integers that the core plays with."""

import numpy as np
import pytest
import torch
from scipy import sparse

from _frogai.nn.network import LEVEL_POINTS
from frogai._model.internals import engine_of
from frogai._nn.choice import shipped_weights
from frogai._nn.shape import Shape
from frogai._training import fitting, model
from frogai._training.fitting import Learner, Progress, losses_of
from frogai._training.games import NO_MOVE
from frogai._training.samples import Choices, Positions, Sampler

pytestmark = pytest.mark.training


def learner_for(game, *, extra_width=0):
    weights = shipped_weights(game)
    shape = Shape.latest(game, weights.shape.width + extra_width, weights.shape.hidden)
    return Learner(game, shape, Progress.at_rest(model.grown(weights.floats(), game, shape, 1)))


def samples_for(learner, games, count=300):
    sampler = Sampler(learner.shape, learner.network(), 1, np.random.default_rng(1))
    return sampler.draw([games], count)


def worlds_of(games, steps):
    engine = engine_of(games.game)
    worlds = [engine.initial()]
    for move in games.moves[: games.lengths[0]]:
        worlds.append(engine.after(worlds[-1], move))
    return [worlds[step] for step in steps]


def first_decisions(games):
    return games.decisions[games.decisions < games.lengths[0]].astype(np.int64)


@pytest.fixture
def fitted(games):
    learner = learner_for(games.game)
    learner.fit(samples_for(learner, games), 0.001, 1, np.random.default_rng(1))
    layers = {name: torch.from_numpy(array) for name, array in learner.progress.averages.items()}
    return learner, layers


def test_the_core_gives_the_values_that_were_fitted(games, fitted):
    learner, layers = fitted
    game, engine, steps = games.game, engine_of(games.game), first_decisions(games)
    temperatures, guesses, rows = games.replay().positions(
        steps, np.full_like(steps, NO_MOVE), np.zeros_like(steps), learner.shape.features
    )
    features = sparse.csr_array(rows, (len(steps) * game.players, engine.feature_count))
    floats = model.forecasts(
        layers, Positions(features, temperatures, guesses, 0, 0, 0), game.sides
    )
    network, sides = learner.network(), list(game.sides)
    for index, world in enumerate(worlds_of(games, steps)):
        predicted, draw = network.prediction_of(engine, engine.quiesced(world), 0)
        points, payoffs = np.transpose(predicted)
        temperature = float(temperatures[index])
        expected = floats.leads[index, sides] * temperature + floats.levels[index] * (
            max(sides) > 0
        )
        assert points == pytest.approx(expected.numpy(), abs=0.03 * (temperature + LEVEL_POINTS))
        if game.players > 1:
            assert draw == pytest.approx(float(floats.draws[index].sigmoid()), abs=0.02)
            shares = floats.odds[index].softmax(0)[sides].numpy()
            assert payoffs == pytest.approx(
                shares + draw * (0.5 - shares) * (max(sides) == 1), abs=0.02
            )


def test_the_core_gives_the_policy_that_was_fitted(games, fitted):
    learner, layers = fitted
    engine, steps, network = engine_of(games.game), first_decisions(games), learner.network()
    said = [network.policy_of(engine, world) for world in worlds_of(games, steps)]
    if not engine.move_feature_count:
        assert not any(said)
        return
    blank = np.zeros((len(steps), 1), np.float32)
    sizes, shares, rows = games.replay().choices(
        steps, games.weighed[: len(steps), :1].copy(), blank
    )
    choices = Choices(
        sparse.csr_array(rows, (len(shares), engine.move_feature_count)), sizes, shares
    )
    integers = [share for policy in said for share in policy.values()]
    assert integers == pytest.approx(model.log_policy(layers, choices).exp().numpy(), abs=0.01)
    assert len(set(integers)) > len(steps)


@pytest.mark.parametrize("gaps", [False, True])
def test_fitting_lowers_every_loss(games, monkeypatch, gaps):
    # The gaps came from this network's own search, so what it learns of results can widen them.
    for name in fitting._LOSS_WEIGHTS:
        if gaps and "gap" not in name:
            monkeypatch.setitem(fitting._LOSS_WEIGHTS, name, 0)
    learner = learner_for(games.game)
    samples = samples_for(learner, games)
    before = learner.losses(samples)
    for _ in range(24):
        learner.fit(samples, 0.0005, 1, np.random.default_rng(1))
    after = learner.losses(samples)
    assert {after[name] < before[name] for name in before if ("gap" in name) == gaps} == {True}


def test_a_move_that_was_not_played_teaches_only_its_gap_from_the_best(games, fitted):
    learner, layers = fitted
    (batch,) = samples_for(learner, games)
    outcomes, is_aside = batch.positions.outcomes, batch.positions.is_aside

    def changed_by_lowering(places):
        before = losses_of(layers, batch)
        outcomes[places, 0] -= 0.2
        outcomes[places, max(batch.sides) + 1] -= batch.positions.temperatures[places]
        after = losses_of(layers, batch)
        return {name for name in before if not torch.isclose(before[name], after[name])}

    gaps = {"lead gap", "win gap"} & set(losses_of(layers, batch))
    assert changed_by_lowering(is_aside & np.roll(is_aside, 1)) == gaps
    assert not changed_by_lowering(is_aside)
    assert "lead" in (changed := changed_by_lowering(~is_aside))
    assert not changed & gaps


def test_a_batch_keeps_a_position_with_those_that_lie_aside(games):
    ((_, positions, _),) = samples_for(learner_for(games.game), games)
    parts = positions.shuffled(7, np.random.default_rng(1))
    assert len(parts) == 7
    assert sorted(np.concatenate(parts)) == list(range(len(positions.is_aside)))
    for places in parts:
        aside = np.flatnonzero(positions.is_aside[places])
        assert list(places[aside - 1]) == list(places[aside] - 1)


def test_a_network_that_grows_says_what_it_said(games):
    engine, old = engine_of(games.game), shipped_weights(games.game).network
    wide = learner_for(games.game, extra_width=64).network()
    for world in worlds_of(games, first_decisions(games)):
        assert wide.prediction_of(engine, world, 0) == old.prediction_of(engine, world, 0)
        assert wide.policy_of(engine, world) == old.policy_of(engine, world)


def test_an_untrained_network_repeats_the_first_guess_and_has_no_policy(games):
    game, engine, shape = games.game, engine_of(games.game), Shape.latest(games.game, 128, 8)
    layers = model.untrained_layers(game, shape, 1)
    network = Learner(game, shape, Progress.at_rest(layers)).network()
    for world in worlds_of(games, first_decisions(games)):
        guesses = [points for points, _ in engine.features_of(world, 0)[1]]
        found = [points for points, _ in network.prediction_of(engine, world, 0)[0]]
        assert found == pytest.approx(guesses, abs=1e-4)
        assert not network.policy_of(engine, world)


def test_the_quick_gradients_are_those_of_plain_pytorch(games, fitted, monkeypatch):
    learner, layers = fitted
    (batch,) = samples_for(learner, games, 100)
    batch.positions.features.data *= np.random.default_rng(1).uniform(  # so that no two seats tie
        0.9, 1.1, batch.positions.features.nnz
    )

    def gradients():
        leaves = {name: layer.clone().requires_grad_() for name, layer in layers.items()}
        sum(losses_of(leaves, batch).values()).backward()
        return torch.cat([leaf.grad.ravel() for leaf in leaves.values()])

    def plain_pool(accumulators, sides):
        is_rival = torch.tensor([[own != other for other in sides] for own in sides])
        return (accumulators[:, None] * is_rival[:, :, None]).amax(2)

    quick = gradients()
    monkeypatch.setattr(model._RivalPool, "apply", plain_pool)
    monkeypatch.setattr(
        model._SparseProduct, "apply", lambda table, rows: torch.from_numpy(rows.toarray()) @ table
    )
    assert quick.any()
    assert torch.allclose(quick, gradients(), atol=1e-4)


def test_a_weight_never_outgrows_its_integer(games):
    learner = learner_for(games.game)
    learner.progress.layers["embedding"][0] = 9
    learner.fit(samples_for(learner, games, 50), 0.001, 1, np.random.default_rng(1))
    assert learner.progress.layers["embedding"].max() == pytest.approx(4, abs=0.01)
