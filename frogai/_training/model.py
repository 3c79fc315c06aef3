"""The networks of ext/_frogai/nn in floating point, where they can be fitted."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from _frogai.nn.network import LEVEL_POINTS, Output
from frogai._model.game import Game
from frogai._nn.shape import Shape
from frogai._training.games import Array
from frogai._training.samples import Choices, Positions, Sides

Layers = Mapping[str, Tensor]

_FIRST_DRAW_ODDS = -3


class Forecasts(NamedTuple):
    leads: Tensor  # in temperatures; these two have a column for each side
    odds: Tensor  # the log-odds of winning: among two sides, a game that is not drawn
    draws: Tensor  # log-odds
    levels: Tensor  # the points that all sides will gain alike
    score_lines: Tensor  # by seat, in LEVEL_POINTS


def untrained_layers(game: Game, shape: Shape, seed: int) -> dict[str, Array]:
    """They correct nothing, and so agree with the game's first guess."""
    random, formats = np.random.default_rng(seed), shape.layers(game)
    layers = {name: np.zeros(layer.shape, np.float32) for name, layer in formats.items()}
    layers["embedding"][:] = random.normal(0, 0.02, formats["embedding"].shape)
    layers["trait_bias"][:] = random.uniform(0, 0.3, shape.width)
    layers["mixing"][:] = random.normal(0, shape.width**-0.5, formats["mixing"].shape)
    layers["hidden_bias"][:] = 0.3
    layers["output_bias"][Output.DRAW] = _FIRST_DRAW_ODDS
    if shape.policy:
        layers["policy_embedding"][:] = random.normal(0, 0.1, formats["policy_embedding"].shape)
    return layers


def grown(old: Mapping[str, Array], game: Game, shape: Shape, seed: int) -> dict[str, Array]:
    """Layers that say what smaller ones did. The features and units that are new begin unheard."""
    layers = untrained_layers(game, shape, seed)
    width, hidden, _ = old["mixing"].shape
    layers["embedding"][:, :width] = 0
    layers["mixing"][width:, :hidden] = 0
    for name, array in old.items():
        layers[name][tuple(map(slice, array.shape))] = array
    return layers


def forecasts(layers: Layers, positions: Positions, sides: Sides) -> Forecasts:
    count, seats = len(positions.temperatures), len(sides)
    sums = _SparseProduct.apply(layers["embedding"], positions.features) + layers["trait_bias"]
    accumulators = sums.relu_().view(count, seats, -1)
    own, rivals = layers["mixing"].unbind(2)
    hidden = accumulators @ own + _RivalPool.apply(accumulators, sides) @ rivals
    hidden = (hidden + layers["hidden_bias"]).relu_()
    outputs = functional.linear(hidden, layers["output"], layers["output_bias"]).unbind(2)
    members = torch.eye(max(sides) + 1)[list(sides)]
    guesses = torch.from_numpy(positions.guesses / positions.temperatures[:, None])
    leads = guesses + outputs[Output.LEAD] @ members
    return Forecasts(
        leads=leads,
        odds=leads + outputs[Output.WIN] @ members,
        draws=outputs[Output.DRAW].mean(1),
        levels=outputs[Output.LEVEL].mean(1) * LEVEL_POINTS,
        score_lines=functional.linear(hidden, layers["score_lines"], layers["score_line_bias"]),
    )


def log_policy(layers: Layers, choices: Choices) -> Tensor:
    """The logarithm of each move's probability within its choice."""
    sums = _SparseProduct.apply(layers["policy_embedding"], choices.features)
    logits: Tensor = sums.relu_() @ layers["policy_output"]
    sizes = torch.from_numpy(choices.sizes)
    highest = torch.segment_reduce(logits.detach(), "max", lengths=sizes)
    logits = logits - highest.repeat_interleave(sizes)
    totals = torch.segment_reduce(logits.exp(), "sum", lengths=sizes)
    return logits - totals.log().repeat_interleave(sizes)


class _SparseProduct(torch.autograd.Function):
    """Features times an embedding. PyTorch's own gradient of that takes ten times as long."""

    @staticmethod
    def forward(context: Any, embedding: Tensor, features: sparse.csr_array) -> Tensor:
        context.features = features
        return _product(features, embedding)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return _product(context.features.T.tocsr(), gradients[0].contiguous()), None


def _product(rows: sparse.csr_array, table: Tensor) -> Tensor:
    columns, starts, amounts = map(torch.from_numpy, (rows.indices, rows.indptr, rows.data))
    return functional.embedding_bag(
        columns, table.detach(), starts[:-1], mode="sum", per_sample_weights=amounts
    )


class _RivalPool(torch.autograd.Function):
    """For each seat, the highest of each lane among its rivals, who share the gradient if tied."""

    @staticmethod
    def forward(context: Any, accumulators: Tensor, sides: Sides) -> Tensor:
        pools = torch.zeros_like(accumulators)
        context.rivalries = [
            (seat, rival)
            for seat, own in enumerate(sides)
            for rival, other in enumerate(sides)
            if own != other
        ]
        for seat, rival in context.rivalries:
            pools[:, seat].clamp_(min=accumulators[:, rival])
        context.save_for_backward(accumulators, pools)
        return pools

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        accumulators, pools = context.saved_tensors
        total, is_highest = torch.zeros_like(pools), torch.empty_like(pools[:, 0])
        for seat, rival in context.rivalries:
            torch.eq(accumulators[:, rival], pools[:, seat], out=is_highest)
            total[:, rival].addcmul_(gradients[0][:, seat], is_highest)
        return total, None
