"""What a column can hold. Each function sets one block from y down, at most to `limit`, and returns the next free y."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from kraken_readorder.training.synthetic.sheet import Flow, Sheet


@dataclass(frozen=True)
class Style:
    """The habits of one page. `broken` and `glossed` are shares of its lines."""

    indent: float = 0
    ragged: float = 0
    gap: float = 0
    paragraph: int = 12
    initials: float = 0
    broken: float = 0
    glossed: float = 0
    labels: float = 0
    labels_apart: bool = False
    gloss_size: float = 0.5


@dataclass(frozen=True)
class Column:
    sheet: Sheet
    flow: Flow
    style: Style
    x0: float
    x1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    def rows(self, y: float, limit: float, most: int) -> list[float]:
        count = max(1, min(most, int((limit - y) / self.flow.step) + 1))
        return [y + n * self.flow.step for n in range(count)]

    def row(self, x0: float, x1: float, y: float, closing: bool = False, capital: bool = False) -> None:
        """One row of text, perhaps broken in pieces or glossed."""
        sheet, rng, start = self.sheet, self.sheet.rng, x0
        while x1 - start > 3 and sheet.chance(self.style.broken):
            cut = rng.uniform(start + 0.6, x1 - 1.5)
            sheet.put(self.flow, start, cut, y + rng.uniform(-0.12, 0.12), capital=capital and start == x0)
            start = min(cut + rng.choice((0.1, 0.5, 1, 3)) * rng.uniform(0.3, 1.5), x1 - 0.8)
        lift = rng.uniform(-0.3, 0.2) * rng.random() if start > x0 else 0
        sheet.put(self.flow, start, x1, y + lift, closing=closing, capital=capital and start == x0)
        at = x0 + rng.uniform(-0.5, 0.7 * (x1 - x0))
        while at < x1 - 1 and sheet.chance(self.style.glossed):
            end = min(at + rng.choice((0.8, 2, 3, 6)) * rng.uniform(0.6, 1.6), x1 + 0.5)
            gloss = sheet.flow("gloss", self.style.gloss_size * self.flow.size)
            gloss.region, gloss.whole = self.flow.region, False
            sheet.put(gloss, at, end, y - rng.uniform(0.35, 0.6) * self.flow.step, line_type="InterlinearLine")
            at = end + rng.uniform(0.3, 0.25 * (x1 - x0) + 0.3)


Block = Callable[[Column, float, float], float]


def prose(column: Column, y: float, limit: float, opens: bool = True) -> float:
    sheet, style, rng = column.sheet, column.style, column.sheet.rng
    wanted = 1 + int(rng.expovariate(1 / style.paragraph))
    rows, sunk, inset = column.rows(y, limit, wanted), 0, 0.0
    sheet.paragraph(column.flow)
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
            mark = rng.choice(("", "", "(", "p. ")) + sheet.number() + rng.choice(("", "", ".", ")"))
            left = column.x0 - rng.uniform(1.2, 2.2)
            sheet.single("note", "", left, left + rng.uniform(0.5, 1), y + rng.uniform(-0.3, 0.3), mark, 0.9)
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
    return y + rng.choice((0, 1)) * rng.random()


def verse(column: Column, y: float, limit: float) -> float:
    sheet, rng = column.sheet, column.sheet.rng
    sheet.paragraph(column.flow)
    margin, indent = (rng.choice((0, 0, 0.3)) * rng.random() * column.width for _ in range(2))
    period, shortest, capitals = rng.choice((2, 2, 3, 4)), rng.uniform(0.25, 0.8), sheet.chance(0.75)
    rows, turnovers = column.rows(y, limit, rng.choice((2, 4, 4, 6, 8, 14, 40))), rng.choice((0, 0, 0.15))
    for n, at in enumerate(rows):
        x0 = column.x0 + margin + indent * (n % period) / (period - 1)
        column.row(x0, x0 + (column.x1 - x0) * rng.uniform(shortest, 1), at, sheet.chance(0.2), capitals)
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
        x0 = column.x1 - (width if flush else column.width * reach) if side else column.x0
        sheet.put(column.flow, x0, x0 + width, at, closing=sheet.chance(0.4), capital=sheet.chance(0.6))
    return rows[-1] + column.flow.step * rng.choice((1, 1, 2))


def half_lines(column: Column, y: float, limit: float, most: int = 0) -> float:
    """Verse in two halves, read across."""
    sheet, rng = column.sheet, column.sheet.rng
    margin, gap = (
        rng.choice((0, 0.05, 0.18)) * rng.random() * column.width,
        rng.uniform(-0.2, 0.13 * column.width + 0.3),
    )
    middle, wobble = (column.x0 + column.x1) / 2, rng.choice((0.1, 0.3, 0.8))
    rows = column.rows(y, limit, most or rng.choice((1, 1, 2, 2, 3, 4, 6, 10, 16)))
    for at in rows:
        cut = middle + rng.uniform(-wobble, wobble)
        sheet.put(column.flow, column.x0 + margin + rng.uniform(0, wobble), cut - gap / 2, at, capital=True)
        sheet.put(
            column.flow, cut + gap / 2, column.x1 - margin - rng.uniform(0, wobble), at, closing=sheet.chance(0.5)
        )
    return rows[-1] + column.flow.step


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
                sheet.put(flow, column.x0, column.x0 + stub * rng.uniform(0.4, 0.95), at, capital=True)
            elif sheet.chance(0.9):
                right, number = column.x0 + stub + n * cell, sheet.number(99999)
                sheet.put(flow, right - min(len(number) * sheet.letter, 0.9 * cell), right, at, number)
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
            sheet.put(column.flow, x0, x0 + width * rng.uniform(shortest, 1), at, capital=shortest < 0.5)
    sheet.open_region(column.flow)
    return y + rows * column.flow.step + rng.uniform(0, 1)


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
    for at in rows:
        x = column.x0 + cell * rng.choice((0, 0, 0, 1))
        while x < column.x1 - cell:
            left = left or 1 + int(rng.expovariate(1 / (small if doubled else large)))
            count = min(left, int((column.x1 - x) / cell))
            left, end, text = left - count, x + count * cell, "ء" * count
            if doubled:
                short = not left and sheet.chance(0.5)
                sheet.put(flow, x, end, at - apart, text, size=size, line_type="Commentary")
                if count > short:
                    sheet.put(flow, x, end - short * cell, at + apart, text[short:], size=size, line_type="Commentary")
            else:
                sheet.put(flow, x, end, at, text)
            x = end + rng.uniform(0, 0.1)
            if not left:
                doubled = not doubled
                if not doubled and sheet.chance(0.12):
                    break
    return rows[-1] + flow.step
