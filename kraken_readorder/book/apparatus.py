"""Where each gloss and note of a page is set in its text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kraken_readorder.book.pages import BookPage
from kraken_readorder.page import Passage

DEEPEST = 8
"""How deep notes on notes are set inside each other."""


class Part(NamedTuple):
    """A passage, with the index of its stream and its own index there."""

    passage: Passage
    stream: int
    place: int


class Note(NamedTuple):
    """A gloss or note on `text[start:end]` of a line. Without a span, both are the line's length."""

    part: Part
    start: int
    end: int


class Apparatus:
    """Every passage of a page once: as `main` text, `furniture`, a note `at` a line, or a `loose` note.

    A note is loose if it has no anchor, or if following its anchors never leads to the text.
    """

    def __init__(self, page: BookPage) -> None:
        self.main: list[Part] = []
        self.furniture: list[Part] = []
        self.loose: list[Part] = []
        self._page = page
        self._at: dict[str, list[Note]] = {}
        self._waiting: dict[str | None, list[Part]] = defaultdict(list)
        for index, stream in enumerate(page.order.streams):
            for place, passage in enumerate(stream.passages):
                part = Part(passage, index, place)
                if stream.role in ("main", "furniture"):
                    (self.main if stream.role == "main" else self.furniture).append(part)
                else:
                    carried_over = place == 0 and index in page.joins_back and page.joins_back[index].runs_on
                    self._waiting[passage.anchor.line if passage.anchor and not carried_over else None].append(part)
        self._attach(self.main + self.furniture)
        while self._waiting:
            parts = self._waiting.pop(None if None in self._waiting else next(iter(self._waiting)))
            self.loose += parts
            self._attach(parts)
        self.loose.sort(key=lambda part: (part.stream, part.place))

    def _attach(self, hosts: list[Part]) -> None:
        for _ in range(DEEPEST):
            lines = [line for host in hosts for line in host.passage.lines if line in self._waiting]
            hosts = []
            for line in lines:
                parts, length = self._waiting.pop(line), len(self._page.lines[line].text)
                self._at[line] = sorted((_note(part, length) for part in parts), key=lambda note: note.end)
                hosts += parts

    def at(self, line: str) -> list[Note]:
        """The notes on a line, in the order in which their spans end."""
        return self._at.get(line, [])

    def pieces(self, line: str, text: str) -> Iterator[tuple[str, Note | None]]:
        """`text`, which is the line or its beginning, cut after each span, with the note that is set there."""
        done = 0
        for note in self.at(line):
            yield text[done : note.end], note
            done = note.end
        yield text[done:], None


def _note(part: Part, length: int) -> Note:
    anchor = part.passage.anchor
    if anchor is None or anchor.start is None or anchor.end is None or not 0 <= anchor.start < anchor.end <= length:
        return Note(part, length, length)
    return Note(part, anchor.start, anchor.end)
