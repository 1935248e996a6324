import pytest

from kraken_readorder import Line, Page, Region
from kraken_readorder.kraken_baseline import kraken_order


def columns(place):
    """Columns a and b of two lines each, stored in no useful order. `place` maps (along, across) to (x, y)."""
    starts = {"b2": (200, 40), "a2": (0, 40), "a1": (0, 10), "b1": (200, 10)}
    return Page([Line(name, baseline=[place(u, v), place(u + 100, v)]) for name, (u, v) in starts.items()])


@pytest.mark.parametrize(
    ("direction", "place"),
    [
        ("ltr", lambda u, v: (u, v)),
        ("rtl", lambda u, v: (300 - u, v)),
        ("ttb-rtl", lambda u, v: (300 - v, u)),
        ("ttb-ltr", lambda u, v: (v, u)),
    ],
)
def test_columns_are_read_in_each_direction(direction, place):
    assert kraken_order(columns(place), direction).lines == ["a1", "a2", "b1", "b2"]


def test_regions_count():
    page = columns(lambda u, v: (u, v))
    rows = [Region(f"r{y}", polygon=[(-5, y), (305, y), (305, y + 20), (-5, y + 20)]) for y in (0, 30)]
    assert kraken_order(Page(page.lines, [*rows, Region("shapeless")]), "ltr").lines == ["a1", "b1", "a2", "b2"]


def test_lines_may_lack_geometry():
    lines = [Line("none"), Line("box", polygon=[(0, 30), (90, 30), (90, 50)]), Line("top", baseline=[(0, 9), (90, 9)])]
    assert kraken_order(Page(lines), "ltr").lines == ["top", "box", "none"]
    assert kraken_order(Page([]), "ltr").streams == ()
