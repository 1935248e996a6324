"""What a language's words and endings say of the words near them: their agreement, formulas and subjects.

The text on each side of a junction is a weighted sum of learned vectors, and the two sums are compared.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_matrix

from kraken_readorder.language.text import NO_SPACES

REACH = 24
"""The most words read on each side."""
WORD = re.compile(rf"{NO_SPACES.pattern}|(?:(?!{NO_SPACES.pattern})\w)+|[^\w\s]")
# A slot holds one form of one word. Near words count in every form, and far ones only by their stems.
_PLACE, _FORM = np.array([(n, form) for n in range(REACH) for form in range(4 if n < 5 else 1)]).T
_WEIGHT = np.array([1, 0.8, 0.6, 0.4, 0.4, 0.25], np.float32)[np.minimum(_PLACE, 5)]


def words(text: str) -> list[str]:
    """In a script without spaces, each character is one."""
    return WORD.findall(text.lower())


@lru_cache(1 << 16)
def _word_forms(word: str) -> bytes:
    spelled = (f"<{word[:5]}", word, f">{word[-2:]}", f">{word[-3:]}") if word else ("",) * 4
    return b"".join(zlib.crc32(form.encode(errors="replace")).to_bytes(4, "little") for form in spelled)


def forms(sequence: Sequence[str]) -> np.ndarray:
    """A row per word: hashes of its stem, of all of it and of two endings. No word, given as "", has zeros."""
    return np.frombuffer(b"".join(map(_word_forms, sequence)), "<u4").reshape(-1, 4)


def slots(sides: np.ndarray, after: bool, size: int) -> tuple[np.ndarray, np.ndarray]:
    """From the `forms` of each side's words, nearest first: its rows in a table of that size, and their weights."""
    hashes = sides[:, _PLACE, _FORM]
    role = np.where(_PLACE < 5, 1 + np.minimum(_PLACE, 3) + 4 * after, 0)
    return (hashes + role * 40503) % size, _WEIGHT * (hashes > 0)


def is_association_model(tables: Mapping[str, np.ndarray]) -> bool:
    vectors = tables.get("vectors", np.zeros(0))
    return vectors.ndim == 2 and vectors.size > 0 and vectors.dtype == np.float16 and bool(np.isfinite(vectors).all())


def line_vectors(vectors: np.ndarray, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """For each text, the vector of its end and that of its start. Their product is the log odds of a junction."""
    split = [words(text) for text in texts]
    sums = []
    for after in (False, True):
        padded = forms([word for side in split for word in ((side if after else side[::-1]) + [""] * REACH)[:REACH]])
        rows, weights = slots(padded.reshape(len(texts), REACH, -1), after, len(vectors))
        line, slot = np.nonzero(weights)
        bags = csr_matrix((weights[line, slot], (line, np.arange(len(line)))), (len(texts), len(line)))
        sums.append(bags @ vectors[rows[line, slot]].astype(np.float32))
    return sums[0], sums[1]
