"""The loop of the commands that only read pages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from kraken_readorder.batch.inputs import iter_pages
from kraken_readorder.batch.job import Outcome
from kraken_readorder.batch.plan import Task
from kraken_readorder.cli.progress import Progress
from kraken_readorder.errors import InputError, SettingsError


def read_pages(paths: Sequence[Path], read: Callable[[Path, str], None], *, distinct_names: bool = False) -> list[Path]:
    """Call `read` once with each file and its relative name, showing progress. Return the files that it refused."""
    tasks: dict[str, Task] = {}
    for path in paths:
        folder = path if path.is_dir() else path.parent
        for file, name in iter_pages([path]):
            first = tasks.setdefault(name if distinct_names else str(file.resolve()), Task(folder, name, folder, name))
            if first.source != file and not first.source.samefile(file):
                raise SettingsError(f"{first.source} and {file} would share a name; give the folder that holds both")
    failed = []
    with Progress(len(tasks), written="read", failed="failed") as progress:
        for task in tasks.values():
            try:
                read(task.source, task.name)
                progress.add(Outcome(task, "written"))
            except InputError as error:
                failed.append(task.source)
                progress.add(Outcome(task, "failed", (str(error),)))
    return failed
