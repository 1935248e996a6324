"""What a file says about a page: its lines, regions and direction, as plain data."""

from __future__ import annotations

from collections import Counter

from kraken_readorder.errors import InputError
from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.source import MAX_LINE_LENGTH
from kraken_readorder.formats.tree import Element, parent_of
from kraken_readorder.formats.words import boxes_in
from kraken_readorder.page import Box, Direction, Line, Page, Region


def read_page(markup: Markup, page: Element) -> Page:
    elements = markup.lines(page)
    lines = tuple(read_line(markup, line) for line in elements)
    holders = dict.fromkeys(map(parent_of, elements))
    regions = tuple(_read_region(markup, holder) for holder in holders if holder.tag in markup.block_tags)
    return Page(lines, regions, page_direction(markup, page), *markup.sheet(page))


def page_direction(markup: Markup, page: Element) -> Direction | None:
    """What most lines declare or inherit."""
    lines = markup.lines(page)
    inherited = {
        holder: next(filter(None, map(markup.direction, (holder, *holder.iterancestors()))), None)
        for holder in dict.fromkeys(map(parent_of, lines))
    }
    votes = Counter(markup.direction(line) or inherited[parent_of(line)] for line in lines)
    return min(votes, key=lambda vote: (-votes[vote], vote is None, vote)) if votes else markup.direction(page)


def read_line(markup: Markup, line: Element) -> Line:
    try:
        text = markup.text(line)
        if len(text) > MAX_LINE_LENGTH:
            raise InputError(f"{len(text):,} characters, more than the limit of {MAX_LINE_LENGTH:,}")
        polygon = markup.polygon(line)
        region, boxes = markup.region_of(line), _boxes(markup, line, text)
        return Line(markup.id(line), text, markup.baseline(line), polygon, region, markup.label(line), boxes)
    except InputError as error:
        raise InputError(f"line {markup.id(line)!r}: {error}") from None


def _boxes(markup: Markup, line: Element, text: str) -> tuple[Box, ...]:
    try:
        return boxes_in(text, markup.words(line))
    except InputError:  # A page can be ordered without the places of its words.
        return ()


def _read_region(markup: Markup, block: Element) -> Region:
    try:
        label = markup.label(block) if markup.table_of(block) is None else "TableCell"
        return Region(markup.id(block), label, markup.polygon(block))
    except InputError as error:
        raise InputError(f"region {markup.id(block)!r}: {error}") from None
