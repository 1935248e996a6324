"""Muon for the weight matrices, those of one shape together, and Adam for the rest."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from kraken_readorder.ordering.network import Array

MOMENTUM, WEIGHT_DECAY, SQUARE_DECAY = 0.92, 0.08, 0.98
NARROWEST_MATRIX = 16


def _orthogonal(matrices: Array) -> Array:
    """The nearest semi-orthogonal matrices, roughly, by Newton-Schulz iteration."""
    tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if tall else matrices
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        square = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.mT if tall else x


class Optimiser:
    """`state` is all that changes with a step, the weights included."""

    def __init__(self, weights: Sequence[Array]) -> None:
        by_shape: dict[tuple[int, ...], list[Array]] = {}
        for weight in weights:
            is_matrix = weight.ndim == 2 and min(weight.shape) >= NARROWEST_MATRIX
            by_shape.setdefault(tuple(weight.shape) if is_matrix else (), []).append(weight)
        self.weights, self.rest, self.groups = weights, by_shape.pop(()), list(by_shape.values())
        self.momenta = [torch.zeros_like(torch.stack(group)) for group in self.groups]
        self.sizes = [weight.numel() for weight in self.rest]
        self.mean, self.square, self.square_mass = (weights[0].new_zeros(sum(self.sizes)) for _ in range(3))
        self.state = [*weights, *self.momenta, self.mean, self.square, self.square_mass]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.weights, 1.0, foreach=True)
        for group, momentum in zip(self.groups, self.momenta, strict=True):
            gradient = torch.stack([weight.grad for weight in group])
            direction = _orthogonal(gradient + MOMENTUM * momentum.mul_(MOMENTUM).add_(gradient))
            change = rate * (0.2 * max(group[0].shape) ** 0.5 * direction + WEIGHT_DECAY * torch.stack(group))
            torch._foreach_sub_(group, change.contiguous().unbind())
        gradient = torch.cat([weight.grad.flatten() for weight in self.rest])
        self.mean.lerp_(gradient, 1 - MOMENTUM)
        self.square.lerp_(gradient * gradient, 1 - SQUARE_DECAY)
        self.square_mass.mul_(SQUARE_DECAY).add_(1 - SQUARE_DECAY)
        change = rate * self.mean / ((self.square / self.square_mass).sqrt() + 1e-8)
        torch._foreach_sub_([weight.view(-1) for weight in self.rest], change.split(self.sizes))
        for weight in self.weights:
            weight.grad = None
