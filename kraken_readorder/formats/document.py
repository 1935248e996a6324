"""One PAGE or ALTO file in memory."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from kraken_readorder.decisions import Review
from kraken_readorder.errors import InputError
from kraken_readorder.formats import proof, record, remains, restoring, source
from kraken_readorder.formats.alto import Alto
from kraken_readorder.formats.content import read_page
from kraken_readorder.formats.markup import Markup, is_our_caption
from kraken_readorder.formats.pagexml import PageXml
from kraken_readorder.formats.reading import read_orders
from kraken_readorder.formats.stated import captioned_groups
from kraken_readorder.formats.tree import Element, name_of, set_attribute
from kraken_readorder.formats.writing import Changes, Writer
from kraken_readorder.page import Decisions, Order, Page


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def load(path: str | os.PathLike[str]) -> Document:
    with naming(os.fspath(path)):
        data = source.read_bytes(path)
    return parse(data, os.fspath(path))


def parse(data: bytes, name: str) -> Document:
    """`name` stands for the file in error messages."""
    with naming(name):
        return Document(data, name)


def _markup(root: Element) -> Markup:
    for kind in (PageXml, Alto):
        if kind.namespace.fullmatch(root.tag):
            return kind(root)
    if name_of(root) in ("PcGts", "alto"):
        raise InputError(f"unsupported version {root.tag!r}: PAGE 2010 to 2024 and ALTO 1 to 4 are read")
    raise InputError(f"neither PAGE-XML nor ALTO: the root element is <{name_of(root)}>")


def _twin(markup: Markup) -> Markup:
    return _markup(copy.deepcopy(markup.root.getroottree()).getroot())


class Document:
    """Made by `load` or `parse`. Every method raises InputError, with the file's name, for what it cannot read."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._unchanged: bytes | None = data
        self._markup = _markup(source.parse_xml(data))
        self._markup.check()
        self._minted = self._markup.mint_ids()
        text = self._markup.record()
        self._record = None if text is None else record.decode(text, partial(proof.present_ids, self._markup))
        self._standing: list[tuple[Order, Review]] | None = None
        self._restored: restoring.Restored | None = None
        self._digest: str | None = None

    def _start(self) -> restoring.Restored:
        """The file without our order, which every run starts from."""
        if self._record is None:
            return restoring.Restored(self._markup, self._minted)
        if self._restored is None:
            self._restored = restoring.restore(_twin(self._markup), self._record, self._minted)
        return self._restored

    def pages(self) -> list[Page]:
        """One per page of the file, with our own earlier splits undone."""
        with naming(self.name):
            start = self._start()
            pages = [read_page(start.markup, page) for page in start.markup.pages()]
        return [_merged(page, start.adopted) for page in pages] if start.adopted else pages

    def pages_as_written(self) -> list[Page]:
        """The same lines, at less cost, in the regions and the order that the file has now."""
        with naming(self.name):
            return [read_page(self._markup, page) for page in self._markup.pages()]

    def line_texts(self) -> list[str]:
        """The text of every line of the file."""
        with naming(self.name):
            return [self._markup.text(line) for line in self._markup.lines(self._markup.root)]

    def _read(self) -> list[tuple[Order, Review]]:
        if self._standing is None:
            self._standing = read_orders(self._markup, self._record)
        return self._standing

    def orders(self) -> list[Order]:
        """What the file holds now: our order with roles and confidences, else its ReadingOrder, else element order."""
        return [order for order, _ in self._read()]

    def reviews(self) -> list[Review]:
        """What people have said about each page: in the record, and by changing our order or captions since."""
        if self._record is None:
            return [Review() for _ in self._markup.pages()]
        return [review for _, review in self._read()]

    def decisions(self) -> list[Decisions]:
        return [review.decisions for review in self.reviews()]

    def has_reading_order(self) -> bool:
        return self._record is not None or self._markup.reading_order() is not None

    def has_record(self) -> bool:
        return self._record is not None

    def is_ordered_by_us(self) -> bool:
        """Also where another tool has dropped the record, and kept our captions."""
        return self.has_record() or any(is_our_caption(caption) for caption, _ in captioned_groups(self._markup))

    def has_proof(self) -> bool:
        return self._record is not None and bool(self._record.proof)

    def may_hold_edits(self) -> bool:
        """Whether we wrote the file, and cannot prove that nobody has edited it since we first ordered it."""
        if self._record is None or self._record.edited:
            return self._record is not None
        self._digest = self._digest or proof.content_digest(self._markup)
        return self._record.proof != self._digest

    def prepare(self) -> None:
        """Do now the part of `apply` that does not depend on the order."""
        with naming(self.name):
            self.may_hold_edits()
            self._read()
            self._start()

    def is_original(self) -> bool:
        """Whether it was someone's own page, and was ordered in place."""
        return self._record is not None and self._record.original

    def unordered_digest(self) -> str:
        """Equal for two files that differ only in how they are ordered."""
        with naming(self.name):
            return proof.content_digest(self._start().markup)

    def pages_of_remains(self, data: bytes) -> list[remains.EarlierPage]:
        """What can be read from an output of this file that was cut off."""
        return remains.earlier_pages(data, self._markup)

    def keeps_regions(self) -> bool:
        """Whether we ordered it without splitting regions."""
        return self._record is not None and self._record.keep_regions

    def apply(
        self,
        orders: Sequence[Order],
        keep_regions: bool = False,
        reviews: Sequence[Review] | None = None,
        *,
        in_place: bool = False,
    ) -> Changes:
        """Write one order for each page, with exactly its lines. `reviews` replace those that the file holds.

        `in_place` says that the result will replace the file that was read.
        """
        with naming(self.name):
            edited = self.may_hold_edits()
            original = self._record.original if self._record else in_place
            reviews = self.reviews() if reviews is None else reviews
            start = self._start()
            markup = start.markup
            lines = [sorted(map(markup.id, markup.lines(page))) for page in markup.pages()]
            if lines != [sorted(order.lines) for order in orders]:
                raise InputError("the order does not have every line of the file exactly once")
            standing = zip(self.orders(), orders, reviews, strict=True) if self._record else ()
            held = start.was_ours or any(review.arranged and old.lines == new.lines for old, new, review in standing)
            foreign = markup.reading_order() is not None and not held and any(lines)
            writer = Writer(markup, keep_regions)
            written = writer.write(orders, reviews, start.minted, start.adopted)
            written = replace(written, edited=edited, original=original, keep_regions=keep_regions)
            markup.set_record(record.encode(written))
        self._become(markup, written)
        self._minted = _needless(markup, written.minted)
        return Changes(written.orders, int(foreign), start.notes + writer.notes, written.reviews)

    def restore(self) -> list[str]:
        """Put back what the file had before we first ordered it, and return what the user should be told."""
        if self._record is None:
            return []
        with naming(self.name):
            if restoring.is_lost(self._markup, self._record):
                raise InputError("cannot be restored: its lines have other ids and shapes than when it was ordered")
            start = self._start()
        self._become(start.markup, None)
        self._minted = start.minted
        return start.notes

    def _become(self, markup: Markup, written: record.Record | None) -> None:
        self._markup, self._record = markup, written
        self._unchanged, self._restored, self._standing, self._digest, self._minted = None, None, None, None, {}

    def to_bytes(self) -> bytes:
        """The file in its own encoding, or its very bytes if nothing was changed."""
        if self._unchanged is not None:
            return self._unchanged
        markup = self._markup
        if self._minted:
            markup = _twin(markup)
            members = markup.by_id()
            for name, repeated in self._minted.items():
                set_attribute(members[name], markup.id_name, repeated)
        with naming(self.name):
            return source.serialize(markup.root)


def _needless(markup: Markup, minted: dict[str, str | None]) -> dict[str, str | None]:
    """The new ids for repeated ones that the file can do without: on pictures and the like, to which nothing refers."""
    if not any(minted.values()):
        return {}
    members, referred = markup.by_id(), set(markup.all_refs(markup.ref_name, *markup.other_ref_names))

    def is_idle(name: str) -> bool:
        return name not in referred and not (name in members and markup.lines(members[name]))

    return {name: old for name, old in minted.items() if old and is_idle(name) and is_idle(old)}


def _merged(page: Page, adopted: dict[str, str]) -> Page:
    """Show lines in the regions that they were split from."""
    present = {region.id for region in page.regions}
    home: dict[str | None, str] = {name: origin for name, origin in adopted.items() if origin in present}
    lines = tuple(replace(line, region=home.get(line.region, line.region)) for line in page.lines)
    return replace(page, lines=lines, regions=tuple(region for region in page.regions if region.id not in home))
