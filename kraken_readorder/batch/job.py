"""The work on one page. The same code runs in this process, in a local worker and on a cluster."""

from __future__ import annotations

import errno
import json
import os
from dataclasses import asdict, dataclass, field
from functools import cached_property
from importlib import resources
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kraken_readorder import __version__
from kraken_readorder.atomic import file_token, token_of
from kraken_readorder.batch.context import texts_of
from kraken_readorder.batch.journal import Receipt, Summary
from kraken_readorder.batch.task import Task, staging_folder
from kraken_readorder.errors import InputError, OutputError, SettingsError, confined_to
from kraken_readorder.files import Draft, Options, draft_order, draft_restore
from kraken_readorder.formats import archives
from kraken_readorder.formats.source import read_bytes
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import DIRECTIONS, Pins
from kraken_readorder.settings import METHODS, SOLVERS, Settings


class Request(NamedTuple):
    task: Task
    pins: Pins | InputError | None = None
    """None where no corrections name the page, and an error where they conflict."""
    receipt: Receipt | None = None
    neighbours: tuple[Path, ...] = ()


class Outcome(NamedTuple):
    """`messages` holds the error of a failed page, or the notes on a written one. Each names the file."""

    task: Task
    status: Literal["written", "skipped", "failed"]
    messages: tuple[str, ...] = ()
    receipt: Receipt | None = None
    replaced: int = 0
    disk_full: bool = False


@dataclass
class Job:
    """What is done to every page of a run. It is sent to each worker once, and loads its models there."""

    folder: str = field(default_factory=os.getcwd, init=False)
    version: str = field(default_factory=lambda: __version__, init=False)

    def process(self, request: Request) -> Outcome:
        """Only errors that would strike every page are raised."""
        task = request.task
        try:
            with confined_to(task.source):
                return self._process(request)
        except (InputError, OutputError) as error:
            full = getattr(error.__cause__, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            return Outcome(task, "failed", (str(error),), disk_full=full)

    def _process(self, request: Request) -> Outcome:
        raise NotImplementedError


def _deliver(task: Task, draft: Draft) -> list[str]:
    """Write a result, and return the notes on it."""
    folder = task.target_folder
    draft.write(staging_folder(folder) / task.target_name if archives.names_zip(folder) else None)
    return [f"{task.source}: {note}" for note in draft.result.notes]


@dataclass
class Restore(Job):
    force: bool = False

    def _process(self, request: Request) -> Outcome:
        task = request.task
        draft = draft_restore(task.source, task.target, force=self.force)
        return Outcome(task, "written", tuple(_deliver(task, draft)))


@dataclass
class Reorder(Job):
    settings: Settings
    options: Options = field(default_factory=Options)

    def __post_init__(self) -> None:
        self._settings = _settings_by_content(self.settings)
        weights = resources.files("kraken_readorder") / "ordering" / "model.npz"
        made_with = [__version__, token_of(weights.read_bytes()), self._settings, _model_files(self.settings)]
        self._fingerprint = _digest([made_with, self.options.keep_regions])

    @cached_property
    def _orderer(self) -> Orderer:
        orderer = Orderer(self.settings)
        orderer.check()
        return orderer

    def _process(self, request: Request) -> Outcome:
        task, pins, receipt, neighbours = request
        if isinstance(pins, InputError):
            raise InputError(f"{task.source}: {pins}")
        source, earlier = digest_of(task.source), digest_of(task.target)
        context = texts_of(neighbours)

        def request_digest(source: str) -> str:
            asked = None if pins is None else list(pins.items())
            return _digest([self._fingerprint, source, asked, sorted(text.digest for text in context)])

        anew = self.options.force or self.options.forget
        if receipt and not anew and (receipt.request, receipt.output) == (request_digest(source), earlier):
            return Outcome(task, "skipped", receipt=receipt)

        texts, vouched = [text.lines for text in context], self._vouches(receipt, earlier)
        draft = draft_order(
            self._orderer, task.source, task.target, self.options, pins=pins, context=texts, vouched=vouched
        )
        summary = Summary.of(draft.data, draft.result.orders, draft.result.reviews)
        had = receipt.summary.decisions if receipt and receipt.summary else 0
        if draft.target.is_damaged and had > summary.decisions and not anew:
            way_out = "put a backup in its place, or give --force to make it anew"
            raise draft.target.refuse("is damaged, so that the decisions that it held cannot be read", way_out)
        notes = _deliver(task, draft)
        output, in_place = token_of(draft.data), task.source == task.target
        receipt = Receipt(
            request_digest(output if in_place else source),  # of what the next run will read
            output,
            summary,
            source,
            _way(task.target_folder, task.source_folder),
        )
        return Outcome(task, "written", tuple(notes), receipt, draft.result.replaced)

    def _vouches(self, receipt: Receipt | None, target: str) -> bool:
        """Whether a receipt of version 1 shows the target to be an unedited output."""
        if receipt is None or receipt.summary is not None:
            return False
        return receipt.output == target and not self._was_in_place(receipt)

    def _was_in_place(self, receipt: Receipt) -> bool:
        """Whether a receipt of version 1 has its output as its input, under these settings or any common ones.

        Such a run may have taken in an edit, so its receipt proves nothing.
        """
        for base, method, direction, solver, keep_regions in product(
            (self._settings, asdict(Settings())), METHODS, (None, *DIRECTIONS), (None, *SOLVERS), (False, True)
        ):
            settings = {**base, "method": method, "direction": direction, "solver": solver}
            if receipt.request == _digest([_digest(["0.2.0", settings, [], keep_regions]), receipt.output, {}]):
                return True
        return False


def _way(start: Path, end: Path) -> str:
    try:
        return Path(os.path.relpath(end, start)).as_posix()
    except ValueError:  # to another drive
        return end.absolute().as_posix()


def _settings_by_content(settings: Settings) -> dict[str, Any]:
    fields = asdict(settings)
    if settings.profile is not None:
        fields["profile"] = file_token(settings.profile) if os.access(settings.profile, os.R_OK) else ""
        if not fields["profile"]:
            raise SettingsError(f"{settings.profile}: cannot read this profile")
    return fields


def _model_files(settings: Settings) -> list[tuple[str, int, int]]:
    return [
        (file.name, file.stat().st_size, file.stat().st_mtime_ns)
        for model in (settings.model, settings.next_sentence_model, settings.embedding_model)
        if model and os.path.isdir(model)
        for file in sorted(Path(model).iterdir())
        if file.is_file()
    ]


def _digest(value: object) -> str:
    return token_of(json.dumps(value, sort_keys=True).encode())


def digest_of(page: Path) -> str:
    """Empty for a file that is missing or unreadable. Reading it as a page says which."""
    try:
        return token_of(read_bytes(page)) if archives.is_file(page) else ""
    except InputError:
        return ""
