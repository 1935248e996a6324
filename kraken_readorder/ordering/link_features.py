"""The numbers that the network sees for each link u → v. New ones go last, so that stored profiles can be padded."""

from __future__ import annotations

import numpy as np

from kraken_readorder.language.cheap import CheapScorer
from kraken_readorder.language.wording import SHARED_ORDERS
from kraken_readorder.ordering.measures import Features, Measures
from kraken_readorder.ordering.strips import Pairs
from kraken_readorder.ordering.structure import drop, overlap


def _closeness(pairs: Pairs, count: int, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """1 / steps for the links that are among the pairs, else 0."""
    codes, wanted = np.append(pairs.earlier * count + pairs.later, count * count), u * count + v
    at = np.searchsorted(codes, wanted)
    return (codes[at] == wanted) / np.append(pairs.steps, 1)[at]


def _positions(measures: Measures, u: np.ndarray, v: np.ndarray) -> Features:
    frame, structure, count = measures.frame, measures.structure, len(measures.length)
    u0, u1, v0, v1 = frame.x0[u], frame.x1[u], frame.x0[v], frame.x1[v]
    fall, shared = drop(frame, u, v), overlap(frame, u, v)
    same_region = (structure.region[u] == structure.region[v]) & measures.has_regions
    distances = {
        "fall": fall,
        "end to start, down": frame.y0[v] - frame.y1[u],
        "start to start": v0 - u0,
        "end to end": v1 - u1,
        "end to start": v0 - u1,
        "start to end": v1 - u0,
        "middle to middle": (v0 + v1 - u0 - u1) / 2,
        "shared width": shared,
        "steps in region": same_region * (measures.above_in_region[v] - measures.above_in_region[u]),
    }
    for name, box, known in (
        ("block", measures.block_box, True),
        ("region", measures.region_box, measures.has_regions),
    ):
        for of_u, of_v in (
            *(("left", "left"), ("right", "left"), ("right", "right")),
            *(("top", "top"), ("bottom", "top"), ("bottom", "bottom")),
        ):
            distances[f"{name} {of_u} to {of_v}"] = known * (getattr(box, of_v)[v] - getattr(box, of_u)[u])
    row, down, up = structure.row, structure.down[u], structure.up[v]
    plain = {
        "lower": np.tanh(3 * fall),
        "lower than a spacing": np.tanh(3 * (fall - 1)),
        "unaligned": np.tanh(np.abs(v0 - u0)),
        "share of u": np.maximum(shared, 0) / (u1 - u0 + 0.1),
        "share of v": np.maximum(shared, 0) / (v1 - v0 + 0.1),
        "other size": np.abs(measures.size[u] - measures.size[v]),
        "other letter size": np.abs(measures.letter_size[u] - measures.letter_size[v]),
        "stacked": _closeness(structure.stacked, count, u, v),
        "abreast": _closeness(structure.abreast, count, u, v),
        "v is down": down == v,
        "u is up": up == u,
        "v is right": structure.right[u] == v,
        "u is left": structure.left[v] == u,
        "v in next row": (down >= 0) & (row[down] == row[v]),
        "u in previous row": (up >= 0) & (row[up] == row[u]),
        "same row": row[u] == row[v],
        "same block": structure.block[u] == structure.block[v],
        "same region": same_region,
        "next in region": measures.next_in_region(u, v),
        "other region type": measures.region_type[u] != measures.region_type[v],
        "other line type": measures.line_type[u] != measures.line_type[v],
    }
    return Features(distances, plain)


def _bearings(measures: Measures, u: np.ndarray, v: np.ndarray) -> Features:
    """The way to v as u's own writer would see it, however u is turned, and how their columns and hands compare."""
    frame, structure, column = measures.frame, measures.structure, measures.column_box
    back, middle = measures.heading[u].conj(), frame.origin + frame.stroke / 2
    to_start, to_middle = (frame.origin[v] - frame.origin[u]) * back, (middle[v] - middle[u]) * back
    down = structure.down[u]
    distances = {
        "along": to_start.real,
        "across": to_middle.imag,
        "across, by the letters": to_middle.imag * frame.stands[u],
        "column right to left": column.left[v] - column.right[u],
        "column bottom to top": column.top[v] - column.bottom[u],
    }
    plain = {
        "other heading": np.abs(measures.heading[u] - measures.heading[v]) * 2,
        "same column": structure.column[u] == structure.column[v],
        "v is second down": (down >= 0) & (structure.down[down] == v),
        "other block size": 2 * np.abs(measures.block_size[u] - measures.block_size[v]),
        "other block letter size": 2 * np.abs(measures.block_letter_size[u] - measures.block_letter_size[v]),
        "rhyme": measures.rhyme(u, v),
    }
    return Features(distances, plain)


def layout_features(measures: Measures, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """A row per link, from the layout and the look of the text."""
    return np.hstack([_positions(measures, u, v).table(), _bearings(measures, u, v).table()])


def wording_features(measures: Measures, scorer: CheapScorer | None, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """A row per link: whether the blocks that it joins share a subject, and the columns a language."""
    features = np.zeros((len(u), len(SHARED_ORDERS) + 2), np.float32)
    if scorer:
        wording, structure = scorer.wording, measures.structure
        gaps = (3 * wording.language_gap(group, u, v) for group in (structure.block, structure.column))
        features[:] = np.column_stack([*wording.between_groups(structure.block, u, v), *gaps])
    return features
