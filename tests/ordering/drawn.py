"""Small pages built in the tests. A line's id is its place in the true order."""

import math
import random
from dataclasses import replace

from kraken_readorder import Line, Page

STEP = 50


def box(x0, x1, row, size=1.0, text=""):
    y, up, down = 200 + row * STEP, 32 * size, 9 * size
    return Line("", text, ((x0, y), (x1, y)), ((x0, y - up), (x1, y - up), (x1, y + down), (x0, y + down)))


def column(x0, x1, first, count):
    return [box(x0, x1, first + n) for n in range(count)]


def page_of(lines, **fields):
    numbered = [replace(line, id=str(n)) for n, line in enumerate(lines)]
    random.Random(0).shuffle(numbered)
    return Page(numbered, **fields)


def mapped(page, move):
    def points(shape):
        return tuple(move(x, y) for x, y in shape)

    return replace(page, lines=[replace(a, baseline=points(a.baseline), polygon=points(a.polygon)) for a in page.lines])


def turned(page, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return mapped(page, lambda x, y: (round(4000 + x * cos - y * sin), round(4000 + x * sin + y * cos)))


def mirrored(page):
    """Left and right change places, and baselines still run from left to right."""
    flipped = mapped(page, lambda x, y: (5000 - x, y))
    return replace(flipped, lines=[replace(line, baseline=line.baseline[::-1]) for line in flipped.lines])


def numbers(order):
    return [[int(line) for line in stream.lines] for stream in order.streams]
