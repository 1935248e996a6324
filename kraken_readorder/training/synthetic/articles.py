"""Pages of headed articles: newspapers, magazines and journals."""

from __future__ import annotations

from dataclasses import replace

from kraken_readorder.training.synthetic import blocks, lists
from kraken_readorder.training.synthetic.column import Column, Style
from kraken_readorder.training.synthetic.leaves import Mixture, band_of_columns, fill, leaf, side_by_side_columns
from kraken_readorder.training.synthetic.margins import furniture
from kraken_readorder.training.synthetic.sheet import Sheet


def newspaper(sheet: Sheet) -> None:
    rng, style = sheet.rng, Style(indent=sheet.rng.uniform(1, 2), paragraph=sheet.rng.choice((3, 6, 12)))
    mixture: Mixture = {blocks.prose: 1, blocks.heading: 0.3, blocks.staggered: 0.12, lists.table: 0.04}
    mixture |= {lists.entries: 0.02, lists.side_by_side: 0.02}
    sheet.region_per_paragraph, main, x0 = True, sheet.flow(), 0.0
    for _ in range(rng.choice((1, 1, 2))):
        shape = rng.randint(2, 5), rng.uniform(14, 26), rng.randint(30, 70)
        x0 = leaf(sheet, main, style, mixture, x0, shape) + rng.uniform(10, 14)


def _articles(area: Column, count: int, gutter: float, mixture: Mixture, y: float, limit: float) -> float:
    """Cut an area of so many columns down or across, until each piece is an article under its own headline."""
    sheet, rng = area.sheet, area.sheet.rng
    if count > 1 and sheet.chance(0.6 if count > 3 else 0.35):
        left = rng.choice((count // 2, rng.randint(1, count - 1)))
        edge = side_by_side_columns(area, count, gutter)[left].x0
        parts = (replace(area, x1=edge - gutter), left), (replace(area, x0=edge), count - left)
        return max(_articles(part, columns, gutter, mixture, y, limit) for part, columns in parts)
    if count > 1 and limit - y > 16 and sheet.chance(0.6):
        y = _articles(area, count, gutter, mixture, y, rng.uniform(y + 6, limit - 8)) + rng.uniform(0.8, 2)
        return _articles(area, count, gutter, mixture, y, limit)
    area.flow.prose.jump()
    y = blocks.heading(area, y, limit)
    return band_of_columns(area, count if sheet.chance(0.85) else 1, gutter, mixture, y, max(limit, y + 2))


def magazine(sheet: Sheet) -> None:
    """Articles and notices that span different numbers of columns."""
    rng, style = sheet.rng, Style(indent=sheet.rng.uniform(0.5, 2), paragraph=sheet.rng.choice((3, 6, 12)))
    count, gutter = rng.choice((2, 3, 4, 4, 5)), rng.uniform(0.4, 1.5)
    area = Column(sheet, sheet.flow(), style, 0, count * rng.uniform(11, 22))
    area.flow.whole, sheet.region_per_paragraph = False, True
    mixture: Mixture = {blocks.prose: 1, blocks.heading: 0.15, blocks.staggered: 0.1, blocks.picture: 0.03}
    mixture[blocks.figure] = 0.05
    furniture(sheet, 0, area.x1, 0, _articles(area, count, gutter, mixture, 0, rng.randint(22, 55)))


def paper(sheet: Sheet) -> None:
    """A title, authors and their addresses across the page, and then an abstract and headed sections in columns."""
    rng, flow = sheet.rng, sheet.flow()
    style = Style(indent=rng.choice((0, 1)), paragraph=rng.choice((5, 10)), gap=rng.choice((0, 0, 0.6)))
    page = Column(sheet, flow, style, 0, rng.uniform(28, 46))
    y = blocks.heading(page, 0, 3) + rng.uniform(0.3, 1.5)
    for _ in range(rng.randint(1, 6)):
        sheet.paragraph(flow)
        count, size, spread = rng.choice((1, 1, 2, 2, 3)), rng.uniform(0.8, 1.2), sheet.chance(0.35)
        for column in side_by_side_columns(page, count, 1):
            flow.prose.jump()
            middle, half = (column.x0 + column.x1) / 2, column.width * rng.uniform(0.08, 0.42)
            if spread and count > 1:  # out to the page's edges
                middle = (middle - column.width / 2) / (page.width - column.width) * (page.width - 2 * half) + half
            sheet.put(flow, middle - half, middle + half, y, size=size, capital=True)
        y += rng.uniform(0.9, 2)
    y += rng.uniform(0.5, 2)
    count, gutter, bottom = rng.choice((1, 2, 2, 2)), rng.uniform(1, 2.5), y + rng.randint(18, 40)
    mixture: Mixture = {blocks.prose: 1, blocks.heading: 0.25, blocks.figure: 0.1}
    across = count == 1 or sheet.chance(0.4)

    def abstract(column: Column, y: float) -> float:
        inset = column.width * rng.uniform(0, 0.1)
        narrow = replace(column, x0=column.x0 + inset, x1=column.x1 - inset, style=Style(paragraph=40))
        y = blocks.heading(column, y, y)
        return blocks.prose(narrow, y, y + rng.randint(3, 12)) + rng.uniform(0.5, 2)

    y, ends = abstract(page, y) if across else y, []
    for n, column in enumerate(side_by_side_columns(page, count, gutter)):
        top = y if n or across else abstract(column, y)
        ends.append(fill(column, mixture, top if n else blocks.heading(column, top, top), max(bottom, top + 6)))
    if sheet.chance(0.4):
        furniture(sheet, 0, page.x1, 0, max(ends))
