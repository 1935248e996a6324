"""A document's direction, and the client's test for eScriptorium's own sort (test_real.py checks it against that)."""

import pytest

from kraken_readorder.hosts.escriptorium.geometric import is_geometric
from kraken_readorder.hosts.escriptorium.snapshot import Book, Snapshot, StoredBlock, StoredLine


@pytest.mark.parametrize(
    ("read_direction", "script", "script_direction", "expected"),
    [
        ("ltr", "", "", "ltr"),
        ("rtl", "", "", "rtl"),
        ("ltr", "Arab", "horizontal-rl", "rtl"),
        ("rtl", "Hani", "ttb", "ttb-rtl"),
        ("ltr", "Mong", "ttb", "ttb-ltr"),
    ],
)
def test_direction(read_direction, script, script_direction, expected):
    assert Book(read_direction, script, script_direction, {}, {}).direction == expected


def page(starts, blocks=()):
    """Lines at (x, y), in this order, each in the block at its x if there is one."""
    lines = (
        StoredLine(n, n, x if x in blocks else None, [[x, y], [x + 300, y]], None, None, None)
        for n, (x, y) in enumerate(starts)
    )
    boxes = (StoredBlock(x, [[x, 50], [x + 300, 50], [x + 300, 500]], None, None) for x in blocks)
    return Snapshot.of(1, "", (1000, 600), lines, boxes)


ROWS = range(100, 450, 50)


@pytest.mark.parametrize(("direction", "columns"), [("ltr", (100, 600)), ("rtl", (600, 100))])
def test_the_sort_reads_across_rows_unless_blocks_part_them(direction, columns):
    across = [(x, y - 5 * index) for y in ROWS for index, x in enumerate(columns)]
    down = [(x, y) for x in columns for y in ROWS]
    assert is_geometric(page(across), direction) and not is_geometric(page(down), direction)
    assert is_geometric(page(down, columns), direction) and not is_geometric(page(across, columns), direction)
    assert not is_geometric(page(down[7:] + down[:7], columns), direction)
