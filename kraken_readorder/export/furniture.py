"""Which furniture of a page is set before its text, and which after."""

from __future__ import annotations

from kraken_readorder.book.apparatus import Part
from kraken_readorder.book.pages import BookPage


def is_at_head(page: BookPage, part: Part) -> bool:
    line = page.lines[part.passage.lines[0]]
    points = line.baseline if len(line.baseline) else line.polygon
    if part.passage.kind in ("catchword", "signature"):
        return False
    return not (len(points) and page.page.height) or points[0][1] < page.page.height / 2
