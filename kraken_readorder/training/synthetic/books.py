"""Pages whose layout tells their order: books, newspapers and registers, with notes and furniture around them."""

from __future__ import annotations

from dataclasses import replace

from kraken_readorder.training.synthetic import blocks
from kraken_readorder.training.synthetic.blocks import Block, Column, Style
from kraken_readorder.training.synthetic.sheet import Flow, Sheet

Mixture = dict[Block, float]
OCCASIONAL: Mixture = {
    blocks.heading: 5,
    blocks.other_type: 2,
    blocks.verse: 2,
    blocks.staggered: 2,
    blocks.half_lines: 0.7,
    blocks.entries: 2,
    blocks.speeches: 0.7,
    blocks.table: 1,
    blocks.side_by_side: 1,
    blocks.picture: 1.5,
    blocks.inset_note: 0.8,
}


def random_style(sheet: Sheet) -> Style:
    rng = sheet.rng
    return Style(
        indent=rng.choice((0, 0, 1, 1, 2, -1)) * rng.uniform(0.7, 1.4),
        ragged=rng.choice((0, 0, 0.5, 2, 4)),
        gap=rng.choice((0, 0, 0, 0.5, 1, 2)) * rng.uniform(0.5, 1.2),
        paragraph=rng.choice((3, 6, 12, 40, 200)),
        initials=rng.choice((0, 0, 0.4)),
        broken=rng.choice((0, 0, 0, 0, 0.02, 0.06, 0.25)),
        glossed=rng.choice((0, 0, 0, 0, 0, 0, 0.04, 0.1, 0.6)),
        labels=rng.choice((0,) * 7 + (0.8,)),
        labels_apart=sheet.chance(0.65),
        gloss_size=rng.uniform(0.4, 0.8),
    )


def random_mixture(sheet: Sheet) -> Mixture:
    rng = sheet.rng
    if sheet.manner.script == "ideographs":
        contents = 9 * sheet.chance(0.1)
        return {
            blocks.inline_commentary: rng.choice((0.1, 5, 5)),
            blocks.prose: 1,
            blocks.heading: 0.2,
            blocks.speeches: contents,
        }
    mixture: Mixture = {blocks.prose: 1}
    for block in rng.choices(list(OCCASIONAL), list(OCCASIONAL.values()), k=rng.choice((0, 1, 2, 3))):
        may_fill_page = block in (blocks.verse, blocks.entries, blocks.staggered, blocks.speeches)
        mixture[block] = rng.choice((0.3, 0.6, 20 if may_fill_page else 0.6))
    if sheet.manner.script == "caseless" and sheet.chance(0.6):
        mixture |= {blocks.half_lines: rng.choice((0.5, 1, 6)), blocks.side_by_side: 0}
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


def _columns(page: Column, count: int, gutter: float) -> list[Column]:
    width = (page.width + gutter) / count - gutter
    starts = (page.x0 + n * (width + gutter) for n in range(count))
    return [replace(page, x0=x0, x1=x0 + width) for x0 in starts]


def _band(page: Column, count: int, gutter: float, mixture: Mixture, y: float, limit: float) -> float:
    sheet, rng, ends = page.sheet, page.sheet.rng, []
    uneven = rng.choice((0, 0, 0.5, 1.5))
    for n, column in enumerate(_columns(page, count, gutter)):
        short = rng.random() * (limit - y) * 0.8 if n == count - 1 and sheet.chance(0.15) else 0
        ends.append(fill(column, mixture, y + uneven * rng.random(), limit - short))
    return max(ends)


def margin_notes(sheet: Sheet, x0: float, x1: float, top: float, bottom: float) -> None:
    rng = sheet.rng
    if x1 - x0 < 1 or sheet.chance(0.1):  # line numbers and marks
        every = rng.choice((5, 5, 10, rng.randint(2, 9)))
        for n in range(rng.randrange(every), int(bottom - top), every):
            sheet.single("note", "", x0, x0 + 0.8, top + n, sheet.number(99), 0.8)
        return
    size = rng.uniform(0.5, 1)
    step, space, length = size * rng.uniform(0.85, 1.1), rng.choice((0.6, 3, 8, 15)), rng.choice((0.4, 1, 2, 3, 8, 25))
    ragged, flush_right, one_region = rng.choice((0.05, 0.3, 0.6)), sheet.chance(0.2), sheet.chance(0.4)
    slanted = sheet.chance(0.5 if sheet.manner.script == "caseless" else 0.04)
    y, region = top + rng.uniform(-1, space), None
    while y < bottom:
        note, count = sheet.flow("note", size), 1 + int(rng.expovariate(1 / length))
        note.whole, note.region = False, region
        angle = rng.choice((-0.8, -0.5, 0.5, 0.8)) if slanted else 0
        for n in range(min(count, int((bottom - y) / step) + 2)):
            width = (x1 - x0) * (rng.uniform(0.3, 1) if n == count - 1 else 1 - ragged * rng.random())
            start = x1 - width if flush_right else x0
            sheet.put(note, start, start + width, y, closing=n == count - 1, capital=n == 0, angle=angle)
            y += step * (1.3 if slanted else 1)
        region = note.region if one_region else None
        y += 0.3 + rng.expovariate(1 / space) + 3 * slanted


def furniture(sheet: Sheet, x0: float, x1: float, top: float, bottom: float) -> None:
    rng, width, middle = sheet.rng, x1 - x0, (x0 + x1) / 2
    y = top - rng.uniform(1.2, 3.2)
    if sheet.chance(0.45):
        half = width * rng.uniform(0.08, 0.32)
        sheet.single("furniture", "RunningTitleZone", middle - half, middle + half, y, None, rng.uniform(0.8, 1.4))
        middle = x0
    if sheet.chance(0.6):
        x = rng.choice((x0, x1 - 1, x1 + rng.uniform(0, 3), middle))
        sheet.single("furniture", "page-number", x, x + 1, y if sheet.chance(0.8) else bottom + 1.5, sheet.number())
    y = bottom + rng.choice((0, 0.2, 2)) * rng.random()
    if sheet.chance(0.25):
        word = sheet.flow("furniture", region_type="catch-word")
        sheet.put(word, x1 - rng.uniform(1, 3), x1, y)
    if sheet.chance(0.2):
        x = x0 + width * rng.uniform(0.4, 0.7)
        sheet.single("furniture", "signature-mark", x, x + 1.3, y, rng.choice(("A 2", "B iij", "Cc", "d ii")))


def _leaf(sheet: Sheet, main: Flow, style: Style, mixture: Mixture, x0: float, shape: tuple[int, float, int]) -> float:
    """One page of a book or a spread; returns its right edge."""
    rng, (count, width, rows) = sheet.rng, shape
    between = count > 1 and sheet.chance(0.18)
    gutter = rng.uniform(2.2, 6) if between else rng.choice((0.4, 1, 1, 2.5)) * rng.uniform(0.7, 1.4)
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
        y = _band(page, here, gutter, mixture, y, y + rows / bands * rng.uniform(0.6, 1.3))
    if count == 1 and sheet.chance(0.08):  # a signature
        y = blocks.staggered(page, y + 2 * rng.random(), y + 3)
    for side in (-1, 1):
        if sheet.chance(0.27):
            near = rng.choice((0.3, 1.5)) * rng.random()
            far = near + rng.choice((rng.uniform(1.2, 3.5), rng.uniform(3, 8)))
            a, b = (x0 - far, x0 - near) if side < 0 else (page.x1 + near, page.x1 + far)
            margin_notes(sheet, a, b, top, y)
    if between and bands == 1:
        for column in _columns(page, count, gutter)[:-1]:
            margin_notes(sheet, column.x1 + 0.25, column.x1 + gutter - 0.25, top, y)
    if sheet.chance(0.2):
        notes = sheet.flow("note", rng.uniform(0.62, 0.92), region_type="footnote")
        notes.whole, notes.mark = False, rng.choice(("", "(a) ", "* ", "12 ", "1) "))
        foot = Column(sheet, notes, Style(indent=rng.choice((1, -1, 0)), paragraph=rng.choice((1, 3, 8))), x0, page.x1)
        y += rng.uniform(0.1, 2)
        y = _band(foot, rng.choice((count, count, 1, 2)), gutter, {blocks.prose: 1}, y, y + rng.uniform(0, 8))
    furniture(sheet, x0, page.x1, top, y)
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
    right = _leaf(sheet, main, style, mixture, 0, (count, width, rows))
    if count < 3 and sheet.chance(0.12):
        edge = max([right, *(point[0] for line in sheet.lines for point in line.baseline)])
        _leaf(sheet, main, style, mixture, edge + rng.uniform(9, 13), (count, width, rows))


def full_columns(sheet: Sheet) -> None:
    """Columns of equal lines and nothing else. Without evidence to the contrary, they are one text."""
    rng, flow = sheet.rng, sheet.flow()
    width, gutter, rows = rng.uniform(8, 24), rng.uniform(0.5, 3), rng.choice((rng.randint(5, 14), rng.randint(10, 30)))
    for n in range(rng.choice((2, 2, 2, 3, 3, 4, 4, 5))):
        sheet.open_region(flow)
        for y in range(rows):
            sheet.put(flow, n * (width + gutter), n * (width + gutter) + width, y)


def title_page(sheet: Sheet) -> None:
    """Centred lines of many sizes, with an ornament's gap."""
    rng, y = sheet.rng, 0.0
    flow, width = sheet.flow(region_type="TitlePageZone"), rng.uniform(12, 26)
    for _ in range(rng.randint(3, 9)):
        sheet.paragraph(flow)
        size, share = rng.choice((0.7, 1, 1, 1.5, 2.5)) * rng.uniform(0.8, 1.2), rng.uniform(0.1, 1)
        for _ in range(rng.choice((1, 1, 2, 4))):
            y += size * rng.uniform(1, 1.3)
            sheet.put(flow, -share * width / 2, share * width / 2, y, size=size, capital=sheet.chance(0.7))
            share = rng.uniform(0.1, 1) if sheet.chance(0.5) else share * 0.8
        y += rng.choice((0, 0.5, 1, 2, 10)) * rng.random()


def newspaper(sheet: Sheet) -> None:
    rng, style = sheet.rng, Style(indent=sheet.rng.uniform(1, 2), paragraph=sheet.rng.choice((3, 6, 12)))
    mixture: Mixture = {blocks.prose: 1, blocks.heading: 0.3, blocks.staggered: 0.12, blocks.table: 0.04}
    mixture |= {blocks.entries: 0.02, blocks.side_by_side: 0.02}
    sheet.region_per_paragraph, main, x0 = True, sheet.flow(), 0.0
    for _ in range(rng.choice((1, 1, 2))):
        shape = rng.randint(2, 5), rng.uniform(14, 26), rng.randint(30, 70)
        x0 = _leaf(sheet, main, style, mixture, x0, shape) + rng.uniform(10, 14)


def register(sheet: Sheet) -> None:
    """A ruled table that fills the page, with sparse columns of figures. Each column is a stream."""
    rng, x = sheet.rng, 0.0
    starts = [0]
    while starts[-1] < rng.randint(15, 40):
        starts.append(starts[-1] + rng.choice((1, 2, 2, 3, 4)))
    count = rng.randint(4, 8)
    wide = rng.randrange(count)
    for n in range(count):
        flow, width = sheet.flow(region_type="col"), rng.uniform(12, 22) if n == wide else rng.uniform(1.5, 5.5)
        flow.whole, filled, words = False, rng.choice((1, 1, 0.9, 0.6, 0.3)), width > 3
        for row in range(rng.randint(0, 2)):
            sheet.single("furniture", "header", x + 0.15 * width, x + 0.85 * width, -2 - 0.8 * row, None, 0.7)
        for start, following in zip(starts, starts[1:]):
            if n == wide:
                for y in range(start, following):
                    share = rng.uniform(0.2, 1) if y == following - 1 else 1
                    piece = Column(sheet, flow, Style(broken=0.15), x, x + width)
                    piece.row(x, x + width * share, y, capital=y == start)
            elif sheet.chance(filled):
                for y in range(start, min(following, start + 1 + (words and sheet.chance(0.25)))):
                    text, left = None if words else sheet.number(), x + 0.25 * width * rng.random()
                    end = left + width * rng.uniform(0.4, 1 if words else 0.8)
                    sheet.put(flow, left, end, y + rng.uniform(-0.2, 0.2), text, capital=True)
        x += width + rng.uniform(0.1, 0.8)
