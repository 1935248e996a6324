"""Outputs of earlier runs whose inputs have since been renamed or removed."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from kraken_readorder import formats
from kraken_readorder.batch.inputs import xml_names
from kraken_readorder.batch.job import digest_of
from kraken_readorder.batch.journal import Journal
from kraken_readorder.batch.task import Task
from kraken_readorder.formats import archives
from kraken_readorder.formats.writing import listed
from kraken_readorder.guard import Target


def settle_leftovers(folder: Path, journal: Journal, tasks: Sequence[Task], tell: Callable[[str], None]) -> None:
    """An unedited output follows its renamed input, with its decisions. Any other is left alone, and named."""
    planned = {task.target_name for task in tasks}
    sources = {os.path.realpath(task.source_folder) for task in tasks}
    if not archives.is_folder(folder) or not folder.exists() or os.path.realpath(folder) in sources:
        return
    left: dict[str, str] = {}
    for name in xml_names(folder):
        if name in planned or any(os.path.realpath(above) in sources for above in (folder / name).parents):
            continue
        receipt = journal.get(name)
        has_input = receipt and receipt.origin and archives.is_file(os.path.abspath(folder / receipt.origin / name))
        if not has_input and formats.is_page_file(folder / name):
            left[name] = receipt.input if receipt else ""
    by_input = {digest: name for name, digest in left.items() if digest}
    for task in tasks if by_input else ():
        old = None if os.path.lexists(task.target) else by_input.pop(digest_of(task.source), None)
        document = Target.at(folder / old).document if old else None
        if old and document and not (document.may_hold_edits() or document.is_original()):
            task.target.parent.mkdir(parents=True, exist_ok=True)
            (folder / old).rename(task.target)
            journal.move(old, task.target_name)
            del left[old]
            tell(f"{folder / old}: is now {task.target}, since its input was renamed")
    if left:
        tell(f"{folder}: also holds {len(left):,} page(s) that no input accounts for: {listed(list(left))}")
