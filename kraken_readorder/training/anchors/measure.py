"""Measure anchors, given the true passages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from kraken_readorder.anchoring import anchor_passages
from kraken_readorder.anchoring.scorer import Weights
from kraken_readorder.page import Anchor
from kraken_readorder.training.anchors.examples import Glossed


def _on_word(found: Anchor | None, true: Anchor) -> bool:
    if not found or found.line != true.line or found.start is None or found.end is None:
        return False
    return (true.start or 0) <= (found.start + found.end) / 2 <= (true.end or 0)


def measure(pages: Iterable[Glossed], weights: Weights | None = None) -> dict[str, list[tuple[bool, float]]]:
    """For each measure, whether each passage's anchor is right, and its confidence. Passages are the true ones."""
    results = defaultdict(list)
    for page, order, unknown in pages:
        for true, found in zip(order.passages[1:], anchor_passages(page, order, {}, weights).passages[1:], strict=True):
            kind = "gloss" if true.kind == "gloss" else "note"
            confidence = (found.anchor and found.anchor.confidence) or 0.0
            if true.anchor:
                on_line = found.anchor is not None and found.anchor.line == true.anchor.line
                results[f"{kind} line"].append((on_line, confidence))
                if kind == "gloss" and true.anchor.start is not None:
                    results["gloss word"].append((_on_word(found.anchor, true.anchor), confidence))
            elif true.lines[0] not in unknown:
                results["left alone"].append((found.anchor is None, confidence))
    return results
