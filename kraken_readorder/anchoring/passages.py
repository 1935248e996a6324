"""Which passages of an order take an anchor, and by what evidence."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from kraken_readorder.anchoring.glosses import GlossCandidates, nearest_lines
from kraken_readorder.anchoring.layout import Layout, make_layout
from kraken_readorder.anchoring.notes import NoteCandidates
from kraken_readorder.anchoring.scorer import Weights, shipped_weights
from kraken_readorder.ordering.frame import Frame
from kraken_readorder.page import Anchor, Order, Page, Passage

EXPLAINING = ("gloss", "note", "footnote", "commentary")
GLOSSED_NOTE_LINES = 4
"""A note of so many lines may have glosses of its own."""
PASSAGES_AT_ONCE, LINES_AT_ONCE = 160, 320
"""A larger page is taken in parts, each against the lines around it, so that its cost stays in proportion."""
Found = Iterator[tuple[list[Passage], GlossCandidates | NoteCandidates]]


def find_candidates(page: Page, order: Order, frame: Frame | None = None) -> Found:
    """Groups of passages, each with their possible anchors."""
    asides = [p for s in order.streams if s.role in ("note", "gloss") for p in s.passages if p.kind in EXPLAINING]
    if not asides:
        return
    main = [line for stream in order.streams if stream.role == "main" for line in stream.lines]
    long_notes = [p for p in asides if p.kind != "gloss" and len(p.lines) >= GLOSSED_NOTE_LINES]
    glossed = any(passage.kind == "gloss" for passage in asides)
    commentary = [line for p in long_notes if glossed and p.kind == "commentary" for line in p.lines]
    layout = make_layout(page, order.direction, main, commentary, frame)
    placed = [(passage, lines) for passage in asides if layout and (lines := layout.find(passage.lines))]
    if not layout or not placed:
        return
    placed.sort(key=lambda pair: pair[1][0])
    for start in range(0, len(placed), PASSAGES_AT_ONCE):
        part = placed[start : start + PASSAGES_AT_ONCE]
        yield from _by_position(layout.around(np.array([lines[0] for _, lines in part]), LINES_AT_ONCE), part)


def _by_position(layout: Layout, placed: list[tuple[Passage, list[int]]]) -> Found:
    """Where a passage stands counts for more than its kind: a "gloss" in the margin is searched for like a note."""
    firsts = np.array([lines[0] for _, lines in placed])
    place, drop, gap = (values[:, 0] for values in nearest_lines(layout, firsts, 1))
    covered = -gap / (layout.x1[firsts] - layout.x0[firsts] + 1e-3)
    called_gloss = np.array([passage.kind == "gloss" for passage, _ in placed])
    single = np.array([len(lines) == 1 and passage.kind != "footnote" for passage, lines in placed])
    sits_on_line = single & (place < layout.main) & (covered > 0.7) & (drop > 0.1) & (drop < 0.7)
    between = sits_on_line | (called_gloss & (gap < 0.3) & (np.abs(drop) < 2))
    for kind, members in ((GlossCandidates, between), (NoteCandidates, ~between)):
        if chosen := [placed[n] for n in np.flatnonzero(members)]:
            yield [passage for passage, _ in chosen], kind(layout, [lines for _, lines in chosen])


def anchor_passages(
    page: Page,
    order: Order,
    decided: Mapping[str, Anchor | None],
    weights: Weights | None = None,
    frame: Frame | None = None,
) -> Order:
    """The order with an anchor on each gloss and note that belongs to something.

    `decided` is `Decisions.anchors`. A decision holds for its own passage and moves no other. Giving the page's
    `frame` saves making it again.
    """
    anchors: dict[str, Anchor | None] = {}
    for passages, candidates in find_candidates(page, order, frame):
        found = candidates.anchors(weights or shipped_weights())
        anchors |= zip((passage.lines[0] for passage in passages), found, strict=True)
    if not anchors and not decided:
        return order
    present = {line.id for line in page.lines}
    recency = {line: n for n, line in enumerate(decided)}

    def anchored(passage: Passage) -> Passage:
        anchor = anchors.get(passage.lines[0])
        if named := [line for line in passage.lines if line in decided]:
            anchor = decided[max(named, key=recency.__getitem__)]
        if anchor and (anchor.line not in present or anchor.line in passage.lines):
            anchor = None
        return passage if anchor == passage.anchor else Passage(passage.kind, passage.lines, anchor)

    streams = (replace(stream, passages=tuple(map(anchored, stream.passages))) for stream in order.streams)
    return replace(order, streams=tuple(streams))
