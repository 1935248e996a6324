"""The loop of the commands that only read pages."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from kraken_readorder.batch.inputs import iter_pages
from kraken_readorder.batch.job import Outcome
from kraken_readorder.batch.task import Task
from kraken_readorder.cli.progress import Progress
from kraken_readorder.errors import InputError, SettingsError, confined_to
from kraken_readorder.formats.archives import is_folder


def read_pages(paths: Sequence[Path], read: Callable[[Path, str], None], *, distinct_names: bool = False) -> list[Path]:
    """Call `read` once with each file and its relative name, showing progress. Return the files that it refused."""
    total = sum(1 for _ in _tasks(paths, distinct_names))
    failed = []
    with Progress(total, written="read", failed="failed") as progress:
        for task in _tasks(paths, distinct_names):
            try:
                with confined_to(task.source):
                    read(task.source, task.name)
                progress.add(Outcome(task, "written"))
            except InputError as error:
                failed.append(task.source)
                progress.add(Outcome(task, "failed", (str(error),)))
    return failed


def _tasks(paths: Sequence[Path], distinct_names: bool) -> Iterator[Task]:
    """Only pages of different paths can clash, so those of the last path, often the only one, are not remembered."""
    seen: dict[str, Path] = {}
    for number, path in enumerate(paths, 1):
        folder = path if is_folder(path) else path.parent
        for file, name in iter_pages([path]):
            key = name if distinct_names else str(file.resolve())
            if key not in seen:
                if number < len(paths):
                    seen[key] = file
                yield Task(folder, name, folder, name)
            elif seen[key].resolve() != file.resolve():
                raise SettingsError(f"{seen[key]} and {file} would share a name; give the folder that holds both")
