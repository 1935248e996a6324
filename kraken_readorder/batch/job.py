"""The work on one page. The same code runs in this process, in a local worker and on a cluster."""

from __future__ import annotations

import errno
import hashlib
import json
import math
import os
import tempfile
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kraken_readorder import __version__
from kraken_readorder.batch.journal import Receipt
from kraken_readorder.batch.plan import Task
from kraken_readorder.errors import InputError, OutputError, SettingsError, confined_to
from kraken_readorder.files import restore_file
from kraken_readorder.formats.source import MAX_BYTES, is_cut_off
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Order, Pins
from kraken_readorder.settings import Settings


class Request(NamedTuple):
    task: Task
    pins: Pins | None = None
    receipt: Receipt | None = None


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


class Restore(Job):
    def _process(self, request: Request) -> Outcome:
        task = request.task
        return Outcome(task, "written", tuple(f"{task.source}: {n}" for n in restore_file(task.source, task.target)))


class _WatchfulOrderer(Orderer):
    """Ordering can take many seconds. What someone saves meanwhile must not be overwritten with an older page."""

    watched: tuple[Path, str] | None = None
    """A file that is ordered in place, and its digest when it was read."""

    def order(self, *args: Any, **keywords: Any) -> Order:
        order = super().order(*args, **keywords)
        if self.watched and _file_digest(self.watched[0]) != self.watched[1]:
            raise InputError("changed while it was being ordered, and is left as it is")
        return order


@dataclass
class Reorder(Job):
    settings: Settings
    keep_regions: bool = False

    def __post_init__(self) -> None:
        self._fingerprint = _fingerprint(self.settings, self.keep_regions)

    @cached_property
    def _orderer(self) -> _WatchfulOrderer:
        orderer = _WatchfulOrderer(self.settings)
        orderer.check()
        return orderer

    def _process(self, request: Request) -> Outcome:
        task, pins, receipt = request
        source, earlier = _file_digest(task.source), _file_digest(task.target)
        if receipt and (receipt.request, receipt.output) == (self._request_digest(source, pins), earlier):
            return Outcome(task, "skipped", receipt=receipt)

        in_place = task.source == task.target
        if receipt and not in_place and earlier != receipt.output and self._was_edited(request, earlier):
            raise OutputError(f"{task.target}: was edited since it was written, and is kept; --force replaces it")
        self._orderer.watched = (task.source, source) if in_place else None
        result = self._orderer.order_file(task.source, task.target, keep_regions=self.keep_regions, pins=pins)
        notes = [f"{task.source}: {note}" for note in result.notes]
        output = _file_digest(task.target)
        if in_place:
            source = output  # what the next run will read
        elif receipt and earlier and earlier not in (receipt.output, output):
            notes.append(f"{task.target}: was damaged, and was made anew from its input")
        doubtful = any(order.doubtful for order in result.orders)
        receipt = Receipt(self._request_digest(source, pins), output, doubtful) if source and output else None
        return Outcome(task, "written", tuple(notes), receipt, result.replaced)

    def _was_edited(self, request: Request, digest: str) -> bool:
        """Whether the target holds a page that this run would not write. A killed run may have left no receipt."""
        if not digest or is_cut_off(request.task.target.read_bytes()):
            return False
        with tempfile.TemporaryDirectory() as scratch:
            trial = Path(scratch, "page.xml")
            self._orderer.watched = None
            self._orderer.order_file(request.task.source, trial, keep_regions=self.keep_regions, pins=request.pins)
            return _file_digest(trial) != digest

    def _request_digest(self, source: str, pins: Pins | None) -> str:
        return _digest([self._fingerprint, source, dict(pins or {})])


def _fingerprint(settings: Settings, keep_regions: bool) -> str:
    """Changes with everything, besides a page and its corrections, that can change the page's result."""
    fields = asdict(settings)
    if settings.profile is not None:
        fields["profile"] = _file_digest(Path(settings.profile), math.inf)
        if not fields["profile"]:
            raise SettingsError(f"{settings.profile}: cannot read this profile")
    models = (settings.model, settings.next_sentence_model, settings.embedding_model)
    model_files = [
        (file.name, file.stat().st_size, file.stat().st_mtime_ns)
        for model in models
        if model and os.path.isdir(model)
        for file in sorted(Path(model).iterdir())
        if file.is_file()
    ]
    return _digest([__version__, fields, model_files, keep_regions])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def _file_digest(path: Path, limit: float = MAX_BYTES) -> str:
    """Empty for a file that is missing, unreadable or too large. Reading it as a page says which."""
    try:
        if not path.is_file() or path.stat().st_size > limit:
            return ""
        return hashlib.sha256(path.read_bytes()).hexdigest()[:32]
    except OSError:
        return ""
