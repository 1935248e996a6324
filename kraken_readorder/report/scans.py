"""Find a page's scan and make it something that a browser can show."""

from __future__ import annotations

import os
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from PIL import Image

from kraken_readorder.errors import InputError

BROWSER_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2")
COPY_PIXELS = 2400
EXIF_ORIENTATION = 0x0112


def find_scan(named: str | None, stem: str, folders: list[Path]) -> Path | None:
    """The image that a page names, or else one called `stem`, in one of the folders or, failing that, just above."""
    path = PurePosixPath((named or "").replace("\\", "/"))
    names = [str(path), path.name, *(stem + suffix for suffix in SUFFIXES)]
    candidates = [folder / name for folder in folders for name in names]
    candidates += [folder / ".." / name for folder in folders for name in names[:2]]
    return next(filter(os.path.isfile, candidates), None)


def show_scan(scan: Path, report: Path, copy: Path, always_copy: bool) -> tuple[str | None, tuple[int, int]]:
    """The scan's URL from the report's folder, or None if a reduced JPEG was written to `copy`; and its size.

    A scan is copied if browsers cannot show it, or would turn it away from the page's coordinates.
    """
    try:
        with Image.open(scan) as image:
            size = image.size
            if not always_copy and image.format in BROWSER_FORMATS and not _is_turned(image):
                return quote(os.fsencode(Path(os.path.relpath(scan.resolve(), report.resolve())).as_posix())), size
            image.draft(None, (COPY_PIXELS, COPY_PIXELS))
            reduced = _eight_bit(image)
            reduced.thumbnail((COPY_PIXELS, COPY_PIXELS))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{scan}: cannot read this scan: {error}") from error
    reduced.save(copy, "JPEG", quality=80)
    return None, size


def _is_turned(image: Image.Image) -> bool:
    """Only JPEG is asked: Pillow decodes a whole PNG to answer."""
    return image.format == "JPEG" and image.getexif().get(EXIF_ORIENTATION, 1) != 1


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow clips 16-bit grey to white instead of scaling it."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value * (1 / 256)).convert("L")
    return image.convert("RGB")
