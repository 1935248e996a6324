"""The order that a file holds now, whoever wrote it."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

from kraken_readorder.formats.content import page_direction
from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.record import Record
from kraken_readorder.formats.restoring import differs, order_changed
from kraken_readorder.formats.split import links
from kraken_readorder.formats.stated import lines_of, order_groups, stated_groups, stated_sequences
from kraken_readorder.page import Order, Role, Step, Stream


def read_orders(markup: Markup, record: Record | None) -> list[Order]:
    pages = [[markup.id(line) for line in markup.lines(page)] for page in markup.pages()]
    ours = record.orders if record else []
    if record and not order_changed(markup, record):
        if list(map(sorted, pages)) == [sorted(order.lines) for order in ours]:
            return ours
        sequences = _with_additions(pages, ours)
    elif record and _only_elements_moved(markup, record):
        stream_of = {line: stream.steps[0].line for order in ours for stream in order.streams for line in stream.lines}
        sequences = [list(run) for lines in pages for _, run in groupby(lines, stream_of.get)]
    else:
        sequences = lines_of(markup, order_groups(markup) or markup.chains())

    page_of = {line: n for n, lines in enumerate(pages) for line in lines}
    by_page: list[list[list[str]]] = [[] for _ in pages]
    for sequence in sequences:
        for n, run in groupby(sorted(sequence, key=page_of.__getitem__), page_of.__getitem__):
            by_page[n].append(list(run))

    known = {line: link for order in ours for line, link in links(order).items()}
    roles = {line: stream.role for order in ours for stream in order.streams for line in stream.lines}
    written = {line: order for order in ours for line in order.lines}

    def step(line: str, successor: str | None) -> Step:
        """Our confidence holds for as long as the link does."""
        if line not in known or known[line][1] != successor:
            return Step(line)
        old = known[line][0]
        return old if old.runner_up is None or old.runner_up in page_of else Step(line, old.confidence)

    def stream(lines: list[str]) -> Stream:
        role: Role = next((roles[line] for line in lines if line in roles), "main")
        return Stream(role, tuple(map(step, lines, [*lines[1:], None])))

    orders = []
    for page, lines, streams in zip(markup.pages(), pages, by_page):
        about = next((written[line] for line in lines if line in written), None)
        about = about or Order((), page_direction(markup, page) or "ltr")
        orders.append(replace(about, streams=tuple(map(stream, streams))))
    return orders


def _only_elements_moved(markup: Markup, record: Record) -> bool:
    """Whether someone moved lines and left our ReadingOrder behind."""
    moved = differs(markup, record, record.sequences[:1], stated_sequences(markup)[:1])
    return moved and not differs(markup, record, record.groups, stated_groups(markup))


def _with_additions(pages: list[list[str]], ours: list[Order]) -> list[list[str]]:
    """Our streams without the deleted lines, and with each added line after the one that precedes it in the file."""
    recorded = {line for order in ours for line in order.lines}
    stretch: dict[str, list[str]] = {}
    unknown_pages = []
    for lines in pages:
        first = next((line for line in lines if line in recorded), None)
        if first is None:
            unknown_pages.append(lines)
            continue
        for line in lines:
            first = line if line in recorded else first
            stretch.setdefault(first, []).append(line)
    streams = (stream for order in ours for stream in order.streams)
    return [[line for place in stream.lines for line in stretch.pop(place, ())] for stream in streams] + unknown_pages
