"""The ordering model: a small network that prunes the candidate links, and a graph network that scores the rest.

The graph network passes messages along the links that it believes in, between neighbours, and within groups of lines,
so it sees patterns that no single pair shows. Text evidence is one of its inputs: weak on each link, it adds up over a
block.

The arithmetic is written once, over `Ops`. Ordering runs it on numpy, and training on torch.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csc_matrix

from kraken_readorder.page import ROLES

Array = Any
Weights = Mapping[str, Array]

CLASSES = (*ROLES, "initial")
"""What the network takes a line for: one of the roles, or a drop capital."""
LOGIT_LIMIT = 24.0
LINKS_AT_ONCE = 16_000


class Neighbours(NamedTuple):
    """For each line, the number of the line on that side, or -1."""

    up: Array
    down: Array
    left: Array
    right: Array


class Groups(NamedTuple):
    """For each line, the number of its group of that sort."""

    block: Array
    row: Array
    region: Array
    page: Array
    column: Array


class Graph(NamedTuple):
    """Features of lines, and of links u → v."""

    lines: Array
    links: Array
    u: Array
    v: Array
    neighbours: Neighbours
    groups: Groups


class Evidence(NamedTuple):
    """Per link: the log odds that the text, or a person, gives it, and whether they say anything of it."""

    log_odds: Array
    scored: Array


class Beliefs(NamedTuple):
    """Log probabilities: of each link among u's choices and among v's, and of a stream ending or starting at a line."""

    onward: Array
    backward: Array
    end: Array
    start: Array


class Prediction(NamedTuple):
    """The beliefs after each round, and logits per line: of CLASSES, of its passage's kind, and that it opens one."""

    rounds: list[Beliefs]
    classes: Array
    kinds: Array
    opens: Array


class Ops:
    """The operations that numpy and torch spell differently."""

    exp: Any = staticmethod(np.exp)
    log: Any = staticmethod(np.log)
    tanh: Any = staticmethod(np.tanh)

    def affine(self, x: Array, matrix: Array, bias: Array) -> Array:
        y = x @ matrix
        y += bias
        return y

    def relu(self, x: Array) -> Array:
        return np.maximum(x, 0, out=x)

    def join(self, parts: list[Array]) -> Array:
        return np.concatenate(parts, axis=1)

    def take(self, x: Array, rows: Array) -> Array:
        return x.take(rows, axis=0)

    def or_own(self, others: Array) -> Array:
        """Line numbers, with each line's own in place of -1."""
        return np.where(others < 0, np.arange(len(others)), others)

    def normalise(self, x: Array) -> Array:
        return x / np.sqrt(np.einsum("ij,ij->i", x, x) / x.shape[1] + 1e-5)[:, None]

    def segment_sum(self, labels: Array, count: int) -> Any:
        """A function that adds up the rows of each label."""
        size = len(labels)
        return csc_matrix((np.ones(size, np.float32), labels, np.arange(size + 1)), (count, size)).dot


NUMPY = Ops()


class _Pass:
    """One run over one graph."""

    def __init__(self, weights: Weights, graph: Graph, ops: Ops) -> None:
        self.weights, self.graph, self.ops = weights, graph, ops
        self.sum_out, self.sum_in = (ops.segment_sum(ends, len(graph.lines)) for ends in (graph.u, graph.v))

    def linear(self, name: str, x: Array) -> Array:
        return self.ops.affine(x, self.weights[name], self.weights[name + ".bias"])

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

    def score_links(self, name: str, lines: Array, links: Array, log_odds: Array) -> tuple[Array, Beliefs]:
        hidden = self.between(name, self.ends(name, lines), self.ops.normalise(links))
        head = name.removesuffix(".pair")
        return hidden, self.choose(head, lines, self.linear(head + ".link", hidden) + log_odds)

    def choose(self, name: str, lines: Array, logits: Array) -> Beliefs:
        """A softmax over each line's links and stopping, forwards and backwards."""
        ops = self.ops
        link = LOGIT_LIMIT * ops.tanh(logits / LOGIT_LIMIT)
        stop = LOGIT_LIMIT * ops.tanh(self.linear(name + ".stop", lines) / LOGIT_LIMIT)
        odds, end, start = ops.exp(link), stop[:, :1], stop[:, 1:]
        leaving = ops.log(self.sum_out(odds) + ops.exp(end))
        arriving = ops.log(self.sum_in(odds) + ops.exp(start))
        onward, backward = link - ops.take(leaving, self.graph.u), link - ops.take(arriving, self.graph.v)
        return Beliefs(onward, backward, end - leaving, start - arriving)


def _flat(beliefs: Beliefs) -> Beliefs:
    return Beliefs(*(column[:, 0] for column in beliefs))


def score_pool(weights: Weights, graph: Graph, features: Callable[[slice], Array], ops: Ops = NUMPY) -> Beliefs:
    """A quick opinion on every link of the pool, from the link and its two lines alone.

    The pool is large, so its links' features are asked for a part at a time.
    """
    run = _Pass(weights, graph, ops)
    lines = run.hidden("prune.lines", graph.lines)
    ends, logits = run.ends("prune.links", lines), []
    for start in range(0, max(len(graph.u), 1), LINKS_AT_ONCE):
        part = slice(start, start + LINKS_AT_ONCE)
        hidden = run.hidden("prune.deep", run.between("prune.links", ends, features(part), part))
        logits.append(run.linear("prune.link", hidden).T)
    return _flat(run.choose("prune", lines, ops.join(logits).T))


def _hear(run: _Pass, evidence: Evidence) -> tuple[Array, Array]:
    """Each link's log odds set against those of its rivals, and the features that the evidence gives it."""
    ops, log_odds, scored = run.ops, evidence.log_odds[:, None], evidence.scored[:, None]
    own = ops.join([log_odds, scored])
    # Some texts raise the likelihood of whatever follows, and some are likely after anything.
    means, shares = [], []
    for add, ends in ((run.sum_out, run.graph.u), (run.sum_in, run.graph.v)):
        rivals = (ops.take(add(own), ends) - own) * scored
        total, count = rivals[:, :1], rivals[:, 1:]
        means.append(total / (count + 1))
        shares.append(count / (count + 1))
    contrast = 0.8 * log_odds - 0.3 * sum(means)
    return contrast, ops.join([ops.tanh(contrast / 2), contrast / 4, *(mean / 3 for mean in means), *shares, scored])


def count_rounds(weights: Weights) -> int:
    return sum(name.endswith(".tell") for name in weights)


def forward(weights: Weights, graph: Graph, evidence: Evidence, ops: Ops = NUMPY) -> Prediction:
    """Run the graph network."""
    run, scored = _Pass(weights, graph, ops), evidence.scored[:, None]
    group_sums = [ops.segment_sum(labels, int(labels.max()) + 1) for labels in graph.groups]
    group_sizes = [add(graph.lines[:, :1] * 0 + 1).clip(1) for add in group_sums]
    neighbours = [(ops.or_own(other), (other >= 0)[:, None]) for other in graph.neighbours]
    log_odds, heard = _hear(run, evidence)
    lines = run.linear("lines.deep", run.hidden("lines", graph.lines))
    links = run.linear("links.deep", run.hidden("links", ops.join([graph.links, heard])))
    rounds = []
    for name in (f"round{n}" for n in range(count_rounds(weights))):
        state = ops.normalise(lines)
        update, beliefs = run.score_links(name + ".pair", state, links, log_odds)
        rounds.append(_flat(beliefs))
        onward, backward, end, start = map(ops.exp, beliefs)
        links = links + run.linear(name + ".pair.deep", ops.join([update, onward, backward]))

        messages = [state, run.sum_out(update * onward), run.sum_in(update * backward)]
        messages += [end, start, run.sum_out(backward), run.sum_in(onward)]
        told = run.linear(name + ".tell", state)
        messages += [ops.take(told, other) * there for other, there in neighbours]
        # Evidence is added up over a group, where a mean would hide how much of it there is.
        tally = run.sum_out(run.linear(name + ".tally", update) * scored)
        shared, cut = ops.join([run.hidden(name + ".share", state), tally]), -tally.shape[1]
        for labels, add, size in zip(graph.groups, group_sums, group_sizes, strict=True):
            total = add(shared)
            messages.append(ops.take(ops.join([total[:, :cut] / size, ops.tanh(total[:, cut:] / 8) * 2]), labels))
        lines = lines + run.linear(name + ".line.deep", run.hidden(name + ".line", ops.join(messages)))
    state = ops.normalise(lines)
    rounds.append(_flat(run.score_links("final", state, links, log_odds)[1]))
    passage = run.hidden("passage", state)
    opens = run.linear("passage.opens", passage)[:, 0]
    return Prediction(rounds, run.linear("class", state), run.linear("passage.kind", passage), opens)
