"""The types that we give to regions which we split off."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from kraken_readorder.page import Kind

PAGE_TYPES: Mapping[Kind, str] = {
    "gloss": "marginalia",
    "note": "marginalia",
    "commentary": "marginalia",
    "footnote": "footnote",
    "caption": "caption",
    "page-number": "page-number",
    "running-title": "header",
    "catchword": "catch-word",
    "signature": "signature-mark",
    "other": "floating",
}
SEGMONTO_TYPES: Mapping[Kind, str] = {
    "gloss": "MarginTextZone",
    "note": "MarginTextZone",
    "commentary": "MarginTextZone",
    "footnote": "MarginTextZone",
    "caption": "GraphicZone:caption",
    "page-number": "NumberingZone",
    "running-title": "RunningTitleZone",
    "catchword": "QuireMarksZone",
    "signature": "QuireMarksZone",
    "other": "CustomZone",
}


def vocabulary_of(labels: Iterable[str], usual: Mapping[Kind, str]) -> Mapping[Kind, str]:
    """The one that a file's regions are typed in, or else the format's `usual` one."""
    labels = set(labels)
    if any(re.match(r"[A-Z][A-Za-z]+Zone\b", label) for label in labels):
        return SEGMONTO_TYPES
    return PAGE_TYPES if labels & {"paragraph", "heading", *PAGE_TYPES.values()} else usual
