"""How far the network's beliefs about a batch of pages are from what their truth allows."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import torch

from kraken_readorder.ordering.network import Array, Beliefs, Graph, Weights, forward, score_pool
from kraken_readorder.training.batches import Batch
from kraken_readorder.training.examples import Truth
from kraken_readorder.training.torch_ops import TorchOps

Loss = Callable[[Weights, Batch, np.random.Generator], Array]
"""Gives a number for each line."""
EARLY_ROUND_WEIGHT, CLASS_WEIGHT, KIND_WEIGHT, OPENS_WEIGHT = 0.15, 0.4, 0.06, 0.25
_NEVER = -1e4


def _link_loss(beliefs: Beliefs, graph: Graph, truth: Truth, ops: TorchOps) -> Array:
    """Per line, the negative log probability of the choices that the truth allows, forwards and backwards."""
    loss = 0
    for links, stop, ends, may_stop in (
        (beliefs.onward, beliefs.end, graph.u, truth.may_end),
        (beliefs.backward, beliefs.start, graph.v, truth.may_start),
    ):
        mass = ops.segment_sum(ends, len(stop))((links.exp() * truth.allowed)[:, None])[:, 0] + stop.exp() * may_stop
        loss = loss - torch.log(mass + 1e-12)
    return loss


def _label_loss(logits: Array, allowed: Array) -> Array:
    return logits.logsumexp(dim=1) - logits.masked_fill(~allowed, _NEVER).logsumexp(dim=1)


def pruner_loss(weights: Weights, batch: Batch, _: np.random.Generator) -> Array:
    graph, ops = batch.graph, TorchOps()
    return _link_loss(score_pool(weights, graph, graph.links.__getitem__, ops), graph, batch.truth, ops)


def network_loss(weights: Weights, batch: Batch, rng: np.random.Generator, noise: float = 0) -> Array:
    """`noise` on the lines' features keeps the network from learning its pages by heart."""
    graph, truth, ops = batch.graph, batch.truth, TorchOps()
    jitter = (rng.random(graph.lines.shape, np.float32) - 0.5) * (noise * 12**0.5)
    found = forward(weights, graph._replace(lines=graph.lines + torch.from_numpy(jitter)), batch.evidence, ops)
    opens = torch.nn.functional.softplus((1 - 2 * truth.opens) * found.opens) * (truth.opens >= 0)
    return (
        _link_loss(found.rounds[-1], graph, truth, ops)
        + EARLY_ROUND_WEIGHT * sum(_link_loss(beliefs, graph, truth, ops) for beliefs in found.rounds[1:-1:2])
        + CLASS_WEIGHT * _label_loss(found.classes, truth.classes)
        + KIND_WEIGHT * _label_loss(found.kinds, truth.kinds)
        + OPENS_WEIGHT * opens
    )
