"""Pages that are read by rows: registers, forms and tables of contents."""

from __future__ import annotations

from kraken_readorder.training.synthetic import blocks, lists
from kraken_readorder.training.synthetic.column import Column, Style
from kraken_readorder.training.synthetic.leaves import Mixture, fill
from kraken_readorder.training.synthetic.margins import furniture, margin_notes
from kraken_readorder.training.synthetic.sheet import Flow, Sheet


def _cell(sheet: Sheet, flow: Flow, x0: float, x1: float, y: float, holds: str, rows: int = 1) -> None:
    rng = sheet.rng
    flow.prose.jump()
    if holds == "text":
        for n in range(rows):
            share = rng.uniform(0.25, 1) if n == rows - 1 else rng.uniform(0.9, 1)
            sheet.put(flow, x0, x0 + (x1 - x0) * share, y + n, capital=n == 0, kind="table")
        return
    text = sheet.number(99999) if holds == "number" else f"{sheet.number(31)} {flow.prose.line(6)} 1{sheet.number()}"
    width = min(len(text) * sheet.letter, x1 - x0)
    left = x1 - width if holds == "number" else x0
    sheet.put(flow, left, left + width, y + rng.gauss(0, 0.06), text, kind="table")


def register(sheet: Sheet) -> None:
    """A table that fills the page, or each page of a spread. Its cells hold words, dates or figures."""
    rng, flow, left = sheet.rng, sheet.flow(region_type=sheet.rng.choice(("MainZone", "text", ""))), 0.0
    flow.whole, tall = False, rng.choice(((1,), (1,), (1, 1, 2), (1, 2, 2, 3, 4)))
    holds = rng.choices(("text", "number", "date"), (3, 3, 1), k=rng.randint(2, 6))
    holds[rng.randrange(1, len(holds))] = rng.choice(("number", "date"))
    widths = [{"text": rng.uniform(4, 14), "number": rng.uniform(1.5, 4), "date": 7}[kind] for kind in holds]
    filled, gap = [rng.choice((1, 1, 1, 0.9, 0.5)) for _ in holds], rng.uniform(0.2, 2.5)
    longest, rows, space = widths.index(max(widths)), rng.randint(6, 28), rng.choice((0, 0, 0.4))
    for _ in range(rng.choice((1, 1, 2))):
        sheet.open_region(flow)
        edges, y = [left + sum(widths[:n]) + n * gap for n in range(len(widths) + 1)], 0.0
        if sheet.chance(0.5):
            for x0, width in zip(edges, widths, strict=False):
                _cell(sheet, flow, x0 + 0.1 * width, x0 + width, -1.5, "text")
        while y < rows:
            height, flow.opens = rng.choice(tall), True
            for n, kind in enumerate(holds):
                if sheet.chance(filled[n]):
                    _cell(sheet, flow, edges[n], edges[n] + widths[n], y, kind, height if n == longest else 1)
            y += height + space
        left = edges[-1] + rng.uniform(3, 9)
    if sheet.chance(0.4):
        furniture(sheet, 0, edges[-1], -1.5, y)


def form(sheet: Sheet) -> None:
    """Labels, each with its value beside it, between paragraphs."""
    rng, flow = sheet.rng, sheet.flow()
    sheet.height *= rng.choice((1, 0.7))
    column, y = Column(sheet, flow, Style(paragraph=3, gap=rng.uniform(0.5, 2)), 0, rng.uniform(20, 36)), 0.0
    if sheet.chance(0.7):
        y = blocks.heading(column, y, y + 2)
    for _ in range(rng.choice((1, 1, 2))):
        if sheet.chance(0.6):
            y = blocks.prose(column, y, y + 5)
        split, step, colon = column.width * rng.uniform(0.2, 0.45), rng.uniform(1, 1.8), ":" * sheet.chance(0.7)
        sheet.paragraph(flow)
        for _ in range(rng.randint(4, 14)):
            flow.prose.jump()
            label = flow.prose.line(round(split * rng.uniform(0.2, 0.8) / sheet.letter)).rstrip(".,;-") + colon
            sheet.put(flow, 0, min(len(label) * sheet.letter, split - 0.3), y, label, capital=True, kind="table")
            reach = split + (column.width - split) * rng.choice((0.4, 0.4, 1))
            _cell(
                sheet,
                flow,
                split,
                split + 3 if (number := sheet.chance(0.25)) else reach,
                y,
                "number" if number else "text",
            )
            y += step
        y += rng.uniform(0, 2)
    if sheet.chance(0.6):
        blocks.prose(column, y, y + 6)


def filled_form(sheet: Sheet) -> None:
    """A printed form as it was filled in: headings, sentences with gaps, and rows of labels and values."""
    rng, flow = sheet.rng, sheet.flow(step=sheet.rng.choice((1, 1, 1.4)))
    style = Style(indent=rng.choice((0, 1.5)), paragraph=rng.choice((2, 4, 8)), gap=rng.choice((0, 0, 1)))
    mixture: Mixture = {block: rng.random() for block in (blocks.prose, lists.tabbed, lists.blanks)}
    mixture |= {blocks.heading: 0.2, blocks.staggered: 0.1, lists.braced: 0.05}
    column = Column(sheet, flow, style, 0, rng.uniform(18, 42))
    y = fill(column, mixture, 0, rng.randint(14, 48))
    if sheet.chance(0.4):
        margin_notes(sheet, -rng.uniform(3, 8), -rng.uniform(0.3, 1.5), 0, y)
    if sheet.chance(0.4):
        furniture(sheet, 0, column.x1, 0, y)


def contents(sheet: Sheet) -> None:
    """Titles at the left, and their page numbers far off at the right."""
    rng, flow = sheet.rng, sheet.flow()
    sheet.height *= (scale := rng.choice((1, 0.7, 0.5)))
    sheet.letter *= scale
    width, reach, indent = rng.uniform(12, 34), rng.uniform(0.3, 0.9), rng.choice((0, 1.2))
    column, number = Column(sheet, flow, Style(), 0, width), rng.randint(1, 200)
    top = blocks.heading(column, 0, 2) + 2 * rng.random() if sheet.chance(0.7) else 0
    rows, numbered = rng.randint(6, 32), rng.choice((1, 1, 0.85))
    for row in range(rows):
        x0, number, flow.opens = indent * sheet.chance(0.5), number + rng.randint(0, 12), True
        _cell(sheet, flow, x0, x0 + (width - 2) * reach, top + row, "text")
        if sheet.chance(numbered):
            sheet.put(flow, width - len(str(number)) * sheet.letter, width, top + row, str(number), kind="table")
    if sheet.chance(0.3):
        furniture(sheet, 0, width, 0, top + rows)
