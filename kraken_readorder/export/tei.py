"""A book as TEI P5, page after page."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterable
from itertools import pairwise
from typing import BinaryIO
from urllib.parse import quote

from kraken_readorder import __version__
from kraken_readorder.book.apparatus import Apparatus, Note, Part
from kraken_readorder.book.pages import BookPage, Join
from kraken_readorder.export.furniture import is_at_head
from kraken_readorder.export.markup import Markup
from kraken_readorder.hyphens import joining_stem
from kraken_readorder.language.text import is_unspaced
from kraken_readorder.page import DOUBTFUL_BELOW

NAMESPACE = "http://www.tei-c.org/ns/1.0"
FORME_WORK = {"page-number": "pageNum", "running-title": "header", "catchword": "catch", "signature": "sig"}
PLACES = {"gloss": "above", "footnote": "bottom", "note": "margin", "commentary": "margin"}
WRITING_MODES = {
    "rtl": "direction: rtl",
    "ttb-rtl": "writing-mode: vertical-rl",
    "ttb-ltr": "writing-mode: vertical-lr",
}
IN_BODY, IN_DIVISION = 2, 3
"""How many elements are open there: text and body, and then div."""


def _cert(confidence: float | None) -> str | None:
    return f"{confidence:.2f}" if confidence is not None and 0 <= confidence < DOUBTFUL_BELOW else None


def _header(out: Markup, title: str) -> None:
    with out.element("teiHeader"):
        with out.element("fileDesc"):
            with out.element("titleStmt"):
                out.leaf("title", title)
            with out.element("publicationStmt"):
                out.leaf("p", "Unpublished.")
            with out.element("sourceDesc"):
                out.leaf("p", "Transcribed from the images that the facsimile names.")
        with out.element("encodingDesc"), out.element("appInfo"):
            version = __version__.partition("+")[0]
            with out.element("application", ident="kraken-readorder", version=version):
                out.leaf("label", "Reading order, passages and anchors")
    out.newline()


def _surface(out: Markup, page: BookPage) -> None:
    """Ids are counted, since a file's own may repeat on other pages or be no XML names. `n` keeps them."""
    width, height = page.page.width, page.page.height
    size = {"ulx": "0", "uly": "0", "lrx": f"{width:.10g}", "lry": f"{height:.10g}"} if width and height else {}
    with out.element("surface", xml_id=f"f{page.number}", n=page.name, **size):
        if page.page.image:
            address = page.page.image.replace("\\", "/")
            safe = "/:%?=&," if address.startswith(("http://", "https://")) else "/"
            out.leaf("graphic", url=quote(address, safe, errors="replace"))
        for n, name in enumerate(page.order.lines, 1):
            line = page.lines[name]
            outline = line.polygon if len(line.polygon) > 2 else [*line.baseline, *line.baseline[::-1]]
            points = " ".join([f"{round(x)},{round(y)}" for x, y in outline]) if len(outline) > 2 else None
            out.newline()
            out.leaf("zone", xml_id=f"f{page.number}.{n}", n=name, points=points)
    out.newline()


class _PageWriter:
    """Writes the lines, notes and furniture of one page."""

    def __init__(self, out: Markup, page: BookPage) -> None:
        self.out, self.page, self.apparatus = out, page, Apparatus(page)
        self._zones = {line: n for n, line in enumerate(page.order.lines, 1)}
        self._doubts = {
            following.line: step.confidence for s in page.order.streams for step, following in pairwise(s.steps)
        }

    def join_back(self, part: Part) -> Join | None:
        return self.page.joins_back.get(part.stream) if part.place == 0 else None

    def join_on(self, part: Part) -> Join | None:
        is_last = part.place == len(self.page.order.streams[part.stream].passages) - 1
        return self.page.joins_on.get(part.stream) if is_last else None

    def lines(self, part: Part) -> None:
        back, on = self.join_back(part), self.join_on(part)
        texts = [self.page.lines[line].text for line in part.passage.lines]
        before = back.last_text if back and back.runs_on else ""
        following = [*texts[1:], on.first_text if on and on.runs_on else ""]
        for line, text, after in zip(part.passage.lines, texts, following, strict=True):
            stem = joining_stem(before, text)
            if stem is None and not is_unspaced(before):
                self.out.newline()
            self.out.leaf(
                "lb",
                facs=f"#f{self.page.number}.{self._zones[line]}",
                break_=None if stem is None else "no",
                cert=_cert(self._doubts.get(line, back.confidence if back else None)),
            )
            self._line(line, joining_stem(text, after) or text.rstrip(), 0 if stem is None else _indent(text))
            before = text

    def _line(self, line: str, text: str, done: int) -> None:
        notes = self.apparatus.at(line)
        starts = [(note.start, True, note) for note in notes if note.start < note.end]
        for at, is_start, note in sorted([*starts, *((note.end, False, note) for note in notes)], key=lambda e: e[:2]):
            self.out.text(text[done:at])
            done = max(at, done)
            if is_start:
                self.out.leaf("anchor", xml_id=f"{self._name(note.part)}.lemma")
            else:
                self.note(note.part, note)
        self.out.text(text[done:])

    def _name(self, part: Part) -> str:
        return f"n{self.page.number}.{part.stream}.{part.place}"

    def note(self, part: Part, note: Note | None = None) -> None:
        """At its anchor, if `note` is given."""
        passage, back, on = part.passage, self.join_back(part), self.join_on(part)
        if passage.kind == "caption":
            with self.out.element("figure"), self.out.element("head"):
                self.lines(part)
            return
        with self.out.element(
            "note",
            xml_id=self._name(part),
            type=passage.kind,
            place=PLACES.get(passage.kind),
            anchored=None if note else "false",
            target=f"#{self._name(part)}.lemma" if note and note.start < note.end else None,
            cert=_cert(passage.anchor.confidence) if note and passage.anchor else None,
            next=f"#n{on.next_page}.{on.next_stream}.0" if on and on.runs_on else None,
            prev=f"#n{back.page}.{back.stream}.{back.last_passage}" if back and back.runs_on else None,
        ):
            self.lines(part)

    def furniture(self, at_head: bool) -> None:
        for part in self.apparatus.furniture:
            if is_at_head(self.page, part) == at_head:
                kind = FORME_WORK.get(part.passage.kind)
                with self.out.element("fw", type=kind, place="top" if at_head else "bottom"):
                    self.lines(part)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


class _BodyWriter:
    """Keeps a division, and a paragraph, open from page to page for as long as the same text goes on."""

    def __init__(self, out: Markup) -> None:
        self.out = out
        self._last_stream: tuple[int, int] | None = None
        """The page and stream whose text the open division holds."""
        self._has_content = False
        self._divisions: dict[str, str] = {}
        """The id of the last division of each text."""
        self._count = 0

    def _divide(self, page: BookPage, part: Part, join: Join | None) -> None:
        self.out.close_to(IN_BODY)
        self.out.newline()
        self._count += 1
        text, name = page.texts.get(part.stream, ""), f"d{self._count}"
        interrupted = join is not None and (join.page, join.stream) != self._last_stream
        previous = self._divisions.pop(text, None)
        self._divisions[text] = name
        if len(self._divisions) > 1000:
            del self._divisions[next(iter(self._divisions))]
        style = WRITING_MODES.get(page.order.direction)
        prev = f"#{previous}" if interrupted and previous else None
        self.out.start("div", xml_id=name, n=text or None, prev=prev, style=style)
        self._has_content = False

    def _needs_division(self, part: Part, join: Join | None) -> bool:
        goes_on = part.place > 0 or (join is not None and (join.page, join.stream) == self._last_stream)
        return not goes_on or (part.passage.kind == "heading" and self._has_content)

    def page(self, page: BookPage) -> None:
        out, writer = self.out, _PageWriter(self.out, page)
        parts = writer.apparatus.main
        if parts and self._needs_division(parts[0], writer.join_back(parts[0])):
            self._divide(page, parts[0], writer.join_back(parts[0]))
        if page.gap:
            out.leaf("gap", reason="missing", extent="unknown", unit="leaf", cert="medium")
        out.leaf("pb", n=page.name, facs=f"#f{page.number}")
        writer.furniture(at_head=True)
        for part in parts:
            self._passage(writer, part, divided=part is parts[0])
        for part in writer.apparatus.loose:
            writer.note(part)
        writer.furniture(at_head=False)

    def _passage(self, writer: _PageWriter, part: Part, divided: bool) -> None:
        out, kind, back, on = self.out, part.passage.kind, writer.join_back(part), writer.join_on(part)
        if not divided and self._needs_division(part, back):
            self._divide(writer.page, part, back)
        carried_over, goes_on = bool(back and back.runs_on), bool(on and on.runs_on)
        if not (carried_over and out.depth > IN_DIVISION):
            out.close_to(IN_DIVISION)
            out.newline()
            if kind == "heading":
                out.start("head")
            else:
                tag, type_ = ("p", None) if kind == "paragraph" else ("ab", kind)
                out.start(tag, type=type_, part="F" if carried_over else None)
                self._has_content = True
        writer.lines(part)
        if not goes_on:
            out.close_to(IN_DIVISION)
        self._last_stream = writer.page.number, part.stream

    def finish(self) -> None:
        if not self._count:  # A body must have a division.
            self.out.leaf("div")
        self.out.close_to(0)


def write_tei(pages: Iterable[BookPage], file: BinaryIO, title: str) -> None:
    """The facsimile comes first in TEI, so the text waits in a temporary file."""
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    out = Markup(file, short_empty_elements=True)
    with tempfile.TemporaryFile() as waiting, out.element("TEI", xmlns=NAMESPACE):
        _header(out, title)
        text = Markup(waiting, short_empty_elements=True)
        text.start("text")
        text.start("body")
        body = _BodyWriter(text)
        for page in pages:
            if out.depth == 1:
                out.start("facsimile")
            _surface(out, page)
            body.page(page)
            out.flush()
            text.flush()
        body.finish()
        text.flush()
        out.close_to(1)
        out.newline()
        out.flush()
        waiting.seek(0)
        shutil.copyfileobj(waiting, file)
    out.newline()
    out.flush()
