"""Decide where each page goes, and refuse a plan that could lose a file before any work is done."""

from __future__ import annotations

import os
import sys
import tempfile
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path

from kraken_readorder.atomic import ABSENT, writing_atomic
from kraken_readorder.batch import journal
from kraken_readorder.batch.inputs import iter_pages, member_names, xml_names
from kraken_readorder.batch.mets import is_mets
from kraken_readorder.batch.packing import chunks
from kraken_readorder.batch.task import Task
from kraken_readorder.corrections import Corrections
from kraken_readorder.errors import InputError, OutputError, SettingsError
from kraken_readorder.formats import archives
from kraken_readorder.page import Pins


@dataclass
class Plan:
    """`carried` are files to copy: METS, for the order of the pages, and all else in a zip. `foreign` is other XML."""

    pages: list[Task] = field(default_factory=list)
    carried: list[Task] = field(default_factory=list)
    foreign: list[Path] = field(default_factory=list)

    def pins(self, corrections: Corrections, tell: Callable[[str], None]) -> dict[Task, Pins | InputError]:
        """A page takes the corrections made under its name, or under a longer one in a report of a folder above."""
        if not corrections.pages:
            return {}
        pins: dict[Task, Pins | InputError] = {}
        names = set()
        longer = set(corrections.unmatched(task.name for task in self.pages))
        for task in self.pages:
            candidates = [task.name]
            for part in reversed(Path(os.path.abspath(task.source_folder)).parts):
                candidates.append(f"{part}/{candidates[-1]}")
            fitting = [task.name, *filter(longer.__contains__, [task.target_name, *candidates])]
            if name := next(filter(corrections.pages.__contains__, fitting), None):
                try:
                    pins[task] = corrections.pins_for(name)
                except InputError as error:
                    pins[task] = error
                names.add(name)
        if unmatched := corrections.unmatched(names):
            if not pins:
                example = self.pages[0].name
                raise SettingsError(f"the corrections fit no input: they name {unmatched[0]!r}, not {example!r}")
            tell(f"{len(unmatched):,} of the corrected pages not found among the inputs (first: {unmatched[0]})")
        return pins

    def prepare(self, tell: Callable[[str], None]) -> None:
        """Make the target folders, see that they can be written, and copy what is carried into folders."""
        for target in {task.target_folder for task in self.pages}:
            folder = target.parent if archives.names_zip(target) else target
            try:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder, prefix=".").close()
            except OSError as error:
                cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
                raise OutputError(f"{folder}: cannot write into this folder: {cause}") from error
        for task in self.carried:
            if archives.is_file(task.target):
                if task.source != task.target and _checksum(task.target) != _checksum(task.source):
                    tell(f"{task.target}: differs from {task.source}, and is kept as it is")
            elif not archives.names_zip(task.target_folder):
                with writing_atomic(task.target, ABSENT) as file:
                    file.writelines(chunks(task.source))
        if self.foreign:
            tell(f"left out {len(self.foreign):,} XML file(s), neither PAGE nor ALTO (first: {self.foreign[0]})")


def _checksum(path: Path) -> int:
    info = archives.member_info(path)
    return info.CRC if info else reduce(lambda crc, chunk: zlib.crc32(chunk, crc), chunks(path), 0)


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
    return len(inputs) == 1 and not archives.is_folder(inputs[0])


def _names_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or archives.is_folder(Path(output))


def _add(plan: Plan, path: Path, output: Path | None) -> None:
    folder = path if archives.is_folder(path) else path.parent
    if output and path.is_dir():
        _check_nested(output, folder)

    def task(name: str) -> Task:
        return Task(folder, name, output or folder, name)

    others: list[Path] = []
    pages = dict.fromkeys(name for _, name in iter_pages([path], leave_out=output, others=others))
    plan.pages += map(task, pages)
    if archives.names_zip(path):
        plan.carried += (task(name) for name in member_names(path) if name not in pages)
        return
    for file in others:
        if is_mets(file):
            plan.carried.append(task(file.relative_to(folder).as_posix()))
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
