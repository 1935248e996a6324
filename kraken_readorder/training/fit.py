"""Gradient descent on the pruner or the graph network, on a CPU or a GPU."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from kraken_readorder.ordering.network import Array, Weights
from kraken_readorder.training.batches import Batch, each_array
from kraken_readorder.training.loss import Loss
from kraken_readorder.training.optimiser import Optimiser

WARM_UP_STEPS, CHECKPOINT_BATCHES = 200, 100
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    """Making a batch takes far longer than a GPU's step. So each new one is followed by `passes` steps, on batches
    drawn from the last `window`."""

    batches: int
    rate: float
    passes: int = 1
    window: int = 1

    def rate_at(self, step: int) -> float:
        steps = self.batches * self.passes
        return self.rate * min((step + 1) / min(WARM_UP_STEPS, steps / 8), 1, 0.01 + 1.3 * (1 - step / steps))


@dataclass(frozen=True)
class Machine:
    """The torch device that trains, and how many other processes make batches for it."""

    device: str = "cpu"
    workers: int = 0


class Trainer:
    """On a GPU, all batches must have one size: the step is recorded once as a CUDA graph, and then replayed."""

    def __init__(self, start: Weights, loss: Loss, device: str) -> None:
        self.weights = {name: torch.tensor(value, device=device, requires_grad=True) for name, value in start.items()}
        self.loss, self.optimiser = loss, Optimiser(list(self.weights.values()))
        self.rate, self.total_loss = torch.zeros((), device=device), torch.zeros((), device=device)
        self._recorded: tuple[torch.cuda.CUDAGraph, Batch] | None = None

    def _descend(self, batch: Batch) -> None:
        batch = each_array(lambda array: array.float() if array.is_floating_point() else array, batch)
        mean = self.loss(self.weights, batch) @ batch.weight / len(batch.weight)
        mean.backward()
        self.optimiser.step(self.rate)
        self.total_loss += mean.detach()

    def _record(self, like: Batch) -> tuple[torch.cuda.CUDAGraph, Batch]:
        graph, inputs = torch.cuda.CUDAGraph(), each_array(torch.clone, like)
        saved = [tensor.detach().clone() for tensor in self.optimiser.state]
        self._descend(inputs)  # CUDA's libraries cannot start up while they are being recorded.
        self.restore(saved)
        with torch.cuda.graph(graph):
            self._descend(inputs)
        return graph, inputs

    def restore(self, state: list[Array]) -> None:
        for tensor, saved in zip(self.optimiser.state, state, strict=True):
            tensor.data.copy_(saved)

    def step(self, batch: Batch, rate: float, seed: int) -> None:
        self.rate.fill_(rate)
        if not self.rate.is_cuda:
            with torch.random.fork_rng(devices=[]):
                torch.default_generator.manual_seed(seed)
                return self._descend(batch)
        graph, inputs = self._recorded = self._recorded or self._record(batch)
        each_array(torch.Tensor.copy_, inputs, batch)
        torch.cuda.manual_seed(seed)
        return graph.replay()

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: weight.detach().cpu().numpy() for name, weight in self.weights.items()}


@dataclass(frozen=True)
class _Batches(Dataset[Batch]):
    make: Callable[[int], Batch]

    def __getitem__(self, number: int) -> Batch:
        return self.make(number)


def load_batches(make: Callable[[int], Batch], numbers: range, machine: Machine) -> Iterator[Batch]:
    """The batches of these numbers, in sequence and on the device."""
    for batch in DataLoader(_Batches(make), batch_size=None, sampler=numbers, num_workers=machine.workers):
        yield each_array(lambda array: array.to(machine.device), batch)


def fit(
    start: Weights,
    loss: Loss,
    make_batch: Callable[[int], Batch],
    schedule: Schedule,
    machine: Machine = Machine(),  # noqa: B008
    checkpoint: Path | None = None,
) -> dict[str, np.ndarray]:
    """Train these weights. `make_batch` must depend on the batch's number alone: then a run that finds its
    `checkpoint` goes on from there to the same result, with any number of workers."""
    trainer, done, window = Trainer(start, loss, machine.device), 0, deque[Batch](maxlen=schedule.window)
    if checkpoint and checkpoint.exists():
        done, state = torch.load(checkpoint, machine.device, weights_only=True)
        trainer.restore(state)
    numbers = range(max(done + 1 - schedule.window, 0), schedule.batches)
    for number, batch in zip(numbers, load_batches(make_batch, numbers, machine), strict=True):
        window.append(batch)
        if number < done:
            continue
        for step in range(number * schedule.passes, (number + 1) * schedule.passes):
            trainer.step(Random(step).choice(window), schedule.rate_at(step), step)
        if checkpoint and (number + 1) % CHECKPOINT_BATCHES == 0:
            mean = trainer.total_loss.item() / CHECKPOINT_BATCHES / schedule.passes
            log.info("batch %d of %d: loss %.4f", number + 1, schedule.batches, mean)
            trainer.total_loss.zero_()
            torch.save((number + 1, trainer.optimiser.state), draft := checkpoint.with_suffix(".tmp"))
            draft.replace(checkpoint)
    return trainer.arrays()
