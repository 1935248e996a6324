"""The order of a table's cells."""

from __future__ import annotations

import math
from collections import defaultdict

from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.stated import order_groups
from kraken_readorder.formats.tree import Element
from kraken_readorder.formats.values import integer, is_right_to_left


def table_cells(markup: Markup, page: Element) -> dict[Element, list[list[str]]]:
    """The lines of each table, cell after cell: as the file's order lists the cells, or else by row and column."""
    tables: dict[Element, list[Element]] = defaultdict(list)
    for block in markup.blocks(page):
        if markup.own_lines(block) and (table := markup.table_of(block)) is not None:
            tables[table].append(block)
    groups = (order_groups(markup) or markup.chains()) if tables else []
    rank = {ref: n for n, ref in enumerate(ref for group in groups if len(group) > 1 for ref in group)}

    def stated(cell: Element) -> float:
        return min(rank.get(markup.id(member), math.inf) for member in (cell, *markup.own_lines(cell)))

    return {
        table: [list(map(markup.id, markup.own_lines(cell))) for cell in sorted(_by_row(markup, cells), key=stated)]
        for table, cells in tables.items()
    }


def _by_row(markup: Markup, cells: list[Element]) -> list[Element]:
    numbered = {cell: place for cell in cells if (place := _row_and_column(markup, cell))}
    if len(numbered) == len(cells):
        return sorted(cells, key=numbered.__getitem__)
    outlines = {cell: markup.polygon(cell) for cell in cells}
    if not all(outlines.values()):
        return cells
    left = {cell: min(x for x, _ in outline) for cell, outline in outlines.items()}
    top, bottom = ({cell: end(y for _, y in outline) for cell, outline in outlines.items()} for end in (min, max))
    rows: list[list[Element]] = []
    middle = -math.inf  # A cell that starts below the middle of the row's shortest cell opens the next row.
    for cell in sorted(cells, key=top.__getitem__):
        if top[cell] > middle:
            rows.append([])
            middle = math.inf
        rows[-1].append(cell)
        middle = min(middle, (top[cell] + bottom[cell]) / 2)
    sign = (
        -1 if is_right_to_left("".join(markup.text(line) for cell in cells for line in markup.own_lines(cell))) else 1
    )
    return [cell for row in rows for cell in sorted(row, key=lambda cell: sign * left[cell])]


def _row_and_column(markup: Markup, cell: Element) -> tuple[int, int] | None:
    """PAGE numbers its cells in a role, and Transkribus on the cell itself."""
    role = markup.child(cell, "Roles", "TableCellRole")
    texts = (cell.get("row"), cell.get("col")) if role is None else (role.get("rowIndex"), role.get("columnIndex"))
    row, column = map(integer, texts)
    return None if row is None or column is None else (row, column)
