"""Kinds of page that are easy to get wrong, freshly generated with seeds that training never used."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from ordering.drawn import box, column, page_of

from kraken_readorder import formats
from kraken_readorder.training import damage
from kraken_readorder.training.augment import unsteady
from kraken_readorder.training.books import Book
from kraken_readorder.training.synthetic import articles, books, glossed, tables
from kraken_readorder.training.synthetic.pages import generate


@pytest.fixture(scope="module")
def library(samples):
    lines = sorted(formats.load(samples / "gloss.xml").pages()[0].lines, key=lambda line: line.id)
    return [Book(" ".join(line.text for line in lines) * 8, "en")]


def share_found(order, labelled):
    furniture = {line for line, label in labelled.labels.items() if label.classes in (("furniture",), ("initial",))}
    found = set(pairwise(line for line in order.lines if line not in furniture))
    links = [link for chain in labelled.chains for link in pairwise(chain.lines) if link[0] not in furniture]
    return sum(link in found for link in links) / len(links)


@pytest.mark.parametrize(
    "kind",
    [
        *(books.full_columns, books.hemistichs, articles.magazine, articles.paper, tables.register, tables.form),
        *(tables.contents, glossed.inset_glosses, glossed.word_list, glossed.commented, glossed.footnoted),
        *(books.narrow_columns, books.index, tables.filled_form, glossed.school_book),
    ],
)
def test_few_links_go_wrong(semantic, library, kind):
    rng = random.Random(kind.__name__)
    pages = [unsteady(generate(library, rng, kind).labelled, rng, 0.5).bare() for _ in range(8)]
    shares = sorted(share_found(semantic.order(page.page, direction="ltr", quick=True), page) for page in pages)
    assert shares[1] > 0.93


def test_one_box_a_word(layout, library):
    rng = random.Random(0)
    page = damage.cut(generate(library, rng, books.letter).labelled, rng, 1).bare()
    assert share_found(layout.order(page.page), page) > 0.95


@pytest.mark.parametrize("degrees", [-90, -45, 45, 90])
def test_a_turned_note_is_read_from_its_own_top(layout, degrees):
    turn = 1j ** (degrees / 90)

    def placed(points):
        return [((point := 1450 + 700j + (complex(x, y) - 230j) * turn).real, point.imag) for x, y in points]

    note = [box(-150, 150, 0.8 * n, 0.8) for n in range(3)]
    note = [type(line)("", "", placed(line.baseline), placed(line.polygon)) for line in note]
    order = layout.order(page_of(column(100, 1100, 0, 20) + note))
    assert [(stream.role, stream.lines) for stream in order.streams[1:]] == [("note", ["20", "21", "22"])]


def test_stacked_notes_are_passages_of_one_stream(layout):
    texts = ["The charter of", "the ferry was", "lost.", "A second flood", "came in the", "spring."]
    notes = [box(1200, 1200 + 17 * len(text), 2 + 0.7 * n + 3 * (n > 2), 0.7, text) for n, text in enumerate(texts)]
    order = layout.order(
        page_of([box(100, 1100, n, text="and the river rose over the lower field") for n in range(16)] + notes)
    )
    assert [passage.lines for passage in order.streams[1].passages] == [("16", "17", "18"), ("19", "20", "21")]


def test_narrow_columns_in_capitals_are_read_as_in_small_letters(semantic, library):
    page = generate(library, random.Random(1), books.narrow_columns).labelled.bare()
    small, capitals = ([replace(a, text=case(a.text)) for a in page.page.lines] for case in (str.lower, str.upper))
    assert semantic.order(capitals, quick=True).lines == semantic.order(small, quick=True).lines
    assert share_found(semantic.order(capitals, quick=True), page) > 0.95
