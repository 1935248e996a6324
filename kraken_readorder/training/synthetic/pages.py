"""Choose a kind of page, a book and a manner of writing, and set the page and its neighbours' text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from kraken_readorder.training.books import Book
from kraken_readorder.training.corpus import Labelled
from kraken_readorder.training.synthetic import articles, books, glossed, multistream, tables
from kraken_readorder.training.synthetic.prose import Manner, Prose
from kraken_readorder.training.synthetic.sheet import Sheet

Layout = Callable[[Sheet], None]
PLAIN: dict[Layout, float] = {
    books.book: 48,
    books.title_page: 1.2,
    books.full_columns: 9,
    books.narrow_columns: 4,
    books.index: 3,
    books.letter: 4,
    books.hemistichs: 2,
    articles.newspaper: 0.6,
    articles.magazine: 3.5,
    articles.paper: 2.5,
    tables.register: 2.5,
    tables.form: 1.5,
    tables.filled_form: 3,
    tables.contents: 1.5,
    glossed.inset_glosses: 4,
    glossed.school_book: 5,
    glossed.word_list: 2,
    glossed.commented: 5,
    glossed.footnoted: 5,
}
"""Layouts and how often each comes. Layout alone can tell the order of these."""
MULTISTREAM: dict[Layout, float] = {
    multistream.wrap: 6,
    multistream.jump: 8,
    multistream.grid: 6,
    multistream.interlinear: 6,
    multistream.parallel: 1.5,
}
_PRINTED = (
    articles.newspaper,
    articles.magazine,
    articles.paper,
    tables.form,
    tables.filled_form,
    multistream.parallel,
)


class Generated(NamedTuple):
    """A page, and the texts of the lines of some other pages of its book."""

    labelled: Labelled
    neighbours: list[list[str]]


def _book(library: Sequence[Book], layout: Layout, rng: Random) -> Book:
    scripts = {"cased": 8.5, "caseless": 1.4, "ideographs": 0.9 * (layout is books.book)}
    if layout is books.hemistichs or layout is books.full_columns:
        scripts["caseless"] = 16 if layout is books.hemistichs else 3
    script = (
        "cased"
        if layout in (*_PRINTED, books.narrow_columns)
        else rng.choices(list(scripts), list(scripts.values()))[0]
    )
    edited = rng.random() < (0.85 if layout in MULTISTREAM else 0.35)
    fitting = [book for book in library if book.script == script] or library
    fitting = [book for book in fitting if book.edited == edited] or fitting
    return rng.choices(fitting, [min(len(book.text), 100_000) for book in fitting])[0]


def _manner(book: Book, layout: Layout, rng: Random) -> Manner:
    script = book.script
    if script == "cased":
        script = (
            "print" if layout in _PRINTED or rng.random() < (0.9 if layout in MULTISTREAM else 0.7) else "manuscript"
        )
    hyphen = "-" if script == "print" else rng.choice(("", "", "-"))
    breaks = rng.choice((0, 0, 0, 0, 0.4) if layout in MULTISTREAM else (0, 0.3, 0.6)) * (book.script == "cased")
    return Manner(script, breaks, hyphen, rng.choice((0, 0, 0, 0.02, 0.05)))


def _neighbours(sheet: Sheet, count: int) -> list[list[str]]:
    """Pages of about the sheet's size from its books, without the text that stands on it."""
    rng, used = sheet.rng, [flow.prose for flow in sheet.flows[:6]]
    rows = min(60, 10 + sum(len(line.text) for line in sheet.lines) // 45)
    titles = [line.text for line in sheet.lines if sheet.labels[line.id].kinds == ("running-title",)]
    pages = []
    for _ in range(count):
        prose = Prose(rng.choice(used).book, sheet.manner, rng)
        lines = [prose.line(45) for _ in range(rows)]
        if all(other.book is not prose.book or other.at < prose.start or prose.at < other.start for other in used):
            pages.append(lines + titles * sheet.chance(0.2))
    return pages


def generate(
    library: Sequence[Book], rng: Random, layout: Layout | None = None, manner: Manner | None = None
) -> Generated:
    """One clean page, whose `source` is the layout's name."""
    layouts = PLAIN | MULTISTREAM
    layout = layout or rng.choices(list(layouts), list(layouts.values()))[0]
    book = _book(library, layout, rng)
    sheet = Sheet(library, book, manner or _manner(book, layout, rng), rng)
    layout(sheet)
    if len(sheet.lines) < 2:
        return generate(library, rng, layout, manner)
    return Generated(sheet.finish(layout.__name__), _neighbours(sheet, 8))
