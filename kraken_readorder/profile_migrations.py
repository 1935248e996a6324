"""Bring the arrays of a stored profile to today's format. What a profile never saw starts with no weight."""

from __future__ import annotations

import re

import numpy as np

VERSION = 3
Stored = dict[str, np.ndarray]


def _with_zero_rows(matrix: np.ndarray, at: int, count: int) -> np.ndarray:
    return np.insert(matrix, [at] * count, 0, axis=0)


def _from_1(arrays: Stored) -> Stored:
    """Format 2 has four measures of shared wording after the pretrained model's 18."""
    widened = ("fusion/hidden", "fusion/direct")
    return {name: _with_zero_rows(array, 18, 4) if name in widened else array for name, array in arrays.items()}


def _network_from_2(arrays: Stored) -> Stored:
    """Format 3 has more features of lines and links, a fifth group of lines, and outputs for passages."""
    renames = {"layout/screen": "layout/prune", "layout/kind": "layout/class", ".verdict": ".tally"}
    arrays = {re.sub("|".join(map(re.escape, renames)), lambda old: renames[old[0]], n): a for n, a in arrays.items()}
    new_rows = {"lines": (90, 34), "prune.lines": (90, 34), "links": (42, 16), "prune.links": (42, 12)}
    for name, (at, count) in (new_rows | {f"round{n}.line": (404, 32) for n in range(5)}).items():
        arrays[f"layout/{name}"] = _with_zero_rows(arrays[f"layout/{name}"], at, count)
    for name, outputs in (("passage", 64), ("passage.kind", 13), ("passage.opens", 1)):
        arrays[f"layout/{name}"] = np.zeros((64, outputs), np.float32)
        arrays[f"layout/{name}.bias"] = np.zeros(outputs, np.float32)
    arrays["layout/passage.opens.bias"] -= 5  # No passage opens inside a path.
    return arrays


def _from_2(arrays: Stored) -> Stored:
    """A collection's counts and word vectors were heard beside the pretrained model. Now they are cheap models."""
    arrays = _network_from_2(arrays) if any(name.startswith("layout/") for name in arrays) else dict(arrays)
    for name, array in arrays.items():
        if name.startswith("characters/counts"):
            arrays[name] = array[:, 0]
    if "fusion/direct" in arrays:
        arrays["fusion/hidden"] = _with_zero_rows(arrays["fusion/hidden"][:22], 22, 1)
        arrays["fusion/direct"] = np.append(arrays["fusion/direct"][:22], np.float32(0.8))
    return arrays


def migrated(arrays: Stored, version: int) -> Stored:
    for step in (_from_1, _from_2)[version - 1 :]:
        arrays = step(arrays)
    return arrays
