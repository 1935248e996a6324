"""Several pages as one graph, for one step of training."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from kraken_readorder.ordering.constraints import PIN_LOG_ODDS
from kraken_readorder.ordering.network import Array, Evidence, Graph, Groups, Neighbours
from kraken_readorder.training.examples import Example, Truth

SHARE_WITH_PINS = 0.08


class Batch(NamedTuple):
    graph: Graph
    evidence: Evidence
    truth: Truth


def each_array(change: Callable[..., Array], *nested: Any) -> Any:
    """Named tuples of arrays, with `change` applied to the arrays that stand in the same place."""
    if isinstance(nested[0], tuple):
        return type(nested[0])(*(each_array(change, *parts) for parts in zip(*nested, strict=True)))
    return change(*nested)


def _with_pins(batch: Batch, rng: np.random.Generator) -> Batch:
    """On a few pages some true links are pinned, so that the network learns what follows from a person's decision."""
    graph, page = batch.graph, batch.graph.groups.page
    share = rng.choice((0, 0.03, 0.2), page.max() + 1, p=(1 - SHARE_WITH_PINS, *[SHARE_WITH_PINS / 2] * 2))
    held = batch.truth.true & (rng.random(len(graph.u)) < share[page[graph.u]])
    decided = np.isin(graph.u, graph.u[held]) | np.isin(graph.v, graph.v[held])
    log_odds = np.where(decided, np.where(held, PIN_LOG_ODDS, -PIN_LOG_ODDS), batch.evidence.log_odds)
    return batch._replace(evidence=Evidence(log_odds.astype(np.float32), decided | batch.evidence.scored))


def _renumbered(examples: Iterable[Example]) -> Iterable[Batch]:
    """Each page's lines and groups are numbered on from those of the pages before it."""
    first, first_groups = 0, [0] * len(Groups._fields)
    for graph, evidence, truth, _ in examples:
        neighbours = Neighbours(*(np.where(others < 0, -1, others + first) for others in graph.neighbours))
        groups = Groups(*map(np.add, graph.groups, first_groups))
        u, v = graph.u + first, graph.v + first
        yield Batch(Graph(graph.lines, graph.links, u, v, neighbours, groups), evidence, truth)
        first, first_groups = first + len(graph.lines), [labels.max() + 1 for labels in groups]


def make_batch(examples: Iterable[Example], rng: np.random.Generator) -> Batch:
    return _with_pins(each_array(lambda *arrays: np.concatenate(arrays), *_renumbered(examples)), rng)
