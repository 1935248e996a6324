"""What is worth a person's look: links, anchors, and the seams between pages."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from kraken_readorder.book.pages import BookPage
from kraken_readorder.decisions import Review, successors
from kraken_readorder.page import DOUBTFUL_BELOW, Order, Page, Step

GAP_CONFIDENCE = 0.5
"""Where a leaf seems to be missing, for which there is no measured confidence."""
QUOTED_CHARACTERS = 32


class Seam(NamedTuple):
    """Whether a page's main text was found to go on from the page before. `gap` is why a leaf seems to be missing."""

    joined: bool
    confidence: float | None = None
    gap: str | None = None

    @classmethod
    def before(cls, page: BookPage) -> Self:
        joins = [join for n, join in page.joins_back.items() if page.order.streams[n].role == "main"]
        if page.gap:
            return cls(False, GAP_CONFIDENCE, page.gap)
        return cls(bool(joins), min((join.confidence or 0 for join in joins), default=None))


class Doubt(NamedTuple):
    """About what follows a line, what the passage that starts with it explains, or the seam before the page."""

    about: Literal["link", "anchor", "seam"]
    line: str | None
    confidence: float


def doubts_of(page: Page, order: Order, review: Review, seam: Seam | None = None) -> list[Doubt]:
    """Those that no person has settled, worst first. Nothing can be decided about a line without a position."""
    if review.checked:
        return []
    placed = {line.id for line in page.lines if line.baseline or line.polygon}
    aside_ends = {p.lines[-1] for stream in order.streams if stream.role != "main" for p in stream.passages}

    def link(step: Step) -> Doubt:
        """Where a note or gloss ends, it makes no difference to a reader whether its stream ends too."""
        alike = step.line in aside_ends and step.runner_up is None
        return Doubt("link", step.line, (step.confidence or 0) + alike * step.runner_up_confidence)

    found = [link(step) for step in order.doubtful if step.line in placed]
    for passage in order.passages:
        if passage.anchor and passage.anchor.confidence is not None:
            found.append(Doubt("anchor", passage.lines[0], passage.anchor.confidence))
    if seam and seam.confidence is not None and review.decisions.continues is None:
        found.append(Doubt("seam", None, seam.confidence))
    return sorted((doubt for doubt in found if doubt.confidence < DOUBTFUL_BELOW), key=lambda doubt: doubt.confidence)


class Worst(NamedTuple):
    """A file's worst doubt, with the words on its two sides. `sheet` is the page's place in the file."""

    sheet: int
    about: str
    confidence: float
    before: str
    after: str | None


class Tally(NamedTuple):
    """A file's row in the index. `doubt` is the number of errors to expect among its `doubtful` items."""

    lines: int = 0
    doubtful: int = 0
    doubt: float = 0
    decisions: int = 0
    checked: bool = False
    sheets: int = 1
    worst: Worst | None = None
    error: str | None = None

    @classmethod
    def of(
        cls, pages: Sequence[Page], orders: Sequence[Order], reviews: Sequence[Review], doubts: Sequence[list[Doubt]]
    ) -> Self:
        """Of a file's pages, with each one's doubts."""
        every = [doubt for own in doubts for doubt in own]
        sheet = min((n for n, own in enumerate(doubts) if own), key=lambda n: doubts[n][0].confidence, default=None)
        return cls(
            lines=sum(len(page.lines) for page in pages),
            doubtful=len(every),
            doubt=round(sum(1 - doubt.confidence for doubt in every), 3),
            decisions=sum(len(review.decisions) for review in reviews),
            checked=all(review.checked for review in reviews),
            sheets=len(pages),
            worst=None if sheet is None else _quoted(sheet, pages[sheet], orders[sheet], doubts[sheet][0]),
        )


def _quoted(sheet: int, page: Page, order: Order, doubt: Doubt) -> Worst:
    texts: dict[str | None, str] = {line.id: line.text for line in page.lines}
    before, after = texts.get(doubt.line, ""), None
    if doubt.about == "link" and (following := successors(order)[doubt.line or ""]):
        after = texts[following][:QUOTED_CHARACTERS]
    elif doubt.about == "anchor":
        anchor = next(p.anchor for p in order.passages if p.lines[0] == doubt.line and p.anchor)
        after = texts[anchor.line][anchor.start : anchor.end][:QUOTED_CHARACTERS]
    return Worst(sheet, doubt.about, doubt.confidence, before[-QUOTED_CHARACTERS:], after)
