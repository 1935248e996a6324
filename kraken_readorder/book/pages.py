"""A page of a book, and how its streams are joined to those of other pages."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from kraken_readorder.page import Line, Order, Page, Role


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

    `continues` is a person's word on whether it continues the page before, and `decided` the lines whose role a
    person gave.

    `follow_texts` fills in the rest: the page's `number` from 1, the name of each stream's text, the joins from earlier
    and to later pages by stream, and why a leaf seems to be missing before this page. It takes
    catchwords out of the `order`'s texts; `unmet` is a last line that looks like one, but that no page repeats.
    """

    name: str
    page: Page
    order: Order
    continues: bool | None = None
    opens_file: bool = True
    decided: Collection[str] = ()
    number: int = 0
    texts: dict[int, str] = field(default_factory=dict)
    joins_back: dict[int, Join] = field(default_factory=dict)
    joins_on: dict[int, Join] = field(default_factory=dict)
    gap: str | None = None
    unmet: str | None = None

    @cached_property
    def lines(self) -> dict[str, Line]:
        return {line.id: line for line in self.page.lines}

    def first_lines(self, role: Role | None = None) -> list[str]:
        """What the last page's catchword may announce, in the streams of one role or of all."""
        passages = (passage for s in self.order.streams if role in (None, s.role) for passage in s.passages[:2])
        return [self.lines[line].text for passage in passages for line in passage.lines[:2]]

    @cached_property
    def ordered(self) -> bool:
        """False where the order is not ours, so that the roles say nothing."""
        return bool(self.order.method) or not self.page.lines
