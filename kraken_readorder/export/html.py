"""A book as one HTML file that reads like an edition. It has no script and loads nothing."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import resources
from itertools import groupby, pairwise
from typing import BinaryIO

from kraken_readorder.book.apparatus import Apparatus, Note, Part
from kraken_readorder.book.pages import BookPage
from kraken_readorder.export.furniture import is_at_head
from kraken_readorder.export.markup import Markup
from kraken_readorder.hyphens import joining_stem
from kraken_readorder.language.text import is_unspaced
from kraken_readorder.page import DOUBTFUL_BELOW


def _lemmas(notes: list[Note]) -> list[tuple[int, int, list[Note]]]:
    """The spans of a line that have notes, with those that overlap made one."""
    spans: list[tuple[int, int, list[Note]]] = []
    for note in sorted(notes, key=lambda note: note.start):
        if spans and note.start < spans[-1][1]:
            start, end, others = spans.pop()
            spans.append((start, max(end, note.end), [*others, note]))
        else:
            spans.append((note.start, note.end, [note]))
    return spans


class _PageWriter:
    def __init__(self, out: Markup, page: BookPage) -> None:
        self.out, self.page, self.apparatus = out, page, Apparatus(page)
        self._footnotes: list[tuple[Part, str]] = []
        self._numbered = 0

    def write(self) -> None:
        out, page = self.out, self.page
        with out.element("section", class_=f"page {page.order.direction}", id=f"p{page.number}"):
            if page.gap:
                out.leaf("p", f"A leaf seems to be missing before this page: {page.gap}.", class_="gap")
            with out.element("header"):
                out.leaf("a", page.name, href=f"#p{page.number}", dir="auto")
                self._furniture(at_head=True)
            with out.element("div", class_="text", dir="rtl" if page.order.direction == "rtl" else "ltr"):
                for stream, parts in groupby(self.apparatus.main, lambda part: part.stream):
                    with out.element("div", class_="stream", title=page.texts.get(stream)):
                        for part in parts:
                            self._passage(part)
                self._foot()
            with out.element("footer"):
                self._furniture(at_head=False)
        out.newline()

    def _furniture(self, at_head: bool) -> None:
        for part in self.apparatus.furniture:
            if is_at_head(self.page, part) == at_head:
                with self.out.element("span", class_=part.passage.kind, dir="auto"):
                    self._running(part, nested=True)

    def _passage(self, part: Part) -> None:
        with self.out.element("h2" if part.passage.kind == "heading" else "p", class_=part.passage.kind):
            for line in part.passage.lines:
                with self.out.element("span", class_="line"):
                    self._line(line, self.page.lines[line].text, nested=False)
                self.out.newline()

    def _foot(self) -> None:
        """Notes that belong to no word, and then the footnotes."""
        if not self.apparatus.loose and not self._footnotes:
            return
        with self.out.element("div", class_="foot"):
            for part, number in [*((part, None) for part in self.apparatus.loose), *self._footnotes]:
                with self.out.element("p", class_=self._classes(part), dir="auto", **{"data-number": number}):
                    self._running(part, nested=True)

    def _running(self, part: Part, nested: bool) -> None:
        """A passage as running text."""
        texts = [self.page.lines[line].text for line in part.passage.lines]
        for line, (text, following) in zip(part.passage.lines, pairwise([*texts, ""]), strict=True):
            stem = joining_stem(text, following)
            self._line(line, stem or text, nested)
            if following and stem is None and not is_unspaced(text):
                self.out.text(" ")

    def _line(self, line: str, text: str, nested: bool) -> None:
        out, done = self.out, 0
        for start, end, notes in _lemmas(self.apparatus.at(line)):
            out.text(text[done:start])
            done = end
            glosses = [note.part for note in notes if note.part.passage.kind == "gloss"]
            others = [note.part for note in notes if note.part.passage.kind != "gloss"]
            with out.element("span", class_="lemma" if others else None):
                if glosses:
                    with out.element("ruby"):
                        out.text(text[start:end])
                        with out.element("rt"):
                            for part in glosses:
                                self._aside(part, None)
                else:
                    out.text(text[start:end])
                for part in others:
                    self._note(part, nested)
        out.text(text[done:])

    def _note(self, part: Part, nested: bool) -> None:
        if nested:
            self._aside(part, None)
            return
        self._numbered += 1
        self.out.leaf("span", class_="call", **{"data-number": str(self._numbered)})
        if part.passage.kind == "footnote":
            self._footnotes.append((part, str(self._numbered)))
        else:
            self._aside(part, str(self._numbered))

    def _aside(self, part: Part, number: str | None) -> None:
        classes = self._classes(part) + (" beside" if number else " within")
        title = "It is not certain what this belongs to." if "doubtful" in classes else None
        with self.out.element("span", class_=classes, title=title, **{"data-number": number}), self.out.element("bdi"):
            self._running(part, nested=True)

    @staticmethod
    def _classes(part: Part) -> str:
        anchor = part.passage.anchor
        doubtful = anchor is not None and anchor.confidence is not None and anchor.confidence < DOUBTFUL_BELOW
        return part.passage.kind + " doubtful" * doubtful


def write_html(pages: Iterable[BookPage], file: BinaryIO, title: str) -> None:
    assets = resources.files(__package__) / "assets"
    file.write((assets / "head.html").read_bytes())
    out = Markup(file, short_empty_elements=False)
    out.leaf("title", title)
    out.leaf("h1", title, dir="auto")
    with out.element("main"):
        for page in pages:
            _PageWriter(out, page).write()
            out.flush()
    out.newline()
    out.flush()
