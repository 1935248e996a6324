"""Part stacked notes, and tie each gloss and note to the line and word that it explains. Needs numpy only."""

from kraken_readorder.anchoring.breaks import recut_notes
from kraken_readorder.anchoring.passages import anchor_passages

__all__ = ["anchor_passages", "recut_notes"]
