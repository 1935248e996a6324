"""A page of a book, and how its streams are joined to those of other pages."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from kraken_readorder.page import Line, Order, Page


@dataclass(frozen=True)
class Join:
    """One stream continues another of an earlier page. Pages are given by `BookPage.number`, streams by index.

    `page_name` and the `last_` fields tell of the earlier stream, and `first_text` is the later one's first line.
    `runs_on`: the two share a passage. `confidence` is None where a person linked the pages.
    """

    page: int
    stream: int
    next_page: int
    next_stream: int
    page_name: str
    last_passage: int
    last_line: str
    last_text: str
    first_text: str
    runs_on: bool
    confidence: float | None


@dataclass(eq=False)
class BookPage:
    """`name` is its file's, and `opens_file` is False for the later pages of a file that has several.

    `continues` is a person's word on whether it continues the page before.

    `follow_texts` fills in the rest: the page's `number` from 1, the name of each stream's text, the joins from earlier
    and to later pages by stream, and why a leaf seems to be missing before this page.
    """

    name: str
    page: Page
    order: Order
    continues: bool | None = None
    opens_file: bool = True
    number: int = 0
    texts: dict[int, str] = field(default_factory=dict)
    joins_back: dict[int, Join] = field(default_factory=dict)
    joins_on: dict[int, Join] = field(default_factory=dict)
    gap: str | None = None

    @cached_property
    def lines(self) -> dict[str, Line]:
        return {line.id: line for line in self.page.lines}

    @cached_property
    def ordered(self) -> bool:
        """False where the order is not ours, so that the roles say nothing."""
        return bool(self.order.method) or not self.page.lines
