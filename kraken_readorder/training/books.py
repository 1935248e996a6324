"""Running text by book, cut into folds so that no text is scored in training by a model that has learned it."""

from __future__ import annotations

import gzip
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kraken_readorder.language.text import is_unspaced, repair
from kraken_readorder.ordering.frame import EAST_ASIAN, RIGHT_TO_LEFT
from kraken_readorder.training.corpus import Labelled

FOLDS = 3
_WORDS_TO_RECOGNISE, _PIECE = 5, 400


@dataclass(frozen=True, eq=False)
class Book:
    """`language` is the name of a prose file, or of a source of the corpus. `edited` prose has no broken words."""

    text: str
    language: str
    fold: int = 0
    edited: bool = True

    @cached_property
    def script(self) -> str:
        sample = self.text[:2000]
        if 2 * len(EAST_ASIAN.findall(sample)) > len(sample):
            return "ideographs"
        return "caseless" if 2 * len(RIGHT_TO_LEFT.findall(sample)) > len(sample) else "cased"


def running_text(labelled: Labelled) -> str:
    """A page's chains, one a line. Broken words stay broken, as a junction shows them."""
    texts = {line.id: repair(line.text) for line in labelled.page.lines}
    chains = ([texts[line] for line in chain.lines if texts[line]] for chain in labelled.chains)
    return "\n".join(("" if is_unspaced(lines[0]) else " ").join(lines) for lines in chains if lines)


def original_source(page: Labelled) -> str:
    """The source whose text a page has: machine-segmented pages repeat those of another."""
    return page.source.removeprefix("seg-")


def corpus_books(pages: Iterable[Labelled]) -> list[Book]:
    """A book for each source. Sources that are next to each other by name, and so often alike, take turns."""
    texts = defaultdict(list)
    for page in pages:
        if original_source(page) == page.source:
            texts[page.source].append(running_text(page))
    return [Book("\n".join(texts[name]), name, n % FOLDS, edited=False) for n, name in enumerate(sorted(texts))]


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = text.split()
    return set(zip(*(words[n:] for n in range(_WORDS_TO_RECOGNISE)), strict=False))


def prose_books(folder: Path, kept_out: Sequence[str] = ()) -> list[Book]:
    """Each line of each gzipped text file, a part for each fold, less the stretches that hold a `kept_out` line."""
    banned, books = set().union(*map(_phrases, kept_out)), []
    for path in sorted(folder.glob("*.txt.gz")):
        for whole in gzip.decompress(path.read_bytes()).decode().splitlines():
            words = whole.split(" ")
            pieces = [" ".join(words[n : n + _PIECE]) for n in range(0, len(words), _PIECE)]
            # Any text shares a stock phrase or two with any other.
            pieces = [piece for piece in pieces if len(_phrases(piece) & banned) < 4]
            size = -(-len(pieces) // FOLDS)
            parts = (" ".join(pieces[fold * size : (fold + 1) * size]) for fold in range(FOLDS))
            books += [Book(part, path.name.removesuffix(".txt.gz"), fold) for fold, part in enumerate(parts) if part]
    return books
