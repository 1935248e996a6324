"""Fill columns with a mixture of blocks, and set a leaf of such columns with its notes and furniture."""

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
