"""What stands around a page's text: notes, marks and furniture."""

from __future__ import annotations

import cmath
import math

from kraken_readorder.training.synthetic.sheet import Sheet


def _turned_notes(sheet: Sheet, x0: float, x1: float, top: float, bottom: float, size: float) -> None:
    """Notes written aslant, along the margin or upside down. Each is a block turned about its centre."""
    rng, room, y = sheet.rng, x1 - x0, top + sheet.rng.uniform(-1, 6)
    while y < bottom:
        degrees = rng.choice((rng.uniform(20, 70), rng.uniform(20, 70), 90, 90, rng.uniform(100, 180)))
        angle = math.radians(degrees) * rng.choice((-1, 1)) + rng.gauss(0, 0.04)
        note, turn = sheet.flow("note", size), cmath.exp(1j * angle)
        note.whole, count = False, rng.randint(1, max(1, min(7, int(room / size))))
        across = count * size * abs(turn.imag)
        length = min(max(room - across, 1.5) / max(abs(turn.real), 0.01), rng.uniform(5, 22))
        tall = length * abs(turn.imag) + count * size * abs(turn.real)
        for n in range(count):
            start = complex((x0 + x1) / 2, y + tall / 2) + complex(-length / 2, (n + 0.7 - count / 2) * size) * turn
            reach = length * rng.uniform(0.4 if n == count - 1 else 0.85, 1)
            sheet.put(
                note, start.real, start.real + reach, start.imag, closing=n == count - 1, capital=n == 0, angle=angle
            )
        y += tall + 1 + rng.expovariate(1 / 8)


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
    if sheet.chance(0.55 if sheet.manner.script == "caseless" else 0.1):
        _turned_notes(sheet, x0, x1, top, bottom, size)
        return
    lemmas, close = rng.choice(("", "", "", "a ", "* ", "1) ")), sheet.chance(0.3)
    y, region, tidy = top + rng.uniform(-1, space), None, close or sheet.chance(0.6)
    while y < bottom:
        note, count = sheet.flow("note", size), 1 + int(rng.expovariate(1 / length))
        note.whole, note.region = False, region
        note.mark = lemmas
        for n in range(min(count, int((bottom - y) / step) + 2)):
            width = (x1 - x0) * (rng.uniform(0.3, 1) if n == count - 1 else 1 - ragged * rng.random())
            start = x1 - width if flush_right else x0
            sheet.put(note, start, start + width, y, closing=tidy and n == count - 1, capital=tidy and n == 0)
            y += step
        region = note.region if one_region else None
        y += 0 if close and sheet.chance(0.6) else 0.3 + rng.expovariate(1 / space)


def scholia(sheet: Sheet, x0: float, x1: float, top: float, bottom: float, size: float) -> None:
    """A margin crowded with notes in a tiny hand. Often only a capital or a sign shows where the next one begins."""
    rng = sheet.rng
    step, length, crowded = size * rng.uniform(0.8, 1.15), rng.choice((2, 4, 6, 10)), rng.uniform(0.2, 1)
    signs, capitals, stops = rng.choice((0, 0, 0.15, 0.8)), rng.choice((0.9, 0.9, 0.9, 0.3)), rng.random() ** 2
    y, region, hang = top + rng.uniform(-2, 5), None, rng.choice((0, 0, 0.3))
    while y < bottom:
        note, count = sheet.flow("note", size), 1 + int(rng.gammavariate(1.5, length / 1.5))
        note.whole, note.region, sign = False, region, rng.choice(("* ", "* ", "÷ ", "· ")) * sheet.chance(signs)
        for n in range(min(count, int((bottom - y) / step) + 3)):
            last = n == count - 1
            width = (x1 - x0) * (rng.uniform(0.3, 1) if last and sheet.chance(0.7) else rng.uniform(0.8, 1))
            text = note.prose.line(round(width / sheet.letter / size), last and sheet.chance(stops))
            if sheet.chance(0.05 if n else capitals):
                text = text[:1].upper() + text[1:]
            sheet.put(note, x0 - hang * (not n), x0 + width, y, sign * (not n) + text)
            y += step * rng.uniform(0.85, 1.15)
        region = note.region if sheet.chance(0.9) else None
        y += step * rng.choice((0, rng.uniform(0, 0.6))) if sheet.chance(crowded) else step / 2 + rng.expovariate(0.7)


def furniture(sheet: Sheet, x0: float, x1: float, top: float, bottom: float) -> None:
    rng, width, middle = sheet.rng, x1 - x0, (x0 + x1) / 2
    y = top - rng.uniform(1.2, 3.2)
    if sheet.chance(0.45):
        half = width * rng.uniform(0.08, 0.32)
        sheet.single("furniture", "RunningTitleZone", middle - half, middle + half, y, None, rng.uniform(0.8, 1.4))
        middle = x0
    if sheet.chance(0.6):
        x = rng.choice((x0, x1 - 1, x1 + rng.uniform(0, 3), middle))
        number = sheet.number() if sheet.chance(0.7) else sheet.mark()
        width = max(0.6, len(number) * sheet.letter)
        sheet.single("furniture", "page-number", x, x + width, y if sheet.chance(0.8) else bottom + 1.5, number)
    y = bottom + rng.choice((0, 0.2, 2)) * rng.random()
    if sheet.chance(0.25):
        word = sheet.flow("furniture", region_type="catch-word")
        text, right = word.prose.line(rng.randint(3, 14)), x1 - rng.choice((0, 0, 3)) * rng.random()
        sheet.put(word, right - len(text) * sheet.letter, right, y + rng.choice((0, 0, 9)) * rng.random(), text)
    if sheet.chance(0.2):
        x = x0 + width * rng.uniform(0.4, 0.7)
        sheet.single("furniture", "signature-mark", x, x + 1.3, y, rng.choice(("A 2", "B iij", "Cc", "d ii")))


def marks(sheet: Sheet, edge: float, side: int, top: float, bottom: float) -> None:
    """Chapter numbers, signs or catch phrases that stand close against one edge of a column, often level with a row."""
    rng, words, worded = sheet.rng, sheet.flow("note").prose, sheet.chance(0.3)
    for _ in range(rng.choice((1, 2, 4, 8))):
        mark, size = words.line(rng.randint(3, 12)) if worded else sheet.mark(), rng.uniform(0.7, 1.1)
        near = edge + side * rng.uniform(0.1, 1.2)
        x0, x1 = sorted((near, near + side * len(mark) * sheet.letter * size))
        y = top + rng.randint(0, max(int(bottom - top) - 1, 0)) + rng.gauss(0, 0.15)
        sheet.single("note", "", x0, x1, y, mark, size)


def outer_note(sheet: Sheet, x0: float, x1: float, y: float, side: int) -> None:
    """A note in small script above the text (side -1) or below it."""
    rng = sheet.rng
    note, count = sheet.flow("note", rng.uniform(0.45, 0.8)), rng.choice((1, 1, 2, 3, 6))
    note.whole, width = False, (x1 - x0) * rng.uniform(0.25, 1.25)
    left = rng.uniform(x0 - 2, max(x1 - width, x0))
    y += side * rng.uniform(0.6, 3) - (side < 0) * count * note.step
    for n in range(count):
        share = rng.uniform(0.3 if n == count - 1 else 0.9, 1)
        sheet.put(note, left, left + width * share, y + n * note.step, closing=n == count - 1, capital=n == 0)


def stamp(sheet: Sheet, x0: float, x1: float, top: float, bottom: float) -> None:
    """A library's stamp or shelf mark: a few short centred lines, clear of the text."""
    rng = sheet.rng
    flow, count = sheet.flow("furniture", rng.uniform(0.5, 1.1), region_type="StampZone"), rng.choice((1, 1, 2, 3))
    x, y = rng.uniform(x0, x1), rng.choice((top - count - rng.uniform(3, 6), bottom + rng.uniform(2, 6)))
    for n in range(count):
        half = rng.uniform(0.6, 2.2)
        text = rng.choice((sheet.mark(), flow.prose.line(round(2 * half / sheet.letter)).upper()))
        sheet.put(flow, x - half, x + half, y + n * flow.step, text, angle=rng.choice((0, 0, rng.uniform(-0.5, 0.5))))
