"""The network's operations on torch tensors, with gradients."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch

from kraken_readorder.ordering.network import NUMPY, Array, Ops

Adder = Callable[[np.ndarray], np.ndarray]


class TorchOps(Ops):
    """For one batch. Rows are added up by sparse products, which is several times faster than index_add on a CPU."""

    exp, log, tanh = staticmethod(torch.exp), staticmethod(torch.log), staticmethod(torch.tanh)

    def __init__(self) -> None:
        self._adders: dict[tuple[int, int], tuple[Array, Adder]] = {}

    def _adder(self, labels: Array, count: int) -> Adder:
        if (key := (id(labels), count)) not in self._adders:
            self._adders[key] = labels, NUMPY.segment_sum(labels.numpy(), count)
        return self._adders[key][1]

    def affine(self, x: Array, matrix: Array, bias: Array) -> Array:
        return torch.addmm(bias, x, matrix)

    def relu(self, x: Array) -> Array:
        return x.relu_()

    def join(self, parts: list[Array]) -> Array:
        return torch.cat(parts, dim=1)

    def take(self, x: Array, rows: Array) -> Array:
        return _Take.apply(rows, self._adder(rows, len(x)), x)

    def normalise(self, x: Array) -> Array:
        return x * torch.rsqrt((x * x).mean(dim=1, keepdim=True) + 1e-5)

    def segment_sum(self, labels: Array, count: int) -> Any:
        return partial(_Add.apply, labels, self._adder(labels, count))


class _Add(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, labels: Array, add: Adder, x: Array) -> Array:
        ctx.labels = labels
        return torch.from_numpy(add(x.detach().numpy()))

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
        return None, None, torch.from_numpy(ctx.add(gradient.numpy()))
