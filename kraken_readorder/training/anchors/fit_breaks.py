"""Fit the evidence on where notes begin. It never sees the ordering network, so it holds for any weights of that."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kraken_readorder.anchoring.breaks import NETWORK_SHARE, Looks, Margins
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.training.anchors.examples import Glossed
from kraken_readorder.training.anchors.fit_notes import fit_mixture


class Example(NamedTuple):
    features: np.ndarray
    opens: np.ndarray
    weight: np.ndarray


def examples(glossed: Glossed, weight: float) -> Iterator[Example]:
    """The page's notes, read down one margin and then the other."""
    notes = [passage for passage in glossed.order.passages if passage.kind == "note"]
    if not notes:
        return
    frame = make_frame(glossed.page, glossed.order.direction)
    margins, middle = Margins(frame, glossed.order), (frame.x0.min() + frame.x1.max()) / 2
    placed = [[margins.index[line] for line in note.lines] for note in notes]
    lines = np.concatenate(sorted(placed, key=lambda note: (frame.x0[note[0]] > middle, note[0])))
    if len(asked := 1 + np.flatnonzero(margins.stacked(lines))):
        opens = np.isin(lines[asked], [note[0] for note in placed])
        yield Example(margins.features(lines, asked.tolist()), opens, np.full(len(asked), weight))


def fit_weights(data: Sequence[Example]) -> np.ndarray:
    """A logistic model of all the features, less the share of one of the looks alone that the network replaces."""
    features, opens, weight = map(np.concatenate, zip(*data, strict=True))
    looks = features * (np.arange(features.shape[1]) < len(Looks._fields))
    everything, by_looks = (
        fit_mixture(x, np.column_stack([~opens, opens]), weight) @ (-1, 1) for x in (features, looks)
    )
    return everything - NETWORK_SHARE * by_looks


def fit_breaks(pages: Iterable[tuple[Glossed, float]]) -> dict[str, np.ndarray]:
    """From pages, each with its weight."""
    return {"break": fit_weights([example for page in pages for example in examples(*page)])}
