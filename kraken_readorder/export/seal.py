"""An edition ends in a digest of itself, by which a later export knows that nobody has worked on it."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from kraken_readorder.atomic import file_token, writing_atomic
from kraken_readorder.errors import OutputError

_SEAL = b"<!-- kraken-readorder export %s -->\n"
_SEAL_LENGTH = len(_SEAL % (b"0" * 32))
_CHUNK = 1 << 20


@contextmanager
def writing_edition(path: Path, force: bool) -> Iterator[BinaryIO]:
    """Yield a draft that replaces `path`. OutputError if that may hold someone's work, unless `force` is given."""
    try:
        token = file_token(path)
        if not force and path.is_file() and path.stat().st_size and not _is_sealed(path):
            raise OutputError(f"{path}: is not an unedited export of ours, and is kept; --force replaces it")
    except OSError as error:
        raise OutputError(f"{path}: cannot be read: {error.strerror}") from error
    with writing_atomic(path, token) as file:
        yield file
        file.flush()
        with open(file.name, "rb") as written:
            file.write(_seal_of(written, file.tell()))


def _is_sealed(path: Path) -> bool:
    with path.open("rb") as file:
        return _seal_of(file, os.fstat(file.fileno()).st_size - _SEAL_LENGTH) == file.read()


def _seal_of(file: BinaryIO, length: int) -> bytes:
    """For the next `length` bytes."""
    digest = hashlib.sha256()
    for left in range(length, 0, -_CHUNK):
        digest.update(file.read(min(left, _CHUNK)))
    return _SEAL % digest.hexdigest()[:32].encode()
