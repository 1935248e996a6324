"""Labelled pages as arrays for training, with simulated language evidence."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kraken_readorder.ordering.frame import Frame, make_frame
from kraken_readorder.ordering.graph import page_graph, pool_graph
from kraken_readorder.ordering.network import KINDS, Graph, Weights
from kraken_readorder.ordering.strips import ranks
from kraken_readorder.training.corpus import Labelled

UNKNOWN, NONE = -2, -1
STANDS_ALONE = (KINDS.index("furniture"), KINDS.index("initial"))


@dataclass(frozen=True)
class Example:
    """Labels are partial, so each line has a set of choices that the truth allows."""

    graph: Graph
    allowed: np.ndarray
    may_end: np.ndarray
    may_start: np.ndarray
    kind: np.ndarray
    true: np.ndarray
    same_text: np.ndarray
    real: bool = False
    always_asked: bool = False
    """Never shown without evidence, so that layout alone gives the plain reading of a page that looks plain."""


def _neighbours(labelled: Labelled, frame: Frame, kind: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    number = {line.id: n for n, line in enumerate(frame.lines)}
    after = np.where(np.isin(kind, STANDS_ALONE), NONE, UNKNOWN)
    before, text = after.copy(), -1 - np.arange(len(kind))
    for n, chain in enumerate(labelled.chains):
        lines = [number[line] for line in chain.lines if line in number]
        text[lines] = n
        for u, v in zip(lines, lines[1:]):
            sure = frame.lines[u].id not in labelled.unsure
            after[u], before[v] = (v, u) if sure else (UNKNOWN, UNKNOWN)
        if lines and chain.whole:
            after[lines[-1]] = before[lines[0]] = NONE
    return after, before, text


def make_example(labelled: Labelled, weights: Weights | None) -> Example:
    """Without weights, the graph is the whole pool, as the screen sees it."""
    frame = make_frame(labelled.page, labelled.direction)
    if weights is None:
        graph, features = pool_graph(labelled.page, frame)
        graph = replace(graph, links=features.of_links(graph.u, graph.v))
    else:
        graph = page_graph(labelled.page, frame, weights)
    kinds = (labelled.kinds.get(line.id) for line in frame.lines)
    kind = np.array([KINDS.index(name) if name else -1 for name in kinds])
    after, before, text = _neighbours(labelled, frame, kind)
    u, v = graph.u, graph.v
    true = after[u] == v
    # Where the true link is no candidate, nothing is known about the choice among those that are.
    after[(after >= 0) & (np.bincount(u, true, len(kind)) == 0)] = UNKNOWN
    before[(before >= 0) & (np.bincount(v, true, len(kind)) == 0)] = UNKNOWN
    allowed = true | ((after[u] == UNKNOWN) & (before[v] == UNKNOWN) & (kind[u] == kind[v]) & (text[u] != text[v]))
    graph = replace(graph, lines=graph.lines.astype(np.float16), links=graph.links.astype(np.float16))
    return Example(graph, allowed, after < 0, before < 0, kind, true, text[u] == text[v])


def simulated_evidence(example: Example, rng: np.random.Generator) -> np.ndarray:
    """Answers as a language model of random skill would give them, to questions like those that ordering asks."""
    graph = example.graph
    count, u, v = len(graph.lines), graph.u, graph.v
    odds = 4 * graph.links[:, -2:].astype(np.float32).max(axis=1)
    # What is asked depends on the screen's doubt and never on the truth, or being asked would itself be evidence.
    doubt = np.bincount(u, np.exp(odds) * (ranks(u, -odds) > 0), count)
    if not example.always_asked and rng.random() < 0.55 - min(2 * np.median(doubt), 0.42):
        return np.zeros((len(u), 2), np.float32)
    share = rng.choice((0.04, 0.1, 0.3, 1) if np.median(doubt) < 0.1 else (0.06, 0.15, 0.4, 1, 1, 1))
    luck = rng.random(count)[np.arange(count) // rng.choice((1, 4))]
    chosen = luck < np.maximum(share, np.minimum(doubt * rng.choice((0, 3, 30)), 0.97))
    place = ranks(u, -odds + rng.normal(0, 0.7, len(u)))
    asked = chosen[u] & (place < rng.integers(2, 8)) & ((place < rng.integers(1, 4)) | (odds > rng.uniform(-7, -3)))
    asked &= example.true | ~example.allowed
    # Calibrated log odds with mean m have variance 2m. The offsets per line are as measured with the default model.
    skill = np.exp(rng.uniform(np.log(0.2), np.log(6))) * np.exp(rng.normal(0, 0.3, count))[u]
    mean = np.where(example.true, 1, np.where(example.same_text, -0.8, -1.1)) * skill
    if example.real:
        # Real pages have scripts that a model misreads, and where their layout is hard, the text often breaks off too.
        breaks_off = example.true & (rng.random(len(u)) < 0.03 + 0.35 * (doubt[u] > 0.1))
        mean = np.where(breaks_off, -0.6 * skill, mean) * (skill.mean() > 1 or rng.random() < 0.5)
    spread = np.sqrt(2 * skill)
    offset = (0.55 * rng.normal(0, 1, count)[u] + 0.8 * rng.normal(0, 1, count)[v]) * np.minimum(1.3 * spread, 1.8)
    ratio = np.clip(mean + 0.9 * spread * rng.standard_t(8, len(u)) + offset + rng.normal(0, 0.3), -9, 9)
    return np.column_stack([ratio * asked, asked]).astype(np.float32)


def merge(examples: list[Example]) -> Example:
    """Several pages as one graph."""
    graphs = [example.graph for example in examples]
    offsets = np.cumsum([0] + [len(graph.lines) for graph in graphs])
    labels = np.cumsum([np.zeros(4, int)] + [graph.groups.max(axis=1) + 1 for graph in graphs], axis=0)
    graph = Graph(
        np.concatenate([graph.lines for graph in graphs]),
        np.concatenate([graph.links for graph in graphs]),
        np.concatenate([graph.u + offset for graph, offset in zip(graphs, offsets)]),
        np.concatenate([graph.v + offset for graph, offset in zip(graphs, offsets)]),
        np.hstack([np.where(g.neighbours < 0, -1, g.neighbours + offset) for g, offset in zip(graphs, offsets)]),
        np.hstack([graph.groups + first[:, None] for graph, first in zip(graphs, labels)]),
    )
    fields = ("allowed", "may_end", "may_start", "kind", "true", "same_text")
    joined: dict[str, Any] = {name: np.concatenate([getattr(example, name) for example in examples]) for name in fields}
    return Example(graph, **joined)
