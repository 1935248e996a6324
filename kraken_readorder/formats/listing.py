"""Find places in the streams for the blocks that have no lines of their own."""

from __future__ import annotations

from collections import defaultdict
from itertools import count

from kraken_readorder.formats.markup import Entry, Listing, Markup
from kraken_readorder.formats.tree import Element, name_of, parent_of


def complete(markup: Markup, page: Element, listing: Listing, earlier: list[Element]) -> Listing:
    """Add every text region, and every block of the `earlier` reading order, such as pictures and tables.

    A parent comes just before its first lines. Any other block follows what it followed before.
    """
    entries = [entry for stream in listing for entry in stream.entries]
    own: dict[Element, int] = {}
    first: dict[Element, int] = {}
    last: dict[Element, int] = {}
    for n, entry in enumerate(entries):
        if entry.block is not None:
            own[entry.block] = n
            for block in (entry.block, *entry.block.iterancestors(*markup.block_tags)):
                first.setdefault(block, n)
                last[block] = n

    opening: list[Entry] = []
    before: dict[int, list[Entry]] = defaultdict(list)
    after: dict[int, list[Entry]] = defaultdict(list)
    was_listed = dict.fromkeys(earlier)
    loose = {block for block in was_listed if block not in first and parent_of(block) not in first}

    place = opening
    for block in markup.blocks(page):
        if block in first:
            place = after[own[block]] if block in own else before[first[block]]
        name = name_of(block)
        wanted = name == markup.text_block or block in was_listed or (name == "TableRegion" and block in first)
        if wanted and block not in own and block not in loose:
            place.append(Entry(block))

    place = opening
    for block in was_listed:
        if block in last:
            place = after[last[block]]
        elif block in loose:
            place.append(Entry(block))

    before[0][:0] = opening
    numbers = count()

    def completed(entry: Entry) -> tuple[Entry, ...]:
        n = next(numbers)
        return (*before[n], entry, *after[n])

    return [s._replace(entries=[each for entry in s.entries for each in completed(entry)]) for s in listing]
