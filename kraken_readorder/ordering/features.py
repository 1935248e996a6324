"""The numbers that the layout model sees, for each line and each candidate link."""

from __future__ import annotations

import numpy as np

from kraken_readorder.ordering.cues import label_cues, text_cues
from kraken_readorder.ordering.frame import Frame, weighted_median
from kraken_readorder.ordering.structure import Pairs, Structure, drop, group_boxes, overlap, places
from kraken_readorder.page import Page


def _table(distances: list[np.ndarray], plain: list[np.ndarray]) -> np.ndarray:
    """One column per feature. Distances are compressed, keeping detail near 0."""
    table = np.array(distances + plain, np.float32)
    table[: len(distances)] = np.arcsinh(2 * table[: len(distances)]) / 2
    return table.T


def _relative(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Log ratio to the page's usual value; 0 where the value is unknown."""
    known = values > 0
    if not known.any():
        return np.zeros(len(values))
    usual = weighted_median(values[known], weights[known] + 0.01)
    return np.clip(2 * np.log(np.where(known, values, usual) / usual), -4, 4)


def _numbered(labels: list[str]) -> np.ndarray:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])


class Features:
    def __init__(self, page: Page, frame: Frame, structure: Structure) -> None:
        self.frame, self.structure = frame, structure
        types = {region.id: region.type for region in page.regions}
        region_types = [types.get(line.region or "", "") for line in frame.lines]
        line_types = [line.type for line in frame.lines]
        self.types = np.array([label_cues(a, b) for a, b in zip(region_types, line_types)], np.float32)
        self.region_type, self.line_type = _numbered(region_types), _numbered(line_types)
        self.text = np.array([text_cues(line.text) for line in frame.lines], np.float32)
        self.length = frame.x1 - frame.x0
        self.letter = self.length / np.maximum(self.text[:, 0], 1) * self.text[:, 2]
        self.letter_size = _relative(self.letter, self.length)
        self.size = _relative(frame.height, self.length)
        self.block_box, self.region_box = group_boxes(frame, structure.block), group_boxes(frame, structure.region)
        self.region_places = places(structure.region)
        self.has_regions = bool(structure.region.any())

    def of_lines(self) -> np.ndarray:
        frame, structure, length = self.frame, self.structure, self.length
        x0, x1, y, count = frame.x0, frame.x1, frame.y, len(frame.lines)
        everyone, ones = np.arange(count), np.ones(count)
        left, right, top, bottom = x0.min(), x1.max(), y.min(), y.max()
        distances = [length, frame.height, frame.above, frame.below, frame.y1 - frame.y0, self.letter]
        distances += [x0 - left, right - x1, y - top, bottom - y, self.text[:, 0] / 8, self.text[:, 1] / 2]
        plain = [self.size, self.letter_size, _relative(length, length) / 2, frame.height > 0, 5 * frame.slope]
        plain += [(x0 - left) / (right - left + 1), (right - x1) / (right - left + 1), (y - top) / (bottom - top + 1)]
        plain += [
            ones * self.has_regions,
            ones * frame.direction.startswith("ttb"),
            ones * np.log(min(count, 1000)) / 4,
        ]
        plain += [*self.text[:, 2:].T, *self.types.T]
        # Margins and gutters: how many lines share this line's edges, and how many pass just outside them.
        starts, ends = np.sort(x0), np.sort(x1)
        for edges, x in ((starts, x0), (ends, x1)):
            distances.append((np.searchsorted(edges, x + 0.4) - np.searchsorted(edges, x - 0.4) - 1) / 2)
        crossing = [np.searchsorted(starts, x) - np.searchsorted(ends, x) for x in (x0 - 0.6, (x0 + x1) / 2, x1 + 0.6)]
        plain += [np.minimum(lines / (bottom - top + 1), 2) for lines in crossing]
        for other in (structure.up, structure.down):
            there = other >= 0
            fall = np.abs(drop(frame, everyone, other))
            distances += [there * fall, there * (x0[other] - x0), there * (x1[other] - x1)]
            plain += [there, there * np.tanh(3 * (fall - 1)), there * (structure.region[other] != structure.region)]
        for other in (structure.left, structure.right):
            there = other >= 0
            distances += [there * -overlap(frame, everyone, other), there * 3 * drop(frame, everyone, other)]
            plain += [there, there * (structure.region[other] != structure.region)]
        for box, (before, after), known in (
            (self.block_box, places(structure.block), True),
            (self.region_box, self.region_places, self.has_regions),
        ):
            distances += [known * d for d in (x0 - box[0], box[1] - x1, box[1] - box[0], before / 2, after / 2)]
            plain += [known * (before == 0), known * (after == 0)]
        return np.ascontiguousarray(_table(distances, plain))

    def _closeness(self, pairs: Pairs, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        """1 / steps for the links that are among the pairs, else 0."""
        count = len(self.frame.lines)
        codes, wanted = np.append(pairs[0] * count + pairs[1], count * count), u * count + v
        at = np.searchsorted(codes, wanted)
        return (codes[at] == wanted) / np.append(pairs[2], 1)[at]

    def next_in_region(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        region, place = self.structure.region, self.region_places[0]
        return (region[u] == region[v]) & (place[v] - place[u] == 1) & self.has_regions

    def of_links(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        frame, structure = self.frame, self.structure
        u0, u1, v0, v1 = frame.x0[u], frame.x1[u], frame.x0[v], frame.x1[v]
        fall, shared = drop(frame, u, v), overlap(frame, u, v)
        same_region = (structure.region[u] == structure.region[v]) & self.has_regions
        steps = self.region_places[0][v] - self.region_places[0][u]
        distances = [fall, frame.y0[v] - frame.y1[u], v0 - u0, v1 - u1, v0 - u1, v1 - u0, (v0 + v1 - u0 - u1) / 2]
        distances += [shared, same_region * steps]
        for box, known in ((self.block_box, True), (self.region_box, self.has_regions)):
            a, b = box[:, u] * known, box[:, v] * known
            distances += [b[0] - a[0], b[0] - a[1], b[1] - a[1], b[2] - a[2], b[2] - a[3], b[3] - a[3]]
        plain = [
            np.tanh(3 * fall),
            np.tanh(3 * (fall - 1)),
            np.tanh(np.abs(v0 - u0)),
            np.maximum(shared, 0) / (u1 - u0 + 0.1),
            np.maximum(shared, 0) / (v1 - v0 + 0.1),
            np.abs(self.size[u] - self.size[v]),
            np.abs(self.letter_size[u] - self.letter_size[v]),
            self._closeness(structure.stacked, u, v),
            self._closeness(structure.abreast, u, v),
            structure.down[u] == v,
            structure.up[v] == u,
            structure.right[u] == v,
            structure.left[v] == u,
            (structure.down[u] >= 0) & (structure.row[structure.down[u]] == structure.row[v]),
            (structure.up[v] >= 0) & (structure.row[structure.up[v]] == structure.row[u]),
            structure.row[u] == structure.row[v],
            structure.block[u] == structure.block[v],
            same_region,
            self.next_in_region(u, v),
            self.region_type[u] != self.region_type[v],
            self.line_type[u] != self.line_type[v],
        ]
        return _table(distances, plain)
