"""The layout model: a screen that thins out the candidate links, and a graph network that judges the rest.

The network passes messages along the links that it believes in, between neighbours, and within blocks, rows, regions
and the page, so it sees patterns that no single pair shows. Language evidence on some links is one of its inputs:
what a few links reveal about the page's pattern informs all the others.

The arithmetic is written once, over `Ops`. Ordering runs it on numpy, and training on torch.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csc_matrix

Array = Any
Weights = Mapping[str, Array]

KINDS = ("main", "note", "gloss", "furniture", "initial")
"""What the network takes a line for: one of the roles, or a drop capital."""
LOGIT_LIMIT = 24.0
LINKS_AT_ONCE = 16_000


@dataclass(frozen=True)
class Graph:
    """Features of lines and of links u → v. `neighbours` has four rows of line numbers, and `groups` four of labels."""

    lines: Array
    links: Array
    u: Array
    v: Array
    neighbours: Array
    groups: Array


class Beliefs(NamedTuple):
    """Log probabilities: of each link among u's choices and among v's, and of a stream ending or starting at a line."""

    onward: Array
    backward: Array
    end: Array
    start: Array


class Ops:
    """The operations that numpy and torch spell differently."""

    exp: Any = staticmethod(np.exp)
    log: Any = staticmethod(np.log)
    tanh: Any = staticmethod(np.tanh)

    def precise(self, x: Array) -> Array:
        """Training may keep hidden layers in half precision; probabilities need full."""
        return x

    def rough(self, x: Array) -> Array:
        return x

    def relu(self, x: Array) -> Array:
        return np.maximum(x, 0, out=x)

    def join(self, parts: list[Array]) -> Array:
        return np.concatenate(parts, axis=1)

    def take(self, x: Array, rows: Array) -> Array:
        return x.take(rows, axis=0)

    def normalise(self, x: Array) -> Array:
        return x / np.sqrt(np.einsum("ij,ij->i", x, x) / x.shape[1] + 1e-5)[:, None]

    def summer(self, labels: Array, count: int) -> Any:
        """A function that adds up the rows of each label."""
        size = len(labels)
        return csc_matrix((np.ones(size, np.float32), labels, np.arange(size + 1)), (count, size)).dot


NUMPY = Ops()


class _Pass:
    """One run over one graph."""

    def __init__(self, weights: Weights, graph: Graph, ops: Ops) -> None:
        self.weights, self.graph, self.ops = weights, graph, ops
        self.sum_out, self.sum_in = (ops.summer(ends, len(graph.lines)) for ends in (graph.u, graph.v))

    def linear(self, name: str, x: Array) -> Array:
        y = x @ self.weights[name]
        y += self.weights[name + ".bias"]
        return y

    def hidden(self, name: str, x: Array) -> Array:
        return self.ops.relu(self.linear(name, x))

    def ends(self, name: str, lines: Array) -> tuple[Array, Array]:
        return lines @ self.weights[name + ".u"], lines @ self.weights[name + ".v"]

    def between(self, name: str, ends: tuple[Array, Array], links: Array, part: slice = slice(None)) -> Array:
        """A hidden layer over each link and its two lines."""
        mixed = self.linear(name, links)
        mixed += self.ops.take(ends[0], self.graph.u[part])
        mixed += self.ops.take(ends[1], self.graph.v[part])
        return self.ops.relu(mixed)

    def weigh(self, name: str, lines: Array, links: Array, evidence: Array) -> tuple[Array, Beliefs]:
        hidden = self.between(name, self.ends(name, lines), self.ops.normalise(links))
        head = name.removesuffix(".pair")
        return hidden, self.choose(head, lines, self.ops.precise(self.linear(head + ".link", hidden)) + evidence)

    def choose(self, name: str, lines: Array, logits: Array) -> Beliefs:
        ops = self.ops
        link = LOGIT_LIMIT * ops.tanh(logits / LOGIT_LIMIT)
        stop = LOGIT_LIMIT * ops.tanh(ops.precise(self.linear(name + ".stop", lines)) / LOGIT_LIMIT)
        odds, end, start = ops.exp(link), stop[:, :1], stop[:, 1:]
        leaving = ops.log(self.sum_out(odds) + ops.exp(end))
        arriving = ops.log(self.sum_in(odds) + ops.exp(start))
        onward, backward = link - ops.take(leaving, self.graph.u), link - ops.take(arriving, self.graph.v)
        return Beliefs(onward, backward, end - leaving, start - arriving)


def _flat(beliefs: Beliefs) -> Beliefs:
    return Beliefs(*(column[:, 0] for column in beliefs))


def screen(weights: Weights, graph: Graph, features: Callable[[slice], Array], ops: Ops = NUMPY) -> Beliefs:
    """A quick opinion on every link of the pool, from the link and its two lines alone.

    The pool is large, so its links' features are asked for a part at a time.
    """
    run = _Pass(weights, graph, ops)
    lines = run.hidden("screen.lines", graph.lines)
    ends, logits = run.ends("screen.links", lines), []
    for start in range(0, max(len(graph.u), 1), LINKS_AT_ONCE):
        part = slice(start, start + LINKS_AT_ONCE)
        hidden = run.hidden("screen.deep", run.between("screen.links", ends, features(part), part))
        logits.append(run.linear("screen.link", hidden).T)
    return _flat(run.choose("screen", lines, ops.join(logits).T))


def judge(weights: Weights, graph: Graph, evidence: Array, ops: Ops = NUMPY) -> tuple[list[Beliefs], Array]:
    """Beliefs after each round, and the logits of each line's kind.

    `evidence` has a row per link: the log odds that language gives it, and whether it was asked.
    """
    run, count = _Pass(weights, graph, ops), len(graph.lines)
    summers = [ops.summer(labels, int(labels.max()) + 1) for labels in graph.groups]
    sizes = [add(graph.lines[:, :1] * 0 + 1) for add in summers]
    ratio, asked = evidence[:, :1], ops.rough(evidence[:, 1:])
    # Some texts raise the likelihood of whatever follows, and some are likely after anything. So an answer is also
    # seen beside the other answers that share one of its lines.
    answers = [ratio]
    for add, ends in ((run.sum_out, graph.u), (run.sum_in, graph.v)):
        others = (ops.take(add(evidence), ends) - evidence) * evidence[:, 1:]
        answers += [others[:, :1] / (others[:, 1:] + 1), others[:, 1:] / (others[:, 1:] + 1)]
    ratio = 0.8 * ratio - 0.3 * (answers[1] + answers[3])
    heard = ops.join([ops.tanh(ratio / 2), ratio / 4, answers[1] / 3, answers[3] / 3, answers[2], answers[4], asked])
    lines = run.linear("lines.deep", run.hidden("lines", graph.lines))
    links = run.linear("links.deep", run.hidden("links", ops.join([graph.links, heard])))
    history = []
    for name in sorted(key[:-5] for key in weights if key.startswith("round") and key.endswith(".line")):
        plain = ops.normalise(lines)
        update, beliefs = run.weigh(name + ".pair", plain, links, ratio)
        history.append(_flat(beliefs))
        onward, backward, end, start = (ops.rough(ops.exp(column)) for column in beliefs)
        links = links + run.linear(name + ".pair.deep", ops.join([update, onward, backward]))

        # Evidence adds up over a group, where a mean would drown a few answers in many unasked lines.
        verdict = run.sum_out(run.linear(name + ".verdict", update) * asked)
        told = run.linear(name + ".tell", plain)
        heard_from = [plain, run.sum_out(update * onward), run.sum_in(update * backward)]
        heard_from += [end, start, run.sum_out(backward), run.sum_in(onward)]
        heard_from += [ops.take(told, other % count) * (other >= 0)[:, None] for other in graph.neighbours]
        shared = ops.join([run.hidden(name + ".share", plain), verdict])
        for labels, add, size in zip(graph.groups, summers, sizes):
            total, cut = add(shared), -verdict.shape[1]
            heard_from.append(
                ops.take(ops.join([ops.rough(total[:, :cut] / size), ops.tanh(total[:, cut:] / 8) * 2]), labels)
            )
        lines = lines + run.linear(name + ".line.deep", run.hidden(name + ".line", ops.join(heard_from)))
    plain = ops.normalise(lines)
    final = run.weigh("final", plain, links, ratio)[1]
    return [*history, _flat(final)], run.linear("kind", plain)
