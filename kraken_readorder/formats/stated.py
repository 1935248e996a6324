"""The orders that a file states: by its ReadingOrder, its attributes and the places of its elements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from lxml import etree

from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.tree import Element, name_of, parent_of
from kraken_readorder.formats.values import integer


def order_groups(markup: Markup) -> list[list[str]]:
    """The ids in each independent sequence of the ReadingOrder, with nested groups flattened."""
    return [refs for _, refs in captioned_groups(markup)]


def captioned_groups(markup: Markup) -> list[tuple[str, list[str]]]:
    """The same, each after its caption."""

    def children(group: Element) -> list[Element]:
        return sorted(group.iterchildren(etree.Element), key=lambda child: integer(child.get("index")) or 0)

    def flat(element: Element) -> list[str]:
        inner = [ref for child in children(element) for ref in flat(child)] if len(element) else []
        return markup.refs(element) + inner

    def sequences(element: Element) -> Iterator[tuple[str, list[str]]]:
        if name_of(element) in ("ReadingOrder", "UnorderedGroup"):
            yield "", markup.refs(element)
            for child in children(element):
                yield from sequences(child)
        else:
            yield markup.caption(element), flat(element)

    order = markup.reading_order()
    return [] if order is None else [group for group in sequences(order) if group[1]]


def lines_of(markup: Markup, groups: list[list[str]]) -> list[list[str]]:
    """The lines of each group, and last those that no group has. A line goes with the closest reference to it."""
    mentioned = {ref for group in groups for ref in group}
    held: dict[str | None, list[str]] = {}

    def first_mentioned(elements: Iterable[Element]) -> str | None:
        return next(filter(mentioned.__contains__, map(markup.id, elements)), None)

    @cache
    def closest_holder(parent: Element) -> str | None:
        return first_mentioned((parent, *parent.iterancestors()))

    for line in (line for page in markup.pages() for line in markup.lines(page)):
        name = markup.id(line)
        closest = name if name in mentioned else closest_holder(parent_of(line))
        if closest is None and groups:
            closest = first_mentioned(line.iterchildren("{*}String", "{*}Word"))
        held.setdefault(closest, []).append(name)
    return [[line for ref in group for line in held.pop(ref, ())] for group in groups] + [held.get(None, [])]


def stated_sequences(markup: Markup) -> list[list[str]]:
    """The order of the lines, that of the blocks, and those which attributes state."""
    members = markup.members()
    lines = [markup.id(member) for member in members if member.tag == markup.line_tag]
    blocks = [markup.id(member) for member in members if member.tag != markup.line_tag]
    return [lines, blocks, *markup.sequences()]


def stated_groups(markup: Markup) -> list[list[str]]:
    """The groups of the ReadingOrder, and then the lines that they amount to."""
    groups = order_groups(markup)
    return groups + lines_of(markup, groups)
