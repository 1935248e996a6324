"""Tie each gloss and note to the line, and the word, that it explains. Needs numpy only."""

from kraken_readorder.anchoring.passages import anchor_passages

__all__ = ["anchor_passages"]
