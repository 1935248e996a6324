"""The text of ordered pages: one page's streams, or a text running across a book."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kraken_readorder import formats
from kraken_readorder.hyphens import joining_stem
from kraken_readorder.page import Role


class TextLine(NamedTuple):
    id: str
    text: str
    confidence: float | None


class TextStream(NamedTuple):
    role: Role
    lines: list[TextLine]


@dataclass(frozen=True)
class PageText:
    """`ordered` is False where the order is not ours, so that the roles say nothing."""

    name: str
    streams: list[TextStream]
    ordered: bool = True


def read_page(file: Path, name: str, role: Role | None = None) -> PageText:
    """The streams of a file, or those of one role. Where it holds several pages, theirs follow each other."""
    document = formats.load(file)
    streams, ordered = [], True
    for page, order in zip(document.pages(), document.orders()):
        texts = {line.id: line.text for line in page.lines}
        ordered &= bool(order.method) or not texts
        streams += [
            TextStream(stream.role, [TextLine(step.line, texts[step.line], step.confidence) for step in stream.steps])
            for stream in order.streams
            if role in (None, stream.role)
        ]
    return PageText(name, streams, ordered)


def plain_text(pages: Iterable[PageText | None], *, marks: bool, labels: bool, join_words: bool) -> Iterator[str]:
    """Lines to print. None stands for a page that could not be read.

    A broken word is completed on the line where it starts. It runs on into the next page only where streams are not
    labelled, which is when they all have one role.
    """
    last: str | None = None  # held back, since the next line may complete it
    between: list[str] = []
    joinable = False
    for page in pages:
        if page is None:
            joinable = False
            continue
        if marks:
            between += ["", f"[page {page.name}]"]
        for number, stream in enumerate(page.streams):
            if labels or number:
                joinable = False
                between += [""] * bool(number or not marks) + [f"[{stream.role}]"] * labels
            for line in stream.lines:
                text = " ".join(line.text.splitlines()).strip()
                if joinable and last:
                    last, text = _complete(last, text)
                if text:
                    yield from _flush(last, between)
                    last, between, joinable = text, [], join_words
    yield from _flush(last, between)


def _flush(last: str | None, between: list[str]) -> list[str]:
    if last is not None:
        return [last, *between]
    return between[1:] if between[:1] == [""] else between


def _complete(line: str, following: str) -> tuple[str, str]:
    """Both lines, with the first word of `following` moved up if `line` ends in a broken word."""
    stem = joining_stem(line, following)
    if stem is None:
        return line, following
    rest, *others = following.split(maxsplit=1)
    return stem + rest, "".join(others)
