"""Learned data, shipped or a collection's own: a zip of plain numpy arrays, never a pickle."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path

import numpy as np

from kraken_readorder.errors import OutputError, SettingsError
from kraken_readorder.language.associations import is_association_model
from kraken_readorder.language.cheap import Arrays, TextModel
from kraken_readorder.language.ngrams import are_collection_counts
from kraken_readorder.profile_migrations import VERSION, migrated

LARGEST = 500 * 2**20
SHIPPED = Path(__file__).parent / "ordering" / "model.npz"


@dataclass(frozen=True)
class Profile:
    """A part that is empty is taken from the shipped profile.

    `layout` is the network, and `peers` the stacked weights of other networks that vote with it. `cheap` and `fusion`
    turn the measures of the cheap text models, and of the pretrained one, into log odds. `characters` and
    `associations` are a language. `about` holds texts: credits and a recipe.
    """

    layout: Arrays = field(default_factory=dict)
    cheap: Arrays = field(default_factory=dict)
    fusion: Arrays = field(default_factory=dict)
    characters: Arrays = field(default_factory=dict)
    associations: Arrays = field(default_factory=dict)
    about: Arrays = field(default_factory=dict)
    peers: Arrays = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(getattr(self, part) for part in PARTS)

    def over(self, other: Profile) -> Profile:
        """This profile, with the other's parts in place of those that it lacks.

        A network never gets another's peers, which would outvote what it has learned.
        """
        merged = Profile(*(getattr(self, part) or getattr(other, part) for part in PARTS))
        return replace(merged, peers=self.peers) if self.layout else merged

    @property
    def text_model(self) -> TextModel:
        return TextModel(self.cheap, self.associations, self.characters)


PARTS = tuple(part.name for part in fields(Profile))


def _is_profile(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "version.npy" in archive.namelist()


def check_target(path: Path) -> None:
    """Refuse, before minutes of training, a place that cannot take a profile or that holds something else."""
    if path.exists() and path.stat().st_size and not _is_profile(path):
        raise SettingsError(f"{path}: exists and is not a profile; choose another name")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise OutputError(f"{path}: cannot write into the folder {path.parent}")


def save_profile(profile: Profile, path: str | os.PathLike[str]) -> None:
    from kraken_readorder.atomic import write_atomic

    arrays = {f"{part}/{name}": array for part in PARTS for name, array in getattr(profile, part).items()}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, version=VERSION, **arrays)
    write_atomic(Path(path), buffer.getvalue())


def _read(path: str | os.PathLike[str], parts: Collection[str]) -> dict[str, np.ndarray]:
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > LARGEST:
            raise SettingsError(f"{path}: a profile may hold at most {LARGEST >> 20} MB")
        return {
            name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
            for name in archive.namelist()
            if name.partition("/")[0] not in set(PARTS) - set(parts)
        }


def load_profile(path: str | os.PathLike[str], parts: Collection[str] = PARTS) -> Profile:
    """The profile as it is stored, in today's format. Only these parts are read."""
    try:
        arrays = _read(path, parts)
        version = int(arrays.pop("version"))
        if version not in range(1, VERSION + 1):
            raise SettingsError(
                f"{path}: profile format {version} is unknown to this release; upgrade kraken_readorder"
            )
        arrays = migrated(arrays, version)
    except OSError as error:
        raise SettingsError(f"{path}: cannot read the profile: {error.strerror}") from error
    except (
        ValueError,
        TypeError,
        LookupError,
        EOFError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise SettingsError(f"{path}: not a profile made by 'kraken-readorder train', or a damaged one") from error
    return Profile(
        *({name.partition("/")[2]: a for name, a in arrays.items() if name.startswith(part + "/")} for part in PARTS)
    )


@cache
def _shipped(with_language: bool) -> Profile:
    return load_profile(SHIPPED, PARTS if with_language else set(PARTS) - {"associations", "peers"})


def _fits(own: Arrays, shipped: Arrays) -> bool:
    return own.keys() == shipped.keys() and all(
        (array.shape, array.dtype) == (shipped[name].shape, shipped[name].dtype) and np.isfinite(array).all()
        for name, array in own.items()
    )


def complete_profile(path: str | os.PathLike[str] | None, with_language: bool = True) -> Profile:
    """The profile at `path`, checked, with the shipped parts in place of those that it lacks.

    The shipped word vectors and peers take a while to read, and `layout` uses neither, so they can be left out.
    """
    shipped = _shipped(with_language)
    if path is None:
        return shipped
    profile = load_profile(path).over(shipped)
    networks = ["layout", "cheap", "fusion"] + ["peers"] * bool(profile.peers and with_language)
    if not all(_fits(getattr(profile, part), getattr(shipped, part)) for part in networks):
        raise SettingsError(f"{path}: the profile is damaged: its weights do not fit the model")
    if profile.characters and not are_collection_counts(profile.characters):
        raise SettingsError(f"{path}: the profile is damaged: its character counts are incomplete")
    if profile.associations and not is_association_model(profile.associations):
        raise SettingsError(f"{path}: the profile is damaged: its word vectors are unusable")
    return profile
