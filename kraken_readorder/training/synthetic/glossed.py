"""Texts that share their space with what explains them: inset glosses, commentaries and footnotes."""

from __future__ import annotations

from dataclasses import replace

from kraken_readorder.training.synthetic import blocks
from kraken_readorder.training.synthetic.column import Column, Style
from kraken_readorder.training.synthetic.leaves import Mixture, fill, footnotes, random_style, side_by_side_columns
from kraken_readorder.training.synthetic.margins import furniture, margin_notes, outer_note, scholia
from kraken_readorder.training.synthetic.sheet import Flow, Sheet


def _set_note(sheet: Sheet, note: Flow, x0: float, x1: float, top: float, bottom: float, closes: bool = True) -> float:
    """Fill a rectangle with the note; return the y of its last line."""
    rows = Column(sheet, note, Style(), x0, x1).rows(top, bottom, 99)
    for y in rows:
        last = closes and y == rows[-1]
        end = x0 + (x1 - x0) * (sheet.rng.uniform(0.3, 1) if last else 1)
        sheet.put(note, x0, end, y, closing=last, capital=note.opens)
    return rows[-1]


def inset_glosses(sheet: Sheet) -> None:
    """Long glosses let into the columns, often in the text's own hand and on its ruling."""
    rng, flow = sheet.rng, sheet.flow()
    style = Style(glossed=rng.choice((0, 0, 0.15, 0.4)), gloss_size=rng.uniform(0.4, 0.7), longest_gloss=3)
    count, width, gutter, rows = rng.choice((1, 2, 2)), rng.uniform(10, 22), rng.uniform(0.6, 2.5), rng.randint(20, 44)
    page = Column(sheet, flow, style, 0, count * (width + gutter) - gutter)
    size, gap = rng.choice((1, rng.uniform(0.85, 1), rng.uniform(0.6, 0.9))), rng.uniform(0.15, 1)
    for column in side_by_side_columns(page, count, gutter):
        sheet.open_region(flow)
        y = 0
        while y < rows:
            for _ in range(rng.randint(2, 18)):
                column.row(column.x0, column.x1, y)
                y += 1
            if y < rows - 3:
                tall, taken, left = rng.randint(3, 15), width * rng.uniform(0.28, 0.65), sheet.chance(0.35)
                for n in range(tall):
                    column.row(column.x0 + taken * left, column.x1 - taken * (not left), y + n)
                note = sheet.flow("note", size, rng.choice((size, 1)))
                span = (column.x0, column.x0 + taken - gap) if left else (column.x1 - taken + gap, column.x1)
                note.whole = False
                _set_note(sheet, note, *span, y + rng.choice((0, 0, 1)), y + tall - 0.9)
                y += tall
                column.row(column.x0, column.x1, y)
                y += 1
    if sheet.chance(0.4):
        margin_notes(sheet, -rng.uniform(3, 7), -rng.uniform(0.3, 1), 0, rows)
    furniture(sheet, 0, page.x1, 0, y)


def school_book(sheet: Sheet) -> None:
    """A widely spaced text, with glosses in one or two rows between its lines and scholia in its margins."""
    rng, flow = sheet.rng, sheet.flow()
    sheet.height *= (scale := rng.uniform(0.45, 0.85))
    sheet.letter *= scale
    width, rows, size, share = rng.uniform(9, 20), rng.randint(14, 30), rng.uniform(0.5, 0.75), rng.uniform(0, 0.8)
    column = Column(sheet, flow, Style(glossed=share, gloss_size=size, longest_gloss=rng.choice((3, 9))), 0, width)
    ragged = rng.choice((0.3, 0.3, 4))
    for y in range(rows):
        column.row(0, width - ragged * rng.random(), y, capital=ragged > 1)
        if sheet.chance(share / 4):
            x0 = rng.uniform(0, width - 2)
            sheet.gloss(flow, x0, min(x0 + rng.uniform(1, 8), width), y - 0.72, size)
    for side in rng.choice(((-1,), (1,), (-1, 1), (-1, 1))):
        near, wide = rng.uniform(0.05, 0.7), rng.uniform(1.8, 6)
        x0 = width + near if side > 0 else -near - wide
        scholia(sheet, x0, x0 + wide, 0, rows * rng.choice((1, rng.random())), size * scale)
        if sheet.chance(0.3):
            outer_note(sheet, 0, width, -1 if side < 0 else rows, side)
    if sheet.chance(0.3):
        furniture(sheet, 0, width, 0, rows)


def word_list(sheet: Sheet) -> None:
    """Columns of single words, most with a gloss above, beside or between stretches of running text."""
    rng, flow = sheet.rng, sheet.flow()
    flow.whole, width, y = False, rng.uniform(12, 24), 0.0
    sheet.height *= (scale := rng.uniform(0.55, 0.9))
    sheet.letter *= scale
    size, share = rng.uniform(0.45, 0.8), rng.uniform(0.4, 0.95)
    text = Column(sheet, flow, Style(glossed=0.4, gloss_size=size, longest_gloss=3, paragraph=30), 0, width)
    for _ in range(rng.choice((1, 1, 2))):
        if sheet.chance(0.5):
            y = blocks.prose(text, y, y + rng.randint(0, 7))
        rows, cell, x = rng.randint(5, 22), rng.uniform(2.2, 4.5), 0.0
        for _ in range(rng.randint(2, max(2, int(width / cell)))):
            sheet.open_region(flow)
            for row in range(rows - rng.choice((0, 0, 0, 2))):
                flow.prose.jump()
                sheet.put(flow, x, x + cell * rng.uniform(0.45, 0.85), y + row, capital=True, closing=sheet.chance(0.5))
                if sheet.chance(share):
                    start = x + rng.uniform(0, 0.25 * cell)
                    sheet.gloss(
                        flow, start, start + cell * rng.uniform(0.25, 0.8), y + row - rng.uniform(0.35, 0.6), size
                    )
            x += cell
        if width - x > 5:
            sheet.open_region(flow)
            for row in range(rows):
                text.row(x, width, y + row)
        y += rows
    furniture(sheet, 0, width, 0, y)


def commented(sheet: Sheet) -> None:
    """A text or poem with a commentary in a smaller hand, which runs beside it and goes on above or below it."""
    rng, flow = sheet.rng, sheet.flow()
    width, rows, size = rng.uniform(9, 22), rng.randint(5, 26), rng.uniform(0.5, 0.88)
    style = Style(glossed=rng.choice((0, 0, 0.3)), gloss_size=size * 0.9, paragraph=30, ragged=rng.choice((0, 1)))
    end = fill(Column(sheet, flow, style, 0, width), {rng.choice((blocks.verse, blocks.prose)): 1}, 0, rows) - 1
    gap, margins = rng.uniform(0.3, 2), (rng.uniform(3, 12), rng.uniform(3, 12))
    sides = rng.choice(((0,), (1,), (1,), (0, 1), ()))
    spans = [((-gap - margins[0], -gap), (width + gap, width + gap + margins[1]))[side] for side in sides]
    left, right = min([0, *(x0 for x0, _ in spans)]), max([width, *(x1 for _, x1 in spans)])
    head, foot = sheet.chance(0.25), not sides or sheet.chance(0.7)

    def commentary() -> Flow:
        note = sheet.flow("note", size, size * rng.uniform(0.9, 1.1), kind="commentary")
        note.whole = False
        return note

    note, y = commentary(), end
    if head:
        _set_note(sheet, note, left, right, -1.2 - note.step * rng.randint(0, 6), -1.2 + 0.01, closes=False)
    for n, span in enumerate(spans):
        note = commentary() if n else note
        top = -1.2 + note.step if head and not n else rng.uniform(-0.5, max(end - 2, 0)) * sheet.chance(0.6)
        runs_on = foot and n == len(spans) - 1
        bottom = end + rng.uniform(0.3, 1) if runs_on else rng.uniform(top + 1, max(end, top + 1))
        y = max(y, _set_note(sheet, note, *span, top, bottom, closes=not runs_on))
    if foot:
        y = max(y + note.step, end + rng.uniform(0.7, 1.2)) + 1.5 * rng.random() * (not sides)
        y = _set_note(sheet, note, left - rng.choice((0, 0, 2)) * (0 not in sides), right, y, y + rng.uniform(0, 12))
    furniture(sheet, 0, width, -6 * head, y + 1)


def footnoted(sheet: Sheet) -> None:
    """A learned print: footnotes under each column or under all, which may fill most of the page."""
    rng, flow = sheet.rng, sheet.flow()
    style = replace(random_style(sheet), glossed=0, broken=0, labels=0)
    count, gutter, rows = rng.choice((1, 1, 2, 2)), rng.uniform(0.5, 2), rng.randint(20, 42)
    page = Column(sheet, flow, style, 0, rng.uniform(13, 26) * count**0.7)
    mixture: Mixture = {
        blocks.prose: 1,
        blocks.heading: 0.1,
        blocks.verse: rng.choice((0, 0, 0.3, 5)),
        blocks.figure: 0.05,
    }
    own, gap, ends = sheet.chance(0.6 if count > 1 else 0), rng.choice((0.1, 1, 2)) * rng.uniform(0.5, 1.2), []
    foot = rows * rng.choice((rng.uniform(0.03, 0.2), rng.uniform(0.1, 0.5), rng.uniform(0.4, 0.97)))
    notes = footnotes(sheet, rng.choice((0, 0, 0, 1.5)), page.x1)
    for column in side_by_side_columns(page, count, gutter):
        ends.append(fill(column, mixture, 0, rows - foot * (rng.uniform(0.3, 1) if own else 1)))
        if own:
            under = replace(notes, x0=column.x0, x1=column.x1, flow=sheet.sibling(notes.flow))
            ends[-1] = fill(under, {blocks.prose: 1}, ends[-1] + gap, max(rows, ends[-1] + gap))
    if not own:
        top = max(ends) + gap
        if sheet.chance(0.2):  # The text has a catchword of its own, above the notes.
            sheet.put(
                sheet.flow("furniture", region_type="catch-word"), page.x1 - rng.uniform(1, 3), page.x1, max(ends)
            )
            top += rng.uniform(0.5, 1)
        for column in side_by_side_columns(notes, rng.choice((1, 1, 1, 2)), gutter):
            ends.append(fill(column, {blocks.prose: 1}, top, max(rows, top)))
    furniture(sheet, 0, page.x1, 0, max(ends))
