"""The network's operations on torch tensors, with gradients."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from kraken_readorder.ordering.network import Array, Ops

Adder = Callable[[Array], Array]


class TorchOps(Ops):
    """For one batch. Rows are added up as bags of embeddings, in the same sequence on every run."""

    exp, log, tanh = staticmethod(torch.exp), staticmethod(torch.log), staticmethod(torch.tanh)

    def __init__(self) -> None:
        self._adders: dict[tuple[int, int], tuple[Array, Adder]] = {}

    def _adder(self, labels: Array, count: int) -> Adder:
        if (key := (id(labels), count)) not in self._adders:
            ordered, rows = labels.sort(stable=True)
            starts = torch.searchsorted(ordered, torch.arange(count))
            self._adders[key] = labels, lambda x: torch.nn.functional.embedding_bag(rows, x, starts, mode="sum")
        return self._adders[key][1]

    def affine(self, x: Array, matrix: Array, bias: Array) -> Array:
        return torch.addmm(bias, x, matrix)

    def relu(self, x: Array) -> Array:
        return x.relu_()

    def join(self, parts: list[Array]) -> Array:
        return torch.cat(parts, dim=1)

    def take(self, x: Array, rows: Array) -> Array:
        return _Take.apply(rows, self._adder(rows, len(x)), x)

    def or_own(self, others: Array) -> Array:
        return torch.where(others < 0, torch.arange(len(others)), others)

    def normalise(self, x: Array) -> Array:
        return x * torch.rsqrt((x * x).mean(dim=1, keepdim=True) + 1e-5)

    def segment_sum(self, labels: Array, count: int) -> Any:
        return partial(_Add.apply, labels, self._adder(labels, count))


class _Add(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, labels: Array, add: Adder, x: Array) -> Array:
        ctx.labels = labels
        return add(x.detach().contiguous())

    @staticmethod
    def backward(ctx: Any, gradient: Array) -> Any:
        return None, None, gradient.index_select(0, ctx.labels)


class _Take(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Array, add: Adder, x: Array) -> Array:
        ctx.add = add
        return x.index_select(0, rows)

    @staticmethod
    def backward(ctx: Any, gradient: Array) -> Any:
        return None, None, ctx.add(gradient.contiguous())
