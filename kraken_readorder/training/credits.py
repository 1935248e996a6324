"""Credits for the data that the shipped weights are learned from."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

PROSE = "Public-domain prose from Project Gutenberg and The Latin Library."


def credits_for(sources: Collection[str], table: Path) -> str:
    """A line for each repository that these sources come from, with its licence and the people who made it.

    `table` is Markdown, with rows of: source, split, description, people, repository @ commit, licence.
    """
    rows = ([cell.strip() for cell in line.strip("| ").split("|")] for line in table.read_text("utf-8").splitlines())
    lines = {
        f"{repository.partition(' @')[0]} ({licence}): {people}"
        for source, _, _, people, repository, licence in (row for row in rows if len(row) == 6)
        if source in sources
    }
    return "\n".join([*sorted(lines, key=str.casefold), PROSE])
