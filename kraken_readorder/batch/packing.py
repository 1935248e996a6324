"""Write a zip. Its pages are gathered in a hidden folder beside it, and it is replaced in one step at the end."""

from __future__ import annotations

import shutil
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kraken_readorder.atomic import file_token, writing_atomic
from kraken_readorder.batch.inputs import natural_key
from kraken_readorder.batch.task import Task, staging_folder
from kraken_readorder.errors import InputError, OutputError
from kraken_readorder.formats import archives, naming


@contextmanager
def packing(target: Path, tasks: Iterable[Task], force: bool) -> Iterator[None]:
    """Around the work on `tasks`. The zip keeps each member that is not written anew, and gains those that it lacks."""
    token, staging = file_token(target), staging_folder(target)
    if token and not _is_readable(target):
        if target.stat().st_size and not force:
            raise OutputError(f"{target}: is not a zip that can be read, and is kept; --force replaces it")
        with writing_atomic(target, token) as file:
            zipfile.ZipFile(file, "w").close()
        token = file_token(target)
    shutil.rmtree(staging, ignore_errors=True)  # what a killed run left
    try:
        yield
        members = {task.target_name: task.source for task in tasks}
        earlier = archives.open_archive(target) if token else None
        members |= {name: target / name for name in earlier.members} if earlier else {}
        with writing_atomic(target, token) as file:
            with zipfile.ZipFile(file, "w") as archive:
                archive.comment = earlier.file.comment if earlier else b""
                for name in sorted(members, key=natural_key):
                    _add(archive, name, members[name], staging / name)
            archives.close_archives()
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _is_readable(path: Path) -> bool:
    try:
        return bool(archives.open_archive(path))
    except InputError:
        return False


def _add(archive: zipfile.ZipFile, name: str, origin: Path, written: Path) -> None:
    """A member keeps the date that it has, so that the same run gives the same bytes."""
    old = archives.member_info(origin)
    content = written if written.is_file() else origin
    info = zipfile.ZipInfo(name, old.date_time) if old else zipfile.ZipInfo(name)
    info.compress_type = zipfile.ZIP_DEFLATED if name.lower().endswith(".xml") or not old else old.compress_type
    info.external_attr = 0o644 << 16
    info.file_size = old.file_size if old and content is origin else content.stat().st_size
    with archive.open(info, "w") as member:
        member.writelines(chunks(content))


def chunks(path: Path) -> Iterator[bytes]:
    """The content of a file or member of any size. An error in reading it is told apart from one in writing."""
    with naming(str(path)):
        try:
            with archives.opened(path) as file:
                yield from iter(lambda: file.read(2**20), b"")
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from error
