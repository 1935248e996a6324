"""Blocks of running text: prose, verse, headings and what interrupts them."""

from __future__ import annotations

from dataclasses import replace

from kraken_readorder.training.synthetic.column import Column, Style
from kraken_readorder.training.synthetic.prose import Prose


def prose(column: Column, y: float, limit: float, opens: bool = True) -> float:
    sheet, style, rng = column.sheet, column.style, column.sheet.rng
    wanted = 1 + int(rng.expovariate(1 / style.paragraph))
    rows, sunk, inset = column.rows(y, limit, wanted), 0, 0.0
    sheet.paragraph(column.flow)
    column.flow.opens = opens
    if opens and len(rows) > 2 and column.width > 7 and sheet.chance(style.initials):
        sunk = rng.randint(2, min(5, len(rows)))
        inset, out = min(sunk * rng.uniform(0.6, 1.1), column.width / 3), rng.choice((0, 0, 0, 0.6))
        initial = sheet.flow("initial", sunk * 0.95 / sheet.height, region_type="DropCapitalZone")
        initial.region = column.flow.region if sheet.chance(0.4) else None
        if sheet.chance(0.85):
            left = column.x0 - out * inset
            sheet.put(
                initial,
                left,
                left + inset - 0.25,
                rows[sunk - 1] - rng.uniform(0, 0.5),
                "Q",
                line_type="DropCapitalLine",
            )
        inset *= 1 - out
    elif opens and sheet.chance(style.labels):
        if style.labels_apart:
            mark = sheet.mark()
            width = len(mark) * sheet.letter * rng.uniform(0.7, 1.1)
            left = column.x0 - width - rng.uniform(0.3, 1.4)
            sheet.single("note", "", left, left + width, y + rng.uniform(-0.3, 0.3), mark, 0.9)
        else:
            sheet.put(column.flow, column.x0 - 1.8, column.x0 - 0.7, y, sheet.number(99) + rng.choice(".)"))
    for n, at in enumerate(rows):
        first, closing = opens and n == 0, n == wanted - 1
        indent = max(style.indent, 0) if first else max(-style.indent, 0)
        x0 = column.x0 + (inset if n < sunk else min(indent, column.width / 4))
        x1 = column.x1 - min(style.ragged, column.width / 3) * rng.random()
        column.row(x0, x0 + (x1 - x0) * rng.uniform(0.12, 1) if closing else x1, at, closing, first)
    return rows[-1] + column.flow.step + style.gap


def other_type(column: Column, y: float, limit: float) -> float:
    """A paragraph of the same text in larger or smaller letters: an opening, an argument or a quotation."""
    rng, flow = column.sheet.rng, column.flow
    size, inset = rng.choice((0.8, 1.2, 1.5)) * rng.uniform(0.9, 1.1), rng.choice((0, 0, 1.5, -0.7))
    column.sheet.open_region(flow)
    style = replace(column.style, paragraph=3, initials=0)
    flow.opens = True
    other = replace(column, flow=replace(flow, size=size, step=size), style=style, x0=column.x0 + inset)
    y = prose(other, y + max(size - 1, 0), limit)
    column.sheet.open_region(flow)
    return y + max(1 - size, 0)


def heading(column: Column, y: float, limit: float) -> float:
    sheet, rng = column.sheet, column.sheet.rng
    sheet.paragraph(column.flow, "heading")
    centred, y = sheet.chance(0.8), y + rng.choice((0, 0.5, 1)) * rng.random()
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        size, width = rng.choice((1, 1, rng.uniform(1, 1.9))), column.width * rng.uniform(0.15, 0.9)
        x0, y = column.x0 + centred * (column.width - width) / 2, y + (size - 1) * column.flow.step
        closing = sheet.chance(0.5)
        sheet.put(column.flow, x0, x0 + width, y, size=size, closing=closing, capital=True, line_type="HeadingLine")
        y += column.flow.step * rng.uniform(1, 1.3)
    column.flow.prose.jump()
    return y + rng.choice((0, 1)) * rng.random()


def verse(column: Column, y: float, limit: float) -> float:
    sheet, rng = column.sheet, column.sheet.rng
    sheet.paragraph(column.flow)
    margin, indent = (rng.choice((0, 0, 0.3)) * rng.random() * column.width for _ in range(2))
    period, shortest, capitals = rng.choice((2, 2, 3, 4)), rng.uniform(0.25, 0.8), sheet.chance(0.75)
    rows, turnovers = column.rows(y, limit, rng.choice((2, 4, 4, 6, 8, 14, 40))), rng.choice((0, 0, 0.15))
    detached = rng.uniform(0.2, 0.9) * sheet.chance(0.04)  # each verse's first letter, set apart
    for n, at in enumerate(rows):
        x0 = column.x0 + margin + indent * (n % period) / (period - 1)
        if detached:
            sheet.put(column.flow, x0, x0 + 0.6, at, rng.choice("ACDELMPQS"))
            x0 += 0.6 + detached
        x1 = x0 + max(column.x1 - x0, 1) * rng.uniform(shortest, 1)
        column.row(x0, x1, at, sheet.chance(0.2), capitals and not detached)
        if sheet.chance(turnovers):  # the end of a long verse, set on a row of its own
            rows[n + 1 :] = [later + column.flow.step for later in rows[n + 1 :]]
            x1, rows[n] = column.x1 - rng.choice((0, 0.6)) * column.width * rng.random(), at + column.flow.step
            sheet.put(column.flow, x1 - rng.uniform(1, 3), x1, rows[n])
    return rows[-1] + column.flow.step * rng.choice((1, 1.5, 2, 2, 3))


def staggered(column: Column, y: float, limit: float) -> float:
    """Short lines set left and right, a row each: dialogue, addresses, dates and signatures."""
    sheet, rng = column.sheet, column.sheet.rng
    regular, reach, side = sheet.chance(0.5), rng.uniform(0.2, 0.55), rng.random() < 0.5
    rows = column.rows(y, limit, rng.choice((1, 2, 3, 6, 12, 30)) if regular else rng.randint(1, 6))
    flush = sheet.chance(0.5)
    for at in rows:
        side, width = not side if regular else sheet.chance(0.5), column.width * reach * rng.uniform(0.7, 1)
        if not regular:
            sheet.paragraph(column.flow)
        if not regular or sheet.chance(0.3):
            column.flow.prose.jump()
        x0 = column.x1 - (width if flush else column.width * reach) if side else column.x0
        sheet.put(column.flow, x0, x0 + width, at, closing=sheet.chance(0.4), capital=sheet.chance(0.6))
    return rows[-1] + column.flow.step * rng.choice((1, 1, 2))


def half_lines(column: Column, y: float, limit: float, most: int = 0, couplets: int = 1) -> float:
    """Verse in halves, read across, with so many couplets to a row. Both halves rhyme, or all second ones do."""
    sheet, rng, flow = column.sheet, column.sheet.rng, column.flow
    margin = rng.choice((0, 0.05, 0.18)) * rng.random() * column.width / couplets
    gap = rng.uniform(-0.2, 0.13 * column.width / couplets + 0.3)
    cell, wobble = (column.width - 2 * margin + gap) / (2 * couplets), rng.choice((0, 0.1, 0.3, 0.8))
    rows = column.rows(y, limit, most or rng.choice((1, 1, 2, 2, 3, 4, 6, 10, 16)))
    scheme, rhyme, flow.opens = rng.choice(("couplet", "poem", "poem", "none")), "", True
    if scheme == "none" and sheet.manner.script != "caseless":  # Such lines would be narrow columns.
        scheme = "couplet"
    for at in rows:
        for n in range(2 * couplets):
            x0, text = column.x0 + margin + n * cell, flow.prose.line(round((cell - gap) / sheet.letter))
            if (scheme == "couplet" and n % 2 == 0) or not rhyme:
                rhyme = text[-2:]
            if n % 2 and scheme != "none":
                text = text[:-2] + rhyme
            start, end = x0 + wobble * rng.uniform(-0.5, 1), x0 + cell - gap - wobble * rng.uniform(-0.5, 1)
            sheet.put(flow, start, end, at, text, capital=True)
    return rows[-1] + flow.step


def drama(column: Column, y: float, limit: float) -> float:
    """Speakers' names on rows of their own. A verse that two speakers share goes on where the first left off."""
    sheet, rng, step = column.sheet, column.sheet.rng, column.flow.step
    place, space, reached = rng.choice((0.5, 0.5, 0.1)), rng.choice((0, 0.5)) * rng.random(), 0.0
    for _ in range(rng.randint(2, 12)):
        sheet.paragraph(column.flow)
        width = column.width * rng.uniform(0.1, 0.3)
        x0 = column.x0 + place * (column.width - width)
        sheet.put(column.flow, x0, x0 + width, y + space, closing=True, capital=True)
        rows = column.rows(y + step + 1.3 * space, limit, rng.choice((1, 1, 1, 2, 4, 8)))
        for at in rows:
            shared = at == rows[-1] and reached < 0.5 and sheet.chance(0.4)
            end = reached + rng.uniform(0.1, 0.35) if shared else rng.uniform(max(0.7, reached + 0.1), 1)
            span = column.x0 + reached * column.width, column.x0 + end * column.width
            column.row(*span, at, at == rows[-1], True)
            reached = end * shared
        y = rows[-1] + step
        if y > limit:
            break
    return y


def colophon(column: Column, y: float, limit: float) -> float:
    """Text that tapers to a point."""
    rows = column.rows(y, limit, column.sheet.rng.randint(3, 9))
    for n, at in enumerate(rows):
        inset = 0.46 * column.width * n / len(rows)
        column.row(column.x0 + inset, column.x1 - inset, at, closing=at == rows[-1])
    return rows[-1] + column.flow.step + column.sheet.rng.random()


def rubric(column: Column, y: float, limit: float) -> float:
    """A heading fitted into the rest of a paragraph's last row. It may spill into the ends of the next rows."""
    sheet, rng = column.sheet, column.sheet.rng
    rows = column.rows(y, limit, rng.choice((1, 1, 1, 2, 3)))
    cuts = sorted(column.x0 + column.width * rng.uniform(0.7 if n else 0.2, 0.87) for n in range(len(rows)))
    sheet.put(column.flow, column.x0, cuts[0] - rng.uniform(0.2, 1.2), y, closing=True)
    for cut, at in zip(cuts, rows, strict=False):
        sheet.put(column.flow, cut, column.x1, at, closing=at == rows[-1], capital=at == y, line_type="HeadingLine")
    for cut, at in zip(cuts[1:], rows[1:], strict=False):
        sheet.put(column.flow, column.x0, cut - 0.4, at, capital=at == rows[1])
    return prose(column, rows[-1] + column.flow.step, limit, len(rows) == 1)


def picture(column: Column, y: float, limit: float) -> float:
    """A gap, across the column or with text running beside it."""
    sheet, rng = column.sheet, column.sheet.rng
    if sheet.chance(0.5):
        return y + rng.uniform(2, 12)
    taken, left = column.width * rng.uniform(0.25, 0.6), sheet.chance(0.5)
    rows = column.rows(y, limit, rng.randint(3, 12))
    for at in rows:
        column.row(column.x0 + taken * left, column.x1 - taken * (not left), at)
    return rows[-1] + column.flow.step


def figure(column: Column, y: float, limit: float) -> float:
    """A gap with a caption under it, which the text runs past."""
    sheet, rng = column.sheet, column.sheet.rng
    caption = sheet.flow("note", rng.uniform(0.7, 0.98), region_type="caption")
    word, y = rng.choice(("Fig.", "Figure", "Abb.", "Plate", "Tab.", "Pl.")), y + rng.uniform(4, 14)
    caption.whole, caption.mark = False, f"{word} {sheet.number(30)}{rng.choice('.:')} " * sheet.chance(0.75)
    count, centred = rng.choice((1, 1, 2, 2, 3)), rng.choice((0, 0.5))
    for n in range(count):
        width = column.width * (rng.uniform(0.3, 1) if n == count - 1 else 1)
        x0 = column.x0 + centred * (column.width - width)
        sheet.put(caption, x0, x0 + width, y + n * caption.step, closing=n == count - 1, capital=n == 0)
    sheet.open_region(column.flow)
    y += count * caption.step + rng.uniform(0.7, 2.5)
    return prose(column, y, max(limit, y + 1), opens=sheet.chance(0.5))


def inset_note(column: Column, y: float, limit: float) -> float:
    """A note let into the edge of the text."""
    sheet, rng = column.sheet, column.sheet.rng
    taken, left = column.width * rng.uniform(0.15, 0.35), sheet.chance(0.5)
    rows, note = column.rows(y, limit, rng.randint(2, 7)), sheet.flow("note", rng.uniform(0.6, 0.85))
    note.whole = False
    for at in rows:
        column.row(column.x0 + taken * left, column.x1 - taken * (not left), at)
    out = rng.choice((0, 2))
    x0 = column.x0 - out if left else column.x1 - taken + 0.5
    for at in Column(sheet, note, Style(), 0, 0).rows(y, rows[-1], 99):
        sheet.put(note, x0, x0 + (taken + out - 0.5) * rng.uniform(0.75, 1), at)
    return rows[-1] + column.flow.step


def inline_commentary(column: Column, y: float, limit: float) -> float:
    """Large text that gives way, inside its rows, to commentary in two rows of small script."""
    sheet, flow, rng = column.sheet, column.flow, column.sheet.rng
    large, small, apart = rng.choice((1.5, 3, 8)), rng.choice((1.5, 4, 10)), rng.uniform(0.19, 0.27)
    rows, doubled, left = column.rows(y, limit, rng.randint(3, 30)), False, 0
    cell, size = sheet.letter, rng.uniform(0.5, 0.7)
    commentary = Prose(sheet.book, sheet.manner, rng)
    for at in rows:
        x = column.x0 + cell * rng.choice((0, 0, 0, 1))
        while x < column.x1 - cell:
            left = left or 1 + int(rng.expovariate(1 / (small if doubled else large)))
            count = min(left, int((column.x1 - x) / cell))
            left, end = left - count, x + count * cell
            text = (commentary if doubled else flow.prose).line(count)
            if doubled:
                short = not left and sheet.chance(0.5)
                sheet.put(flow, x, end, at - apart, text, size=size, line_type="Commentary")
                if count > short:
                    text = commentary.line(count - short)
                    sheet.put(flow, x, end - short * cell, at + apart, text, size=size, line_type="Commentary")
            else:
                sheet.put(flow, x, end, at, text)
            x = end + rng.uniform(0, 0.1)
            if not left:
                doubled = not doubled
                if not doubled and sheet.chance(0.12):
                    break
    return rows[-1] + flow.step
