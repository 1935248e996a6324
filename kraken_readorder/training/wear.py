"""Variants of a labelled page, as other hands, scanners and segmenters would have given it."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from kraken_readorder.page import Line
from kraken_readorder.training.corpus import Chain, Labelled


def _with_lines(labelled: Labelled, lines: list[Line]) -> Labelled:
    return replace(labelled, page=replace(labelled.page, lines=lines))


def unsteady(labelled: Labelled, rng: Random, amount: float) -> Labelled:
    """Jitter, shear and warp a generated page, whose lines have two baseline points and four corners."""
    noise = np.random.default_rng(rng.getrandbits(32))
    lines = labelled.page.lines
    points = np.array([[*line.baseline, *line.polygon] for line in lines])
    count, end = len(lines), np.array([0, 1, 0, 1, 1, 0])
    room = np.minimum(np.abs(points[:, 1, 0] - points[:, 0, 0]) / 4, 1)[:, None]
    points[:, :, 0] += (noise.normal(0, 0.16 * amount, (count, 2)) * room)[:, end]
    points[:, :, 1] += noise.normal(0, 0.045 * amount, (count, 1)) + noise.normal(0, 0.03 * amount, (count, 2))[:, end]
    spread = noise.normal(0, 0.13 * amount, (count, 2)) * np.ptp(points[:, :, 1], axis=1).clip(0, 1.5)[:, None]
    points[:, 2:, 1] += spread[:, [0, 0, 1, 1]] * (1, 1, 0.6, 0.6)
    points[:, :2, 1] += noise.normal(0, 0.025 * amount, (count, 1)) - rng.choice((0,) * 12 + (0.25, 0.5))
    x, y = points[:, :, 0].copy(), points[:, :, 1].copy()
    points[:, :, 0] += y * rng.gauss(0, 0.012 * amount)
    points[:, :, 1] += amount * rng.random() * 0.45 * np.sin(x / rng.uniform(10, 30) + y / 25 + rng.uniform(0, 6))
    return _with_lines(labelled, [replace(a, baseline=b[:2], polygon=b[2:]) for a, b in zip(lines, points.tolist())])


def stretched(labelled: Labelled, rng: Random) -> Labelled:
    factor = np.array([np.exp(rng.uniform(-0.35, 0.35)), 1])
    return _with_lines(
        labelled,
        [
            replace(
                line,
                baseline=(np.reshape(line.baseline, (-1, 2)) * factor).tolist(),
                polygon=(np.reshape(line.polygon, (-1, 2)) * factor).tolist(),
            )
            for line in labelled.page.lines
        ],
    )


def thinned(labelled: Labelled, rng: Random) -> Labelled:
    """A few lines are missed."""
    kept = {line.id: line for line in labelled.page.lines if rng.random() > 0.03}
    chains = [Chain([line for line in chain.lines if line in kept], chain.whole) for chain in labelled.chains]
    return replace(_with_lines(labelled, list(kept.values())), chains=chains) if len(kept) > 1 else labelled


def _regions(labelled: Labelled, rng: Random) -> Labelled:
    """Regions and types are often absent, untyped or coarser than the streams."""
    page, form = labelled.page, rng.choices(("bare", "typed", "untyped", "coarse", "loose"), (45, 33, 10, 6, 6))[0]
    if form == "bare":
        return labelled.bare()
    lines, regions = list(page.lines), page.regions
    if form != "typed" or rng.random() < 0.4:
        lines = [replace(line, type="") for line in lines]
    if form in ("untyped", "coarse"):
        name = rng.choice(("", "text"))
        regions = [replace(region, type=name) for region in regions]
    if form == "coarse" and regions:
        main = next((line.region for line in lines if labelled.kinds.get(line.id) == "main"), None)
        swallowed = {region.id for region in regions if rng.random() < 0.6}
        lines = [replace(line, region=main) if line.region in swallowed else line for line in lines]
    if form == "loose":
        lines = [replace(line, region=None) if rng.random() < 0.04 else line for line in lines]
    return replace(labelled, page=replace(page, lines=lines, regions=regions))


def worn(labelled: Labelled, rng: Random, needs_text: bool = False) -> Labelled:
    """The page with some of what it holds taken away."""
    if not needs_text and rng.random() < 0.15:
        labelled = thinned(labelled, rng)
    labelled = _regions(labelled, rng)
    lines = labelled.page.lines
    silent = 0 if needs_text else rng.choices((0, 0.05, 1), (76, 6, 18))[0]
    lines = [replace(line, text="") if rng.random() < silent else line for line in lines]
    missing = rng.choices(("nothing", "baseline", "polygon"), (88, 7, 5))[0]
    if missing != "nothing":
        share = rng.choice((1, 1, 0.1))
        lines = [
            replace(line, **{missing: ()}) if rng.random() < share and line.baseline and line.polygon else line  # type: ignore[arg-type]
            for line in lines
        ]
    return _with_lines(labelled, lines)
