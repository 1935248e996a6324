"""What is asked of a language model, and the repair of text for that purpose. The files' text is never changed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from kraken_readorder.hyphens import before_break

NO_SPACES = re.compile("[\u0e00-\u109f\u1780-\u17ff\u2e80-\ua4cf\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
UNREADABLE = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"  # combining marks that have no composed form
    "\u0591-\u05bd\u0640\u064b-\u065f\u0670"  # Hebrew points, Arabic vowel signs and tatweel
    "\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffd"  # direction controls and the like
    "\ud800-\uf8ff\U000f0000-\U0010ffff]+"  # private use
)
OLD_FORMS = str.maketrans(
    dict(zip("ꝛꞃꝺꞇı⁊ꝑꝓꝯꝰꝝꝗꝙ", (*"rrdti", "et", "per", "pro", "con", "us", "rum", "qui", "quod"), strict=True))
)
UNMARKED_BREAKS = 0.12
"""How often a line is taken to end inside a word with no hyphen to show it."""


class Junction(NamedTuple):
    """The text up to a line's end, and the texts that might come next. `deep` asks for a longer look at both."""

    context: str
    options: tuple[str, ...]
    deep: bool = False


JunctionMeasure = Callable[[Sequence[Junction]], np.ndarray]
"""Gives a number, or a row of them, for every option of every junction, end to end."""


class Scorer(Protocol):
    def score(self, junctions: Sequence[Junction]) -> np.ndarray:
        """One number per option, end to end; higher for a better continuation."""


@lru_cache(1 << 14)
def repair(text: str, longest: int = 400) -> str:
    """Text as a model has seen it: no long s, ligatures, loose marks or private-use characters, and one hyphen."""
    if len(text) > 2 * longest:
        text = f"{text[:longest]} {text[-longest:]}"
    if not text.isascii():
        text = UNREADABLE.sub("", unicodedata.normalize("NFKC", text.translate(OLD_FORMS)))
    text = " ".join(text.split())
    stem = before_break(text)
    return stem + "-" if stem and stem[-1].isalpha() else text


def is_broken(text: str) -> bool:
    """Whether repaired text ends in a hyphenated word."""
    return text.endswith("-") and text[-2:-1].isalpha()


def is_unspaced(text: str) -> bool:
    return bool(NO_SPACES.match(text[-1:]))


def joined(lines: Iterable[str]) -> str:
    """Repaired lines as running text."""
    text = ""
    for line in filter(None, lines):
        if is_broken(text):
            text = text[:-1]
        elif text and not is_unspaced(text):
            text += " "
        text += line
    return text
