"""Cut a stream into passages, and say what each is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from kraken_readorder.ordering.frame import Frame
from kraken_readorder.ordering.scores import LinkScores
from kraken_readorder.page import KINDS, Kind, Passage, Role

KINDS_OF_ROLE: Mapping[Role, tuple[Kind, ...]] = {
    "main": ("paragraph", "heading", "table"),
    "note": ("note", "footnote", "commentary", "caption", "table"),
    "gloss": ("gloss",),
    "furniture": ("other", "page-number", "running-title", "catchword", "signature"),
}


def passages_of(
    frame: Frame, scores: LinkScores, role: Role, lines: Sequence[int], opens: np.ndarray
) -> tuple[Passage, ...]:
    """`opens` says of each line of the page whether a passage starts there."""
    starts = [0, *(1 + np.flatnonzero(opens[lines[1:]])).tolist()]
    kinds = KINDS_OF_ROLE[role]
    votes = np.add.reduceat(scores.kinds[lines][:, [KINDS.index(kind) for kind in kinds]], starts)
    return tuple(
        Passage(kinds[best], tuple(frame.lines[line].id for line in lines[start:end]))
        for start, end, best in zip(starts, [*starts[1:], None], votes.argmax(axis=1).tolist(), strict=True)
    )
