"""The pages that training sees: real and generated ones, each augmented and given a context or none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from kraken_readorder.training import augment, damage
from kraken_readorder.training.books import Book
from kraken_readorder.training.corpus import Labelled
from kraken_readorder.training.shapes import plain_form
from kraken_readorder.training.synthetic import books, multistream
from kraken_readorder.training.synthetic.pages import MULTISTREAM, generate
from kraken_readorder.training.synthetic.prose import Manner, Prose, misread

Neighbours = Sequence[Sequence[str]]
NEED_TEXT = {layout.__name__ for layout in MULTISTREAM}
LOOK_PLAIN = {layout.__name__ for layout in (multistream.grid, multistream.interlinear, multistream.parallel)}
SHARE_BY_LAYOUT = 0.22
"""So many of the pages are shown without text scores, as `--method layout` sees them."""
SHARE_AS_EVEN_AS_A_GRID = 0.2
"""Of plain columns. Without them, evenness alone would pass for a sign that rows are read across."""


class Lesson(NamedTuple):
    """A page, and the lines of its context. With None for a context, the text models are not heard at all."""

    labelled: Labelled
    context: list[str] | None


def _quotations(labelled: Labelled, rng: Random) -> list[str]:
    """Some of the page's junctions inside lines, as in a book of formulas or another copy of the text."""
    texts, share = {line.id: line.text for line in labelled.page.lines}, rng.uniform(0.3, 1)
    links = [link for chain in labelled.chains for link in pairwise(chain.lines) if rng.random() < share]
    return [f"{texts[u][-15:]} {texts[v][:15]}".replace("- ", "") for u, v in links]


def _context(labelled: Labelled, neighbours: Neighbours, library: Sequence[Book], rng: Random) -> list[str]:
    """All the neighbours, some or none. A folder may also hold other books."""
    count = min(len(neighbours), rng.choice((0, 0, 1, 4, 8, 8, 8)))
    lines = [line for page in rng.sample(neighbours, count) for line in page]
    if library and rng.random() < 0.12:
        foreign = Prose(rng.choice(library), Manner(), rng)
        lines = lines[: len(lines) // 3] + [foreign.line(45) for _ in range(rng.randint(30, 300))]
    if rng.random() < (0.3 if labelled.source in NEED_TEXT else 0.02):
        lines += [misread(line, 0.01, rng) for line in _quotations(labelled, rng) * rng.choice((1, 2, 4))]
    return lines


def _worn(labelled: Labelled, rng: Random) -> Labelled:
    """A page in plain form as some other tool might have saved it."""
    words = rng.random() < 0.02 and sum(map(len, labelled.texts)) < 1800
    if words:
        labelled = damage.cut(labelled, rng, 1)
    elif rng.random() < 0.25:
        labelled = damage.segmented(labelled, rng)
    labelled = augment.with_other_regions(labelled, rng)
    if rng.random() < 0.12:
        labelled = augment.with_aside_by_label(labelled, rng)
    labelled = augment.with_worse_text(labelled, rng)
    return augment.with_fewer_shapes(labelled, rng, boxes=words and rng.random() < 0.8)


def generated_lesson(library: Sequence[Book], rng: Random) -> Lesson:
    labelled, neighbours = generate(library, rng)
    if labelled.source == books.full_columns.__name__ and rng.random() < SHARE_AS_EVEN_AS_A_GRID:
        labelled = augment.unsteady(labelled, rng, rng.choice((0, 0, 0.1))).bare()
        blank = labelled.with_lines([replace(line, text="") for line in labelled.page.lines])
        return Lesson(rng.choice((labelled, blank)), None)
    if labelled.source not in NEED_TEXT:
        labelled = _worn(augment.unsteady(labelled, rng, rng.choice((0, 0.1, 0.2, 0.5, 1, 1, 1.5, 2.2))), rng)
        return Lesson(
            labelled, None if rng.random() < SHARE_BY_LAYOUT else _context(labelled, neighbours, library, rng)
        )
    labelled = augment.unsteady(labelled, rng, rng.choice((0, 0.1, 0.1, 0.2, 0.2, 0.5)))
    # Regions would give away what these pages are there to teach.
    labelled = labelled.bare() if rng.random() < 0.6 else augment.with_other_regions(labelled, rng)
    # Layout alone is to give the plain reading of a page that looks plain, so it never sees the others.
    disguised = labelled.source in LOOK_PLAIN and sum(labelled.is_main(c.lines[0]) for c in labelled.chains) > 1
    by_layout = not disguised and rng.random() < SHARE_BY_LAYOUT
    return Lesson(labelled, None if by_layout else _context(labelled, neighbours, library, rng))


class RealPage:
    """A labelled page with its neighbours' texts."""

    def __init__(self, labelled: Labelled, neighbours: Neighbours) -> None:
        self.labelled, self.neighbours = labelled, neighbours

    @cached_property
    def plain(self) -> Labelled:
        return plain_form(self.labelled)

    def lesson(self, library: Sequence[Book], rng: Random, changed: float = 0.88) -> Lesson:
        """The page as it is, bare, or for that share of the lessons changed in random ways."""
        if rng.random() >= changed:
            variant = rng.choice((self.labelled, self.labelled.bare()))
        else:
            variant = augment.stretched(self.plain, rng)
            if rng.random() < 0.2:
                variant = augment.in_columns(variant, rng)
            elif rng.random() < 0.25:
                variant = augment.cropped(variant, rng)
            variant = _worn(augment.unsteady(variant, rng, rng.choice((0, 0, 0.2, 0.5))), rng)
        by_layout = rng.random() < SHARE_BY_LAYOUT
        return Lesson(variant, None if by_layout else _context(variant, self.neighbours, library, rng))


class Mixture:
    """Real pages, and books to generate others from. A source counts by the root of its size, so that small ones are
    heard, and a very large page comes less often."""

    def __init__(self, pages: Sequence[RealPage], library: Sequence[Book], real_share: float) -> None:
        self.pages, self.library, self.real_share = pages, library, real_share * bool(pages)
        sizes = Counter(page.labelled.source for page in pages)
        self.shares = list(
            accumulate(sizes[p.labelled.source] ** -0.5 * min(1, 250 / len(p.labelled.page.lines)) for p in pages)
        )

    def lessons(self, rng: Random) -> Iterator[Lesson]:
        """Without end."""
        while True:
            if rng.random() < self.real_share:
                yield rng.choices(self.pages, cum_weights=self.shares)[0].lesson(self.library, rng)
            else:
                yield generated_lesson(self.library, rng)
