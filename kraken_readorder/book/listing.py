"""A book as JSON, and the list of its texts."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from kraken_readorder.book.pages import BookPage
from kraken_readorder.book.printing import Selection, one_line
from kraken_readorder.messages import printable


def _stream(page: BookPage, index: int, in_book: bool) -> dict[str, Any]:
    stream = page.order.streams[index]
    content: dict[str, Any] = {
        "role": stream.role,
        "lines": [{"id": s.line, "text": page.lines[s.line].text, "confidence": s.confidence} for s in stream.steps],
        "passages": [
            {"kind": passage.kind, "lines": passage.lines, "anchor": passage.anchor and asdict(passage.anchor)}
            for passage in stream.passages
        ],
    }
    if in_book:
        join = page.joins_back.get(index)
        content["text"] = page.texts.get(index)
        content["continues"] = join and {
            "page": join.page_name,
            "line": join.last_line,
            "runs_on": join.runs_on,
            "confidence": join.confidence,
        }
    return content


def _by_file(pages: Iterable[BookPage]) -> Iterator[list[BookPage]]:
    own: list[BookPage] = []
    for page in pages:
        if page.opens_file and own:
            yield own
            own = []
        own.append(page)
    if own:
        yield own


def as_json(pages: Iterable[BookPage], selection: Selection, alone: bool) -> Iterator[str]:
    """One document, written file by file so that a book is never held whole. `alone`: it is one file."""
    yield "" if alone else '{"pages": [\n'
    for number, own in enumerate(_by_file(pages)):
        streams = [_stream(page, n, not alone) for page in own for n in selection.streams(page)]
        content = {"streams": streams} if alone else {"name": own[0].name, "streams": streams, "gap": own[0].gap}
        text = printable(json.dumps(content, ensure_ascii=False))
        yield ("," if number else "") + text + "\n"
    yield "" if alone else "]}\n"


@dataclass
class _Extent:
    first_page: str
    opening: str
    last_page: str = ""
    lines: int = 0


def list_texts(pages: Iterable[BookPage], selection: Selection) -> Iterator[str]:
    """A line for each text: its name, its length, its first and last page, and how it starts."""
    extents: dict[str, _Extent] = {}
    for page in pages:
        for n in filter(page.texts.__contains__, selection.streams(page)):
            lines = page.order.streams[n].lines
            extent = extents.setdefault(page.texts[n], _Extent(page.name, page.lines[lines[0]].text[:50]))
            extent.last_page, extent.lines = page.name, extent.lines + len(lines)
    for name, extent in extents.items():
        yield one_line(f"{name:8}{extent.lines:>7,} lines  {extent.first_page} to {extent.last_page}  {extent.opening}")
