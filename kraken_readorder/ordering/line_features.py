"""The numbers that the network sees for each line. New ones go last, so that stored profiles can be padded."""

from __future__ import annotations

import numpy as np

from kraken_readorder.language.cheap import CheapScorer
from kraken_readorder.language.wording import FAMILIAR_ORDERS
from kraken_readorder.ordering.measures import Features, Measures, relative
from kraken_readorder.ordering.structure import drop, overlap, places

_SPELLING = (
    *("written", "digit_share", "all_capitals", "opens_upper", "opens_lower", "opens_caseless", "opens_digit"),
    *("ends_hyphen", "ends_stop", "ends_pause", "ends_letter", "ends_digit"),
)
_MARKS = ("ends_colon", "opens_reference", "opens_label", "numeral", "capital_after_signs", "ends_upper")


def _add_own(features: Features, measures: Measures) -> None:
    """The line's shape, its place among all lines, its text and its labels."""
    frame, length, spelling = measures.frame, measures.length, measures.spelling
    x0, x1, y, ones = frame.x0, frame.x1, frame.y, np.ones(len(length))
    left, right, top, bottom = x0.min(), x1.max(), y.min(), y.max()
    features.distances |= {
        "length": length,
        "height": frame.height,
        "above": frame.above,
        "below": frame.below,
        "rise": frame.y1 - frame.y0,
        "letter width": measures.letter_width,
        "from left": x0 - left,
        "from right": right - x1,
        "from top": y - top,
        "from bottom": bottom - y,
        "characters": spelling.characters / 8,
        "words": spelling.words / 2,
    }
    features.plain |= {
        "size": measures.size,
        "letter size": measures.letter_size,
        "relative length": relative(length, length) / 2,
        "has outline": frame.height > 0,
        "slope": 5 * frame.slope,
        "share left": (x0 - left) / (right - left + 1),
        "share right": (right - x1) / (right - left + 1),
        "share above": (y - top) / (bottom - top + 1),
        "has regions": ones * measures.has_regions,
        "vertical": ones * frame.direction.startswith("ttb"),
        "lines": ones * np.log(min(len(ones), 1000)) / 4,
        **{name: getattr(spelling, name) for name in _SPELLING},
        **{f"label {n}": cue for n, cue in enumerate(measures.labels.T)},
    }


def _add_margins(features: Features, measures: Measures) -> None:
    """Margins and gutters: how many lines share this line's edges, and how many pass just outside them."""
    x0, x1, rows = measures.frame.x0, measures.frame.x1, np.ptp(measures.frame.y) + 1
    starts, ends = np.sort(x0), np.sort(x1)
    for name, edges, x in (("start", starts, x0), ("end", ends, x1)):
        aligned = np.searchsorted(edges, x + 0.4) - np.searchsorted(edges, x - 0.4) - 1
        features.distances[f"aligned at {name}"] = aligned / 2
    for name, x in (("before", x0 - 0.6), ("middle", (x0 + x1) / 2), ("after", x1 + 0.6)):
        crossing = np.searchsorted(starts, x) - np.searchsorted(ends, x)
        features.plain[f"crossing {name}"] = np.minimum(crossing / rows, 2)


def _add_neighbours(features: Features, measures: Measures) -> None:
    frame, structure, lines = measures.frame, measures.structure, np.arange(len(measures.length))
    for name, other in (("up", structure.up), ("down", structure.down)):
        there, spacing = other >= 0, np.abs(drop(frame, lines, other))
        features.distances |= {
            f"{name} spacing": there * spacing,
            f"{name} start": there * (frame.x0[other] - frame.x0),
            f"{name} end": there * (frame.x1[other] - frame.x1),
        }
        features.plain |= {
            name: there,
            f"{name} beyond a spacing": there * np.tanh(3 * (spacing - 1)),
            f"{name} other region": there * (structure.region[other] != structure.region),
        }
    for name, other in (("left", structure.left), ("right", structure.right)):
        there = other >= 0
        features.distances |= {
            f"{name} gap": there * -overlap(frame, lines, other),
            f"{name} offset": there * 3 * drop(frame, lines, other),
        }
        features.plain |= {name: there, f"{name} other region": there * (structure.region[other] != structure.region)}


def _add_groups(features: Features, measures: Measures) -> None:
    frame = measures.frame
    for name, box, (before, after), known in (
        ("block", measures.block_box, places(measures.structure.block), True),
        ("region", measures.region_box, (measures.above_in_region, measures.below_in_region), measures.has_regions),
    ):
        features.distances |= {
            f"indent in {name}": known * (frame.x0 - box.left),
            f"room in {name}": known * (box.right - frame.x1),
            f"{name} width": known * (box.right - box.left),
            f"before in {name}": known * before / 2,
            f"after in {name}": known * after / 2,
        }
        features.plain |= {f"opens {name}": known * (before == 0), f"closes {name}": known * (after == 0)}


def _extra_space(measures: Measures) -> dict[str, np.ndarray]:
    """The steps to the lines above and below, against the usual step nearby. A slight gap may part two notes."""
    y, up, down = measures.frame.y0, measures.structure.up, measures.structure.down
    step = np.where(up >= 0, np.log(np.maximum(y - y[up], 0.05)), np.nan)
    nearby, above, below = [step], up, down
    for _ in range(3):
        nearby += [np.where(other >= 0, step[other], np.nan) for other in (above, below)]
        above, below = np.where(above >= 0, up[above], -1), np.where(below >= 0, down[below], -1)
    ordered = np.sort(nearby, axis=0)
    usual = ordered[np.maximum(np.isfinite(ordered).sum(axis=0) - 1, 0) // 2, np.arange(len(y))]
    extra = np.nan_to_num(np.arcsinh(5 * (step - usual))) / 1.5
    return {"extra space above": extra, "extra space below": (down >= 0) * extra[down]}


def _contrasts(measures: Measures) -> Features:
    """The line's own angle, and how its hand and its text compare with those around it."""
    frame, structure, spelling = measures.frame, measures.structure, measures.spelling
    lines, block, box = np.arange(len(measures.length)), structure.block, measures.column_box
    before, after = places(structure.column)
    ink = np.bincount(block, measures.length + 0.01)
    features = Features(
        {
            "own length": np.abs(frame.stroke),
            "indent in column": frame.x0 - box.left,
            "room in column": box.right - frame.x1,
            "before in column": before / 2,
            "after in column": after / 2,
            "in row": np.bincount(structure.row)[structure.row] - 1,
        },
        {
            "turned": 1 - measures.heading.real,
            "heading": 2 * measures.heading.imag,
            "hangs": frame.stands < 0,
            "block's size": 2 * measures.block_size,
            "block's letter size": 2 * measures.block_letter_size,
            "block's ink": ink[block] / ink.max(),
            "caption": measures.caption,
            **{name: getattr(spelling, name) for name in _MARKS},
        },
    )
    for name in ("up", "down", "left", "right"):
        other = getattr(structure, name)
        there = other >= 0
        features.plain |= {
            f"{name} size": there * np.tanh(2 * (measures.size[other] - measures.size)),
            f"{name} letter size": there * np.tanh(2 * (measures.letter_size[other] - measures.letter_size)),
        }
    below = structure.down >= 0
    features.plain |= {
        "rhymes with down": below * measures.rhyme(lines, structure.down),
        "opens like down": below * (spelling.opening[structure.down] == spelling.opening) * spelling.written,
    }
    features.plain |= _extra_space(measures)
    return features


def line_layout_features(measures: Measures) -> np.ndarray:
    """A row per line, from the layout and the look of the text."""
    layout = Features()
    for add in (_add_own, _add_margins, _add_neighbours, _add_groups):
        add(layout, measures)
    return np.ascontiguousarray(np.hstack([layout.table(), _contrasts(measures).table()]))


def line_text_features(count: int, scorer: CheapScorer | None) -> np.ndarray:
    """A row per line: whether it has text, and how much of that stands elsewhere too. Without a scorer, zeros."""
    features = np.zeros((count, 1 + len(FAMILIAR_ORDERS)), np.float32)
    if scorer:
        features[:] = np.column_stack([scorer.written, *scorer.wording.familiarity(scorer.counts)])
    return features
