"""Variants of a labelled page, as other hands, scanners and segmenters would have given it."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from kraken_readorder.page import Region
from kraken_readorder.training import damage
from kraken_readorder.training.corpus import Chain, Label, Labelled
from kraken_readorder.training.shapes import Shape
from kraken_readorder.training.synthetic.prose import misread


def unsteady(labelled: Labelled, rng: Random, amount: float) -> Labelled:
    """Jitter, shear and warp a page in plain form."""
    noise = np.random.default_rng(rng.getrandbits(32))
    lines = labelled.page.lines
    points = np.array([[*line.baseline, *line.polygon] for line in lines])
    count, end = len(lines), np.array([0, 1, 0, 1, 1, 0])
    room = np.minimum(np.abs(points[:, 1, 0] - points[:, 0, 0]) / 4, 1)[:, None]
    points[:, :, 0] += (noise.normal(0, 0.16 * amount, (count, 2)) * room)[:, end]
    points[:, :, 1] += noise.normal(0, 0.045 * amount, (count, 1)) + noise.normal(0, 0.03 * amount, (count, 2))[:, end]
    spread = noise.normal(0, 0.13 * amount, (count, 2)) * np.ptp(points[:, :, 1], axis=1).clip(0, 1.3)[:, None]
    points[:, 2:, 1] += spread[:, [0, 0, 1, 1]] * (1, 1, 0.6, 0.6)
    points[:, :2, 1] += noise.normal(0, 0.025 * amount, (count, 1)) - rng.choice((0,) * 12 + (0.25, 0.5))
    x, y = points[:, :, 0].copy(), points[:, :, 1].copy()
    points[:, :, 0] += y * rng.gauss(0, 0.012 * amount)
    points[:, :, 1] += amount * rng.random() * 0.45 * np.sin(x / rng.uniform(10, 30) + y / 25 + rng.uniform(0, 6))
    return labelled.with_lines(
        [replace(a, baseline=b[:2], polygon=b[2:]) for a, b in zip(lines, points.tolist(), strict=True)]
    )


def stretched(labelled: Labelled, rng: Random) -> Labelled:
    """A page in plain form, in a wider or narrower hand, with taller or flatter outlines."""
    wider, taller = np.exp(rng.uniform(-0.35, 0.35)), np.exp(rng.uniform(-0.3, 0.2))
    lines = []
    for line in labelled.page.lines:
        start, end, above, below, fill = Shape.of(line)
        start, end = (complex(point.real * wider, point.imag) for point in (start, end))
        lines.append(Shape(start, end, above * taller, below * taller, fill).on(line))
    return labelled.with_lines(lines)


def in_columns(labelled: Labelled, rng: Random) -> Labelled:
    """A page in plain form that has one column, cut into several that stand close. Any other page stays as it is."""
    shapes = {line.id: Shape.of(line) for line in labelled.page.lines}
    chain = max(labelled.chains, key=lambda chain: len(chain.lines), default=Chain([], False))
    rows = np.array([shapes[line].start.imag for line in chain.lines])
    if len(rows) < 14 or np.diff(rows).min() < -0.5:
        return labelled
    left = np.quantile([shapes[line].start.real for line in chain.lines], 0.1)
    right = np.quantile([shapes[line].end.real for line in chain.lines], 0.92)
    count = 2 if len(rows) < 30 else rng.choice((2, 2, 3))
    gutter = rng.choice((rng.uniform(-0.1, 0.5), rng.uniform(0.3, 2)))
    tops = [-(-len(rows) // count) * n for n in range(count)]
    lines, own_regions = [], rng.random() < 0.5
    by_id = {line.id: line for line in labelled.page.lines}
    for n, line in enumerate(chain.lines):
        column = sum(top <= n for top in tops) - 1
        shape = shapes[line].moved(complex(column * (right - left + gutter), rows[0] - rows[tops[column]]))
        lines.append(shape.on(by_id[line], region=f"column{column * own_regions}"))
    page = replace(labelled.page, lines=lines, regions=[Region(f"column{n}", "MainZone") for n in range(count)])
    return replace(labelled, page=page, chains=[chain])


def cropped(labelled: Labelled, rng: Random) -> Labelled:
    """A page in plain form without its lower or upper part, as if its text were shorter."""
    heights = {line.id: line.baseline[0][1] for line in labelled.page.lines}
    edge, side = rng.choice(list(heights.values())) + 0.5, rng.choice((1, 1, -1))
    kept = {line for line, y in heights.items() if side * (edge - y) > 0}
    if sum(map(labelled.is_main, kept)) < 5:
        return labelled
    return damage.without(labelled, heights.keys() - kept)


def with_other_regions(labelled: Labelled, rng: Random) -> Labelled:
    """Regions and types are often absent, untyped, or coarser than the streams."""
    page, form = labelled.page, rng.choices(("bare", "typed", "untyped", "coarse", "loose"), (45, 28, 10, 11, 6))[0]
    if form == "bare":
        return labelled.bare()
    lines, regions = list(page.lines), page.regions
    if form != "typed" or rng.random() < 0.4:
        lines = [replace(line, type="") for line in lines]
    if form in ("untyped", "coarse"):
        name = rng.choice(("", "text", "text"))
        regions = [replace(region, type=name) for region in regions]
    if form == "coarse" and regions:
        main, share = next((line.region for line in lines if labelled.is_main(line.id)), None), rng.choice((0.5, 0.9))
        swallowed = {region.id for region in regions if rng.random() < share}
        lines = [replace(line, region=main) if line.region in swallowed else line for line in lines]
    if form == "loose" or (form == "coarse" and rng.random() < 0.5):
        stray = {True: 0.02, False: rng.choice((0.04, 0.4))}
        lines = [replace(a, region=None) if rng.random() < stray[labelled.is_main(a.id)] else a for a in lines]
    return replace(labelled, page=replace(page, lines=lines, regions=regions))


def with_aside_by_label(labelled: Labelled, rng: Random) -> Labelled:
    """Some of the main text becomes an aside by its type alone: what a person labelled counts above its looks."""
    chains = [chain for chain in labelled.chains if len(chain.lines) > 5 and labelled.is_main(chain.lines[0])]
    if not chains or not any(region.type not in ("", "text") for region in labelled.page.regions):
        return labelled
    chain, texts = rng.choice(chains), {line.id: line.text for line in labelled.page.lines}
    region = Region("aside", rng.choice(("MarginTextZone", "marginalia", "footnote")))
    if rng.random() < 0.5:
        taken = sorted(chain.lines, key=lambda line: len(texts[line]) * rng.uniform(0.5, 1))[: rng.randint(1, 2)]
        changes, label, added = {"type": "InterlinearLine"}, Label(("gloss",), ("gloss",), True), []
    else:
        count = rng.choice((1, 2, rng.randrange(2, len(chain.lines))))
        taken = list(chain.lines[:count] if count < 3 and rng.random() < 0.5 else chain.lines[-count:])
        changes, label, added = {"region": region.id, "type": ""}, Label(("note",)), [Chain(taken, False)]
    lines = [replace(line, **changes) if line.id in taken else line for line in labelled.page.lines]  # type: ignore[arg-type]
    kept = [Chain([line for line in other.lines if line not in taken], other.whole) for other in labelled.chains]
    page = replace(labelled.page, lines=lines, regions=[*labelled.page.regions, region])
    return replace(labelled, page=page, chains=kept + added, labels={**labelled.labels, **dict.fromkeys(taken, label)})


def with_worse_text(labelled: Labelled, rng: Random) -> Labelled:
    """Some or all of the text is misread or missing."""
    silent, errors = rng.choices((0, 0.05, 1), (84, 6, 10))[0], rng.choice((0, 0, 0, 0.04, 0.04, 0.15))
    lines = labelled.page.lines
    return labelled.with_lines(
        [replace(a, text=misread(a.text, errors, rng) * (rng.random() >= silent)) for a in lines]
    )


def with_fewer_shapes(labelled: Labelled, rng: Random, boxes: bool = False) -> Labelled:
    """Some or all lines lack a baseline or an outline, or have their baseline drawn backwards."""
    fault = "baseline" if boxes else rng.choices(("none", "baseline", "polygon", "backwards"), (85, 7, 5, 3))[0]
    share = 0.1 if fault == "backwards" else rng.choice((1, 1, 1 if boxes else 0.1))
    lines = list(labelled.page.lines)
    for n, line in enumerate(lines):
        if fault != "none" and rng.random() < share and line.baseline and line.polygon:
            baseline = {"baseline": (), "backwards": line.baseline[::-1]}.get(fault, line.baseline)
            lines[n] = replace(line, baseline=baseline, polygon=() if fault == "polygon" else line.polygon)
    return labelled.with_lines(lines)
