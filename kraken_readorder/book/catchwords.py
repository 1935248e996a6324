"""Catchwords that were ordered as the last line of a text. Only the next page tells them from a true last line."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kraken_readorder.book.leaves import Catchword
from kraken_readorder.book.pages import BookPage
from kraken_readorder.book.strands import line_ends
from kraken_readorder.page import Passage, Stream

MOST_WORDS, MOST_CHARACTERS = 3, 24
PAGES_AHEAD = 2
"""A text with a translation on facing pages goes on after that."""
HABITUAL = 2
"""After so many catchwords in a row, a line that looks like one and is not met counts against the next page."""


def _looks_like_one(page: BookPage, stream: Stream) -> bool:
    """Whether the stream ends in a few words under the far half of a line, and no person has had a say in that."""
    if stream.role not in ("main", "note") or len(stream.steps) < 3 or stream.steps[-2].confidence is None:
        return False
    *above, last = (page.lines[step.line] for step in stream.steps[-4:])
    few = len(last.text.split()) <= MOST_WORDS and len(last.text) <= MOST_CHARACTERS
    if not few or last.id in page.decided or any(p.anchor and p.anchor.line == last.id for p in page.order.passages):
        return False
    own, full = line_ends(last), line_ends(max(above, key=lambda line: len(line.text)))
    if not own or not full or full[0] == full[1]:
        return False
    # Right-to-left lines are drawn from either end.
    start, end = sorted(full, key=lambda point: -point.real) if page.order.direction == "rtl" else full
    return min(((point - start) / (end - start)).real for point in own) > 0.5


def _set_apart(page: BookPage, index: int) -> None:
    """The stream's last line becomes furniture, and every stream keeps its index."""
    streams = list(page.order.streams)
    *steps, last = streams[index].steps
    *passages, closing = streams[index].passages
    passages += [replace(closing, lines=closing.lines[:-1])] * (len(closing.lines) > 1)
    streams[index] = Stream(streams[index].role, tuple(steps), tuple(passages))
    catchword = Stream("furniture", (last,), (Passage("catchword", (last.line,)),))
    page.order = replace(page.order, streams=(*streams, catchword))


def with_catchwords_apart(pages: Iterable[BookPage | None]) -> Iterator[BookPage | None]:
    """The same pages, with each last line that the next page repeats made a catchword."""
    held: deque[BookPage | None] = deque()
    in_a_row = 0

    def settled(page: BookPage | None) -> BookPage | None:
        nonlocal in_a_row
        for index, stream in enumerate(page.order.streams if page else ()):
            if page and _looks_like_one(page, stream):
                word = Catchword(page.lines[stream.steps[-1].line].text.strip(), certain=True)
                if any(word.announces(line) for later in held if later for line in later.first_lines(stream.role)):
                    _set_apart(page, index)
                    in_a_row += 1
                elif any(map(str.isalpha, word.text)):
                    page.unmet, in_a_row = word.text if in_a_row >= HABITUAL else None, 0
        return page

    for page in pages:
        held.append(page)
        if len(held) > PAGES_AHEAD:
            yield settled(held.popleft())
    while held:
        yield settled(held.popleft())
