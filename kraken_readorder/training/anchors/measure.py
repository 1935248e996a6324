"""Measure passages and anchors against the true ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kraken_readorder.anchoring import anchor_passages
from kraken_readorder.anchoring.scorer import Weights
from kraken_readorder.page import Anchor, Order, Passage
from kraken_readorder.training.anchors.examples import Glossed


def _on_word(found: Anchor | None, true: Anchor) -> bool:
    if not found or found.line != true.line or found.start is None or found.end is None:
        return False
    return (true.start or 0) <= (found.start + found.end) / 2 <= (true.end or 0)


def measure(
    pages: Sequence[Glossed], weights: Weights | None = None, orders: Iterable[Order] | None = None
) -> dict[str, list[tuple[bool, float]]]:
    """For each measure, whether each true passage is right in the `orders`, and the confidence of its anchor.

    Without orders, the true passages are anchored with the `weights`.
    """
    results = defaultdict(list)
    orders = orders or (anchor_passages(page, order, {}, weights) for page, order, _ in pages)
    for (_, truth, unknown), order in zip(pages, orders, strict=True):
        homes = {line: p for s in order.streams if s.role != "main" for p in s.passages for line in p.lines}
        for true in truth.passages[1:]:
            found = homes.get(true.lines[0], Passage("other", ()))
            kind = "gloss" if true.kind == "gloss" else "note"
            confidence = (found.anchor and found.anchor.confidence) or 0.0
            if kind == "note":
                results["note whole"].append((found.lines == true.lines, confidence))
            if true.anchor:
                on_line = found.anchor is not None and found.anchor.line == true.anchor.line
                results[f"{kind} line"].append((on_line, confidence))
                if kind == "gloss" and true.anchor.start is not None:
                    results["gloss word"].append((_on_word(found.anchor, true.anchor), confidence))
            elif true.lines[0] not in unknown:
                results["left alone"].append((found.anchor is None, confidence))
    return results
