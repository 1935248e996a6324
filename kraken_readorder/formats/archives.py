"""Read zips as if they were folders: the member `page/1.xml` of `export.zip` has the path `export.zip/page/1.xml`."""

from __future__ import annotations

import errno
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from kraken_readorder.errors import InputError

MAX_MEMBERS = 200_000
MAX_UNPACKED_BYTES = 200 * 2**30
MAX_GROWTH, ALWAYS_ALLOWED_BYTES = 100, 256 * 2**20
"""A zip that unpacks to more than these bytes may grow to at most so many times its own size."""

_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


class Archive(NamedTuple):
    file: zipfile.ZipFile
    members: dict[str, zipfile.ZipInfo]
    """Its files, by POSIX names that stay below it."""


def names_zip(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(".zip") and not os.path.isdir(path)


def is_folder(path: Path) -> bool:
    """A folder, or a zip."""
    return path.is_dir() or names_zip(path)


def open_archive(path: Path) -> Archive:
    """InputError, without the file's name, if it is damaged or past a limit."""
    try:
        status = path.stat()
        return _open_archive(os.path.abspath(path), status.st_size, (status.st_ino, status.st_mtime_ns))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
    except _DAMAGED as error:
        raise InputError(f"not a zip, or a damaged one: {error}") from error


@lru_cache(4)
def _open_archive(path: str, size: int, _state: object) -> Archive:
    file = zipfile.ZipFile(path)
    try:
        return Archive(file, _members(file.infolist(), size))
    except InputError:
        file.close()
        raise


def close_archives() -> None:
    """Windows replaces no file that is open."""
    _open_archive.cache_clear()


def _members(infos: list[zipfile.ZipInfo], size: int) -> dict[str, zipfile.ZipInfo]:
    if len(infos) > MAX_MEMBERS:
        raise InputError(f"has {len(infos):,} members, more than the limit of {MAX_MEMBERS:,}")
    limit = min(MAX_UNPACKED_BYTES, max(ALWAYS_ALLOWED_BYTES, MAX_GROWTH * size))
    if sum(info.file_size for info in infos) > limit:
        raise InputError(f"would unpack to more than the limit of {limit // 2**20:,} MB for a zip of its size")
    members: dict[str, zipfile.ZipInfo] = {}
    for info in infos:
        name = PureWindowsPath(info.filename)  # which knows both kinds of slash
        if name.anchor or ".." in name.parts or any(PureWindowsPath(part).drive for part in name.parts):
            raise InputError(f"its member {info.filename!r:.200} would lie outside it")
        if info.flag_bits & 1:
            raise InputError("is encrypted: unpack it first")
        is_file = name.parts and not info.filename.endswith(("/", "\\"))
        if is_file and members.setdefault(name.as_posix(), info) is not info:
            raise InputError(f"has two members named {info.filename!r:.200}")
    return members


def zip_above(path: str | os.PathLike[str]) -> Path | None:
    """The zip that a path leads into, if any."""
    if ".zip" not in os.fspath(path).lower():
        return None
    return next((above for above in Path(path).parents if names_zip(above) and above.is_file()), None)


def member_info(path: str | os.PathLike[str]) -> zipfile.ZipInfo | None:
    archive = zip_above(path)
    return open_archive(archive).members.get(Path(path).relative_to(archive).as_posix()) if archive else None


def is_file(path: str | os.PathLike[str]) -> bool:
    return os.path.isfile(path) or member_info(path) is not None


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A file or a member, for reading. A damaged member raises OSError, as an unreadable file does."""
    if (archive := zip_above(path)) is None:
        with open(path, "rb") as file:
            yield file
        return
    if (info := member_info(path)) is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    try:
        with open_archive(archive).file.open(info) as member:
            yield member
    except _DAMAGED as error:
        raise OSError(errno.EIO, f"the zip is damaged: {error}") from error
