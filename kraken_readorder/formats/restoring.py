"""Undo our ordering, and keep whatever people have edited since."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

from lxml import etree

from kraken_readorder.errors import InputError
from kraken_readorder.formats import tree
from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.quotes import with_quotes
from kraken_readorder.formats.record import Made, Record, damaged, region_digest
from kraken_readorder.formats.region_text import RegionTexts
from kraken_readorder.formats.source import parse_xml
from kraken_readorder.formats.stated import order_groups, stated_groups, stated_sequences
from kraken_readorder.formats.tree import Element, name_of, parent_of
from kraken_readorder.formats.writing import listed


@dataclass(frozen=True)
class Restored:
    """A tree without our order. It still has the `minted` ids, so that its lines go by the same names as before."""

    markup: Markup
    minted: dict[str, str | None]
    adopted: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    was_ours: bool = False
    """Whether the order was still as we wrote it."""


def differs(markup: Markup, record: Record, then: list[list[str]], now: list[list[str]]) -> bool:
    """Compare sequences, leaving out the members that have been added or deleted."""
    if then == now:
        return False
    common = markup.by_id().keys() & record.ids

    def shared(sequences: list[list[str]]) -> list[list[str]]:
        return [kept for names in sequences if (kept := [name for name in names if name in common])]

    return shared(then) != shared(now)


def order_changed(markup: Markup, record: Record) -> bool:
    remarked = bool(markup.remarks()) and any(order.streams for order in record.orders)
    then, now = record.sequences + record.groups, stated_sequences(markup) + stated_groups(markup)
    return differs(markup, record, then, now) or is_lost(markup, record) or remarked


def is_lost(markup: Markup, record: Record) -> bool:
    """Whether the file has lines, and the record knows none of them."""
    lines = {markup.id(line) for page in markup.pages() for line in markup.lines(page)}
    recorded = [line for order in record.orders for line in order.lines]
    return bool(lines and recorded) and lines.isdisjoint(recorded)


def restore(markup: Markup, record: Record, minted: dict[str, str | None]) -> Restored:
    """Edit the tree in place. `minted` are ids given since the record was written."""
    members = markup.by_id()
    markup.set_record(None)
    made = [region for region in record.made if region.id in members]
    named = {new: old for old, new in record.renamed.items()}
    unedited = [m for m in made if region_digest(members[m.id], named.get(m.id, m.id)) == m.digest]

    markup.remove_ties()

    def adopted(staying: list[Made]) -> dict[str, str]:
        sources = {region.id: Counter(region.sources.values()).most_common(1)[0][0] for region in staying}
        sources = {name: record.adopted.get(source, source) for name, source in sources.items()}
        return {a: b for a, b in {**record.adopted, **sources}.items() if a in members and b in members}

    texts = RegionTexts(markup, record.texts)
    if order_changed(markup, record):
        texts.refresh()
        note = "the order was changed after it was written, so that order is now the one to restore"
        return Restored(type(markup)(markup.root), minted, adopted(unedited), [note])

    dissolved = _dissolvable(markup, record, unedited, texts)
    now_listed = [ref for group in order_groups(markup) for ref in group if ref in members]
    _put_back(markup, record, dissolved)
    markup.set_reading_order(_earlier_order(markup, record))
    markup.reset_marks(record.marks, set(record.ids))
    texts.restore()
    markup = type(markup)(markup.root)  # Our ids are free again.
    _update_references(markup, record, now_listed)

    gone = {region.id for region in dissolved}
    kept = [region.id for region in made if region.id not in gone]
    notes = [f"kept the split-off {listed(kept)} because of later edits"] if kept else []
    minted = {name: old for name, old in record.minted.items() if name in members} | minted
    return Restored(markup, minted, adopted([region for region in unedited if region.id not in gone]), notes, True)


def _dissolvable(markup: Markup, record: Record, unedited: list[Made], texts: RegionTexts) -> list[Made]:
    """The regions whose lines can go back without undoing or outdating anything that a person did."""
    members, known = markup.by_id(), set(record.ids)
    related = Counter(markup.all_refs(markup.ref_name)) - Counter(
        ref for group in order_groups(markup) for ref in group
    )
    sources = markup.all_blocks().keys() - {region.id for region in record.made}

    def is_open(source: str) -> bool:
        return source in sources and not texts.is_edited(members[source])

    def is_untouched(region: Made) -> bool:
        element = members[region.id]
        moved_in = known.intersection(map(markup.id, markup.own_lines(element))).difference(region.sources)
        commented = any(not name_of(child) and _is_loose(child) for child in element)
        return not (moved_in or commented or region.id in related or texts.is_edited(element))

    return [region for region in unedited if is_untouched(region) and all(map(is_open, region.sources.values()))]


def _is_loose(comment: Element) -> bool:
    """Whether a comment precedes no line, and so would not travel with one."""
    following = next(comment.itersiblings(etree.Element), None)
    return following is None or name_of(following) != "TextLine"


def _put_back(markup: Markup, record: Record, dissolved: list[Made]) -> None:
    """Return lines to their regions, and all members to their earlier order. New ones stay with their neighbours."""
    members = markup.by_id()
    rank = {name: n for n, name in enumerate(record.before)}
    homes: dict[Element, Element] = {}
    for region in dissolved:
        lines = markup.own_lines(members[region.id])
        known = (region.sources[name] for name in map(markup.id, lines) if name in region.sources)
        source = next(chain(known, region.sources.values()))
        for line in lines:
            source = region.sources.get(markup.id(line), source)
            homes[line] = members[source]

    def arranged(children: list[Element], moves: dict[Element, Element]) -> dict[Element, list[Element]]:
        siblings: dict[Element, list[Element]] = {}
        for child in children:
            siblings.setdefault(parent_of(child), []).append(child)
        key: dict[Element, tuple[int, int]] = {}
        wanted: dict[Element, list[Element]] = {parent: [] for parent in (*siblings, *moves.values())}
        for parent, own in siblings.items():
            ranks = [rank.get(markup.id(child)) for child in own]
            place, side = next((n for n in ranks if n is not None), len(rank)), -len(own)
            for child, n in zip(own, ranks, strict=True):
                place, side = key[child] = (place, side + 1) if n is None else (n, 0)
                wanted[moves.get(child, parent)].append(child)
        return {parent: sorted(own, key=key.__getitem__) for parent, own in wanted.items()}

    lines = [member for member in members.values() if member.tag == markup.line_tag]
    tree.rearrange(arranged(lines, homes), [markup.line_tag])
    gone = {members[region.id] for region in dissolved}
    blocks = arranged(list(markup.all_blocks().values()), {})
    tree.rearrange({parent: [b for b in own if b not in gone] for parent, own in blocks.items()}, markup.block_tags)


def _earlier_order(markup: Markup, record: Record) -> Element | None:
    if record.reading_order is None:
        return None
    try:
        xml = with_quotes(record.reading_order, record.quotes, markup)
        order = parse_xml(xml.encode())
    except (InputError, IndexError) as error:
        raise damaged() from error
    old_ns, _, name = order.tag.rpartition("}")
    if name != "ReadingOrder" or bool(old_ns) != bool(markup.ns):
        raise damaged()
    if order.tag != markup.ns + name:  # A tool has since moved the file to another version of its schema.
        order = parse_xml(xml.replace(f'"{old_ns[1:]}"', f'"{markup.ns[1:-1]}"').encode())
    for element in order.iter(etree.Element) if record.renamed else ():
        if refs := markup.refs(element):
            element.set(markup.ref_name, " ".join(record.renamed.get(ref, ref) for ref in refs))
    return order


def _update_references(markup: Markup, record: Record, now_listed: list[str]) -> None:
    """Add to the earlier ReadingOrder what has been added since, and drop what has been deleted."""
    if (order := markup.reading_order()) is None:
        return
    members, before = markup.by_id(), set(record.before)
    references = [element for element in order.iter(etree.Element) if "Ref" in name_of(element)]
    reference_to = {ref: element for element in references for ref in markup.refs(element)}
    anchor = references[0] if references else None
    for name in dict.fromkeys(now_listed):
        if name in reference_to:
            anchor = reference_to[name]
        elif name in members and name not in before and anchor is not None:
            if markup.region_of(members[name]) not in reference_to:
                anchor = markup.add_ref(name, anchor)
        elif name in members and (region := markup.region_of(members[name])) in reference_to:
            anchor = reference_to[region]

    alive = {*markup.all_ids(), *record.dangling}
    for element in reversed(list(order.iter(etree.Element))):
        refs = markup.refs(element)
        kept = [ref for ref in refs if ref in alive]
        if kept != refs:
            tree.set_attribute(element, markup.ref_name, " ".join(kept) or None)
            if not kept and "Ref" in name_of(element):
                _drop(element, order)


def _drop(element: Element, order: Element) -> None:
    """Remove a reference, and the groups that it leaves empty, up to the ReadingOrder itself."""
    parent = parent_of(element)
    tree.remove(element)
    if element is not order and not any("Ref" in name or "Group" in name for name in map(name_of, parent)):
        _drop(parent, order)
