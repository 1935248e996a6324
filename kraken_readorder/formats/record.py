"""The record that an ordered file carries: how it was ordered, and what undoing that needs. See docs/formats.md."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from lxml import etree

from kraken_readorder.decisions import Review
from kraken_readorder.errors import InputError
from kraken_readorder.formats.markup import PRODUCT, Marks
from kraken_readorder.formats.quotes import Quote
from kraken_readorder.formats.source import MAX_VALUE_BYTES
from kraken_readorder.formats.spacing import Spacing
from kraken_readorder.formats.stored import Count, Positions, StoredPage, XmlText
from kraken_readorder.formats.tree import Element, name_of
from kraken_readorder.formats.values import with_order_index
from kraken_readorder.page import Order

VERSION = 2


class Made(NamedTuple):
    """A region that we added, with the region that each of its lines came from."""

    id: str
    digest: str
    sources: dict[str, str]


class Text(NamedTuple):
    """The `number`th text of a region whose lines moved.

    We joined it anew with `separator`, or kept it if that is None. If joining cannot give the earlier text back,
    `original` tells how it was laid out; version 1 has that text itself.
    """

    region: str
    number: int
    separator: str | None
    digest: str
    original: Spacing | str | None


@dataclass(frozen=True)
class Record:
    orders: list[Order]
    reviews: list[Review]
    ids: list[str]
    """Every member as written. The stored form refers to them by position."""
    sequences: list[list[str]]
    groups: list[list[str]]
    """These two are the order as written, in every way that the file states it."""
    before: list[str]
    """The members in their earlier order."""
    made: list[Made]
    adopted: dict[str, str]
    """Regions from an earlier split that stay because a person's order rests on them, each with its source."""
    minted: dict[str, str | None]
    """Ids that we gave, each with the one that it replaces because that was used twice."""
    marks: Marks
    texts: list[Text]
    reading_order: str | None
    dangling: list[str]
    """References in the earlier ReadingOrder that led nowhere even then."""
    quotes: list[Quote] = field(default_factory=list)
    """The words that are left out of `reading_order` because they are the page's."""
    shapes: str = ""
    proof: str = ""
    """The digest of the content as written. Version 1 has none."""
    edited: bool = False
    """Whether the content holds an edit that was made after the file was first ordered."""
    original: bool = False
    """Whether it was first ordered in place, so that no input holds its content."""
    keep_regions: bool = False
    renamed: dict[str, str] = field(default_factory=dict)
    """The ids that another tool has changed since, each with the present one. All other fields have the present."""


class _Version(msgspec.Struct):
    version: int


class _Stored(msgspec.Struct, omit_defaults=True):
    """Version 2 only adds to version 1."""

    version: int
    pages: list[StoredPage]
    ids: XmlText | list[XmlText]
    sequences: list[str]
    groups: list[str]
    before: str = ""
    made: list[tuple[Count, str, str, list[Count]]] = []
    adopted: dict[XmlText, XmlText] = {}
    minted: str = ""
    repeated: list[tuple[Count, XmlText]] = []
    marks: dict[str, list[int | XmlText | list[Count | XmlText] | None]] = {}
    texts: list[tuple[Count, int, XmlText | None, str, Spacing | XmlText | None]] = []
    reading_order: XmlText | None = None
    dangling: list[XmlText] = []
    quotes: list[tuple[Count, Count, Count, Count, Count, Count]] = []
    shapes: str = ""
    proof: str = ""
    edited: bool = False
    original: bool = False
    keep_regions: bool = False


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=4).hexdigest()


def region_digest(region: Element, name: str) -> str:
    """Changes when a region is edited, apart from its lines, its text, its place in the order and its id.

    `name` is the id that we gave it.
    """

    def content(element: Element) -> list[Any]:
        attributes = {str(key): str(value) for key, value in element.items() if key != "IDNEXT"}
        attributes["custom"] = with_order_index(attributes.get("custom", ""), None)
        if element is region:
            attributes["id" if "id" in attributes else "ID"] = name
        children = element.iterchildren(etree.Element)
        inside = [content(child) for child in children if name_of(child) not in ("TextLine", "TextEquiv")]
        return [name_of(element), sorted(attributes.items()), inside]

    return digest(json.dumps(content(region)))


def encode(record: Record) -> str:
    at = Positions(record.ids)
    stored = _Stored(
        VERSION,
        [at.store(order, review) for order, review in zip(record.orders, record.reviews, strict=True)],
        record.ids if any(" " in name for name in record.ids) or not record.ids else " ".join(record.ids),
        list(map(at.spans, record.sequences)),
        list(map(at.spans, record.groups)),
        before=at.spans(record.before),
        made=[
            (at.of[m.id], m.digest, at.spans(m.sources), [at.of[s] for s in m.sources.values()]) for m in record.made
        ],
        adopted=record.adopted,
        minted=at.spans(record.minted),
        repeated=[(at.of[name], old) for name, old in record.minted.items() if old],
        marks={
            attribute: [item for name, value in old.items() for item in (at.of.get(name), value)]
            for attribute, old in record.marks.items()
            if old
        },
        texts=[(at.of[text.region], *text[1:]) for text in record.texts],
        reading_order=record.reading_order,
        dangling=record.dangling,
        quotes=[(quote.offset, at.of[quote.line], *quote[2:]) for quote in record.quotes],
        shapes=record.shapes,
        proof=record.proof,
        edited=record.edited,
        original=record.original,
        keep_regions=record.keep_regions,
    )
    text = json.dumps(msgspec.to_builtins(stored), separators=(",", ":"))  # ASCII, which fits any encoding
    if len(text) + 5 * sum(map(text.count, '"<>&')) > 0.9 * MAX_VALUE_BYTES:
        raise InputError(f"too many lines for one file: their record would pass the limit of {MAX_VALUE_BYTES:,} bytes")
    return text


def decode(text: str, present_ids: Callable[[list[str], str], list[str]]) -> Record:
    """`present_ids` turns the recorded ids, with their shapes, into those that the members have now."""
    try:
        if (version := msgspec.json.decode(text, type=_Version).version) not in range(1, VERSION + 1):
            raise InputError(f"its {PRODUCT} record has version {version}, not {VERSION}: upgrade {PRODUCT}")
        stored = msgspec.json.decode(text, type=_Stored)
        written = stored.ids.split(" ") if isinstance(stored.ids, str) else stored.ids
        return _decode(stored, written, present_ids(written, stored.shapes))
    except (msgspec.DecodeError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise damaged() from error


def damaged() -> InputError:
    return InputError(f"its {PRODUCT} record is damaged: delete the record to take the file as it stands")


def _decode(stored: _Stored, written: list[str], ids: list[str]) -> Record:
    at = Positions(ids)
    renamed = {old: new for old, new in zip(written, ids, strict=True) if old != new}
    pages = list(map(at.load, stored.pages))
    repeated = {ids[n]: old for n, old in stored.repeated}

    def marks(attribute: str, flat: list[Any]) -> dict[str, Any]:
        olds = [renamed.get(old, old) for old in flat[1::2]] if attribute == "IDNEXT" else flat[1::2]
        return {"" if n is None else ids[n]: old for n, old in zip(flat[::2], olds, strict=True) if old is not None}

    return Record(
        orders=[order for order, _ in pages],
        reviews=[review for _, review in pages],
        ids=ids,
        sequences=list(map(at.names, stored.sequences)),
        groups=list(map(at.names, stored.groups)),
        before=at.names(stored.before),
        made=[
            Made(ids[n], code, dict(zip(at.names(lines), (ids[source] for source in sources), strict=True)))
            for n, code, lines, sources in stored.made
            if sources
        ],
        adopted={renamed.get(name, name): renamed.get(source, source) for name, source in stored.adopted.items()},
        minted={name: repeated.get(name) for name in at.names(stored.minted) if name not in renamed.values()},
        marks={attribute: marks(attribute, flat) for attribute, flat in stored.marks.items()},
        texts=[Text(ids[n], number, separator, code, old) for n, number, separator, code, old in stored.texts],
        reading_order=stored.reading_order,
        dangling=stored.dangling,
        quotes=[Quote(offset, ids[n], *rest) for offset, n, *rest in stored.quotes],
        shapes=stored.shapes,
        proof=stored.proof,
        edited=stored.edited,
        original=stored.original,
        keep_regions=stored.keep_regions,
        renamed=renamed,
    )
