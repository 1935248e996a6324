"""Gradient descent on the pruner or the graph network."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from kraken_readorder.ordering.network import Array, Weights
from kraken_readorder.training.batches import each_array, make_batch
from kraken_readorder.training.examples import Example
from kraken_readorder.training.loss import Loss
from kraken_readorder.training.optimiser import Optimiser

BATCH_LINES, MOST_PAGES_OF_A_BATCH = 1200, 200
USUAL_LINES = 80
"""Pages with more lines count less for each, so that a newspaper does not outweigh twenty books."""
WARM_UP_STEPS, CHECKPOINT_STEPS = 100, 500
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float

    def rate_at(self, step: int) -> float:
        return self.rate * min((step + 1) / min(WARM_UP_STEPS, self.steps / 8), 1, 0.01 + 1.3 * (1 - step / self.steps))


class _Syllabus:
    """Most pages are easy and teach nothing, so pages are drawn by their last loss, and partly weighed back."""

    def __init__(self, examples: Sequence[Example], shares: np.ndarray) -> None:
        self.shares, self.sizes = shares / shares.sum(), np.array([len(example.graph.lines) for example in examples])
        self.losses = np.ones(len(examples), np.float32)

    def draw(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of a batch's pages, and how much each of their lines counts."""
        priority = np.sqrt(np.clip(self.losses, 0.002, 0.3))
        running = np.cumsum(self.shares * priority)
        drawn = np.searchsorted(running, rng.random(MOST_PAGES_OF_A_BATCH) * running[-1])
        drawn = drawn[: 1 + np.searchsorted(np.cumsum(self.sizes[drawn]), BATCH_LINES)]
        weight = np.minimum(1, np.sqrt(USUAL_LINES / self.sizes[drawn])) * (running[-1] / priority[drawn]) ** 0.7
        return drawn, np.repeat(weight, self.sizes[drawn])

    def note(self, drawn: np.ndarray, line_losses: np.ndarray) -> None:
        sizes = self.sizes[drawn]
        self.losses[drawn] = np.add.reduceat(line_losses, np.cumsum(sizes) - sizes) / sizes


def _tensor(array: np.ndarray) -> Array:
    tensor = torch.from_numpy(array)
    return tensor.float() if tensor.is_floating_point() else tensor


def fit(
    start: Weights,
    loss: Loss,
    examples: Sequence[Example],
    shares: np.ndarray,
    schedule: Schedule,
    checkpoint: Path | None = None,
) -> dict[str, np.ndarray]:
    """Train these weights. `shares` says how much each example counts.

    A run that finds its `checkpoint` goes on from there, to the same result.
    """
    weights = {name: torch.tensor(value, requires_grad=True) for name, value in start.items()}
    optimiser, syllabus = Optimiser(list(weights.values())), _Syllabus(examples, shares)
    state, done, total = [*optimiser.state, torch.from_numpy(syllabus.losses)], 0, 0.0
    if checkpoint and checkpoint.exists():
        done, tensors = torch.load(checkpoint, weights_only=True)
        for tensor, saved in zip(state, tensors, strict=True):
            tensor.data.copy_(saved)
    for step in range(done, schedule.steps):
        rng = np.random.default_rng(step)
        drawn, weight = syllabus.draw(rng)
        losses = loss(weights, each_array(_tensor, make_batch([examples[n] for n in drawn], rng)), rng)
        syllabus.note(drawn, losses.detach().numpy())
        mean = losses @ _tensor(weight) / BATCH_LINES
        mean.backward()
        optimiser.step(schedule.rate_at(step))
        total += mean.item()
        if checkpoint and (step + 1) % CHECKPOINT_STEPS == 0:
            log.info("step %d of %d: loss %.4f", step + 1, schedule.steps, total / CHECKPOINT_STEPS)
            total = 0.0
            torch.save((step + 1, state), draft := checkpoint.with_suffix(".tmp"))
            draft.replace(checkpoint)
    return {name: weight.detach().numpy() for name, weight in weights.items()}
