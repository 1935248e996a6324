"""Layouts that go wrong in other tools. The lines have no text and no regions, and come shuffled."""

import random
from dataclasses import replace

import pytest
from ordering.drawn import box, column, mapped, mirrored, numbers, page_of, turned

from kraken_readorder import Line, Orderer, Page, Settings


def alternating(rng):
    """
    ----
           ----
    ----
    """
    width, right = rng.randint(250, 450), rng.randint(560, 900)
    return [box(100 + right * (n % 2), 100 + right * (n % 2) + width, n) for n in range(rng.randint(6, 24))]


def verse(rng):
    """
    -------
      ----

    ------
    """
    size, indent = rng.randint(3, 6), rng.randint(40, 140)
    starts = [100 + indent * (n % 2) for n in range(size * 4)]
    return [box(x, x + rng.randint(280, 850), n + n // size) for n, x in enumerate(starts)]


def broken_row(rng):
    """
    -----------
    ----  ¯¯¯¯¯
    -----------
    """
    row, cut, gap = rng.randint(1, 8), rng.randint(350, 750), rng.randint(20, 120)
    pieces = [box(100, cut, row), box(cut + gap, 1200, row - rng.uniform(0.05, 0.25))]
    return column(100, 1200, 0, row) + pieces + column(100, 1200, row + 1, 6)


def bands(rng):
    """
    -----  -----
    -----  -----
        ----
    -----  -----
    """
    upper, lower, half, room = rng.randint(5, 14), rng.randint(5, 14), rng.randint(140, 420), rng.uniform(0.4, 1.2)
    heading, after = [box(830 - half, 830 + half, upper + room)], upper + 1 + 2 * room
    top = column(100, 800, 0, upper) + column(860, 1560, 0, upper)
    return top + heading + column(100, 800, after, lower) + column(860, 1560, after, lower)


def columns(rng):
    rows, width, gutter = rng.randint(10, 40), rng.randint(450, 900), rng.randint(40, 120)
    starts = [100 + n * (width + gutter) for n in range(rng.randint(2, 4))]
    return [line for x in starts for line in column(x, x + width, 0, rows)]


def drop_capital(rng):
    """
    |Q| -------
    | | -------
    -----------
    """
    sunk, before = rng.randint(2, 4), rng.choice((0, 5))
    capital = box(100, 90 + 48 * sunk, before + sunk - 1, size=sunk * 1.35)
    beside = column(105 + 48 * sunk, 1200, before, sunk)
    return column(100, 1200, 0, before) + [capital] + beside + column(100, 1200, before + sunk, 8)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("draw", [alternating, verse, broken_row, bands, columns, drop_capital])
def test_one_text(layout, draw, seed):
    lines = draw(random.Random(seed))
    order = layout.order(page_of(lines))
    assert numbers(order) == [list(range(len(lines)))]
    assert order.streams[0].role == "main"


@pytest.mark.parametrize("left", [100, 1440])
@pytest.mark.parametrize("size", [0.7, 1])
def test_margin_notes_do_not_interrupt_the_column(layout, left, size):
    notes = [box(left, left + 230 - 30 * n, row + n * size, size) for row in (3, 12) for n in range(3)]
    order = layout.order(page_of(column(380, 1390, 0, 20) + notes))
    assert numbers(order) == [list(range(20)), list(range(20, 26))]
    assert [stream.role for stream in order.streams] == ["main", "note"]


def test_interlinear_glosses_make_one_stream(layout):
    text = [box(100, 1500, 1.6 * n, 1.2) for n in range(20)]
    rng = random.Random(0)
    starts = [(x + rng.randint(0, 200), n) for n in range(20) for x in (120, 600, 1100)]
    glosses = [box(x, x + rng.randint(70, 200), 1.6 * n - 0.8, 0.5) for x, n in starts]
    order = layout.order(page_of(text + glosses))
    assert numbers(order) == [list(range(20)), list(range(20, 80))]
    assert [stream.role for stream in order.streams] == ["main", "gloss"]


@pytest.mark.parametrize("degrees", [-10, -4, 7, 10, 90, 180, 270, 98, 173])
def test_skewed_and_turned_pages(layout, degrees):
    lines = bands(random.Random(1))
    assert numbers(layout.order(turned(page_of(lines), degrees))) == [list(range(len(lines)))]


def test_right_to_left_columns(layout):
    lines = columns(random.Random(2))
    page, right = mirrored(page_of(lines)), [list(range(len(lines)))]
    assert numbers(layout.order(page)) != right
    assert numbers(layout.order(replace(page, direction="rtl"))) == right
    assert numbers(Orderer(Settings(method="layout", direction="rtl")).order(page)) == right
    # Lines that all end alike would be rhymed half-lines, which are read across.
    rng, words = random.Random(0), "وكان في المدينة نهر قديم يجري بين البساتين حتى يبلغ السوق الكبير عند باب القلعة"
    arabic = layout.order([replace(line, text=" ".join(rng.sample(words.split(), 5))) for line in page.lines])
    assert (arabic.direction, numbers(arabic)) == ("rtl", right)


def ragged_below(line):
    """The outline with many points along its foot, as a segmenter draws it around descenders."""
    xs, ys = zip(*line.polygon, strict=True)
    foot = [(max(xs) + (min(xs) - max(xs)) * n / 20, max(ys)) for n in range(21)]
    return [(min(xs), min(ys)), (max(xs), min(ys)), *foot]


@pytest.mark.parametrize("outline", [lambda line: line.polygon, ragged_below, lambda line: ()])
def test_baselines_drawn_from_the_right_under_upright_letters_are_no_turned_page(layout, outline):
    lines = [replace(line, polygon=outline(line)) for line in columns(random.Random(2))]
    page = mapped(page_of(lines, direction="rtl"), lambda x, y: (5000 - x, y))
    assert numbers(layout.order(page)) == [list(range(len(lines)))]


@pytest.mark.parametrize(
    ("text", "direction", "sign"), [("山中有古寺寺前有流水", "ttb-rtl", -1), ("ᠮᠣᠩᠭᠣᠯ ᠪᠢᠴᠢᠭ", "ttb-ltr", 1)]
)
def test_vertical_writing(layout, text, direction, sign):
    page = mapped(page_of([box(100, 1200, n, text=text) for n in range(12)]), lambda x, y: (3000 + sign * y, x))
    # Baselines of vertical text come drawn both ways.
    lines = [replace(line, baseline=line.baseline[:: 1 if int(line.id) % 2 else -1]) for line in page.lines]
    for drawn in (lines, [replace(line, baseline=line.baseline[::-1]) for line in page.lines]):
        order = layout.order(drawn)
        assert (order.direction, numbers(order)) == (direction, [list(range(12))])


@pytest.mark.parametrize("count", [1, 10])
def test_2500_lines_stored_in_reverse(layout, count):
    lines = [line for n in range(count) for line in column(100 + 860 * n, 900 + 860 * n, 0, 2500 // count)]
    page = Page([replace(line, id=str(n)) for n, line in enumerate(lines)][::-1])
    assert numbers(layout.order(page)) == [list(range(2500))]


@pytest.mark.parametrize("missing", ["baseline", "polygon"])
@pytest.mark.parametrize("every", [1, 3])
def test_lines_without_one_of_their_shapes(layout, missing, every):
    lines = [
        replace(line, **{missing: ()}) if n % every == 0 else line for n, line in enumerate(bands(random.Random(3)))
    ]
    assert numbers(layout.order(page_of(lines))) == [list(range(len(lines)))]


def test_lines_without_a_position_come_last_and_in_doubt(layout):
    order = layout.order([Line("9"), *page_of(column(100, 900, 0, 5)).lines, Line("8")])
    assert numbers(order) == [[0, 1, 2, 3, 4], [9, 8]]
    assert [step.line for step in order.doubtful] == ["9", "8"]


def test_a_line_of_text_alone_on_its_page_is_the_main_text(layout):
    order = layout.order(page_of([box(100, 900, 0, text="ken word, 經 and كتاب")]))
    assert [stream.role for stream in order.streams] == ["main"]


def test_pages_with_next_to_nothing(layout):
    assert layout.order([]).streams == ()
    assert layout.order([Line("a", baseline=[(5, 5)])]).lines == ["a"]
    assert numbers(layout.order(page_of(column(100, 900, 0, 2)))) == [[0, 1]]


def test_a_line_typed_as_a_note_is_one_even_in_the_text_s_region(layout):
    text = [box(100, 1050, n, text="and then the river rose over the lower field") for n in range(12)]
    note = [replace(box(1200, 1450, 2.1 + n, 0.7, "as the charter"), type="MarginNote") for n in range(4)]
    assert [stream.role for stream in layout.order(page_of(text + note)).streams] == ["main", "note"]
