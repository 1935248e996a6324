"""The order that a file holds now, whoever wrote it, and what people have decided by changing ours."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from kraken_readorder.decisions import Review
from kraken_readorder.formats import recovering
from kraken_readorder.formats.content import page_direction
from kraken_readorder.formats.markup import Markup, Tie, is_our_caption, role_in_caption
from kraken_readorder.formats.record import Record
from kraken_readorder.formats.restoring import differs
from kraken_readorder.formats.stated import captioned_groups, lines_of, stated_groups, stated_sequences
from kraken_readorder.formats.tree import parent_of
from kraken_readorder.labels import kind_of
from kraken_readorder.page import Anchor, Decisions, Order, Passage, Role, Stream


class Group(NamedTuple):
    caption: str
    lines: list[str]


def read_orders(markup: Markup, record: Record | None) -> list[tuple[Order, Review]]:
    """One for each page."""
    pages = [[markup.id(line) for line in markup.lines(page)] for page in markup.pages()]
    recorded = list(zip(record.orders, record.reviews, strict=True)) if record else []
    page_then = {line: n for n, (order, _) in enumerate(recorded) for line in order.lines}
    groups = _groups_by_page(markup, pages)
    regrouped = record is None or differs(markup, record, record.groups, stated_groups(markup))
    moved = _moved_lines(markup, record) if record and not regrouped else None
    ties = {markup.id(tied[0]): tie for tie in markup.ties() if (tied := markup.lines(tie.note))}
    # Where all ties are gone, a tool has dropped them. Where lines were moved, they may have left theirs behind.
    untied = _untied(markup, record) if record and ties and not regrouped and not moved else set()

    result: list[tuple[Order, Review]] = []
    for element, lines, stated in zip(markup.pages(), pages, groups, strict=True):
        known = next((recorded[page_then[line]] for line in lines if line in page_then), None)
        if known is None and not lines and len(recorded) == len(pages):
            known = recorded[len(result)]
        if known is None:
            plain = Order((), page_direction(markup, element) or "ltr")
            order = plain.resequenced(_with_roles(plain, stated))
            result.append((_with_passages(markup, order, ties), Review()))
            continue
        ours, review = known
        if not regrouped:
            streams = _rearranged(ours, lines, *moved) if moved else recovering.with_additions(ours, lines)
            streams = _with_captioned_roles(streams, stated)
        elif len(stated) == 1 and not _is_one_of_ours(markup, stated[0]):  # Many tools flatten all groups into one.
            streams, stated = recovering.recut(ours, stated[0].lines), []
        else:
            streams = _with_roles(ours, stated)
        result.append(_retied(*_as_edited(ours, review.within(set(lines)), streams, stated), ties, untied))
    return result


def _as_edited(ours: Order, review: Review, streams: recovering.Streams, groups: list[Group]) -> tuple[Order, Review]:
    order = ours
    if streams != [(stream.role, stream.lines) for stream in ours.streams]:
        order = ours.resequenced(streams)
        if (decided := recovering.changes(ours, order)) is not None:
            review = replace(review.adding(decided, "editor"), arranged=True)
    captions = {lines[0]: caption for caption, lines in groups if caption and not is_our_caption(caption)}
    if captions:
        review = replace(review, captions=captions, arranged=True)
    return order, review


def _untied(markup: Markup, record: Record) -> set[str]:
    """The lines of the notes that we tied, and from which no tie starts now."""
    known = set(record.ids)
    starts = {next(filter(known.__contains__, map(markup.id, markup.lines(note))), None) for note in markup.tied()}
    notes = (passage for order in record.orders for passage in order.passages if passage.anchor)
    return {line for note in notes if starts.isdisjoint(note.lines) for line in note.lines}


def _retied(order: Order, review: Review, ties: dict[str, Tie], untied: set[str]) -> tuple[Order, Review]:
    """With the anchors that someone has moved or removed in a Relation or a tag."""
    lines = set(order.lines)
    moved: dict[str, Anchor | None] = {
        first: tie.anchor
        for passage in order.passages
        if passage.anchor
        and (tie := ties.get(first := passage.lines[0]))
        and tie.anchor.line in lines
        and tie.anchor != replace(passage.anchor, confidence=None)
    }
    moved |= {passage.lines[0]: None for passage in order.passages if passage.anchor and passage.lines[0] in untied}
    if not moved:
        return order, review
    streams = (
        replace(s, passages=tuple(replace(p, anchor=moved.get(p.lines[0], p.anchor)) for p in s.passages))
        for s in order.streams
    )
    return replace(order, streams=tuple(streams)), review.adding(Decisions(anchors=moved), "editor")


def _with_passages(markup: Markup, order: Order, ties: dict[str, Tie]) -> Order:
    """Without our record, each region outside the main text is a passage, as its type and our ties describe it."""
    if all(stream.role == "main" for stream in order.streams):
        return order
    members, lines = markup.by_id(), set(order.lines)

    def passages(stream: Stream) -> Iterator[Passage]:
        for region, run in groupby(stream.lines, lambda line: parent_of(members[line])):
            own = list(run)
            for start, end in pairwise([*(n for n, line in enumerate(own) if not n or line in ties), len(own)]):
                tie = ties.get(own[start])
                kind = (
                    tie.kind if tie else kind_of(markup.label(members[own[start]]), markup.label(region), stream.role)
                )
                yield Passage(kind, tuple(own[start:end]), tie.anchor if tie and tie.anchor.line in lines else None)

    streams = (s if s.role == "main" else replace(s, passages=tuple(passages(s))) for s in order.streams)
    return replace(order, streams=tuple(streams))


def _is_one_of_ours(markup: Markup, group: Group) -> bool:
    order = markup.reading_order()
    named = order is not None and any(
        markup.id(each).startswith("readorder_") for each in order.iter("{*}OrderedGroup")
    )
    return named or is_our_caption(group.caption)


def _groups_by_page(markup: Markup, pages: list[list[str]]) -> list[list[Group]]:
    stated = captioned_groups(markup) or [(markup.block_caption(chain[0]), chain) for chain in markup.chains()]
    captions = [caption for caption, _ in stated] + [""]
    page_of = {line: n for n, lines in enumerate(pages) for line in lines}
    groups: list[list[Group]] = [[] for _ in pages]
    for caption, lines in zip(captions, lines_of(markup, [refs for _, refs in stated]), strict=True):
        shares = defaultdict(list)
        for line in lines:
            shares[page_of[line]].append(line)
        for n, share in shares.items():
            groups[n].append(Group(caption, share))
    return groups


def _with_roles(ours: Order, groups: list[Group]) -> recovering.Streams:
    """A stream has the role that its caption names, or else the one that most of its lines had."""
    before = {line: stream.role for stream in ours.streams for line in stream.lines}

    def role(group: Group) -> Role:
        votes = Counter(before[line] for line in group.lines if line in before)
        return role_in_caption(group.caption) or max(votes, key=votes.__getitem__, default="main")

    return [(role(group), group.lines) for group in groups]


def _with_captioned_roles(streams: recovering.Streams, groups: list[Group]) -> recovering.Streams:
    named: dict[str, Role | None] = {}
    for caption, lines in groups:
        named |= dict.fromkeys(lines, role_in_caption(caption))
    return [(named[lines[len(lines) // 2]] or role, lines) for role, lines in streams if lines]


def _moved_lines(markup: Markup, record: Record) -> tuple[list[str], list[str]] | None:
    """All lines, then and now, if someone changed the elements or their indices and left the ReadingOrder behind."""
    members = markup.by_id()

    def lines(names: list[str]) -> list[str]:
        found = [members[name] for name in names if name in members]
        held = ([each] if each.tag == markup.line_tag else markup.own_lines(each) for each in found)
        return [markup.id(line) for each in held for line in each]

    for then, now in zip(record.sequences, stated_sequences(markup), strict=False):
        if differs(markup, record, [then], [now]) and lines(then) != lines(now):
            return lines(then), lines(now)
    return None


def _rearranged(ours: Order, lines: list[str], then: list[str], now: list[str]) -> recovering.Streams:
    here = set(lines)
    known = here.intersection(ours.lines, then, now)
    if known == here.intersection(ours.lines) and [x for x in then if x in known] == [
        x for x in ours.lines if x in known
    ]:
        return recovering.recut(ours, [line for line in dict.fromkeys(now + lines) if line in here])
    # The streams were interleaved among the elements, so each line takes over the place of the one that stood there.
    heir = dict(zip((x for x in then if x in known), (x for x in now if x in known), strict=False))
    heir = heir if heir.keys() == set(heir.values()) else {}
    return [(role, [heir.get(x, x) for x in own]) for role, own in recovering.with_additions(ours, lines)]
