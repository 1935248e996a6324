"""Other tools' reading orders, each called in its own package.

Each function imports its tool and returns a Prepare: given a page, its true direction and its context, that returns the
call to time. No tool has to detect the direction.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np

from kraken_readorder import Order, Page, Step, Stream
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.page import Context, Direction

Prepare = Callable[[Page, Direction, Context], Callable[[], Order]]
Sort = Callable[[np.ndarray], list[int]]
"""From rows of (left, top, right, bottom) to their indices in reading order."""

SPACING = 20
"""Pixels from one line to the next in the boxes that a Sort is given."""


def kraken() -> Prepare:
    import kraken.lib.segmentation  # noqa: F401  (imported here so that it counts as loading)

    from kraken_readorder.kraken_baseline import kraken_order

    return lambda page, direction, _context: partial(kraken_order, page, direction)


def paddlex() -> Prepare:
    from paddlex.inference.pipelines.layout_parsing.xycut_enhanced.xycuts import sort_by_xycut

    def sort(min_gap: int, boxes: np.ndarray) -> list[int]:
        found = [int(index) for index in sort_by_xycut(boxes, direction="horizontal", min_gap=min_gap)]
        return list(dict.fromkeys([*found, *range(len(boxes))]))  # It drops a box that starts on a cut.

    def prepare(page: Page, direction: Direction, _context: Context) -> Callable[[], Order]:
        """Its usual gap of 1 suits blocks. On bare lines it would cut columns into rows, so ask for a wider one."""
        return _by_boxes(partial(sort, 1 if page.regions else round(0.6 * SPACING)), page, direction)

    return prepare


def docling() -> Prepare:
    from docling.models.postprocessing.reading_order_rb import PageElement, ReadingOrderPredictor
    from docling_core.types.doc import CoordOrigin, DocItemLabel, Size

    predictor = ReadingOrderPredictor()

    def sort(boxes: np.ndarray) -> list[int]:
        width, height = boxes[:, 2:].max(axis=0).tolist()
        common = {
            "page_no": 1,
            "page_size": Size(width=width, height=height),
            "label": DocItemLabel.TEXT,
            "coord_origin": CoordOrigin.BOTTOMLEFT,
        }
        # It takes consecutive cids to be consecutive in a PDF's text, which shuffled lines are not.
        elements = [
            PageElement(cid=2 * n, l=left, t=height - top, r=right, b=height - bottom, **common)
            for n, (left, top, right, bottom) in enumerate(boxes.tolist())
        ]
        return [element.cid // 2 for element in predictor.predict_reading_order(elements)]

    return partial(_by_boxes, sort)


def _by_boxes(sort: Sort, page: Page, direction: Direction) -> Callable[[], Order]:
    """Sort the regions and then the lines of each, or all lines at once where there are no regions.

    These tools expect upright left-to-right boxes that do not overlap, which the outlines of handwriting are not. So
    they get the page turned, mirrored and deskewed as ours sees it, with each line half a spacing high.
    """
    frame = make_frame(page, direction)
    boxes = np.stack([frame.x0, frame.y - 0.5, np.maximum(frame.x1, frame.x0 + 0.2), frame.y], axis=1)
    boxes = np.round((boxes - np.tile(boxes[:, :2].min(axis=0), 2)) * SPACING).astype(int)
    places = {line.id: n for n, line in enumerate(frame.lines)}
    members = defaultdict(list)
    for line in page.lines:
        if line.id in places:
            members[line.region or line.id].append(places[line.id])
    groups = list(members.values())
    hulls = np.array([[*boxes[group, :2].min(axis=0), *boxes[group, 2:].max(axis=0)] for group in groups])

    def run() -> Order:
        ids = []
        for group in (groups[n] for n in sort(hulls)):
            ids += [frame.lines[group[n]].id for n in (sort(boxes[group]) if len(group) > 1 else [0])]
        ids += [line.id for line in page.lines if line.id not in places]
        return Order((Stream("main", tuple(map(Step, ids))),), direction)

    return run
