"""What an automatic segmenter does to a page in plain form: it joins, cuts, misses and invents lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.ordering.structure import find_structure
from kraken_readorder.page import Line
from kraken_readorder.training.corpus import Chain, Label, Labelled
from kraken_readorder.training.shapes import Shape


def _substituted(labelled: Labelled, pieces: Mapping[str, Sequence[Line]]) -> Labelled:
    """Each line named gives way to its pieces, or to none. The first piece has its id."""
    lines = [piece for line in labelled.page.lines for piece in pieces.get(line.id, [line])]
    ids = {line: [piece.id for piece in parts] for line, parts in pieces.items()}
    chains = [Chain([part for line in c.lines for part in ids.get(line, [line])], c.whole) for c in labelled.chains]
    chained, labels = {line for chain in labelled.chains for line in chain.lines}, dict(labelled.labels)
    for line, parts in ids.items():
        labels |= dict.fromkeys(parts[1:], labels[line]._replace(opens=False))
        chains += [Chain(parts, False)] * (len(parts) > 1 and line not in chained and bool(labels[line].classes))
    unsure = frozenset(part for line in labelled.unsure for part in ids.get(line, [line]))
    changed = replace(labelled.with_lines(lines), chains=chains, labels=labels, unsure=unsure)
    return changed if len(lines) > 1 else labelled


def without(labelled: Labelled, lines: Iterable[str]) -> Labelled:
    return _substituted(labelled, dict.fromkeys(lines, ()))


def missed(labelled: Labelled, rng: Random, share: float) -> Labelled:
    return without(labelled, (line.id for line in labelled.page.lines if rng.random() < share))


def cut(labelled: Labelled, rng: Random, share: float) -> Labelled:
    """That share of the spaces between words become gaps between lines."""
    pieces = {}
    for line in labelled.page.lines:
        spaces = [found.start() for found in re.finditer("(?<=.) (?=.)", line.text) if rng.random() < share]
        if spaces:
            shape, size = Shape.of(line), len(line.text)
            pieces[line.id] = [
                shape.part((first + 1) / size, last / size)
                .moved(1j * rng.gauss(0, 0.04))
                .on(line, id=line.id + f"+{n}" * bool(n), text=line.text[first + 1 : last])
                for n, (first, last) in enumerate(zip([-1, *spaces], [*spaces, size], strict=True))
            ]
    return _substituted(labelled, pieces)


def joined(labelled: Labelled, rng: Random, share: float) -> Labelled:
    """That share of the lines run on across a narrow gutter. The joined line stays in the more important text."""
    frame = make_frame(labelled.page, labelled.direction)
    right, pieces = find_structure(frame).right.tolist(), dict[str, list[Line]]()
    for line, other in ((frame.lines[n], frame.lines[m]) for n, m in enumerate(right) if m >= 0):
        first, second = Shape.of(line), Shape.of(other)
        gap = second.start - first.end
        if (
            abs(gap.real) < 2.5
            and abs(gap.imag) < 0.35
            and rng.random() < share
            and not {line.id, other.id} & {*pieces}
        ):
            kept, lost = (other, line) if labelled.is_main(other.id) > labelled.is_main(line.id) else (line, other)
            whole = Shape.of(kept)._replace(start=first.start, end=second.end)
            pieces[kept.id], pieces[lost.id] = [whole.on(kept, text=f"{line.text} {other.text}")], []
    return _substituted(labelled, pieces)


def with_crumbs(labelled: Labelled, rng: Random) -> Labelled:
    """Specks and strokes taken for lines, next to real ones. They may stand anywhere."""
    lines, crumbs = labelled.page.lines, []
    for n in range(rng.randint(1, 8)):
        near = rng.choice(lines)
        shape = Shape.of(near)
        start = rng.choice((shape.start - rng.uniform(0.8, 4), shape.end + rng.uniform(0.2, 4))) + 1j * rng.gauss(0, 1)
        crumb = Shape(start, start + rng.uniform(0.2, 1), 0.5, 0.15)
        crumbs.append(crumb.on(near, id=f"crumb{n}", text=near.text[: rng.choice((0, 0, 1, 2))], type=""))
    labels = {**labelled.labels, **{crumb.id: Label(("furniture", "note", "gloss")) for crumb in crumbs}}
    return replace(labelled.with_lines([*lines, *crumbs]), labels=labels)


def segmented(labelled: Labelled, rng: Random) -> Labelled:
    """The page with a random measure of each kind of damage."""
    labelled = joined(labelled, rng, rng.choice((0, 0.05, 0.2, 0.5)))
    labelled = cut(labelled, rng, rng.choice((0, 0.003, 0.015)))
    labelled = missed(labelled, rng, rng.choice((0, 0.01, 0.04)))
    return with_crumbs(labelled, rng) if rng.random() < 0.5 else labelled
