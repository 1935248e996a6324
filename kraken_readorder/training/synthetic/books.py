"""Pages whose layout tells their order: books, newspapers and registers, with notes and furniture around them."""

from __future__ import annotations

from dataclasses import replace

from kraken_readorder.training.synthetic import blocks, lists
from kraken_readorder.training.synthetic.column import Block, Column, Style
from kraken_readorder.training.synthetic.margins import furniture, margin_notes, marks, outer_note, stamp
from kraken_readorder.training.synthetic.sheet import Flow, Sheet

Mixture = dict[Block, float]
OCCASIONAL: Mixture = {
    blocks.heading: 5,
    blocks.other_type: 2,
    blocks.verse: 2,
    blocks.staggered: 2,
    blocks.half_lines: 0.7,
    lists.entries: 2,
    lists.speeches: 0.7,
    lists.table: 1,
    lists.tabbed: 1.5,
    lists.braced: 1,
    lists.blanks: 0.6,
    lists.catalogue: 0.8,
    lists.side_by_side: 1,
    blocks.picture: 1.5,
    blocks.figure: 1.5,
    blocks.inset_note: 0.8,
    blocks.drama: 1.2,
    blocks.colophon: 0.6,
    blocks.rubric: 1.5,
}
MAY_FILL_A_PAGE = {blocks.verse, blocks.staggered, blocks.drama}
MAY_FILL_A_PAGE |= {lists.entries, lists.speeches, lists.tabbed, lists.braced, lists.blanks, lists.catalogue}


def random_style(sheet: Sheet) -> Style:
    rng = sheet.rng
    return Style(
        indent=rng.choice((0, 0, 1, 1, 2, -1)) * rng.uniform(0.7, 1.4),
        ragged=rng.choice((0, 0, 0.5, 2, 4)),
        gap=rng.choice((0, 0, 0, 0.5, 1, 2)) * rng.uniform(0.5, 1.2),
        paragraph=rng.choice((3, 6, 12, 40, 200)),
        initials=rng.choice((0, 0, 0.4)),
        broken=rng.choice((0, 0, 0, 0, 0.02, 0.06, 0.25)),
        glossed=rng.choice((0, 0, 0, 0, 0, 0, 0.04, 0.1, 0.3, 0.6)),
        insertions=rng.choice((0,) * 12 + (0.08,)),
        labels=rng.choice((0,) * 7 + (0.8,)),
        labels_apart=sheet.chance(0.65),
        gloss_size=rng.uniform(0.4, 0.8),
        longest_gloss=rng.choice((3, 6, 18)),
    )


def random_mixture(sheet: Sheet) -> Mixture:
    rng = sheet.rng
    if sheet.manner.script == "ideographs":
        contents = rng.choice((1, 9)) * sheet.chance(0.25)
        return {
            blocks.inline_commentary: rng.choice((0.1, 5, 5)),
            blocks.prose: 1,
            blocks.heading: 0.2,
            rng.choice((lists.speeches, lists.tiers)): contents,
        }
    mixture: Mixture = {blocks.prose: 1}
    for block in rng.choices(list(OCCASIONAL), list(OCCASIONAL.values()), k=rng.choice((0, 1, 2, 3))):
        mixture[block] = rng.choice((0.3, 0.6, 20 if block in MAY_FILL_A_PAGE else 0.6))
    if sheet.manner.script == "caseless" and sheet.chance(0.6):
        mixture |= {blocks.half_lines: rng.choice((0.5, 1, 6)), lists.side_by_side: 0}
    return mixture


def fill(column: Column, mixture: Mixture, y: float, limit: float) -> float:
    """Set blocks down to `limit`; return the y after the last line."""
    sheet, opens, first = column.sheet, column.sheet.chance(0.25), len(column.sheet.lines)
    sheet.open_region(column.flow)
    while y <= limit:
        block = sheet.rng.choices(list(mixture), list(mixture.values()))[0] if column.width > 6 else blocks.prose
        y = blocks.prose(column, y, limit, opens) if block is blocks.prose else block(column, y, limit)
        opens = True
    return max((line.baseline[0][1] for line in sheet.lines[first:]), default=y) + column.flow.step


def side_by_side_columns(page: Column, count: int, gutter: float) -> list[Column]:
    width = (page.width + gutter) / count - gutter
    starts = (page.x0 + n * (width + gutter) for n in range(count))
    return [replace(page, x0=x0, x1=x0 + width) for x0 in starts]


def footnotes(sheet: Sheet, x0: float, x1: float) -> Column:
    rng = sheet.rng
    notes = sheet.flow("note", rng.uniform(0.62, 0.92), region_type="footnote")
    notes.whole, notes.mark = False, rng.choice(("", "(a) ", "* ", "*) ", "b) ", "(*) ", "12 ", "1) ", "(1) ", "¹ "))
    return Column(sheet, notes, Style(indent=rng.choice((1, -1, 0)), paragraph=rng.choice((1, 3, 8, 30))), x0, x1)


def band_of_columns(page: Column, count: int, gutter: float, mixture: Mixture, y: float, limit: float) -> float:
    sheet, rng, ends = page.sheet, page.sheet.rng, []
    uneven = rng.choice((0, 0, 0.5, 1.5))
    own_notes = count > 1 and limit - y > 14 and sheet.manner.script == "print" and sheet.chance(0.12)
    for n, column in enumerate(side_by_side_columns(page, count, gutter)):
        short = rng.random() * (limit - y) * 0.8 if n == count - 1 and sheet.chance(0.15) else 0
        foot = rng.uniform(1, 7) * (own_notes and sheet.chance(0.6))
        end = fill(column, mixture, y + uneven * rng.random(), limit - max(short, foot))
        if foot:
            start = end + rng.uniform(0.3, 1.5)
            end = fill(footnotes(sheet, column.x0, column.x1), {blocks.prose: 1}, start, max(limit, start))
        ends.append(end)
    return max(ends)


def leaf(sheet: Sheet, main: Flow, style: Style, mixture: Mixture, x0: float, shape: tuple[int, float, int]) -> float:
    """One page of a book or a spread; returns its right edge."""
    rng, (count, width, rows) = sheet.rng, shape
    between = count > 1 and sheet.chance(0.18)
    gutter = rng.uniform(2.2, 6) if between else rng.choice((0.05, 0.3, 1, 1, 2.5)) * rng.uniform(0.7, 1.4)
    page = Column(sheet, main, style, x0, x0 + count * (width + gutter) - gutter)
    bands = rng.choice((1, 1, 1, 2, 2, 3)) if count > 1 else 1
    y = top = rng.uniform(0, 0.6)
    for band in range(bands):
        if count == 1 and sheet.chance(0.06):
            y = blocks.other_type(page, y, y + 4)
        elif count == 1 and sheet.chance(0.2):  # a date, an address or a title, at the very top
            y = (
                rng.choice((blocks.heading, blocks.staggered))(replace(page, style=Style()), y, y + 2)
                + 2 * rng.random()
            )
        elif count > 1 and sheet.chance(0.8 if band else 0.2):
            y = blocks.heading(replace(page, style=Style()), y + 0.5 * bool(band), y + 3)
            if sheet.chance(0.2):
                y = fill(page, {blocks.prose: 1}, y, y + rng.randint(0, 6)) + rng.random()
        elif band:
            y += rng.uniform(1.5, 3)
        here = count if sheet.chance(0.85) else rng.randint(1, count)
        y = band_of_columns(page, here, gutter, mixture, y, y + rows / bands * rng.uniform(0.6, 1.3))
    if count == 1 and sheet.chance(0.08):  # a signature
        y = blocks.staggered(page, y + 2 * rng.random(), y + 3)
    for side in (-1, 1):
        if sheet.chance(0.27):
            near = rng.choice((0.3, 1.5)) * rng.random()
            far = near + rng.choice((rng.uniform(1.2, 3.5), rng.uniform(3, 8)))
            a, b = (x0 - far, x0 - near) if side < 0 else (page.x1 + near, page.x1 + far)
            margin_notes(sheet, a, b, top, y)
        elif sheet.chance(0.1):
            marks(sheet, x0 if side < 0 else page.x1, side, top, y)
        if sheet.chance(0.3 if style.glossed > 0.1 else 0.015):
            outer_note(sheet, x0, page.x1, top - 1 if side < 0 else y, side)
    if between and bands == 1:
        for column in side_by_side_columns(page, count, gutter)[:-1]:
            if sheet.chance(0.3):
                marks(sheet, column.x1, 1, top, y)
            else:
                margin_notes(sheet, column.x1 + 0.25, column.x1 + gutter - 0.25, top, y)
    if sheet.chance(0.2):
        foot = footnotes(sheet, x0, page.x1)
        y += rng.uniform(0.1, 2)
        y = band_of_columns(foot, rng.choice((count, count, 1, 2)), gutter, {blocks.prose: 1}, y, y + rng.uniform(0, 8))
    furniture(sheet, x0, page.x1, top, y)
    if sheet.chance(0.06):
        stamp(sheet, x0, page.x1, top, y)
    return page.x1


def book(sheet: Sheet) -> None:
    rng, style, mixture = sheet.rng, random_style(sheet), random_mixture(sheet)
    count = rng.choice((1, 1, 1, 1, 2, 2, 2, 3, 4))
    width = rng.uniform(10, 34) if count == 1 else rng.uniform(7, 22)
    if sheet.manner.script == "ideographs":
        count, width, style = 1, rng.uniform(9, 20), Style()
        sheet.letter, sheet.height, sheet.rise = rng.uniform(0.6, 0.95), rng.uniform(0.7, 1.05), 0.5
    rows = rng.choice((rng.randint(3, 14), rng.randint(12, 28), rng.randint(20, 44)))
    main = sheet.flow()
    main.prose.scattered = sheet.chance(0.04)
    right = leaf(sheet, main, style, mixture, 0, (count, width, rows))
    if count < 3 and sheet.chance(0.12):
        edge = max([right, *(point[0] for line in sheet.lines for point in line.baseline)])
        leaf(sheet, main, style, mixture, edge + rng.uniform(9, 13), (count, width, rows))


def full_columns(sheet: Sheet) -> None:
    """Columns of equal lines, which may touch. Without evidence to the contrary, they are one text."""
    rng, flow = sheet.rng, sheet.flow()
    width, rows = rng.uniform(6, 22), rng.choice((rng.randint(5, 14), rng.randint(14, 36), rng.randint(14, 36)))
    gutter = rng.choice((rng.uniform(-0.15, 0.5), rng.uniform(0.4, 3)))
    count, flow.prose.scattered, x0 = rng.choice((2, 2, 2, 2, 3, 3, 4, 4, 5)), sheet.chance(0.08), 0.0
    fold, ragged = rng.uniform(0, 4) * (count == 4), rng.choice((0, 0, 0.3, 1.5))
    for n in range(count):
        sheet.open_region(flow)
        top = rng.gauss(0, 0.2) * sheet.chance(0.3)
        for y in range(rows):
            sheet.put(flow, x0, x0 + width - ragged * rng.random(), top + y)
        x0 += width + gutter + fold * (n == 1)
    if sheet.chance(0.3):
        furniture(sheet, 0, x0, 0, rows)


def narrow_columns(sheet: Sheet) -> None:
    """Columns of few words and rows, in a large hand. They have the shape of half-lines, but are read down."""
    rng, flow = sheet.rng, sheet.flow()
    sheet.height *= (scale := rng.uniform(0.55, 1))
    sheet.letter *= scale
    width, rows, gutter = rng.uniform(4, 12), rng.randint(9, 30), rng.uniform(0.2, 2.6)
    style, capitals = Style(glossed=rng.choice((0, 0, 0.08)), longest_gloss=2), sheet.chance(0.2)
    ragged, count = rng.choice((0, 0.5, 1.5)), rng.choice((2, 2, 2, 2, 3))
    page = Column(sheet, flow, style, 0, count * (width + gutter) - gutter)
    for column in side_by_side_columns(page, count, gutter):
        sheet.open_region(flow)
        for y in range(rows):
            column.row(column.x0, column.x1 - ragged * rng.random(), y, capital=capitals)
    if sheet.chance(0.3):
        margin_notes(sheet, -rng.uniform(2, 5), -rng.uniform(0.2, 1), 0, rows)
    if sheet.chance(0.4):
        furniture(sheet, 0, page.x1, 0, rows)


def index(sheet: Sheet) -> None:
    """Columns of entries that have nothing to do with each other, read down."""
    rng, flow = sheet.rng, sheet.flow()
    flow.prose.scattered, count, width = True, rng.choice((1, 2, 2, 3, 3, 4)), rng.uniform(6, 20)
    rows, gutter, shortest = rng.randint(10, 45), rng.uniform(0.5, 2.5), rng.choice((0.3, 0.6, 0.97))
    capitals, numbers, gaps = sheet.chance(0.6), sheet.chance(0.5), rng.choice((0, 0, 0.08))
    page = Column(sheet, flow, Style(), 0, count * (width + gutter) - gutter)
    for column in side_by_side_columns(page, count, gutter):
        sheet.open_region(flow)
        for y in (y for y in range(rows) if not sheet.chance(gaps)):
            flow.opens, length = True, width * rng.uniform(shortest, 1)
            text = flow.prose.line(round(length / sheet.letter) - 4 * numbers) + f", {sheet.number()}" * numbers
            sheet.put(flow, column.x0, column.x0 + length, y, text, capital=capitals)
    if sheet.chance(0.5):
        furniture(sheet, 0, page.x1, 0, rows)


def hemistichs(sheet: Sheet) -> None:
    """A page of verse in two, four or six columns of half-lines, read across."""
    rng, couplets = sheet.rng, sheet.rng.choice((1, 1, 2, 2, 2, 3))
    column = Column(sheet, sheet.flow(), Style(), 0, 2 * couplets * rng.uniform(4, 10))
    y, rows = 0.0, rng.randint(8, 26)
    while y < rows:
        y = blocks.half_lines(column, y, rows, rng.choice((6, 30, 30)), couplets)
        if sheet.chance(0.3):
            y = rng.choice((blocks.heading, blocks.prose))(column, y, y + 2)
    if sheet.chance(0.3):
        furniture(sheet, 0, column.x1, 0, y)


def title_page(sheet: Sheet) -> None:
    """Centred lines of many sizes, with an ornament's gap."""
    rng, y = sheet.rng, 0.0
    flow, width = sheet.flow(region_type="TitlePageZone"), rng.uniform(12, 26)
    for _ in range(rng.randint(3, 9)):
        sheet.paragraph(flow)
        size, share = rng.choice((0.7, 1, 1, 1.5, 2.5)) * rng.uniform(0.8, 1.2), rng.uniform(0.1, 1)
        for _ in range(rng.choice((1, 1, 2, 4))):
            y += size * rng.uniform(1, 1.3)
            half = share * width / 2
            cut = half * rng.uniform(-0.5, 0.5)
            for x0, x1 in (
                ((-half, cut - 0.5), (cut + 0.5, half)) if half > 4 and sheet.chance(0.08) else ((-half, half),)
            ):
                sheet.put(flow, x0, x1, y, size=size, capital=sheet.chance(0.7))
            share = rng.uniform(0.1, 1) if sheet.chance(0.5) else share * 0.8
        y += rng.choice((0, 0.5, 1, 2, 10)) * rng.random()


def letter(sheet: Sheet) -> None:
    """A letterhead and a date side by side, a greeting, the body, and then an address and a signature."""
    rng, style, flow = sheet.rng, replace(random_style(sheet), initials=0, labels=0), sheet.flow()
    width, y = rng.uniform(14, 34), 0.0

    def cluster(place: float, y: float) -> float:
        sheet.open_region(flow)
        span, centred = width * rng.uniform(0.2, 0.42), rng.choice((0, 0, 0.5, 1))
        for _ in range(rng.choice((1, 1, 2, 3, 4))):
            length = span * rng.uniform(0.35, 1)
            x0 = place * (width - span) + centred * (span - length)
            sheet.put(flow, x0, x0 + length, y, closing=sheet.chance(0.5), capital=True)
            y += rng.uniform(0.9, 1.3)
        return y

    if sheet.chance(0.7):
        heads = [cluster(place, place * rng.uniform(0, 2)) for place in (0, 1) if place or sheet.chance(0.6)]
        y = cluster(rng.choice((0, 0.2, 0.5)), max(heads) + rng.uniform(0.5, 3)) + rng.random()
    y = fill(Column(sheet, flow, style, 0, width), {blocks.prose: 1}, y, y + rng.randint(2, 26))
    if sheet.chance(0.25):  # those who sign, side by side
        y = max(cluster(place, y + rng.uniform(0.5, 1.5)) for place in (0, 1))
    for place in rng.choice(((), (1,), (0.6, 1), (1, 0), (0.5, 1, 0))):
        y = cluster(place, y + rng.uniform(0, 2))
    if sheet.chance(0.3):
        margin_notes(sheet, -rng.uniform(3, 7), -rng.uniform(0.2, 1), 0, y)
    if sheet.chance(0.4):
        rng.choice((furniture, stamp))(sheet, 0, width, 0, y)
