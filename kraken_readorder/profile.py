"""Learned data, shipped or a collection's own: a zip of plain numpy arrays, never a pickle."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

import numpy as np

from kraken_readorder.errors import SettingsError

VERSION = 1
LARGEST = 500 * 2**20
SHIPPED = Path(__file__).parent / "ordering" / "model.npz"
Arrays = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Profile:
    """The layout model's weights, those that turn language scores into evidence, and a character model's counts.

    A part that is empty is taken from the shipped profile.
    """

    layout: Arrays = field(default_factory=dict)
    fusion: Arrays = field(default_factory=dict)
    characters: Arrays = field(default_factory=dict)


def save_profile(profile: Profile, path: str | os.PathLike[str]) -> None:
    from kraken_readorder.files import write_atomic

    arrays = {f"{part.name}/{k}": v for part in fields(Profile) for k, v in getattr(profile, part.name).items()}
    buffer = io.BytesIO()
    np.savez(buffer, version=VERSION, **arrays)
    write_atomic(Path(path), buffer.getvalue())


def load_profile(path: str | os.PathLike[str]) -> Profile:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST:
                raise SettingsError(f"{path}: a profile may hold at most {LARGEST >> 20} MB")
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
            }
        version = int(arrays["version"])
    except OSError as error:
        raise SettingsError(f"{path}: cannot read the profile: {error.strerror}") from error
    except (ValueError, TypeError, KeyError, EOFError, MemoryError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise SettingsError(f"{path}: not a profile made by 'kraken-readorder train', or a damaged one") from error
    if version != VERSION:
        raise SettingsError(f"{path}: profile format {version} is unknown to this release; upgrade kraken_readorder")
    return Profile(
        *(
            {name.partition("/")[2]: value for name, value in arrays.items() if name.startswith(part.name + "/")}
            for part in fields(Profile)
        )
    )


def complete_profile(path: str | os.PathLike[str] | None) -> Profile:
    """The profile at `path`, checked, with the shipped parts in place of those that it lacks."""
    shipped = load_profile(SHIPPED)
    if path is None:
        return shipped
    own = load_profile(path)
    for name, like in shipped.layout.items() if own.layout else ():
        weight = own.layout.get(name)
        if weight is None or (weight.shape, weight.dtype) != (like.shape, like.dtype) or not np.isfinite(weight).all():
            raise SettingsError(f"{path}: the profile is damaged: its layout model does not fit, at {name}")
    return Profile(own.layout or shipped.layout, own.fusion or shipped.fusion, own.characters)
