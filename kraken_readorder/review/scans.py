"""Find a page's scan, lay it under the page's coordinates, and cut it into what a browser can show."""

from __future__ import annotations

import io
import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, Self

from PIL import Image

from kraken_readorder.errors import InputError
from kraken_readorder.formats import archives
from kraken_readorder.page import Page

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2")
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "JPEG2000", "PPM")
BROWSER_FORMATS = FORMATS[:5]
OVERVIEW_PIXELS, TILE_PIXELS = 2400, 512
EXIF_ORIENTATION = 0x0112
NEARLY_SAME_SIZE = 0.1
"""A scan within this share of its page's size is more likely cropped than resized."""


@dataclass(frozen=True)
class ScanPlaces:
    """Where scans may be taken from. `images` is a tree that holds scans where the ordered folder holds their pages."""

    images: Path | None = None

    def find(self, file: Path, name: str, page: Page) -> Path | None:
        """The image that the page names, or else one named like its file. `name` is the file's relative name.

        Pages come from other people, so neither the name in a page nor a link beside it may lead anywhere else.
        """
        named = PureWindowsPath(page.image or "")
        own = [named.name, *(file.stem + suffix for suffix in SUFFIXES)]
        names = own if named.anchor else [named.as_posix(), *own]
        if self.images:
            tree = _plain(self.images)
            folders = (_plain(tree / name).parent, tree)
            found = [_plain(folder / each) for folder in folders for each in names]
            allowed = [path for path in found if path.is_relative_to(tree)]
            if scan := next(filter(_is_scan, [*allowed, tree.parent / named.name]), None):
                return scan
        folder = _real(file.parent)
        above = folder.parent
        is_export = any(archives.is_file(above / mets) for mets in ("mets.xml", "METS.xml"))
        root = above if is_export or "/" in name else folder
        found = [_real(folder / each) for each in names] + [_real(above / each) for each in names[:2]]
        return next(filter(_is_scan, (p for p in found if p.is_relative_to(root) or p.parent == above)), None)


def _is_scan(path: Path) -> bool:
    """A zip is a file too, but stands for a folder."""
    return archives.is_file(path) and not archives.is_folder(path)


def _plain(path: Path) -> Path:
    return Path(os.path.abspath(path))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with archives.opened(path) as file, Image.open(file, formats=FORMATS) as image:
            yield image
    except Image.UnidentifiedImageError as error:
        raise InputError(f"{path}: cannot read this scan: not an image of a known format") from error
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: cannot read this scan: {error}") from error


class Placement(NamedTuple):
    """How many of the page's units a pixel of the scan covers, and what a reader should know about that."""

    scale: float
    notice: str | None = None


@dataclass(frozen=True)
class Scan:
    """`linkable`: browsers can show the file, and would not turn it away from the page's coordinates."""

    path: Path
    width: int
    height: int
    linkable: bool
    modified: int

    @classmethod
    def at(cls, path: Path) -> Self:
        """Reads only the header. Only JPEG is asked for its orientation: Pillow decodes a whole PNG to answer."""
        with _opened(path) as image:
            turned = image.format == "JPEG" and image.getexif().get(EXIF_ORIENTATION, 1) != 1
            archive = archives.zip_above(path)
            linkable = image.format in BROWSER_FORMATS and not turned and not archive
            return cls(path, image.width, image.height, linkable, (archive or path).stat().st_mtime_ns)

    def placement(self, page: Page) -> Placement:
        """One scale for both axes, so that the scan keeps its proportions."""
        if not page.width or not page.height:
            return Placement(1)
        across, down = page.width / self.width, page.height / self.height
        if max(abs(page.width - self.width), abs(page.height - self.height)) <= 1:
            return Placement(1)
        sizes = f"The scan is {self.width} × {self.height} pixels, and the page {page.width:g} × {page.height:g}."
        nearly_same = max(abs(across - 1), abs(down - 1)) < NEARLY_SAME_SIZE
        if abs(across / down - 1) <= 0.002 + 1 / min(self.width, self.height):
            doubt = f"{sizes} It is scaled to fit. If it was cropped instead, the outlines stand off their lines."
            return Placement(across, doubt if nearly_same else None)
        kept = (
            f"{sizes} Their shapes differ, so the scan keeps its proportions, and outlines may stand off their lines."
        )
        return Placement(1 if nearly_same else min(across, down), kept)

    @property
    def levels(self) -> int:
        """How many sizes of tiles are finer than the overview. Each is half the last."""
        return max(0, math.ceil(math.log2(max(self.width, self.height) / OVERVIEW_PIXELS)))

    def overview(self) -> bytes:
        """The whole scan as a JPEG of at most OVERVIEW_PIXELS."""
        with _opened(self.path) as image:
            image.draft(None, (OVERVIEW_PIXELS, OVERVIEW_PIXELS))
            reduced = _eight_bit(image)
            reduced.thumbnail((OVERVIEW_PIXELS, OVERVIEW_PIXELS))
            return _jpeg(reduced)

    def tile(self, level: int, column: int, row: int) -> bytes:
        """A square JPEG at 1 / 2**level of the scan's size, filled up with white at the edges."""
        side = TILE_PIXELS << level if level < self.levels else 0
        left, top = column * side, row * side
        if not side or left >= self.width or top >= self.height:
            raise InputError(f"{self.path}: has no such tile")
        with _decoding:
            pixels = _decoded(self)
        part = pixels.reduce(1 << level, (left, top, min(left + side, self.width), min(top + side, self.height)))
        tile = Image.new(part.mode, (TILE_PIXELS, TILE_PIXELS), "white")
        tile.paste(part)
        return _jpeg(tile)


_decoding = threading.Lock()


@lru_cache(2)
def _decoded(scan: Scan) -> Image.Image:
    with _opened(scan.path) as image:
        return _eight_bit(image)


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow clips 16-bit grey to white instead of scaling it."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value * (1 / 256)).convert("L")
    return image.convert("L" if image.mode in ("1", "L") else "RGB")


def _jpeg(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=85)
    return buffer.getvalue()
