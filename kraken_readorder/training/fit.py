"""Gradient descent on the pruner and on the graph network."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch

from kraken_readorder.ordering.network import CLASSES, ROUNDS, Array, Groups, Neighbours, Weights
from kraken_readorder.page import KINDS
from kraken_readorder.training.examples import Example, merge
from kraken_readorder.training.loss import network_loss, pruner_loss

LINE, LINK, WIDE, TOLD, SHARED, TALLY, PRUNER = 64, 40, 128, 32, 24, 8, 32
EVIDENCE_FEATURES, BELIEFS_PER_LINE = 7, 4
USUAL_LINES = 80
"""Pages with more lines count less for each, so that a newspaper does not outweigh twenty books."""
CHECKPOINT_STEPS = 500
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    """`lines` is the size of a batch. `pruner` trains that network instead of the graph network."""

    steps: int
    rate: float
    pruner: bool = False
    noise: float = 0
    lines: int = 1200


def initial_weights(example: Example, pruner: bool) -> dict[str, np.ndarray]:
    """Random weights for the pruner or the graph network, sized for the features of an example of its own."""
    line_features, link_features = example.graph.lines.shape[1], example.graph.links.shape[1]
    weights: dict[str, np.ndarray] = {}
    rng = np.random.default_rng(0)

    def layer(name: str, inputs: int, outputs: int, gain: float = 1, ends: int = 0) -> None:
        for suffix, size in (("", inputs), (".u", ends), (".v", ends)):
            if size:
                weights[name + suffix] = rng.normal(0, gain / np.sqrt(inputs + 2 * ends), (size, outputs))
        weights[name + ".bias"] = np.zeros(outputs)

    def choice(name: str, lines: int, links: int) -> None:
        layer(name + ".link", links, 1)
        layer(name + ".stop", lines, 2)

    if pruner:
        layer("prune.lines", line_features, LINE)
        layer("prune.links", link_features, PRUNER, ends=LINE)
        layer("prune.deep", PRUNER, PRUNER)
        choice("prune", LINE, PRUNER)
        return {name: value.astype(np.float32) for name, value in weights.items()}
    layer("lines", line_features, WIDE)
    layer("lines.deep", WIDE, LINE)
    layer("links", link_features + EVIDENCE_FEATURES, LINE)
    layer("links.deep", LINE, LINK)
    around = len(Neighbours._fields) * TOLD + len(Groups._fields) * (SHARED + TALLY)
    for name in (f"round{n}" for n in range(ROUNDS)):
        layer(name + ".pair", LINK, LINK, ends=LINE)
        layer(name + ".pair.deep", LINK + 2, LINK, 0.5)
        choice(name, LINE, LINK)
        layer(name + ".tally", LINK, TALLY)
        layer(name + ".tell", LINE, TOLD)
        layer(name + ".share", LINE, SHARED)
        layer(name + ".line", LINE + 2 * LINK + BELIEFS_PER_LINE + around, WIDE)
        layer(name + ".line.deep", WIDE, LINE, 0.5)
    layer("final", LINK, LINE, ends=LINE)
    choice("final", LINE, LINE)
    layer("class", LINE, len(CLASSES))
    layer("passage", LINE, LINE)
    layer("passage.kind", LINE, len(KINDS))
    layer("passage.opens", LINE, 1)
    return {name: value.astype(np.float32) for name, value in weights.items()}


def _orthogonal(matrices: Array) -> Array:
    """The nearest semi-orthogonal matrices, roughly, by Newton-Schulz iteration."""
    tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if tall else matrices
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        square = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.mT if tall else x


class _Optimiser:
    """Muon for the matrices, those of one shape together, and Adam for the rest."""

    def __init__(self, weights: Sequence[Array]) -> None:
        self.weights, self.matrices = weights, dict[Sequence[int], list[Array]]()
        for weight in weights:
            shape = tuple(weight.shape) if weight.ndim == 2 and min(weight.shape) > 13 else ()
            self.matrices.setdefault(shape, []).append(weight)
        self.adam = torch.optim.Adam(self.matrices.pop(()), betas=(0.9, 0.98), foreach=True)
        self.momenta = [torch.zeros(len(group), *shape) for shape, group in self.matrices.items()]

    def step(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.weights, 1.0, foreach=True)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad():
            for (shape, group), momentum in zip(self.matrices.items(), self.momenta, strict=True):
                gradient = torch.stack([weight.grad for weight in group])
                change = _orthogonal(gradient + 0.92 * momentum.mul_(0.92).add_(gradient))
                for weight, part in zip(group, change, strict=True):
                    weight.mul_(1 - 0.08 * rate).sub_(part, alpha=0.2 * rate * max(shape) ** 0.5)
        for weight in self.weights:
            weight.grad = None


def _priority(losses: np.ndarray) -> np.ndarray:
    """Most pages are easy and teach nothing, so pages are drawn by their last loss per line, and weighed back."""
    return np.sqrt(np.clip(losses, 0.002, 0.3))


def fit(
    start: Weights, examples: Sequence[Example], shares: np.ndarray, schedule: Schedule, checkpoint: Path | None = None
) -> dict[str, np.ndarray]:
    """Train one of the two networks; the other stays as it is. `shares` says how much each example counts.

    A run that finds its `checkpoint` goes on from there, to the same result.
    """
    own = {name: torch.tensor(value) for name, value in start.items() if name.startswith("prune") == schedule.pruner}
    optimiser = _Optimiser([weight.requires_grad_() for weight in own.values()])
    sizes, losses, first = np.array([len(example) for example in examples]), np.ones(len(examples), np.float32), 0
    state = [*own.values(), *optimiser.momenta, torch.from_numpy(losses)]
    if checkpoint and checkpoint.exists():
        first, tensors, adam = torch.load(checkpoint, weights_only=True)
        optimiser.adam.load_state_dict(adam)
        for tensor, saved in zip(state, tensors, strict=True):
            tensor.data.copy_(saved)
    line_loss = pruner_loss if schedule.pruner else partial(network_loss, noise=schedule.noise)
    total = 0.0
    for step in range(first, schedule.steps):
        rng, priority = np.random.default_rng(step), _priority(losses)
        running = np.cumsum(shares * priority)
        drawn = np.searchsorted(running, rng.random(200) * running[-1])
        drawn = drawn[: 1 + np.searchsorted(np.cumsum(sizes[drawn]), schedule.lines)]
        loss, size = line_loss(own, merge([examples[n] for n in drawn]), rng), sizes[drawn]
        losses[drawn] = np.add.reduceat(loss.detach().numpy(), np.cumsum(size) - size) / size
        weight = np.minimum(1, np.sqrt(USUAL_LINES / size)) * (running[-1] / shares.sum() / priority[drawn]) ** 0.7
        mean = loss @ torch.from_numpy(np.repeat(weight, size).astype(np.float32)) / schedule.lines
        mean.backward()
        warm_up, decay = (step + 1) / min(60, schedule.steps / 8), 0.01 + 1.3 * (1 - step / schedule.steps)
        optimiser.step(schedule.rate * min(warm_up, 1, decay))
        total += mean.item()
        if (step + 1) % CHECKPOINT_STEPS == 0:
            log.info("step %d of %d: loss %.4f", step + 1, schedule.steps, total / CHECKPOINT_STEPS)
            total = 0.0
            if checkpoint:
                torch.save((step + 1, state, optimiser.adam.state_dict()), draft := checkpoint.with_suffix(".tmp"))
                draft.replace(checkpoint)
    return {**start, **{name: weight.detach().numpy() for name, weight in own.items()}}
