"""Write orders into a tree that holds none of ours: split regions, move elements, list them, leave a record."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lxml import etree

from kraken_readorder.decisions import Review
from kraken_readorder.formats import split, tree
from kraken_readorder.formats.content import read_line
from kraken_readorder.formats.listing import complete
from kraken_readorder.formats.markup import Entry, Listed, Listing, Markup, Tie
from kraken_readorder.formats.proof import content_digest, shape_marks
from kraken_readorder.formats.quotes import without_quotes
from kraken_readorder.formats.record import Made, Record, region_digest
from kraken_readorder.formats.region_text import RegionTexts
from kraken_readorder.formats.stated import order_groups, stated_groups, stated_sequences
from kraken_readorder.formats.stored import rounded
from kraken_readorder.formats.tables import table_cells
from kraken_readorder.formats.tree import Element, parent_of
from kraken_readorder.formats.values import as_id
from kraken_readorder.formats.vocabulary import vocabulary_of
from kraken_readorder.labels import meanings, role_of
from kraken_readorder.page import Order


@dataclass(frozen=True)
class Changes:
    orders: list[Order]
    """One per page, as written: tables can overrule the order that was asked for."""
    replaced: int
    """How many ReadingOrders that were not ours have been replaced. They are kept in the record."""
    notes: list[str]
    """What the user should be told."""
    reviews: list[Review] = field(default_factory=list)
    """What people have said about each page, as written."""


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


class Writer:
    """Writes once. `notes` then holds what the user should be told."""

    def __init__(self, markup: Markup, keep_regions: bool) -> None:
        self.notes: list[str] = []
        self._markup = markup
        self._members = markup.by_id()
        self._texts = RegionTexts(markup)
        self._made: dict[Element, dict[str, str]] = {}
        self._parts: Counter[str] = Counter()
        lines = (member for member in self._members.values() if member.tag == markup.line_tag)
        self._region_of = {markup.id(line): markup.region_of(line) for line in lines}
        # A line outside every region, which no schema allows, can only be referred to directly.
        self._by_line = keep_regions or None in self._region_of.values()

    def write(
        self, orders: Sequence[Order], reviews: Sequence[Review], minted: dict[str, str | None], adopted: dict[str, str]
    ) -> Record:
        markup, old = self._markup, self._markup.reading_order()
        old_xml = "" if old is None else etree.tostring(old, encoding="unicode", with_tail=False)
        old_xml, quotes = without_quotes(old_xml, markup)
        old_refs = [ref for group in order_groups(markup) for ref in group]
        dangling = sorted(set(old_refs).difference(markup.all_ids())) if old_refs else []
        marks = markup.marks()

        earlier: dict[Element, list[Element]] = {page: [] for page in markup.pages()}
        page_of = {block: page for page in earlier for block in markup.blocks(page)}
        for ref in old_refs or [name for chain in markup.chains() if len(chain) > 1 for name in chain]:
            if (block := self._members.get(self._region_of.get(ref) or ref)) in page_of:
                earlier[page_of[block]].append(block)

        fitted, listings = [], []
        for page, order, review in zip(earlier, map(rounded, orders), reviews, strict=True):
            fitted.append(review.marking(order if review.settled else self._fit(page, order, review)))
            listings.append(self._arrange(page, fitted[-1], review.captions, earlier[page]))
        if any(listings):
            markup.write_order(listings, self._by_line)
            markup.write_ties([tie for order in fitted for tie in self._ties(order)])
        texts = self._texts.rewrite()
        if outdated := list(dict.fromkeys(text.region for text in texts if text.separator is None)):
            self.notes.append(f"kept the edited region text of {listed(outdated)}, though the lines there have moved")

        members = markup.by_id()
        sequences = stated_sequences(markup)
        return Record(
            orders=fitted,
            reviews=list(reviews),
            ids=sequences[0] + sequences[1],
            sequences=sequences,
            groups=[[ref for ref in group if ref in members] for group in stated_groups(markup)],
            before=list(self._members),
            made=[
                Made(markup.id(region), region_digest(region, markup.id(region)), sources)
                for region, sources in self._made.items()
            ],
            adopted=adopted,
            minted=minted,
            marks=marks,
            texts=texts,
            reading_order=old_xml or None,
            dangling=dangling,
            quotes=quotes,
            shapes=shape_marks(markup, [members[name] for name in sequences[0] + sequences[1]]),
            proof=content_digest(markup),
        )

    def _fit(self, page: Element, order: Order, review: Review) -> Order:
        """Read each table cell after cell, but for one in which a person has pinned a line."""
        markup, pins = self._markup, review.decisions.pins
        pinned = {*pins, *pins.values()}
        tables = {
            table: cells
            for table, cells in table_cells(markup, page).items()
            if all(pinned.isdisjoint(cell) for cell in cells)
        }
        fitted = split.gather_tables(order, list(tables.values()))
        if fitted != order:
            self.notes.append(f"read {listed([markup.id(table) for table in tables])} as a table, cell after cell")
        return fitted

    def _arrange(self, page: Element, order: Order, captions: Mapping[str, str], earlier: list[Element]) -> Listing:
        markup, members = self._markup, self._members
        if not order.streams:  # Its regions are listed only if other pages of the file get a new ReadingOrder.
            unlisted = dict.fromkeys([*earlier, *page.iter(markup.ns + markup.text_block)])
            return [Listed("main", list(map(Entry, unlisted)))] if unlisted and self._region_of else []
        parents = {markup.id(block): parent_of(block) for block in markup.blocks(page)}
        cells = {name for name in parents if markup.table_of(members[name]) is not None}
        pieces = split.plan(order, self._region_of, parents, cells)
        listing = [
            Listed(stream.role, list(map(self._entry, own)), "; ".join(filter(None, map(captions.get, stream.lines))))
            for stream, own in zip(order.streams, pieces, strict=True)
        ]

        blocks = {parent: list(parent.iterchildren(*markup.block_tags)) for parent in dict.fromkeys(parents.values())}
        lines: dict[Element, list[Element]] = {parent_of(members[line]): [] for line in order.lines}
        new = []
        for entry in (entry for stream in listing for entry in stream.entries):
            if entry.block is not None and entry.block in self._made:
                blocks[parent_of(parent_of(entry.lines[0]))].append(entry.block)
                new.append(entry.block)
            for line in entry.lines:
                lines.setdefault(parent_of(line) if entry.block is None else entry.block, []).append(line)
        tree.rearrange(blocks, markup.block_tags)
        tree.rearrange(lines, [markup.line_tag])
        for region in new:
            self._texts.inherit(region, [members[source] for source in dict.fromkeys(self._made[region].values())])

        self._retype(order, new)
        listing = complete(markup, page, listing, earlier)
        self._sort_blocks(blocks, listing)
        stored = set(pairwise(map(markup.id, markup.lines(page))))
        if not self._by_line and not all(stored.issuperset(pairwise(stream.lines)) for stream in order.streams):
            self.notes.append("regions stay in their margin or parent, so element order differs from reading order")
        return listing

    def _retype(self, order: Order, new: list[Element]) -> None:
        """Name what a new region holds, unless it came from one that someone typed as other than main text."""
        markup = self._markup
        kinds = {x: p.kind for s in order.streams if s.role != "main" for p in s.passages for x in p.lines}
        blocks = (member for member in self._members.values() if member.tag != markup.line_tag)
        types = vocabulary_of(map(markup.label, blocks), markup.usual_types) if new else {}
        for region in new:
            kind = kinds.get(next(iter(self._made[region])), "paragraph")
            label = markup.label(region)
            is_plain = not label or (role_of("", label) == "main" and (meanings(label).main or meanings(label).heading))
            if kind in types and is_plain:
                markup.retype(region, types[kind])

    def _ties(self, order: Order) -> Iterator[Tie]:
        for passage in order.passages:
            if passage.anchor:
                first = self._members[passage.lines[0]]
                held = list(map(self._markup.id, self._markup.own_lines(parent_of(first))))
                is_own = self._markup.region_of(first) and tuple(held) == passage.lines[: len(held)]
                yield Tie(parent_of(first) if is_own else first, passage.kind, passage.anchor)

    def _entry(self, piece: split.Piece) -> Entry:
        markup = self._markup
        lines = [self._members[line] for line in piece.lines]
        if piece.source is None or (self._by_line and not piece.stays):
            return Entry(None, lines)
        source = self._members[piece.source]
        if piece.stays:
            return Entry(source, lines)
        outline = split.outline([read_line(markup, line) for line in lines])
        outline = outline or [(max(round(x), 0), max(round(y), 0)) for x, y in markup.polygon(source)] or [(0, 0)] * 4
        self._parts[piece.source] += 1
        stem = as_id(piece.source)
        region = markup.new_region(markup.fresh_id(f"{stem}_part{self._parts[piece.source] + 1}"), source, outline)
        self._made[region] = {line: self._region_of[line] or "" for line in piece.lines}
        return Entry(region, lines)

    def _sort_blocks(self, children: dict[Element, list[Element]], listing: Listing) -> None:
        """Sort the listed blocks of each parent among their places. A parent goes where its first lines are read."""
        markup = self._markup
        rank: dict[Element, int] = {}
        for entry in (entry for stream in listing for entry in stream.entries):
            if entry.block is not None:
                for block in (entry.block, *(entry.block.iterancestors(*markup.block_tags) if entry.lines else ())):
                    rank.setdefault(block, len(rank))
        wanted = {}
        for parent, blocks in children.items():
            ranked = iter(sorted((block for block in blocks if block in rank), key=rank.__getitem__))
            wanted[parent] = [next(ranked) if block in rank else block for block in blocks]
        tree.rearrange(wanted, markup.block_tags)
