"""A book as plain text: every stream, or one text, with or without its notes in place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kraken_readorder.book.apparatus import Apparatus, Part
from kraken_readorder.book.pages import BookPage
from kraken_readorder.hyphens import before_break, joining_stem
from kraken_readorder.language.text import is_unspaced
from kraken_readorder.messages import printable
from kraken_readorder.page import Role

_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_BOUND = "\x00"
"""Stands for the spaces of a note while words are joined, so that it moves with its word."""


def one_line(text: str) -> str:
    """One line, with each control character spelled out, so that neither a terminal nor XML objects to it."""
    if text.isprintable():
        return text
    return printable(_LINE_BREAK.sub(" ", text)).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


@dataclass(frozen=True)
class Selection:
    """What to print: the streams of one `role` or one `text`, or all. `notes` sets the notes into the main text."""

    role: Role | None = None
    text: str | None = None
    notes: bool = False

    @property
    def labelled(self) -> bool:
        return not (self.role or self.text or self.notes)

    def streams(self, page: BookPage) -> list[int]:
        role = "main" if self.notes and not self.text else self.role
        return [
            n
            for n, stream in enumerate(page.order.streams)
            if role in (None, stream.role) and self.text in (None, page.texts.get(n))
        ]


class _Annotated:
    """A page's lines with their notes in square brackets."""

    def __init__(self, page: BookPage) -> None:
        self.page, self.apparatus = page, Apparatus(page)

    def note(self, part: Part) -> str:
        lines = [text for text in self.lines(part.passage.lines) if text]
        text = lines[-1] if lines else ""
        for line in reversed(lines[:-1]):
            text = (joining_stem(line, text) or line + " " * (not is_unspaced(line))) + text
        join = self.page.joins_back.get(part.stream)
        continued = ", continued" * bool(part.place == 0 and join and join.runs_on)
        return f"[{part.passage.kind}{continued}: {text}]".replace(" ", _BOUND)

    def lines(self, ids: Iterable[str]) -> Iterator[str]:
        """A note on a broken word is set before that word, which it would otherwise cut in two."""
        for line in ids:
            text = self.page.lines[line].text
            stem = before_break(text)
            whole = len(text) if stem is None else stem.rfind(" ") + 1
            result = ""
            for piece, note in self.apparatus.pieces(line, text[:whole].rstrip()):
                result += one_line(piece) + (_BOUND + self.note(note.part) if note else "")
            yield f"{result} {one_line(text[whole:])}".strip(" " + _BOUND).strip()


def _blocks(page: BookPage, selection: Selection) -> Iterator[tuple[int, Iterable[str]]]:
    annotated = _Annotated(page) if selection.notes else None
    for n in selection.streams(page):
        lines = page.order.streams[n].lines
        yield n, annotated.lines(lines) if annotated else (one_line(page.lines[line].text).strip() for line in lines)


def plain_text(pages: Iterable[BookPage], selection: Selection, *, marks: bool, join_words: bool) -> Iterator[str]:
    """Lines to print. A broken word is completed on the line where it starts, also where its text goes on overleaf."""
    last: str | None = None  # held back, since the next line may complete it
    last_stream = None
    between: list[str] = []
    for page in pages:
        blocks = list(_blocks(page, selection))
        if marks and page.opens_file and (blocks or not selection.text):
            between += ["", f"[page {one_line(page.name)}]"]
        for count, (n, lines) in enumerate(blocks):
            join = None if selection.labelled else page.joins_back.get(n)
            joinable = join_words and join is not None and (join.page, join.stream) == last_stream
            if selection.labelled or count:
                spaced = count or not marks or not page.opens_file
                between += [""] * bool(spaced) + [f"[{page.order.streams[n].role}]"] * selection.labelled
            for text in lines:
                if joinable and last and (stem := joining_stem(last, text)) is not None:
                    rest, _, text = text.partition(" ")
                    last, text = stem + rest, text.lstrip()
                if text:
                    yield from _flush(last, between)
                    last, between, joinable = text, [], join_words
            last_stream = page.number, n
        if selection.notes and (blocks or not selection.text):
            annotated = _Annotated(page)
            between += map(annotated.note, annotated.apparatus.loose)
        if len(between) > 1000:  # a long run of blank pages
            yield from _flush(last, between)
            last, between = None, []
    yield from _flush(last, between)


def _flush(last: str | None, between: list[str]) -> list[str]:
    lines = [last, *between] if last is not None else between[1:] if between[:1] == [""] else between
    return [line.replace(_BOUND, " ") for line in lines]
