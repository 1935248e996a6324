"""Pages that hold several texts. Often only their language tells how the pieces belong together."""

from __future__ import annotations

from kraken_readorder.training.synthetic.column import Column, Style
from kraken_readorder.training.synthetic.margins import furniture, margin_notes
from kraken_readorder.training.synthetic.sheet import Flow, Sheet


def _style(sheet: Sheet) -> Style:
    return Style(ragged=sheet.rng.choice((0, 0, 0, 1.5)), broken=sheet.rng.choice((0, 0, 0, 0, 0.02)))


def _other_text(sheet: Sheet, role: str = "main", size: float = 1) -> Flow:
    """Another stretch of the page's book, or of another book in its language."""
    alike = [book for book in sheet.library if book.language == sheet.book.language]
    return sheet.flow(role, size, kind="commentary" * (role == "note"), book=sheet.rng.choice(alike))


def _block(sheet: Sheet, flow: Flow, style: Style, x0: float, x1: float, rows: list[float]) -> None:
    sheet.open_region(flow)
    for y in rows:
        Column(sheet, flow, style, x0, x1).row(x0, x1 - style.ragged * sheet.rng.random(), y)


def wrap(sheet: Sheet) -> None:
    """Commentary around a central text: a ring, read side after side or across the inset, or two texts."""
    rng, style = sheet.rng, _style(sheet)
    left, inner, right = rng.uniform(6, 18), rng.uniform(9, 28), rng.uniform(6, 18)
    right = left if sheet.chance(0.5) else right
    gap, above, beside, below = rng.uniform(0.5, 2.5), rng.randint(0, 7), rng.randint(6, 24), rng.randint(0, 9)
    a, b, c, width = left, left + gap, left + gap + inner, left + inner + right + 2 * gap
    size = rng.choice((1, 1, rng.uniform(1, 1.3), rng.uniform(1.3, 2)))
    centre = sheet.flow("main", size, size * rng.choice((1, 1, rng.uniform(0.9, 1.3))))
    form = rng.choices(("ring", "across", "two", "one side"), (3, 2, 4, 1.5))[0]
    role = "main" if size < 1.15 and form == "one side" else "note"
    first, second = _other_text(sheet, role), _other_text(sheet, role)
    rows = [float(y) for y in range(above + beside + below)]
    top, sides, bottom = rows[:above], rows[above : above + beside], rows[above + beside :]
    pad = rng.choice((0, 0.5, 1, 1)) * rng.uniform(0.5, 1.3) + (size - 1) / 2
    inset = Column(sheet, centre, Style(glossed=rng.choice((0, 0.4)) * (size > 1.3)), b, c)
    _block(sheet, centre, inset.style, b, c, inset.rows(sides[0] + pad, sides[-1] - pad * rng.random(), 99))

    if form == "two":
        middle, half = (b + c) / 2 + rng.choice((0, 0, rng.uniform(-3, 3))), gap / 2
        shared_top, split_below = sheet.chance(0.15), rng.randint(0, below)
        _block(sheet, first, style, 0, width if shared_top else middle - half, top)
        _block(sheet, second, style, middle + half, width, [] if shared_top else top)
        _block(sheet, first, style, 0, a, sides)
        _block(sheet, second, style, c + gap, width, sides)
        _block(sheet, first, style, 0, middle - half, bottom[:split_below])
        _block(sheet, second, style, middle + half, width, bottom[:split_below])
        _block(sheet, rng.choice((first, second)), style, 0, width, bottom[split_below:])
    elif form == "one side":
        x0, x1, side = rng.choice(((0, c, (0, a)), (b, width, (c + gap, width))))
        for span, part in (((x0, x1), top), (side, sides), ((x0, x1), bottom)):
            _block(sheet, first, style, *span, part)
    else:
        _block(sheet, first, style, 0, width, top)
        if form == "ring":
            _block(sheet, first, style, 0, a, sides)
            _block(sheet, first, style, c + gap, width, sides)
        else:
            for y in sides:
                sheet.put(first, 0, a, y)
                sheet.put(first, c + gap, width, y)
        _block(sheet, first, style, 0, width, bottom)
    if sheet.chance(0.3):
        furniture(sheet, 0, width, 0, len(rows))


def jump(sheet: Sheet) -> None:
    """Columns cut into blocks, each of which continues one of a few texts."""
    rng, style = sheet.rng, _style(sheet)
    flows = [_other_text(sheet) for _ in range(rng.choice((1, 2, 2, 2, 3, 3, 3, 4)))]
    width, gutter, gap = rng.uniform(10, 28), rng.uniform(0.7, 3), rng.uniform(0.8, 3)
    repeats, last = rng.choice((0.1, 1, 1)), None
    for column in range(rng.choice((1, 2, 2, 2, 3, 3, 4))):
        x0, y = column * (width + gutter), 0.0
        for _ in range(rng.randint(2, 4)):
            last = rng.choices(flows, [repeats if flow is last else 1 for flow in flows])[0]
            count = rng.randint(3, 14)
            _block(sheet, last, style, x0, x0 + width, [y + n for n in range(count)])
            y += count + gap * rng.choice((1, 1, rng.uniform(0.7, 1.4)))
    if sheet.chance(0.2):
        furniture(sheet, 0, x0 + width, 0, max(line.baseline[0][1] for line in sheet.lines) + 1)


def grid(sheet: Sheet) -> None:
    """Equal cells with equal gaps. Texts own areas of the grid, and each is read row by row."""
    rng = sheet.rng
    columns, rows = rng.choice((3, 4, 5, 5, 6, 7, 7, 8)), rng.randint(6, 14)
    sheet.height *= rng.choice((1, 0.5, 0.5))
    sheet.letter *= min(sheet.height / 0.75, 1)
    width, gap = sheet.letter * rng.uniform(30, 72), rng.uniform(0.3, 1.5)
    flows = [_other_text(sheet) for _ in range(4)]
    left = rng.randint(1, columns - 2)
    right, top = rng.randint(left + 1, columns - 1), rng.randint(1, rows // 3)
    bottom = rng.randint(max(top + 2, rows // 2), rows - 1)
    split, floor = rng.randint(left, right), rng.randint(bottom, rows)
    form, under = (
        rng.choices(("nested", "ring", "strips", "rows", "columns"), (9, 1, 1, 0.2, 2))[0],
        rng.choice((1, 1, 2)),
    )

    def owner(row: int, column: int) -> int:
        inside = top <= row < bottom and left <= column < right
        if form == "nested":
            return 0 if inside else under if row >= floor else 1 + (column >= split)
        return {"ring": int(inside), "strips": (column >= left) + (column >= right)}.get(form, 0)

    cells = [(row, column) for row in range(rows) for column in range(columns)]
    for row, column in sorted(cells, key=lambda cell: cell[::-1]) if form == "columns" else cells:
        sheet.put(flows[owner(row, column)], column * (width + gap), column * (width + gap) + width, row)


def interlinear(sheet: Sheet) -> None:
    """Two or three texts on alternate lines, in the same script or with the second a little smaller."""
    rng, style = sheet.rng, _style(sheet)
    size = rng.uniform(0.55, 0.85) if sheet.chance(0.12) else 1
    flows = [sheet.flow(), _other_text(sheet, "main" if size == 1 else "gloss", size), _other_text(sheet)]
    # Texts in one hand alternate only in prose that the text models read well enough to prove it.
    count = rng.choice((1,) * 12 + (2,) * 11 + (3,)) if sheet.book.edited or size < 1 else 1
    flows, width = flows[:count], rng.uniform(12, 40)
    flows[0].prose.scattered = len(flows) == 1 and sheet.chance(0.25)
    rows, pull = rng.randint(10, 44), 0 if size == 1 else rng.uniform(-0.3, 0.3)
    for column in range(rng.choice((1, 1, 1, 1, 1, 2))):
        sheet.open_region(flows[0])
        x0 = column * (width + 2)
        for row in range(rows):
            flow = flows[row % len(flows)]
            flow.region = flows[0].region
            Column(sheet, flow, style, x0, x0 + width).row(
                x0, x0 + width - style.ragged * rng.random(), row + pull * (flow is not flows[0])
            )
    if sheet.chance(0.3):
        furniture(sheet, 0, x0 + width, 0, rows)
    if sheet.chance(0.1):
        margin_notes(sheet, -7, -1, 0, rows)


def parallel(sheet: Sheet) -> None:
    """A text and its translation in facing columns, often with their paragraphs abreast."""
    rng, x0 = sheet.rng, 0.0
    foreign = [book for book in sheet.library if book.edited and book.language != sheet.book.language]
    books = rng.sample([sheet.book, rng.choice(foreign or [sheet.book])], 2)
    lengths = [rng.randint(4, 14) for _ in range(rng.randint(2, 4))] if sheet.chance(0.7) else [rng.randint(12, 36)]
    width, gap, ragged = rng.uniform(9, 22), rng.choice((0, 1, 1)), rng.choice((0, 0, 1.5))
    for book in books:
        flow, y = sheet.flow(book=book), 0
        for length in lengths:
            sheet.paragraph(flow)
            count = length - rng.choice((0, 0, 1, 2))
            for n in range(count):
                end = width * rng.uniform(0.2, 1) if n == count - 1 else width - ragged * rng.random()
                sheet.put(flow, x0, x0 + end, y + n, closing=n == count - 1, capital=n == 0)
            y += length + gap
        x0 += width + rng.uniform(0.7, 2.5)
