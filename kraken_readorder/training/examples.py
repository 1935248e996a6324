"""Labelled pages as arrays for training."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kraken_readorder.language.cheap import CheapScorer, TextModel
from kraken_readorder.ordering.frame import Frame, make_frame
from kraken_readorder.ordering.graph import Pool
from kraken_readorder.ordering.network import CLASSES, Evidence, Graph, Weights
from kraken_readorder.page import KINDS
from kraken_readorder.training.corpus import Label, Labelled
from kraken_readorder.training.mixture import Lesson

UNKNOWN, NONE = -2, -1
STANDS_ALONE = {("furniture",), ("initial",)}


class Truth(NamedTuple):
    """Labels are partial, so each is a set of choices that the truth allows. `opens` is 1, 0, or -1 where unknown."""

    allowed: np.ndarray
    true: np.ndarray
    may_end: np.ndarray
    may_start: np.ndarray
    classes: np.ndarray
    kinds: np.ndarray
    opens: np.ndarray


class Example(NamedTuple):
    """`lost` counts the true links that are not in the graph."""

    graph: Graph
    evidence: Evidence
    truth: Truth
    lost: int


def true_links(labelled: Labelled, frame: Frame) -> np.ndarray:
    """The trusted links, as a row of u and a row of v."""
    number = {line.id: n for n, line in enumerate(frame.lines)}
    chains = ([line for line in chain.lines if line in number] for chain in labelled.chains)
    links = [(number[a], number[b]) for chain in chains for a, b in pairwise(chain) if a not in labelled.unsure]
    return np.array(links, np.int64).reshape(-1, 2).T


def _choices(names: Sequence[str], labels: Sequence[tuple[str, ...]]) -> np.ndarray:
    rows = {label: [not label or name in label for name in names] for label in set(labels)}
    return np.array([rows[label] for label in labels])


def _truth(labelled: Labelled, frame: Frame, graph: Graph) -> Truth:
    labels = [labelled.labels.get(line.id, Label()) for line in frame.lines]
    number, count, u, v = {line.id: n for n, line in enumerate(frame.lines)}, len(labels), graph.u, graph.v
    after = np.array([NONE if label.classes in STANDS_ALONE else UNKNOWN for label in labels])
    before, chain_of, place = after.copy(), -1 - np.arange(count), np.zeros(count, int)
    for n, chain in enumerate(labelled.chains):
        lines = [number[line] for line in chain.lines if line in number]
        chain_of[lines], place[lines] = n, np.arange(len(lines))
        if lines and chain.whole:
            after[lines[-1]] = before[lines[0]] = NONE
    tails, heads = true_links(labelled, frame)
    after[tails], before[heads] = heads, tails
    true = after[u] == v
    # Where the true link is no candidate, nothing is known about the choice among those that are.
    after[(after >= 0) & (np.bincount(u, true, count) == 0)] = UNKNOWN
    before[(before >= 0) & (np.bincount(v, true, count) == 0)] = UNKNOWN

    classes = _choices(CLASSES, [label.classes for label in labels])
    open_ends = (after[u] == UNKNOWN) & (before[v] == UNKNOWN) & (classes[u] & classes[v]).any(axis=1)
    no_loop = (chain_of[u] != chain_of[v]) | (place[u] < place[v])
    # A line that may stand anywhere may also stand between its neighbours.
    free, near = classes.all(axis=1), graph.neighbours
    detour = (free[v] & ((near.down[u] == v) | (near.right[u] == v))) | (
        free[u] & ((near.up[v] == u) | (near.left[v] == u))
    )
    kinds = _choices(KINDS, [label.kinds for label in labels])
    opens = np.array([-1 if label.opens is None else label.opens for label in labels], np.int8)
    return Truth(true | (open_ends & no_loop) | detour, true, after < 0, before < 0, classes, kinds, opens)


def make_example(lesson: Lesson, text_model: TextModel, weights: Weights | None) -> Example:
    """Without weights, the graph is the whole pool, as the pruner sees it."""
    labelled, context = lesson
    frame = make_frame(labelled.page, labelled.direction)
    scorer = None if context is None else CheapScorer([line.text for line in frame.lines], context, text_model)
    pool = Pool(labelled.page, frame)
    graph, evidence = pool.whole(scorer) if weights is None else pool.pruned(weights, scorer)
    truth = _truth(labelled, frame, graph)
    graph = graph._replace(lines=graph.lines.astype(np.float16), links=graph.links.astype(np.float16))
    return Example(graph, evidence, truth, true_links(labelled, frame).shape[1] - int(truth.true.sum()))
