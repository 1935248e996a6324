"""Outlines of new regions."""

import random

import pytest
import shapely
from formats import support as s

from kraken_readorder import Line
from kraken_readorder.formats import split


def box(left, top, right):
    return Line(f"{left}-{top}", polygon=[(left, top), (right, top), (right, top + 20), (left, top + 20)])


def test_an_outline_follows_text_around_an_inset():
    lines = [box(0, top, 900 if top < 90 else 300) for top in range(0, 600, 30)]
    outline = shapely.Polygon(split.outline(lines))
    assert all(outline.covers(shapely.Polygon(line.polygon)) for line in lines)
    assert not outline.intersects(shapely.box(350, 130, 900, 600))


@pytest.mark.parametrize("count", [1, 2, 3, 30, 3000])
def test_an_outline_is_valid_and_covers_scattered_lines(count):
    rng = random.Random(count)
    lines = [box(left := rng.randrange(900), rng.randrange(900), left + 50) for _ in range(count)]
    outline = shapely.Polygon(split.outline(lines))
    assert outline.is_valid
    assert all(outline.buffer(1).covers(shapely.Polygon(line.polygon)) for line in lines)


@pytest.mark.parametrize("baseline", [[(5, 5)], [(-9.5, 5), (50, 5)]])
def test_an_outline_has_an_area_and_no_negative_point(baseline):
    outline = split.outline([Line("a", baseline=baseline), Line("b")])
    assert shapely.Polygon(outline).area > 0
    assert min(min(point) for point in outline) >= 0


def test_lines_without_a_region_get_a_new_one():
    assert split.plan(s.order("a b c d e"), {"a": "r", "b": None, "c": None, "d": "r", "e": "r"}) == [
        [split.Piece(("a",), "r", False), split.Piece(("b", "c"), None, False), split.Piece(("d", "e"), "r", True)]
    ]
