"""Blocks with several pieces to a row: indexes, speeches, tables and short columns."""

from __future__ import annotations

from itertools import accumulate, pairwise

from kraken_readorder.training.synthetic.column import Column


def entries(column: Column, y: float, limit: float) -> float:
    """An index, a table of contents or an account: an entry, then its number at the right."""
    sheet, flow, rng = column.sheet, column.flow, column.sheet.rng
    rows = column.rows(y, limit, rng.choice((3, 6, 12, 50)))
    label = rng.uniform(1.5, 3) if sheet.chance(0.25) and column.width > 10 else 0
    numbered, leaders, several = not label or sheet.chance(0.6), sheet.chance(0.2), rng.choice((0, 0, 0.3))
    runs_on, each, fresh = rng.choice((0, 0.15, 0.4)), sheet.chance(0.5), True
    for n, at in enumerate(rows):
        if fresh and (each or n == 0):
            sheet.paragraph(flow)
        if fresh:
            flow.prose.jump()
        if fresh and label:
            sheet.put(
                flow, column.x0, column.x0 + label * 0.6, at, rng.choice(("", "", "Cap. ")) + sheet.number(99) + "."
            )
        x0, last = column.x0 + label + 0.8 * (not fresh), not sheet.chance(runs_on)
        number = ".".join(sheet.number() for _ in range(rng.randint(2, 3) if sheet.chance(several) else 1))
        right = column.x1 - min(len(number) * sheet.letter * 1.1, column.width / 3)
        share = rng.uniform(0.25, 1) if last and not leaders else 1
        sheet.put(flow, x0, x0 + (right - 0.5 - x0) * share, at, closing=last and sheet.chance(0.6), capital=fresh)
        if last and numbered and sheet.chance(0.93):
            sheet.put(flow, right, column.x1, at, number)
        fresh = last
    return rows[-1] + flow.step + column.style.gap


def speeches(column: Column, y: float, limit: float) -> float:
    """A name or a headword in a narrow column, and its text beside it."""
    sheet, rng = column.sheet, column.sheet.rng
    split = column.x0 + column.width * rng.uniform(0.12, 0.3)
    for _ in range(rng.randint(2, 10)):
        sheet.paragraph(column.flow)
        sheet.put(
            column.flow,
            column.x0,
            column.x0 + (split - column.x0) * rng.uniform(0.5, 0.9),
            y,
            closing=True,
            capital=True,
        )
        rows = column.rows(y, limit, rng.choice((1, 1, 2, 3, 5)))
        for at in rows:
            end = split + (column.x1 - split) * (rng.uniform(0.3, 1) if at == rows[-1] else 1)
            sheet.put(column.flow, split, end, at, closing=at == rows[-1], capital=at == y)
        y = rows[-1] + column.flow.step + column.style.gap
        if y > limit:
            break
    return y


def table(column: Column, y: float, limit: float) -> float:
    """A small table of words and figures, read by rows. It stands in the text or is set apart from it."""
    sheet, rng, flow = column.sheet, column.sheet.rng, column.flow
    apart = sheet.chance(0.5)
    flow = sheet.flow("note", rng.uniform(0.8, 1), region_type="TableCell") if apart else flow
    count, stub = rng.randint(2, max(2, min(5, int(column.width / 4)))), column.width * rng.uniform(0.25, 0.5)
    cell = (column.width - stub) / count
    rows = column.rows(y + 0.4, limit, rng.randint(2, 10))
    for at in rows:
        for n in range(count + 1):
            if apart:
                sheet.open_region(flow)
            if n == 0:
                flow.prose.jump()
                sheet.put(flow, column.x0, column.x0 + stub * rng.uniform(0.4, 0.95), at, capital=True, kind="table")
            elif sheet.chance(0.9):
                right, number = column.x0 + stub + n * cell, sheet.number(99999)
                sheet.put(flow, right - min(len(number) * sheet.letter, 0.9 * cell), right, at, number, kind="table")
    return rows[-1] + flow.step + 0.5


def side_by_side(column: Column, y: float, limit: float) -> float:
    """A few rows in two or three narrow columns, read one column after the other."""
    sheet, rng = column.sheet, column.sheet.rng
    count, rows, gap = rng.choice((2, 2, 3)), rng.choice((2, 3, 4, 5, 8, 12)), rng.uniform(0.6, 2.5)
    y, braced = y + rng.uniform(0.1, 1), sheet.chance(0.4)
    width, shortest = (column.width + gap) / count - gap, rng.choice((0.4, 0.7, 1))
    for n in range(count):
        sheet.open_region(column.flow)
        x0 = column.x0 + n * (width + gap)
        fewer = min(rng.choice((0, 0, 1, 2, 4)), rows - 1)
        for at in column.rows(y + braced * fewer * column.flow.step / 2, limit, rows - fewer):
            if shortest < 1:
                column.flow.prose.jump()
            sheet.put(column.flow, x0, x0 + width * rng.uniform(shortest, 1), at, capital=shortest < 0.5)
    sheet.open_region(column.flow)
    return y + rows * column.flow.step + rng.uniform(0, 1)


def tiers(column: Column, y: float, limit: float) -> float:
    """Short items in two to four tiers, read across, as in the contents of a Chinese book."""
    sheet, rng = column.sheet, column.sheet.rng
    count, margin = rng.choice((2, 2, 2, 3, 4)), rng.uniform(0, 0.15) * column.width
    cell, longest = (column.width - margin) / count, rng.uniform(0.2, 0.95)
    rows = column.rows(y, limit, rng.choice((2, 4, 8, 20)))
    for at in rows:
        for n in range(count if sheet.chance(0.85) else rng.randint(1, count)):
            x0 = column.x0 + margin + n * cell
            column.flow.prose.jump()
            sheet.put(column.flow, x0, x0 + cell * longest * rng.uniform(0.5, 1), at)
    return rows[-1] + column.flow.step


def braced(column: Column, y: float, limit: float) -> float:
    """A sentence that branches: words beside a stack of alternatives, and perhaps more words and stacks after it."""
    sheet, rng, flow = column.sheet, column.sheet.rng, column.flow
    tall, x, stacked = rng.choice((2, 2, 3, 3, 4, 6)), column.x0 + rng.choice((0, 0, 1.5)), sheet.chance(0.25)
    level = rng.choice((0.5, 0.5, 0.5, 0))
    for _ in range(rng.choice((2, 2, 2, 3, 3, 4))):
        width, count = min(column.width * rng.uniform(0.12, 0.45), column.x1 - x), tall if stacked else 1
        if width < 1:
            break
        for n in range(count):
            flow.prose.jump()
            at = y + (n + level * (tall - count)) * flow.step
            sheet.put(flow, x, x + width * rng.uniform(0.55 if stacked else 1, 1), at, closing=sheet.chance(0.3))
        x, stacked = x + width + rng.uniform(0.3, 1.2), not stacked
    return y + tall * flow.step + rng.choice((0, 0.5)) * rng.random()


def tabbed(column: Column, y: float, limit: float) -> float:
    """Rows of pieces at tab stops, read across: a label or a number, then its words, and perhaps more of both."""
    sheet, rng, flow = column.sheet, column.sheet.rng, column.flow
    holds = [rng.choice(("number", "label", "label")), "words"]
    holds += rng.choice(([], [], [], ["number"], ["label", "words"])) if column.width > 16 else []
    shares = [{"number": 0.08, "label": 0.25, "words": 0.6}[kind] * rng.uniform(0.7, 1.4) for kind in holds]
    edges = [column.x0 + column.width * share / sum(shares) for share in accumulate(shares, initial=0)]
    wander, ending, filled = rng.choice((0, 0, 1)), rng.choice(("", ":", " :", ".")), rng.choice((1, 1, 0.8))
    prefix, first, hand = rng.choice(("", "", "§ ", "N° ", "Cap. ")), rng.randint(1, 90), rng.choice((1, 1, 1.25, 0.8))
    for n, at in enumerate(column.rows(y, limit, rng.choice((2, 3, 5, 9, 30)))):
        flow.opens, end = True, column.x0 - 0.5
        flow.prose.jump()
        for kind, (left, right) in zip(holds, pairwise(edges), strict=True):
            x0 = end + rng.uniform(0.4, 1.5) if wander and left > column.x0 else left
            end = x0 + max(right - 0.4 - x0, 0.6) * rng.uniform(0.3, 1)
            text, size = flow.prose.line(round((end - x0) / sheet.letter)), hand if kind == "words" else 1
            if kind == "number":
                text = f"{prefix}{first + n}{'.' * bool(ending)}"
                end = min(x0 + len(text) * sheet.letter, max(right - 0.3, x0 + 0.4))
            elif kind == "label":
                text = text.rstrip(".,;-") + ending
            if kind == "label" or sheet.chance(filled):
                sheet.put(flow, x0, end, at + (size != 1) * rng.uniform(-0.3, 0.1), text, size=size, capital=True)
    return at + flow.step + column.style.gap


def blanks(column: Column, y: float, limit: float) -> float:
    """Printed sentences with gaps, some of them filled in by hand."""
    sheet, rng, flow = column.sheet, column.sheet.rng, column.flow
    hand, filled, lift = rng.uniform(0.8, 1.6), rng.uniform(0.4, 1), rng.uniform(0, 0.4)
    sheet.paragraph(flow)
    rows = column.rows(y, limit, rng.choice((1, 2, 4, 8)))
    for at in rows:
        x, printed = column.x0, sheet.chance(0.8)
        while x < column.x1 - 1.5:
            end = min(x + column.width * rng.choice((0.15, 0.3, 0.5, 0.9)) * rng.uniform(0.6, 1.3), column.x1)
            if printed:
                sheet.put(flow, x, end, at)
            elif sheet.chance(filled):
                sheet.put(flow, x, x + (end - x) * rng.uniform(0.5, 1.05), at - lift * rng.random(), size=hand)
            x, printed = end + rng.uniform(0.1, 1.2), not printed
    return rows[-1] + flow.step + column.style.gap


def catalogue(column: Column, y: float, limit: float) -> float:
    """Lots, each under a centred name, with a numbered description and perhaps a line of small print."""
    sheet, rng, flow = column.sheet, column.sheet.rng, column.flow
    space, numbered, small, full = rng.uniform(0, 0.8), sheet.chance(0.7), sheet.chance(0.4), rng.choice((0.3, 0.95))
    named, place = rng.choice((1, 1, 0.5)), rng.choice((0.5, 0.5, 0.1, 1))
    for n in range(rng.randint(2, 16)):
        flow.prose.jump()
        if sheet.chance(named):
            sheet.paragraph(flow)
            width = column.width * rng.uniform(0.1, 0.5)
            x0, name = column.x0 + place * (column.width - width), flow.prose.line(round(width / sheet.letter))
            sheet.put(flow, x0, x0 + width, y + space, name.upper() if numbered else name, capital=True)
            y += flow.step + 1.5 * space
        sheet.paragraph(flow)
        for row in range(rng.choice((1, 1, 1, 2, 3))):
            width = column.width * rng.uniform(full, 1)
            text = f"{n + 1}. " * (numbered and not row) + flow.prose.line(round(width / sheet.letter), True)
            sheet.put(flow, column.x0 + bool(row), column.x0 + width, y, text, capital=True)
            y += flow.step
        if small:
            sheet.put(flow, column.x0 + column.width * rng.uniform(0.4, 0.7), column.x1, y, size=0.75, closing=True)
            y += flow.step
        if y > limit:
            break
    return y
