"""The record that an ordered file carries: how it was ordered, and what undoing that needs. See docs/formats.md."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from lxml import etree

from kraken_readorder.errors import InputError
from kraken_readorder.formats.markup import PRODUCT, Marks
from kraken_readorder.formats.source import MAX_VALUE_BYTES
from kraken_readorder.formats.tree import Element, name_of
from kraken_readorder.formats.values import with_order_index
from kraken_readorder.page import DIRECTIONS, ROLES, Order, Step, Stream

VERSION = 1
T = TypeVar("T")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Made(NamedTuple):
    """A region that we added, with the region that each of its lines came from."""

    id: str
    digest: str
    sources: dict[str, str]


class Text(NamedTuple):
    """The `number`th text of a region whose lines moved.

    We joined it anew with `separator`, or kept it if that is None. `original` is stored if joining cannot give it back.
    """

    region: str
    number: int
    separator: str | None
    digest: str
    original: str | None


@dataclass(frozen=True)
class Record:
    orders: list[Order]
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
    minted: list[str]
    marks: Marks
    texts: list[Text]
    reading_order: str | None
    dangling: list[str]
    """References in the earlier ReadingOrder that led nowhere even then."""


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=4).hexdigest()


def region_digest(region: Element) -> str:
    """Changes when a region is edited, apart from its lines, its text and its place in the order."""

    def content(element: Element) -> list[Any]:
        attributes = {str(key): str(value) for key, value in element.items() if key != "IDNEXT"}
        attributes["custom"] = with_order_index(attributes.get("custom", ""), None)
        children = element.iterchildren(etree.Element)
        inside = [content(child) for child in children if name_of(child) not in ("TextLine", "TextEquiv")]
        return [name_of(element), sorted(attributes.items()), inside]

    return digest(json.dumps(content(region)))


def encode(record: Record) -> str:
    position = {name: n for n, name in enumerate(record.ids)}

    def spans(names: Iterable[str]) -> str:
        """Positions as in '0-11 14 12-13'."""
        runs = groupby(enumerate(position[name] for name in names), lambda pair: pair[1] - pair[0])
        stretches = ([n for _, n in run] for _, run in runs)
        return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in stretches)

    def stream(stream: Stream) -> list[Any]:
        rivals = [
            [n, position.get(step.runner_up or ""), step.runner_up_confidence]
            for n, step in enumerate(stream.steps)
            if step.runner_up_confidence
        ]
        return [stream.role, spans(stream.lines), [step.confidence for step in stream.steps], rivals]

    def page(order: Order) -> dict[str, Any]:
        about = {"method": order.method, "model": order.model, "revision": order.revision}
        return {**about, "direction": order.direction, "streams": [stream(each) for each in order.streams]}

    undo = {
        "before": spans(record.before),
        "made": [
            [position[m.id], m.digest, spans(m.sources), [position[s] for s in m.sources.values()]] for m in record.made
        ],
        "adopted": record.adopted,
        "minted": spans(record.minted),
        "marks": {
            attribute: [item for name, value in old.items() for item in (position.get(name), value)]
            for attribute, old in record.marks.items()
            if old
        },
        "texts": [[position[text.region], *text[1:]] for text in record.texts],
        "reading_order": record.reading_order,
        "dangling": record.dangling,
    }
    stored = {
        "version": VERSION,
        "pages": [page(order) for order in record.orders],
        "ids": record.ids if any(" " in name for name in record.ids) or not record.ids else " ".join(record.ids),
        "sequences": [spans(names) for names in record.sequences],
        "groups": [spans(names) for names in record.groups],
        **{key: value for key, value in undo.items() if value},
    }
    text = json.dumps(stored, separators=(",", ":"), ensure_ascii=False)
    if len(text.encode()) + 5 * sum(map(text.count, '"<>&')) > 0.9 * MAX_VALUE_BYTES:
        raise InputError(f"too many lines for one file: their record would pass the limit of {MAX_VALUE_BYTES:,} bytes")
    return text


def decode(text: str) -> Record:
    try:
        stored = json.loads(text)
        if stored["version"] != VERSION:
            version = _checked(stored["version"], int)
            raise InputError(f"its {PRODUCT} record has version {version}, not {VERSION}: upgrade {PRODUCT}")
        return _decode(stored)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise damaged() from error


def damaged() -> InputError:
    return InputError(f"its {PRODUCT} record is damaged: delete the record to take the file as it stands")


def _checked(value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind) or (isinstance(value, str) and _NOT_XML.search(value)):
        raise TypeError(value)
    return value


def _optional(value: Any) -> str | None:
    return None if value is None else _checked(value, str)


def _probability(value: Any) -> float:
    if not 0 <= value <= 1:
        raise ValueError(value)
    return float(value)


def _decode(stored: dict[str, Any]) -> Record:
    listed = stored["ids"]
    ids = listed.split(" ") if isinstance(listed, str) else [_checked(name, str) for name in listed]
    budget = 16 * len(ids)  # No record lists a member that often, and a short text must not fill the memory.

    def names(spans: str) -> list[str]:
        nonlocal budget
        result: list[str] = []
        for span in spans.split():
            first, _, last = span.partition("-")
            run = [ids[n] for n in range(int(first), int(last or first) + 1)]
            if (budget := budget - len(run)) < 0:
                raise ValueError(spans)
            result += run
        return result

    def stream(role: Any, lines: str, confidences: list[Any], rivals: list[Any]) -> Stream:
        second = {n: (None if line is None else ids[line], _probability(chance)) for n, line, chance in rivals}
        steps = (
            Step(line, None if confidence is None else _probability(confidence), *second.get(n, (None, 0.0)))
            for n, (line, confidence) in enumerate(zip(names(lines), confidences, strict=True))
        )
        return Stream(ROLES[ROLES.index(role)], tuple(steps))

    def page(page: dict[str, Any]) -> Order:
        streams = tuple(stream(*each) for each in page["streams"])
        direction = DIRECTIONS[DIRECTIONS.index(page["direction"])]
        about = _checked(page["method"], str), _optional(page["model"]), _optional(page["revision"])
        return Order(streams, direction, *about)

    def marks(flat: list[Any]) -> dict[str, str | int]:
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return {"" if n is None else ids[n]: old if isinstance(old, int) else _checked(old, str) for n, old in pairs}

    return Record(
        orders=[page(each) for each in stored["pages"]],
        ids=ids,
        sequences=[names(spans) for spans in stored["sequences"]],
        groups=[names(spans) for spans in stored["groups"]],
        before=names(stored.get("before", "")),
        made=[
            Made(ids[n], code, dict(zip(names(lines), (ids[source] for source in sources), strict=True)))
            for n, code, lines, sources in stored.get("made", ())
            if sources
        ],
        adopted={name: _checked(source, str) for name, source in stored.get("adopted", {}).items()},
        minted=names(stored.get("minted", "")),
        marks={attribute: marks(flat) for attribute, flat in stored.get("marks", {}).items()},
        texts=[
            Text(ids[n], _checked(number, int), _optional(separator), code, _optional(original))
            for n, number, separator, code, original in stored.get("texts", ())
        ],
        reading_order=_optional(stored.get("reading_order")),
        dangling=[_checked(name, str) for name in stored.get("dangling", ())],
    )
