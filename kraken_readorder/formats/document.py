"""One PAGE or ALTO file in memory."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from kraken_readorder.errors import InputError
from kraken_readorder.formats import record, restoring, source
from kraken_readorder.formats.alto import Alto
from kraken_readorder.formats.content import read_page
from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.pagexml import PageXml
from kraken_readorder.formats.reading import read_orders
from kraken_readorder.formats.tree import Element, name_of
from kraken_readorder.formats.writing import Changes, Writer
from kraken_readorder.page import Order, Page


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
        raise InputError(f"unsupported version {root.tag!r}: PAGE 2013 to 2024 and ALTO 2 to 4 are read")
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
        self._record = None if text is None else record.decode(text)
        self._restored: restoring.Restored | None = None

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

    def orders(self) -> list[Order]:
        """What the file holds now: our order with roles and confidences, else its ReadingOrder, else element order."""
        return read_orders(self._markup, self._record)

    def has_reading_order(self) -> bool:
        return self._record is not None or self._markup.reading_order() is not None

    def apply(self, orders: Sequence[Order], keep_regions: bool = False) -> Changes:
        """Write one order for each page. Each must have exactly the lines of its page."""
        with naming(self.name):
            start = self._start()
            markup = start.markup
            lines = [sorted(map(markup.id, markup.lines(page))) for page in markup.pages()]
            if lines != [sorted(order.lines) for order in orders]:
                raise InputError("the order does not have every line of the file exactly once")
            foreign = markup.reading_order() is not None and not start.was_ours and any(lines)
            writer = Writer(markup, keep_regions)
            written = writer.write(orders, start.minted, start.adopted)
            markup.set_record(record.encode(written))
        self._become(markup, written)
        return Changes(written.orders, int(foreign), start.notes + writer.notes)

    def restore(self) -> list[str]:
        """Put back what the file had before we first ordered it, and return what the user should be told."""
        if self._record is None:
            return []
        with naming(self.name):
            start = self._start()
        self._become(start.markup, None)
        self._minted = start.minted
        return start.notes

    def _become(self, markup: Markup, written: record.Record | None) -> None:
        self._markup, self._record = markup, written
        self._unchanged, self._restored, self._minted = None, None, []

    def to_bytes(self) -> bytes:
        """The file as UTF-8, or its very bytes if nothing was changed."""
        if self._unchanged is not None:
            return self._unchanged
        markup = self._markup
        if self._minted:
            markup = _twin(markup)
            members = markup.by_id()
            for name in self._minted:
                del members[name].attrib[markup.id_name]
        with naming(self.name):
            return source.serialize(markup.root)


def _merged(page: Page, adopted: dict[str, str]) -> Page:
    """Show lines in the regions that they were split from."""
    present = {region.id for region in page.regions}
    home: dict[str | None, str] = {name: origin for name, origin in adopted.items() if origin in present}
    lines = tuple(replace(line, region=home.get(line.region, line.region)) for line in page.lines)
    return replace(page, lines=lines, regions=tuple(region for region in page.regions if region.id not in home))
