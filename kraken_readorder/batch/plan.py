"""Decide where each page goes, and refuse a plan that could lose a file before any work is done."""

from __future__ import annotations

import os
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kraken_readorder.batch import journal
from kraken_readorder.batch.inputs import iter_pages, xml_names
from kraken_readorder.batch.mets import is_mets
from kraken_readorder.corrections import Corrections
from kraken_readorder.errors import OutputError, SettingsError
from kraken_readorder.files import write_atomic
from kraken_readorder.page import Pins


class Task(NamedTuple):
    """One file. Its paths are kept in parts, since the tasks of a tree share their folders."""

    source_folder: Path
    name: str
    target_folder: Path
    target_name: str

    @property
    def source(self) -> Path:
        return self.source_folder / self.name

    @property
    def target(self) -> Path:
        return self.target_folder / self.target_name


@dataclass
class Plan:
    """`mets` are files to copy, so that the output keeps the order of its pages. `foreign` is all other XML."""

    pages: list[Task] = field(default_factory=list)
    mets: list[Task] = field(default_factory=list)
    foreign: list[Path] = field(default_factory=list)

    def pins(self, corrections: Corrections, tell: Callable[[str], None]) -> dict[Task, Pins]:
        """A page takes the corrections made under its name, or under a longer one in a report of a folder above."""
        if not corrections.pages:
            return {}
        pins, names = {}, set()
        longer = set(corrections.unmatched(task.name for task in self.pages))
        for task in self.pages:
            candidates = [task.name]
            for part in reversed(Path(os.path.abspath(task.source_folder)).parts):
                candidates.append(f"{part}/{candidates[-1]}")
            fitting = [task.name, *filter(longer.__contains__, [task.target_name, *candidates])]
            if name := next(filter(corrections.pins_for, fitting), None):
                pins[task] = corrections.pins_for(name)
                names.add(name)
        if unmatched := corrections.unmatched(names):
            if not pins:
                example = self.pages[0].name
                raise SettingsError(f"the corrections fit no input: they name {unmatched[0]!r}, not {example!r}")
            tell(f"{len(unmatched):,} of the corrected pages not found among the inputs (first: {unmatched[0]})")
        return pins

    def prepare(self, tell: Callable[[str], None]) -> None:
        """Make the target folders, see that they can be written, and copy the METS files."""
        for folder in {task.target_folder for task in self.pages}:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder, prefix=".").close()
            except OSError as error:
                cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
                raise OutputError(f"{folder}: cannot write into this folder: {cause}") from error
        for task in self.mets:
            content = task.source.read_bytes()
            if not task.target.exists():
                write_atomic(task.target, content)
            elif task.target.read_bytes() != content:
                tell(f"{task.target}: differs from {task.source}, and is kept as it is")
        if self.foreign:
            tell(f"left out {len(self.foreign):,} XML file(s), neither PAGE nor ALTO (first: {self.foreign[0]})")


def make_plan(inputs: Sequence[Path], output: str | None) -> Plan:
    """Without `output`, pages are written in place. Nothing is written yet."""
    plan = Plan()
    if output is not None and names_one_file(inputs) and not _names_folder(output):
        plan.pages.append(Task(inputs[0].parent, inputs[0].name, Path(output).parent, Path(output).name))
    else:
        for path in inputs:
            _add(plan, path, None if output is None else Path(output))
    plan.pages = _without_clashes(plan.pages, in_place=output is None)
    return plan


def names_one_file(inputs: Sequence[Path]) -> bool:
    return len(inputs) == 1 and not inputs[0].is_dir()


def _names_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)


def _add(plan: Plan, path: Path, output: Path | None) -> None:
    folder = path if path.is_dir() else path.parent
    if output and folder == path:
        _check_nested(output, folder)

    def task(name: str) -> Task:
        return Task(folder, name, output or folder, name)

    others: list[Path] = []
    plan.pages += (task(name) for _, name in iter_pages([path], leave_out=output, others=others))
    for file in others:
        if is_mets(file):
            plan.mets.append(task(file.relative_to(folder).as_posix()))
        else:
            plan.foreign.append(file)


def _check_nested(output: Path, folder: Path) -> None:
    """An output folder inside an input is left out of it, so it must not hold pages that were meant as input."""
    inside = output.is_dir() and folder.resolve() in output.resolve().parents
    if inside and not (output / journal.NAME).exists() and any(xml_names(output)):
        raise SettingsError(f"{output}: lies in the input {folder} and already holds XML files; choose a new folder")


def _without_clashes(tasks: list[Task], *, in_place: bool) -> list[Task]:
    """Drop pages that were named twice. Refuse two pages with one target, and a target that is an input."""
    by_target: dict[str, Task] = {}
    for task in tasks:
        first = by_target.setdefault(_identity(task.target), task)
        if first is not task and _identity(first.source) != _identity(task.source):
            raise SettingsError(f"{first.source} and {task.source} would both be written to {task.target}")
    if not in_place:
        for task in tasks:
            if _identity(task.source) in by_target:
                raise SettingsError(f"{task.source}: the output would replace this input; use --in-place for that")
    return list(by_target.values())


def _identity(path: Path) -> str:
    """Equal for two names of one file. The usual file systems of macOS and Windows ignore case."""
    real = os.path.realpath(path)
    return unicodedata.normalize("NFC", real).casefold() if sys.platform in ("darwin", "win32") else real
