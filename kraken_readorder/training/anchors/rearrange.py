"""Real pages whose notes are moved beside their lines, as most books have them.

The one real source lets its notes drift far from their lemmas. Its wording, in the commoner layout, teaches how little
a chance likeness of words counts against a note's place.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import median

from kraken_readorder.page import Line, Passage
from kraken_readorder.training.anchors.examples import Glossed, order_of


def _moved(line: Line, right: float, down: float) -> Line:
    baseline, polygon = ([(x + right, y + down) for x, y in points] for points in (line.baseline, line.polygon))
    return replace(line, baseline=baseline, polygon=polygon)


def with_notes_beside(glossed: Glossed, seed: int) -> Glossed:
    """Some of the page's notes, cut short, and some of its glosses, as notes in the margins."""
    rng = Random(seed)
    lines = {line.id: line for line in glossed.page.lines}
    main, *asides = glossed.order.passages
    kept = [lines[line] for line in main.lines]
    spacing = median(b.baseline[0][1] - a.baseline[0][1] for a, b in pairwise(kept))
    edges = min(line.baseline[0][0] for line in kept), max(line.baseline[-1][0] for line in kept)
    shares = {"note": rng.uniform(0.3, 1), "gloss": rng.choice((0, 0.05, 0.15))}
    chosen = [(p, lines[p.anchor.line]) for p in asides if p.anchor and rng.random() < shares[p.kind]]
    offset, scatter, free = rng.gauss(-0.1, 0.15), rng.uniform(0.1, 0.3), [-spacing, -spacing]
    notes = []
    for passage, target in sorted(chosen, key=lambda pair: pair[1].baseline[0][1]):
        side = rng.randrange(2)
        own = [lines[line] for line in passage.lines[: rng.choice((2, 3, 4, 6))]]
        astray = rng.gauss(-0.5, rng.choice((1, 3))) if rng.random() < 0.15 else rng.gauss(offset, scatter)
        wanted = target.baseline[-side][1] + spacing * astray
        if free[side] > wanted + 1.5 * spacing:
            continue
        left, right = min(line.baseline[0][0] for line in own), max(line.baseline[-1][0] for line in own)
        shift = edges[1] + spacing / 2 - left if side else edges[0] - spacing / 2 - right
        kept += [_moved(line, shift, max(wanted, free[side]) - own[0].baseline[0][1]) for line in own]
        free[side] = kept[-1].baseline[0][1] + spacing / 2
        notes.append(Passage("note", tuple(line.id for line in own), passage.anchor))
    return Glossed(replace(glossed.page, lines=kept), order_of(main.lines, notes))
