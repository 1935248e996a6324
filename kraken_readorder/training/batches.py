"""Several pages as one graph, for one step of training."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from kraken_readorder.ordering.constraints import PIN_LOG_ODDS
from kraken_readorder.ordering.network import Array, Evidence, Graph, Groups, Neighbours
from kraken_readorder.training.examples import Example, Truth

USUAL_LINES = 80
"""Pages with more lines count less for each, so that a newspaper does not outweigh twenty books."""
SHARE_WITH_PINS = 0.08
FEWEST_BLANK_LINES = 128


class Batch(NamedTuple):
    """`weight` says how much each line counts."""

    graph: Graph
    evidence: Evidence
    truth: Truth
    weight: Array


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


def _renumbered(pages: Sequence[Batch]) -> Iterable[Batch]:
    """Each page's lines and groups are numbered on from those of the pages before it."""
    first = 0
    for page in pages:
        graph = page.graph
        neighbours = Neighbours(*(np.where(others < 0, -1, others + first) for others in graph.neighbours))
        groups = Groups(*(labels + first for labels in graph.groups))
        yield page._replace(graph=Graph(graph.lines, graph.links, graph.u + first, graph.v + first, neighbours, groups))
        first += len(page.weight)


def _blank(like: Batch, lines: int, links: int) -> Batch:
    """Lines that count for nothing, each alone and linked to itself."""
    graph, truth, own = like.graph, like.truth, np.arange(lines)

    def filled(array: np.ndarray, rows: int) -> np.ndarray:
        return np.ones((rows, *array.shape[1:]), array.dtype)

    ends, per_link = np.arange(links) % lines, ("allowed", "true")
    return Batch(
        Graph(
            *(filled(graph.lines, lines), filled(graph.links, links), ends, ends),
            Neighbours(*[own] * len(graph.neighbours)),
            Groups(*[own] * len(graph.groups)),
        ),
        Evidence(*(filled(array, links) for array in like.evidence)),
        Truth(*(filled(array, links if name in per_link else lines) for name, array in truth._asdict().items())),
        np.zeros(lines, np.float32),
    )


def fill_batch(examples: Iterable[Example], rng: np.random.Generator, lines: int, links: int | None = None) -> Batch:
    """Take examples up to so many lines. With `links`, the batch has exactly this size, as a GPU needs."""
    pages: list[Batch] = []
    for graph, evidence, truth, _ in examples:
        size = len(graph.lines)
        if links is not None and (size + FEWEST_BLANK_LINES > lines or len(graph.u) > links):
            if pages:
                break
            continue
        pages.append(Batch(graph, evidence, truth, np.full(size, min(1, (USUAL_LINES / size) ** 0.5), np.float32)))
        lines, links = lines - size, None if links is None else links - len(graph.u)
        if lines <= 0:
            break
    if links is not None:
        pages.append(_blank(pages[0], lines, links))
    return _with_pins(each_array(lambda *arrays: np.concatenate(arrays), *_renumbered(pages)), rng)
