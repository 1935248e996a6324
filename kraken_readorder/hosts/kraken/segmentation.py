"""Order kraken's containers in Python: a `Segmentation`, or the lines that its segmenters hand to an order function."""

from __future__ import annotations

import copy
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from statistics import mode
from typing import TYPE_CHECKING, Any

from kraken_readorder.errors import InputError
from kraken_readorder.formats import split
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Context, Direction, Line, Order, Page, Points, Region
from kraken_readorder.settings import Method, Settings

if TYPE_CHECKING:
    from kraken import containers

TEXT_DIRECTIONS: dict[str, Direction] = {
    "horizontal-lr": "ltr",
    "horizontal-rl": "rtl",
    "vertical-lr": "ttb-ltr",
    "vertical-rl": "ttb-rtl",
}
_BASE_DIRECTIONS: dict[str | None, Direction] = {"L": "ltr", "R": "rtl"}
_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN"}


def order_segmentation(
    segmentation: containers.Segmentation, orderer: Orderer | None = None, *, context: Context = ()
) -> containers.Segmentation:
    """A copy with its lines stream after stream. Without an `orderer`, the default settings apply.

    The orderer's direction comes first, then the segmentation's unless that is kraken's default, then detection.
    `context` is other pages of the book, as `Orderer.order` takes them.
    """
    orderer = orderer or _default_orderer("semantic")
    stated = None if segmentation.text_direction == "horizontal-lr" else TEXT_DIRECTIONS[segmentation.text_direction]
    order = orderer.order(to_page(segmentation), direction=orderer.settings.direction or stated, context=context)
    return apply_order(segmentation, order)


def reading_order(
    lines: Sequence[containers.ocr_line],
    text_direction: str = "lr",
    regions: Sequence[containers.Region] | None = None,
    *,
    orderer: Orderer | None = None,
) -> list[int]:
    """Indices of `lines` in reading order. Fits kraken's `baseline_ro_fn` and `bbox_ro_fn`, where there is no text yet.

    Each region's lines stay together: regions cannot be split from here, and kraken would write one twice.
    Kraken passes on only the end of its text direction: "lr" may be its default, "rl" may be horizontal or vertical.
    """
    orderer = orderer or _default_orderer("layout")
    page = _page(lines, regions or ())
    stated: Direction | None = None
    if text_direction == "rl":
        stated = "ttb-rtl" if _is_vertical(page) else "rtl"
    index = {line.id: number for number, line in enumerate(lines)}
    stretches: dict[str | int, list[int]] = {}
    for name in orderer.order(page, direction=orderer.settings.direction or stated).lines:
        number = index[name]
        stretches.setdefault(page.lines[number].region or number, []).append(number)
    return [number for stretch in stretches.values() for number in stretch]


def to_page(segmentation: containers.Segmentation) -> Page:
    """The segmentation as `Orderer.order` takes it, for callers who want the streams, roles and confidences."""
    return _page(segmentation.lines, [region for group in segmentation.regions.values() for region in group])


def apply_order(segmentation: containers.Segmentation, order: Order) -> containers.Segmentation:
    """A copy in that order, which kraken's serializer writes validly.

    The serializer needs each region's lines in one stretch, so regions are split as in our files, and lines without
    a region get one. `line_orders` is emptied: its indices would be stale, and several make invalid ALTO.
    """
    from kraken import containers

    lines = {line.id: line for line in to_page(segmentation).lines}
    if sorted(order.lines) != sorted(line.id for line in segmentation.lines):
        raise InputError("the order does not have every line of the segmentation exactly once")
    records = {record.id: copy.copy(record) for record in segmentation.lines}
    regions = {kind: list(group) for kind, group in segmentation.regions.items()}
    sources = {region.id: (kind, region) for kind, group in regions.items() for region in group}
    blank = ("text", containers.Region(id="region", boundary=[]))
    numbers = count(2)
    for stream in split.plan(order, {line.id: line.region for line in lines.values()}):
        for piece in stream:
            if piece.stays:
                continue
            kind, source = sources.get(piece.source, blank)
            names = (f"{source.id}_part{number}" for number in numbers)
            name = next(name for name in names if name not in sources and name not in lines)
            outline = split.outline([lines[line] for line in piece.lines]) or source.boundary
            regions.setdefault(kind, []).append(replace(source, id=name, boundary=outline))
            for line in piece.lines:
                records[line].regions = [name]
    return replace(segmentation, lines=[records[line] for line in order.lines], regions=regions, line_orders=[])


def in_logical_order(record: containers.ocr_record) -> containers.ocr_record:
    """The record with its letters and their cuts in the order in which they are read.

    Without `--base-dir`, kraken leaves them in display order, which reverses Arabic and Hebrew.
    """
    if _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, record.prediction)):
        return record  # Kraken would compute every cut again, and change nothing.
    logical = record.logical_order()
    logical.language = record.language  # which kraken does not carry over
    return logical


@cache
def _default_orderer(method: Method) -> Orderer:
    return Orderer(Settings(method=method))


def _page(lines: Sequence[containers.ocr_line], regions: Iterable[containers.Region]) -> Page:
    known = {region.id: Region(region.id, _type(region), _points(region.boundary)) for region in regions}
    base_dir = mode(line.base_dir for line in lines) if lines else None
    return Page(tuple(_line(line, known) for line in lines), tuple(known.values()), _BASE_DIRECTIONS.get(base_dir))


def _line(line: containers.ocr_line, regions: dict[str, Region]) -> Line:
    polygon = getattr(line, "boundary", None)
    if getattr(line, "bbox", None) is not None:
        left, top, right, bottom = line.bbox
        polygon = [(left, top), (right, top), (right, bottom), (left, bottom)]
    region = line.regions[0] if line.regions and line.regions[0] in regions else None  # the one that kraken writes
    baseline = _points(getattr(line, "baseline", None))
    text = in_logical_order(line).prediction if hasattr(line, "prediction") else line.text or ""
    return Line(line.id, text, baseline, _points(polygon), region, _type(line))


def _points(points: Any) -> Points:
    return () if points is None else tuple((float(x), float(y)) for x, y in points)


def _type(member: containers.ocr_line | containers.Region) -> str:
    return next((tag.get("type") or "" for tag in (member.tags or {}).get("type", ())), "")


def _is_vertical(page: Page) -> bool:
    shapes = [list(zip(*points, strict=True)) for line in page.lines if (points := line.baseline or line.polygon)]
    return sum(max(ys) - min(ys) for _, ys in shapes) > sum(max(xs) - min(xs) for xs, _ in shapes)
