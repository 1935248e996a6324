"""PAGE and ALTO with the streams. This makes the plain file; `formats` writes the order into it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import PureWindowsPath
from typing import NamedTuple

from lxml import etree
from lxml.builder import ElementMaker

from kraken_readorder import formats
from kraken_readorder.decisions import Review
from kraken_readorder.errors import InputError
from kraken_readorder.formats import recovering
from kraken_readorder.formats.stored import Positions
from kraken_readorder.hosts.escriptorium.record import Record
from kraken_readorder.hosts.escriptorium.snapshot import Book, Snapshot, to_page
from kraken_readorder.page import Anchor, Line, Order, Page, Passage, Points, Region

PAGE_NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
ALTO_NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
SCHEMA_LOCATION = f"{{{XSI}}}schemaLocation"
"""eScriptorium imports no file without it."""
LOOSE_LINES = "eSc_dummyblock_"
"""The id of the region for lines without a block. eScriptorium's import knows it, and makes no block of it."""
MOST_VISITS = 3
"""An order that enters one stream more often than this mixes the streams."""

Blocks = list[tuple[Region, list[Line]]]


class Reading(NamedTuple):
    """An order of line keys, with what a person decided in it, and the texts that its anchors count in."""

    order: Order
    review: Review
    anchored_texts: Mapping[str, str]

    @classmethod
    def of(cls, record: Record) -> Reading:
        return cls(record.order, record.review, record.anchored_texts)


def file_name(snapshot: Snapshot, number: int) -> str:
    """The page number keeps the files in order, and apart where scans share a name."""
    return f"{number:04}_{PureWindowsPath(snapshot.image).stem[:60]}.xml"


def render(book: Book, snapshot: Snapshot, texts: Mapping[int, str], reading: Reading, form: str) -> bytes:
    if snapshot.size is None:
        raise InputError("its scan is missing on the server, so its size is unknown")
    page = to_page(book, snapshot, texts)
    taken = {LOOSE_LINES}

    def xml_id(wanted: str | None, spare: str) -> str:
        """Keep the external id where XML allows it, so that the file can be imported over the page."""
        name = wanted if wanted and wanted not in taken and re.fullmatch(r"[A-Za-z_][\w.-]*", wanted, re.A) else spare
        taken.add(name)
        return name

    names = {str(line.pk): xml_id(line.external_id, f"eSc_pk_line_{line.pk}") for line in snapshot.lines}
    members: dict[str | None, list[Line]] = {}
    for line in page.lines:
        members.setdefault(line.region, []).append(replace(line, id=names[line.id], text=texts.get(int(line.id), "")))
    regions: dict[str | None, Region] = {
        region.id: replace(region, id=xml_id(block.external_id, f"eSc_pk_block_{block.pk}"))
        for region, block in zip(page.regions, snapshot.blocks, strict=True)
    }
    if None in members:
        left, top, right, bottom = _bounds([point for line in members[None] for point in _outline(line)])
        regions[None] = Region(LOOSE_LINES, "", [(left, top), (right, top), (right, bottom), (left, bottom)])
    try:
        root = WRITERS[form](page, [(regions[key], members.get(key, [])) for key in members | regions])
    except ValueError as error:
        raise InputError(f"it cannot be written as XML: {error}") from None
    data = etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
    return with_streams(data, snapshot.image, reading, names) if snapshot.lines else data


def with_streams(data: bytes, name: str, reading: Reading, names: Mapping[str, str | None]) -> bytes:
    """Write a reading of line keys into a one-page file, which calls them by `names` and may leave some out."""
    document = formats.parse(data, name)
    texts = {line.id: line.text for line in document.pages()[0].lines}
    ids = {key: value for key, value in names.items() if value and value in texts}
    if sorted(ids.values()) != sorted(texts):
        raise InputError(f"{name}: its lines have missing or repeated ids")

    def passage(old: Passage) -> Passage:
        if old.anchor is None:
            return old
        line = old.anchor.line
        return replace(old, anchor=_carried_over(old.anchor, reading.anchored_texts.get(line, ""), texts[ids[line]]))

    order = reading.order
    order = order.resequenced((s.role, [line for line in s.lines if line in ids]) for s in order.streams)
    order = replace(order, streams=tuple(replace(s, passages=tuple(map(passage, s.passages))) for s in order.streams))
    stored = Positions(list(ids)).store(order, reading.review.within(ids))
    order, review = Positions(list(ids.values())).load(stored)
    document.apply([order], reviews=[review])
    return document.to_bytes()


def _carried_over(anchor: Anchor, then: str, now: str) -> Anchor:
    """The anchor on the same words of a line that has been corrected since, or is read in another layer."""
    if anchor.start is None or anchor.end is None or then == now:
        return anchor
    places = [
        match.b + offset
        for match in SequenceMatcher(None, then, now, autojunk=False).get_matching_blocks()
        for offset in range(max(0, anchor.start - match.a), min(match.size, anchor.end - match.a))
    ]
    if 2 * len(places) <= anchor.end - anchor.start:
        return replace(anchor, start=None, end=None)
    return replace(anchor, start=places[0], end=places[-1] + 1)


def in_sequence(order: Order, snapshot: Snapshot) -> Order | None:
    """The page's own sequence, cut into these streams. None if it goes to and fro between them, as nobody reads."""
    lines = list(map(str, snapshot.sequence))
    stream_of = {line: number for number, stream in enumerate(order.streams) for line in stream.lines}
    visits = Counter(number for number, _ in groupby(lines, stream_of.__getitem__))
    return None if max(visits.values()) > MOST_VISITS else order.resequenced(recovering.recut(order, lines))


def _outline(line: Line) -> Points:
    return line.polygon or line.baseline or [(0, 0), (0, 0)]


def _bounds(points: Points) -> tuple[float, float, float, float]:
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    return min(xs), min(ys), max(xs), max(ys)


def _page_xml(page: Page, blocks: Blocks) -> etree._Element:
    make = ElementMaker(namespace=PAGE_NAMESPACE, nsmap={None: PAGE_NAMESPACE, "xsi": XSI})

    def points(shape: Points) -> str:
        return " ".join(f"{max(0, round(point[0]))},{max(0, round(point[1]))}" for point in shape)

    def identity(item: Line | Region) -> dict[str, str]:
        kind = re.sub(r"[{};\\]", lambda match: f"\\u{ord(match[0]):04x}", item.type)
        return {"id": item.id, **({"custom": f"structure {{type:{kind};}}"} if kind else {})}

    def text_line(line: Line) -> etree._Element:
        baseline = [make.Baseline(points=points(line.baseline))] if line.baseline else []
        text = make.TextEquiv(make.Unicode(line.text))
        return make.TextLine(identity(line), make.Coords(points=points(_outline(line))), *baseline, text)

    now = datetime.now(UTC).isoformat(timespec="seconds")
    regions = (
        make.TextRegion(identity(r), make.Coords(points=points(r.polygon)), *map(text_line, x)) for r, x in blocks
    )
    return make.PcGts(
        {SCHEMA_LOCATION: f"{PAGE_NAMESPACE} {PAGE_NAMESPACE}/pagecontent.xsd"},
        make.Metadata(make.Creator("kraken_readorder"), make.Created(now), make.LastChange(now)),
        make.Page(*regions, imageFilename=page.image, imageWidth=str(page.width), imageHeight=str(page.height)),
    )


def _alto_xml(page: Page, blocks: Blocks) -> etree._Element:
    make = ElementMaker(namespace=ALTO_NAMESPACE, nsmap={None: ALTO_NAMESPACE, "xsi": XSI})
    tags: dict[tuple[str, str], str] = {}

    def points(shape: Points) -> str:
        return " ".join(f"{point[0]:g} {point[1]:g}" for point in shape)

    def box(shape: Points) -> dict[str, str]:
        left, top, right, bottom = _bounds(shape)
        return {"HPOS": f"{left:g}", "VPOS": f"{top:g}", "WIDTH": f"{right - left:g}", "HEIGHT": f"{bottom - top:g}"}

    def element(name: str, prefix: str, item: Line | Region, shape: Points) -> etree._Element:
        made = make(name, {"ID": item.id, **box(shape)})
        if item.type:
            made.set("TAGREFS", tags.setdefault((prefix, item.type), f"{prefix}{len(tags) + 1}"))
        if item.polygon:
            made.append(make.Shape(make.Polygon(POINTS=points(item.polygon))))
        return made

    space = make.PrintSpace(box([(0, 0), (page.width or 0, page.height or 0)]))
    for region, lines in blocks:
        space.append(block := element("TextBlock", "BT", region, region.polygon))
        for line in lines:
            block.append(row := element("TextLine", "LT", line, _outline(line)))
            row.append(make.String(box(_outline(line)), CONTENT=line.text))
            if line.baseline:
                row.set("BASELINE", points(line.baseline))
    return make.alto(
        {SCHEMA_LOCATION: f"{ALTO_NAMESPACE} http://www.loc.gov/standards/alto/v4/alto-4-3.xsd"},
        make.Description(make.MeasurementUnit("pixel"), make.sourceImageInformation(make.fileName(page.image))),
        make.Tags(*(make.OtherTag(ID=tag, LABEL=label) for (_, label), tag in tags.items())),
        make.Layout(
            make.Page(space, ID="eSc_page_", PHYSICAL_IMG_NR="1", WIDTH=str(page.width), HEIGHT=str(page.height))
        ),
    )


WRITERS: dict[str, Callable[[Page, Blocks], etree._Element]] = {"page": _page_xml, "alto": _alto_xml}
