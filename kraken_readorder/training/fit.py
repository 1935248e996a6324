"""Gradient descent on the layout model."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
import torch

from kraken_readorder.language.runtime import quick_dtype
from kraken_readorder.ordering.network import KINDS, Array, Beliefs, Graph, Ops, Weights, judge, screen
from kraken_readorder.training.examples import Example, merge, simulated_evidence

LINE, LINK, WIDE, TOLD, SHARED, VERDICT, SCREEN, ROUNDS = 64, 40, 128, 32, 24, 8, 32, 5
log = logging.getLogger(__name__)


class TorchOps(Ops):
    exp, log, tanh = staticmethod(torch.exp), staticmethod(torch.log), staticmethod(torch.tanh)

    def precise(self, x: Array) -> Array:
        return x.float()

    def rough(self, x: Array) -> Array:
        return x.to(quick_dtype("cpu"))

    def relu(self, x: Array) -> Array:
        return x.relu_()

    def join(self, parts: list[Array]) -> Array:
        return torch.cat(parts, dim=1)

    def take(self, x: Array, rows: Array) -> Array:
        return _Take.apply(x, rows)

    def normalise(self, x: Array) -> Array:
        return x * torch.rsqrt((x * x).mean(dim=1, keepdim=True) + 1e-5)

    def summer(self, labels: Array, count: int) -> Any:
        return lambda x: _Add.apply(x, labels, count)


def _add_rows(x: Array, labels: Array, count: int) -> Array:
    return torch.from_numpy(Ops().summer(labels.numpy(), count)(x.detach().float().numpy())).to(x.dtype)


class _Add(torch.autograd.Function):
    """index_add by a sparse product, which is several times faster on a CPU."""

    @staticmethod
    def forward(ctx: Any, x: Array, labels: Array, count: int) -> Array:
        ctx.labels = labels
        return _add_rows(x, labels, count)

    @staticmethod
    def backward(ctx: Any, gradient: Array) -> Any:
        return gradient.index_select(0, ctx.labels), None, None


class _Take(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Array, rows: Array) -> Array:
        ctx.rows, ctx.count = rows, len(x)
        return x.index_select(0, rows)

    @staticmethod
    def backward(ctx: Any, gradient: Array) -> Any:
        return _add_rows(gradient, ctx.rows, ctx.count), None


def initial_weights(example: Example, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Sized for the features of an example that has not been screened."""
    line_features, link_features = example.graph.lines.shape[1], example.graph.links.shape[1]
    weights: dict[str, np.ndarray] = {}

    def layer(name: str, inputs: int, outputs: int, gain: float = 1, ends: int = 0) -> None:
        for suffix, size in (("", inputs), (".u", ends), (".v", ends)):
            if size:
                weights[name + suffix] = rng.normal(0, gain / np.sqrt(inputs + 2 * ends), (size, outputs))
        weights[name + ".bias"] = np.zeros(outputs)

    def choice(name: str, lines: int, links: int) -> None:
        layer(name + ".link", links, 1)
        layer(name + ".stop", lines, 2)

    layer("screen.lines", line_features, LINE)
    layer("screen.links", link_features, SCREEN, ends=LINE)
    layer("screen.deep", SCREEN, SCREEN)
    choice("screen", LINE, SCREEN)
    layer("lines", line_features, WIDE)
    layer("lines.deep", WIDE, LINE)
    layer("links", link_features + 9, LINE)
    layer("links.deep", LINE, LINK)
    for name in (f"round{n}" for n in range(ROUNDS)):
        layer(name + ".pair", LINK, LINK, ends=LINE)
        layer(name + ".pair.deep", LINK + 2, LINK, 0.5)
        choice(name, LINE, LINK)
        layer(name + ".verdict", LINK, VERDICT)
        layer(name + ".tell", LINE, TOLD)
        layer(name + ".share", LINE, SHARED)
        layer(name + ".line", LINE + 2 * LINK + 4 + 4 * TOLD + 4 * (SHARED + VERDICT), WIDE)
        layer(name + ".line.deep", WIDE, LINE, 0.5)
    layer("final", LINK, LINE, ends=LINE)
    choice("final", LINE, LINE)
    layer("kind", LINE, len(KINDS))
    return {name: value.astype(np.float32) for name, value in weights.items()}


def _tensor(array: np.ndarray) -> Array:
    tensor = torch.from_numpy(array)
    return tensor.float() if tensor.is_floating_point() else tensor


def _choice_loss(beliefs: Beliefs, batch: Example, graph: Graph, ops: Ops) -> Array:
    """Per line, the negative log probability of the choices that the truth allows, forwards and backwards."""
    loss = 0
    for links, stop, ends, may_stop in (
        (beliefs.onward, beliefs.end, graph.u, batch.may_end),
        (beliefs.backward, beliefs.start, graph.v, batch.may_start),
    ):
        mass = ops.summer(ends, len(stop))(links.exp() * _tensor(batch.allowed)) + stop.exp() * _tensor(may_stop)
        loss = loss - torch.log(mass + 1e-12)
    return loss


def _loss(weights: Weights, examples: list[Example], rng: np.random.Generator, screening: bool, noise: float) -> Array:
    batch, ops = merge(examples), TorchOps()
    graph = Graph(*(_tensor(getattr(batch.graph, field.name)) for field in fields(Graph)))
    if screening:
        return _choice_loss(screen(weights, graph, graph.links.__getitem__, ops), batch, graph, ops).mean()
    graph = replace(graph, lines=graph.lines + noise * _tensor(rng.standard_normal(graph.lines.shape, np.float32)))
    evidence = np.concatenate([simulated_evidence(example, rng) for example in examples])
    with torch.autocast("cpu", torch.bfloat16, enabled=quick_dtype("cpu") == torch.bfloat16):
        history, kinds = judge(weights, graph, _tensor(evidence), ops)
    loss = _choice_loss(history[-1], batch, graph, ops)
    loss = loss + 0.15 * sum(_choice_loss(beliefs, batch, graph, ops) for beliefs in history[1:-1:2])
    loss = loss + 0.4 * torch.nn.functional.cross_entropy(
        kinds.float(), _tensor(batch.kind), ignore_index=-1, reduction="none"
    )
    # Every page counts, so a newspaper does not outweigh twenty books.
    sizes = np.array([len(example.kind) for example in examples])
    weight = _tensor(np.repeat(np.minimum(1, np.sqrt(80 / sizes)), sizes))
    return (loss * weight).sum() / weight.sum()


def _orthogonal(matrices: Array) -> Array:
    """The nearest semi-orthogonal matrices, roughly, by Newton-Schulz iteration (the Muon optimiser's step)."""
    tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if tall else matrices
    x = (x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(quick_dtype("cpu"))
    for _ in range(5):
        square = x @ x.mT
        x = 3.4445 * x + (-4.775 * square + 2.0315 * square @ square) @ x
    return x.mT if tall else x


def fit(
    start: Weights,
    draw: Callable[[np.random.Generator], Example],
    steps: int,
    rate: float,
    *,
    screening: bool = False,
    noise: float = 0,
    lines: int = 1600,
    seed: int = 0,
) -> dict[str, np.ndarray]:
    """Train the screen or the graph network on batches of about so many lines; the other stays as it is.

    `noise` on the lines' features keeps the network from leaning on the exact measures of generated pages.
    """
    rng = np.random.default_rng(seed)
    weights = {
        name: torch.tensor(value, requires_grad=True)
        for name, value in start.items()
        if name.startswith("screen") == screening
    }
    by_shape: dict[Sequence[int], list[Array]] = {}
    for weight in weights.values():
        by_shape.setdefault(weight.shape if weight.ndim == 2 and min(weight.shape) > 8 else (), []).append(weight)
    adam = torch.optim.Adam(by_shape.pop(()), betas=(0.9, 0.98), foreach=True)
    momenta = {shape: torch.zeros(len(group), *shape) for shape, group in by_shape.items()}
    running = 0.0
    for step in range(steps):
        examples = [draw(rng)]
        while sum(len(example.kind) for example in examples) < lines:
            examples.append(draw(rng))
        loss = _loss(weights, examples, rng, screening, noise)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(list(weights.values()), 1.0, foreach=True)
        now = rate * min((step + 1) / min(30, steps / 8), 1, 0.02 + 1.4 * (1 - step / steps))
        adam.param_groups[0]["lr"] = now
        adam.step()
        with torch.no_grad():
            for shape, group in by_shape.items():
                gradient = torch.stack([weight.grad for weight in group])
                change = _orthogonal(gradient + 0.92 * momenta[shape].mul_(0.92).add_(gradient))
                for weight, part in zip(group, change):
                    weight.mul_(1 - 0.05 * now).sub_(part, alpha=0.2 * now * max(shape) ** 0.5)
        for weight in weights.values():
            weight.grad = None
        running += loss.item()
        if step % 200 == 199:
            log.info("step %d of %d: loss %.4f", step + 1, steps, running / 200)
            running = 0.0
    return {**start, **{name: weight.detach().numpy() for name, weight in weights.items()}}
