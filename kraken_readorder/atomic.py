"""Replace a file in one step, so that it is never left half written and no change made meanwhile is lost."""

from __future__ import annotations

import contextlib
import hashlib
import os
import secrets
import stat
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from kraken_readorder.errors import ConflictError, OutputError

DRAFTS = ".readorder-*.tmp"
ABSENT = ""
"""The token of a file that does not exist."""

_swapping = threading.Lock()


def token_of(data: bytes) -> str:
    """What stands for these bytes when we ask later whether a file still holds them."""
    return hashlib.sha256(data).hexdigest()[:32]


def file_token(path: str | os.PathLike[str]) -> str:
    if not os.path.isfile(path):
        return ABSENT
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def write_atomic(path: str | os.PathLike[str], data: bytes, expected: str | None = None) -> None:
    """Write all of `data` or nothing, as `writing_atomic` does."""
    with writing_atomic(path, expected) as file:
        file.write(data)


@contextlib.contextmanager
def writing_atomic(path: str | os.PathLike[str], expected: str | None = None) -> Iterator[BinaryIO]:
    """Yield a draft that replaces `path` at the end. Folders are made, links followed, and permissions kept.

    If the file does not have the `expected` token just before the swap, it stays, and ConflictError is raised.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        existing = _replaceable(path, target)
        try:
            with open(draft, "xb") as file:
                if existing:
                    _copy_permissions(existing, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            with _swapping:
                if expected is not None and file_token(target) != expected:
                    raise ConflictError(f"{path}: changed while it was being worked on, and is left as it is")
                os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error


def _replaceable(path: str | os.PathLike[str], target: Path) -> os.stat_result | None:
    try:
        existing = target.stat()
    except FileNotFoundError:
        target.parent.mkdir(parents=True, exist_ok=True)
        return None
    if not stat.S_ISREG(existing.st_mode):
        raise OutputError(f"{path}: cannot be written: it is not a regular file")
    if not os.access(target, os.W_OK):
        raise OutputError(f"{path}: cannot be written: it is read-only")
    return existing


def _copy_permissions(existing: os.stat_result, draft: Path) -> None:
    """Only root may give a file away, and some shares have no permissions at all."""
    if hasattr(os, "chown"):
        with contextlib.suppress(OSError):
            os.chown(draft, -1, existing.st_gid)
            os.chown(draft, existing.st_uid, -1)
    with contextlib.suppress(PermissionError):
        draft.chmod(stat.S_IMODE(existing.st_mode))
