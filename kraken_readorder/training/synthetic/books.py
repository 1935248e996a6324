"""Pages whose layout tells their order: books, columns, verse, title pages and letters."""

from __future__ import annotations

from dataclasses import replace

from kraken_readorder.training.synthetic import blocks
from kraken_readorder.training.synthetic.column import Column, Style
from kraken_readorder.training.synthetic.leaves import fill, leaf, random_mixture, random_style, side_by_side_columns
from kraken_readorder.training.synthetic.margins import furniture, margin_notes, stamp
from kraken_readorder.training.synthetic.sheet import Sheet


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
