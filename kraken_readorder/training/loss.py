"""How far the network's beliefs about a batch of pages are from what their truth allows."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import torch

from kraken_readorder.ordering.constraints import PIN_LOG_ODDS
from kraken_readorder.ordering.network import (
    Array,
    Beliefs,
    Evidence,
    Graph,
    Groups,
    Neighbours,
    Weights,
    forward,
    score_pool,
)
from kraken_readorder.training.examples import Example, Truth
from kraken_readorder.training.torch_ops import TorchOps

EARLY_ROUND_WEIGHT, CLASS_WEIGHT, KIND_WEIGHT, OPENS_WEIGHT = 0.15, 0.4, 0.04, 0.1
SHARE_WITH_PINS = 0.08
_NEVER = -1e4


def _tensor(array: np.ndarray) -> Array:
    tensor = torch.from_numpy(array)
    return tensor.float() if tensor.is_floating_point() else tensor


def _tensors(batch: Example) -> tuple[Graph, Truth]:
    graph = batch.graph
    arrays = map(_tensor, (graph.lines, graph.links, graph.u, graph.v))
    groups, neighbours = Groups(*map(_tensor, graph.groups)), Neighbours(*map(_tensor, graph.neighbours))
    return Graph(*arrays, neighbours=neighbours, groups=groups), Truth(*map(_tensor, batch.truth))  # type: ignore[misc]


def _link_loss(beliefs: Beliefs, graph: Graph, truth: Truth, ops: TorchOps) -> Array:
    """Per line, the negative log probability of the choices that the truth allows, forwards and backwards."""
    loss = 0
    for links, stop, ends, may_stop in (
        (beliefs.onward, beliefs.end, graph.u, truth.may_end),
        (beliefs.backward, beliefs.start, graph.v, truth.may_start),
    ):
        mass = ops.segment_sum(ends, len(stop))(links.exp() * truth.allowed) + stop.exp() * may_stop
        loss = loss - torch.log(mass + 1e-12)
    return loss


def _label_loss(logits: Array, allowed: Array) -> Array:
    return logits.logsumexp(dim=1) - logits.masked_fill(~allowed, _NEVER).logsumexp(dim=1)


def _with_pins(batch: Example, rng: np.random.Generator) -> Evidence:
    """On a few pages some true links are pinned, so that the network learns what follows from a person's decision."""
    graph, page = batch.graph, batch.graph.groups.page
    share = rng.choice((0, 0.03, 0.2), page.max() + 1, p=(1 - SHARE_WITH_PINS, *[SHARE_WITH_PINS / 2] * 2))
    held = batch.truth.true & (rng.random(len(graph.u)) < share[page[graph.u]])
    decided = np.isin(graph.u, graph.u[held]) | np.isin(graph.v, graph.v[held])
    log_odds = np.where(decided, np.where(held, PIN_LOG_ODDS, -PIN_LOG_ODDS), batch.evidence.log_odds)
    return Evidence(_tensor(log_odds), _tensor(decided | batch.evidence.scored))


def pruner_loss(weights: Weights, batch: Example, rng: np.random.Generator) -> Array:
    """Per line."""
    (graph, truth), ops = _tensors(batch), TorchOps()
    return _link_loss(score_pool(weights, graph, graph.links.__getitem__, ops), graph, truth, ops)


def network_loss(weights: Weights, batch: Example, rng: np.random.Generator, noise: float = 0) -> Array:
    """Per line. `noise` on the lines' features keeps the network from learning its pages by heart."""
    (graph, truth), ops = _tensors(batch), TorchOps()
    jitter = (rng.random(graph.lines.shape, np.float32) - 0.5) * (noise * 12**0.5)
    found = forward(weights, replace(graph, lines=graph.lines + _tensor(jitter)), _with_pins(batch, rng), ops)
    opens = torch.nn.functional.softplus((1 - 2 * truth.opens) * found.opens) * (truth.opens >= 0)
    return (
        _link_loss(found.rounds[-1], graph, truth, ops)
        + EARLY_ROUND_WEIGHT * sum(_link_loss(beliefs, graph, truth, ops) for beliefs in found.rounds[1:-1:2])
        + CLASS_WEIGHT * _label_loss(found.classes, truth.classes)
        + KIND_WEIGHT * _label_loss(found.kinds, truth.kinds)
        + OPENS_WEIGHT * opens
    )
