"""Learned data, shipped or a collection's own: a zip of plain numpy arrays, never a pickle."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

import numpy as np

from kraken_readorder.errors import OutputError, SettingsError

VERSION = 2
LARGEST = 500 * 2**20
SHIPPED = Path(__file__).parent / "ordering" / "model.npz"
Arrays = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Profile:
    """The layout model's weights, those that turn language scores into evidence, and a collection's language.

    A part that is empty is taken from the shipped profile.
    """

    layout: Arrays = field(default_factory=dict)
    fusion: Arrays = field(default_factory=dict)
    characters: Arrays = field(default_factory=dict)
    associations: Arrays = field(default_factory=dict)

    def over(self, other: Profile) -> Profile:
        """This profile, with the other's parts in place of those that it lacks. A fusion goes with its language."""
        return replace(self if self.fusion else other, layout=self.layout or other.layout)


def check_target(path: Path) -> None:
    """Refuse, before minutes of training, a place that cannot take a profile or that holds something else."""
    if path.exists() and path.stat().st_size and not zipfile.is_zipfile(path):
        raise SettingsError(f"{path}: exists and is not a profile; choose another name")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise OutputError(f"{path}: cannot write into the folder {path.parent}")


def save_profile(profile: Profile, path: str | os.PathLike[str]) -> None:
    from kraken_readorder.atomic import write_atomic

    arrays = {f"{part.name}/{k}": v for part in fields(Profile) for k, v in getattr(profile, part.name).items()}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, version=VERSION, **arrays)
    write_atomic(Path(path), buffer.getvalue())


def _add_cohesion(arrays: dict[str, np.ndarray]) -> None:
    """Version 2 has four measures of shared wording after the language model's 18. They get no weight."""
    for name in ("fusion/hidden", "fusion/direct"):
        if name in arrays and arrays[name].ndim and len(arrays[name]) >= 18:
            arrays[name] = np.insert(arrays[name], [18] * 4, 0, axis=0)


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
    except (
        ValueError,
        TypeError,
        KeyError,
        EOFError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise SettingsError(f"{path}: not a profile made by 'kraken-readorder train', or a damaged one") from error
    if version not in (1, VERSION):
        raise SettingsError(f"{path}: profile format {version} is unknown to this release; upgrade kraken_readorder")
    if version == 1:
        _add_cohesion(arrays)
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
    from kraken_readorder.language import associations, characters

    profile = load_profile(path).over(shipped)
    shapes = {name: array.shape for name, array in (*shipped.layout.items(), *shipped.fusion.items())}
    own = characters.FEATURES * bool(profile.characters) + associations.FEATURES * bool(profile.associations)
    for name in ("hidden", "direct"):
        shapes[name] = (shapes[name][0] + own, *shapes[name][1:])
    weights = {**profile.layout, **profile.fusion}
    whole = shapes == {name: array.shape for name, array in weights.items()}
    if not whole or not all(array.dtype == np.float32 and np.isfinite(array).all() for array in weights.values()):
        raise SettingsError(f"{path}: the profile is damaged: its weights do not fit the model")
    if profile.characters and not characters.is_character_model(profile.characters):
        raise SettingsError(f"{path}: the profile is damaged: its character counts are incomplete")
    if profile.associations and not associations.is_association_model(profile.associations):
        raise SettingsError(f"{path}: the profile is damaged: its word vectors are unusable")
    return profile
