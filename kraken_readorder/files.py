"""Order or restore one file, and write results so that a target is never left half written."""

from __future__ import annotations

import contextlib
import os
import secrets
import stat
from pathlib import Path
from typing import TYPE_CHECKING

from kraken_readorder import formats
from kraken_readorder.errors import InputError, OutputError
from kraken_readorder.page import Page, Pins

if TYPE_CHECKING:
    from kraken_readorder.orderer import Orderer

Result = formats.Changes


def order_file(
    orderer: Orderer,
    source: str | os.PathLike[str],
    target: str | os.PathLike[str],
    *,
    keep_regions: bool = False,
    pins: Pins | None = None,
) -> Result:
    document = formats.load(source)
    pages = document.pages()
    with formats.naming(document.name):
        orders = [orderer.order(page, own) for page, own in zip(pages, _pins_by_page(pages, pins or {}))]
    result = document.apply(orders, keep_regions=keep_regions)
    write_atomic(target, document.to_bytes())
    return result


def restore_file(source: str | os.PathLike[str], target: str | os.PathLike[str]) -> list[str]:
    """Undo our ordering, and return what the user should be told. A file that we never ordered is copied."""
    document = formats.load(source)
    notes = document.restore()
    write_atomic(target, document.to_bytes())
    return notes


def _pins_by_page(pages: list[Page], pins: Pins) -> list[dict[str, str | None]]:
    page_of = {line.id: number for number, page in enumerate(pages) for line in page.lines}
    shares: list[dict[str, str | None]] = [{} for _ in pages]
    for line, successor in pins.items():
        if line not in page_of:
            raise InputError(f"a correction names the line {line!r}, which is not in the file")
        shares[page_of[line]][line] = successor
    return shares


def write_atomic(path: str | os.PathLike[str], data: bytes) -> None:
    """Write all of `data` or nothing. Folders are created, links are followed, and a file keeps its permissions."""
    target = Path(os.path.realpath(path))
    try:
        try:
            existing = target.stat()
        except FileNotFoundError:
            existing = None
            target.parent.mkdir(parents=True, exist_ok=True)
        if existing and not stat.S_ISREG(existing.st_mode):
            raise OutputError(f"{path}: cannot be written: it is not a regular file")
        if existing and not os.access(target, os.W_OK):
            raise OutputError(f"{path}: cannot be written: it is read-only")
        _replace(target, data, existing)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error


def _replace(target: Path, data: bytes, existing: os.stat_result | None) -> None:
    draft = target.with_name(f".readorder-{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb") as file:
            if existing:
                # Only root may give a file away, and some shares have no permissions at all.
                if hasattr(os, "chown"):
                    with contextlib.suppress(OSError):
                        os.chown(draft, -1, existing.st_gid)
                        os.chown(draft, existing.st_uid, -1)
                with contextlib.suppress(PermissionError):
                    draft.chmod(stat.S_IMODE(existing.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
