"""What the features of lines and of links are both made from."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from kraken_readorder.labels import is_caption
from kraken_readorder.ordering.cues import Spelling, label_cues, spelling
from kraken_readorder.ordering.frame import Frame, weighted_median
from kraken_readorder.ordering.structure import find_structure, group_boxes, places
from kraken_readorder.page import Page


@dataclass
class Features:
    """Named columns. The network's weights follow their sequence: first the distances, then the plain values.

    Distances are in line spacings, and get compressed with their detail near 0 kept.
    """

    distances: dict[str, np.ndarray] = field(default_factory=dict)
    plain: dict[str, np.ndarray] = field(default_factory=dict)

    def table(self) -> np.ndarray:
        columns, count = np.array([*self.distances.values(), *self.plain.values()], np.float32), len(self.distances)
        columns[:count] = np.arcsinh(2 * columns[:count]) / 2
        return columns.T


def relative(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Twice the log ratio to the page's usual value; 0 where the value is unknown."""
    known = values > 0
    if not known.any():
        return np.zeros(len(values))
    usual = weighted_median(values[known], weights[known] + 0.01)
    return np.clip(2 * np.log(np.where(known, values, usual) / usual), -4, 4)


def _numbered(labels: list[str]) -> np.ndarray:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])


class Measures:
    """Arrays with a value for each line of the frame. `spelling` has one such array in each field."""

    def __init__(self, page: Page, frame: Frame) -> None:
        self.frame, self.structure = frame, (structure := find_structure(frame))
        types = {region.id: region.type for region in page.regions}
        region_types = [types.get(line.region or "", "") for line in frame.lines]
        line_types = [line.type for line in frame.lines]
        self.labels = np.array(list(map(label_cues, region_types, line_types)), np.float32)
        self.caption = np.array(list(map(is_caption, region_types)))
        self.region_type, self.line_type = _numbered(region_types), _numbered(line_types)
        self.spelling = Spelling(*np.array([spelling(line.text) for line in frame.lines], np.float32).T)
        self.length = frame.x1 - frame.x0
        self.letter_width = self.length / np.maximum(self.spelling.characters, 1) * self.spelling.written
        self.letter_size = relative(self.letter_width, self.length)
        self.size = relative(frame.height, self.length)
        self.heading = frame.heading
        self.block_box, self.region_box = group_boxes(frame, structure.block), group_boxes(frame, structure.region)
        self.column_box = group_boxes(frame, structure.column)
        self.above_in_region, self.below_in_region = places(structure.region)
        self.has_regions = bool(structure.region.any())
        self.block_size = self.group_mean(structure.block, self.size)
        self.block_letter_size = self.group_mean(structure.block, self.letter_size)

    def group_mean(self, group: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For each line, the mean over its group, in which long lines count most."""
        weights = self.length + 0.01
        return (np.bincount(group, values * weights) / np.bincount(group, weights))[group]

    def rhyme(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        return (self.spelling.ending[u] == self.spelling.ending[v]) * self.spelling.written[u]

    def next_in_region(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        region, place = self.structure.region, self.above_in_region
        return (region[u] == region[v]) & (place[v] - place[u] == 1) & self.has_regions
